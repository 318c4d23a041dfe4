"""Creatures in words: their names, their state and the turn order."""

from collections.abc import Collection

from arena.engine.map.squares import Square, gap
from arena.engine.state.picture import Figure, Picture
from arena.engine.state.summaries import Gauge
from arena.tui.render.lines import LEVELS, Line, Span, bar, fit, in_role, joined, linked, packed, say, sentence, wrap
from arena.tui.render.map import label_of, team_role

_MOST_PIPS = 4


def badge(picture: Picture, who: str) -> Span:
    """A creature's two-column label, in its team's colour."""
    figure = picture.figures.get(who)
    return Span("??", "dim") if figure is None else Span(label_of(figure), team_role(picture, figure.team))


def named(picture: Picture, who: str) -> list[Span]:
    """Its label and name."""
    return [badge(picture, who), Span(f" {picture.name(who)}")] if who in picture.figures else say("someone")


def figure_at(picture: Picture, square: Square) -> Figure | None:
    """Who is drawn there: one who stands before one who is down or only remembered."""
    present = (one for one in picture.figures.values() if not one.fate)
    there = [one for one in present if one.square and not gap(square, 1, one.square, one.size)]
    return max(there, key=lambda one: (one.visible, one.standing), default=None)


def _health_role(figure: Figure) -> str:
    share = figure.hp / max(1, figure.max_hp)
    return "dim" if not figure.visible else "good" if share > 0.6 else "warn" if share > 0.3 else "bad"


def health(figure: Figure, width: int) -> list[Span]:
    return bar(figure.hp, figure.max_hp, width, _health_role(figure))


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
    return packed([head, *state(figure)], width)


def describe_square(picture: Picture, square: Square, width: int) -> list[Line]:
    """Who and what is there, and its terrain."""
    terrain, lit = picture.grid[square], square in picture.lit()
    lines: list[Line] = [say(sentence(terrain.name) + ("" if lit else ", out of sight"))]
    lines += wrap(say(terrain.note, "dim"), width) if terrain.note else []
    for prop in (prop for prop in picture.props.values() if square in prop.squares):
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


def turn_order(picture: Picture, targets: Collection[str], width: int, height: int) -> list[Line]:
    """Everyone; or, without the room, those next to act and then the rest by their labels."""
    figures = in_order(picture)
    digits = max((len(f"{one.max_hp}") for one in figures), default=1)
    if len(figures) <= height:
        return [_order_row(picture, one, one.id in targets, width, digits) for one in figures]
    figures = _from_active(picture)
    abreast = width // 4
    whole = max(1, next((n for n in range(height - 1, 0, -1) if len(figures) - n <= (height - n) * abreast), 1))
    first = [_order_row(picture, one, one.id in targets, width, digits) for one in figures[:whole]]
    later = figures[whole : whole + height * abreast]
    tokens = ([Span("×" if one.id in targets else " ", "warn"), *_token(picture, one)] for one in later)
    return [*first, *packed(tokens, width, "")][:height]


def order_strip(picture: Picture) -> Line:
    """The turn order on one line."""
    return [Span("▸", "key"), *joined((_token(picture, one) for one in _from_active(picture)[:20]), " ")]


def _token(picture: Picture, figure: Figure) -> Line:
    """A label, and its health in one column."""
    level = LEVELS[max(0, min(len(LEVELS) - 1, figure.hp * (len(LEVELS) - 1) // max(1, figure.max_hp)))]
    sign = "?" if not figure.visible else "†" if figure.down else level
    return linked([badge(picture, figure.id), Span(sign, _health_role(figure))], ("creature", figure.id))


def _order_row(picture: Picture, figure: Figure, targeted: bool, width: int, digits: int) -> Line:
    pointer = Span("▸", "key") if figure.id == picture.active else Span("×" if targeted else " ", "warn")
    gauge = 6 if width < 34 else 10
    points = f" {figure.hp}/{figure.max_hp}".rjust(2 * digits + 2)
    ailing = "!" if any(tag.tone == "bad" for tag in figure.tags) else " "
    if figure.down or not figure.visible:
        right = [Span(" " + (figure.down or "unseen")[: gauge + len(points)].rjust(gauge + len(points)), "faint")]
    else:
        right = [Span(ailing, "bad"), *health(figure, gauge), Span(points)]
    name = fit(named(picture, figure.id), width - 1 - sum(len(span.text) for span in right))
    if not figure.visible or figure.down:
        name = [name[0], *in_role(name[1:], "dim")]
    return linked([pointer, *name, *right], ("creature", figure.id))
