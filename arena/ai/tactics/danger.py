"""What the enemies around a creature can do to it, square by square."""

from arena.ai.tactics.values import Stakes
from arena.engine.map.squares import Square, gap
from arena.engine.map.terrain import Cover

_BEST_SHOT = 4
"""How far off a shooter is taken to stand, if it has the room."""

Opening = tuple[int, Cover | None, bool]
"""The range of a shot, or 0 for none; its cover, or None if out of sight; and whether the foe could close instead."""
_HAND_TO_HAND: Opening = (0, None, True)


class Foe:
    """One enemy, in sight or just out of it, with all that is asked of it for every square."""

    __slots__ = (
        *("id", "square", "size", "weight", "pace", "nearest", "farthest"),
        *("field", "walk", "ground", "stands", "elsewhere", "tolls"),
    )

    def __init__(self, stakes: Stakes, who: str, square: Square, weight: float) -> None:
        unit, grid, menace = stakes.known.units[who], stakes.known.grid, stakes.menace(who)
        self.id, self.square, self.size, self.weight = who, square, unit.size, weight
        self.pace, self.nearest, self.farthest = menace.pace, menace.nearest, menace.farthest
        self.field, body = grid.looks[square, unit.size]
        self.walk = grid.grounds[1, unit.flying].towards[body]
        self.ground = grid.grounds[unit.size, unit.flying]
        self.stands = self.ground.floods[square, max(0, self.pace), 0, 0, 0, 1].reached if unit.size > 1 else 0
        """For a large one, where its top left can get to and still attack."""
        self.elsewhere = -1.0
        """What its best blow at someone else would cost the side; negative until it is needed."""
        self.tolls: dict[Opening, tuple[float, float]] = {}
        """Its part of `Peril.at`, which is the same for all the squares that give it one opening."""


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
            damage = cost = 0.0
            for foe in self.foes:
                if opening := self._opening(foe, square, self._size, True):
                    suffered, dear = foe.tolls.get(opening) or self._toll(foe, opening)
                    damage += suffered
                    cost += dear
            found = self._found[square] = damage, min(cost, 1.5 * self._health * self._price)
        return found

    def _opening(self, foe: Foe, square: Square, size: int, exact: bool) -> Opening | None:
        """How a foe could get at someone on a square next turn, if it could. Cover counts only if `exact`."""
        apart, pace, farthest = gap(square, size, foe.square, foe.size) or 1, foe.pace, foe.farthest
        if apart > pace + farthest:
            return None
        index = square[1] * self._grid.width + square[0]
        arm = farthest if farthest < 2 else 2
        if foe.size == 1:
            closes = apart == 1 or foe.walk[index] - size + 1 <= pace + arm
        else:  # A large body cannot follow everywhere that a small one could.
            closes = bool(foe.stands & foe.ground.covering(self._grid.near[square, size, arm]))
        if farthest <= 2:
            return _HAND_TO_HAND if closes else None
        shot_from = apart if apart >= _BEST_SHOT else min(_BEST_SHOT, apart + pace)
        shot_from = farthest if shot_from > farthest else foe.nearest if shot_from < foe.nearest else shot_from
        if not foe.field >> index & 1:
            return shot_from, None, closes
        cover = self._grid.cover(foe.square, square, self.others) if exact and apart > 1 else Cover.NONE
        return shot_from, cover, closes

    def _blow(self, foe: Foe, target: str, opening: Opening) -> float:
        """The damage that a foe can expect to do through an opening."""
        (shot_from, cover, closes), threat, shot = opening, self._stakes.threat, 0.0
        if shot_from and cover is None:
            shot = self._stakes.temper.unseen * threat(foe.id, target, shot_from)
        elif shot_from and cover is not None:
            shot = threat(foe.id, target, shot_from, cover)
        return max(shot, threat(foe.id, target, foe.nearest)) if closes else shot

    def _toll(self, foe: Foe, opening: Opening) -> tuple[float, float]:
        damage = cost = 0.0
        if blow := foe.weight * self._blow(foe, self._stakes.actor, opening):
            mine, shared = min(blow, self._health) * self._price, self._stakes.temper.shared
            elsewhere = foe.elsewhere if foe.elsewhere >= 0 else self._best_other_target(foe)
            damage = blow * mine / (mine + elsewhere)
            cost = shared * mine + ((1 - shared) * (mine - elsewhere) if mine > elsewhere else 0.0)
        foe.tolls[opening] = damage, cost
        return damage, cost

    def _best_other_target(self, foe: Foe) -> float:
        stakes, best = self._stakes, 0.0
        for who, square in stakes.friends.items():
            opening = self._opening(foe, square, stakes.known.units[who].size, False)
            if opening and (blow := self._blow(foe, who, opening)):
                best = max(best, min(blow, stakes.health(who)) * stakes.price(who))
        foe.elsewhere = best
        return best
