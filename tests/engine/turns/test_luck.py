from functools import cache
from statistics import fmean, stdev

import pytest

import arena
from arena.engine.turns.luck import luck


@cache
def last_goblin():
    return arena.position("g...@", "srd5", hero="archer", g="goblin", hp={"g": 1})


def after_a_shot(seed):
    before = last_goblin().clone(seed)._battle
    command, after = (
        next(one for one in before.decision.offers if one.slot() and not one.blocked).command("g"),
        before.fork(),
    )
    after.apply(command)
    return before, command, after


def test_a_hit_is_lucky_a_miss_unlucky_and_the_enemys_luck_is_the_opposite():
    shots = [after_a_shot(seed) for seed in range(20)]
    assert {after.over for _, _, after in shots} == {True, False}
    for shot in shots:
        assert (luck(*shot, "red") > 0) == shot[2].over
        assert luck(*shot, "blue") == pytest.approx(-luck(*shot, "red"))


@pytest.mark.parametrize("falls", [2, 4])
def test_luck_is_zero_on_average_however_few_falls_are_tried(falls):
    lucks = [luck(*after_a_shot(seed), "red", falls) for seed in range(200)]
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / 200**0.5


def test_a_command_that_rolls_nothing_has_no_luck():
    before = arena.position("g...@", "stride", hero="archer", g="goblin")._battle
    after = before.fork()
    after.apply(before.decision.default)
    assert luck(before, before.decision.default, after, "red") == 0
