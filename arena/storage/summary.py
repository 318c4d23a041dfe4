"""Statistics of a fight: what each creature did, and how lucky each side was."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import fsum

import attrs

from arena.engine.state.components import Fate
from arena.engine.state.events import Attacked, Downed, Entry, Fell, Healed, Hurt, Moved
from arena.engine.state.picture import Figure, Picture


@attrs.frozen
class Luck:
    """Hits, compared with the odds of each attack."""

    chances: tuple[float, ...] = ()
    """Of each attack, before its dice."""
    hits: int = 0

    @property
    def attacks(self) -> int:
        return len(self.chances)

    @property
    def expected(self) -> float:
        return fsum(self.chances)

    @property
    def percentile(self) -> float:
        """The share of fights with these same attacks that would hit less often, with ties as half. 0.5 is par."""
        ways = [1.0]
        for chance in self.chances:
            # Only counts up to the real one matter, which keeps a long fight cheap.
            ways = [a * (1 - chance) + b * chance for a, b in zip([*ways, 0], [0, *ways], strict=True)][: self.hits + 1]
        return fsum(ways) - ways[-1] / 2

    @property
    def verdict(self) -> str:
        band = bisect_left((0.05, 0.25, 0.75, 0.95), self.percentile)
        return ("very unlucky", "unlucky", "fair", "lucky", "very lucky")[band]


@attrs.frozen
class CreatureStats:
    """What one creature did and suffered."""

    figure: Figure
    """As the fight left it."""
    luck: Luck
    dealt: int = 0
    """Damage to enemies."""
    taken: int = 0
    healed: int = 0
    felled: int = 0
    steps: int = 0


@attrs.frozen
class Summary:
    """The statistics of a whole fight."""

    rounds: int
    creatures: tuple[CreatureStats, ...]
    luck: dict[str, Luck]
    """Of each team's attacks."""


def summarise(history: Iterable[Sequence[Entry]], last: Picture) -> Summary:
    teams = {who: figure.team for who, figure in last.figures.items()}

    def hostile(source: str | None, who: str) -> bool:
        return source in teams and who in teams and not last.allied(teams[source], teams[who])

    counts: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    attacks: list[Attacked] = []
    last_blow: dict[str, str | None] = {}
    felled_by: dict[str, str | None] = {}
    for event in (entry.event for entries in history for entry in entries):
        match event:
            case Attacked():
                attacks.append(event)
            case Hurt():
                counts[event.who]["taken"] += event.amount
                last_blow[event.who] = event.source
                if hostile(event.source, event.who):
                    counts[event.source]["dealt"] += event.amount
            case Healed():
                counts[event.source or event.who]["healed"] += event.amount
            case Moved():
                counts[event.who]["steps"] += 1
            case Downed():
                felled_by[event.who] = last_blow.get(event.who)
            case Fell() if event.fate not in (Fate.ESCAPED, Fate.VANISHED):
                felled_by.setdefault(event.who, event.source)
    for who, victor in felled_by.items():
        counts[victor]["felled"] += hostile(victor, who)
    tallies = (
        CreatureStats(figure, _luck([one for one in attacks if one.who == who]), **counts[who])
        for who, figure in last.figures.items()
    )
    luck = {team: _luck([one for one in attacks if teams.get(one.who) == team]) for team in last.sides}
    return Summary(last.round, tuple(tallies), luck)


def _luck(attacks: list[Attacked]) -> Luck:
    return Luck(tuple(attack.chance for attack in attacks), sum(attack.hit for attack in attacks))
