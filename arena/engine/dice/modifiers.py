"""A roll's target number and its modifiers, as the odds and the log show them."""

from collections.abc import Iterable
from typing import Self

import attrs


@attrs.frozen
class Modifier:
    """One term of a roll, as the odds list it."""

    amount: int
    label: str
    rule: str = ""


@attrs.frozen
class Check:
    """One number that the dice are up against, and how it came about.

    `Check("hit", 5, "needs {} on d12", ...)` and `Check("attack", 14, "{} dice", ...)`. A modifier of
    0 is shown as its label alone, for things such as advantage.
    """

    name: str
    value: int
    form: str
    modifiers: tuple[Modifier, ...] = ()

    @classmethod
    def total(cls, name: str, form: str, modifiers: Iterable[Modifier]) -> Self:
        """The sum of the modifiers, listing those that are not 0."""
        counted = tuple([one for one in modifiers if one.amount])
        return cls(name, sum([one.amount for one in counted]), form, counted)

    def __str__(self) -> str:
        return f"{self.name} {self.form.replace('{}', str(self.value))}"
