"""Which part of the map is on screen."""

from collections.abc import Sequence

import attrs

from arena.engine.map.squares import Square

_MARGIN = 2


@attrs.frozen
class Viewport:
    """In squares. It starts before the map's corner when the map is smaller, which centres it."""

    left: int = 0
    top: int = 0
    columns: int = 0
    rows: int = 0

    @property
    def right(self) -> int:
        return self.left + self.columns

    @property
    def bottom(self) -> int:
        return self.top + self.rows

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] - self.left < self.columns and 0 <= square[1] - self.top < self.rows

    def following(self, focus: Sequence[Square], size: tuple[int, int], room: tuple[int, int]) -> "Viewport":
        """Still, while the focus is well inside; else moved in one jump, since scrolling redraws every square."""
        fresh = room != (self.columns, self.rows)
        left = _follow(None if fresh else self.left, [x for x, _ in focus], size[0], room[0])
        top = _follow(None if fresh else self.top, [y for _, y in focus], size[1], room[1])
        return Viewport(left, top, *room)


def _follow(start: int | None, points: list[int], size: int, room: int) -> int:
    if size <= room:
        return -((room - size + 1) // 2)  # An odd square goes before, for the ruler.
    if not points:
        return (size - room) // 2 if start is None else start
    margin = min(_MARGIN, room // 4)
    low = high = points[0]
    for point in points[1:]:
        if max(high, point) - min(low, point) < room:
            low, high = min(low, point), max(high, point)
    margin = min(margin, (room - 1 - (high - low)) // 2)
    if start is not None and start <= max(0, low - margin) and min(size - 1, high + margin) < start + room:
        return start
    return max(0, min(size - room, (low + high + 1 - room) // 2))
