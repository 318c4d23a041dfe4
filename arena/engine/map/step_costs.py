"""What each square of one map costs one build of body to step into."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from arena.engine.map.masks import Mask, pack
from arena.engine.map.squares import DIRECTIONS, Direction, Square


class StepCosts:
    """Squares here are a body's top left, and a step costs what its worst square does."""

    def __init__(self, costs: NDArray[np.int8], size: int, tight: Mask = 0) -> None:
        self.costs, self.size = costs, size
        self.tight: Mask = tight
        """Where the body must squeeze, and is one size smaller."""
        self.height, self.width = map(int, costs.shape)
        self.cost_at: Sequence[int] = costs.ravel().tolist()
        self.open: Mask = pack(costs > 0)
        self.slow: Mask = pack(costs > 1)
        self._not_first: Mask = pack(np.indices(costs.shape)[1] > 0)
        self.compass = [(i, j, 1 << (j + 1) * self.width + i + 1) for i, j in DIRECTIONS]
        """Each direction, with its bit among the squares around (1, 1)."""

    def cost(self, square: Square) -> int:
        x, y = square
        return self.cost_at[y * self.width + x] if 0 <= x < self.width and 0 <= y < self.height else 0

    def spread(self, squares: Mask) -> Mask:
        """These squares and those beside them, diagonals too. It may reach past the map's last row."""
        row = squares | (squares & self._not_first) >> 1 | squares << 1 & self._not_first
        return row | row << self.width | row >> self.width

    def shift(self, squares: Mask, direction: Direction) -> Mask:
        """Each square moved one step that way. It may reach past the map's last row."""
        across, down = direction
        if across:
            squares = squares << 1 & self._not_first if across > 0 else (squares & self._not_first) >> 1
        return squares << self.width * down if down >= 0 else squares >> self.width

    def covering(self, squares: Mask) -> Mask:
        """Where the top left can be for some of the body to be on these squares."""
        squeezed = squares
        for _ in range(self.size - 1):
            squeezed = squares
            squares |= squares >> 1
            squares |= squares >> self.width
        return (squares & ~self.tight | squeezed & self.tight if self.tight else squares) & self.open

    def size_at(self, square: Square) -> int:
        if self.tight and self.cost(square):
            return self.size - (self.tight >> (square[1] * self.width + square[0]) & 1)
        return self.size
