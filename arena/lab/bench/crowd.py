"""A fight made ten times as large."""

import attrs

from arena.engine.map.terrain import FLOOR
from arena.engine.state.setup import Setup

_ACROSS, _DOWN = 2, 5


def tenfold(setup: Setup) -> Setup:
    """The map ten times over without the walls between, and ten of each unit: the first team left, the other right."""
    width, height = len(setup.rows[0]), len(setup.rows)

    def glyph(x: int, y: int) -> str:
        outer = x in (0, width * _ACROSS - 1) or y in (0, height * _DOWN - 1)
        seam = x % width in (0, width - 1) or y % height in (0, height - 1)
        return FLOOR.glyph if seam and not outer else setup.rows[y % height][x % width]

    rows = tuple("".join(glyph(x, y) for x in range(width * _ACROSS)) for y in range(height * _DOWN))
    recruits = []
    for copy in range(_ACROSS * _DOWN):
        for one in setup.recruits:
            x, y = one.square
            square = x + width * (one.team != setup.terms.teams[0].name), y + height * (copy % _DOWN)
            recruits.append(attrs.evolve(one, id=f"{one.id}-{copy}", square=square))
    return attrs.evolve(setup, rows=rows, recruits=tuple(recruits))
