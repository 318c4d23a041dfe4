"""The damage that one creature deals another in a turn, from their sheets alone: the two meet on an empty field."""

from functools import lru_cache
from math import fsum
from typing import Any

from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.forecast import Harm, Remove
from arena.engine.actions.slots import Picks, SlotKind
from arena.engine.dice.rolling import SeededDice
from arena.engine.map.grid import grid_of
from arena.engine.map.terrain import FLOOR, Cover
from arena.engine.state.arrivals import enter, roll_initiative
from arena.engine.state.battle import Battle, Rules
from arena.engine.state.components import Sighting, Turn
from arena.engine.state.knowledge import look
from arena.engine.state.setup import Recruit
from arena.engine.state.terms import Team, Terms

_USUAL_RANGE = 6
_FIELD = 24
_TEAMS = Team("a"), Team("b")


def _field(rules: Rules, attacker: Any, target: Any, apart: int) -> Battle:
    battle = Battle(Terms("", "", _TEAMS), rules, grid_of((FLOOR.glyph * _FIELD,) * _FIELD), SeededDice(0))
    enter(battle, Recruit("a", "a", "a", "a", (0, 0), attacker))
    enter(battle, Recruit("b", "b", "b", "b", (battle.units["a"].size - 1 + apart, 0), target))
    battle.memory = {"a": {"b": Sighting(battle.health["b"])}, "b": {"a": Sighting(battle.health["a"])}}
    return battle


@lru_cache(maxsize=8192)
def plain_damage(rules: Rules, attacker: Any, target: Any) -> float:
    """With the attacks that it can make in every turn, at the range that suits it best."""
    battle = _field(rules, attacker, target, _USUAL_RANGE)
    menace = rules.menace(battle, "a")
    spans = menace.nearest, max(menace.nearest, min(menace.farthest, _USUAL_RANGE))
    return max(rules.threat(battle, "a", "b", apart, Cover.NONE) for apart in spans)


@lru_cache(maxsize=2048)
def extra_damage(rules: Rules, attacker: Any, target: Any) -> float:
    """What its best spell, breath or other weapon deals beyond that, by the forecasts."""
    best = 0.0
    for apart in (1, 3):
        battle = _field(rules, attacker, target, apart)
        roll_initiative(battle, battle.units)
        look(battle)
        battle.round, battle.turn = 1, Turn("a", (0, 0))
        for action in rules.actions(battle, "a") if rules.start_turn(battle, "a") else ():
            if action.purpose is Purpose.ATTACK and not action.blocked(battle, "a"):
                best = max(best, _damage(battle, action))
    return max(0.0, best - plain_damage(rules, attacker, target))


def _damage(battle: Battle, action: Action) -> float:
    picks: Picks = ()
    while slot := action.slot(battle, "a", picks):
        several = ("b",) * (slot.most if slot.repeats else 1)
        aims = (several,) if slot.kind is SlotKind.CREATURES else ("b", battle.squares["b"], (1, 0), *slot.options)
        if (pick := next(filter(slot.accepts, aims), None)) is None:
            return 0.0
        picks = (*picks, pick)
    forecast, health = action.forecast(battle, "a", picks), battle.health["b"].hp
    harms = [one.odds.mean_up_to(health) for one in forecast.effects if type(one) is Harm and one.target == "b"]
    removals = [one.chance * health for one in forecast.effects if type(one) is Remove and one.target == "b"]
    return fsum(harms + removals) / (1 + forecast.delay)
