"""The base of every manoeuvre: when it can be taken, and what taking it does to the turn (UB-3)."""

from arena.kit import Battle, Picks, Square
from arena.kit.grid import Path
from arena.kit.vocabulary import MainAction
from arena.rulesets.ubiquity.conditions import release_hold
from arena.rulesets.ubiquity.state import Aiming, Fatigue, Impairments, Stance


def why_no_manoeuvre(battle: Battle, who: str, needs_standing: bool = True) -> str | None:
    turn = battle.turn
    if turn.acted:
        return "this turn's manoeuvre is lost" if battle.get(who, Stance).idle else "one manoeuvre a turn"
    if turn.spent and battle.health[who].hp <= 0:
        return "at Health 0 you move or act, not both"
    impairments = battle.get(who, Impairments)
    return "you are pinned" if impairments.pinned else "you are prone" if needs_standing and impairments.prone else None


def why_no_running(battle: Battle, actor: str, sprinting: bool = False) -> str | None:
    """Why it cannot run, sprint or charge."""
    if battle.health[actor].hp <= 0:
        return "at Health 0 you move or act, not both"
    if battle.get(actor, Impairments).holder:
        return "you are held"
    fatigue = battle.get(actor, Fatigue)
    if not fatigue.rest or (sprinting and 0 < fatigue.sprints < battle.sheets[actor].body):
        return None
    return f"resting after a sprint: {fatigue.rest} more"


def spend_manoeuvre(battle: Battle, actor: str, passive: bool = False, bonus: int = 0, ends_move: bool = False) -> None:
    """Use up the manoeuvre. A move comes whole before it or after it, so one that has begun is over."""
    battle.act()
    battle.put(actor, Stance(passive, bonus, pace=0 if ends_move or battle.turn.spent else 1))
    battle.drop(actor, Aiming)


def path_beside(view: Battle, actor: str, square: Square, size: int = 1, least: int = 1) -> Path:
    """The cheapest way, in what is left of its move, to a square beside a body and at least that far from its own."""
    reach, grid, unit = view.reach(actor), view.grid, view.units[actor]
    ground, (x, y) = grid.grounds[unit.size, unit.flying], reach.origin
    beside = ground.covering(grid.near[square, size, 1]) & ~ground.covering(grid.near[square, size, 0])
    _, ends = reach.flood.nearest(beside & reach.ends & ~grid.near[reach.origin, 1, least - 1])
    return reach.cheapest(min(grid.squares(ends), key=lambda at: abs(at[0] - x) + abs(at[1] - y))) if ends else ()


class Manoeuvre(MainAction):
    """An action that takes the turn's one manoeuvre. A subclass supplies `carry_out`."""

    cost = "manoeuvre"
    needs_standing = True
    """Whether it needs the actor on its feet."""
    passive = False
    bonus = 0
    """To defence."""
    ends_move = False
    """Whether it leaves no move afterwards."""

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return why_no_manoeuvre(battle, actor, self.needs_standing)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        release_hold(battle, actor)
        spend_manoeuvre(battle, actor, self.passive, self.bonus, self.ends_move)
        self.carry_out(battle, actor, picks)
