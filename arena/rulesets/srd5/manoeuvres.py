"""The actions that anyone can take besides fighting: Dash, Disengage, Dodge, Help, and the rest."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from arena.kit import (
    Action,
    Cover,
    Did,
    Edge,
    Forecast,
    Hasten,
    Heal,
    Picks,
    Purpose,
    PushBoulder,
    Slip,
    Slot,
    SlotKind,
)
from arena.kit.grid import CHASM
from arena.kit.state import Down
from arena.rulesets.srd5.afflictions import afflict, cure, end_on, sleeps
from arena.rulesets.srd5.blows import blow_of, range_facts
from arena.rulesets.srd5.d20 import success
from arena.rulesets.srd5.economy import ACTION, BONUS, FREE, cannot_pay, feet_left, pay
from arena.rulesets.srd5.effects import Effect, state
from arena.rulesets.srd5.foresight import foresee_relief, foresee_states
from arena.rulesets.srd5.health import DYING, stabilise
from arena.rulesets.srd5.ledger import Affliction, Economy, Helped
from arena.rulesets.srd5.profile import afflictions, farthest, profile
from arena.rulesets.srd5.trials import ability_check, tell_check
from arena.rulesets.srd5.words import SQUARE

if TYPE_CHECKING:
    from arena.kit import Battle

_UNTIL_NEXT_TURN = Effect(rounds=1, until="start")
_FIRST_AID_DC = 10
_BOULDER_DC = 15


class Manoeuvre(Action):
    """Some creatures can take one as a bonus action, which is then another variant."""

    def __init__(self, cost: str = ACTION) -> None:
        self.cost = cost
        if cost == BONUS:
            self.variant, self.label = "bonus", f"{self.label} (bonus)"

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return cannot_pay(battle, actor, self.cost)


class Afoot(Manoeuvre):
    """One that is no use without speed."""

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return cannot_pay(battle, actor, self.cost) or (None if profile(battle, actor).speed else "speed is 0")


class Dash(Afoot):
    id, label, rule, group, purpose = "dash", "Dash", "S5-10", "Movement", Purpose.TRAVEL
    help = "Add your speed to this turn's movement."

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast((Hasten(profile(battle, actor).speed // SQUARE),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, self.cost, dashes=battle.get(actor, Economy).dashes + 1)
        battle.emit(Did(actor, "dashes", rule=self.rule))


class Disengage(Afoot):
    id, label, rule, group, purpose = "disengage", "Disengage", "S5-11", "Movement", Purpose.GUARD
    help = "Your movement in this turn provokes no opportunity attacks."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return "already disengaged" if battle.get(actor, Economy).disengaged else super().blocked(battle, actor)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast((Slip(),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, self.cost, disengaged=True)
        battle.emit(Did(actor, "disengages", rule=self.rule))


class Dodge(Afoot):
    id, label, rule, purpose = "dodge", "Dodge", "S5-12", Purpose.GUARD
    help = "Until your next turn, attackers you can see have disadvantage, and your Dexterity saves advantage."

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast(tuple(foresee_states(battle, actor, (state("dodging"),), 1, 1.0)))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, self.cost)
        afflict(battle, actor, Affliction((state("dodging"),), actor, "dodge", _UNTIL_NEXT_TURN, 1))


class DropProne(Action):
    id, label, rule, group, cost = "drop_prone", "Drop prone", "S5-6", "Movement", FREE
    help = "Attacks from afar have disadvantage, those from beside you advantage, and yours disadvantage."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if all(battle.grid[square] is CHASM for square in battle.body(actor)):
            return "over a chasm"
        return "cannot be prone" if "prone" in battle.sheets[actor].condition_immunities else None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast(tuple(foresee_states(battle, actor, (state("prone"),), 1, 1.0)))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        afflict(battle, actor, Affliction((state("prone"),)))


class Stand(Action):
    id, label, rule, group, cost, purpose = "stand", "Stand up", "S5-6", "Movement", "half speed", Purpose.PREPARE
    help = "Get up, for half your speed."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        me = profile(battle, actor)
        if not me.speed:
            return "speed is 0"
        return None if feet_left(battle, actor, me) >= me.speed // 2 else f"needs {me.speed // 2} feet of movement"

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        lying = [one for one in afflictions(battle, actor) if one.has("prone")]
        return Forecast(tuple(foresee_relief(battle, actor, lying, 1.0)))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, FREE, feet=battle.get(actor, Economy).feet - profile(battle, actor).speed // 2)
        cure(battle, actor, "prone", quiet=True)
        battle.emit(Did(actor, "stands up", rule=self.rule))


class Help(Manoeuvre):
    id, rule, purpose = "help", "S5-13", Purpose.SUPPORT

    def give(self, battle: Battle, actor: str, ally: str, foe: str = "") -> None:
        pay(battle, actor, self.cost)
        battle.put(ally, Helped((*battle.get(ally, Helped).by, (actor, foe))))


class HelpAttack(Help):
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
            plain, helped = (blow_of(attack, friend, them, each, Cover.NONE) for each in (facts, facts | {"helped"}))
            gain = max(gain, helped.odds.whole.mean - plain.odds.whole.mean)
        return Forecast((Edge(ally, gain, chance=0.7, label="advantage"),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        self.give(battle, actor, picks[1], picks[0])
        battle.emit(Did(actor, "makes an opening for", picks[1], rule=self.rule))


class Beside(Manoeuvre):
    """An action on an ally within 5 feet."""

    nobody = "no ally beside you"

    def wants(self, battle: Battle, ally: str) -> bool:
        return battle.standing(ally)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        friends = (who for who in battle.squares if who != actor and not battle.hostile(actor, who))
        near = [who for who in friends if battle.distance(actor, who) <= 1 and self.wants(battle, who)]
        return None if picks else Slot(SlotKind.CREATURE, "Whom", near, self.nobody)


class HelpCheck(Help, Beside):
    variant, label, purpose = "check", "Help with a check", Purpose.OTHER
    help = "An ally beside you has advantage on its next check, before your next turn."

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast(notes=("advantage to escape, grapple, shove, hide, search or push",))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        self.give(battle, actor, picks[0])
        battle.emit(Did(actor, "lends a hand to", picks[0], rule=self.rule))


class Rouse(Help, Beside):
    variant, label, rule, nobody = "wake", "Shake awake", "S5-23", "no sleeper beside you"
    help = "Wake an ally who has been put to sleep."

    def wants(self, battle: Battle, ally: str) -> bool:
        return battle.standing(ally) and bool(sleeps(battle, ally))

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast(tuple(foresee_relief(battle, picks[0], sleeps(battle, picks[0]), 1.0)))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, self.cost)
        battle.emit(Did(actor, "shakes", picks[0], rule=self.rule))
        end_on(battle, picks[0], "shaking")


class FirstAid(Help, Beside):
    variant, label, rule, nobody = "stabilise", "Stabilise", "S5-25", "nobody dying beside you"
    help = f"A DC {_FIRST_AID_DC} Medicine check stops a dying ally's death saves."

    def wants(self, battle: Battle, ally: str) -> bool:
        return battle.find(ally, Down) == Down(DYING)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        attempt = ability_check(battle, actor, "medicine", dc=_FIRST_AID_DC)
        works = success(attempt.trial)
        return Forecast((Heal(picks[0], 0.0),), (attempt.check,), (f"stabilises {works:.0%}",))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, self.cost)
        attempt = ability_check(battle, actor, "medicine", dc=_FIRST_AID_DC)
        if tell_check(battle, actor, attempt, "binds the wounds", "fumbles the bandage", self.rule):
            stabilise(battle, picks[0])


class Heave(PushBoulder):
    def blocked(self, battle: Battle, actor: str) -> str | None:
        return cannot_pay(battle, actor, ACTION)

    def chance(self, battle: Battle, actor: str) -> float:
        return success(ability_check(battle, actor, "athletics", dc=_BOULDER_DC).trial)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        check = ability_check(battle, actor, "athletics", dc=_BOULDER_DC).check
        return attrs.evolve(super().forecast(battle, actor, picks), checks=(check,))

    def attempt(self, battle: Battle, actor: str) -> bool:
        pay(battle, actor, ACTION)
        attempt = ability_check(battle, actor, "athletics", dc=_BOULDER_DC)
        return tell_check(battle, actor, attempt, "pushes the boulder", "cannot shift the boulder", self.rule)
