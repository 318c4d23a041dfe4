"""What moving does to attack and defence (ST-3, ST-5)."""

from functools import lru_cache

import attrs

from arena.kit import Battle, Cover, Edge, Forecast, Movement, Square
from arena.kit.forecasts import closing, nearest_foe, stopped
from arena.kit.grid import distance, free_movement
from arena.kit.state import per_state
from arena.rulesets.stride.attack_rolls import MOVING_PENALTY, expected_damage
from arena.rulesets.stride.state import MoveState, Posture, Stats, attacker_posture, stats_of

_WALKING, _RUNNING = "walk: attack no harder", f"run: attack {MOVING_PENALTY} harder"
_ACTED, _ON_THE_MOVE = Movement(0, 0, "movement comes before the action"), Movement(0, 0, "fighting on the move")


def movement_left(battle: Battle, actor: str) -> Movement:
    if battle.turn.acted:
        return _ACTED
    state = battle.get(actor, MoveState)
    if state.weaving or state.rooted:
        return _ON_THE_MOVE
    return free_movement(stats_of(battle, actor).run - battle.turn.spent)


def begin_movement(battle: Battle, who: str) -> None:
    """At the start of its turn, the last one's movement stops counting."""
    old = battle.get(who, MoveState)
    new = MoveState(winded=old.weaving or old.rooted, rooted=old.reacted, off_balance=old.off_balance)
    if new == MoveState():
        battle.drop(who, MoveState)
    else:
        battle.put(who, new)


def record_distance(battle: Battle, who: str) -> None:
    """Keep count of how far it is from where its turn began. Being pushed in another's turn does not count."""
    if who == battle.turn.actor and who in battle.squares:
        moved = distance(battle.turn.origin, battle.squares[who])
        battle.put(who, _having_moved(battle.get(who, MoveState), moved))


@lru_cache(maxsize=256)
def _having_moved(state: MoveState, moved: int) -> MoveState:
    return attrs.evolve(state, moved=moved)


def _damage_at(attacker: Stats, as_attacker: Posture, target: Posture, apart: int) -> float:
    """Expected damage, from the distance nearest to this one at which the attacker fights."""
    return expected_damage(as_attacker, attacker.equipment, target, closing(attacker.menace, apart)[0], Cover.NONE)


def forecast_posture(battle: Battle, who: str, as_attacker: Posture, as_target: Posture, label: str) -> Edge:
    """Against the nearest foe, what it would gain by attacking and being attacked in these postures."""
    nearest = nearest_foe(battle, who)
    if nearest is None:
        return Edge(who, label=label)
    foe, apart = nearest
    own, other = stats_of(battle, who), stats_of(battle, foe)
    attack, now = 0.0, attacker_posture(battle, who)
    if as_attacker != now:
        attack = _damage_at(own, as_attacker, other.posture, apart) - _damage_at(own, now, other.posture, apart)
    enemy = attacker_posture(battle, foe)
    defence = stopped(_damage_at(other, enemy, own.posture, apart), _damage_at(other, enemy, as_target, apart))
    return Edge(who, attack, defence, label=label)


@lru_cache(maxsize=128)
def defence_note(moved: int) -> str:
    return f"{moved} away: {moved // 2 if moved > 1 else 'no'} harder to hit"


def move_forecast(battle: Battle, actor: str, to: Square, cost: int) -> Forecast:
    ran = battle.turn.spent + cost > stats_of(battle, actor).walk
    return _forecast_move(battle, actor, distance(battle.turn.origin, to), ran)


@per_state
def _forecast_move(battle: Battle, actor: str, moved: int, ran: bool) -> Forecast:
    now = attacker_posture(battle, actor)
    as_target = Posture(now.sheet, now.conditions, moved)
    edge = forecast_posture(battle, actor, now.running(ran), as_target, "running" if ran else "walking")
    return Forecast((edge,), notes=(_RUNNING if ran else _WALKING, defence_note(moved)))
