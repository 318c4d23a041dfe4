from itertools import combinations
from random import Random

import pytest

from arena.lab.elo import Sprt, expected_score, ratings, score
from tests.lab.synthetic import pair, trial


def played(rng, elo, count):
    halves = [pair(rng, elo) for _ in range(count)]
    return [halves.count(total) for total in range(5)]


@pytest.mark.parametrize(("truth", "wrong"), [(0, True), (80, False)])
def test_the_sequential_test_errs_about_once_in_twenty(truth, wrong):
    rng = Random(truth)
    errors = sum(trial(rng, Sprt(80), truth)[0] is wrong for _ in range(400))
    assert 0.02 <= errors / 400 <= 0.07


def test_identical_ais_are_found_not_stronger_and_a_sweep_stronger():
    assert [Sprt().stronger({0.5: pairs}) for pairs in (49, 50)] == [None, False]
    assert [Sprt().stronger({1: pairs}) for pairs in (52, 53)] == [None, True]


def test_three_wins_in_four_are_191_elo():
    first, last = ratings(2, {(0, 1): [1000, 0, 6000, 0, 9000]})
    assert (first.value, last.value) == pytest.approx((190.8, 0), abs=0.1)


def test_a_sweep_has_a_finite_rating_and_a_score_short_of_certain():
    assert 400 < ratings(2, {(0, 1): [0, 0, 0, 0, 20]})[0].value < 800
    assert 0.8 < score([0, 0, 0, 0, 20]).low < 0.95


def test_error_bars_cover_the_truth_19_times_in_20():
    rng, truth, covered, scores = Random(3), (120, 50, 0), 0, 0
    for _ in range(300):
        results = {(a, b): played(rng, truth[a] - truth[b], 50) for a, b in combinations(range(3), 2)}
        rating, scored = ratings(3, results)[0], score(results[0, 2])
        covered += rating.low <= 120 <= rating.high
        scores += scored.low <= expected_score(120) <= scored.high
    assert (covered / 300, scores / 300) == pytest.approx((0.95, 0.95), abs=0.03)
