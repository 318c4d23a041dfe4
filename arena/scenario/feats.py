"""Feats: what a side did in a fight besides winning it: a scenario's medals, and the gauntlet's second goals."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import attrs

from arena.engine.features.chain import BLAST, COLLISION, FLAMES
from arena.engine.features.rockfalls import FALLING_ROCKS
from arena.engine.serial.codec import decode
from arena.engine.state.components import Fate
from arena.engine.state.events import Arrived, Chose, Downed, Entry, Event, Fell, Hurt
from arena.engine.state.picture import Picture

History = Sequence[Sequence[Entry]]
Progress = Literal["not yet", "on course", "met", "missed"]
_GROUND_RULES = frozenset(("GR-6", "GR-8", "GR-10", "GR-13"))
_GROUND_CAUSES = frozenset(hazard.name for hazard in (FLAMES, BLAST, COLLISION, FALLING_ROCKS))
"""For the rulesets that put their own rule on all damage."""


@attrs.frozen
class Feat:
    """All that it gives must hold. Names are ids of units."""

    text: str
    rounds: int | None = None
    """The fight ends in this round at the latest."""
    losses: int | None = None
    """At most so many of the side ever go down. Summoned creatures do not count."""
    damage: int | None = None
    """The side takes less than this percentage of its full health."""
    unhurt: tuple[str, ...] = ()
    spare: tuple[str, ...] = ()
    """Friends or foes who never go down."""
    beat: tuple[str, ...] = ()
    """Units that go down, and props that are broken."""
    first: str = ""
    """The first enemy to go down."""
    felled: int = 0
    """So many enemies go down; with `by`, at that unit's hands."""
    by: str = ""
    by_ground: int = 0
    """So many enemies go into a chasm, or down to a hazard."""
    fates: dict[Fate, int] = attrs.field(factory=dict)
    """So many creatures leave in each of these ways: escapes are the side's own, and the rest its enemies'."""
    at_once: int = 0
    """So many enemies are hurt by one command."""
    uses: dict[str, int] = attrs.field(factory=dict)
    """The side takes each of these actions so often."""

    def met(self, team: str, history: History, last: Picture) -> bool:
        """Whether or not the side won."""
        return all(self._conditions(team, history, last))

    def progress(self, team: str, history: History, now: Picture) -> Progress:
        """Part of the way through a fight."""
        conditions = list(self._conditions(team, history, now))
        if False in conditions:
            return "missed"
        if None in conditions:
            return "not yet"
        limited = (self.rounds, self.losses, self.damage) != (None, None, None) or self.unhurt or self.spare
        return "on course" if limited else "met"

    def _conditions(self, team: str, history: History, last: Picture) -> Iterator[bool | None]:
        """None for one that does not hold, but still could."""
        events = [entry.event for entries in history for entry in entries]
        foes = [who for who, one in last.figures.items() if not last.allied(one.team, team)]
        own = _own(team, events, last)
        hurts, fallen = [event for event in events if isinstance(event, Hurt)], _fallen(events)
        beaten = {who: blow for who, blow in fallen.items() if who in foes}
        yield self.rounds is None or last.round <= self.rounds
        yield self.losses is None or sum(who in fallen for who in own) <= self.losses
        yield self.damage is None or self.damage_left(team, history, last) >= 0
        yield not any(one.who in self.unhurt for one in hurts)
        yield not any(who in fallen for who in (*self.spare, *self.unhurt))
        yield all(who in fallen if who in last.figures else who not in last.props for who in self.beat) or None
        yield not self.first or (next(iter(beaten)) == self.first if beaten else None)
        yield sum(self.by in ("", blow.source) for blow in beaten.values()) >= self.felled or None
        yield sum(map(_is_the_grounds, beaten.values())) >= self.by_ground or None
        for fate, count in self.fates.items():
            whose = own if fate is Fate.ESCAPED else foes
            yield sum(last.figures[who].fate == fate for who in whose) >= count or None
        struck = ({one.event.who for one in entries if isinstance(one.event, Hurt)} for entries in history)
        yield max((len(together.intersection(foes)) for together in struck), default=0) >= self.at_once or None
        used = Counter(one.action for one in events if isinstance(one, Chose) and one.who in own)
        yield used >= Counter(self.uses) or None

    def damage_left(self, team: str, history: History, now: Picture) -> int:
        """The most that the side can still take within `damage`. Negative once it has taken too much."""
        events = [entry.event for entries in history for entry in entries]
        own = _own(team, events, now)
        full = sum(now.figures[who].max_hp for who in own)
        taken = sum(one.amount for one in events if isinstance(one, Hurt) and one.who in own)
        return ((self.damage or 0) * full - 1) // 100 - taken


def _own(team: str, events: Sequence[Event], now: Picture) -> list[str]:
    arrived = [event.who for event in events if isinstance(event, Arrived)]
    return [who for who, one in now.figures.items() if one.team == team and who not in arrived]


def _fallen(events: Sequence[Event]) -> dict[str, Hurt | Fell]:
    """Whoever went down, in order, each with what did it."""
    last_hurt: dict[str, Hurt] = {}
    fallen: dict[str, Hurt | Fell] = {}
    for event in events:
        match event:
            case Hurt(who):
                last_hurt[who] = event
            case Downed(who) | Fell(who, Fate.FALLEN | Fate.DEAD | Fate.KNOCKED_OUT) if who in last_hurt:
                fallen.setdefault(who, last_hurt[who])
            case Fell(who, fate) if fate not in (Fate.ESCAPED, Fate.VANISHED):
                fallen.setdefault(who, event)
    return fallen


def _is_the_grounds(blow: Hurt | Fell) -> bool:
    if isinstance(blow, Fell):
        return blow.fate is Fate.PLUNGED
    return blow.cause in _GROUND_CAUSES or not _GROUND_RULES.isdisjoint(blow.rule.split())


@cache
def _medals() -> Mapping[str, Mapping[str, Feat]]:
    tables = tomllib.loads(Path(__file__).with_name("medals.toml").read_text("utf-8"))
    return decode(tables, dict[str, dict[str, Feat]])


def medals_of(scenario: str) -> Mapping[str, Feat]:
    """Its three, by name. A scenario that is not shipped has the usual ones."""
    return _medals().get(scenario) or _medals()["usual"]
