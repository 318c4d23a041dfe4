"""The loop: rounds, turns in initiative order, and the steps between decisions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

import attrs

from arena.engine.actions.action import Action
from arena.engine.actions.asks import Ask
from arena.engine.actions.basic import END, LEAVE, MOVE
from arena.engine.actions.movement import Walk
from arena.engine.features.regeneration import regenerate_by_status
from arena.engine.features.registry import FEATURES, with_features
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
        if battle.terms.ground_acts:
            own = with_features(battle, self.who, own)
        return (*own, MOVE, LEAVE, END) if battle.grid.where[EXIT] else (*own, MOVE, END)

    def prompt(self, name: Names) -> str:
        return f"{name(self.who)}'s turn"

    def run(self, battle: Battle) -> None:
        pass


@attrs.frozen
class EndTurn(Step, tag="engine.EndTurn"):
    who: str

    def run(self, battle: Battle) -> None:
        for feature in FEATURES if battle.terms.ground_acts else ():
            feature.turn_ended(battle, self.who)
        if self.who in battle.squares:
            battle.rules.end_turn(battle, self.who)
        tick(battle, self.who, "end")
        if battle.standing(self.who):
            sweep(battle, self.who)


@attrs.frozen
class BetweenRounds(Step, tag="engine.BetweenRounds"):
    """Where the ground acts, a round turns over in steps, so that all that each sets off is over before the next."""

    phase: Literal["end", "begin", "first turn"]

    def run(self, battle: Battle) -> None:
        if self.phase == "end":
            for feature in FEATURES:
                feature.round_ended(battle)
        elif self.phase == "begin":
            _next_round(battle)
        else:
            begin_turn(battle, battle.order[0])


def advance(battle: Battle) -> None:
    """Run the pending steps, and the turns and rounds after them, until someone must choose or the fight ends."""
    pending, ground_acts, told = battle.pending, battle.terms.ground_acts, 0
    while battle.outcome is None:
        if ground_acts:
            told = _run_features(battle, told)
        if battle.unsettled and (not ground_acts or _between_actions(battle)):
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


def _between_actions(battle: Battle) -> bool:
    return not battle.pending or isinstance(battle.pending[-1], TakeTurn | EndTurn | BetweenRounds | Walk)


def _run_features(battle: Battle, told: int) -> int:
    """Let the features answer the news from this index on, and whatever that leads to. Returns the next index."""
    battle.dice.tape.clear()
    while True:
        while told < len(battle.news):
            for feature in FEATURES:
                feature.on_event(battle, battle.news[told].event)
            told += 1
        for feature in FEATURES:
            if told == len(battle.news) and _between_actions(battle):
                feature.settle(battle)
        if told == len(battle.news):
            return told


@lru_cache(maxsize=512)
def _turn_steps(who: str) -> tuple[TurnBegan, TakeTurn, EndTurn]:
    return TurnBegan(who), TakeTurn(who), EndTurn(who)


def _next_turn(battle: Battle) -> None:
    index = battle.order.index(battle.turn.actor) + 1 if battle.turn.actor else len(battle.order)
    if index < len(battle.order):
        begin_turn(battle, battle.order[index])
    elif battle.terms.ground_acts:
        battle.push(BetweenRounds("end"), BetweenRounds("begin"), BetweenRounds("first turn"))
    else:
        _next_round(battle)
        if battle.outcome is None:
            begin_turn(battle, battle.order[0])


def _next_round(battle: Battle) -> None:
    if battle.round:
        victory.end_round(battle)
    if battle.outcome is None:
        battle.round += 1
        battle.emit(RoundBegan(battle.round))
        reinforce(battle)


def begin_turn(battle: Battle, who: str) -> None:
    """Do a creature's upkeep, and push the steps of its turn."""
    battle.turn = Turn(who, battle.squares.get(who, (0, 0)))
    battle.touch()
    began, take, end = _turn_steps(who)
    battle.pending.append(end)
    if battle.standing(who):
        battle.emit(began)
    tick(battle, who, "start")
    # Whatever the ruleset pushes at the start of a turn must come before the turn itself.
    plays = who in battle.squares and battle.rules.start_turn(battle, who) and _plays_statuses(battle, who)
    if plays:
        battle.pending.insert(1, take)
    for feature in FEATURES if battle.terms.ground_acts else ():
        feature.turn_began(battle, who, plays)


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
