"""An enemy's next turn, begun on a copy of a view, and the worst that it could do in it to one creature."""

from collections.abc import Iterator
from itertools import islice, pairwise
from math import inf

import attrs

from arena.engine.actions.action import Action, Aimed, Purpose
from arena.engine.actions.forecast import Alter, Harm, Remove
from arena.engine.actions.slots import Pick, Picks, Slot, SlotKind
from arena.engine.features.chain import flammable
from arena.engine.map.masks import Mask, Memo
from arena.engine.map.squares import Square, distance, gap
from arena.engine.map.terrain import CHASM, ICE, KEG, Cover
from arena.engine.state.battle import Battle
from arena.engine.state.reach import Reach
from arena.engine.turns.loop import TakeTurn

_HOSTILE = (Purpose.ATTACK, Purpose.CONTROL)
_LONGEST_PUSH = 3
_MOST_PICKS = 8


@attrs.frozen
class Blow:
    """The effects on the victim of one action, taken from one square."""

    label: str
    stand: Square
    harm: Harm | None
    removal: Remove | None
    blast: bool
    """It sets off a keg, which only one enemy can."""

    @property
    def mean(self) -> float:
        return self.harm.odds.mean if self.harm else 0.0

    @property
    def forced(self) -> float:
        return self.removal.chance if self.removal else 0.0


class EnemyTurn:
    """`battle` waits on the enemy's command. The victim is off the map, to be put on each square that is asked of."""

    def __init__(self, battle: Battle, victim: str, vacated: Mask) -> None:
        self.battle, self.victim, self.enemy = battle, victim, battle.turn.actor
        self.origin, self.size = battle.squares[self.enemy], battle.units[self.enemy].size
        actions = [one for one in TakeTurn(self.enemy).actions(battle) if one.purpose in _HOSTILE]
        self._spans = sorted({one.span for one in actions if one.span})
        self._farthest = max(map(_farthest, actions), default=inf)
        battle.place(victim, None)
        reach = Reach(battle, self.enemy)
        self._flood, self._rings = reach.flood, reach.flood.rings[: max(0, reach.movement.keeping_action) + 1]
        self._stands = (reach.ends | (vacated if self.size == 1 else 0) | self._rings[0]) & sum(self._rings)
        self._ground = battle.grid.grounds[battle.units[self.enemy].ground_key]
        enemy = self.enemy
        self._threat = Memo[int, float](lambda far: battle.rules.threat(battle, enemy, victim, far, Cover.NONE), 1000)

    def blows(self, square: Square, taken: Mask) -> list[Blow]:
        """All that it could do to the victim on that square, from its likeliest squares but those that are taken."""
        grid, size = self.battle.grid, self.battle.units[self.victim].size
        hazardous = self._hazardous(square)
        farthest = inf if hazardous else self._farthest
        if gap(self.origin, self.size, square, size) - len(self._rings) > farthest:
            return []
        free = self._stands & ~self._ground.covering(taken | grid.near[square, size, 0])
        likely = dict.fromkeys(self._likely_stands(square, free, hazardous))
        stands = (stand for stand in likely if gap(stand, self.size, square, size) <= farthest)
        return [blow for stand in stands for blow in self._blows_from(stand, square, hazardous)]

    def _hazardous(self, square: Square) -> bool:
        """Whether the ground there makes it matter from which side a blow comes."""
        battle, grid = self.battle, self.battle.grid
        size = battle.units[self.victim].size
        if battle.terms.ground_acts and grid.near[square, size, 1] & (grid.where[ICE] | grid.where[KEG]):
            return True
        underfoot = grid.near[square, size, 0] & (grid.breakable | flammable(battle)) if battle.terms.ground_acts else 0
        return bool(underfoot or grid.near[square, size, _LONGEST_PUSH] & grid.where[CHASM])

    def _bands(self, square: Square, free: Mask) -> dict[int, Mask]:
        """Its free squares, by how far they are from the victim."""
        near, size = self.battle.grid.near, self.battle.units[self.victim].size
        apart, walk = gap(self.origin, self.size, square, size), len(self._rings)
        least = max(1, apart - walk)
        within = [free & self._ground.covering(near[square, size, far]) for far in range(least - 1, apart + walk + 1)]
        return {far: band for far, (inner, outer) in enumerate(pairwise(within), least) if (band := outer & ~inner)}

    def _likely_stands(self, square: Square, free: Mask, hazardous: bool) -> Iterator[Square]:
        """Where it is, the best of its squares by `Ruleset.threat`, and the nearest in each span of its actions."""
        battle, grid = self.battle, self.battle.grid
        size = battle.units[self.victim].size
        if free & grid.bit(self.origin):
            yield self.origin
        free &= self._ground.covering(grid.looks[square, size][0] | grid.near[square, size, 1])
        bands = self._bands(square, free)
        best = max([self._threat[far] for far in bands], default=0.0)
        wanted = [sum([band for far, band in bands.items() if self._threat[far] == best])]
        wanted += [sum([band for far, band in bands.items() if least <= far <= most]) for least, most in self._spans]
        for squares in dict.fromkeys(wanted):
            yield from self._clearest(squares, square)
        if hazardous:
            yield from grid.squares(bands.get(1, 0))

    def _clearest(self, squares: Mask, square: Square) -> list[Square]:
        """The nearest of these squares, and the nearest that leaves the victim the least cover."""
        battle, found, least = self.battle, list[Square](), Cover.THREE_QUARTERS + 1
        for ring in self._rings if squares else ():
            for stand in battle.grid.squares(ring & squares) if ring & squares else ():
                cover = battle.cover(self.enemy, self.victim, stand, square)
                if cover < least:
                    found, least = [*found[:1], stand], cover
                if least == Cover.NONE:
                    return found
        return found

    def _blows_from(self, stand: Square, square: Square, hazardous: bool) -> Iterator[Blow]:
        battle = self.battle.clone()
        if stand != self.origin:
            if occupant := battle.at(stand):
                battle.place(occupant, None)
            battle.spend(self._flood.nearest(battle.grid.bit(stand))[0])
            battle.place(self.enemy, stand)
        battle.place(self.victim, square)
        apart = battle.distance(self.enemy, self.victim)
        for action in TakeTurn(self.enemy).actions(battle):
            wanted = action.purpose in _HOSTILE or (hazardous and action.group == "Ground")
            nearest = action.span[0] if action.span else 0
            if not wanted or not nearest <= apart <= _farthest(action) or action.blocked(battle, self.enemy):
                continue
            for picks in islice(self._aims(battle, action, ()), _MOST_PICKS):
                forecast = action.forecast(battle, self.enemy, picks)
                harm = next((one for one in forecast.harms if one.target == self.victim), None)
                removals = (one for one in forecast.effects if isinstance(one, Remove) and one.target == self.victim)
                if not forecast.delay:
                    blast = any(isinstance(one, Alter) and one.what == "blast" for one in forecast.effects)
                    yield Blow(" + ".join((action.label, *forecast.relics)), stand, harm, next(removals, None), blast)

    def _aims(self, battle: Battle, action: Action, picks: Picks) -> Iterator[Picks]:
        slot = action.slot(battle, self.enemy, picks)
        if slot is None:
            yield picks
        elif slot.fillable:
            for pick in self._options(battle, slot):
                yield from self._aims(battle, action, (*picks, pick))

    def _options(self, battle: Battle, slot: Slot) -> list[Pick]:
        """Those that could bear on the victim."""
        victim, square = self.victim, battle.squares[self.victim]
        match slot.kind:
            case SlotKind.CREATURE:
                return [victim] if victim in slot.options else []
            case SlotKind.CREATURES if victim not in slot.options:
                return []
            case SlotKind.CREATURES:
                others = [who for who in slot.options if who != victim]
                return [(victim,) * slot.most if slot.repeats else (victim, *others[: max(0, slot.least - 1)])]
            case SlotKind.AREA | SlotKind.SQUARE:
                kegs = battle.grid.squares(battle.grid.where[KEG] & battle.grid.near[square, 1, 2])
                nearest = square if square in slot.options else min(slot.options, key=lambda at: distance(at, square))
                return [nearest, *(keg for keg in kegs if keg in slot.options and keg != nearest)]
        return list(slot.options)


def _farthest(action: Action) -> float:
    """Only a target picked in the usual way is surely within the span. An area or a war machine can reach further."""
    return action.span[1] if action.span and type(action).slot is Aimed.slot else inf
