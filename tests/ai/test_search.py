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


def test_the_material_is_what_is_left_standing_at_the_prices_of_the_start():
    fight = staged("@g", hero={"hp": 99, "speed": 0}, g={"hp": 99, "speed": 0})
    playout = played(fight, 1, 7)
    assert playout.material() == pytest.approx(playout.battle.health["hero"].hp - playout.battle.health["g"].hp)
    assert playout.material() != 0


def test_it_does_not_wait_for_ever_on_an_enemy_that_never_comes():
    assert play_out(staged("@.......g", round_limit=20), red="search").winner == "red"


def test_it_still_searches_late_in_a_fight_while_blood_is_drawn_and_tries_close_plans_again():
    fight = staged("g@h", hero={"speed": 0, "hp": 30})
    fight.battle.round = fight.battle.stirred["red"] = 9
    fight.battle.advance()
    note = make_player("search").explain(fight.decision.view, fight.decision).note
    assert int(note.split("the best of ")[1].split()[0]) > 6
