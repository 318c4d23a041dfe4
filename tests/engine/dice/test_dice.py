from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.dice.distributions import Formula, best_of_two, d, successes, worst_of_two
from arena.engine.dice.odds import Odds, add, chance, odds_of
from arena.engine.dice.rolling import ScriptedDice, SeededDice
from tests.standin import STAGES, Blow


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("2D6 + 3", "2d6+3"), ("d6", "1d6"), (" 1d8+2d6 -1", "1d8+2d6-1"), (4, "4"), ("1d4 − 1", "1d4-1")],
)
def test_dice_are_read_as_people_type_them(typed, meant):
    assert str(Formula.from_data(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("101d6", "100 dice"),
        ("60d6+60d4", "100 dice"),
        ("d1001", "1,000 sides"),
        ("d0", "sides"),
        ("1 2d6", "not dice"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        Formula.from_data(typed)


@given(st.text("0123456789dD+- x", max_size=10))
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        formula = Formula.from_data(text)
    except ValueError as error:
        assert text.strip()[:3] in str(error)
    else:
        assert Formula.from_data(formula.to_data()) == formula


@given(st.integers(1, 4), st.integers(1, 8), st.integers(-5, 5))
def test_a_sum_of_dice_has_the_odds_of_counting_every_face(count, sides, bonus):
    ways = Counter(sum(faces) + bonus for faces in product(range(1, sides + 1), repeat=count))
    spread = Formula(((count, sides),), bonus).distribution
    assert dict(zip(spread.values, spread.chances, strict=True)) == pytest.approx(
        {k: n / sides**count for k, n in ways.items()}
    )


def test_the_largest_dice_allowed_keep_their_mean():
    assert Formula.from_data("100d1000").distribution.mean == pytest.approx(50_050)


def test_pools_and_advantage_have_their_known_means():
    means = successes(7).mean, successes(-2).mean, best_of_two(20).mean, worst_of_two(20).mean
    assert means == pytest.approx((3.5, 0, 13.825, 7.175))


def test_seeded_dice_follow_the_distribution_and_a_clone_repeats_them():
    dice = SeededDice(1)
    twin = dice.clone()
    rolls = [dice.roll(d(2, 6)) for _ in range(7200)]
    assert rolls[:50] == [twin.roll(d(2, 6)) for _ in range(50)]
    assert [rolls.count(total) for total in (2, 7, 12)] == pytest.approx([200, 1200, 200], abs=90)


def test_scripted_dice_fail_on_a_roll_they_do_not_cover():
    dice = ScriptedDice([5, 3, 9])
    assert dice.roll(d(2, 6)) == 8
    with pytest.raises(AssertionError, match="cannot roll"):
        dice.roll(d(1, 6))
    with pytest.raises(AssertionError, match="left"):
        dice.roll(d(1, 6))


def test_odds_come_from_walking_the_stages():
    odds = odds_of(STAGES, Blow(4, Formula.from_data("1d4")))
    assert odds.damage == pytest.approx({0: 0.5, 1: 0.125, 2: 0.125, 3: 0.125, 4: 0.125})
    assert (odds.hit, odds.mean, odds.at_least(3), odds.mean_up_to(2)) == pytest.approx((0.5, 1.25, 0.25, 0.875))
    assert chance(lambda needs, dice: dice.roll(d(1, 6)) > dice.roll(d(1, 6)) + needs, 0) == pytest.approx(15 / 36)


def test_repeated_blows_are_convolved():
    blow = Odds(0.5, {0: 0.5, 2: 0.5})
    assert blow.then(blow) == Odds(0.75, {0: 0.25, 2: 0.5, 4: 0.25})


def test_huge_dice_add_up_to_the_dice_rolled_together():
    half, whole = d(10, 100), d(20, 100)
    chances = dict(zip(half.values, half.chances, strict=True))
    total = add(chances, chances)
    assert [total.get(value, 0.0) for value in whole.values] == pytest.approx(whole.chances, abs=1e-11)
