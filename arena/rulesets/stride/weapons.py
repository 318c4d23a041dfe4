"""Using up, reloading and changing weapons, and recovering spells (ST-10, ST-13, GR-7)."""

import attrs

from arena.kit import Action, Battle, Cover, Did, Edge, Forecast, Picks, Purpose
from arena.kit.forecasts import closing, nearest_foe
from arena.rulesets.stride.abilities import Ability, AbilityKind
from arena.rulesets.stride.attack_rolls import attack_profile, expected_damage
from arena.rulesets.stride.data import turns
from arena.rulesets.stride.state import Equipment, Posture, Stats, attacks_this_turn, stats_for, stats_of

_HARMLESS_SPELL = 1.0
"""What having one ready again is worth, in damage."""
_TURNS_IN_HAND = 3


def use_up(battle: Battle, who: str, ability: Ability) -> None:
    """Spend the action on it, and leave it to be reloaded or recovered."""
    battle.act()
    if ability.delay:
        battle.put(who, battle.get(who, Equipment).waiting(ability, ability.delay))


def why_unavailable(battle: Battle, who: str, ability: Ability) -> str | None:
    if ability.unusable:
        return ability.unusable
    if battle.turn.acted:
        return "already acted"
    if ability.delay and (left := battle.get(who, Equipment).wait(ability)):
        return f"needs {turns(left)} of {'recovery' if ability.kind is AbilityKind.SPELL else 'reloading'}"
    return None


class Reload(Action):
    """One turn's work on an empty weapon or a spent spell."""

    purpose = Purpose.PREPARE

    def __init__(self, ability: Ability) -> None:
        self.ability, self.variant = ability, ability.name
        spell = ability.kind is AbilityKind.SPELL
        self.id, self.group, self.rule = ("recover", "Spells", "ST-13") if spell else ("reload", "Weapons", "ST-10")
        self.label = f"{self.id.capitalize()} {ability.name}"
        self.help = f"Takes your action for {turns(ability.delay)} in all. You can move first."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if not battle.get(actor, Equipment).wait(self.ability):
            return "it is ready"
        return "already acted" if battle.turn.acted else None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        left, worth = battle.get(actor, Equipment).wait(self.ability), _HARMLESS_SPELL
        if self.ability.damage and (nearest := nearest_foe(battle, actor)):
            still = Posture(battle.sheets[nearest[0]])
            worth = attack_profile(Posture(battle.sheets[actor]), self.ability, still, Cover.NONE).odds.mean
        when = "ready next turn" if left == 1 else f"{turns(left - 1)} more after this"
        # Shared between the turns of work left and the turn of the attack itself.
        return Forecast((Edge(actor, worth / (1 + left), label=when),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        equipment = battle.get(actor, Equipment)
        left = equipment.wait(self.ability) - 1
        battle.act()
        battle.put(actor, equipment.waiting(self.ability, left))
        verb = f"is {self.id}ing" if left else f"{self.id}s"
        what = self.ability.name if self.ability.kind is AbilityKind.SPELL else f"the {self.ability.name}"
        battle.emit(Did(actor, f"{verb} {what}", rule=self.rule))


def _damage_a_turn(attacker: Stats, as_attacker: Posture, target: Stats, apart: int) -> float:
    fought_at, turns_taken = closing(attacker.menace, apart)
    return expected_damage(as_attacker, attacker.equipment, target.posture, fought_at, Cover.NONE) / turns_taken


class Draw(Action):
    """Take another carried weapon in hand."""

    id = "draw"
    group = "Weapons"
    rule = "GR-7"
    purpose = Purpose.PREPARE

    def __init__(self, index: int, ability: Ability) -> None:
        self.index, self.ability, self.variant = index, ability, ability.name
        self.label, self.help = f"Draw {ability.name}", f"Take it in hand: {ability}."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return self.ability.unusable or ("already acted" if battle.turn.acted else None)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        attack = 0.0
        if nearest := nearest_foe(battle, actor):
            own, foe = stats_of(battle, actor), stats_of(battle, nearest[0])
            fresh = own.as_attacker[attacks_this_turn(battle, actor)][False]
            drawn = stats_for(own.posture, Equipment(self.index, own.equipment.reloading, own.equipment.recovering))
            attack = _damage_a_turn(drawn, fresh, foe, nearest[1]) - _damage_a_turn(own, fresh, foe, nearest[1])
        return Forecast((Edge(actor, attack, 0.0, _TURNS_IN_HAND, label=f"{self.ability.name} in hand"),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.act()
        battle.put(actor, attrs.evolve(battle.get(actor, Equipment), held=self.index))
        battle.emit(Did(actor, f"draws the {self.ability.name}", rule=self.rule))
