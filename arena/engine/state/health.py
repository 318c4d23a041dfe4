"""Attacks landing, health changing, and creatures leaving the fight. When they fall is the ruleset's to say."""

from arena.engine.state.battle import Battle
from arena.engine.state.components import Down, Fate, Health, Out
from arena.engine.state.events import Attacked, Downed, Fell, Healed, Hurt, Moved, Rose
from arena.engine.state.knowledge import look, remember
from arena.engine.state.occupancy import nearest_room


def announce(battle: Battle, attack: Attacked) -> None:
    """Emit an attack. A side struck by someone unseen learns where it came from."""
    battle.emit(attack)
    for team in battle.terms.alliances[battle.units[attack.target].team]:
        if attack.who not in battle.seen[team] and battle.hostile(attack.who, attack.target):
            remember(battle, team, attack.who, attack.origin)


def wound(battle: Battle, who: str, amount: int, source: str | None, cause: str = "", rule: str = "") -> int:
    """Take health away, below zero if need be, and return what is left."""
    health = battle.health[who]
    if amount > 0:
        health = battle.health[who] = Health(health.hp - amount, health.maximum)
        battle.emit(Hurt(who, amount, health.hp, source, cause, rule=rule))
        for team in battle.news[-1].seen_by:
            battle.stirred[team] = battle.round
    return health.hp


def heal(battle: Battle, who: str, amount: int, source: str | None, rule: str = "") -> None:
    """Give health back, up to the maximum. It does not raise someone who is down."""
    health = battle.health[who]
    hp = min(health.maximum, health.hp + amount)
    battle.health[who] = Health(hp, health.maximum)
    battle.emit(Healed(who, hp - health.hp, hp, source, rule=rule, rolls=battle.dice.take()))


def retire(battle: Battle, who: str, fate: Fate, source: str | None = None, rule: str = "") -> None:
    """Take a creature off the map for good."""
    if who not in battle.squares:
        return
    battle.emit(Fell(who, fate, source, rule=rule))
    battle.put(who, Out(fate, battle.squares[who]))
    battle.drop(who, Down)
    battle.place(who, None)
    battle.unsettled = True
    look(battle)
    battle.rules.left(battle, who, source)


def lay_down(battle: Battle, who: str, state: str, rule: str = "") -> None:
    """Leave it lying where it is: "dying", "unconscious"."""
    battle.emit(Downed(who, state, rule=rule))
    battle.put(who, Down(state))
    battle.place(who, battle.squares[who])
    battle.unsettled = True
    look(battle)


def raise_up(battle: Battle, who: str, rule: str = "") -> None:
    """Bring back one that is down, on the nearest free square if someone stands over it."""
    lying = battle.squares[who]
    square = nearest_room(battle, battle.units[who], lying) or lying
    battle.drop(who, Down)
    battle.place(who, square)
    look(battle)
    if square != lying:
        battle.emit(Moved(who, square))
    battle.emit(Rose(who, rule=rule))
