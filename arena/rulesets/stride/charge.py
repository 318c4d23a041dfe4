"""A whole Run that ends in a blow (ST-4)."""

import attrs

from arena.kit import Action, Battle, Did, Forecast, Picks, Purpose, Reach, Shift, Slot, Square, Step, Walk
from arena.kit.forecasts import one_of
from arena.kit.grid import Mask, Path, distance, free_movement, gap
from arena.kit.props import PropKind, prop_squares
from arena.kit.state import per_state
from arena.rulesets.stride.abilities import CombatAbility
from arena.rulesets.stride.attacks import MeleeAttack, forecast_attack
from arena.rulesets.stride.movement import defence_note
from arena.rulesets.stride.state import MoveState, loadout_of, stats_of
from arena.rulesets.stride.weapons import why_unavailable


def _contact(reach: Reach, target: str) -> tuple[int, Mask]:
    """The squares beside the target that cost least to get to, whether or not a friend is on them."""
    battle = reach.battle
    grid, unit = battle.grid, battle.units[reach.who]
    beside = grid.near[battle.squares[target], battle.units[target].size, 1]
    return reach.flood.nearest(grid.grounds[unit.size, unit.flying].covering(beside))


def _plainly_out_of_range(battle: Battle, actor: str, target: str, run: int) -> bool:
    """Whether it is too far or too near, judged on the bare map, whose floods are seldom new."""
    grid, unit, left = battle.grid, battle.units[actor], max(0, run - battle.turn.spent)
    ground = grid.grounds[unit.size, unit.flying]
    bare = ground.floods[battle.squares[actor], run, 0, 0, 0, 1]
    cost, contact = bare.nearest(ground.covering(grid.near[battle.squares[target], battle.units[target].size, 1]))
    if not contact or cost > left:
        return True
    if cost >= left - 1:
        return False
    in_the_way = ground.covering(battle.opposed(actor) | prop_squares(battle, PropKind.FIXTURE))
    return not in_the_way & grid.mask(bare.path(next(iter(grid.squares(contact)))))


def _end_square(battle: Battle, actor: str, target: str, run: int) -> Square | None:
    """Where a charge would end, or None if the shortest way into contact is not Run - 1 or Run points."""
    turn, there = battle.turn, battle.squares[target]
    if gap(turn.origin, battle.units[actor].size, there, battle.units[target].size) <= 1:
        return None
    if _plainly_out_of_range(battle, actor, target, run):
        return None
    longest = _shortest_from_start(battle, actor, target, run) if turn.spent else run
    if longest < run - 1:
        return None
    reach = battle.reach(actor)
    cost, contact = _contact(reach, target)
    if not contact or not run - 1 <= turn.spent + cost <= longest:
        return None
    free = battle.grid.squares(contact & reach.ends if cost else contact)
    return min(free, key=lambda at: abs(at[0] - there[0]) + abs(at[1] - there[1]), default=None)


@per_state
def _end_squares(battle: Battle, actor: str) -> dict[str, Square]:
    """For each foe whom it can charge."""
    run = stats_of(battle, actor).run
    near = [foe for foe, apart in battle.ranges(actor).items() if battle.turn.spent + apart - 1 <= run]
    return {foe: end for foe in near if (end := _end_square(battle, actor, foe, run))}


def _shortest_from_start(battle: Battle, actor: str, target: str, run: int) -> int:
    earlier = battle.clone()
    earlier.place(actor, battle.turn.origin)
    cost, contact = _contact(Reach(earlier, actor, free_movement(run)), target)
    return cost if contact else run


@attrs.frozen
class ChargeAttack(Step, tag="stride.Impact"):
    """The blow at the end of a charge, if the run got there."""

    who: str
    target: str

    def run(self, battle: Battle) -> None:
        who, target = self.who, self.target
        if not battle.standing(who):
            return
        if target not in battle.enemies_within(who, 1, 1):
            battle.emit(Did(who, "is brought up short of", target, rule="ST-4"))
            return
        MeleeAttack(who, target, loadout_of(battle, who).melee.name, charging=True).declare(battle)


class Charge(Action):
    """Run to an enemy a whole Run away, and strike."""

    id = "charge"
    group = "Attacks"
    cost = "run + action"
    rule = "ST-4"
    purpose = Purpose.ATTACK

    def __init__(self, ability: CombatAbility, physique: int) -> None:
        self.ability, self.variant, self.label = ability, ability.name, f"Charge ({ability.name})"
        self.help = f"Spend your whole Run on the shortest way to a foe: damage +{physique}, difficulty +2."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        state = battle.get(actor, MoveState)
        if state.weaving or state.rooted:
            return "fighting on the move"
        return why_unavailable(battle, actor, self.ability)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        run = stats_of(battle, actor).run
        why = f"no enemy is a full run ({run} or {run + 1} squares) from where this turn began"
        return None if picks else one_of(_end_squares(battle, actor), why)

    def _path(self, battle: Battle, actor: str, target: str) -> Path:
        return battle.reach(actor).cheapest(_end_squares(battle, actor)[target])

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        path = self._path(battle, actor, picks[0])
        profile = MeleeAttack(actor, picks[0], self.variant, charging=True).profile(battle)
        end = path[-1] if path else battle.squares[actor]
        effects = tuple(forecast_attack(battle, actor, picks[0], self.ability, profile, end))
        if not path:
            return Forecast(effects, profile.checks)
        notes, risks = (defence_note(distance(battle.turn.origin, end)),), battle.reach(actor).risks(path)
        return Forecast((*effects, Shift(actor, end)), profile.checks, notes, path=path, risks=risks)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        path = self._path(battle.known(), actor, picks[0])
        battle.push(Walk(actor, path, heedless=True), ChargeAttack(actor, picks[0]))
