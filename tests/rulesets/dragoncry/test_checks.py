import pytest

from arena.engine.actions.forecast import Remove
from arena.engine.dice.odds import chance
from arena.engine.dice.rolling import ScriptedDice
from arena.engine.map.squares import EAST
from arena.engine.state.components import Fate, Out
from arena.engine.state.conditions import condition
from arena.rulesets.dragoncry.checks import Attribute, AttributeCheck, passes, triggers, wins_strength_contest
from arena.rulesets.dragoncry.conditions import apply_condition
from tests.rulesets.dragoncry.sheets import BITE, sheet, stage


@pytest.mark.rule("DC-1")
@pytest.mark.parametrize(
    ("score", "difficulty", "dice", "passed"),
    [(8, 14, [3, 3], True), (8, 14, [3, 2], False), (30, 10, [1, 1], False), (0, 22, [6, 6], True)],
)
def test_a_check_passes_on_reaching_its_difficulty_and_doubles_overrule_it(score, difficulty, dice, passed):
    assert passes(AttributeCheck(Attribute.STRENGTH, score, difficulty), ScriptedDice(dice)) is passed


@pytest.mark.rule("DC-1", "DC-2")
def test_strength_12_pushes_a_boulder():
    fight = stage("@0..g", hero=sheet(strength=12))
    fight.do("push_boulder", (1, 0), dice=[5, 3])
    assert fight.battle.grid.rows == ("..0..",)
    assert "hero tries to push the boulder: Strength 20 (needs 18), succeeds." in fight.log


@pytest.mark.rule("DC-2")
def test_a_boulder_stays_on_17():
    fight = stage("@0..g", hero=sheet(strength=12))
    fight.do("push_boulder", (1, 0), dice=[2, 3])
    assert (fight.battle.grid.rows, fight.actor) == ((".0...",), "g")


@pytest.mark.rule("DC-2")
def test_constitution_8_is_stunned_by_a_rockfall_for_2d6_turns():
    fight = stage("@^....g")
    fight.do("move", (2, 0), dice=[2, 3, 1, 2])
    assert (fight.square("hero"), fight.actor) == ((1, 0), "g")
    fight.skip_to("hero")
    assert fight.battle.round == 5
    assert fight.log.count("hero loses the turn.") == 3


@pytest.mark.rule("DC-2")
def test_a_passed_save_ignores_the_rockfall():
    fight = stage("@^....g")
    fight.do("move", (1, 0), dice=[3, 3])
    assert (fight.actor, condition(fight.battle, "hero", "stunned")) == ("hero", None)


@pytest.mark.rule("DC-2")
def test_a_stunned_creature_fails_its_save_without_a_roll():
    fight = stage("@g", hero=sheet({**BITE, "rider": {"inflicts": "poisoned", "turns": 2, "save": "constitution"}}))
    apply_condition(fight.battle, "g", "stunned", 1, None, "")
    fight.do("attack", "g", dice=[8, 1])
    assert "g takes 3 damage from the venom." in fight.log


@pytest.mark.rule("DC-1")
def test_observation_finds_a_rockfall_and_the_path_then_warns_of_it():
    fight = stage("@^....g")
    assert not fight.offer("move").forecast((1, 0)).risks
    fight.do("search", dice=[4, 4])
    fight.skip_to("hero")
    assert fight.offer("move").forecast((1, 0)).risks


@pytest.mark.rule("DC-3")
@pytest.mark.parametrize(
    ("mine", "theirs", "dice", "won"),
    [
        (8, 6, [2, 3, 3, 3], True),
        (8, 6, [2, 3, 4, 4], False),
        (8, 6, [2, 3, 3, 4, 2, 3, 4, 4], False),
        (1, 30, [6, 6, 5, 6], True),
        (30, 1, [1, 1, 1, 2], False),
        (8, 6, [6, 6, 6, 6], True),
    ],
)
def test_an_opposed_check_goes_to_doubles_then_the_higher_total_and_rerolls_ties(mine, theirs, dice, won):
    scripted = ScriptedDice(dice)
    assert wins_strength_contest(mine, theirs, scripted) is won
    assert not scripted.faces


@pytest.mark.rule("DC-3", "GR-6")
def test_a_shove_between_equals_is_an_even_chance_of_the_chasm():
    fight = stage("@g:.h")
    assert fight.offer("shove").forecast("g").effects == (Remove("g", pytest.approx(0.5), "into the chasm"),)
    fight.do("shove", "g", dice=[4, 4, 3, 3])
    assert fight.battle.find("g", Out).fate is Fate.PLUNGED


@pytest.mark.rule("DC-4")
def test_a_triggered_skill_works_on_equalling_its_difficulty():
    assert chance(triggers, ("deflect", 9)) == pytest.approx(4 / 12)


@pytest.mark.rule("DC-4")
@pytest.mark.parametrize(("drawing", "left"), [("@gA", 33), ("@g.A", 37)])
def test_a_flanker_needs_an_ally_beside_the_target(drawing, left):
    fight = stage(drawing, hero=sheet(skills=["flanker"]))
    fight.do("attack", "g", dice=[8, 3])
    assert fight.hp("g") == left


@pytest.mark.rule("DC-4")
@pytest.mark.parametrize(("gap", "left"), [(2, 29), (1, 37)])
def test_a_charger_needs_two_squares(gap, left):
    fight = stage(f"@{'.' * gap}g", hero=sheet(skills=["charger"]))
    for _ in range(gap):
        fight.step(EAST)
    fight.do("attack", "g", dice=[8, 3])
    assert fight.hp("g") == left


@pytest.mark.rule("DC-4")
def test_regeneration_heals_at_the_start_of_a_turn():
    fight = stage("@g", g=sheet(regeneration=2))
    fight.do("attack", "g", dice=[8, 5])
    assert fight.hp("g") == 37
