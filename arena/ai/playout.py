"""Plays one plan out for about a round, with the tactician on every side."""

from math import fsum

import attrs

from arena.ai.tactics.candidates import Candidate
from arena.ai.tactics.planning import Plan, Planner
from arena.ai.tactics.values import Values
from arena.engine.actions.action import Purpose
from arena.engine.actions.forecast import Allies, Avert, Edge, Effect, Endanger, Forecast, Harm, Heal, Remove, Spend
from arena.engine.actions.slots import Command
from arena.engine.dice.rolling import SeededDice, derive_seed
from arena.engine.state.events import TurnBegan
from arena.engine.turns.playable import PlayableBattle

_VICTORY = 3.0
"""In ordinary turns' damage."""


def play_out(battle: PlayableBattle, plan: Plan, command: Command, seed: int, turns: int, values: Values) -> float:
    """What the side gains, at the prices of the moment that the search began.

    Two things keep luck out of the comparison between plans. Each blow counts for what it was expected
    to do, not for what it rolled; and each creature's turn gets the same dice in every play-out.
    """
    dice = battle.dice = SeededDice(seed)
    gain, chooser = 0.0, values
    while True:
        if plan.candidate and command.action != "move":
            gain += _lasting(plan.candidate, chooser) * (1 if battle.on_side(chooser.actor, values.team) else -1)
            if not plan.candidate.forecast.delay:
                gain += fsum(
                    [_gain(battle, effect, chooser.team, values) for effect in plan.candidate.forecast.effects]
                )
        began = [entry.event.who for entry in battle.apply(command) if type(entry.event) is TurnBegan]
        turns -= len(began)
        if battle.outcome and battle.outcome.winner:
            gain += _VICTORY * values.usual * (1 if battle.outcome.won(values.team) else -1)
        if battle.over or turns <= 0:
            return gain
        if began:
            dice.state = derive_seed(seed, battle.round, began[-1])
        planner = Planner(battle.decision, values.temper)
        plan = planner.plans()[0]
        command, chooser = planner.command(plan), planner.values


def _lasting(candidate: Candidate, chooser: Values) -> float:
    """What a stance, a blessing or a spent resource is still worth to its chooser once the play-out is over."""
    horizon, effects = chooser.temper.horizon, list[Effect]()
    for effect in candidate.forecast.effects:
        if type(effect) in (Spend, Endanger):
            effects.append(effect)
        elif type(effect) is Edge and effect.turns > 1 and candidate.action.purpose is not Purpose.PREPARE:
            effects.append(attrs.evolve(effect, turns=min(effect.turns, horizon) - 1))
    return chooser.weigh(candidate.action, Forecast(tuple(effects)), 0.5 * chooser.usual) if effects else 0.0


def _gain(battle: PlayableBattle, effect: Effect, team: str, values: Values) -> float:
    if isinstance(effect, Allies):
        return effect.count * effect.attack * (1 if team in battle.terms.alliances[values.team] else -1)
    if not isinstance(effect, Harm | Heal | Avert | Remove) or effect.target not in battle.squares:
        return 0.0
    who = effect.target
    familiar = who in values.known.units
    price, kill = (values.price(who), values.temper.kill * values.output(who)) if familiar else (0.5, 0.0)
    left = max(0, battle.health[who].hp) + 1
    if isinstance(effect, Harm):
        loss = max(effect.odds.mean_up_to(left), effect.defeat * left) * price + effect.defeat * kill
    elif isinstance(effect, Remove):
        loss = effect.chance * (left * price + kill)
    else:
        loss = -effect.amount * price
    if loss > 0 and not battle.standing(who):
        return 0.0
    return -loss if battle.on_side(who, values.team) else loss
