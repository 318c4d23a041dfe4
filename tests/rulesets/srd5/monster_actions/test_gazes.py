import pytest

from tests.rulesets.srd5.blocks import having
from tests.rulesets.srd5.table import chance, conditions, end, fight

pytestmark = pytest.mark.rule("S5-28")
GAZE = (
    "When a creature that can see the newt's eyes starts its turn within 30 feet of the newt, the newt can force it to"
    " make a DC 14 Constitution saving throw if the newt isn't incapacitated and can see the creature. If the saving"
    " throw fails by 5 or more, the creature is instantly petrified. Otherwise, a creature that"
    " fails the save begins to"
    " turn to stone and is restrained. The restrained creature must repeat the saving throw at the"
    " end of its next turn,"
    " becoming petrified on a failure or ending the effect on a success. Unless surprised, a"
    " creature can avert its eyes"
    " to avoid the saving throw at the start of its turn."
)


def gazed_at(drawing="@g"):
    scene = fight(drawing, hero=having(GAZE))
    end(scene)
    return scene


def test_the_choice_shows_the_odds_of_looking():
    assert gazed_at().offer("avert").forecast().notes == ("if you look: fails save 65%", "ends petrified 58%")


def test_one_who_looks_away_is_safe_but_fights_it_blind_until_its_next_turn():
    scene = gazed_at()
    scene.do("avert")
    assert chance(scene, "hero") == 0.25
    end(scene)
    assert chance(scene, "g") == 0.75
    end(scene)
    assert conditions(scene, "g") == set() and scene.offer("avert")


@pytest.mark.parametrize(
    ("first", "second", "stone"), [(14, [], False), (13, [14], False), (13, [13], True), (9, [], True)]
)
def test_one_who_looks_is_stone_on_a_bad_failure_or_a_second(first, second, stone):
    scene = gazed_at()
    scene.do("pass", dice=[first])
    end(scene, *second)
    assert ("petrified" in conditions(scene, "g")) == stone


@pytest.mark.parametrize("drawing", ["@......g", "@#g"])
def test_a_gaze_needs_sight_and_range(drawing):
    assert not gazed_at(drawing).battle.decision.reaction
