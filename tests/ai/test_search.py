from statistics import pstdev

import pytest

from arena.ai.playout import Playout
from arena.ai.registry import make_player
from arena.ai.tactics.planning import Planner
from arena.engine.turns.imagine import imagine
from tests.ai.playing import play_out
from tests.engine.staging import staged


def played(fight, seed, turns):
    planner = Planner(fight.decision, make_player("tactician").temper)
    playout = Playout(imagine(fight.decision.view, seed), planner.values, seed)
    playout.run(planner.plans()[0], turns)
    return playout


def test_a_blow_counts_for_what_it_was_expected_to_do_and_an_enemys_against():
    fight = staged("@g", hero={"hp": 99, "speed": 0}, g={"hp": 99, "speed": 0})
    assert [played(fight, seed, 1).gain for seed in range(3)] == pytest.approx([3.5 * 4 / 6] * 3)
    assert played(fight, 1, 2).gain == pytest.approx(0)


def test_blows_go_about_as_well_as_expected():
    fight = staged("@g", hero={"hp": 99, "speed": 0}, g={"hp": 99, "speed": 0})
    playouts = [played(fight, seed, 11) for seed in range(12)]
    lost = [99 - one.battle.health["g"].hp for one in playouts]
    assert pstdev(lost) < 2.5  # Six blows rolled freely would give 5.3.
    taken = 99 - playouts[0].battle.health["hero"].hp
    assert playouts[0].luck == pytest.approx(lost[0] - taken - 3.5 * 4 / 6)


def test_it_sees_that_a_friend_will_finish_an_enemy_before_that_one_can_act():
    """So its own blow goes to the other, where the tactician would take the kill."""
    friend, weak = {"speed": 0, "damage": "30"}, {"hp": 1, "speed": 0}
    sheets = {"hero": {"speed": 0}, "A": friend, "g": weak, "h": {"hp": 60, "damage": "20", "speed": 0}}
    fight = staged("Ag@h\nAA..", order=("hero", "A1", "A2", "A3"), **sheets)
    decision = fight.decision
    assert make_player("tactician").choose(decision.view, decision).picks == ("g",)
    assert make_player("search").choose(decision.view, decision).picks == ("h",)


def test_it_does_not_wait_for_ever_on_an_enemy_that_never_comes():
    assert play_out(staged("@.......g", round_limit=20), red="search").winner == "red"
