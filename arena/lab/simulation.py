"""Many fights of one scenario, summed up by side and by creature."""

from collections import Counter
from collections.abc import Iterable

import attrs

from arena.engine.errors import ArenaError
from arena.lab.adjusted_score import AdjustedScore
from arena.lab.experiment import Experiment
from arena.lab.intervals import Mean
from arena.lab.match import Match
from arena.lab.match_setup import MatchSetup, fight_seed
from arena.lab.record import CombatStats, CreatureResult, MatchRecord


def check_count(fights: int) -> int:
    if fights < 1:
        raise ArenaError(f"the number of fights must be at least 1, not {fights}")
    return fights


def health_left(members: list[CreatureResult]) -> float:
    return sum(one.hp for one in members) / max(1, sum(one.max_hp for one in members))


@attrs.define
class SideTally:
    """One side's totals, which count fights unless it says otherwise."""

    ai: str
    wins: int = 0
    score: AdjustedScore = attrs.field(factory=AdjustedScore)
    lost: list[int] = attrs.field(factory=list)
    anyone_down: int = 0
    anyone_dead: int = 0
    wiped: int = 0
    health: Mean = attrs.field(factory=Mean)
    """The share left at the end."""
    resources_left: Counter[str] = attrs.field(factory=Counter)
    resources_full: Counter[str] = attrs.field(factory=Counter)

    @property
    def resources(self) -> dict[str, float]:
        """The share of each that is left to those still on the map."""
        return {label: self.resources_left[label] / full for label, full in self.resources_full.items() if full > 0}

    def add(self, team: str, record: MatchRecord) -> None:
        members = record.members(team)
        self.score.add(*record.score_and_luck(team))
        if record.won(team):
            self.wins += 1
        elif record.winner is not None:
            self.lost.append(record.number)
        self.anyone_down += any(one.went_down for one in members)
        self.anyone_dead += any(one.dead for one in members)
        self.wiped += bool(members) and not any(one.unbeaten for one in members)
        self.health.add(health_left(members) if members else 1.0)
        for one in members:
            for label, value, maximum in one.resources:
                self.resources_left[label] += value
                self.resources_full[label] += maximum


@attrs.define
class CreatureTally:
    """One creature's totals over many fights."""

    id: str
    name: str
    team: str
    entered: int = 0
    unbeaten: int = 0
    stats: CombatStats = attrs.field(factory=CombatStats)

    @property
    def actions(self) -> dict[str, int]:
        """Most used first, without ending a turn or letting a reaction pass."""
        used = self.stats.actions.most_common()
        return {f"{action} {variant}".strip(): n for (action, variant), n in used if action not in ("end", "pass")}


class Simulation(Experiment):
    """An experiment that plays one setup on many seeds."""

    def __init__(
        self, match_setup: MatchSetup, ais: tuple[str, ...], fights: int, seed: int, luck: bool = False
    ) -> None:
        self.match_setup, self.ais, self.total, self.seed = match_setup, ais, check_count(fights), seed
        self.luck = luck
        self.fights = self.draws = 0
        self.sides = {team: SideTally(ai) for team, ai in zip(match_setup.teams, ais, strict=True)}
        self.rounds = Mean()
        self.lengths = Counter[int]()
        """Fights, by how many rounds they took."""
        self._creatures: dict[tuple[str, str], CreatureTally] = {}

    @property
    def creatures(self) -> list[CreatureTally]:
        return sorted(self._creatures.values(), key=lambda one: self.match_setup.teams.index(one.team))

    @property
    def stats(self) -> CombatStats:
        """Everyone's."""
        total = CombatStats()
        for creature in self._creatures.values():
            total.add(creature.stats)
        return total

    def lineups(self) -> Iterable[tuple[str, ...]]:
        return (self.ais,)

    def match(self, number: int) -> Match:
        return Match(number, self.match_setup, fight_seed(self.seed, number), self.ais, luck=self.luck)

    def add(self, record: MatchRecord) -> None:
        self.fights += 1
        self.draws += record.winner is None
        self.rounds.add(record.rounds)
        self.lengths[record.rounds] += 1
        for team, side in self.sides.items():
            side.add(team, record)
        for one in record.creatures:
            if (one.team, one.id) not in self._creatures:
                self._creatures[one.team, one.id] = CreatureTally(one.id, one.name, one.team)
            tally = self._creatures[one.team, one.id]
            tally.entered += 1
            tally.unbeaten += one.unbeaten
            tally.stats.add(one.stats)
