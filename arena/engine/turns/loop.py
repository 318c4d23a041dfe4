"""The loop: rounds, turns in initiative order, and the steps between decisions."""

from collections.abc import Sequence
from functools import lru_cache

import attrs

from arena.engine.actions.action import Action
from arena.engine.actions.asks import Ask
from arena.engine.actions.basic import END, LEAVE, MOVE
from arena.engine.features.regeneration import regenerate_by_status
from arena.engine.map.terrain import EXIT
from arena.engine.state.arrivals import reinforce
from arena.engine.state.battle import Battle, Step
from arena.engine.state.components import Conditions, Turn
from arena.engine.state.conditions import tick
from arena.engine.state.events import Did, Names, RoundBegan, TurnBegan
from arena.engine.state.knowledge import sweep
from arena.engine.turns import victory

MOST_COMMANDS = 100
"""In one turn (GR-5): free actions could otherwise go on for ever."""
HASTE = 3
"""The points of movement that the plain status adds to a turn."""


@attrs.frozen
class TakeTurn(Ask, tag="engine.TakeTurn"):
    """Asked again after each command, until the turn is ended or spent."""

    def open(self, battle: Battle) -> bool:
        return (
            battle.standing(self.who)
            and battle.turn.commands < MOST_COMMANDS
            and not battle.rules.turn_spent(battle, self.who)
        )

    def actions(self, battle: Battle) -> Sequence[Action]:
        own = battle.rules.actions(battle, self.who)
        return (*own, MOVE, LEAVE, END) if battle.grid.where[EXIT] else (*own, MOVE, END)

    def prompt(self, name: Names) -> str:
        return f"{name(self.who)}'s turn"

    def run(self, battle: Battle) -> None:
        pass


@attrs.frozen
class EndTurn(Step, tag="engine.EndTurn"):
    who: str

    def run(self, battle: Battle) -> None:
        if self.who in battle.squares:
            battle.rules.end_turn(battle, self.who)
        tick(battle, self.who, "end")
        if battle.standing(self.who):
            sweep(battle, self.who)


def advance(battle: Battle) -> None:
    pending = battle.pending
    while battle.outcome is None:
        if battle.unsettled:
            battle.unsettled = False
            victory.judge(battle)
            continue
        battle.dice.tape.clear()
        if not pending:
            _next_turn(battle)
            continue
        step = pending[-1]
        if isinstance(step, Ask) and step.open(battle):
            return
        pending.pop().run(battle)
    pending.clear()


@lru_cache(maxsize=512)
def _landmarks(who: str) -> tuple[TurnBegan, TakeTurn, EndTurn]:
    return TurnBegan(who), TakeTurn(who), EndTurn(who)


def _next_turn(battle: Battle) -> None:
    index = battle.order.index(battle.turn.actor) + 1 if battle.turn.actor else len(battle.order)
    if index == len(battle.order):
        if battle.round:
            victory.end_round(battle)
        if battle.outcome is not None:
            return
        battle.round += 1
        battle.emit(RoundBegan(battle.round))
        reinforce(battle)
        index = 0
    who = battle.order[index]
    battle.turn = Turn(who, battle.squares.get(who, (0, 0)))
    battle.touch()
    began, take, end = _landmarks(who)
    battle.pending.append(end)
    if battle.standing(who):
        battle.emit(began)
    tick(battle, who, "start")
    # Whatever the ruleset pushes at the start of a turn must come before the turn itself.
    if who in battle.squares and battle.rules.start_turn(battle, who) and _plays_statuses(battle, who):
        battle.pending.insert(1, take)


def _plays_statuses(battle: Battle, who: str) -> bool:
    """The plain statuses, at the start of a turn. False if the turn is lost."""
    if who not in battle.stores[Conditions]:
        return True
    regenerate_by_status(battle, who)
    if battle.has_status(who, "hastened"):
        battle.spend(-HASTE)
    if stunned := battle.has_status(who, "stunned"):
        battle.emit(Did(who, "loses the turn"))
    return not stunned
