"""One line of play, followed for a round with the tactician on every side."""

from arena.ai.tactics.planning import Plan, Planner
from arena.ai.tactics.stakes import Stakes
from arena.engine.actions import Command
from arena.engine.battle import Battle
from arena.engine.dice import SeededDice, derive_seed
from arena.engine.events import TurnBegan
from arena.engine.forecast import Allies, Avert, Effect, Harm, Heal, Remove

_VICTORY = 3.0
"""In ordinary turns' damage."""


def play_out(battle: Battle, plan: Plan, command: Command, seed: int, turns: int, stakes: Stakes) -> float:
    """What the side gains, at the prices of the moment that the search began.

    Two things keep luck out of the comparison between lines. Each blow counts for what it was expected
    to do, not for what it rolled; and each creature's turn gets the same dice in every line.
    """
    dice = battle.dice = SeededDice(seed)
    gain = 0.0
    while True:
        if plan.deed and command.action != "move" and not plan.deed.forecast.delay:
            team = battle.decision.team
            gain += sum([_gain(battle, effect, team, stakes) for effect in plan.deed.forecast.effects])
        began = [entry.event.who for entry in battle.apply(command) if type(entry.event) is TurnBegan]
        turns -= len(began)
        if battle.outcome and battle.outcome.winner:
            gain += _VICTORY * stakes.usual * (1 if battle.outcome.winner == stakes.team else -1)
        if battle.over or turns <= 0:
            return gain
        if began:
            dice.state = derive_seed(seed, battle.round, began[-1])
        planner = Planner(battle.decision, stakes.temper)
        plan = planner.plans()[0]
        command = planner.command(plan)


def _gain(battle: Battle, effect: Effect, team: str, stakes: Stakes) -> float:
    if isinstance(effect, Allies):
        return effect.count * effect.attack * (1 if team == stakes.team else -1)
    if not isinstance(effect, Harm | Heal | Avert | Remove) or effect.target not in battle.squares:
        return 0.0
    who = effect.target
    familiar = who in stakes.known.units
    price, kill = (stakes.price(who), stakes.temper.kill * stakes.output(who)) if familiar else (0.5, 0.0)
    left = max(0, battle.health[who].hp) + 1
    if isinstance(effect, Harm):
        loss = max(effect.odds.mean_up_to(left), effect.defeat * left) * price + effect.defeat * kill
    elif isinstance(effect, Remove):
        loss = effect.chance * (left * price + kill)
    else:
        loss = -effect.amount * price
    if loss > 0 and not battle.standing(who):
        return 0.0
    return -loss if battle.units[who].team == stakes.team else loss
