import pytest

from arena.ai.advice import approach, hint
from arena.ai.registry import make_player
from arena.ai.tactics.planning import Planner
from arena.engine.map.terrain import Cover
from arena.engine.state.components import Fate, Health, Out
from arena.engine.state.events import Attacked, Chose
from arena.engine.state.terms import Goal, Objective, Team
from arena.testing.stage import stage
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


@pytest.mark.parametrize("between", ["%%%", "%~%%", "....."])
def test_two_who_cannot_quite_reach_each_other_do_not_stand_for_ever(between):
    assert play_out(staged(f"@{between}g", round_limit=25), red="tactician", blue="tactician").winner


def test_a_wounded_friend_does_not_leave_the_fight_to_the_other_for_good():
    fight = staged("@..%%gA", A={"hp": 99, "damage": "1"}, g={"hp": 99, "damage": "1"}, round_limit=4)
    fight.battle.health["hero"] = Health(1, 12)
    fight.battle.advance()
    play_out(fight, red="tactician")
    assert any(blow.who == "hero" for blow in fight.happened(Attacked))


def test_it_escapes_round_an_enemy_who_only_stands_in_the_way():
    fight = staged(
        """
        ....@....
        .###g###.
        .###.###.
        .........
        ####>####
    """,
        teams=(Team("red", objectives=(Objective(Goal.ESCAPE),)), Team("blue")),
        g={"hp": 999},
        round_limit=4,
    )
    assert play_out(fight, red="tactician").winner == "red"


def test_it_goes_round_to_an_enemy_whose_near_side_a_friend_has_taken():
    fight = staged(
        """
        .@.Ag...
        .######.
        ........
    """,
        hero={"speed": 9},
        g={"hp": 99},
        round_limit=3,
    )
    while not fight.battle.over:
        play_turn(fight, "tactician") if fight.actor == "hero" else fight.apply(fight.decision.default)
    assert [blow.who for blow in fight.happened(Attacked)][:1] == ["hero"]


def test_it_makes_for_the_enemy_that_decides_the_fight_and_not_the_nearest():
    teams = Team("red", objectives=(Objective(Goal.DEFEAT, ("h",)),)), Team("blue")
    fight = staged("g...........@..............h", teams=teams)
    assert play_turn(fight, "tactician").square("hero")[0] > 12


def test_the_last_of_its_side_fights_and_does_not_run():
    fight = staged("........@gh\n.........ij", hero={"speed": 9}, g={"damage": "3d6"}, h={"damage": "3d6"})
    fight.battle.health["hero"] = Health(3, 12)
    fight.battle.advance()
    assert play_turn(fight, "tactician:cautious").happened(Attacked)


def test_it_sharpens_an_attack_before_making_it_and_not_with_nobody_in_reach():
    def used(drawing):
        fight = stage(drawing, "srd5", hero="barbarian", g="orc")
        return [(one.action, one.variant) for one in play_turn(fight, "tactician").happened(Chose)]

    near, reckless = used("@g"), ("use", "reckless attack")
    assert near.index(reckless) < near.index(("attack", "greataxe"))
    assert reckless not in used("@" + "." * 40 + "g")
