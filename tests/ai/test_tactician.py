import pytest

from arena.ai.advice import approach, hint
from arena.ai.registry import make_player
from arena.ai.tactics.planning import Planner
from arena.engine.map.terrain import Cover
from arena.engine.state.components import Fate, Health, Out
from arena.engine.state.events import Attacked, Chose
from arena.engine.state.terms import Goal, Objective, Team
from tests.ai.playing import play_out, play_turn
from tests.engine.staging import staged


def test_it_finishes_the_wounded_before_the_healthy():
    fight = staged("g@h", h={"hp": 3})
    assert play_turn(fight, "tactician").happened(Attacked)[0].target == "h"


def test_it_goes_for_the_hard_hitter_first():
    fight = staged("g@h", h={"damage": "3d6"})
    assert play_turn(fight, "tactician").happened(Attacked)[0].target == "h"


def test_an_archer_shoots_and_keeps_out_of_reach():
    fight = play_turn(staged("......@..g", hero={"range": 9}), "tactician")
    assert fight.happened(Attacked)
    assert fight.battle.distance("hero", "g") > 5


@pytest.mark.parametrize(("size", "in_danger"), [(1, True), (3, False)])
def test_it_fears_no_foe_that_is_too_large_to_cross_to_it(size, in_danger):
    fight = staged(
        """
        ..::g..
        @......
        ..::...
    """,
        g={"size": size, "speed": 6},
    )
    planner = Planner(fight.decision, make_player("tactician").temper)
    assert (planner.scorer.danger((0, 1)) > 0) is in_danger


def test_an_archer_takes_cover_from_another():
    fight = staged(
        """
        .@.........
        ...=......g
        ...........
    """,
        hero={"range": 12},
        g={"range": 12},
    )
    assert play_turn(fight, "tactician").battle.cover("g", "hero") is Cover.HALF


def test_it_holds_a_doorway_against_a_crowd():
    fight = staged(
        """
        ...#...g
        .@./...g
        ...#...g
    """,
        hero={"hp": 30},
    )
    assert play_turn(fight, "tactician").square("hero")[0] <= 2


def test_it_waits_out_of_reach_for_the_first_blow_where_the_reckless_do_not():
    assert play_turn(staged("@.......g"), "tactician").battle.distance("hero", "g") > 5
    assert play_turn(staged("@.......g"), "tactician:reckless").battle.distance("hero", "g") == 4


def test_it_readies_a_blow_while_it_waits():
    fight = play_turn(staged("@.......g", hero={"knows": ["ready"]}), "tactician")
    assert Chose("hero", "ready") in fight.events


@pytest.mark.parametrize("ai", ["tactician", "tactician:cautious", "tactician:cowardly"])
def test_two_of_a_temper_do_not_wait_for_each_other_for_ever(ai):
    assert play_out(staged("@...........g"), red=ai, blue=ai).winner


def test_a_wounded_coward_runs_for_the_exit():
    fight = staged(">..@g")
    fight.battle.health["hero"] = Health(2, 12)
    fight.battle.advance()
    assert play_turn(fight, "tactician:cowardly").battle.get("hero", Out).fate is Fate.FLED


def test_a_hint_gives_a_reason_and_scores_that_add_up():
    choice = hint(staged("@..g\n....").decision)
    assert "then Attack at g" in choice.note
    assert len(choice.options) > 3
    assert all(sum(option.parts.values()) == pytest.approx(option.score, abs=0.05) for option in choice.options)


def test_the_way_into_reach_is_the_shortest_or_none():
    near, far = staged("@...g"), staged("@......g")
    assert approach(near.decision, near.offer("attack"), "g") == (3, 0)
    assert approach(far.decision, far.offer("attack"), "g") is None


def test_it_stays_in_the_way_of_an_enemy_that_is_to_escape():
    teams = Team("red"), Team("blue", objectives=(Objective(Goal.ESCAPE),))
    fight = staged(
        """
        ...::...
        >..@.g..
        ...::...
    """,
        teams=teams,
        hero={"hp": 99},
        g={"damage": "2d6"},
    )
    assert play_out(fight, red="tactician", blue="greedy").winner == "red"
