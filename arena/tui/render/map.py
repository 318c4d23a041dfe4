"""The map: terrain under fog, props, marks and creatures, two columns to a square."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from rich.cells import set_cell_size

from arena.engine.map.masks import Mask
from arena.engine.map.squares import DIRECTIONS, Square, footprint
from arena.engine.map.terrain import BY_GLYPH, FLOOR, WALL
from arena.engine.state.components import Fate, PropKind
from arena.engine.state.picture import Figure, Picture
from arena.scenario.text import plain
from arena.tui.render.lines import Line, Span
from arena.tui.render.scene import GOAL, Mark, Scene
from arena.tui.render.viewport import Viewport

Cell = tuple[str, str, str]
"""Two columns, their role, and a tint."""

TERRAIN_ROLES = {
    ".": "floor",
    "#": "wall",
    "+": "bold wood",
    "/": "wood",
    "=": "wood",
    "|": "stone",
    "%": "plant",
    "~": "water",
    ":": "void",
    "^": "warn",
    "0": "bold stone",
    ">": "bold good",
}
_BARE = "· "
_BLANK: Cell = ("  ", "", "")
_PROP_ROLES = {PropKind.ITEM: "key", PropKind.FIXTURE: "bold wood", PropKind.ZONE: "third", PropKind.TRAP: "bold bad"}
_LEAVES_A_BODY = (Fate.FALLEN, Fate.DEAD, Fate.KNOCKED_OUT)


def team_role(picture: Picture, team: str) -> str:
    """The viewer's side is always drawn as the ally; with no viewer, the first."""
    teams = sorted(picture.sides, key=lambda name: name != picture.viewer)
    return ("ally", "enemy", "third")[min(2, teams.index(team))]


def label_of(figure: Figure) -> str:
    return set_cell_size(plain(figure.label), 2)


def terrain_glyphs(glyph: str) -> str:
    return {".": _BARE, "#": "██", "=": "==", "|": "||", ":": "::"}.get(glyph, glyph + " ")


def draw_map(picture: Picture, scene: Scene, viewport: Viewport) -> list[Line]:
    """The rows of the viewport."""
    cells = dict(_terrain(picture.rows, picture.lit().mask, viewport))
    for figure in picture.figures.values():
        if figure.fate in _LEAVES_A_BODY and figure.square and cells.get(figure.square, _BLANK)[0] == _BARE:
            cells[figure.square] = ("† ", "faint", "")
    for prop in sorted(picture.props.values(), key=lambda prop: prop.kind is not PropKind.ZONE):
        for square in _within(prop.squares, cells):
            cells[square] = (set_cell_size(plain(prop.glyph), 2), _PROP_ROLES[prop.kind], "")
    ground = [square for side in picture.sides.values() for square in side.ground]
    for squares, mark in [*scene.layers[:1], (ground, GOAL), *scene.layers[1:]]:
        for square in _within(squares, cells):
            cells[square] = _marked(cells[square], mark)
    for figure in sorted(picture.figures.values(), key=lambda one: (one.visible, one.standing)):
        for square, text, role in _body(picture, figure, scene):
            if square in cells:
                cells[square] = (text, role, "" if role.endswith("chosen") else cells[square][2])
    if scene.cursor is not None and scene.cursor in cells:
        text, role, _ = cells[scene.cursor]
        cells[scene.cursor] = ("[]" if text in (_BARE, "  ", "██") else text, "key chosen", "")
    columns = range(viewport.left, viewport.left + viewport.columns)
    return [
        _row([cells.get((x, y), _BLANK) for x in columns]) for y in range(viewport.top, viewport.top + viewport.rows)
    ]


def _row(cells: list[Cell]) -> Line:
    """Runs of one look are one span, and blanks join whatever is beside them."""
    spans: list[Span] = []
    run, look = "", ("", "")
    for text, role, tint in cells:
        if (role, tint) != look and not (text == "  " and not tint and not look[1] and look[0] in ("floor", "fog")):
            spans.append(Span(run, " ".join(look)))
            run, look = "", (role, tint)
        run += text
    return [*spans, Span(run, " ".join(look))]


@lru_cache(maxsize=8)
def _terrain(rows: tuple[str, ...], lit: Mask, viewport: Viewport) -> dict[Square, Cell]:
    width, cells = len(rows[0]), {}
    for y in range(max(0, viewport.top), min(len(rows), viewport.top + viewport.rows)):
        seen = lit >> (y * width) & ((1 << width) - 1)
        for x in range(max(0, viewport.left), min(width, viewport.left + viewport.columns)):
            terrain = BY_GLYPH[rows[y][x]]
            if terrain is WALL and _enclosed(rows, x, y):
                cells[x, y] = _BLANK
            elif seen >> x & 1:
                cells[x, y] = (terrain_glyphs(terrain.glyph), TERRAIN_ROLES[terrain.glyph], "")
            elif terrain is FLOOR:
                cells[x, y] = _BLANK
            else:
                cells[x, y] = (terrain_glyphs(terrain.glyph), "fog" if terrain is WALL else "faint", "")
    return cells


def _enclosed(rows: tuple[str, ...], x: int, y: int) -> bool:
    around = ((x + i, y + j) for i, j in DIRECTIONS)
    return all(rows[j][i] in "# " for i, j in around if 0 <= j < len(rows) and 0 <= i < len(rows[0]))


def _within(squares: Collection[Square], cells: dict[Square, Cell]) -> Iterable[Square]:
    if len(squares) > len(cells):
        return [square for square in cells if square in squares]
    return [square for square in squares if square in cells]


def _marked(cell: Cell, mark: Mark) -> Cell:
    """A mark replaces bare floor, and stands beside anything that matters."""
    text, role, tint = cell
    if text == "██" or not text[1:]:
        return cell
    if role in ("", "floor", "faint") and text[0] in " ·†":
        role = "mark"
    if not role.startswith("mark"):
        return text[0] + mark.glyph, role, mark.tint or tint
    text = text[0] + mark.glyph if mark.aside else mark.glyph + text[1]
    return text, f"mark {mark.role}", mark.tint or tint


def _body(picture: Picture, figure: Figure, scene: Scene) -> Iterator[tuple[Square, str, str]]:
    flash = scene.flashes.get(figure.id)
    if figure.square is None or (figure.fate and not flash):
        return
    label, role = label_of(figure), team_role(picture, figure.team)
    if flash:
        label, role = flash
    elif not figure.visible:
        label, role = set_cell_size(label, 1) + "?", "dim"
    elif figure.down:
        label, role = label.strip("@")[:1] + "_", f"{role} dim"
    if figure.id in scene.targets or (figure.id == picture.active and not flash):
        role += " chosen"
    last = figure.size - 1
    for x, y in footprint((0, 0), figure.size):
        yield (figure.square[0] + x, figure.square[1] + y), _outline(x, y, last) or set_cell_size(label, 2), role


def _outline(x: int, y: int, last: int) -> str:
    """A large creature is a box with its label in the corner."""
    if (x, y) == (0, 0):
        return ""
    left, middle, right = ("", "──", "─┐") if y == 0 else ("└─", "──", "─┘") if y == last else ("│ ", "  ", " │")
    return left if x == 0 else right if x == last else middle
