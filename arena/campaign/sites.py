"""A fight's map: a set piece between two sprinkled ends. It is small, so that blows begin in the first rounds."""

from collections.abc import Iterable, Sequence
from random import Random

from arena.campaign.content import Place, content
from arena.engine.map.squares import Square, distance
from arena.engine.map.terrain import EXIT, FLOOR, WALL

WIDTH, HEIGHT = 17, 11
_END = 3
_ROW = HEIGHT // 2
ANCHORS: dict[Place, Square] = {"west": (2, _ROW), "middle": (WIDTH // 2, _ROW), "east": (WIDTH - 3, _ROW)}
_SPRINKLED = ((1, 1), (3, 1), (2, 2), (2, 8), (1, 9), (3, 9))
"""The squares of the west end, and so of the east, that are out of everyone's way."""
_EXITS = ((WIDTH - 1, 3), (WIDTH - 1, 7))


def draw_site(name: str, random: Random, exits: bool) -> tuple[str, ...]:
    site = content().sites[name]
    scatter = content().acts[site.act].scatter
    across, down = random.choice((1, -1)), random.choice((1, -1))
    end = FLOOR.glyph * _END
    inside = [f"{WALL.glyph}{end}{row[::across]}{end}{WALL.glyph}" for row in site.map.split()[::down]]
    cells = [list(row) for row in (WALL.glyph * WIDTH, *inside, WALL.glyph * WIDTH)]
    for x, y in _SPRINKLED:
        cells[y][x] = cells[y][-1 - x] = "?"
    for x, y in _EXITS if exits else ():
        cells[y][x] = EXIT.glyph
    sprinkle = scatter + FLOOR.glyph * len(scatter)
    return tuple("".join(random.choice(sprinkle) if cell == "?" else cell for cell in row) for row in cells)


def floor_near(rows: Sequence[str], anchor: Square) -> list[Square]:
    """All the bare floor, the nearest first."""
    floor = [(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph == FLOOR.glyph]
    return sorted(floor, key=lambda at: (distance(at, anchor), abs(at[0] - anchor[0]) + abs(at[1] - anchor[1])))


def spread_out(squares: Iterable[Square], taken: Sequence[Square] = ()) -> Square:
    """The first that is not beside any that is taken, or else the first that is free."""
    free = [at for at in squares if at not in taken]
    return next((at for at in free if all(distance(at, other) > 1 for other in taken)), free[0])
