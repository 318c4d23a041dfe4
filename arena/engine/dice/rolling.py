"""The dice that rules roll: seeded for play, and scripted for tests. `odds` has those that take every path."""

from __future__ import annotations

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable
from hashlib import blake2b

import attrs

from arena.engine.dice.distributions import Distribution

_WORD = (1 << 64) - 1


@attrs.frozen
class Roll:
    """One draw, as the log shows it: `aim 9 (needs 3)`."""

    label: str
    dice: str
    result: int
    needs: int | None = None

    def __str__(self) -> str:
        return f"{self.label} {self.result}" + ("" if self.needs is None else f" (needs {self.needs})")


class Dice:
    """What rules roll. Labelled rolls are kept until `take` hands them over, for an event."""

    __slots__ = ("tape",)

    def __init__(self) -> None:
        self.tape: list[Roll] = []

    def roll(self, distribution: Distribution, label: str = "", needs: int | None = None) -> int:
        result = self.draw(distribution)
        if label:
            self.tape.append(Roll(label, distribution.name, result, needs))
        return result

    def take(self) -> tuple[Roll, ...]:
        rolls = tuple(self.tape)
        self.tape.clear()
        return rolls

    def draw(self, distribution: Distribution) -> int:
        raise RuntimeError("a view has no dice: offers and forecasts must not roll")

    def clone(self) -> Dice:
        return self


NO_DICE = Dice()


class SeededDice(Dice):
    """SplitMix64: its whole state is one integer, the same on every machine."""

    __slots__ = ("state",)

    def __init__(self, state: int) -> None:
        self.tape = []
        self.state = state

    def draw(self, distribution: Distribution) -> int:
        return distribution.values[bisect_right(distribution.cumulative, self.fraction())]

    def fraction(self) -> float:
        """The next number from 0 to 1."""
        z = self.state = (self.state + 0x9E3779B97F4A7C15) & _WORD
        z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & _WORD
        z = ((z ^ z >> 27) * 0x94D049BB133111EB) & _WORD
        return ((z ^ z >> 31) >> 11) / 2**53

    def clone(self) -> SeededDice:
        return SeededDice(self.state)


class ScriptedDice(Dice):
    """Gives the faces it was handed, in order, and fails on any roll that they do not cover."""

    __slots__ = ("faces",)

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self.faces = deque(faces)

    def draw(self, distribution: Distribution) -> int:
        if len(self.faces) < distribution.faces:
            raise AssertionError(f"the rules rolled {distribution.name}, but the script has {list(self.faces)} left")
        result = distribution.read([self.faces.popleft() for _ in range(distribution.faces)])
        if result not in distribution.values:
            raise AssertionError(f"the script gives {result}, which {distribution.name} cannot roll")
        return result

    def clone(self) -> ScriptedDice:
        return ScriptedDice(self.faces)


def derive_seed(*parts: int | str) -> int:
    """A seed that depends on these parts alone, and from which they cannot be worked back."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest(), "little")
