"""A gauntlet run as it is stored: the party, the route, and how far it has come."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any, Literal

import attrs

from arena.engine.dice.rolling import derive_seed
from arena.storage import Meta

Json = dict[str, Any]
StopKind = Literal["fight", "elite", "boss", "camp", "trader", "event"]
Verdict = Literal["victory", "defeat", "draw", "abandoned"]
Prize = Literal["spoils", "growth", "relic", "recruit"]
"""A choice that can be earned. Spoils are growth, with a chance of a relic among it."""


@attrs.frozen
class Hero:
    """A member of the party, between fights."""

    creature: str
    """Also its id in a fight: no party has two of a kind."""
    name: str
    sheet: Json
    """As a creature's file writes it, so that a later bestiary changes no run."""
    wounds: int = 0
    carried: tuple[Json, ...] = ()
    """Its lasting components, unread: only its ruleset knows their kinds."""
    experience: int = 0
    gear: tuple[str, ...] = ()
    lessons: tuple[str, ...] = ()
    died: int = 0
    """The number of the fight, if it has."""
    relics: tuple[str, ...] = ()
    maimed: bool = False
    """It has fallen since it last rested, and will die if it falls again."""


@attrs.frozen
class Encounter:
    """A fight on the route. Its names are keys of the tables in `data`."""

    enemies: tuple[str, ...]
    """The leader first. With a `scenario`, those who are added to its own."""
    site: str = ""
    """A set piece, or else a landscape."""
    group: str = ""
    goal: str = "defeat"
    waves: tuple[tuple[str, ...], ...] = ()
    traits: tuple[str, ...] = ()
    """The leader's relics."""
    twist: str = ""
    bonus: str = ""
    scenario: str = ""


@attrs.frozen
class Stop:
    """A place on the route."""

    kind: StopKind
    act: int
    step: int
    """How far along its act it is. Both count from 0."""
    lane: int = 1
    leads_to: tuple[int, ...] = ()
    """Indexes into the route."""
    encounter: Encounter | None = None
    event: str = ""


@attrs.frozen
class Visit:
    """What happened at a stop."""

    stop: int
    verdict: Verdict | None = None
    rounds: int = 0
    bonus: bool = False
    """Its second goal was met."""
    fell: tuple[str, ...] = ()
    picks: tuple[str, ...] = ()


@attrs.frozen
class Option:
    """One answer to a choice: a reward, a ware, a use of a camp or a way through an event."""

    label: str
    gold: int = 0
    """A price if it is negative."""
    heal: int = 0
    """For every hero, in percent of full health. It never kills."""
    cure: bool = False
    """Nobody is maimed any longer."""
    refill: bool = False
    """All that was spent comes back: spells, potions, ammunition."""
    hero: str = ""
    """Who gets the growth or the relic, or is maimed."""
    growth: str = ""
    relic: str = ""
    maims: bool = False
    recruit: str = ""
    omen: str = ""
    """A twist for the next fight."""
    prizes: tuple[Prize, ...] = ()
    chance: int = 100
    otherwise: Option | None = None
    """What happens in its place if the chance fails."""


@attrs.frozen
class Choice:
    """A question that the run waits on."""

    title: str
    options: tuple[Option, ...]
    text: str = ""
    shop: bool = False
    """It stays open after an option with a price."""


@attrs.frozen
class Run:
    """Until it is over, it waits on a fight, on a choice, or on the way to go."""

    id: str
    ruleset: str
    seed: int
    strength: str
    """The enemy's AI, which stays the same from the first fight to the last."""
    heroes: tuple[Hero, ...]
    """The dead too."""
    route: tuple[Stop, ...]
    visits: tuple[Visit, ...]
    level: int = 1
    """0 for a run of format 1, which had no levels and no acts."""
    gold: int = 0
    choices: tuple[Choice, ...] = ()
    """The first is asked first."""
    prizes: tuple[Prize, ...] = ()
    """Earned, and drawn up one at a time once no choice is open, so that each allows for the last."""
    omens: tuple[str, ...] = ()
    ending: Verdict | None = None
    last_rounds: tuple[str, ...] = ()
    """The end of the log of the fight that ended it."""
    day: str = ""
    """The date, if the seed is that day's."""
    attempt: int = 1
    """How many of the player's runs have had this seed and ruleset."""
    save: str = ""
    """The file name of the fight in progress, or of the one that ended the run."""
    help: dict[str, int] = attrs.field(factory=dict)
    practised: bool = False
    """Someone other than the player and the run's own enemy played a side."""

    @property
    def party(self) -> tuple[Hero, ...]:
        return tuple(hero for hero in self.heroes if not hero.died)

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def stop(self) -> Stop:
        """Where the party is."""
        return self.route[self.visits[-1].stop]

    @property
    def encounter(self) -> Encounter | None:
        """The fight that it waits on, if it does."""
        return None if self.over or self.visits[-1].verdict else self.stop.encounter

    @property
    def ways(self) -> tuple[int, ...]:
        """The stops that it can go to now."""
        return () if self.over or self.encounter or self.choices else self.stop.leads_to

    @property
    def fights(self) -> list[tuple[Stop, Visit]]:
        """Those that have ended."""
        return [(self.route[visit.stop], visit) for visit in self.visits if visit.verdict]

    @property
    def number(self) -> int:
        """Of the fight to come, from 1."""
        return len(self.fights) + 1

    @property
    def meta(self) -> Meta:
        """What marks a save as the coming fight's."""
        return Meta(run=self.id, extra={"arena": str(self.number)})

    def waits_on(self, meta: Meta) -> bool:
        return self.encounter is not None and meta == self.meta

    def hero(self, creature: str) -> Hero:
        return next(hero for hero in self.heroes if hero.creature == creature)

    def random(self, purpose: str) -> Random:
        """The same whenever the run is at this point, so that leaving the game rolls nothing again."""
        return Random(derive_seed(self.seed, f"{purpose} {self.visits[-1].stop} {len(self.visits[-1].picks)}"))

    def with_hero(self, hero: Hero) -> Run:
        return attrs.evolve(self, heroes=tuple(hero if one.creature == hero.creature else one for one in self.heroes))

    def with_visit(self, **changes: Any) -> Run:
        return attrs.evolve(self, visits=(*self.visits[:-1], attrs.evolve(self.visits[-1], **changes)))


def count_names(names: Iterable[str]) -> str:
    """`ogre, 3 goblin`, as a matchup is written."""
    return ", ".join(f"{count} {name}" if count > 1 else name for name, count in Counter(names).items())
