from collections import Counter
from random import Random

import pytest

from arena.lab.intervals import Mean, share, share_difference


def test_a_share_has_wilsons_interval():
    assert (share(81, 263).low, share(81, 263).high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert (share(0, 20).low, share(0, 20).high) == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_mean_has_students_interval():
    mean = Mean()
    assert mean.estimate() is None
    for sample in range(1, 11):
        mean.add(sample)
    assert (mean.estimate().low, mean.estimate().high) == pytest.approx((3.334, 7.666), abs=0.005)


def test_a_few_pairs_that_agree_do_not_prove_no_difference():
    assert share_difference(Counter({0: 5})).high > 0.2


def test_a_paired_difference_covers_the_truth_19_times_in_20():
    rng = Random(1)
    found = [share_difference(Counter(rng.choices((-1, 0, 1), (0.1, 0.65, 0.25), k=100))) for _ in range(2000)]
    assert sum(one.low <= 0.15 <= one.high for one in found) / 2000 == pytest.approx(0.95, abs=0.015)
