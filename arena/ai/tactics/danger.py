"""What the enemies around a creature can do to it, square by square: a rough and quick `Decision.danger`."""

from functools import cached_property

from arena.ai.tactics.values import Values
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Square, gap
from arena.engine.map.terrain import Cover

_SHOOTING_RANGE = 4
"""How far off a shooter is taken to stand, if it has the room."""

Opening = tuple[int, Cover | None, bool]
"""The range of a shot, or 0 for none; its cover, or None if it must move first; and whether it could close instead."""
_MELEE: Opening = (0, None, True)


class Foe:
    """One enemy, in sight or just out of it, with all that is asked of it for every square."""

    def __init__(self, values: Values, who: str, square: Square, weight: float) -> None:
        unit, grid, menace = values.known.units[who], values.known.grid, values.menace(who)
        self._values, self._ground = values, grid.grounds[unit.ground_key]
        self.id, self.square, self.size, self.weight = who, square, unit.size, weight * values.spell_factor(who)
        self.pace, self.nearest, self.farthest = max(0, menace.pace), menace.nearest, menace.farthest
        self.field = grid.looks[square, unit.size][0]
        self.elsewhere = -1.0
        """What its best blow at someone else would cost the side; negative until it is needed."""
        self.by_opening: dict[Opening, tuple[float, float]] = {}
        """Its part of `DangerMap.at`, which is the same for all the squares that give it one opening."""

    @cached_property
    def stands(self) -> Mask:
        """The squares that it can fill and still attack. The actor's friends are in its way."""
        values, ground, near = self._values, self._ground, self._values.known.grid.near
        others = values.known.bodies(values.actor) & near[self.square, self.size, self.pace]
        friends = others & ~values.known.opposed(values.actor)
        flood = ground.floods[self.square, self.pace, ground.covering(friends), 0, 0, 1]
        stands = flood.reached & ~ground.covering(others & ~near[self.square, self.size, 0])
        for _ in range(self.size - 1):
            stands |= stands << 1
            stands |= stands << ground.width
        return stands

    @cached_property
    def strikes(self) -> Mask:
        """The squares that it can strike hand to hand."""
        threat, actor, squares = self._values.threat, self._values.actor, self._ground.spread(self.stands)
        long = self.farthest > 1 and threat(self.id, actor, 2, Cover.NONE) >= threat(self.id, actor, 1, Cover.NONE)
        return self._ground.spread(squares) if long else squares


class DangerMap:
    """The damage that one creature can expect on each square before its next turn."""

    def __init__(self, values: Values) -> None:
        known, actor = values.known, values.actor
        self._values, self._grid, self._size = values, known.grid, known.units[actor].size
        self.others = known.bodies(actor)
        """The squares that everyone else fills."""
        self.foes = [Foe(values, who, square, 1.0) for who, square in values.foes.items()]
        self.foes += [Foe(values, who, square, values.temper.unseen) for who, square in values.unseen_foes.items()]
        self._most = values.kill_value(actor)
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
            found = self._found[square] = damage, cost / (1 + cost / (2 * self._most))
        return found

    def struck(self, within: int) -> Mask:
        """The squares on which a blade could reach it, of those this near."""
        squares, here = 0, self._values.known.squares[self._values.actor]
        for foe in self.foes:
            if foe.farthest <= 2 and gap(here, self._size, foe.square, foe.size) <= within + foe.pace + 2:
                squares |= foe.strikes
        return squares

    def _opening(self, foe: Foe, square: Square, size: int, exact: bool) -> Opening | None:
        """How a foe could get at someone on a square next turn, if it could. Cover counts only if `exact`."""
        apart, pace, farthest = gap(square, size, foe.square, foe.size) or 1, foe.pace, foe.farthest
        if apart > pace + farthest:
            return None
        body = self._grid.near[square, size, 0]
        closes = apart == 1 or (apart <= pace + 2 and bool(foe.strikes & body))
        if farthest <= 2:
            return _MELEE if closes else None
        shot_from = apart if apart >= _SHOOTING_RANGE else min(_SHOOTING_RANGE, apart + pace)
        shot_from = farthest if shot_from > farthest else foe.nearest if shot_from < foe.nearest else shot_from
        if not foe.field & body:
            return (shot_from, None, closes) if closes or foe.stands & self._grid.looks[square, size][0] else None
        cover = self._grid.cover(foe.square, square, self.others) if exact and apart > 1 else Cover.NONE
        return shot_from, cover, closes

    def _damage(self, foe: Foe, target: str, opening: Opening) -> float:
        """The damage that a foe can expect to do through an opening."""
        (shot_from, cover, closes), threat = opening, self._values.threat
        shot = threat(foe.id, target, shot_from, cover or Cover.NONE) if shot_from else 0.0
        shot *= self._values.temper.corner if cover is None else 1
        return foe.weight * (max(shot, threat(foe.id, target, foe.nearest, Cover.NONE)) if closes else shot)

    def _damage_and_cost(self, foe: Foe, opening: Opening) -> tuple[float, float]:
        values, damage, cost = self._values, 0.0, 0.0
        if blow := self._damage(foe, values.actor, opening):
            mine, shared = values.loss(values.actor, blow), values.temper.shared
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
                best = max(best, values.loss(who, blow))
        foe.elsewhere = best
        return best
