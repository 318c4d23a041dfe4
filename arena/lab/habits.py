"""The kinds of decision in which an AI gives away most, from the reviews of some of its fights."""

from collections.abc import Iterator
from math import fsum
from typing import NamedTuple

from arena.engine.turns.start import start
from arena.lab.match import Match
from arena.lab.record import MatchRecord
from arena.lab.review.fight import Review, Step
from arena.lab.review.judgement import Judgement


class Mistake(NamedTuple):
    """A decision that lost win chance, and the fight that it was in."""

    fight: int
    judgement: Judgement


class Habit(NamedTuple):
    """The mistakes of one kind, the costliest first."""

    kind: str
    mistakes: list[Mistake]

    @property
    def loss(self) -> float:
        return fsum(one.judgement.loss for one in self.mistakes)


def mistakes_in(match: Match, record: MatchRecord, teams: list[str]) -> Iterator[Mistake]:
    """The record must have its answers. Frames are numbered as in the fight's save."""
    battle, steps = start(match.match_setup.setup(match.seed), match.seed), list[Step]()
    for answer in record.answers:
        if answer is None:
            break
        steps.append((battle.clone(), answer.command))
        battle.apply(answer.command)
    for team in teams:
        yield from (Mistake(record.number, one) for one in Review(steps, team).judgements() if one.loss)


def habits_of(mistakes: list[Mistake]) -> list[Habit]:
    """The costliest first."""
    habits: dict[str, Habit] = {}
    for one in sorted(mistakes, key=lambda one: -one.judgement.loss):
        habits.setdefault(one.judgement.kind, Habit(one.judgement.kind, [])).mistakes.append(one)
    return sorted(habits.values(), key=lambda habit: -habit.loss)
