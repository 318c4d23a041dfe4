"""One decision judged: the best command that `search` finds, and what the one played gave up against it."""

from typing import Literal

import attrs

from arena.ai.picks import label_of
from arena.ai.player import Choice, choice_of
from arena.ai.registry import make_player
from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command
from arena.engine.map.squares import Square
from arena.lab.review.rollouts import Comparison

Kind = Literal["where to stand", "which target", "which action", "doing nothing"]
SMALLEST_LOSS = 0.02
_STEPS = (2, 3, 5)
"""The play-outs of each command, in stages. It goes on to the next only while there seems to be a loss."""
_SIGMAS = 2.3
"""Student's t for one side at 2.5%, with all of those play-outs."""


@attrs.frozen
class Judgement:
    """The chances are the side's own, from what it knew."""

    frame: int
    """That of the command. The position is the one after the frame before."""
    round: int
    actor: str
    played: str
    best: str
    win_chance: float
    loss: float = 0.0
    """0 unless it stands clear of the noise of its measurement."""
    apparent_loss: float = 0.0
    """As measured, noise and all."""
    kind: Kind = "which action"
    why: str = ""
    command: Command | None = None
    """The first of the best plan."""
    square: Square | None = None
    """Where that plan stands."""


def judge(decision: Decision, played: Command, frame: int = 0) -> Judgement:
    """Not for a reaction, since what it interrupts is hidden from the side and so cannot be played out."""
    choice, label = choice_of(make_player("search"), decision), command_label(decision, played)
    found = Judgement(frame, decision.view.round, decision.actor, label, label, decision.view.win_chance())
    if choice.command == played:
        return found
    comparison = Comparison(decision, [played], [choice.command])
    for times in _STEPS:
        comparison.play(times)
        if comparison.gain() < SMALLEST_LOSS:
            break
    found = attrs.evolve(found, apparent_loss=max(0.0, comparison.gain()), kind=_kind(decision, played, choice.command))
    if comparison.gain() < max(SMALLEST_LOSS, _SIGMAS * comparison.noise()):
        return found
    best, square = _best_plan(decision, choice)
    return attrs.evolve(
        found, best=best, loss=comparison.gain(), why=comparison.why(), command=choice.command, square=square
    )


def command_label(decision: Decision, command: Command) -> str:
    """As "Move to 3,4" or "Longbow at orc 2", for a legal command."""
    if command.action == "move":
        return "Move to {},{}".format(*command.picks[0])
    return label_of(decision.view.known, decision.check(command), command.picks)


def _best_plan(decision: Decision, choice: Choice) -> tuple[str, Square | None]:
    if choice.command.action == "move" and choice.options:
        return choice.options[0].label, choice.options[0].square
    return command_label(decision, choice.command), decision.view.known.squares[decision.actor]


def _kind(decision: Decision, played: Command, best: Command) -> Kind:
    if played == decision.default:
        return "doing nothing"
    if "move" in (played.action, best.action) or best == decision.default:
        return "where to stand"
    return "which target" if (played.action, played.variant) == (best.action, best.variant) else "which action"
