"""The Protection fighting style: a shield put between an ally and an attack, before it is rolled (S5-27)."""

from collections.abc import Sequence

import attrs

from arena.kit import Action, Avert, Battle, Did, Forecast, Names, Picks, Purpose, Reaction
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.attack_odds import attack_against, attack_profile, facts_of
from arena.rulesets.srd5.conditions import add_conditions
from arena.rulesets.srd5.economy import REACTION, cannot_pay, pay
from arena.rulesets.srd5.effects import Effect, condition_named
from arena.rulesets.srd5.monster_traits.swallowing import cut_off
from arena.rulesets.srd5.profile import profile
from arena.rulesets.srd5.senses import sees
from arena.rulesets.srd5.state import ActiveEffect

_FOR_ONE_ATTACK = Effect(ends_on=("attacked",))


def protectors(battle: Battle, target: str) -> list[str]:
    able = (who for who in battle.allies(target) if "protects" in profile(battle, who).flags)
    return [who for who in able if battle.distance(who, target) <= 1 and not cut_off(battle, who, target)]


@attrs.frozen
class ProtectionChance(Reaction, tag="srd5.ProtectionChance"):
    """An ally beside it is about to be attacked."""

    attacker: str
    target: str
    attack: Attack

    def open(self, battle: Battle) -> bool:
        return battle.standing(self.who) and sees(battle, self.who, self.attacker) and bool(self.responses(battle))

    def prompt(self, name: Names) -> str:
        return f"{name(self.attacker)} is about to attack {name(self.target)} with {self.attack.name}."

    def responses(self, battle: Battle) -> Sequence[Action]:
        protect = Protect(self)
        return [protect] if not protect.blocked(battle, self.who) and protect.averts(battle) > 0 else []


class Protect(Action):
    """Giving that attack disadvantage."""

    id, variant, label = "use", "protection", "Protect"
    group, rule, cost, purpose = "Reactions", "S5-27", REACTION, Purpose.GUARD
    help = "The attack has disadvantage."

    def __init__(self, chance: ProtectionChance) -> None:
        self.attacker, self.target, self.attack = chance.attacker, chance.target, chance.attack

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return cannot_pay(battle, actor, REACTION)

    def averts(self, battle: Battle) -> float:
        """In damage. An attack that deals none counts as 1 a hit."""
        who, target, attack = self.attacker, self.target, self.attack
        if who not in battle.squares:
            return 1.0
        me, guarded = profile(battle, who), profile(battle, target).plus([condition_named("protected")])
        facts, cover = facts_of(battle, who, target, attack, me), battle.cover(who, target)
        before = attack_against(battle, who, target, attack).odds.whole
        after = attack_profile(attack, me, guarded, facts, cover).odds.whole
        return round(max(before.mean - after.mean, before.hit - after.hit), 9)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast((Avert(self.target, self.averts(battle)),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, REACTION)
        battle.emit(Did(actor, "protects", self.target, rule=self.rule))
        shielded = ActiveEffect((condition_named("protected"),), actor, self.variant, _FOR_ONE_ATTACK)
        add_conditions(battle, self.target, shielded, quiet=True)
