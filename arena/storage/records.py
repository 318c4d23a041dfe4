"""A player's best result in each scenario, and their gauntlet runs."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

import attrs

if TYPE_CHECKING:
    from arena.storage.saved_fight import SavedFight

MAX_RUNS = 100
VERDICTS = ("defeat", "draw", "victory")
_STRENGTHS = ("random", "greedy", "tactician", "search")


def _strength_rank(strength: str) -> int:
    """Of the weakest enemy. A bot's strength is unknown, and counts as least."""
    names = (name.partition(":")[0] for name in strength.split(", "))
    return min(_STRENGTHS.index(name) if name in _STRENGTHS else -1 for name in names)


@attrs.frozen
class ScenarioResult:
    """How a scenario ended for the player."""

    scenario: str
    ruleset: str
    verdict: str = attrs.field(validator=attrs.validators.in_(VERDICTS))
    rounds: int
    losses: int
    """Creatures of the player's side that were out or down at the end."""
    strength: str
    """The enemy's AI."""
    help: dict[str, int] = attrs.field(factory=dict)
    """How often each kind of help was taken from the AI."""
    seed: int = 0
    day: str = ""

    @property
    def rank(self) -> tuple[int, ...]:
        """Higher is better: the verdict, a stronger enemy, no help, fewer losses, a quick win or a long stand."""
        pace = -self.rounds if self.verdict == "victory" else self.rounds
        return VERDICTS.index(self.verdict), _strength_rank(self.strength), not self.help, -self.losses, pace


@attrs.frozen
class RunRecord:
    """A gauntlet run that has ended."""

    id: str
    ruleset: str
    seed: int
    cleared: int
    """How many it got past, of the `arenas` or stops on its way."""
    arenas: int = 10
    survivors: int = 0
    rounds: int = 0
    strength: str = ""
    help: dict[str, int] = attrs.field(factory=dict)
    daily: bool = False
    """It was played on the seed of the day."""
    party: tuple[str, ...] = ()
    day: str = ""
    text: str = ""
    """The record as it is shared."""
    level: int = 0
    """0 for a run from before there were levels."""

    @property
    def rank(self) -> tuple[float, ...]:
        """Higher is better: a win at a higher level, then more of the way."""
        won = self.level if self.cleared == self.arenas else -1
        return (
            won,
            self.cleared / max(1, self.arenas),
            self.level,
            _strength_rank(self.strength),
            not self.help,
            self.survivors,
            -self.rounds,
        )


@attrs.frozen
class Records:
    """The contents of `records.json`."""

    results: tuple[ScenarioResult, ...] = ()
    runs: tuple[RunRecord, ...] = ()
    """The best first."""
    medals: dict[str, tuple[str, ...]] = attrs.field(factory=dict)
    """By scenario, under any ruleset."""

    def best(self, scenario: str, ruleset: str | None = None) -> ScenarioResult | None:
        """Under that ruleset, or under any."""
        found = (one for one in self.results if one.scenario == scenario and ruleset in (None, one.ruleset))
        return max(found, key=lambda one: one.rank, default=None)

    def with_result(self, result: ScenarioResult, medals: Sequence[str] = ()) -> Records:
        held = tuple(dict.fromkeys([*self.medals.get(result.scenario, ()), *medals]))
        records = attrs.evolve(self, medals=self.medals | {result.scenario: held}) if held else self
        best = self.best(result.scenario, result.ruleset)
        if best is not None and best.rank >= result.rank:
            return records
        return attrs.evolve(records, results=(*(one for one in self.results if one is not best), result))

    def with_run(self, run: RunRecord) -> Records:
        """Adding a run again replaces it, so a game that was killed just after can safely repeat it."""
        runs = [*(one for one in self.runs if one.id != run.id), attrs.evolve(run, day=run.day or str(date.today()))]
        return attrs.evolve(self, runs=tuple(sorted(runs, key=lambda one: one.rank, reverse=True)[:MAX_RUNS]))


def result_of(fight: SavedFight) -> ScenarioResult | None:
    """None unless it counts: a person against AIs in a named scenario, finished, and not practice or a run.

    A fight in which the AI made every one of the person's choices is not theirs.
    """
    outcome, meta = fight.outcome, fight.meta
    if outcome is None or fight.practice or meta.run or not meta.scenario or len(fight.people) != 1:
        return None
    team = fight.people[0]
    own = {one["id"] for one in fight.header.setup["recruits"] if one["team"] == team}
    steps = map(fight.frames.step, range(len(fight.frames)))
    if "auto" in fight.help_taken and all("choice" in step for step in steps if step.get("actor") in own):
        return None
    figures = (one for one in fight.picture.figures.values() if one.id in own)
    return ScenarioResult(
        meta.scenario,
        fight.terms.ruleset,
        "draw" if outcome.winner is None else "victory" if outcome.won(team) else "defeat",
        fight.picture.round,
        sum(not one.standing and one.fate != "escaped" for one in figures),
        ", ".join(sorted({control for other, control in fight.controls.items() if other != team})),
        fight.help_taken,
        fight.seed,
        str(date.today()),
    )


def medals_won(fight: SavedFight) -> list[str]:
    """Only by a victory that counts, against the tactician or better, in which the AI played no turn."""
    from arena.scenario.feats import medals_of  # The title screen waits for this module.

    result = result_of(fight)
    if result is None or result.verdict != "victory" or _strength_rank(result.strength) < _STRENGTHS.index("tactician"):
        return []
    medals = {} if "auto" in result.help else medals_of(result.scenario)
    return [name for name, feat in medals.items() if feat.met(fight.people[0], fight.history, fight.picture)]
