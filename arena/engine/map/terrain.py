"""What each glyph of a map means."""

from enum import IntEnum

import attrs


class Cover(IntEnum):
    """How much of a target the line of fire finds shielded. What that is worth is the ruleset's to say."""

    NONE = 0
    HALF = 1
    THREE_QUARTERS = 2

    @property
    def label(self) -> str:
        return ("no cover", "half cover", "three-quarters cover")[self]


@attrs.frozen(eq=False)
class Terrain:
    glyph: str
    name: str
    note: str = ""
    cost: int = 0
    """Movement points to walk in; 0 where nobody can."""
    flyable: bool = True
    opaque: bool = False
    cover: Cover = Cover.NONE
    """What it gives when a line of fire crosses it."""
    burns: bool = False
    toughness: int = 0
    """The blows that break it; 0 if none do."""
    leaves: str = "."
    """The glyph of what is left when it has burnt or broken."""
    movable: bool = False
    """Whether anyone can push it."""


FLOOR = Terrain(".", "floor", cost=1)
WALL = Terrain("#", "wall", "Blocks the way and sight.", flyable=False, opaque=True, cover=Cover.HALF)
DOOR = Terrain(
    "+", "closed door", "Opens when stepped into.", cost=1, opaque=True, cover=Cover.HALF, burns=True, toughness=2
)
OPEN_DOOR = Terrain("/", "open door", cost=1, burns=True)
LOW_WALL = Terrain("=", "low wall", "Half cover.", cover=Cover.HALF)
BARS = Terrain("|", "bars", "Three-quarters cover.", flyable=False, cover=Cover.THREE_QUARTERS)
UNDERGROWTH = Terrain("%", "undergrowth", "Double cost; half cover to whoever stands in it.", cost=2, burns=True)
SHALLOWS = Terrain("~", "shallows", "Double cost.", cost=2)
CHASM = Terrain(":", "chasm", "Whoever is forced in is out of the fight.")
ROCKFALL = Terrain("^", "rockfall", "Falls on whoever steps here.", cost=1)
BOULDER = Terrain("0", "boulder", "The strong can push it.", flyable=False, opaque=True, cover=Cover.HALF)
EXIT = Terrain(">", "exit", "A creature can leave the fight here.", cost=1)

GRASS = Terrain('"', "dry grass", "Burns.", cost=1, burns=True)
OIL = Terrain(";", "oil", "A pool burns all at once.", cost=1, burns=True)
PLANKS = Terrain("-", "planks", "Burn or break, and leave a chasm.", cost=1, burns=True, toughness=2, leaves=":")
ICE = Terrain("_", "ice", "Whoever is forced onto it slides on. Fire melts it.", cost=1)
BRAZIER = Terrain("*", "brazier", "Pushed over, it sets the square beyond alight.", cover=Cover.HALF, movable=True)
KEG = Terrain("!", "powder keg", "Any damage sets it off. Can be pushed.", cover=Cover.HALF, toughness=1, movable=True)
CRATE = Terrain(
    "$",
    "crate",
    "Can be pushed, broken and burnt.",
    flyable=False,
    opaque=True,
    cover=Cover.HALF,
    burns=True,
    toughness=1,
    movable=True,
)

PLAIN_TERRAINS = (FLOOR, WALL, DOOR, OPEN_DOOR, LOW_WALL, BARS, UNDERGROWTH, SHALLOWS, CHASM, ROCKFALL, BOULDER, EXIT)
"""Those of every scenario."""
ACTIVE_TERRAINS = (GRASS, OIL, PLANKS, ICE, BRAZIER, KEG, CRATE)
"""Those that only a fight where the ground acts has."""
TERRAINS = PLAIN_TERRAINS + ACTIVE_TERRAINS
BY_GLYPH = {terrain.glyph: terrain for terrain in TERRAINS} | {" ": WALL}
