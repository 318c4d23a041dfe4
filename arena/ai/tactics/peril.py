"""What the enemies around a creature can do to it, square by square."""

from arena.ai.tactics.stakes import Stakes
from arena.engine.squares import Square, gap
from arena.engine.terrain import Cover

_BEST_SHOT = 4
"""How far off a shooter is taken to stand, if it has the room."""


class Foe:
    """One enemy, in sight or just out of it, with all that is asked of it for every square."""

    __slots__ = ("elsewhere", "farthest", "field", "id", "nearest", "pace", "size", "square", "walk", "weight")

    def __init__(self, stakes: Stakes, who: str, square: Square, weight: float) -> None:
        unit, grid, menace = stakes.known.units[who], stakes.known.grid, stakes.menace(who)
        self.id, self.square, self.size, self.weight = who, square, unit.size, weight
        self.pace, self.nearest, self.farthest = menace.pace, menace.nearest, menace.farthest
        self.field, body = grid.looks[square, unit.size]
        self.walk = grid.grounds[1, unit.flying].towards[body]
        self.elsewhere = -1.0
        """What its best blow at someone else would cost the side; negative until it is needed."""


class Peril:
    def __init__(self, stakes: Stakes) -> None:
        known, actor = stakes.known, stakes.actor
        self._stakes, self._grid, self._size = stakes, known.grid, known.units[actor].size
        self.others = known.bodies() & ~known.grid.near[known.squares[actor], self._size, 0]
        """The squares that everyone else fills."""
        self.foes = [Foe(stakes, who, square, 1.0) for who, square in stakes.foes.items()]
        self.foes += [Foe(stakes, who, square, stakes.temper.unseen) for who, square in stakes.lurkers.items()]
        self._health, self._price = stakes.health(actor), stakes.price(actor)
        self._found: dict[Square, tuple[float, float]] = {}

    def at(self, square: Square) -> tuple[float, float]:
        """The damage expected there, and its cost: little, where the foe would have struck someone anyway."""
        found = self._found.get(square)
        if found is None:
            actor, shared, health, price = self._stakes.actor, self._stakes.temper.shared, self._health, self._price
            damage = cost = 0.0
            for foe in self.foes:
                if blow := foe.weight * self._blow(foe, actor, square, self._size):
                    mine = (blow if blow < health else health) * price
                    elsewhere = foe.elsewhere if foe.elsewhere >= 0 else self._best_other_target(foe)
                    damage += blow * mine / (mine + elsewhere)
                    cost += shared * mine + ((1 - shared) * (mine - elsewhere) if mine > elsewhere else 0.0)
            found = self._found[square] = damage, min(cost, 1.5 * health * price)
        return found

    def _blow(self, foe: Foe, target: str, square: Square, size: int) -> float:
        """The damage that a foe can expect to do next turn to someone on a square."""
        apart, pace, farthest = gap(square, size, foe.square, foe.size) or 1, foe.pace, foe.farthest
        if apart > pace + farthest:
            return 0.0
        index, threat = square[1] * self._grid.width + square[0], self._stakes.threat
        walk = 1 if apart == 1 else foe.walk[index] - size + 1
        if farthest <= 2:
            return threat(foe.id, target, foe.nearest) if walk <= pace + farthest else 0.0
        shot_from = apart if apart >= _BEST_SHOT else min(_BEST_SHOT, apart + pace)
        shot_from = farthest if shot_from > farthest else foe.nearest if shot_from < foe.nearest else shot_from
        if not foe.field >> index & 1:
            shot = self._stakes.temper.unseen * threat(foe.id, target, shot_from)
        elif apart > 1 and target == self._stakes.actor:
            shot = threat(foe.id, target, shot_from, self._grid.cover(foe.square, square, self.others))
        else:
            shot = threat(foe.id, target, shot_from, Cover.NONE)
        return max(shot, threat(foe.id, target, foe.nearest)) if walk <= pace + 2 else shot

    def _best_other_target(self, foe: Foe) -> float:
        stakes, best = self._stakes, 0.0
        for who, square in stakes.friends.items():
            if blow := self._blow(foe, who, square, stakes.known.units[who].size):
                best = max(best, min(blow, stakes.health(who)) * stakes.price(who))
        foe.elsewhere = best
        return best
