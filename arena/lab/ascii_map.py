"""A battle as plain text, for a Python prompt or a failed test."""

from arena.engine.state.battle import Battle


def ascii_map(battle: Battle) -> list[str]:
    """The map, two columns to a square as on the screen, and a line for each creature on it."""
    cells = [[f"{glyph} " for glyph in row] for row in battle.grid.rows]
    legend = []
    for who in sorted(battle.squares, key=battle.standing):
        for x, y in battle.body(who):
            cells[y][x] = battle.units[who].label
    for who, square in battle.squares.items():
        unit, health = battle.units[who], battle.health[who]
        state = "" if battle.standing(who) else ", down"
        legend.append(f"{unit.label} {who} of {unit.team} at {square}, {health.hp}/{health.maximum} hp{state}")
    return [*("".join(row).rstrip() for row in cells), *legend]
