import attrs
import pytest

from arena.engine.actions.forecast import Avert, Edge
from arena.engine.map.squares import EAST, WEST
from arena.engine.state.events import Attacked
from arena.engine.state.terms import Team
from arena.engine.turns.start import start
from arena.rulesets.dragoncry.conditions import apply_condition
from arena.rulesets.dragoncry.data import STANCES
from arena.testing.stage import Staged, setup_from
from tests.rulesets.dragoncry.sheets import BITE, DAGGER, GREATSWORD, LONGBOW, SWORD, cited, needs, sheet, stage, tags


def standing_in(stance, *weapons, **changes):
    return sheet(*weapons, stances=[stance], stance=stance, shield=True, **changes)


@pytest.mark.rule("DC-24")
def test_a_defensive_stance_takes_the_turn_adds_armour_and_forbids_attacking():
    fight = stage("@g", hero=sheet(stances=["full_guard"]))
    fight.do("stance", variant="full_guard")
    assert (fight.actor, needs(fight, "hero")) == ("g", 8)
    fight.skip_to("hero")
    assert all("DC-24" in fight.offer(action).blocked for action in ("attack", "shove", "run"))
    fight.do("leave_stance")
    assert (fight.actor, fight.offer("attack").blocked) == ("hero", None)


@pytest.mark.rule("DC-24")
def test_no_stance_is_taken_after_a_step():
    fight = stage(".@.g", hero=sheet(stances=["full_guard"]))
    fight.step(WEST)
    assert fight.offer("stance").blocked == "needs the whole turn (DC-24)"


@pytest.mark.rule("DC-24")
def test_an_offensive_stance_adds_damage_and_opens_special_moves():
    fight = stage("g@h", hero=sheet(GREATSWORD, stances=["wrath"]))
    assert fight.decision.offer("sweep") is None
    fight.do("stance")
    fight.skip_to("hero")
    fight.do("sweep", dice=[2, 1, 1, 1, 1, 5, 2, 2, 2, 2])
    assert (fight.hp("g"), fight.hp("h")) == (23, 19)


@pytest.mark.rule("DC-24")
@pytest.mark.parametrize(
    ("stance", "without", "with_it"),
    [
        ("wrath", sheet(SWORD), sheet(GREATSWORD)),
        ("twin_fangs", sheet(GREATSWORD, DAGGER), sheet(SWORD, DAGGER)),
        ("shield_wall", sheet(GREATSWORD, shield=True), sheet(SWORD, shield=True)),
        ("deadeye", sheet(SWORD, LONGBOW), sheet(LONGBOW)),
    ],
)
def test_a_stance_requires_its_gear_in_hand(stance, without, with_it):
    assert (
        stage("@.g", hero={**without, "stances": [stance]}).offer("stance").blocked == f"needs {STANCES[stance].gear}"
    )
    assert stage("@.g", hero={**with_it, "stances": [stance]}).offer("stance").blocked is None


@pytest.mark.rule("DC-24")
def test_with_two_disciplines_in_hand_only_one_has_its_stance():
    mace = {**SWORD, "name": "mace", "discipline": "blunt"}
    fight = stage("@g", hero=sheet(mace, DAGGER, stances=["hammerfall", "high_point"], stance="hammerfall"))

    def damage():
        return [fight.offer("attack", name).forecast("g").checks[-1].form for name in ("mace", "dagger")]

    assert damage() == ["1d6+3", "1d4"]
    fight.do("stance", variant="high_point")
    fight.skip_to("hero")
    assert damage() == ["1d6", "1d4+3"]
    assert (fight.decision.offer("skull_crack"), fight.offer("feint").variant) == (None, "dagger")


@pytest.mark.rule("DC-24")
def test_a_stance_does_not_come_back_with_its_weapon():
    fight = stage("@.g", hero=standing_in("wrath", GREATSWORD, SWORD))
    for weapon in ("sword", "greatsword"):
        fight.do("draw", variant=weapon)
        fight.skip_to("hero")
    assert tags(fight, "hero") == ["greatsword"]


@pytest.mark.rule("DC-24")
def test_twin_strike_uses_both_hands():
    fight = stage("@g", hero=standing_in("twin_fangs", SWORD, DAGGER))
    assert fight.offer("twin_strike").forecast("g").harms[0].odds.mean == pytest.approx(8 / 12 * (4.5 + 3.5))
    fight.do("twin_strike", "g", dice=[5, 6, 5, 4])
    assert fight.hp("g") == 28


@pytest.mark.rule("DC-24")
def test_a_flurry_is_two_blows_each_three_harder_to_land():
    axe = {"name": "axe", "to_hit": 0, "damage": "1d6", "discipline": "axes"}
    fight = stage("@g", hero=standing_in("frenzy", axe))
    assert (needs(fight, "g"), needs(fight, "g", action="flurry")) == (4, 7)
    assert fight.offer("flurry").forecast("g").harms[0].odds.mean == pytest.approx(2 * 6 / 12 * (3.5 + 3))
    fight.do("flurry", "g", dice=[6, 7, 5])
    assert [blow.hit for blow in fight.happened(Attacked)] == [False, True]
    assert (fight.hp("g"), fight.actor) == (32, "g")


@pytest.mark.rule("DC-24")
def test_a_rake_fires_at_every_enemy_in_line():
    fight = stage("@....g.h\n........\n.....i..", hero="gunner")
    assert [harm.target for harm in fight.offer("rake").forecast("g").harms] == ["g", "h"]


@pytest.mark.rule("DC-24")
def test_a_mighty_blow_drives_its_target_back():
    fight = stage("@g...", hero=standing_in("wrath", GREATSWORD))
    fight.do("mighty_blow", "g", dice=[3, 1, 1, 1, 1, 3, 4])
    assert (fight.hp("g"), fight.square("g")) == (18, (3, 0))


@pytest.mark.rule("DC-25")
@pytest.mark.parametrize(
    ("drawing", "target", "difficulty"),
    [("@gs", "g", 6), ("@g.s", "g", 4), ("@gs\n.f.", "g", 10), ("@sf", "s", 10), ("@gS", "g", 4), ("@gw", "g", 4)],
)
def test_the_defensive_stances_of_adjacent_allies_add_up(drawing, target, difficulty):
    wall, guard, wrath = standing_in("shield_wall"), standing_in("full_guard"), standing_in("wrath", GREATSWORD)
    assert needs(stage(drawing, s=wall, S=wall, f=guard, w=wrath), target) == difficulty


@pytest.mark.rule("DC-25")
def test_support_is_named_in_the_odds_the_log_and_the_forecast_of_a_move():
    fight = stage("@gs", s=standing_in("shield_wall"))
    assert "s's support" in [one.label for one in fight.offer("attack").forecast("g").checks[0].modifiers]
    fight.do("attack", "g", dice=[5])
    assert "DC-25" in cited(fight)
    effects = stage("@.S..g", S=standing_in("shield_wall")).offer("move").forecast((1, 0)).effects
    assert [effect.defence for effect in effects if isinstance(effect, Edge)] == [pytest.approx(2 / 9)]


@pytest.mark.rule("DC-26", "DC-4")
@pytest.mark.parametrize(("drawing", "reactor"), [("@g", "g"), ("@gd", "d")])
@pytest.mark.parametrize(("dice", "left"), [([9], 40), ([8, 5], 35)])
def test_deflect_cancels_a_hit_on_oneself_or_a_neighbour(drawing, reactor, dice, left):
    fight = stage(drawing, **{reactor: sheet(deflect=9)})
    fight.do("attack", "g", dice=[8])
    assert (fight.actor, fight.decision.prompt) == (reactor, "hero hits g (sword).")
    assert fight.offer("deflect").forecast().effects[0] == Avert("g", pytest.approx(3.5 / 3), pytest.approx(1 / 3))
    fight.do("deflect", dice=dice)
    assert fight.hp("g") == left
    assert "DC-26" in cited(fight)


@pytest.mark.rule("DC-26")
def test_there_is_one_reaction_a_round_and_passing_keeps_it():
    fight = stage("@gA\n.B.", order=["hero", "A", "B"], g=sheet(deflect=9))
    fight.do("attack", "g", dice=[8])
    fight.do("pass", dice=[1])
    fight.do("attack", "g", dice=[8])
    fight.do("deflect", dice=[9])
    fight.do("attack", "g", dice=[8, 1])
    assert not fight.decision.reaction
    fight.skip_to("hero")
    fight.do("attack", "g", dice=[8])
    assert fight.decision.reaction


@pytest.mark.rule("DC-26")
def test_a_neighbour_can_answer_once_the_target_has_failed():
    fight = stage("@gd", g=sheet(deflect=9), d=sheet(deflect=9))
    fight.do("attack", "g", dice=[8])
    fight.do("deflect", dice=[2])
    fight.do("deflect", dice=[11])
    assert fight.log[-1].endswith("g's deflect 2 (needs 9), d's deflect 11 (needs 9), deflected, no damage.")


@pytest.mark.rule("DC-26", "DC-16")
@pytest.mark.parametrize(("roll", "damage", "left"), [(8, [5], 35), (2, [], 40)])
def test_disarm_drops_the_weapon_of_one_who_attacks_a_neighbour(roll, damage, left):
    fight = stage("...@gd", d=sheet(disarm=9))
    fight.do("attack", "g", dice=[roll])
    fight.do("disarm", dice=[9, *damage, 2, 7])
    assert (fight.hp("g"), tags(fight, "hero")) == (left, ["disarmed"])
    assert "hero drops the sword, which skitters 2 squares west." in fight.log


@pytest.mark.rule("DC-26")
@pytest.mark.parametrize(
    ("drawing", "weapon", "skill", "dice"),
    [
        ("@g.d", SWORD, "deflect", [8, 1]),
        ("@gd", SWORD, "deflect", [2]),
        ("@gd", LONGBOW, "deflect", [11, 8, 1]),
        ("@gd", BITE, "disarm", [8, 1]),
    ],
)
def test_no_reaction_answers_from_afar_or_deflects_a_miss_or_a_shot_or_disarms_a_bite(drawing, weapon, skill, dice):
    fight = stage(drawing, hero=sheet(weapon), d=sheet(**{skill: 2}))
    fight.do("attack", "g", dice=dice)
    assert not fight.decision.reaction


@pytest.mark.rule("DC-25", "DC-26")
def test_the_stunned_neither_support_nor_react():
    fight = stage("@.gd", d=standing_in("shield_wall", deflect=2))
    apply_condition(fight.battle, "d", "stunned", 2, None, "")
    fight.step(EAST)
    fight.do("attack", "g", dice=[4, 3])
    assert fight.hp("g") == 37


def test_a_side_can_concede_while_it_is_asked_to_react():
    teams = (Team("red"), Team("blue"), Team("green"))
    setup = setup_from(
        "@g.h", "dragoncry", {"hero": sheet(agility=9), "g": sheet(deflect=9), "h": sheet()}, teams=teams
    )
    recruits = tuple(attrs.evolve(one, team="green") if one.id == "h" else one for one in setup.recruits)
    fight = Staged(start(attrs.evolve(setup, recruits=recruits), 0))
    fight.do("attack", "g", dice=[8])
    fight.battle.concede("blue", "blue gave up")
    assert fight.actor == "h"


@pytest.mark.rule("DC-24")
def test_an_off_hand_weapon_that_reloads_is_spent_by_a_twin_strike():
    fight = stage("@g", hero=standing_in("twin_fangs", SWORD, {**DAGGER, "reloads": True}))
    fight.do("twin_strike", "g", dice=[2, 2])
    fight.skip_to("hero")
    fight.do("twin_strike", "g", dice=[2])
    assert [blow.weapon for blow in fight.happened(Attacked)] == ["sword", "dagger", "sword"]
