"""What the engine itself knows about entities. Rulesets add components of their own."""

from enum import StrEnum
from typing import ClassVar, Literal

import attrs

from arena.engine.map.squares import Square
from arena.engine.state.saved import Saved


class Component(Saved, tag="engine.Component"):
    """A frozen fact about an entity.

    Where every field has a default, the defaults describe a fresh creature (mana *spent*, not mana
    left). That is also all that a side is told about an enemy whom it cannot see.
    """

    __slots__ = ()
    secret: ClassVar[bool] = False
    """Kept from other sides even while they see the creature."""
    unknown: ClassVar[bool] = False
    """Kept from every side."""
    lasting: ClassVar[bool] = False
    """Carried from one fight of a campaign to the next, until a rest."""


@attrs.frozen
class Unit:
    """Who a creature is."""

    id: str
    name: str
    label: str
    """Two columns that stand for it wherever it is shown."""
    team: str
    creature: str = ""
    size: int = 1
    flying: bool = False
    summoner: str | None = None
    alliance: str = attrs.field(default=attrs.Factory(lambda unit: unit.team, takes_self=True))
    """The leader of its team's side (GR-14). Two creatures are enemies if theirs differ."""
    full_size: int = 0
    """If it can squeeze, its size when it is not doing so. While it is, `size` is one less."""

    @property
    def ground_key(self) -> tuple[int, bool] | tuple[int, bool, bool]:
        """Which of a grid's `grounds` it walks on."""
        return (self.full_size, self.flying, True) if self.full_size else (self.size, self.flying)


@attrs.frozen
class Health:
    hp: int
    maximum: int


class Fate(StrEnum):
    """How a creature left the fight."""

    FALLEN = "fallen"
    DEAD = "dead"
    KNOCKED_OUT = "knocked out"
    SURRENDERED = "surrendered"
    FLED = "fled"
    ESCAPED = "escaped"
    PLUNGED = "plunged"
    VANISHED = "vanished"


@attrs.frozen
class Out(Component, tag="engine.Out"):
    """Off the map for good."""

    fate: Fate
    square: Square


@attrs.frozen
class Down(Component, tag="engine.Down"):
    """Lying on the map: it sees nothing, blocks no one and cannot win the fight, but can be raised or finished."""

    state: str = "down"


@attrs.frozen
class Hidden(Component, tag="engine.Hidden"):
    """Unseen even in plain line of sight, except by the teams that have found it."""

    found_by: tuple[str, ...] = ()


@attrs.frozen
class Blind(Component, tag="engine.Blind"):
    """Shows its side only the squares beside it."""


class PropKind(StrEnum):
    ITEM = "item"
    FIXTURE = "fixture"
    """Known to all from the start, and in the way, like a war machine."""
    ZONE = "zone"
    TRAP = "trap"
    LEVER = "lever"
    PLATE = "plate"
    SMOKE = "smoke"
    FIRE = "fire"
    MARK = "mark"
    """Squares that are about to be struck."""
    CRACKS = "cracks"
    """Doors and planks that one more blow breaks."""


KNOWN_TO_ALL = (PropKind.FIXTURE, PropKind.LEVER, PropKind.PLATE, PropKind.SMOKE)
KNOWN_BY_SQUARE = (PropKind.FIRE, PropKind.MARK, PropKind.CRACKS)
"""Of these a side knows only the squares that it sees."""


@attrs.frozen
class Prop(Component, tag="engine.Prop"):
    """Anything on the map that is neither creature nor terrain. Items and zones are known while in sight."""

    kind: PropKind
    name: str
    glyph: str
    squares: tuple[Square, ...]
    found_by: tuple[str, ...] = ()
    """For a trap, the teams that know of it."""
    note: str = ""
    """What a player who looks at it is told."""
    until: int = 0
    """For fire, smoke and marks, the round in which they end."""
    health: int = 0
    """The blows that it can still take; 0 if it cannot be attacked."""
    burns: bool = False
    """Its squares catch fire, and are then no longer its own, as with a web."""


@attrs.frozen
class Turn:
    """The turn in progress."""

    actor: str
    origin: Square
    spent: int = 0
    """Movement points."""
    acted: bool = False
    commands: int = 0


@attrs.frozen
class Sighting:
    """What a side remembers of an enemy out of sight. It has no square if it was never seen."""

    health: Health
    square: Square | None = None
    round: int = 0
    down: bool = False


@attrs.frozen
class Outcome:
    winner: str | None
    """None in a draw. Of allied teams, the first."""
    reason: str
    allies: tuple[str, ...] = ()
    """The other teams that won with it."""

    def won(self, team: str) -> bool:
        return team == self.winner or team in self.allies


Status = Literal["stunned", "held", "slowed", "weakened", "guarded", "hastened", "regenerating"]
"""What shared code can put on a creature. Where a ruleset has no condition of its own for one, the plain one holds.

Stunned loses its turns. Held cannot walk, slowed pays double for each step, and hastened has three more points of
movement. Regenerating gets a tenth of its health back each turn. Weakened cannot avoid hazards and finds checks
harder, and guarded takes half from hazards.
"""


@attrs.frozen
class Condition:
    """A named state of a creature, which the engine shows and ends on time. Its meaning is the ruleset's."""

    name: str
    """An adjective, which reads after "is": "stunned", "on guard"."""
    turns: int | None = None
    """It lasts until the start or end of the clock's Nth turn from now, not counting one in progress."""
    until: Literal["start", "end"] = "end"
    clock: str | None = None
    """Whose turns count; by default the bearer's."""
    source: str | None = None
    power: int = 0
    rule: str = ""
    tone: Literal["good", "bad", "plain"] = "bad"
    quiet: bool = False
    """Shown on the creature, but not in the log."""
    plain: bool = False
    """It is a `Status` that the engine plays itself."""


@attrs.frozen
class Conditions(Component, tag="engine.Conditions"):
    active: tuple[Condition, ...] = ()
