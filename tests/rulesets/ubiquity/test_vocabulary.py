import pytest

from arena.kit.vocabulary import Hazard
from arena.rulesets.ubiquity import Ubiquity
from tests.rulesets.ubiquity.sheets import RIFLE, SABRE, dummy, farthest_step, fight, pools, sheet, state

pytestmark = pytest.mark.rule("GR-6")
VOCABULARY = Ubiquity.vocabulary


@pytest.mark.parametrize(("severity", "attack"), [("light", 10), ("heavy", 14), ("deadly", 20)])
@pytest.mark.parametrize(
    ("kind", "avoidable", "defence"),
    [("impact", True, 9), ("fire", True, 9), ("fire", False, 6), ("poison", True, 7), ("poison", False, 4)],
)
def test_a_hazard_is_a_pool_against_the_defence_that_applies(severity, attack, kind, avoidable, defence):
    roll = VOCABULARY.hazard_roll(fight("@g", g=dummy(armour=2)).battle, "g", Hazard("it", severity, kind, avoidable))
    assert [check.value for check in roll.checks] == [attack, defence]


@pytest.mark.parametrize(
    ("dice", "told", "after"), [([2, 2], "escapes", "standing"), ([9, 0], "is caught by", "unconscious")]
)
def test_a_hazard_catches_only_those_it_wounds_and_can_knock_out(dice, told, after):
    staged, flames = fight("@g"), Hazard("flames", kind="fire")
    harm = VOCABULARY.hazard_harm(staged.battle, "g", flames)
    assert (harm.odds.hit, harm.defeat) == pytest.approx((harm.odds.at_least(1), harm.odds.at_least(9)))
    staged.roll(*dice)
    staged.battle.news.clear()
    VOCABULARY.suffer(staged.battle, "g", flames)
    assert (staged.battle.news[0].event.phrase, state(staged, "g")) == (f"{told} flames", after)


def test_healing_brings_round_the_dying():
    staged = fight("@g", g=dummy(willpower=1))
    VOCABULARY.damage(staged.battle, "g", 7, None)
    assert state(staged, "g") == "dying"
    VOCABULARY.heal(staged.battle, "g", 2, None)
    assert (state(staged, "g"), staged.hp("g")) == ("standing", 0)


@pytest.mark.parametrize(
    ("ability", "attribute"),
    [("might", "strength"), ("agility", "dexterity"), ("wits", "intelligence"), ("will", "willpower")],
)
def test_a_check_rolls_twice_the_attribute_for_2_3_or_4_successes(ability, attribute):
    battle = fight(
        "@g", g=dummy(**{"strength": 9, "dexterity": 9, "intelligence": 9, "willpower": 9} | {attribute: 2})
    ).battle
    chances = [VOCABULARY.check_chance(battle, "g", ability, difficulty) for difficulty in ("easy", "fair", "hard")]
    assert chances == pytest.approx([11 / 16, 5 / 16, 1 / 16])


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        ("weakened", (8, 7, 5)),
        ("guarded", (11, 10, 5)),
        ("slowed", (11, 7, 3)),
        ("hastened", (11, 7, 8)),
        ("held", (11, 7, 0)),
    ],
)
def test_a_status_changes_attack_defence_or_move_for_its_rounds(status, expected):
    def numbers():
        defence = pools(staged, "attack")[1]
        staged.skip_to("g")
        assert staged.battle.rules.menace(staged.battle, "g").pace == farthest_step(staged)
        return pools(staged, "attack", "hero")[0], defence, farthest_step(staged)

    staged = fight("@g.........", g=sheet(SABRE))
    VOCABULARY.give_status(staged.battle, "g", status, 1)
    staged.battle.advance()
    assert numbers() == expected
    staged.skip_to("hero")
    assert numbers() == (11, 7, 5)


def test_a_brief_slowing_does_not_cure_a_wounded_limb():
    staged = fight("@g......", sheet(RIFLE))
    staged.do("limb_shot", "g", dice=[2, 0])
    VOCABULARY.give_status(staged.battle, "g", "slowed", 1)
    staged.skip_to("g")
    staged.skip_to("g")
    assert farthest_step(staged) == 3
