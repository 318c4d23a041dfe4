"""A playable battle rebuilt from a view, for looking ahead without cheating."""

from typing import cast

from arena.engine.dice.distributions import d
from arena.engine.dice.rolling import SeededDice, derive_seed
from arena.engine.errors import ArenaError
from arena.engine.map.squares import Square, distance
from arena.engine.state.components import Down, Out, Sighting
from arena.engine.state.knowledge import look
from arena.engine.state.occupancy import fits, nearest_room
from arena.engine.state.view import View
from arena.engine.turns.loop import EndTurn, TakeTurn
from arena.engine.turns.playable import PlayableBattle

_LIKELY_SQUARES = 12


def imagine(view: View, seed: int) -> PlayableBattle:
    """Fresh dice, and each unseen enemy out of sight, near where it was last seen if it ever was.

    Only in the side's own turn: what a reaction interrupts is the enemy's business, and not in the view.
    """
    battle = cast("PlayableBattle", view.known).clone()
    if not battle.pending or not isinstance(battle.pending[-1], TakeTurn):
        raise ArenaError("a battle can be imagined only in the side's own turn")
    battle.dice, battle.seed = SeededDice(derive_seed(seed, "imagined")), seed
    battle.pending.insert(0, EndTurn(battle.turn.actor))
    for who in battle.units:
        if who not in battle.squares and not battle.find(who, Out):
            sighting = battle.memory[view.team][who]
            square = _guess(battle, view.team, who, sighting)
            battle.place(who, square)
            if square and sighting.down:
                battle.put(who, Down())
    for team in battle.teams:
        if team != view.team:
            battle.stirred[team] = battle.stirred[view.team]
            roster = (who for who in battle.units if not battle.on_side(who, team))
            battle.memory[team] = {who: Sighting(battle.health[who], battle.squares.get(who)) for who in roster}
            battle.seen[team] = frozenset(who for who in battle.all(Out) if not battle.on_side(who, team))
    look(battle)
    # A guess may have to lie in plain sight. It is noticed later, so that what the side may choose now stays the same.
    battle.seen[view.team] = view.known.seen[view.team]
    return battle


def _guess(battle: PlayableBattle, team: str, who: str, sighting: Sighting) -> Square | None:
    grid, unit, last = battle.grid, battle.units[who], sighting.square
    ground = grid.grounds[unit.ground_key]
    dark = ground.open & ~battle.fields[team][0]
    spots = list(grid.squares(dark & ~battle.swept[team] or dark or ground.open))
    if last is not None:
        spots = sorted(spots, key=lambda spot: distance(spot, last))[:_LIKELY_SQUARES]
    if not spots:
        return None
    spot = spots[(battle.dice.roll(d(1, 1000)) - 1) * len(spots) // 1000]
    return spot if fits(battle, unit, spot) else nearest_room(battle, unit, spot)
