"""Plays one plan out for a round, with the tactician on every side."""

from math import fsum

import attrs

from arena.ai.tactics.candidates import Candidate
from arena.ai.tactics.planning import Plan, Planner
from arena.ai.tactics.values import Values
from arena.engine.actions.action import Purpose
from arena.engine.actions.forecast import Allies, Avert, Edge, Effect, Endanger, Forecast, Harm, Heal, Remove, Spend
from arena.engine.actions.slots import Command
from arena.engine.dice.rolling import SeededDice, derive_seed
from arena.engine.errors import IllegalCommand
from arena.engine.map.squares import Square
from arena.engine.state.events import TurnBegan
from arena.engine.turns.playable import PlayableBattle


class Playout:
    """One imagined round, which may run to only a few turns' cost, and so must keep luck out of its result.

    Each blow counts for what it was expected to do, not for what it rolled, and each creature's turn gets the same
    dice in every play-out of one seed.
    """

    def __init__(self, battle: PlayableBattle, values: Values, seed: int) -> None:
        self.battle, self._values, self._seed = battle, values, seed
        self.gain = 0.0
        """For the side, at the prices of the moment that the search began."""
        self._turns = 0

    def run(self, plan: Plan, turns: int) -> None:
        """Carry out the plan, and go on until so many more turns have begun."""
        chooser, self._turns = self._values, turns
        self.battle.dice = SeededDice(self._seed)
        while True:
            self._follow(plan, chooser)
            if self.battle.over or self._turns <= 0:
                return
            planner = Planner(self.battle.decision, chooser.temper)
            plan, chooser = planner.plans()[0], planner.values

    def _follow(self, plan: Plan, chooser: Values) -> None:
        """As far as nothing upsets it, which saves planning again after each command."""
        actor, turn, reacting = chooser.actor, self._turns, self.battle.decision.reaction

        def undisturbed(square: Square) -> bool:
            battle = self.battle
            asked = not battle.over and self._turns == turn and battle.pending[-1].chooser == actor
            return asked and battle.squares[actor] == square and not battle.decision.reaction

        if plan.square != self.battle.squares[actor]:
            self._apply(Command("move", "", (plan.square,)))
            if plan.candidate is None or not undisturbed(plan.square):
                return
        if (candidate := plan.candidate) is None:
            self._apply(self.battle.decision.default)
            return
        command = Command(candidate.action.id, candidate.action.variant, candidate.picks)
        try:
            self.battle.decision.check(command)
        except IllegalCommand:  # The move showed what the plan did not know of.
            return
        self._count(candidate, chooser)
        self._apply(command)
        if not reacting and undisturbed(plan.square) and self._attacks_are_over():
            if plan.end and plan.end in self.battle.decision.view.known.reach(actor):
                self._apply(Command("move", "", (plan.end,)))
            if undisturbed(plan.end or plan.square):
                self._apply(self.battle.decision.default)

    def _attacks_are_over(self) -> bool:
        decision = self.battle.decision
        attacks = (action for action in decision.actions if action.purpose is Purpose.ATTACK)
        return self.battle.turn.acted and all(action.blocked(decision.view.known, decision.actor) for action in attacks)

    def _apply(self, command: Command) -> None:
        battle = self.battle
        if began := [entry.event.who for entry in battle.apply(command) if type(entry.event) is TurnBegan]:
            self._turns -= len(began)
            battle.dice = SeededDice(derive_seed(self._seed, battle.round, began[-1]))

    def _count(self, candidate: Candidate, chooser: Values) -> None:
        sign = 1 if self.battle.on_side(chooser.actor, self._values.team) else -1
        self.gain += sign * _lasting(candidate, chooser)
        for effect in () if candidate.forecast.delay else candidate.forecast.effects:
            if isinstance(effect, Allies):
                self.gain += sign * effect.count * effect.attack
            elif isinstance(effect, Harm | Heal | Avert | Remove) and effect.target in self.battle.squares:
                self._count_effect(effect)

    def _count_effect(self, effect: Harm | Heal | Avert | Remove) -> None:
        who, left = effect.target, _left(self.battle, effect.target)
        if isinstance(effect, Heal | Avert):
            self.gain += self._worth(who, effect.amount)
        elif left:
            defeat = effect.defeat if isinstance(effect, Harm) else effect.chance
            damage = max(effect.odds.mean_up_to(left) if isinstance(effect, Harm) else 0.0, defeat * left)
            self.gain -= self._worth(who, damage, defeat)

    def material(self) -> float:
        """What stands on the side's part of the board, less what stands on the others, at the same prices."""
        battle = self.battle
        return fsum([self._worth(who, _left(battle, who), 1) for who in battle.squares if battle.standing(who)])

    def _worth(self, who: str, health: float, lives: float = 0.0) -> float:
        """To the side, of so much more health and life for a creature. One summoned since has no price yet."""
        values, worth = self._values, health / 2
        if who in values.known.units:
            worth = health * values.price(who) + lives * values.temper.kill * values.output(who)
        return worth if self.battle.on_side(who, self._values.team) else -worth


def _left(battle: PlayableBattle, who: str) -> int:
    return max(0, battle.health[who].hp) + 1 if battle.standing(who) else 0


def _lasting(candidate: Candidate, chooser: Values) -> float:
    """What a stance, a blessing, a fire or a spent resource is still worth to its chooser after the play-out."""
    effects = list[Effect]()
    for effect in candidate.forecast.effects:
        if type(effect) in (Spend, Endanger):
            effects.append(effect)
        elif type(effect) is Edge and effect.turns > 1 and candidate.action.purpose is not Purpose.PREPARE:
            effects.append(attrs.evolve(effect, turns=min(effect.turns, chooser.horizon) - 1))
    return chooser.weigh(candidate.action, Forecast(tuple(effects)), 0.5 * chooser.usual) if effects else 0.0
