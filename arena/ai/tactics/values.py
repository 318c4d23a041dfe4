"""What each creature is worth, and so what a forecast is."""

from functools import cache, partial
from heapq import nsmallest
from math import fsum

from arena.ai.tactics.temper import Temper
from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.forecast import Allies, Avert, Deny, Edge, Effect, Forecast, Harm, Heal, Remove, Spend
from arena.engine.evaluation.strength import plain_damage
from arena.engine.map.squares import Square, distance
from arena.engine.state.battle import Battle
from arena.engine.state.components import Out
from arena.engine.state.objectives import should_escape
from arena.engine.state.terms import Goal

Parts = dict[str, float]
"""A score, by what it is made of."""

LONG_FIGHT = 20
_MOST_CONSIDERED = 6
_MAX_URGENCY = 4.0
_KEY_CREATURE = 3.0
"""How much more a creature matters when an objective hangs on it."""


class Values:
    """The prices of health, kills and effects, as one creature sees the fight around it."""

    def __init__(self, known: Battle, actor: str, temper: Temper) -> None:
        self.known, self.actor, self.temper = known, actor, temper
        self.team = known.units[actor].team
        self.foes = self._nearest({who: known.squares[who] for who in known.enemies(actor)})
        """The nearest enemies in sight, with their squares."""
        self.unseen_foes = self._nearest(self._just_seen()) if len(self.foes) < _MOST_CONSIDERED else {}
        self.friends = self._nearest({who: known.squares[who] for who in known.allies(actor)})
        rivals = [*self.foes, *self.unseen_foes] or [who for who in known.units if known.hostile(actor, who)][:2]
        self._reference_foe = rivals[0] if rivals else actor
        self.threat = cache(partial(known.rules.threat, known))
        self.menace = cache(partial(known.rules.menace, known))
        self._outputs: dict[str, float] = {}
        self._prices: dict[str, float] = {}
        self._far: dict[str, bool] = {}
        quiet_rounds = known.round - known.stirred[self.team] + max(0, known.round - LONG_FIGHT) / 3
        self.wariness = max(0.05, min(1.0, 1 - (quiet_rounds - 1) / temper.patience))
        """Falls from 1 while nobody is hurt, and in a long fight, so that two careful sides cannot stall."""
        self.usual = 0.0
        around = [actor, *self.friends, *rivals]
        self.usual = fsum([self.output(who) for who in around]) / len(around) or 1.0
        """The damage of an ordinary turn in this fight."""
        self._mean_health = sum([known.health[who].maximum + 1 for who in around]) / len(around)

    def _nearest(self, squares: dict[str, Square]) -> dict[str, Square]:
        if len(squares) <= _MOST_CONSIDERED:
            return squares
        here = self.known.squares[self.actor]
        return dict(nsmallest(_MOST_CONSIDERED, squares.items(), key=lambda item: distance(here, item[1])))

    def _just_seen(self) -> dict[str, Square]:
        known = self.known
        return {
            who: last.square
            for who, last in known.memory[self.team].items()
            if who not in known.squares and last.square and last.round >= known.round - 1
            if not last.down and not known.find(who, Out)
        }

    def output(self, who: str) -> float:
        """Its damage in a turn when it is fresh. Nobody is taken for harmless: it may have spells."""
        if who not in self._outputs:
            known = self.known
            target = self._reference_foe if known.units[who].team == self.team else self.actor
            self._outputs[who] = plain_damage(known.rules, known.sheets[who], known.sheets[target])
        output, least = self._outputs[who], 0.3 * self.usual
        return output if output > least else least

    def health(self, who: str) -> int:
        """One more than it has, since under some rules it stands at 0."""
        return max(0, self.known.health[who].hp) + 1

    def price(self, who: str) -> float:
        """Of a point of its health: most for whoever deals much and has little left."""
        if who not in self._prices:
            urgency = (self.output(who) / self.health(who)) / (self.usual / self._mean_health)
            price = 1 - self.temper.focus + self.temper.focus * min(_MAX_URGENCY, urgency)
            self._prices[who] = price * (_KEY_CREATURE if self.known.terms.has_objectives and self.is_key(who) else 1)
        return self._prices[who]

    def is_key(self, who: str) -> bool:
        named = (one for team in self.known.terms.teams for one in team.objectives if who in one.units)
        if any(objective.goal in (Goal.DEFEAT, Goal.PROTECT, Goal.ESCAPE) for objective in named):
            return True
        return self.known.units[who].team != self.team and should_escape(self.known, who)

    def kill_value(self, who: str) -> float:
        """What taking it out of the fight is worth."""
        return self.health(who) * self.price(who) + self.temper.kill * self.output(who)

    def weigh(self, action: Action, forecast: Forecast, danger: float, parts: Parts | None = None) -> float:
        """A forecast's worth to the actor, who expects to take `danger` damage before its next turn."""
        total, haste = 0.0, 1 / (1 + forecast.delay)
        for effect in forecast.effects:
            if type(effect) is Edge and action.purpose is Purpose.PREPARE and effect.target == self.actor:
                effect = Edge(self.actor, effect.attack, effect.defence, self.temper.readiness, effect.chance)
            part, worth = self._effect(effect, danger)
            if worth:
                worth *= haste
                total += worth
                if parts is not None:
                    parts[part] = parts.get(part, 0.0) + worth
        return total

    def _effect(self, effect: Effect, danger: float) -> tuple[str, float]:
        known, temper = self.known, self.temper
        match effect:
            case Harm():
                who, odds, defeat = effect.target, effect.odds, effect.defeat
                if not known.standing(who):
                    return "", 0.0 if known.hostile(self.actor, who) else -odds.mean
                hurt = odds.mean_up_to(self.health(who)) * self.price(who)
                worth = max(hurt + defeat * temper.kill * self.output(who), defeat * self.kill_value(who))
                return ("damage", worth) if known.units[who].team != self.team else ("friendly fire", -1.2 * worth)
            case Edge():
                part = "edge" if known.units[effect.target].team == self.team else "hindrance"
                return part, self._edge(effect, danger)
            case Spend():
                return "resources", -effect.share * temper.resource * self.usual
            case Deny():
                who, turns, chance = effect.target, effect.turns, effect.chance
                turns -= 0.8 * min(1.0, turns) if turns > 0 and self._far_from_the_fight(who) else 0.0
                lost = max(-temper.horizon, min(turns, temper.horizon)) * chance * self.output(who)
                return "turns", lost * temper.control if known.units[who].team != self.team else -lost
            case Heal(who, amount, revives):
                raised = 2 * self.output(who) if revives else 0.0
                worth = amount * temper.healing * min(2.0, self.price(who)) + raised
                return "healing", worth if known.units[who].team == self.team else -worth
            case Avert(who, amount):
                return "damage averted", amount * self.price(who)
            case Remove(who, chance) if known.standing(who):
                return "removal", chance * self.kill_value(who) * (1 if known.units[who].team != self.team else -1)
            case Allies(count, hp, attack, turns) if self.foes or self.unseen_foes:
                return "allies", count * (0.6 * attack * min(turns, temper.horizon) + 0.2 * min(hp, self._mean_health))
        return "", 0.0

    def _far_from_the_fight(self, who: str) -> bool:
        """Whether an enemy would spend its next turn walking anyway."""
        if who not in self.foes:
            return False
        if who not in self._far:
            menace, others = self.menace(who), (self.actor, *self.friends)
            self._far[who] = all(self.known.distance(who, other) > menace.pace + menace.farthest for other in others)
        return self._far[who]

    def _edge(self, edge: Edge, danger: float) -> float:
        who, turns = edge.target, min(edge.turns, self.temper.horizon)
        if self.known.units[who].team != self.team:
            return -edge.chance * turns * (edge.attack + edge.defence * self.usual * self.price(who))
        later = 0.5 * self.usual if self.foes else 0.0
        incoming = (danger if who == self.actor else later) * min(1.0, turns) + later * max(0.0, turns - 1)
        guard = edge.defence * incoming * self.price(who) * self.temper.guard * self.wariness
        return edge.chance * (edge.attack * turns * self.temper.buff + guard)
