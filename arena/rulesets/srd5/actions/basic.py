"""The actions that anyone can take besides fighting: Dash, Disengage, Dodge, Help, and the rest."""

from arena.kit import (
    Action,
    Battle,
    Cover,
    Did,
    Edge,
    Forecast,
    Hasten,
    Heal,
    Picks,
    Purpose,
    Slip,
    Slot,
    SlotKind,
)
from arena.kit.grid import CHASM
from arena.kit.state import Down
from arena.rulesets.srd5.attack_odds import attack_profile, range_facts
from arena.rulesets.srd5.conditions import add_conditions, cure, end_on, sleep_effects
from arena.rulesets.srd5.d20 import success_chance
from arena.rulesets.srd5.damage import DYING, stabilise
from arena.rulesets.srd5.economy import ACTION, BONUS, FREE, cannot_pay, feet_left, pay
from arena.rulesets.srd5.effects import Effect, condition_named
from arena.rulesets.srd5.forecasts import forecast_conditions, forecast_removal
from arena.rulesets.srd5.profile import active_effects, profile
from arena.rulesets.srd5.saves_and_checks import ability_check, roll_check
from arena.rulesets.srd5.state import ActionEconomy, ActiveEffect, Helped
from arena.rulesets.srd5.terms import SQUARE
from arena.rulesets.srd5.weapons import farthest

_UNTIL_NEXT_TURN = Effect(rounds=1, until="start")
_STABILISE_DC = 10


class BasicAction(Action):
    """An action that anyone has. Some can take it as a bonus action, which is then another variant."""

    def __init__(self, cost: str = ACTION) -> None:
        self.cost = cost
        if cost == BONUS:
            self.variant, self.label = "bonus", f"{self.label} (bonus)"

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return cannot_pay(battle, actor, self.cost, self.id)


class MovingAction(BasicAction):
    """An action that is no use without speed."""

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return cannot_pay(battle, actor, self.cost, self.id) or (None if profile(battle, actor).speed else "speed is 0")


class Dash(MovingAction):
    """More movement (S5-10)."""

    id, label, rule, group, purpose = "dash", "Dash", "S5-10", "Movement", Purpose.TRAVEL
    help = "Add your speed to this turn's movement."

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast((Hasten(profile(battle, actor).speed // SQUARE),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, self.cost, dashes=battle.get(actor, ActionEconomy).dashes + 1)
        battle.emit(Did(actor, "dashes", rule=self.rule))


class Disengage(MovingAction):
    """Movement that provokes nothing (S5-11)."""

    id, label, rule, group, purpose = "disengage", "Disengage", "S5-11", "Movement", Purpose.GUARD
    help = "Your movement in this turn provokes no opportunity attacks."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return "already disengaged" if battle.get(actor, ActionEconomy).disengaged else super().blocked(battle, actor)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast((Slip(),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, self.cost, disengaged=True)
        battle.emit(Did(actor, "disengages", rule=self.rule))


class Dodge(MovingAction):
    """A turn spent on defence (S5-12)."""

    id, label, rule, purpose = "dodge", "Dodge", "S5-12", Purpose.GUARD
    help = "Until your next turn, attackers you can see have disadvantage, and your Dexterity saves advantage."

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast(tuple(forecast_conditions(battle, actor, (condition_named("dodging"),), 1, 1.0)))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, self.cost)
        add_conditions(battle, actor, ActiveEffect((condition_named("dodging"),), actor, "dodge", _UNTIL_NEXT_TURN, 1))


class DropProne(Action):
    """Lying down, for free (S5-6)."""

    id, label, rule, group, cost = "drop_prone", "Drop prone", "S5-6", "Movement", FREE
    help = "Attacks from afar have disadvantage, those from beside you advantage, and yours disadvantage."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if all(battle.grid[square] is CHASM for square in battle.body(actor)):
            return "over a chasm"
        return "cannot be prone" if "prone" in profile(battle, actor).condition_immunities else None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast(tuple(forecast_conditions(battle, actor, (condition_named("prone"),), 1, 1.0)))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        add_conditions(battle, actor, ActiveEffect((condition_named("prone"),)))


class Stand(Action):
    """Getting up (S5-6)."""

    id, label, rule, group, cost, purpose = "stand", "Stand up", "S5-6", "Movement", "half speed", Purpose.PREPARE
    help = "Get up, for half your speed."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        me = profile(battle, actor)
        if not me.speed:
            return "speed is 0"
        return None if feet_left(battle, actor, me) >= me.speed // 2 else f"needs {me.speed // 2} feet of movement"

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        lying = [one for one in active_effects(battle, actor) if one.has("prone")]
        return Forecast(tuple(forecast_removal(battle, actor, lying, 1.0)))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, FREE, feet=battle.get(actor, ActionEconomy).feet - profile(battle, actor).speed // 2)
        cure(battle, actor, "prone", quiet=True)
        battle.emit(Did(actor, "stands up", rule=self.rule))


class Help(BasicAction):
    """The base of the ways to help an ally (S5-13)."""

    id, rule, purpose = "help", "S5-13", Purpose.SUPPORT

    def give(self, battle: Battle, actor: str, ally: str, foe: str = "") -> None:
        pay(battle, actor, self.cost)
        battle.put(ally, Helped((*battle.get(ally, Helped).by, (actor, foe))))


class HelpAttack(Help):
    """Advantage for an ally's attack."""

    variant, label = "attack", "Help an attack"
    help = "An ally has advantage on its first attack at an enemy beside you, before your next turn."

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        allies = battle.allies(actor)
        if not picks:
            foes = battle.enemies_within(actor, 1, 1) if allies else []
            return Slot(SlotKind.CREATURE, "Against", foes, "no enemy beside you" if allies else "no ally to help")
        return Slot(SlotKind.CREATURE, "Help whom", allies) if len(picks) == 1 else None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        foe, ally = picks
        friend, them, gain = profile(battle, ally), profile(battle, foe), 0.0
        apart = max(1, battle.distance(ally, foe) - friend.speed // SQUARE)
        fresh = friend.able and all(against != foe for _, against in battle.get(ally, Helped).by)
        for attack in (one for one in friend.attacks if fresh and apart <= farthest(one)):
            facts = frozenset(range_facts(attack, apart))
            plain, helped = (
                attack_profile(attack, friend, them, each, Cover.NONE) for each in (facts, facts | {"helped"})
            )
            gain = max(gain, helped.odds.whole.mean - plain.odds.whole.mean)
        return Forecast((Edge(ally, gain, chance=0.7, label="advantage"),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        self.give(battle, actor, picks[1], picks[0])
        battle.emit(Did(actor, "makes an opening for", picks[1], rule=self.rule))


class AdjacentAllyAction(BasicAction):
    """An action on an ally within 5 feet."""

    nobody = "no ally beside you"

    def accepts(self, battle: Battle, ally: str) -> bool:
        return battle.standing(ally)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        friends = (who for who in battle.squares if who != actor and not battle.hostile(actor, who))
        near = [who for who in friends if battle.distance(actor, who) <= 1 and self.accepts(battle, who)]
        return None if picks else Slot(SlotKind.CREATURE, "Whom", near, self.nobody)


class HelpCheck(Help, AdjacentAllyAction):
    """Advantage for an ally's check."""

    variant, label, purpose = "check", "Help with a check", Purpose.OTHER
    help = "An ally beside you has advantage on its next check, before your next turn."

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast(notes=("advantage to escape, grapple, shove, hide, search or push",))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        self.give(battle, actor, picks[0])
        battle.emit(Did(actor, "lends a hand to", picks[0], rule=self.rule))


class ShakeAwake(Help, AdjacentAllyAction):
    """Waking an ally from a magical or drugged sleep."""

    variant, label, rule, nobody = "wake", "Shake awake", "S5-23", "no sleeper beside you"
    help = "Wake an ally who has been put to sleep."

    def accepts(self, battle: Battle, ally: str) -> bool:
        return battle.standing(ally) and bool(sleep_effects(battle, ally))

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast(tuple(forecast_removal(battle, picks[0], sleep_effects(battle, picks[0]), 1.0)))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, self.cost)
        battle.emit(Did(actor, "shakes", picks[0], rule=self.rule))
        end_on(battle, picks[0], "shaking")


class Stabilise(Help, AdjacentAllyAction):
    """First aid for a dying ally (S5-25)."""

    variant, label, rule, nobody = "stabilise", "Stabilise", "S5-25", "nobody dying beside you"
    help = f"A DC {_STABILISE_DC} Medicine check stops a dying ally's death saves."

    def accepts(self, battle: Battle, ally: str) -> bool:
        return battle.find(ally, Down) == Down(DYING)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        attempt = ability_check(battle, actor, "medicine", dc=_STABILISE_DC)
        works = success_chance(attempt.trial)
        return Forecast((Heal(picks[0], 0.0),), (attempt.check,), (f"stabilises {works:.0%}",))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, self.cost)
        attempt = ability_check(battle, actor, "medicine", dc=_STABILISE_DC)
        if roll_check(battle, actor, attempt, "binds the wounds", "fumbles the bandage", self.rule):
            stabilise(battle, picks[0])
