from math import comb

import pytest

from arena.engine.state.events import Attacked
from arena.testing.stage import stage
from tests.rulesets.ubiquity.sheets import RIFLE, SABRE, dummy, farthest_step, fight, harm, pools, sheet


@pytest.mark.rule("UB-1")
def test_every_die_succeeds_half_the_time():
    staged = fight("@g")
    assert pools(staged, "vital_shot") == (4, 0)
    assert harm(staged, "vital_shot").odds.damage == pytest.approx({n: comb(4, n) / 16 for n in range(5)})


@pytest.mark.rule("UB-1")
def test_only_a_pools_total_is_kept_from_going_below_zero():
    staged = fight("@g", sheet(SABRE | {"damage": 0}, skills={"melee": 1}, size=2), dummy(body=1, dexterity=0, size=2))
    assert pools(staged, "attack") == (0, 0)
    assert pools(staged, "total_attack") == (1, 0)


@pytest.mark.rule("UB-2", "UB-8")
def test_the_pools_add_up_from_named_parts():
    staged = fight("@g", sheet(SABRE, size=1), dummy(size=-1, armour=2))
    attack, defence = staged.offer("attack").forecast("g").checks
    assert (str(attack), str(defence)) == ("attack 10 dice", "defence 10 dice")
    assert {one.label: one.amount for one in attack.modifiers} == {"Melee": 8, "own Size": -1, "sabre": 3}
    assert {one.label: one.amount for one in defence.modifiers} == {"Body": 4, "Dexterity": 3, "Size": 1, "armour": 2}


@pytest.mark.rule("UB-2")
@pytest.mark.parametrize(("size", "side"), [(-2, 1), (2, 1), (3, 2), (4, 3)])
def test_size_sets_the_squares_filled(size, side):
    assert fight("@g..\n....\n....", g=dummy(size=size)).battle.units["g"].size == side


@pytest.mark.rule("UB-3")
def test_initiative_is_the_successes_of_dexterity_and_intelligence():
    sheets = {"hero": sheet(), "g": sheet(intelligence=4)}
    assert stage("@.g", "ubiquity", order=None, dice=[5, 999, 7, 1], **sheets).battle.order == ("g", "hero")
    with pytest.raises(AssertionError, match="5 dice cannot roll"):
        stage("@.g", "ubiquity", order=None, dice=[6, 1, 7, 1], **sheets)


@pytest.mark.rule("UB-3")
def test_the_move_comes_before_or_after_the_one_manoeuvre_but_not_around_it():
    staged = fight("g@.......")
    staged.do("attack", "g", dice=[0, 1])
    assert farthest_step(staged) == 5
    assert staged.offer("head_shot").blocked == "one manoeuvre a turn"
    staged = fight("g.@......")
    staged.do("move", (1, 0))
    staged.do("attack", "g", dice=[0, 1])
    assert staged.actor == "g"


@pytest.mark.rule("UB-4")
@pytest.mark.parametrize(("dice", "hit", "damage"), [([5, 2], True, 3), ([0, 0], True, 0), ([2, 3], False, 0)])
def test_damage_is_the_difference_and_a_tie_hits(dice, hit, damage):
    staged = fight("@g")
    staged.do("attack", "g", dice=dice)
    (blow,) = staged.happened(Attacked)
    assert (blow.hit, blow.damage, staged.hp("g")) == (hit, damage, 10 - damage)
    assert blow.rule == "UB-8 UB-4"


@pytest.mark.rule("UB-6")
@pytest.mark.parametrize(("distance", "dice"), [(3, 14), (4, 12), (6, 12), (7, 10), (12, 10), (13, 6), (60, 6)])
def test_a_shot_loses_dice_by_range_band(distance, dice):
    assert pools(fight("@" + "." * (distance - 1) + "g", sheet(RIFLE | {"range": 3})), "attack")[0] == dice


@pytest.mark.rule("UB-6", "GR-6")
@pytest.mark.parametrize(("drawing", "dice"), [("@..=g", 12), ("@..|g", 10), ("@=..g", 14)])
def test_cover_takes_dice_from_a_shot(drawing, dice):
    assert pools(fight(drawing, sheet(RIFLE)), "attack")[0] == dice


@pytest.mark.rule("UB-33")
@pytest.mark.parametrize(("drawing", "dice"), [("@...gA", 12), ("@..=gA", 12), ("@..|gA", 10), ("@...g.A", 14)])
def test_a_target_beside_an_ally_has_at_least_half_cover(drawing, dice):
    assert pools(fight(drawing, sheet(RIFLE), A=sheet()), "attack")[0] == dice


def hunt(**hunter):
    drawing = "@....g..\n........\n........"
    return fight(drawing, sheet(RIFLE, **hunter), "tyrannosaur")


@pytest.mark.parametrize(
    ("action", "talents", "expected", "most"),
    [
        ("attack", [], (14, 8), 14),
        ("total_attack", [], (16, 8), 16),
        ("vital_shot", [], (6, 0), 6),
        ("vital_shot", ["accuracy"], (8, 0), 8),
        ("head_shot", [], (10, 8), 10),
        ("rapid_fire", [], (10, 8), 20),
    ],
)
def test_the_hunter_and_the_tyrannosaur(action, talents, expected, most):
    staged = hunt(talents=talents)
    assert (pools(staged, action), max(harm(staged, action).odds.damage)) == (expected, most)
    rolled = [expected[0], 0] * (most // expected[0]) if expected[1] else [most, 16]
    staged.do(action, "g", dice=rolled)
    assert sum(blow.damage for blow in staged.happened(Attacked)) == most


@pytest.mark.rule("UB-28")
def test_the_shipped_hunter_has_eighteen_dice_after_a_turn_of_aiming():
    staged = fight("@....g..\n........\n........", "hunter", "tyrannosaur")
    assert (pools(staged, "attack"), pools(staged, "vital_shot")) == ((14, 8), (8, 0))
    staged.do("aim", "g")
    staged.skip_to("hero")
    assert (pools(staged, "aimed_shot"), max(harm(staged, "aimed_shot").odds.damage)) == ((18, 8), 18)


def test_the_exact_mean_is_a_little_above_half_the_difference():
    assert 3 < harm(hunt(), "attack").odds.mean < 3.2
