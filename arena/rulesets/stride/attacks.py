"""Blows, shots and hostile spells, and what they do besides damage."""

from collections.abc import Iterator, Sequence

from arena.kit import (
    Aimed,
    Attacked,
    Battle,
    Burst,
    Cover,
    Forecast,
    Harm,
    Overlay,
    Picks,
    Purpose,
    Remove,
    Shift,
    Square,
    Tried,
    afflict,
    announce,
    areas,
    resolve,
    shove,
)
from arena.kit.forecasts import Effect
from arena.kit.grid import heading, slide
from arena.rulesets.stride.abilities import AbilityKind, CombatAbility
from arena.rulesets.stride.attack_rolls import ATTACK_STAGES, AttackProfile, attack_profile, beats, chance_to_beat
from arena.rulesets.stride.conditions import forecast_condition
from arena.rulesets.stride.damage import deal_damage
from arena.rulesets.stride.state import attacker_posture, stats_of
from arena.rulesets.stride.weapons import use_up, why_unavailable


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
        route = slide(battle, target, heading(origin, battle.squares[target]), ability.push)
        if route.plunges:
            yield Remove(target, survives_hit, "into the chasm")
        elif route.path:
            yield Shift(target, route.path[-1], survives_hit)


def _can_push(battle: Battle, actor: str, target: str) -> bool:
    return battle.units[target].size <= battle.units[actor].size


def resolve_attack(
    battle: Battle, actor: str, target: str, ability: CombatAbility, profile: AttackProfile, verb: str
) -> None:
    """Roll an attack, and do all that follows from it."""
    origin, chance, landed = battle.squares[actor], chance_to_beat(profile.roll.difficulty), False
    for _ in range(ability.blows if ability.damage else 0):
        end = resolve(ATTACK_STAGES, profile.roll, battle.dice)
        blow = actor, target, ability.name, origin, end.hit, chance, end.damage, verb
        announce(battle, Attacked(*blow, rule=profile.rule, rolls=battle.dice.take(), checks=profile.checks))
        deal_damage(battle, target, end.damage, actor)
        landed = landed or end.hit
        if not battle.standing(target):
            return
    if not ability.damage:
        landed = beats(profile.roll.difficulty, battle.dice)
        what, rolls = f"cast {ability.name} on", battle.dice.take()
        battle.emit(Tried(actor, what, landed, target, rule=profile.rule, rolls=rolls, checks=profile.checks))
    effect_rule = "ST-14" if ability.kind is AbilityKind.SPELL else "ST-8"
    if landed and ability.leaves:
        afflict(battle, target, ability.leaves.condition(actor, effect_rule))
    if landed and ability.push and _can_push(battle, actor, target):
        shove(battle, target, heading(origin, battle.squares[target]), ability.push, actor, effect_rule)


class Attack(Aimed):
    """Use a weapon or a hostile spell on one enemy."""

    def __init__(self, ability: CombatAbility) -> None:
        self.ability, self.variant, self.span, self.rule = ability, ability.name, ability.span, ability.kind.value
        self.label, self.help = ability.name, f"{ability}."
        self.purpose = Purpose.ATTACK if ability.damage else Purpose.CONTROL
        if ability.kind is AbilityKind.SPELL:
            self.id, self.group, self.verb = "cast", "Spells", f"casts {ability.name} at"
        else:
            self.id, self.verb = "attack", "strikes" if ability.kind is AbilityKind.MELEE else "shoots"

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return why_unavailable(battle, actor, self.ability)

    def overlays(self, battle: Battle, actor: str) -> Sequence[Overlay]:
        if self.ability.kind is AbilityKind.MELEE:
            return ()
        (nearest, farthest), square, size = self.span, battle.squares[actor], battle.units[actor].size
        too_near = battle.grid.squares(battle.grid.near[square, size, nearest - 1])
        band = tuple(at for at in areas.in_sight(battle.grid, square, farthest, size) if at not in too_near)
        return (Overlay(f"range {nearest}-{farthest}", band),)

    def _profile(self, battle: Battle, actor: str, target: str) -> AttackProfile:
        cover = Cover.NONE if self.ability.kind is AbilityKind.MELEE else battle.cover(actor, target)
        return attack_profile(attacker_posture(battle, actor), self.ability, stats_of(battle, target).posture, cover)

    def _area_and_profiles(
        self, battle: Battle, actor: str, target: str
    ) -> tuple[tuple[Square, ...], dict[str, AttackProfile]]:
        """The squares of its burst, and its attack on everyone there, the target first."""
        if not self.ability.burst:
            return (), {target: self._profile(battle, actor, target)}
        area = areas.in_sight(battle.grid, battle.squares[target], self.ability.burst, battle.units[target].size)
        struck = target, *areas.caught(battle, area)
        return tuple(area), {who: self._profile(battle, actor, who) for who in struck if who != actor}

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        area, profiles = self._area_and_profiles(battle, actor, picks[0])
        effects: list[Effect] = []
        for who, profile in profiles.items():
            effects += forecast_attack(battle, actor, who, self.ability, profile, battle.squares[actor])
        return Forecast(tuple(effects), profiles[picks[0]].checks, area=area)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        area, profiles = self._area_and_profiles(battle, actor, picks[0])
        use_up(battle, actor, self.ability)
        if area:
            battle.emit(Burst(actor, self.ability.name, area, rule=self.rule))
        for who, profile in profiles.items():
            resolve_attack(battle, actor, who, self.ability, profile, self.verb)
