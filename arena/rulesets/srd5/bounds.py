"""How large one roll, and one list of effects, can be."""

from arena.kit import Formula

MOST_POINTS = 1000
MOST_PARTS = 6
"""Exact odds walk every total, so a sheet's dice and lists of damage are bounded."""


def within_bounds(formula: Formula) -> bool:
    return max(formula.most, formula.most - formula.bonus) <= MOST_POINTS


def check_bounds(parts: tuple[object, ...], *formulas: Formula | None) -> None:
    if len(parts) > MOST_PARTS:
        raise ValueError(f"at most {MOST_PARTS} effects and further kinds of damage can be listed")
    for formula in formulas:
        if formula is not None and not within_bounds(formula):
            raise ValueError(f"{formula} can come to more than {MOST_POINTS}")
