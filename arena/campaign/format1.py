"""A run as format 1 stored it: ten arenas in a line, with one choice after each."""

from typing import Literal

import attrs

from arena.campaign.run import Encounter, Hero, Json, Run, Stop, Verdict, Visit
from arena.engine.serial.codec import decode

_STOPS_TO_A_PAGE = 6


@attrs.frozen
class Arena:
    landscape: str
    enemies: tuple[str, ...]


@attrs.frozen
class ArenaResult:
    verdict: Verdict
    rounds: int = 0
    boon: Literal["rest", "gear", "training", "recruit"] | None = None
    """What was chosen after it."""


@attrs.frozen
class OldRun:
    id: str
    ruleset: str
    seed: int
    strength: str
    heroes: tuple[Hero, ...]
    arenas: tuple[Arena, ...]
    bouts: tuple[ArenaResult, ...] = ()
    day: str = ""
    attempt: int = 1
    save: str = ""
    help: dict[str, int] = attrs.field(factory=dict)
    practised: bool = False


def upgrade(data: Json) -> Run:
    """The same arenas as a route with one path, and a camp between each two."""
    old = decode(data, OldRun)
    if len(old.bouts) > len(old.arenas):
        raise ValueError("it has more fights than arenas")
    route, last = [], 2 * len(old.arenas) - 2
    for index in range(last + 1):
        arena = old.arenas[index // 2]
        encounter = None if index % 2 else Encounter(arena.enemies, arena.landscape)
        page, step = divmod(index, _STOPS_TO_A_PAGE)
        route.append(
            Stop("fight" if encounter else "camp", page, step, 1, () if index == last else (index + 1,), encounter)
        )
    visits = []
    for number, bout in enumerate(old.bouts):
        visits.append(Visit(2 * number, bout.verdict, bout.rounds))
        if bout.boon:
            visits.append(Visit(2 * number + 1, picks=(bout.boon.capitalize(),)))
    if not old.bouts or old.bouts[-1].boon:
        visits.append(Visit(len(visits)))
    verdict = visits[-1].verdict
    ending = verdict if verdict != "victory" or len(visits) == len(route) else None
    kept = attrs.asdict(old, recurse=False, filter=attrs.filters.exclude("arenas", "bouts"))
    return Run(**kept, route=tuple(route), visits=tuple(visits), level=0, ending=ending)
