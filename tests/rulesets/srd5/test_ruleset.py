import pytest

from arena.engine.dice.rolling import ScriptedDice
from arena.engine.rules.registry import load_ruleset
from arena.engine.state.terms import Team
from tests.rulesets.srd5.table import chance, conditions, end, fight, sees, sheet

AMBUSH = (Team("red"), Team("blue", sneaking=True))


@pytest.mark.rule("S5-1")
def test_initiative_adds_dexterity_and_ties_go_to_the_higher_score():
    rolls = [10, 999, 9, 1, 8, 500]
    scene = fight("@.a.b", order=None, dice=rolls, a=sheet(dex=12), b=sheet(dex=16))
    assert scene.battle.order == ("b", "a", "hero")


@pytest.mark.rule("S5-2")
def test_nobody_is_surprised_when_nobody_sneaks():
    scene = fight("@...%g")
    assert scene.actor == "hero" and not conditions(scene, "hero")


@pytest.mark.rule("S5-2")
@pytest.mark.parametrize(("worst_roll", "surprised"), [(True, {"A"}), (False, {"A", "hero"})])
def test_each_passive_perception_meets_the_worst_stealth_roll(worst_roll, surprised):
    options = {"worst_roll_stealth": worst_roll}
    scene = fight("a.b..@A", teams=AMBUSH, order=["a", "b"], dice=[19, 12], options=options, hero=sheet(wis=14))
    assert {who for who in scene.battle.units if "surprised" in conditions(scene, who)} == surprised


@pytest.mark.rule("S5-3")
def test_the_surprised_lose_their_first_turn_and_react_only_after_it():
    scene = fight(".a@b..", teams=AMBUSH, order=["a", "hero", "b"], dice=[15, 15])
    assert chance(scene, "hero") == 0.5
    scene.do("move", (0, 0))
    assert not scene.decision.reaction
    end(scene)
    assert scene.actor == "b"
    scene.do("move", (5, 0))
    assert (scene.actor, scene.decision.reaction) == ("hero", True)


@pytest.mark.rule("S5-2", "S5-14")
def test_sneakers_start_hidden_only_where_they_have_something_to_hide_in():
    scene = fight("@.|.a\n.....\n....b", teams=AMBUSH, order=["a", "b"], dice=[15, 15])
    assert (sees(scene, "red", "a"), sees(scene, "red", "b")) == (False, True)


@pytest.mark.rule("S5-4")
@pytest.mark.parametrize(
    ("option", "landscape", "faces", "squares"),
    [
        (False, "open", [], None),
        (True, "rooms", [3, 4], 14),
        (True, "caves", [1, 1], 4),
        (True, "open", [3, 4], 42),
        (True, "forest", [8], 48),
        ("swamp", "open", [8], 48),
        ("hills", "open", [10], 60),
        ("jungle", "open", [6], 36),
        ("mountains", "open", [10, 10], 120),
    ],
)
def test_encounter_distance_is_rolled_for_the_country(option, landscape, faces, squares):
    dice = ScriptedDice(faces)
    assert load_ruleset("srd5").opening_distance({"encounter_distance": option}, landscape, dice) == squares
    assert not dice.faces
