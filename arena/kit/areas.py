"""The squares that a spell or a breath covers, and who is on them."""

from collections.abc import Iterable

from arena.engine.map.areas import cone, in_sight, line, sphere
from arena.engine.map.squares import Square
from arena.engine.state.battle import Battle

__all__ = ["band", "burst", "caught", "cone", "friends_within", "in_sight", "line", "sphere"]


def caught(battle: Battle, area: Iterable[Square]) -> list[str]:
    """Everyone with a square in the area, of any side, standing or down."""
    grid = battle.grid
    mask = grid.mask(area)
    return [who for who, square in battle.squares.items() if mask & grid.near[square, battle.units[who].size, 0]]


def band(battle: Battle, who: str, nearest: int, farthest: int) -> tuple[Square, ...]:
    """The squares in a creature's sight between those distances from it. Its own are at 0."""
    here, size = battle.squares[who], battle.units[who].size
    seen = in_sight(battle.grid, here, max(0, farthest), size)
    too_near = battle.grid.near[here, size, nearest - 1] if nearest > 0 else 0
    return tuple(battle.grid.squares(seen.mask & ~too_near)) if farthest >= 0 else ()


def burst(battle: Battle, actor: str, target: str, radius: int) -> tuple[tuple[Square, ...], list[str]]:
    """The squares round a target, none for a radius of 0, and all there but the actor, the target first."""
    if not radius:
        return (), [target]
    area = tuple(in_sight(battle.grid.with_smoke(0), battle.squares[target], radius, battle.units[target].size))
    return area, [target, *(who for who in caught(battle, area) if who not in (actor, target))]


def friends_within(battle: Battle, who: str, reach: int) -> list[str]:
    """The creature itself, and its standing allies that near and in its line of sight."""
    near = [ally for ally in battle.allies(who) if battle.distance(who, ally) <= reach]
    return [who, *(ally for ally in near if battle.in_line(who, ally))]
