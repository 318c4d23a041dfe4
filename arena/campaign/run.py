"""A gauntlet run as it is stored: the party, the ten arenas, and how far it has come."""

from typing import Any, Literal

import attrs

from arena.storage import Home, JsonFile, Meta

FORMAT = 1
Json = dict[str, Any]
CampChoice = Literal["rest", "gear", "training", "recruit"]
"""What can be chosen between two fights."""


@attrs.frozen
class Hero:
    """A member of the party."""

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
    """The number of the arena, if it has."""


@attrs.frozen
class Arena:
    """The landscape and enemies of one fight."""

    landscape: str
    enemies: tuple[str, ...]


@attrs.frozen
class ArenaResult:
    """How an arena's fight ended, and what was chosen after it."""

    verdict: Literal["victory", "defeat", "draw", "abandoned"]
    rounds: int = 0
    boon: CampChoice | None = None
    """What was chosen after it."""


@attrs.frozen
class Run:
    """The contents of `gauntlet.json`."""

    id: str
    ruleset: str
    seed: int
    strength: str
    """The enemy's AI, which stays the same from the first arena to the last."""
    heroes: tuple[Hero, ...]
    """The dead too."""
    arenas: tuple[Arena, ...]
    bouts: tuple[ArenaResult, ...] = ()
    day: str = ""
    """The date, if the seed is that day's."""
    attempt: int = 1
    """How many of the player's runs have had this seed and ruleset."""
    save: str = ""
    """The file name of the fight in progress."""
    help: dict[str, int] = attrs.field(factory=dict)
    practised: bool = False
    """Someone other than the player and the run's own enemy played a side."""

    @property
    def party(self) -> tuple[Hero, ...]:
        return tuple(hero for hero in self.heroes if not hero.died)

    @property
    def cleared(self) -> int:
        return sum(result.verdict == "victory" for result in self.bouts)

    @property
    def over(self) -> bool:
        return self.cleared < len(self.bouts) or self.cleared >= len(self.arenas)

    @property
    def number(self) -> int:
        """Of the arena to come, from 1."""
        return len(self.bouts) + 1

    @property
    def choosing(self) -> bool:
        """Whether the choice between two fights is still to be made."""
        return bool(self.bouts) and not self.over and self.bouts[-1].boon is None

    @property
    def meta(self) -> Meta:
        """What marks a save as the coming arena's."""
        return Meta(run=self.id, extra={"arena": str(self.number)})

    def waits_on(self, meta: Meta) -> bool:
        return not self.over and not self.choosing and meta == self.meta

    def with_hero(self, hero: Hero) -> "Run":
        return attrs.evolve(self, heroes=tuple(hero if one.creature == hero.creature else one for one in self.heroes))


def run_file(home: Home) -> JsonFile[Run]:
    """A player has one run at a time. One that has ended stays until the next begins."""
    return home.document("gauntlet", Run, FORMAT)
