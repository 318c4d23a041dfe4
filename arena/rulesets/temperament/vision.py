"""The vision area and its ring, as the screen draws them (TE-9)."""

from arena.kit import Battle, Overlay, areas


def vision_overlays(battle: Battle, who: str, inside: str, ring: str) -> tuple[Overlay, Overlay]:
    """The two, under these labels."""
    grid, square, size, vision = battle.grid, battle.squares[who], battle.units[who].size, battle.sheets[who].vision
    within = areas.in_sight(grid, square, vision - 1, size) if vision else grid.squares(0)
    outermost = tuple(at for at in areas.in_sight(grid, square, vision, size) if at not in within)
    return Overlay(inside, tuple(within)), Overlay(ring, outermost, edge=True)
