"""An act's stops and the paths between them, drawn from left to right."""

from arena.campaign.fights import title_of
from arena.campaign.route import LANES, ahead_of
from arena.campaign.run import Run
from arena.tui.render.lines import Line, Span, text_of
from arena.tui.render.text import fact

_CELL, _LONGEST_PATH = 5, 3
_NAMES = {"trader": "trade", "boss": "BOSS"}
_ROLES = {"elite": "bad", "boss": "enemy", "camp": "good", "trader": "key", "event": "third"}


def route_lines(run: Run, width: int, pointed: int | None = None) -> list[Line]:
    """What cannot be reached from the stop that is pointed at, or else from the party's, is faint."""
    origin = run.visits[-1].stop if pointed is None else pointed
    act, ahead, been = run.route[origin].act, ahead_of(run.route, origin), [visit.stop for visit in run.visits]
    stops = {index: stop for index, stop in enumerate(run.route) if stop.act == act}
    steps = 1 + max(stop.step for stop in stops.values())
    path = max(1, min(_LONGEST_PATH, (width - _CELL * steps) // max(1, steps - 1)))
    cells = [[Span(" " * (path if x % 2 else _CELL)) for x in range(2 * steps - 1)] for _ in range(2 * LANES - 1)]
    for index, stop in stops.items():
        name = _NAMES.get(stop.kind, stop.kind)
        role = _ROLES.get(stop.kind, "") if index in ahead else "dim" if index in been else "faint"
        shown = "done" if index in been and (index != origin or run.ways) else name
        cells[2 * stop.lane][2 * stop.step] = Span(shown.center(_CELL), "chosen" if index == origin else role)
        for onward in (stops[one] for one in stop.leads_to if one in stops):
            line = "─" * path if onward.lane == stop.lane else ("\\" if onward.lane > stop.lane else "/").center(path)
            cells[stop.lane + onward.lane][2 * stop.step + 1] = Span(line, "" if index in ahead else "rule")
    bosses = [stop.encounter for stop in stops.values() if stop.kind == "boss" and stop.encounter]
    rows: list[Line] = [row for row in cells if text_of(row).strip()]
    return [*rows, *(fact("Boss", Span(title_of(boss), "enemy")) for boss in bosses)]
