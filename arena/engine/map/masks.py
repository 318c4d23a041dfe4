"""Sets of squares as integers, one bit a square, row by row: cheap to join, test and keep."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from arena.engine.map.squares import Square

Mask = int
K = TypeVar("K")
V = TypeVar("V")
_FEW = 40


def pack(cells: NDArray[np.bool_]) -> Mask:
    return int.from_bytes(np.packbits(cells, axis=None, bitorder="little").tobytes(), "little")


def unpack(mask: Mask, width: int, height: int) -> NDArray[np.bool_]:
    raw = np.frombuffer(mask.to_bytes((width * height + 7) // 8, "little"), dtype=np.uint8)
    return np.unpackbits(raw, count=width * height, bitorder="little").reshape(height, width).view(np.bool_)


def indices(mask: Mask) -> list[int]:
    """Of its bits, in order. For masks of a few squares; `unpack` is quicker for a whole map."""
    found = []
    while mask:
        index = mask.bit_length() - 1
        mask ^= 1 << index
        found.append(index)
    found.reverse()
    return found


class Squares(Collection[Square]):
    """A mask that reads as a collection of squares."""

    __slots__ = ("height", "mask", "width")

    def __init__(self, mask: Mask, width: int, height: int) -> None:
        self.mask, self.width, self.height = mask, width, height

    def __contains__(self, square: object) -> bool:
        match square:
            case (int(x), int(y)) if 0 <= x < self.width and 0 <= y < self.height:
                return bool(self.mask >> (y * self.width + x) & 1)
        return False

    def __iter__(self) -> Iterator[Square]:
        if self.mask.bit_count() <= _FEW:
            width = self.width
            return iter([(index % width, index // width) for index in indices(self.mask)])
        ys, xs = np.nonzero(unpack(self.mask, self.width, self.height))
        return zip(xs.tolist(), ys.tolist(), strict=True)

    def __len__(self) -> int:
        return self.mask.bit_count()


class Memo(dict[K, V]):
    """A cache read by plain indexing, which costs half a call to `lru_cache`. It empties when full."""

    __slots__ = ("_compute", "_limit")

    def __init__(self, compute: Callable[[K], V], limit: int) -> None:
        self._compute, self._limit = compute, limit

    def __missing__(self, key: K) -> V:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value
