from collections import Counter

import attrs
import pytest

import arena
from arena.engine.actions.slots import Command
from arena.engine.dice.rolling import SeededDice
from arena.engine.rules.registry import ruleset_names
from arena.engine.serial.snapshot import snapshot
from arena.lab.puzzles.mining import mine
from arena.lab.puzzles.progress import keep_result, progress_of
from arena.lab.puzzles.puzzle import answer_of, describe, judge_answer, shipped_puzzles, solves, unpack
from arena.storage import Home
from tests.lab.running import document

SEED = next(one for one in shipped_puzzles() if one.ruleset == "stride").position["seed"] // 2
PUZZLES = shipped_puzzles()


def test_there_are_forty_over_every_ruleset_level_and_trick():
    assert len({one.name for one in PUZZLES}) == len(PUZZLES) >= 40
    assert {one.ruleset for one in PUZZLES} == set(ruleset_names())
    assert min(Counter(one.level for one in PUZZLES).values()) >= 3
    assert [one.level for one in (PUZZLES[0], PUZZLES[-1])] == ["easy", "hard"]
    assert {"a blast", "fire", "a long fall"} <= {one.theme for one in PUZZLES}


def test_the_answers_of_each_are_still_legal_and_differ():
    for puzzle in PUZZLES:
        best, obvious = (describe(puzzle.battle(), unpack(answer)) for answer in (puzzle.best, puzzle.obvious))
        assert best != obvious, puzzle.name


@pytest.mark.parametrize("puzzle", PUZZLES[:5], ids=lambda one: one.name)
def test_the_idea_still_beats_the_obvious_blow_and_doing_nothing_does_not_solve_it(puzzle):
    verdict = judge_answer(puzzle, [Command("end")])
    assert verdict.best_gain > 0.05
    assert not verdict.solved


def test_the_dice_to_come_play_no_part_in_a_verdict():
    puzzle = PUZZLES[0]
    battle = puzzle.battle()
    battle.dice = SeededDice(12345)
    other = attrs.evolve(puzzle, position=snapshot(battle))
    assert judge_answer(puzzle, unpack(puzzle.obvious)) == judge_answer(other, unpack(puzzle.obvious))


def test_mining_finds_one_that_greedy_misses():
    (puzzle,) = mine("stride", 1, first_seed=SEED)
    assert not solves(puzzle, answer_of(arena.make_player("greedy"), puzzle.battle()))
    assert judge_answer(puzzle, unpack(puzzle.best)).best_gain > 0.1


def test_an_ai_is_scored(capsys):
    found = document(capsys, "puzzles", "--ai", "greedy")
    assert (found["solved"], found["total"], found["failed"]) == (0, len(PUZZLES), [one.name for one in PUZZLES])


def test_only_a_first_try_counts_as_solved():
    home, first, second = Home.local(), *PUZZLES[:2]
    for puzzle, solved in [(first, True), (first, False), (second, False), (second, True)]:
        keep_result(home, puzzle, solved)
    assert progress_of(Home.local()).results == {first.name: "solved", second.name: "solved later"}
