"""A whole fight reviewed for one side, a command at a time, so that a screen can show it as it comes."""

from collections.abc import Iterable, Iterator
from math import exp, fsum
from pathlib import Path
from typing import Any

from arena.engine.actions.slots import Command
from arena.engine.errors import ArenaError, nearest
from arena.engine.turns.luck import luck
from arena.engine.turns.playable import PlayableBattle
from arena.lab.review.judgement import Judgement, judge
from arena.storage.replay import Divergence, Replay, apply_command

_FALLS = 8
_FORGIVEN = 0.04
"""A loss of so much, in an even fight, leaves a decision 37% accurate."""
_LEAST_STAKE = 0.2

Step = tuple[PlayableBattle, Command]
"""A battle, and the command that was given in it."""


class Review:
    """Empty until `trace` has filled in the graph, and `judgements` the decisions."""

    def __init__(self, steps: Iterable[Step], team: str) -> None:
        self.steps, self.team = list(steps), team
        self.chances: list[float] = []
        """The side's win chance after each frame, as it could tell then."""
        self.lucks: list[float] = []
        """What each frame's dice gave the side."""
        self.decisions: list[Judgement] = []
        self.note = ""
        """Why it stops short of the fight's end, if it does."""

    @classmethod
    def of_save(cls, replay: Replay, team: str | None = None) -> "Review":
        """By default for the side that a person played, or else the first. As far as today's rules agree with it."""
        teams = [one.name for one in replay.terms.teams]
        team = (*replay.people, *teams)[0] if team is None else team
        if team not in teams:
            raise ArenaError(f"the fight has no team {team!r:.60}{nearest(team, teams)}")
        review, before = cls((), team), None
        try:
            for frame, battle in zip(replay.frames, replay.rerun(), strict=True):
                review.steps += [(before, frame.command)] if before and frame.command else []
                before = battle.clone()
        except Divergence as divergence:
            review.note = f"Reviewed only in part: {divergence}"
        return review

    def trace(self) -> "Review":
        """Quick beside the judgements."""
        self.chances, self.lucks = [battle.view(self.team).win_chance() for battle, _ in self.steps[:1]], [0.0]
        for battle, command in self.steps:
            after = battle.fork()
            apply_command(after, command)
            self.chances.append(after.view(self.team).win_chance())
            self.lucks.append(luck(battle, command, after, self.team, _FALLS) if _chosen(command) else 0.0)
        return self

    @property
    def to_judge(self) -> list[int]:
        """The frames of the side's commands in its own turns."""
        own = (battle.decision.team == self.team and not battle.decision.reaction for battle, _ in self.steps)
        return [index + 1 for index, ours in enumerate(own) if ours and _chosen(self.steps[index][1])]

    def judgements(self) -> Iterator[Judgement]:
        """Each is added to `decisions` as it is made."""
        for frame in self.to_judge[len(self.decisions) :]:
            battle, command = self.steps[frame - 1]
            self.decisions.append(judge(battle.decision, command, frame))
            yield self.decisions[-1]

    def complete(self) -> "Review":
        self.trace()
        for _ in self.judgements():
            pass
        return self

    @property
    def luck(self) -> float:
        return fsum(self.lucks)

    @property
    def loss(self) -> float:
        return fsum(one.loss for one in self.decisions)

    @property
    def swings_by_choice(self) -> list[float]:
        """For each frame, as `lucks`."""
        losses = {one.frame: one.loss for one in self.decisions}
        return [-losses.get(frame, 0.0) for frame in range(len(self.steps) + 1)]

    @property
    def mistakes(self) -> list[Judgement]:
        """The costliest first."""
        return sorted((one for one in self.decisions if one.loss), key=lambda one: -one.loss)

    @property
    def accuracy(self) -> float:
        """From 0 to 100, by turn. A loss is set against what was still at stake, so a lost fight hides no blunder."""
        turns: dict[tuple[int, str], list[Judgement]] = {}
        for one in self.decisions:
            turns.setdefault((one.round, one.actor), []).append(one)
        stakes = [4 * turn[0].win_chance * (1 - turn[0].win_chance) + 1e-6 for turn in turns.values()]
        losses = [fsum(one.apparent_loss for one in turn) for turn in turns.values()]
        scores = (
            stake * exp(-loss / max(_LEAST_STAKE, stake) / _FORGIVEN)
            for stake, loss in zip(stakes, losses, strict=True)
        )
        return 100 * fsum(scores) / fsum(stakes) if turns else 100.0

    def verdict(self) -> str:
        """The two parts, in a sentence."""
        dice, choices = round(100 * self.luck), round(100 * self.loss)
        if dice < 0:
            return f"The dice cost you {-dice} points of win chance, and your choices {choices}."
        return f"The dice gave you {dice} points of win chance, and your choices cost you {choices}."

    def to_json(self) -> dict[str, Any]:
        keys = ("frame", "round", "actor", "played", "best", "win_chance", "loss", "kind", "why")
        return {
            "team": self.team,
            "accuracy": self.accuracy,
            "luck": self.luck,
            "decisions": [{key: getattr(one, key) for key in keys} for one in self.decisions],
            "win_chances": self.chances,
            "note": self.note,
        }


def _chosen(command: Command) -> bool:
    """False for giving up and agreeing a draw, which saves keep as commands."""
    return not command.action.startswith("!")


def review(save: str | Path, team: str | None = None) -> dict[str, Any]:
    """What `arena review --json` prints."""
    return Review.of_save(Replay.open(Path(save)), team).complete().to_json()
