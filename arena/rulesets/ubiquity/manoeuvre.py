"""What every manoeuvre has in common: when it is open, and what taking it does to the turn (UB-3)."""

from arena.kit import Action, Battle, Picks, Square
from arena.kit.grid import Path
from arena.rulesets.ubiquity.injury import release
from arena.rulesets.ubiquity.state import Plight, Sights, Stance, Winded


def no_manoeuvre(battle: Battle, actor: str, upright: bool = True) -> str | None:
    turn = battle.turn
    if turn.acted:
        return "this turn's manoeuvre is lost" if battle.get(actor, Stance).idle else "one manoeuvre a turn"
    if turn.spent and battle.health[actor].hp <= 0:
        return "at Health 0 you move or act, not both"
    plight = battle.get(actor, Plight)
    return "you are pinned" if plight.pinned else "you are prone" if upright and plight.prone else None


def no_dash(battle: Battle, actor: str, sprinting: bool = False) -> str | None:
    """Why it cannot run, sprint or charge."""
    if battle.health[actor].hp <= 0:
        return "at Health 0 you move or act, not both"
    if battle.get(actor, Plight).holder:
        return "you are held"
    winded = battle.get(actor, Winded)
    if not winded.rest or (sprinting and 0 < winded.sprints < battle.sheets[actor].body):
        return None
    return f"resting after a sprint: {winded.rest} more"


def commit(battle: Battle, actor: str, passive: bool = False, bonus: int = 0, rooted: bool = False) -> None:
    """Use up the manoeuvre. A move comes whole before it or after it, so one that has begun is over."""
    battle.act()
    battle.put(actor, Stance(passive, bonus, pace=0 if rooted or battle.turn.spent else 1))
    battle.drop(actor, Sights)


def path_beside(view: Battle, actor: str, square: Square, size: int = 1, least: int = 1) -> Path:
    """The cheapest way, in what is left of its move, to a square beside a body and at least that far from its own."""
    reach, grid, unit = view.reach(actor), view.grid, view.units[actor]
    ground, (x, y) = grid.grounds[unit.size, unit.flying], reach.origin
    beside = ground.covering(grid.near[square, size, 1]) & ~ground.covering(grid.near[square, size, 0])
    _, ends = reach.flood.nearest(beside & reach.ends & ~grid.near[reach.origin, 1, least - 1])
    return reach.cheapest(min(grid.squares(ends), key=lambda at: abs(at[0] - x) + abs(at[1] - y))) if ends else ()


class Manoeuvre(Action):
    cost = "manoeuvre"
    upright = True
    """Whether it needs the actor on its feet."""
    passive = False
    bonus = 0
    """To defence."""
    rooted = False
    """Whether it leaves no move afterwards."""

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return no_manoeuvre(battle, actor, self.upright)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        release(battle, actor)
        commit(battle, actor, self.passive, self.bonus, self.rooted)
        self.carry_out(battle, actor, picks)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        raise NotImplementedError
