"""How far a fight could go: which triggers could fire, and where each unit could then get to."""

from arena.engine.map.grid import grid_of
from arena.engine.map.masks import Mask
from arena.engine.map.squares import footprint
from arena.engine.map.terrain import BARS, BOULDER, BY_GLYPH, EXIT, FLOOR, TERRAINS
from arena.engine.state.arrivals import enter
from arena.engine.state.setup import Setup
from arena.engine.state.triggers import Trigger, When
from arena.engine.turns.start import deploy

_CLEARED = str.maketrans({one.glyph: FLOOR.glyph for one in TERRAINS if one.movable or one is BOULDER})


class Prospect:
    """Takes the hopeful view: whatever can be pushed or broken is gone, and a way that opens never shuts."""

    def __init__(self, setup: Setup) -> None:
        self.battle = battle = deploy(setup, 0)
        """With everyone who could come on the map."""
        self.grid = grid_of(tuple(row.translate(_CLEARED) for row in battle.grid.rows), setup.terms.sight)
        self.exits = self.grid.where[EXIT]
        self.unfired = dict(enumerate(setup.triggers))
        """The triggers that nothing sets off, by their place in the setup."""
        for recruit in battle.waiting:
            enter(battle, recruit)
        self.reachable = self._reachable()
        """Every square that each unit could come to fill."""
        while due := [index for index, trigger in self.unfired.items() if self._can_fire(trigger.when)]:
            for index in due:
                self._fire(self.unfired.pop(index))
            self.reachable = self._reachable()

    def _can_fire(self, when: When) -> bool:
        battle, units = self.battle, self.battle.units
        if when.lever:
            return any(reach & self.grid.near[when.lever, 1, 1] for reach in self.reachable.values())
        if when.plate:
            walkers = (reach for who, reach in self.reachable.items() if not units[who].flying)
            weighed = battle.grid[when.plate] is not self.grid[when.plate]
            return weighed or any(reach & self.grid.bit(when.plate) for reach in walkers)
        if when.enters:
            counted = (who for who in self.reachable if not when.who or who in when.who or units[who].team in when.who)
            squares = self.grid.mask(when.enters)
            return any(self.reachable[who] & squares for who in counted)
        return not any(one.id in (*when.falls, when.below) for one in battle.reserves)

    def _fire(self, trigger: Trigger) -> None:
        opened = {square: FLOOR for square in trigger.gate if self.grid[square] is BARS}
        for change in trigger.terrain:
            terrain = BY_GLYPH[change.becomes.translate(_CLEARED)]
            better = (at for at in change.squares if terrain.cost or terrain.flyable > self.grid[at].flyable)
            opened |= dict.fromkeys(better, terrain)
        self.grid = self.grid.with_terrain(opened)
        self.exits |= self.grid.where[EXIT]
        self.battle.grid = self.battle.grid.with_terrain(opened)
        for who in trigger.arrive:
            if reserve := self.battle.take_reserve(who):
                enter(self.battle, reserve)

    def _reachable(self) -> dict[str, Mask]:
        grid, reachable = self.grid, {}
        known: dict[tuple[int, ...], list[tuple[Mask, Mask]]] = {}
        for who, square in self.battle.squares.items():
            unit = self.battle.units[who]
            regions = known.setdefault(unit.ground_key, [])
            if not any(corners & grid.bit(square) for corners, _ in regions):
                ground = grid.grounds[unit.ground_key]
                filled = corners = ground.regions[square]
                for x, y in footprint((0, 0), unit.size):
                    filled |= (corners & ~ground.tight) << (y * grid.width + x)
                regions.append((corners, filled))
            reachable[who] = next(filled for corners, filled in regions if corners & grid.bit(square))
        return reachable
