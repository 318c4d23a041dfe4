import pytest

from tests.rulesets.srd5.blocks import bite, entry, having, understood
from tests.rulesets.srd5.table import MISS, conditions, end, fight, inflicting

pytestmark = pytest.mark.rule("S5-28")
ENSLAVE = (
    "The newt targets one creature it can see within 30 feet of it. The target must succeed on a DC 14 Wisdom saving"
    " throw or be magically charmed by the newt. The charmed target is under the newt's control and can't take"
    " reactions. Whenever the charmed target takes damage, the target can repeat the saving throw."
)
BERSERK = "Whenever the newt starts its turn with 50 hit points or fewer, roll a d6. On a 6, the newt goes berserk."


def test_the_dominated_attacks_its_friend_until_a_blow_brings_it_round():
    scene = fight("@.g..h", hero=understood(bite(), entry("Enslave", ENSLAVE)))
    scene.do("use", "g", dice=[MISS])
    end(scene, 15, 4)
    assert (scene.battle.squares["g"], scene.hp("h"), scene.battle.decision.actor) == ((4, 0), 44, "h")


def test_damage_gives_the_dominated_another_save():
    routine = entry("Multiattack", "The newt uses Enslave and makes one bite attack.")
    scene = fight("@g", hero=understood(routine, bite(), entry("Enslave", ENSLAVE)))
    scene.do("use", "g", dice=[MISS])
    scene.do("attack", "g", dice=[15, 1, 14])
    assert conditions(scene, "g") == set()


@pytest.mark.parametrize(("dice", "hp"), [([5], 50), ([6, 15, 4], 44)])
def test_on_a_six_the_berserk_turns_on_whoever_is_nearest(dice, hp):
    scene = fight("@..gh", g=having(BERSERK))
    end(scene, *dice)
    assert scene.hp("h") == hp


@pytest.mark.parametrize(("dice", "hp", "next_up"), [([6], 50, "h"), ([7, 1, 15, 4], 44, "h"), ([9], 50, "g")])
def test_the_confused_does_as_the_die_says(dice, hp, next_up):
    scene = fight("@..gh", hero=inflicting("confused"))
    scene.do("use", "g")
    end(scene, *dice)
    assert (scene.hp("h"), scene.battle.decision.actor) == (hp, next_up)
