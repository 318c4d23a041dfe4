"""The map: terrain under fog and firelight, then props, marks, creatures and the cursor."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from rich.cells import set_cell_size

from arena.engine.features.fire import catching_on
from arena.engine.map.grid import Grid
from arena.engine.map.masks import Mask
from arena.engine.map.squares import DIRECTIONS, Square
from arena.engine.map.terrain import BRAZIER, BY_GLYPH, FLOOR, WALL
from arena.engine.state.components import Fate, Prop, PropKind
from arena.engine.state.picture import Picture
from arena.scenario.text import plain
from arena.tui.render.cells import Cell, blank, ground_cell, lines_of, marked
from arena.tui.render.lines import Line
from arena.tui.render.scene import GOAL, IGNITED, MARKED, Layer, Scene
from arena.tui.render.themes import Look, scramble
from arena.tui.render.tokens import draw_token
from arena.tui.render.viewport import Viewport

_PROP_ROLES = {PropKind.ITEM: "key", PropKind.FIXTURE: "bold wood", PropKind.ZONE: "third", PropKind.TRAP: "bold bad"}
_DRAWN_AS_GROUND = (PropKind.PLATE, PropKind.LEVER, PropKind.SMOKE, PropKind.FIRE)
_PROP_ORDER = (PropKind.ZONE, PropKind.TRAP, PropKind.ITEM, PropKind.FIXTURE, PropKind.CRACKS, *_DRAWN_AS_GROUND)
_LEAVES_A_BODY = (Fate.FALLEN, Fate.DEAD, Fate.KNOCKED_OUT)


def prop_squares(picture: Picture, kind: PropKind) -> list[Square]:
    return [square for prop in picture.props.values() if prop.kind is kind for square in prop.squares]


def draw_map(picture: Picture, scene: Scene, viewport: Viewport, look: Look, ruler: bool = False) -> list[Line]:
    """The rows of the viewport. The ruler is always drawn where there is a margin; `ruler` puts it over the edge."""
    grid, empty = picture.grid, blank(look.zoom)
    flames = grid.mask(prop_squares(picture, PropKind.FIRE)) | grid.where[BRAZIER]
    cells = dict(_terrain(grid, picture.lit().mask, flames, viewport, look))
    for square in _within(scene.stains, cells):
        cells[square] = cells[square]._replace(role=f"{cells[square].role} {scene.stains[square]}")
    for figure in picture.figures.values():
        if figure.fate in _LEAVES_A_BODY and figure.square and cells.get(figure.square, empty).bare:
            cells[figure.square] = cells[figure.square].written("† ", "dim")
    for prop in (prop for kind in _PROP_ORDER for prop in picture.props.values() if prop.kind is kind):
        for square in _within(prop.squares, cells):
            cells[square] = _with_prop(cells[square], prop, square, look, scene.flicker)
    # Reach and danger lie under what the ground warns of, and what is being planned lies over it.
    under = [(squares, mark) for squares, mark in scene.layers if mark.quiet or mark.note]
    over = [(squares, mark) for squares, mark in scene.layers if not mark.quiet and not mark.note]
    for squares, mark in (*under, *_warnings(picture), *over):
        for square in _within(squares, cells):
            cells[square] = marked(cells[square], mark, look.tinted)
    for square in _within(scene.blast, cells):
        cells[square] = ground_cell(look, "blast", scramble(*square))
    cells |= _ruler(grid, viewport, look.zoom, ruler)
    for figure in sorted(picture.figures.values(), key=lambda one: (one.visible, one.standing)):
        draw_token(cells, picture, figure, scene, look.zoom)
    if scene.cursor is not None and scene.cursor in cells:
        cells[scene.cursor] = _under_cursor(cells[scene.cursor])
    columns, rows = range(viewport.left, viewport.right), range(viewport.top, viewport.bottom)
    return [line for y in rows for line in lines_of(tuple([cells.get((x, y), empty) for x in columns]))]


@lru_cache(maxsize=8)
def _terrain(grid: Grid, lit: Mask, flames: Mask, viewport: Viewport, look: Look) -> dict[Square, Cell]:
    bright, glowing, cells = _around(grid, flames, 1), _around(grid, flames, 2), {}
    for (x, y), bit, seen, unseen in _grounds(grid.rows, viewport, look):
        if not lit & bit:
            cells[x, y] = unseen
        elif glowing & bit:
            cells[x, y] = seen._replace(role=f"{seen.role} {'glow2' if bright & bit else 'glow1'}")
        else:
            cells[x, y] = seen
    return cells


def _around(grid: Grid, squares: Mask, radius: int) -> Mask:
    near = 0
    for square in grid.squares(squares):
        near |= grid.near[square, 1, radius]
    return near


@lru_cache(maxsize=8)
def _grounds(rows: tuple[str, ...], viewport: Viewport, look: Look) -> list[tuple[Square, Mask, Cell, Cell]]:
    """Each square in view with its bit, as it looks in sight and out of it."""
    grounds, width = [], len(rows[0])
    for y in range(max(0, viewport.top), min(len(rows), viewport.bottom)):
        for x in range(max(0, viewport.left), min(width, viewport.right)):
            terrain, variant = BY_GLYPH[rows[y][x]], 2 * scramble(x, y) + (x + y) % 2
            seen, unseen = (ground_cell(look, terrain.name, variant, tint) for tint in ("", "fog"))
            if terrain is FLOOR:
                unseen = unseen.cleared()._replace(bare=True)
            elif terrain is WALL and _enclosed(rows, x, y):
                seen = unseen = unseen if look.tinted else blank(look.zoom)._replace(solid=True)
            grounds.append(((x, y), 1 << y * width + x, seen, unseen))
    return grounds


def _enclosed(rows: tuple[str, ...], x: int, y: int) -> bool:
    around = ((x + i, y + j) for i, j in DIRECTIONS)
    return all(rows[j][i] in "# " for i, j in around if 0 <= j < len(rows) and 0 <= i < len(rows[0]))


def _within(squares: Collection[Square], cells: dict[Square, Cell]) -> Iterable[Square]:
    if len(squares) > len(cells):
        return [square for square in cells if square in squares]
    return [square for square in squares if square in cells]


def _with_prop(cell: Cell, prop: Prop, square: Square, look: Look, flicker: int) -> Cell:
    if prop.kind in _DRAWN_AS_GROUND:
        moment = flicker if prop.kind is PropKind.FIRE else 0
        return ground_cell(look, prop.kind.value, 2 * scramble(square[0] + 97 * moment, square[1]))
    if prop.kind is PropKind.CRACKS:
        return cell.written(prop.glyph, "title", column=1)
    return cell.cleared().written(set_cell_size(plain(prop.glyph), 2), _PROP_ROLES[prop.kind])


def _warnings(picture: Picture) -> Iterator[Layer]:
    """What every view of the map shows, whoever is choosing."""
    yield [square for side in picture.sides.values() for square in side.ground], GOAL
    yield picture.grid.squares(catching_on(picture.grid, picture.props.values())), IGNITED
    yield prop_squares(picture, PropKind.MARK), MARKED


def _ruler(grid: Grid, viewport: Viewport, zoom: int, over_the_edge: bool) -> dict[Square, Cell]:
    left, top, empty = max(-1, viewport.left), max(-1, viewport.top), blank(zoom)
    if not over_the_edge and (left, top) != (-1, -1):
        return {}
    every = 2 if zoom == 1 else 1
    across = (x for x in range(left + 1, min(grid.width, viewport.right)) if x % every == 0)
    numbers = {(x, top): (zoom - 1, zoom - 1, f"{x % 100:<2}", "faint") for x in across}
    down = range(top + 1, min(grid.height, viewport.bottom))
    numbers |= {(left, y): ((zoom - 1) // 2, 2 * zoom - 2, f"{y % 100:>2}", "faint") for y in down}
    return {square: empty._replace(patches=(patch,)) for square, patch in numbers.items()}


def _under_cursor(cell: Cell) -> Cell:
    zoom = len(cell.texture)
    if zoom > 1:
        sides = [(y, x, edge, "key") for y in range(zoom) for x, edge in ((0, "["), (2 * zoom - 1, "]"))]
        return cell._replace(tint=f"{cell.tint} cursor", patches=(*cell.patches, *sides[: 2 if cell.patches else None]))
    text = "".join(span.text for span in lines_of((cell,))[0])
    return blank(1).written("[]" if cell.solid or (cell.bare and not cell.patches) else text, "key chosen")
