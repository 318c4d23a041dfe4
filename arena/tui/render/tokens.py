"""A creature on the map: its label, and in large squares its health and conditions too."""

from collections.abc import Iterator

from rich.cells import set_cell_size

from arena.engine.map.squares import Square, footprint
from arena.engine.state.picture import Figure, Picture
from arena.scenario.text import plain
from arena.tui.render.cells import Cell, Patch, blank
from arena.tui.render.lines import bar
from arena.tui.render.scene import Scene
from arena.tui.render.teams import RANK_SIGNS, figure_role, health_role, label_of, rank_of, team_role


def draw_token(cells: dict[Square, Cell], picture: Picture, figure: Figure, scene: Scene, zoom: int) -> None:
    """Put it on those of its squares that are in view. The ground shows through a little."""
    flash = scene.flashes.get(figure.id)
    if figure.square is None or (figure.fate and not flash):
        return
    label, role, rank = label_of(figure), figure_role(picture, figure), rank_of(picture, figure)
    backing = f"token {rank or team_role(picture, figure.team) + '-token'}"
    if flash:
        label, role = flash
    elif not figure.visible:
        label, role, backing, rank = set_cell_size(label, 1) + "?", "dim", "token", ""
    elif figure.down:
        label, role, backing, rank = set_cell_size(label.strip("@"), 1).strip() + "_", f"{role} dim", "token", ""
    if figure.id in scene.targets or (figure.id == picture.active and not flash):
        role += " chosen"
    outline, (left, top) = _outline(figure.size, zoom), figure.square
    for x, y in footprint((0, 0), figure.size):
        if cell := cells.get((left + x, top + y)):
            rows = outline[y * zoom : (y + 1) * zoom]
            patches = [(row, 0, text[2 * zoom * x : 2 * zoom * (x + 1)], role) for row, text in enumerate(rows)]
            if (x, y) == (0, 0):
                patches += _face(figure, label, role, "" if flash else RANK_SIGNS[rank], zoom)
            # What is about to strike the square must not be hidden by who stands on it.
            tint = cell.tint if cell.tint in ("marked", "area") else ""
            cells[left + x, top + y] = Cell(
                blank(zoom).texture, cell.role, False, cell.solid, f"{backing} {tint}", tuple(patches)
            )


def _outline(size: int, zoom: int) -> list[str]:
    """A large creature is a box."""
    inner = 2 * zoom * size - 2
    return [f"┌{'─' * inner}┐", *[f"│{' ' * inner}│"] * (zoom * size - 2), f"└{'─' * inner}┘"] if size > 1 else []


def _face(figure: Figure, label: str, role: str, rank_sign: str, zoom: int) -> Iterator[Patch]:
    if zoom == 1:
        yield 0, 0, set_cell_size(label if len(label) <= 2 else label.lstrip("+-"), 2), role
        return
    yield 0, 0, set_cell_size(" " * (zoom - 1 if len(label) <= 2 else zoom - 2) + label + rank_sign, 2 * zoom), role
    if not figure.visible or not figure.standing:
        return
    tags = sorted((tag for tag in figure.tags if tag.tone != "plain"), key=lambda tag: tag.tone != "bad")
    full, empty = bar(figure.hp, figure.max_hp, 3 if zoom == 2 else 5, health_role(figure))
    yield from ((1, x, span.text, span.role) for x, span in ((0, full), (len(full.text), empty)) if span.text)
    if tags and zoom == 2:
        yield 1, 3, "!" if tags[0].tone == "bad" else "+", f"bold {tags[0].tone}"
    elif tags:
        yield 2, 0, set_cell_size(plain(tags[0].text), 6), tags[0].tone
