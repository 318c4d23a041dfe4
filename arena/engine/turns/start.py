"""From a setup and a seed to a battle waiting on its first decision."""

import attrs

from arena.engine.dice.rolling import SeededDice, derive_seed
from arena.engine.errors import ArenaError
from arena.engine.features.rockfalls import place_rockfalls
from arena.engine.features.triggers import install
from arena.engine.map.grid import grid_of
from arena.engine.map.terrain import FLOOR, ROCKFALL
from arena.engine.state.arrivals import enter, roll_initiative
from arena.engine.state.components import Sighting
from arena.engine.state.knowledge import look
from arena.engine.state.setup import Setup
from arena.engine.turns.playable import PlayableBattle


def start(setup: Setup, seed: int) -> PlayableBattle:
    battle = deploy(setup, seed)
    roll_initiative(battle, battle.units)
    open_fight(battle)
    return battle


def deploy(setup: Setup, seed: int) -> PlayableBattle:
    """Everyone and everything in place, and nothing rolled yet."""
    rows = tuple(row.replace(ROCKFALL.glyph, FLOOR.glyph) for row in setup.rows)
    battle = PlayableBattle(setup.terms, grid_of(rows, setup.terms.sight), SeededDice(derive_seed(seed, "dice")), seed)
    place_rockfalls(battle, setup.rows)
    install(battle, setup.triggers)
    battle.reserves = setup.reserves
    for placed in setup.props:
        battle.put(placed.id, placed.prop)
        if placed.sheet is not None:
            battle.put(placed.id, attrs.evolve(placed.prop, note=battle.rules.describe_prop(placed.sheet)))
            battle.put(placed.id, placed.sheet)
    for recruit in setup.recruits:
        if recruit.arrives <= 1 and not enter(battle, recruit):
            raise ArenaError(f"there is no room on the map for {recruit.id!r}")
    battle.waiting = tuple(recruit for recruit in setup.recruits if recruit.arrives > 1)
    battle.waves = tuple(sorted({(recruit.team, recruit.arrives) for recruit in battle.waiting}))
    for team in battle.teams:
        roster = (who for who in battle.units if not battle.on_side(who, team))
        battle.memory[team] = {who: Sighting(battle.health[who]) for who in roster}
    return battle


def open_fight(battle: PlayableBattle) -> None:
    battle.rules.begin(battle)
    look(battle)
    battle.unsettled = True
    battle.advance()
