"""A puzzle, and the judging of an answer to it."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal

import attrs

from arena.ai.player import Player, command_of
from arena.engine.actions.slots import Command
from arena.engine.serial.codec import decode
from arena.engine.serial.snapshot import restore
from arena.engine.turns.playable import PlayableBattle
from arena.lab.review.judgement import command_label
from arena.lab.review.rollouts import Comparison

SHIPPED = Path(__file__).with_name("shipped.jsonl")
Level = Literal["easy", "medium", "hard"]
PLAYOUTS = 10
_ENOUGH = 0.6
"""The share of the best plan's gain over the obvious one that an answer must make."""

Answer = tuple[tuple[str, str, str], ...]
"""Commands, each as its action, its variant, and its picks in JSON."""


def pack(commands: Sequence[Command]) -> Answer:
    return tuple((one.action, one.variant, json.dumps(one.picks)) for one in commands)


def unpack(answer: Answer) -> list[Command]:
    return [Command(action, variant, json.loads(picks)) for action, variant, picks in answer]


@attrs.frozen
class Puzzle:
    name: str
    theme: str
    level: Level
    best: Answer
    obvious: Answer
    position: dict[str, Any]
    """A battle's snapshot."""

    @property
    def ruleset(self) -> str:
        return str(self.position["terms"]["ruleset"])

    def battle(self) -> PlayableBattle:
        return restore(self.position)


@attrs.frozen
class Verdict:
    """The gains are in win chance, over the obvious plan."""

    solved: bool
    gain: float
    best_gain: float
    played: str
    best: str
    obvious: str
    why: str


@cache
def shipped_puzzles() -> tuple[Puzzle, ...]:
    """The easiest first."""
    return tuple(decode(json.loads(line), Puzzle) for line in SHIPPED.read_text("utf-8").splitlines())


def is_answered(start: PlayableBattle, battle: PlayableBattle) -> bool:
    """An answer ends with the turn's action, or with the first dice, so that it is a choice and owes them nothing."""
    if battle.over or battle.pending[-1] != start.pending[-1] or battle.round != start.round:
        return True
    rolled = getattr(battle.dice, "state", None) != getattr(start.dice, "state", None)
    return rolled or battle.turn.acted != start.turn.acted


def answer_of(player: Player, start: PlayableBattle) -> list[Command]:
    battle, commands = start.clone(), []
    while not is_answered(start, battle):
        commands.append(command_of(player, battle.decision))
        battle.apply(commands[-1])
    return commands


def describe(start: PlayableBattle, commands: Sequence[Command]) -> str:
    battle, labels = start.clone(), []
    for command in commands:
        labels.append(command_label(battle.decision, command))
        battle.apply(command)
    return ", then ".join(labels)


def solves(puzzle: Puzzle, commands: Sequence[Command]) -> bool:
    """As `judge_answer`, but quick for the two answers that the puzzle knows."""
    known = {puzzle.best: True, puzzle.obvious: False}.get(pack(commands))
    return judge_answer(puzzle, commands).solved if known is None else known


def judge_answer(puzzle: Puzzle, commands: Sequence[Command]) -> Verdict:
    """Any answer that plays out nearly as well as the best one solves it."""
    start, best, obvious = puzzle.battle(), unpack(puzzle.best), unpack(puzzle.obvious)
    comparison = Comparison(start.decision, obvious, best, commands).play(PLAYOUTS)
    gain, best_gain = comparison.gain(1), comparison.gain(0)
    solved = list(commands) == best or (gain > 0 and gain >= _ENOUGH * best_gain)
    played, idea, blow = (describe(start, one) for one in (commands, best, obvious))
    return Verdict(solved, gain, best_gain, played, idea, blow, comparison.why())
