"""What an action is expected to do, in terms that every ruleset shares.

The odds panel prints these and the AIs score them, so a new spell needs neither to change.
"""

import attrs

from arena.engine.dice.modifiers import Check
from arena.engine.dice.odds import Odds
from arena.engine.map.squares import Square
from arena.engine.state.summaries import Risk


@attrs.frozen
class Harm:
    """Damage to one creature, friend or foe."""

    target: str
    odds: Odds
    defeat: float
    """The chance that this puts the target down or out."""
    landing: str = "hit"
    """What `odds.hit` is the chance of: "hit", "fails save"."""


@attrs.frozen
class Heal:
    """Health given back to one creature."""

    target: str
    amount: float
    """Expected, and no more than it can use."""
    revives: bool = False


@attrs.frozen
class Avert:
    """Damage on its way that is expected not to arrive."""

    target: str
    amount: float
    chance: float = 1.0
    """For display; `amount` already allows for it."""


@attrs.frozen
class Deny:
    """Turns lost, if it works. A negative number gives turns back."""

    target: str
    turns: float
    chance: float = 1.0
    label: str = "stunned"


@attrs.frozen
class Edge:
    """A change to how well a creature fights, for a while, if it works."""

    target: str
    attack: float = 0.0
    """Expected damage dealt per turn, gained or lost."""
    defence: float = 0.0
    """The share of incoming damage that is stopped; negative when it takes more."""
    turns: float = 1.0
    chance: float = 1.0
    label: str = ""


@attrs.frozen
class Shift:
    """A creature is expected to end up on another square."""

    target: str
    square: Square
    chance: float = 1.0


@attrs.frozen
class Hasten:
    """More movement for the actor in this turn."""

    points: int


@attrs.frozen
class Slip:
    """The actor's steps in this turn run no risk from enemies."""


@attrs.frozen
class Remove:
    """Out of the fight by other means than damage: surrender, a chasm, an exit."""

    target: str
    chance: float = 1.0
    label: str = "out"


@attrs.frozen
class Allies:
    """Creatures that join the actor's side for some turns."""

    count: int
    hp: float
    """Of each."""
    attack: float
    """Expected damage per turn, of each."""
    turns: float
    label: str = ""


@attrs.frozen
class Spend:
    """What an action uses up, such as mana or a spell slot."""

    resource: str
    amount: int
    share: float = 0.0
    """Of all that the creature has for a fight: 0 for what comes back by itself, 1 for its only use."""


@attrs.frozen
class Alter:
    """A change to the map."""

    what: str
    """The glyph of the terrain that the squares become, or one of fire, smoke, blast, melt, crack, break and gate."""
    squares: tuple[Square, ...]
    chance: float = 1.0


@attrs.frozen
class Endanger:
    """A creature is left standing in fire, which harms it only if it stays or walks on through it."""

    target: str
    damage: float
    """Expected, for each turn."""
    falls: bool = False
    """The ground under it will give way."""
    trapped: bool = False
    """No free square beside it is clear of the fire."""
    chance: float = 1.0


Effect = Alter | Endanger | Harm | Heal | Avert | Deny | Edge | Shift | Hasten | Slip | Remove | Allies | Spend


@attrs.frozen
class Forecast:
    """All that an action is expected to do, for the screen to show and the AIs to score."""

    effects: tuple[Effect, ...] = ()
    checks: tuple[Check, ...] = ()
    notes: tuple[str, ...] = ()
    """Short lines for the player, about whatever the effects do not say."""
    area: tuple[Square, ...] = ()
    path: tuple[Square, ...] = ()
    """The actor's own steps."""
    risks: tuple[Risk, ...] = ()
    delay: int = 0
    """Further turns of the actor's that pass before the effects do."""
    origin: Square | None = None
    """Where the attack comes from, if not from the actor."""
    area_chance: float = 1.0
    """That the area is struck at all, as when a spell can fail."""
    relics: tuple[str, ...] = ()
    """The names of those that add to it."""

    @property
    def harms(self) -> tuple[Harm, ...]:
        return tuple(effect for effect in self.effects if isinstance(effect, Harm))


@attrs.frozen
class Overlay:
    """Squares that the screen tints while an action is aimed, such as a range band."""

    label: str
    squares: tuple[Square, ...]
    edge: bool = False
