"""Creatures in words: their names, their state and the turn order."""

from collections.abc import Iterator
from typing import Any

from arena.engine.map.squares import Square, gap
from arena.engine.rules.ruleset import Ruleset
from arena.engine.state.components import PropKind
from arena.engine.state.picture import Figure, Picture
from arena.engine.state.summaries import Gauge
from arena.tui.render.lines import (
    LEVELS,
    Line,
    Span,
    bar,
    fit,
    joined,
    linked,
    packed,
    say,
    sentence,
    width_of,
    wrap,
    wrap_all,
)
from arena.tui.render.scene import Scene
from arena.tui.render.teams import RANK_SIGNS, figure_role, health_role, label_of, rank_of
from arena.tui.render.themes import local_words

_MOST_PIPS = 4
_NAME_AND_HEALTH = 36
"""The columns of a row of the turn order, after which comes the creature's state."""
_STATE_FROM = 51
_ROOM_FOR_A_MARGIN = 36


def badge(picture: Picture, who: str) -> Span:
    """A creature's two-column label, in its colour."""
    figure = picture.figures.get(who)
    return Span("??", "dim") if figure is None else Span(label_of(figure), figure_role(picture, figure))


def named(picture: Picture, who: str) -> list[Span]:
    """Its label and name."""
    return [badge(picture, who), Span(f" {picture.name(who)}")] if who in picture.figures else say("someone")


def figure_at(picture: Picture, square: Square) -> Figure | None:
    """Who is drawn there: one who stands before one who is down or only remembered."""
    present = (one for one in picture.figures.values() if not one.fate)
    there = [one for one in present if one.square and not gap(square, 1, one.square, one.size)]
    return max(there, key=lambda one: (one.visible, one.standing), default=None)


def occupied_squares(picture: Picture) -> list[Square]:
    """Where a few creatures are: the acting one first, then those in sight."""
    figures = sorted(picture.figures.values(), key=lambda one: (one.id != picture.active, not one.visible))
    return [one.square for one in figures if one.square and not one.fate][:8]


def health(figure: Figure, width: int) -> list[Span]:
    return bar(figure.hp, figure.max_hp, width, health_role(figure))


def _gauge(gauge: Gauge) -> Line:
    role = "good" if gauge.value > 0 else "faint"
    if 0 <= gauge.value <= gauge.maximum <= _MOST_PIPS and gauge.maximum:
        amount = "●" * gauge.value + "○" * (gauge.maximum - gauge.value)
    else:
        amount = f"{gauge.value}/{gauge.maximum}"
    return [Span(f"{gauge.label} ", "dim"), Span(amount, role)]


def state(figure: Figure) -> list[Line]:
    """Its gauges and tags, each a few words."""
    notes = [figure.down, figure.fate, "" if figure.visible else "out of sight"]
    return [
        *(say(note, "warn") for note in notes if note),
        *(_gauge(gauge) for gauge in figure.gauges if not gauge.lasting),
        *(say(tag.text, tag.tone) for tag in figure.tags if tag.tone != "plain"),
        *(_gauge(gauge) for gauge in figure.gauges if gauge.lasting),
        *(say(tag.text) for tag in figure.tags if tag.tone == "plain"),
    ]


def summary(picture: Picture, figure: Figure, width: int) -> list[Line]:
    """Its name, health and state."""
    head = [*named(picture, figure.id), Span(f" {figure.hp}/{figure.max_hp}", "title")]
    rank = rank_of(picture, figure)
    return packed([head, *([say(f"{RANK_SIGNS[rank]} {rank}", "key")] if rank else []), *state(figure)], width)


def relic_lines(figure: Figure, width: int) -> list[Line]:
    return wrap_all(([Span(f"{name}: ", "key"), Span(text)] for name, text in figure.relics), width, 2)


def sheet_lines(rules: Ruleset, sheet: Any, width: int) -> Iterator[Line]:
    """A sheet as its ruleset describes it, with whatever the rules leave unplayed."""
    rows = list(rules.describe(sheet))
    margin = min(14, max((len(heading) for heading, _ in rows), default=0) + 2)
    margin = 2 if width < _ROOM_FOR_A_MARGIN else margin
    for heading, text in rows:
        yield from wrap([Span(f"{heading} ".ljust(margin), "dim"), Span(text)], width, margin)
    for trait in rules.unsupported(sheet):
        yield from wrap([Span("Unsupported ", "bad"), Span(trait)], width, 2)


def describe_square(picture: Picture, square: Square, width: int, numbered: bool = True) -> list[Line]:
    """Who and what is there, and its terrain."""
    terrain, lit = picture.grid[square], square in picture.lit()
    name, note = local_words(picture.theme, terrain.name), local_words(picture.theme, terrain.note)
    here = [prop for prop in picture.props.values() if square in prop.squares]
    if lever := next((prop for prop in here if prop.kind is PropKind.LEVER), None):
        name, note = lever.name, lever.note
    place = say(f" at {square[0]},{square[1]}", "dim") if numbered else []
    lines: list[Line] = [[Span(sentence(name)), *place, Span("" if lit else ", out of sight")]]
    lines += wrap(say(note, "dim"), width) if note else []
    for prop in (prop for prop in here if prop is not lever):
        lines += [say(sentence(prop.name), "key"), *(wrap(say(prop.note, "dim"), width) if prop.note else [])]
    holders = (side.name for side in picture.sides.values() if square in side.ground)
    lines += [say(f"Ground for {team} to hold", "good") for team in holders]
    if figure := figure_at(picture, square):
        lines = [*summary(picture, figure, width), *lines]
    return lines


def in_order(picture: Picture) -> list[Figure]:
    """Those still in the fight, in turn order."""
    return [picture.figures[who] for who in picture.order if not picture.figures[who].fate]


def _from_active(picture: Picture) -> list[Figure]:
    figures = in_order(picture)
    start = next((index for index, one in enumerate(figures) if one.id == picture.active), 0)
    return figures[start:] + figures[:start]


def turn_order(picture: Picture, scene: Scene, width: int, height: int) -> list[Line]:
    """Everyone in a row of their own, or as many as there is room for and the rest by their labels.

    The player's own creatures have a row whatever the room, and then come the targets and those next to act.
    """
    figures = in_order(picture)
    digits = max((len(f"{one.max_hp}") for one in figures), default=1)
    if len(figures) <= height:
        return [_order_row(picture, one, scene, width, digits) for one in figures]
    figures, abreast = _from_active(picture), width // 4
    fitting = next((n for n in range(height - 1, 0, -1) if len(figures) - n <= (height - n) * abreast), 1)
    ranked = sorted(
        figures, key=lambda one: (one.team != picture.viewer, one.id not in (picture.active, *scene.targets))
    )
    whole = {one.id for one in ranked[: max(fitting, sum(one.team == picture.viewer for one in figures))]}
    whole = {one.id for one in figures} if len(whole) == len(figures) - 1 else whole
    rows = [_order_row(picture, one, scene, width, digits) for one in figures if one.id in whole]
    rest = [one for one in figures if one.id not in whole][: height * abreast]
    tokens = packed(([_pointer(picture, one, scene), *_token(picture, one)] for one in rest), width, "")
    return [*rows, *tokens[: max(1, height - len(rows))]]


def order_strip(picture: Picture) -> Line:
    """The turn order on one line."""
    return [Span("▸", "key"), *joined((_token(picture, one) for one in _from_active(picture)[:20]), " ")]


def _token(picture: Picture, figure: Figure) -> Line:
    """A label, and its health in one column."""
    level = LEVELS[max(0, min(len(LEVELS) - 1, figure.hp * (len(LEVELS) - 1) // max(1, figure.max_hp)))]
    sign = "?" if not figure.visible else "†" if figure.down else level
    return linked([badge(picture, figure.id), Span(sign, health_role(figure))], ("creature", figure.id))


def _pointer(picture: Picture, figure: Figure, scene: Scene) -> Span:
    return Span("▸", "key") if figure.id == picture.active else Span("×" if figure.id in scene.targets else " ", "warn")


def _order_row(picture: Picture, figure: Figure, scene: Scene, width: int, digits: int) -> Line:
    spelt_out, gauge = width >= _STATE_FROM, 6 if width < 34 else 10
    points = f" {figure.hp}/{figure.max_hp}".rjust(2 * digits + 2)
    ailing = "!" if any(tag.tone == "bad" for tag in figure.tags) and not spelt_out else " "
    if figure.down or not figure.visible:
        right = [Span(" " + (figure.down or "unseen")[: gauge + len(points)].rjust(gauge + len(points)), "faint")]
    else:
        right = [Span(ailing, "bad"), *health(figure, gauge), Span(points)]
    name = [badge(picture, figure.id), Span(RANK_SIGNS[rank_of(picture, figure)] or " ", "key")]
    name += say(figure.name, "" if figure.visible and not figure.down else "dim")
    name = fit(name, (_NAME_AND_HEALTH if spelt_out else width) - 1 - width_of(right))
    row = [_pointer(picture, figure, scene), *name, *right]
    if spelt_out:
        threat = say("can reach you", "warn") if figure.id in scene.threats else []
        notes = joined([*(say(tag.text, tag.tone) for tag in figure.tags if tag.tone != "plain"), threat])
        row = fit([*row, Span("  "), *notes], width)
    return linked(row, ("creature", figure.id))
