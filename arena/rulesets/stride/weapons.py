"""Using up, reloading and changing weapons, and recovering spells (ST-10, ST-13, GR-7)."""

import attrs

from arena.kit import Battle, Cover, Edge, Forecast, Picks, weapons
from arena.kit.forecasts import closing, nearest_foe
from arena.rulesets.stride.abilities import AbilityKind, CombatAbility
from arena.rulesets.stride.attack_rolls import attack_profile, expected_damage
from arena.rulesets.stride.data import turns
from arena.rulesets.stride.state import Equipment, MoveState, Posture, Stats, attacks_this_turn, stats_for, stats_of

_HARMLESS_SPELL = 1.0
"""What having one ready again is worth, in damage."""


def use_up(battle: Battle, who: str, ability: CombatAbility) -> None:
    """Spend the action on it, and leave it to be reloaded or recovered."""
    battle.act()
    if (state := battle.get(who, MoveState)).off_balance:
        battle.put(who, attrs.evolve(state, off_balance=False))
    if ability.delay:
        battle.put(who, battle.get(who, Equipment).waiting(ability, ability.delay))


def why_unavailable(battle: Battle, who: str, ability: CombatAbility) -> str | None:
    if ability.unusable:
        return ability.unusable
    if battle.turn.acted:
        return "already acted"
    if ability.delay and (left := battle.get(who, Equipment).wait(ability)):
        return f"needs {turns(left)} of {'recovery' if ability.kind is AbilityKind.SPELL else 'reloading'}"
    return None


class Reload(weapons.Reload):
    """One turn's work on an empty weapon."""

    rule = "ST-10"
    loaded = "it is ready"

    def __init__(self, ability: CombatAbility) -> None:
        super().__init__(ability.name, f"Takes your action for {turns(ability.delay)} in all. You can move first.")
        self.ability, self.label = ability, f"{self.id.capitalize()} {ability.name}"

    def work_left(self, battle: Battle, actor: str) -> int:
        return battle.get(actor, Equipment).wait(self.ability)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        left, worth = self.work_left(battle, actor), _HARMLESS_SPELL
        if self.ability.damage and (nearest := nearest_foe(battle, actor)):
            still = Posture(battle.sheets[nearest[0]])
            worth = attack_profile(Posture(battle.sheets[actor]), self.ability, still, Cover.NONE).odds.mean
        when = "ready next turn" if left == 1 else f"{turns(left - 1)} more after this"
        # Shared between the turns of work left and the turn of the attack itself.
        return Forecast((Edge(actor, worth / (1 + left), label=when),))

    def rearm(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.put(actor, battle.get(actor, Equipment).waiting(self.ability, self.work_left(battle, actor) - 1))


class Recover(Reload):
    """One turn's work on a spent spell."""

    id, group, rule = "recover", "Spells", "ST-13"

    def phrase(self, battle: Battle, actor: str, picks: Picks) -> str:
        return f"{'is recovering' if self.work_left(battle, actor) > 1 else 'recovers'} {self.variant}"


def _damage_a_turn(attacker: Stats, as_attacker: Posture, target: Stats, apart: int) -> float:
    fought_at, turns_taken = closing(attacker.menace, apart)
    return expected_damage(as_attacker, attacker.equipment, target.posture, fought_at, Cover.NONE) / turns_taken


class Draw(weapons.Draw):
    """Take another carried weapon in hand."""

    def __init__(self, index: int, ability: CombatAbility) -> None:
        super().__init__(ability.name, f"Take it in hand: {ability}.")
        self.index, self.ability = index, ability

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return self.ability.unusable or super().blocked(battle, actor)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        attack = 0.0
        if nearest := nearest_foe(battle, actor):
            own, foe = stats_of(battle, actor), stats_of(battle, nearest[0])
            fresh = own.as_attacker[attacks_this_turn(battle, actor)][False]
            drawn = stats_for(own.posture, Equipment(self.index, own.equipment.reloading, own.equipment.recovering))
            attack = _damage_a_turn(drawn, fresh, foe, nearest[1]) - _damage_a_turn(own, fresh, foe, nearest[1])
        return Forecast((Edge(actor, attack, 0.0, self.turns_of_use, label=f"{self.ability.name} in hand"),))

    def rearm(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.put(actor, attrs.evolve(battle.get(actor, Equipment), held=self.index))
