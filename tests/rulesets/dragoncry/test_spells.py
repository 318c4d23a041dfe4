import pytest

from arena.engine.actions.forecast import Allies, Spend
from arena.engine.map.squares import EAST
from arena.engine.state.conditions import condition
from arena.engine.state.events import Attacked
from arena.rulesets.dragoncry.conditions import apply_condition
from arena.rulesets.dragoncry.data import SPELLS
from arena.rulesets.dragoncry.state import Mana, mana_left
from tests.rulesets.dragoncry.sheets import SWORD, needs, sheet, stage


def caster(*spells, mana=40, **changes):
    return sheet(spells=list(spells), mana=mana, intelligence=8, **changes)


def servants(fight):
    battle = fight.battle
    return sorted(battle.units[who].creature for who in battle.squares if battle.units[who].summoner)


def finish_casting(fight, spell):
    fight.do("cast", variant=spell)
    for _ in range(SPELLS[spell].turns - 1):
        fight.skip_to("hero")
        fight.do("keep_casting")


@pytest.mark.rule("DC-21", "DC-2")
@pytest.mark.parametrize(("dice", "left"), [([5, 5, 6], 30), ([5, 6], 40)])
def test_a_spell_costs_mana_and_a_save_ignores_it(dice, left):
    fight = stage("@....g", hero=caster("fire_dart", mana=3))
    fight.do("cast", "g", dice=dice)
    fight.skip_to("hero")
    assert (fight.hp("g"), fight.offer("cast").blocked) == (left, "needs 2 mana")


@pytest.mark.rule("DC-21")
def test_spent_mana_is_what_a_caster_carries_out_of_a_fight():
    fight = stage("@....g", hero=caster("haste"))
    fight.do("cast", "hero")
    assert [store["hero"] for kind, store in fight.battle.stores.items() if kind.lasting] == [Mana(spent=5)]


@pytest.mark.rule("DC-21")
def test_a_fireball_is_paid_for_at_once_and_bursts_on_its_second_turn_on_friend_and_foe():
    fight = stage("@.....gA..h", hero=caster("fireball"))
    assert fight.offer("cast").forecast("g").delay == 1
    fight.do("cast", "g", dice=[])
    assert mana_left(fight.battle, "hero") == 34
    fight.skip_to("hero")
    fight.step(EAST)
    fight.do("keep_casting", dice=[2, 2, 1, 1, 2] * 2)
    assert [fight.hp(who) for who in ("g", "A", "h", "hero")] == [32, 32, 40, 40]
    assert mana_left(fight.battle, "hero") == 34


@pytest.mark.rule("DC-21")
@pytest.mark.parametrize("interruption", ["stun", "search", "run"])
def test_a_stun_or_another_action_ends_the_casting(interruption):
    fight = stage("@.........g", hero=caster("fireball"))
    fight.do("cast", "g")
    if interruption == "stun":
        apply_condition(fight.battle, "hero", "stunned", 1, None, "")
    else:
        fight.skip_to("hero")
        fight.do(interruption, *[EAST] * (interruption == "run"))
    fight.skip_to("hero")
    assert (fight.decision.offer("keep_casting"), mana_left(fight.battle, "hero")) == (None, 34)


@pytest.mark.rule("DC-21")
def test_a_spell_whose_target_has_fallen_can_be_aimed_again():
    fight = stage("@....Ag..h", order=["hero", "A"], hero=caster("fireball"), g=sheet(hp=1))
    fight.do("cast", "g")
    fight.do("attack", "g", dice=[8, 6])
    fight.skip_to("hero")
    fight.do("keep_casting", "h", dice=[2, 2, 1, 1, 2])
    assert fight.hp("h") == 32


@pytest.mark.rule("DC-22")
def test_haste_cast_again_in_its_fourth_turn_fails_and_it_ends_after_five():
    fight = stage("@A........g", hero=caster("haste"))
    fight.do("cast", "A")
    for turn in range(1, 8):
        assert fight.actor == "A"
        assert max(fight.decision.reach) == (6 if turn <= 5 else 5, 0)
        fight.skip_to("hero")
        if turn == 3:
            assert [type(effect) for effect in fight.offer("cast").forecast("A").effects] == [Spend]
            fight.do("cast", "A")
            assert fight.log[-1] == "hero wastes Haste, which is already at work on A."
        else:
            fight.do("end")


@pytest.mark.rule("DC-22")
def test_haste_adds_a_blow():
    fight = stage("@Ag", hero=caster("haste"))
    fight.do("cast", "A")
    fight.do("attack", "g", dice=[8, 2, 8, 3])
    assert fight.hp("g") == 35


@pytest.mark.rule("DC-23")
def test_summon_undead_brings_four_skeletons_and_is_barred_until_it_expires():
    fight = stage("@........\n.........\n........g", hero=caster("summon_undead"))
    assert [effect.count for effect in fight.offer("cast").forecast().effects if isinstance(effect, Allies)] == [4]
    finish_casting(fight, "summon_undead")
    assert {fight.battle.units[who].team for who in fight.battle.squares if who != "g"} == {"red"}
    for _ in range(SPELLS["summon_undead"].lasts):
        fight.skip_to("hero")
        assert (servants(fight), fight.offer("cast").blocked) == (["skeleton"] * 4, "still running (DC-23)")
    fight.skip_to("hero")
    assert (servants(fight), fight.offer("cast").blocked) == ([], None)


@pytest.mark.rule("DC-23")
def test_summon_undead_ii_runs_beside_the_first_and_outlasts_it():
    fight = stage("@........\n.........\n........g", hero=caster("summon_undead", "summon_undead_ii"))
    finish_casting(fight, "summon_undead")
    fight.skip_to("hero")
    finish_casting(fight, "summon_undead_ii")
    assert servants(fight) == ["skeleton"] * 4 + ["zombie"] * 3
    for _ in range(4):
        fight.skip_to("hero")
    assert servants(fight) == ["zombie"] * 3


@pytest.mark.rule("DC-23")
def test_the_dead_vanish_when_their_master_falls():
    fight = stage("g@...\n.....", hero=caster("summon_undead", hp=1))
    finish_casting(fight, "summon_undead")
    while fight.actor != "g":
        fight.do("end")
    fight.do("attack", "hero", dice=[8, 6])
    assert (servants(fight), fight.battle.outcome.winner) == ([], "blue")


def test_mend_heals_no_further_than_full_health_and_drain_life_feeds_the_caster():
    fight = stage("g@", order=["g"], hero=caster("mend", "drain_life"), g=sheet({**SWORD, "damage": "9"}))
    fight.do("attack", "hero", dice=[8])
    fight.do("cast", "g", variant="drain_life", dice=[2, 2, 3, 3])
    assert (fight.hp("hero"), fight.hp("g")) == (36, 30)
    fight.skip_to("hero")
    fight.do("cast", "hero", variant="mend", dice=[6, 6, 6])
    assert fight.hp("hero") == 40


def test_bless_reaches_the_allies_nearby():
    fight = stage("@Ag.B", hero=caster("bless"))
    fight.do("cast")
    assert [who for who in fight.battle.squares if condition(fight.battle, who, "blessed")] == ["hero", "A"]
    assert needs(fight, "g") == 2


@pytest.mark.parametrize(("spell", "struck"), [("lightning", {"g", "i"}), ("flame_fan", {"g", "h"})])
def test_a_line_reaches_far_and_a_cone_wide(spell, struck):
    fight = stage("@..g....i\n...h.....", hero=caster(spell))
    fight.do("cast", (3, 0))
    assert {attack.target for attack in fight.happened(Attacked)} == struck


@pytest.mark.parametrize("name", [name for name, spell in SPELLS.items() if spell.inflicts and not spell.friendly])
def test_a_curse_takes_hold_when_its_save_fails(name):
    fight = stage("@.g", hero=caster(name), g=sheet(hp=99))
    fight.roll(*[1] * 8)
    fight.do("cast", *{"enemy": ["g"], "cone": [(2, 0)], "foes": []}[SPELLS[name].aim])
    assert any(line.startswith(f"g is {SPELLS[name].inflicts} for") for line in fight.log)


def test_a_fireball_reaches_as_far_on_every_side_of_a_large_target():
    fight = stage("@...h.g..i\n..........", hero=sheet(mana=9, spells=["fireball"]), g=sheet(size=2))
    assert [harm.target for harm in fight.offer("cast").forecast("g").harms] == ["g", "h", "i"]


def test_lightning_covers_no_more_squares_than_its_range_at_any_angle():
    fight = stage("@..........g" + "\n............" * 11, hero=sheet(mana=5, spells=["lightning"]))
    offer = fight.offer("cast")
    assert {len(offer.forecast(square).area) for square in offer.slot().options} == {10}
