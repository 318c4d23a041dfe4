"""What an AI weighed: its options with each score's parts, and a heat map of their squares."""

from arena.ai.player import Choice, Weighed
from arena.engine.map.squares import Square
from arena.tui.render.lines import Line, Span, fit, packed, say, sentence, signed, spread, wrap, wrap_all
from arena.tui.render.scene import Layer, Mark

_SHADES = 5


def heat_map(choice: Choice) -> list[Layer]:
    """Each square's best score as a digit from 0 to 9, between the worst and the best of them."""
    best: dict[Square, float] = {}
    for option in choice.options:
        if option.square is not None:
            best[option.square] = max(option.score, best.get(option.square, option.score))
    low, high = min(best.values(), default=0.0), max(best.values(), default=0.0)
    levels = {square: round(9 * (score - low) / (high - low)) if high > low else 9 for square, score in best.items()}
    shades = {square: f"heat{level * _SHADES // 10}" for square, level in levels.items()}
    return [((square,), Mark(str(level), "", shades[square])) for square, level in levels.items()]


def reason_lines(choice: Choice, current: int, width: int, rows: int) -> list[Line]:
    """The list scrolls within what the chosen option's parts leave of the rows."""
    note = wrap(say(sentence(choice.note), "good"), width) if choice.note else []
    if len(note) > (most := max(1, rows // 3)):
        note[most - 1 :] = [fit([*note[most - 1], Span("…", "good")], width)]
    if not choice.options:
        return [*note, *wrap(say("It gave no scores.", "dim"), width)]
    parts = _parts(choice.options[current], width)[: max(1, rows - len(note) - 2)]
    room = max(1, rows - len(note) - len(parts))
    first = max(0, min(current - room // 2, len(choice.options) - room))
    lines = list(note)
    for index, option in enumerate(choice.options[first : first + room], first):
        role = "key" if index == current else ""
        label = [Span("▸" if index == current else " ", "key"), Span(option.label, role)]
        lines += [spread(label, say(signed(option.score, 1), role), width), *(parts if index == current else [])]
    return lines


def every_reason(choice: Choice, width: int) -> list[Line]:
    """All the options, with all their parts."""
    lines = wrap_all((say(line, "good") for line in sentence(choice.note).splitlines()), width)
    for option in choice.options:
        lines += wrap([Span(f"{signed(option.score, 2):>8} ", "title"), Span(option.label)], width, 9)
        lines += [[Span(" " * 7), *row] for row in _parts(option, width - 7)]
    return lines


def _parts(option: Weighed, width: int) -> list[Line]:
    parts = [
        [Span(f"{name} ", "dim"), Span(signed(part, 1), "good" if part > 0 else "bad")]
        for name, part in option.parts.items()
    ]
    return [fit([Span("  "), *row], width) for row in packed(parts, width - 2, "  ")]
