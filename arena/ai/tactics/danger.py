"""What the enemies around a creature can do to it, square by square."""

from arena.ai.tactics.values import Values
from arena.engine.map.squares import Square, gap
from arena.engine.map.terrain import Cover

_SHOOTING_RANGE = 4
"""How far off a shooter is taken to stand, if it has the room."""

Opening = tuple[int, Cover | None, bool]
"""The range of a shot, or 0 for none; its cover, or None if out of sight; and whether the foe could close instead."""
_MELEE: Opening = (0, None, True)


class Foe:
    """One enemy, in sight or just out of it, with all that is asked of it for every square."""

    def __init__(self, values: Values, who: str, square: Square, weight: float) -> None:
        unit, grid, menace = values.known.units[who], values.known.grid, values.menace(who)
        self.id, self.square, self.size, self.weight = who, square, unit.size, weight
        self.pace, self.nearest, self.farthest = menace.pace, menace.nearest, menace.farthest
        self.field, body = grid.looks[square, unit.size]
        self.walk = grid.grounds[1, unit.flying].towards[body]
        self.ground = grid.grounds[unit.ground_key]
        self.stands = self.ground.floods[square, max(0, self.pace), 0, 0, 0, 1].reached if unit.size > 1 else 0
        """For a large one, where its top left can get to and still attack."""
        self.elsewhere = -1.0
        """What its best blow at someone else would cost the side; negative until it is needed."""
        self.by_opening: dict[Opening, tuple[float, float]] = {}
        """Its part of `DangerMap.at`, which is the same for all the squares that give it one opening."""


class DangerMap:
    """The damage that one creature can expect on each square before its next turn."""

    def __init__(self, values: Values) -> None:
        known, actor = values.known, values.actor
        self._values, self._grid, self._size = values, known.grid, known.units[actor].size
        self.others = known.bodies() & ~known.grid.near[known.squares[actor], self._size, 0]
        """The squares that everyone else fills."""
        self.foes = [Foe(values, who, square, 1.0) for who, square in values.foes.items()]
        self.foes += [Foe(values, who, square, values.temper.unseen) for who, square in values.unseen_foes.items()]
        self._health, self._price = values.health(actor), values.price(actor)
        self._found: dict[Square, tuple[float, float]] = {}

    def at(self, square: Square) -> tuple[float, float]:
        """The damage expected there, and its cost: little, where the foe would have struck someone anyway."""
        found = self._found.get(square)
        if found is None:
            damage = cost = 0.0
            for foe in self.foes:
                if opening := self._opening(foe, square, self._size, True):
                    suffered, price = foe.by_opening.get(opening) or self._damage_and_cost(foe, opening)
                    damage += suffered
                    cost += price
            found = self._found[square] = damage, min(cost, 1.5 * self._health * self._price)
        return found

    def _opening(self, foe: Foe, square: Square, size: int, exact: bool) -> Opening | None:
        """How a foe could get at someone on a square next turn, if it could. Cover counts only if `exact`."""
        apart, pace, farthest = gap(square, size, foe.square, foe.size) or 1, foe.pace, foe.farthest
        if apart > pace + farthest:
            return None
        index = square[1] * self._grid.width + square[0]
        melee_reach = farthest if farthest < 2 else 2
        if foe.size == 1:
            closes = apart == 1 or foe.walk[index] - size + 1 <= pace + melee_reach
        else:  # A large body cannot follow everywhere that a small one could.
            closes = bool(foe.stands & foe.ground.covering(self._grid.near[square, size, melee_reach]))
        if farthest <= 2:
            return _MELEE if closes else None
        shot_from = apart if apart >= _SHOOTING_RANGE else min(_SHOOTING_RANGE, apart + pace)
        shot_from = farthest if shot_from > farthest else foe.nearest if shot_from < foe.nearest else shot_from
        if not foe.field >> index & 1:
            return shot_from, None, closes
        cover = self._grid.cover(foe.square, square, self.others) if exact and apart > 1 else Cover.NONE
        return shot_from, cover, closes

    def _damage(self, foe: Foe, target: str, opening: Opening) -> float:
        """The damage that a foe can expect to do through an opening."""
        (shot_from, cover, closes), threat = opening, self._values.threat
        shot = threat(foe.id, target, shot_from, cover or Cover.NONE) if shot_from else 0.0
        shot *= self._values.temper.unseen if cover is None else 1
        return max(shot, threat(foe.id, target, foe.nearest, Cover.NONE)) if closes else shot

    def _damage_and_cost(self, foe: Foe, opening: Opening) -> tuple[float, float]:
        damage = cost = 0.0
        if blow := foe.weight * self._damage(foe, self._values.actor, opening):
            mine, shared = min(blow, self._health) * self._price, self._values.temper.shared
            elsewhere = foe.elsewhere if foe.elsewhere >= 0 else self._best_other_target(foe)
            damage = blow * mine / (mine + elsewhere)
            cost = shared * mine + ((1 - shared) * (mine - elsewhere) if mine > elsewhere else 0.0)
        foe.by_opening[opening] = damage, cost
        return damage, cost

    def _best_other_target(self, foe: Foe) -> float:
        values, best = self._values, 0.0
        for who, square in values.friends.items():
            opening = self._opening(foe, square, values.known.units[who].size, False)
            if opening and (blow := self._damage(foe, who, opening)):
                best = max(best, min(blow, values.health(who)) * values.price(who))
        foe.elsewhere = best
        return best
