"""The vision area and its ring (TE-9)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from arena.kit import Overlay, areas

if TYPE_CHECKING:
    from arena.kit import Battle


def area_and_ring(battle: Battle, who: str, inside: str, ring: str) -> tuple[Overlay, Overlay]:
    """The two, under these labels."""
    grid, square, size, vision = battle.grid, battle.squares[who], battle.units[who].size, battle.sheets[who].vision
    within = areas.in_sight(grid, square, vision - 1, size) if vision else grid.squares(0)
    outermost = tuple(at for at in areas.in_sight(grid, square, vision, size) if at not in within)
    return Overlay(inside, tuple(within)), Overlay(ring, outermost, edge=True)
