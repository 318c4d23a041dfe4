"""Blows, shots and hostile spells, and what they do besides damage."""

from collections.abc import Iterator, Sequence

import attrs

from arena import kit
from arena.kit import Aimed, Battle, Burst, Cover, Forecast, Harm, Overlay, Picks, Purpose, Square, Step, Tried, areas
from arena.kit.forecasts import Effect, away_from, forecast_shove
from arena.rulesets.stride.abilities import AbilityKind, CombatAbility
from arena.rulesets.stride.attack_rolls import ATTACK_STAGES, AttackProfile, attack_profile, beats, chance_to_beat
from arena.rulesets.stride.conditions import forecast_condition, inflict
from arena.rulesets.stride.state import attacker_posture, loadout_of, stats_of
from arena.rulesets.stride.vocabulary import VOCABULARY
from arena.rulesets.stride.weapons import use_up, why_unavailable
from arena.rulesets.stride.weaving import WeaveReaction


def forecast_attack(
    battle: Battle, actor: str, target: str, ability: CombatAbility, profile: AttackProfile, origin: Square
) -> Iterator[Effect]:
    defeat = profile.odds.at_least(battle.health[target].hp)
    if ability.damage:
        yield Harm(target, profile.odds, defeat)
    survives_hit = max(0.0, profile.odds.hit - defeat)
    if ability.leaves:
        yield forecast_condition(battle, actor, target, ability.leaves, survives_hit)
    if ability.push and _can_push(battle, actor, target):
        yield from forecast_shove(battle, target, away_from(battle, actor, target, origin), ability.push, survives_hit)


def _can_push(battle: Battle, actor: str, target: str) -> bool:
    return battle.units[target].size <= battle.units[actor].size


def resolve_attack(
    battle: Battle, actor: str, target: str, ability: CombatAbility, profile: AttackProfile, verb: str
) -> None:
    """Roll an attack, and do all that follows from it."""
    origin, chance, landed = battle.squares[actor], chance_to_beat(profile.roll.difficulty), False
    for _ in range(ability.blows if ability.damage else 0):
        end = kit.resolve(ATTACK_STAGES, profile.roll, battle.dice)
        blow = actor, target, ability.name, origin, end.hit, chance, end.damage, verb
        kit.announce(battle, kit.Attacked(*blow, rule=profile.rule, rolls=battle.dice.take(), checks=profile.checks))
        VOCABULARY.damage(battle, target, end.damage, actor, rule="ST-8")
        landed = landed or end.hit
        if not battle.standing(target):
            return
    if not ability.damage:
        landed = beats(profile.roll.difficulty, battle.dice)
        what, rolls = f"cast {ability.name} on", battle.dice.take()
        battle.emit(Tried(actor, what, landed, target, rule=profile.rule, rolls=rolls, checks=profile.checks))
    effect_rule = "ST-14" if ability.kind is AbilityKind.SPELL else "ST-8"
    if landed and ability.leaves:
        inflict(battle, target, ability.leaves.condition(actor, effect_rule))
    if landed and ability.push and _can_push(battle, actor, target):
        kit.shove(battle, target, away_from(battle, actor, target), ability.push, actor, effect_rule)


@attrs.frozen
class MeleeAttack(Step, tag="stride.MeleeAttack"):
    """Blows that are rolled once their target has had its chance to fight on the move."""

    who: str
    target: str
    weapon: str
    charging: bool = False

    def declare(self, battle: Battle) -> None:
        battle.push(WeaveReaction(self.target, self.who, self.weapon, self.charging), self)

    def profile(self, battle: Battle) -> AttackProfile:
        posture, ability = attacker_posture(battle, self.who), loadout_of(battle, self.who).hand(self.weapon)
        posture, target = posture.running(True) if self.charging else posture, stats_of(battle, self.target).posture
        return attack_profile(posture, ability, target, Cover.NONE, self.charging)

    def run(self, battle: Battle) -> None:
        if battle.standing(self.who) and battle.standing(self.target):
            ability, profile = loadout_of(battle, self.who).hand(self.weapon), self.profile(battle)
            use_up(battle, self.who, ability)
            resolve_attack(battle, self.who, self.target, ability, profile, "charges" if self.charging else "strikes")


class Attack(Aimed):
    """Use a weapon or a hostile spell on one enemy."""

    def __init__(self, ability: CombatAbility) -> None:
        self.ability, self.variant, self.span, self.rule = ability, ability.name, ability.span, ability.kind.value
        self.label, self.help = ability.name, f"{ability}."
        self.damage_kind = "fire" if ability.skill == "fire" else "impact"
        self.purpose = Purpose.ATTACK if ability.damage else Purpose.CONTROL
        if ability.kind is AbilityKind.SPELL:
            self.id, self.group, self.verb = "cast", "Spells", f"casts {ability.name} at"
        else:
            self.id, self.verb = "attack", "shoots"

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return why_unavailable(battle, actor, self.ability)

    def overlays(self, battle: Battle, actor: str) -> Sequence[Overlay]:
        if self.ability.kind is AbilityKind.MELEE:
            return ()
        return (Overlay(f"range {self.span[0]}-{self.span[1]}", areas.band(battle, actor, *self.span)),)

    def _profile(self, battle: Battle, actor: str, target: str) -> AttackProfile:
        cover = Cover.NONE if self.ability.kind is AbilityKind.MELEE else battle.cover(actor, target)
        return attack_profile(attacker_posture(battle, actor), self.ability, stats_of(battle, target).posture, cover)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        area, struck = areas.burst(battle, actor, picks[0], self.ability.burst)
        profiles, effects = {who: self._profile(battle, actor, who) for who in struck}, list[Effect]()
        for who, profile in profiles.items():
            effects += forecast_attack(battle, actor, who, self.ability, profile, battle.squares[actor])
        return Forecast(tuple(effects), profiles[picks[0]].checks, self._if_dodged(battle, actor, picks[0]), area=area)

    def _if_dodged(self, battle: Battle, actor: str, target: str) -> tuple[str, ...]:
        """The odds are for a target that does not react, so this says what they fall to if it can and does."""
        if self.ability.kind is not AbilityKind.MELEE or not WeaveReaction(target, actor, self.variant).open(battle):
            return ()
        weaving = stats_of(battle, target).posture._replace(weaving=True)
        hit = attack_profile(attacker_posture(battle, actor), self.ability, weaving, Cover.NONE).odds.hit
        return (f"{hit:.0%} if it dodges (ST-6)",)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        if self.ability.kind is AbilityKind.MELEE:
            MeleeAttack(actor, picks[0], self.variant).declare(battle)
            return
        area, struck = areas.burst(battle, actor, picks[0], self.ability.burst)
        profiles = {who: self._profile(battle, actor, who) for who in struck}
        use_up(battle, actor, self.ability)
        if area:
            battle.emit(Burst(actor, self.ability.name, area, rule=self.rule))
        for who, profile in profiles.items():
            resolve_attack(battle, actor, who, self.ability, profile, self.verb)
