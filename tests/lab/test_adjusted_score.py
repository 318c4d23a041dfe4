from random import Random
from statistics import NormalDist, fmean

import pytest

from arena.lab.elo import Sprt, expected_score
from tests.lab.luck_study import estimate, verdict


def fights(truth, foresight):
    """The dice decide most of each. Their luck is measured rightly at a foresight of 1, and backwards at -1."""
    rng, normal = Random(1), NormalDist()
    needed = normal.inv_cdf(1 - truth)

    def draw():
        dice = rng.gauss()
        return float(0.95 * dice + 0.3122 * rng.gauss() > needed), foresight * (normal.cdf(2 * dice) - 0.5)

    return draw


@pytest.mark.parametrize(("truth", "foresight"), [(0.55, 1), (0.55, 0.5), (0.55, -1), (0.03, 1)])
def test_it_is_unbiased_and_covers_the_truth_however_wrong_the_luck(truth, foresight):
    draw = fights(truth, foresight)
    runs = [estimate(draw, 100) for _ in range(300)]
    assert fmean(one.value for one in runs) == pytest.approx(truth, abs=0.008)
    assert fmean(one.low <= truth <= one.high for one in runs) >= 0.92


@pytest.mark.parametrize("result", [0.0, 1.0])
def test_the_interval_reaches_the_end_for_a_bot_whose_result_no_luck_changes(result):
    rng = Random(1)
    runs = [estimate(lambda: (result, rng.gauss(0, 0.15)), 30) for _ in range(200)]
    assert fmean(one.low <= result <= one.high for one in runs) >= 0.94


def test_luck_that_foretells_results_narrows_the_interval_and_luck_that_does_not_costs_little():
    good, none, bad = (estimate(fights(0.5, foresight), 1000) for foresight in (1, 0, -1))
    assert good.high - good.low < 0.6 * (none.high - none.low)
    assert bad.high - bad.low < 1.05 * (none.high - none.low)


@pytest.mark.parametrize(("elo", "wrong"), [(0, True), (100, False)])
def test_the_sequential_test_keeps_its_error_rates_on_it(elo, wrong):
    draw = fights(expected_score(elo), 1)
    assert sum(verdict(draw, Sprt(100))[0] is wrong for _ in range(200)) <= 15
