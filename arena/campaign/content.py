"""The tables in `data`: the gauntlet's numbers, acts, enemies, goals and events. Each file says what its keys mean."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

import attrs

from arena.campaign.run import Choice, Prize, StopKind
from arena.engine.serial.codec import decode
from arena.engine.state.terms import Objective
from arena.engine.state.triggers import Trigger, WarnedAttack
from arena.scenario.feats import Feat

FOLDER = Path(__file__).with_name("data")
Place = Literal["west", "middle", "east"]


@attrs.frozen
class Numbers:
    """Those that a level of difficulty can change."""

    might: dict[str, float]
    gold: dict[str, int]
    mending: int
    rest: int
    offers: int
    veterans: bool
    maiming: bool


@attrs.frozen
class Level:
    name: str
    text: str
    changes: dict[str, Any] = attrs.field(factory=dict)


@attrs.frozen
class Party:
    """A starting party, and the deed that opens it: so many of something in one run."""

    heroes: tuple[str, ...] = ()
    """None for a party of the player's own choosing."""
    deed: str = ""
    needs: dict[str, int] = attrs.field(factory=dict)


@attrs.frozen
class Act:
    name: str
    theme: str
    might: tuple[float, float]
    steps: tuple[tuple[StopKind, ...], ...]
    scatter: str
    twists: tuple[str, ...]


@attrs.frozen
class Boss:
    act: int
    might: float
    escort: tuple[str, ...]
    health_percent: int = 100


@attrs.frozen
class Attack:
    text: str
    warned: WarnedAttack


@attrs.frozen
class Group:
    """Enemies who work together."""

    act: int
    about: str
    leaders: tuple[str, ...]
    members: tuple[str, ...]
    elite: bool = False
    temper: str = "bold"
    twist: str = ""
    attack: str = ""


@attrs.frozen
class Site:
    act: int
    map: str
    might: float = 1.0


@attrs.frozen
class GoalKind:
    text: str
    weight: dict[str, int]
    might: float = 1.0
    party: tuple[Objective, ...] = ()
    foes: tuple[Objective, ...] = ()
    ground: Place = "middle"
    start: Place = "west"
    waves: tuple[int, ...] = ()
    wave_might: float = 0.0
    twist: str = ""


@attrs.frozen
class Bonus:
    """A fight's optional second goal."""

    label: str
    feat: Feat
    gold: int = 0
    prizes: tuple[Prize, ...] = ()
    not_with: tuple[str, ...] = ()
    adds: Literal["", "captive", "idol"] = ""
    twist: str = ""


@attrs.frozen
class Twist:
    """Something that happens in a fight, and the warning of it."""

    text: str
    trigger: Trigger
    helps: bool = False


@attrs.frozen
class Content:
    numbers: Numbers
    levels: tuple[Level, ...]
    scale: dict[str, tuple[float, ...]]
    prizes: dict[str, tuple[Prize, ...]]
    prices: dict[str, int]
    names: dict[str, str]
    starting_relics: dict[str, str]
    parties: dict[str, Party]
    acts: tuple[Act, ...]
    groups: dict[str, Group]
    attacks: dict[str, Attack]
    bosses: dict[str, Boss]
    sites: dict[str, Site]
    goals: dict[str, GoalKind]
    bonuses: dict[str, Bonus]
    twists: dict[str, Twist]
    events: dict[str, Choice]


@cache
def content() -> Content:
    tables = (tomllib.loads(path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.toml")))
    return decode({key: value for table in tables for key, value in table.items()}, Content)


def numbers_at(level: int) -> Numbers:
    """With the hardships of that level and all below it."""
    found = content().numbers
    for one in content().levels[:level]:
        changes = {k: getattr(found, k) | new if isinstance(new, dict) else new for k, new in one.changes.items()}
        found = attrs.evolve(found, **changes)
    return found
