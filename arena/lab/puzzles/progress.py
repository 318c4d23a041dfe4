"""A player's puzzles: which they have solved, and those made from their own mistakes."""

from typing import Literal

import attrs

from arena.ai.registry import make_player
from arena.engine.errors import ArenaError
from arena.engine.serial.snapshot import snapshot
from arena.lab.puzzles.puzzle import Puzzle, answer_of, pack
from arena.lab.review.fight import Review
from arena.lab.review.judgement import Judgement
from arena.storage import Home

MOST_OWN = 50
Standing = Literal["solved", "solved later", "missed"]


@attrs.frozen
class Progress:
    """The contents of `puzzles.json`."""

    results: dict[str, Standing] = attrs.field(factory=dict)
    own: tuple[Puzzle, ...] = ()


def progress_of(home: Home) -> Progress:
    return home.document("puzzles", Progress).read() or Progress()


def keep_result(home: Home, puzzle: Puzzle, solved: bool) -> None:
    """Only a first try counts as solved outright, since a miss shows the answer."""

    def change(old: Progress | None) -> Progress:
        old = old or Progress()
        before = old.results.get(puzzle.name)
        now: Standing = (
            "solved later" if solved and before == "missed" else before or ("solved" if solved else "missed")
        )
        return attrs.evolve(old, results={**old.results, puzzle.name: now})

    home.document("puzzles", Progress).update(change)


def add_mistake(home: Home, review: Review, mistake: Judgement) -> Puzzle:
    """The position of a mistake becomes a puzzle, whose obvious answer is the one that was played."""
    start, played = review.steps[mistake.frame - 1]
    name = f"{start.terms.name}, seed {start.seed}, command {mistake.frame}"
    own = [one for one in progress_of(home).own if one.name != name]
    if len(own) >= MOST_OWN:
        raise ArenaError(f"you have {MOST_OWN} puzzles of your own: remove one first")
    best = answer_of(make_player("search"), start)
    puzzle = Puzzle(name, mistake.kind, "medium", pack(best), pack([played]), snapshot(start))
    _keep_own(home, (*own, puzzle))
    return puzzle


def remove_own(home: Home, puzzle: Puzzle) -> None:
    _keep_own(home, tuple(one for one in progress_of(home).own if one.name != puzzle.name))


def _keep_own(home: Home, own: tuple[Puzzle, ...]) -> None:
    home.document("puzzles", Progress).update(lambda old: attrs.evolve(old or Progress(), own=own))
