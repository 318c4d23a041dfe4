"""Named states that run out by themselves."""

from typing import Literal

import attrs

from arena.engine.state.battle import Battle
from arena.engine.state.components import Condition, Conditions
from arena.engine.state.events import Gained, Lost


def conditions_of(battle: Battle, who: str) -> tuple[Condition, ...]:
    held: Conditions | None = battle.stores[Conditions].get(who)
    return () if held is None else held.active


def condition(battle: Battle, who: str, name: str) -> Condition | None:
    """The one of that name that the creature has, if any."""
    held: Conditions | None = battle.stores[Conditions].get(who)
    if held is not None:
        for one in held.active:
            if one.name == name:
                return one
    return None


def afflict(battle: Battle, who: str, new: Condition) -> None:
    """Give a condition, in place of any of the same name. Nothing happens to someone off the map."""
    if who in battle.squares:
        _keep(battle, who, [*(old for old in conditions_of(battle, who) if old.name != new.name), new])
        if not new.quiet:
            battle.emit(Gained(who, new.name, rule=new.rule))


def cure(battle: Battle, who: str, name: str) -> None:
    """End a condition now. Nothing happens if the creature does not have it."""
    if ended := condition(battle, who, name):
        _keep(battle, who, [old for old in conditions_of(battle, who) if old is not ended])
        if not ended.quiet and battle.standing(who):
            battle.emit(Lost(who, name, rule=ended.rule))
        battle.rules.condition_ended(battle, who, ended)


def tick(battle: Battle, clock: str, moment: Literal["start", "end"]) -> None:
    """A creature's place in the order has come or gone, whether or not it is still there to use it."""
    for who in battle.stores[Conditions]:
        active = conditions_of(battle, who)
        timed = [one for one in active if one.turns is not None and (one.clock or who) == clock]
        if not timed:
            continue
        if moment == "start":
            _keep(
                battle, who, [attrs.evolve(one, turns=(one.turns or 0) - 1) if one in timed else one for one in active]
            )
        for one in timed:
            if one.until == moment and (one.turns or 0) <= (moment == "start"):
                cure(battle, who, one.name)


def _keep(battle: Battle, who: str, active: list[Condition]) -> None:
    if active:
        battle.put(who, Conditions(tuple(active)))
    else:
        battle.drop(who, Conditions)
