"""What each creature is worth, and so what a forecast is."""

from functools import cache, partial
from heapq import nsmallest
from math import fsum

from arena.ai.tactics.temper import Temper
from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.forecast import (
    Allies,
    Avert,
    Deny,
    Edge,
    Effect,
    Endanger,
    Forecast,
    Harm,
    Heal,
    Remove,
    Spend,
)
from arena.engine.evaluation.sides import reserve_damage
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
_AT_BAY = 3.0
_LEAST_OUTPUT = 0.3
_LIFE_LEFT = 0.75
"""A creature's turns still to come, against those that one ordinary enemy would need to fell it."""
BESIDE_THE_ACTION = ("bonus", "free")
"""The costs of actions that leave the turn's attack."""


class Values:
    """The prices of health, kills and effects, as one creature sees the fight around it."""

    def __init__(self, known: Battle, actor: str, temper: Temper) -> None:
        self.known, self.actor, self.temper = known, actor, temper
        self.team, self._alliance = known.units[actor].team, known.units[actor].alliance
        self.foes = self._nearest({who: known.squares[who] for who in known.enemies(actor)})
        """The nearest enemies in sight, with their squares."""
        self.unseen_foes = self._nearest(self._just_seen()) if len(self.foes) < _MOST_CONSIDERED else {}
        self.friends = self._nearest({who: known.squares[who] for who in known.allies(actor)})
        rivals = [*self.foes, *self.unseen_foes] or [who for who in known.units if known.hostile(actor, who)][:2]
        self._reference_foe = rivals[0] if rivals else actor
        self.threat = cache(partial(known.rules.threat, known))
        self.menace = cache(partial(known.rules.menace, known))
        self._prices: dict[str, float] = {}
        self._far: dict[str, bool] = {}
        quiet_rounds = known.round - known.stirred[self.team] + max(0, known.round - LONG_FIGHT) / 3
        self.wariness = max(0.05, min(1.0, 1 - (quiet_rounds - 1) / temper.patience))
        """Falls from 1 while nobody is hurt, and in a long fight, so that two careful sides cannot stall."""
        self.press = temper.press if self.friends else temper.press + _AT_BAY
        """In turns of its own output. Backing off gains nothing if no friend fights on meanwhile."""
        around = [actor, *self.friends, *rivals]
        outputs = {who: self._full_output(who) for who in around}
        self.usual = fsum(outputs.values()) / len(outputs) or 1.0
        """The damage of an ordinary turn in this fight."""
        self._outputs = {who: max(output, _LEAST_OUTPUT * self.usual) for who, output in outputs.items()}
        self._mean_health = sum([known.health[who].maximum + 1 for who in around]) / len(around)
        lasts = sum(map(self.health, around)) / len(around) / self.usual
        self.horizon = min(temper.horizon, max(1.5, _LIFE_LEFT * lasts))
        """The turns for which a blessing or a curse is counted: no more than its bearer is likely to have."""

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

    def is_friend(self, who: str) -> bool:
        return self.known.units[who].alliance == self._alliance

    def output(self, who: str) -> float:
        """Its damage in a turn when it is fresh. Nobody is taken for harmless: it may heal or hinder."""
        if who not in self._outputs:
            self._outputs[who] = max(self._full_output(who), _LEAST_OUTPUT * self.usual)
        return self._outputs[who]

    def _full_output(self, who: str) -> float:
        known = self.known
        target = known.sheets[self._reference_foe if self.is_friend(who) else self.actor]
        reserves = self.temper.reserves * reserve_damage(known, who, target)
        return plain_damage(known.rules, known.sheets[who], target) + reserves

    def spell_factor(self, foe: str) -> float:
        """What its plain attacks are multiplied by, to allow for its spells and powers."""
        plain = plain_damage(self.known.rules, self.known.sheets[foe], self.known.sheets[self.actor])
        return min(2.0, self.output(foe) / plain) if plain else 1.0

    def health(self, who: str) -> int:
        """One more than it has, since under some rules it stands at 0."""
        return max(0, self.known.health[who].hp) + 1

    def price(self, who: str) -> float:
        """Of a point of its health: most for whoever deals much and has little left."""
        if who not in self._prices:
            temper, urgency = self.temper, (self.output(who) / self.health(who)) / (self.usual / self._mean_health)
            price = 1 - temper.focus + temper.focus * min(temper.urgency, urgency)
            self._prices[who] = price * (temper.key if self.known.terms.has_objectives and self.is_key(who) else 1)
        return self._prices[who]

    def is_key(self, who: str) -> bool:
        named = (one for team in self.known.terms.teams for one in team.objectives if who in one.units)
        if any(objective.goal in (Goal.DEFEAT, Goal.PROTECT, Goal.ESCAPE) for objective in named):
            return True
        return not self.is_friend(who) and should_escape(self.known, who)

    def kill_value(self, who: str) -> float:
        """What taking it out of the fight is worth."""
        return self.health(who) * self.price(who) + self.temper.kill * self.output(who)

    def harm(self, harm: Harm) -> float:
        """What a harm costs its target's side."""
        who, defeat = harm.target, harm.defeat
        hurt = harm.odds.mean_up_to(self.health(who)) * self.price(who)
        return max(hurt + defeat * self.temper.kill * self.output(who), defeat * self.kill_value(who))

    def loss(self, who: str, damage: float) -> float:
        """The same where only the mean damage is known, with a guess at the chance that it fells."""
        health = self.health(who)
        defeat = 0.9 * (damage / health - 0.25)
        if defeat <= 0:
            return damage * self.price(who)
        return min(damage, 0.8 * health) * self.price(who) + min(0.7, defeat) * self.temper.kill * self.output(who)

    def weigh(self, action: Action, forecast: Forecast, danger: float, parts: Parts | None = None) -> float:
        """A forecast's worth to the actor, who expects to take `danger` damage before its next turn."""
        total, haste = 0.0, 1 / (1 + forecast.delay)
        for effect in forecast.effects:
            if type(effect) is Edge and effect.target == self.actor:
                if action.purpose is Purpose.PREPARE:
                    effect = Edge(self.actor, effect.attack, effect.defence, self.temper.readiness, effect.chance)
                elif effect.attack > 0 and action.cost in BESIDE_THE_ACTION and self._sharpens_nothing(action):
                    attack = effect.attack * max(0.0, 1 - 1 / (min(effect.turns, self.horizon) or 1))
                    effect = Edge(self.actor, attack, effect.defence, effect.turns, effect.chance)
            part, worth = self._effect(effect, danger)
            if worth:
                worth *= haste
                total += worth
                if parts is not None:
                    parts[part] = parts.get(part, 0.0) + worth
        return total

    def _sharpens_nothing(self, action: Action) -> bool:
        """Whether no attack can follow it from here in this turn, so that it can as well wait for the next."""
        known, menace = self.known, self.menace(self.actor)
        idle = known.turn.acted or not known.enemies_within(self.actor, menace.nearest, menace.farthest)
        return idle and action.purpose is Purpose.SUPPORT

    def _effect(self, effect: Effect, danger: float) -> tuple[str, float]:
        known, temper = self.known, self.temper
        match effect:
            case Harm():
                if not known.standing(effect.target):
                    return "", -effect.odds.mean if self.is_friend(effect.target) else 0.0
                return self._signed(effect.target, "damage", self.harm(effect))
            case Edge():
                return "edge" if self.is_friend(effect.target) else "hindrance", self._edge(effect, danger)
            case Spend():
                return "resources", -effect.share * temper.resource * self.usual
            case Deny():
                who, turns, chance = effect.target, effect.turns, effect.chance
                turns -= 0.8 * min(1.0, turns) if turns > 0 and self._far_from_the_fight(who) else 0.0
                lost = max(-self.horizon, min(turns, self.horizon)) * chance * self.output(who)
                lost *= 1 + min(1.0, self.press) if who == self.actor and lost > 0 else 1
                return "turns", -lost if self.is_friend(who) else lost * temper.control
            case Heal(who, amount, revives):
                raised = temper.revive * self.output(who) if revives else 0.0
                worth = amount * temper.healing * min(2.0, self.price(who)) + raised
                return "healing", worth if self.is_friend(who) else -worth
            case Avert(who, amount):
                return "damage averted", amount * self.price(who)
            case Remove(who, chance) if known.standing(who):
                return "removal", chance * self.kill_value(who) * (-1 if self.is_friend(who) else 1)
            case Endanger(who, damage, falls, trapped, chance) if known.standing(who):
                stays = 1.0 if self.menace(who).pace <= 0 else 0.6 if trapped else 0.3
                burns = self.loss(who, damage) * (stays + trapped)
                return self._signed(who, "fire", chance * (burns + (stays * self.kill_value(who) if falls else 0.0)))
            case Allies(count, hp, attack, turns) if self.foes or self.unseen_foes:
                return "allies", count * (0.6 * attack * min(turns, self.horizon) + 0.2 * min(hp, self._mean_health))
        return "", 0.0

    def _signed(self, who: str, part: str, loss: float) -> tuple[str, float]:
        return ("friendly fire", -self.temper.friendly_fire * loss) if self.is_friend(who) else (part, loss)

    def _far_from_the_fight(self, who: str) -> bool:
        """Whether an enemy would spend its next turn walking anyway."""
        if who not in self.foes:
            return False
        if who not in self._far:
            menace, others = self.menace(who), (self.actor, *self.friends)
            self._far[who] = all(self.known.distance(who, other) > menace.pace + menace.farthest for other in others)
        return self._far[who]

    def _edge(self, edge: Edge, danger: float) -> float:
        who, turns = edge.target, min(edge.turns, self.horizon)
        if not self.is_friend(who):
            struck = min(turns * self.usual, 0.6 * self.health(who))
            return -edge.chance * (turns * edge.attack + edge.defence * struck * self.price(who))
        later = 0.5 * self.usual if self.foes else 0.0
        incoming = (danger if who == self.actor else later) * min(1.0, turns) + later * max(0.0, turns - 1)
        guard = edge.defence * min(incoming, self.health(who)) * self.price(who) * self.temper.guard * self.wariness
        return edge.chance * (edge.attack * turns * self.temper.buff + guard)
