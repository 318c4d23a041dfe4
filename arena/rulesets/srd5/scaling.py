"""How effects and powers grow with their user's level, and with the slot that they are cast from (S5-27)."""

from functools import lru_cache
from typing import Any

import attrs

from arena.kit import Formula
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.bounds import MOST_PARTS, MOST_POINTS, within_bounds
from arena.rulesets.srd5.effects import ConditionTrait, Effect, Power
from arena.rulesets.srd5.profile import profile_of
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.terms import SQUARE
from arena.rulesets.srd5.weapons import weapon_for

_CANTRIP_STEPS = (5, 11, 17)


@lru_cache(maxsize=2048)
def scaled(effect: Effect, sheet: Sheet, slots_above: int = 0) -> Effect:
    """An effect in the hands of one creature: with its DC, its modifier, its level and the slot that it uses."""

    def scale(formula: Formula | None) -> Formula | None:
        if formula is None:
            return None
        if effect.grows:
            times = {"cantrip": cantrip_tier(sheet), "odd levels": (sheet.level + 1) // 2, "level": sheet.level}
            whole = effect.grows == "level" or not formula.terms
            formula = _multiplied(formula, times[effect.grows]) if whole else formula.times(times[effect.grows])
        addends = {"casting": sheet.casting_modifier, "level": sheet.level, "dex": sheet.modifier("dex")}
        formula += sum(addends[name] for name in effect.add.split(" + ")) if effect.add else 0
        return _bounded(formula + _slot_dice(effect, slots_above))

    fields: dict[str, Any] = attrs.asdict(effect, recurse=False) | {"grows": None, "add": None, "per_slot": None}
    fields |= {name: scale(fields[name]) for name in ("damage", "heal", "temp_hp", "hp_pool", "deflects", "foils")}
    fields |= {"max_hp": effect.max_hp * (1 + slots_above), "dispel": effect.dispel and effect.dispel + slots_above}
    fields["conditions"] = tuple(_upcast(_with_dc(one, sheet), slots_above) for one in effect.conditions)
    fields["dc"] = effect.dc or (sheet.save_dc if effect.save else 0)
    if effect.escape == 0 and effect.gives("restrained") and not (effect.repeat or effect.gives("grappled")):
        fields["escape"] = 0 if effect.rounds else fields["dc"]
    return Effect(**fields)


def _with_dc(condition: ConditionTrait, sheet: Sheet) -> ConditionTrait:
    needs_one = "sanctuary" in condition.flags and not condition.dc
    return attrs.evolve(condition, dc=sheet.save_dc) if needs_one else condition


def _multiplied(formula: Formula, times: int) -> Formula:
    return Formula(formula.times(times).terms, formula.bonus * times)


def _bounded(formula: Formula) -> Formula:
    return merge_dice(formula) if within_bounds(formula) else Formula((), min(MOST_POINTS, int(formula.mean)))


def _slot_dice(effect: Effect, slots_above: int) -> Formula:
    times = min(effect.slot_cap, slots_above // effect.slot_step)
    return _multiplied(effect.per_slot, times) if effect.per_slot and times else Formula()


def _upcast(condition: ConditionTrait, slots_above: int) -> ConditionTrait:
    """What a spell leaves behind keeps the dice of the slot that it was cast from."""

    def stronger(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(
            attrs.evolve(
                one,
                damage=one.damage and _bounded(one.damage + _slot_dice(one, slots_above)),
                heal=one.heal and _bounded(one.heal + _slot_dice(one, slots_above)),
                temp_hp=one.temp_hp and _bounded(one.temp_hp + _slot_dice(one, slots_above)),
            )
            for one in effects
        )

    if not slots_above or not (condition.triggers or condition.powers):
        return condition
    triggers = tuple(attrs.evolve(one, effects=stronger(one.effects)) for one in condition.triggers)
    powers = tuple(attrs.evolve(one, effects=stronger(one.effects)) for one in condition.powers)
    return attrs.evolve(condition, triggers=triggers, powers=powers)


@lru_cache(maxsize=512)
def gains_from_slots(power: Power) -> bool:
    effects = [*power.effects, *power.on_self]
    for condition in [one for effect in effects for one in effect.conditions]:
        effects += [one for trigger in condition.triggers for one in trigger.effects]
        effects += [one for granted in condition.powers for one in granted.effects]
    return bool(power.count_per_slot) or any(effect.per_slot or effect.max_hp or effect.dispel for effect in effects)


def _slots_above(power: Power, level: int | None) -> int:
    return 0 if level is None or power.level is None else level - power.level


def effects_on_self(power: Power, sheet: Sheet, level: int | None) -> tuple[Effect, ...]:
    return tuple(scaled(effect, sheet, _slots_above(power, level)) for effect in power.on_self)


def cantrip_tier(sheet: Sheet) -> int:
    return 1 + sum(sheet.level >= step for step in _CANTRIP_STEPS)


def count_of(power: Power, sheet: Sheet, level: int | None = None) -> int:
    """Its targets or attacks."""
    above = _slots_above(power, level)
    return power.count * (cantrip_tier(sheet) if power.beams else 1) + power.count_per_slot * above


def merge_dice(formula: Formula) -> Formula:
    """With like dice counted together: `8d6+1d6` is `9d6`."""
    counts: dict[int, int] = {}
    for count, sides in formula.terms:
        counts[sides] = counts.get(sides, 0) + count
    return Formula(tuple((count, sides) for sides, count in counts.items()), formula.bonus)


@lru_cache(maxsize=1024)
def effects_of(power: Power, sheet: Sheet, level: int | None = None) -> tuple[Effect, ...]:
    """With a slot of that level, or its own."""
    above = _slots_above(power, level)
    effects = tuple(scaled(effect, sheet, above) for effect in power.effects)
    if power.level and "disciple" in profile_of(sheet).flags:
        more = 2 + power.level + above
        return tuple(_healing(one, one.heal + more) if one.heal else one for one in effects)
    return effects


def _healing(effect: Effect, heal: Formula) -> Effect:
    return attrs.evolve(effect, heal=heal) if within_bounds(heal) else effect


@lru_cache(maxsize=1024)
def attack_of(power: Power, sheet: Sheet, level: int | None = None) -> Attack:
    if power.with_weapon:
        weapon = weapon_for(power, sheet)
        return attrs.evolve(
            weapon, effects=(*weapon.effects, *effects_of(power, sheet, level))[: MOST_PARTS - len(weapon.plus)]
        )
    feet, melee = max(SQUARE, power.range), power.attack == "melee"
    return Attack(
        power.name,
        sheet.spell_attack,
        range=None if melee else (feet, feet),
        reach=feet if melee else None,
        effects=effects_of(power, sheet, level),
        properties=("spell", "unerring")
        if power.attack == "unerring"
        else ("spell", "splash")
        if power.half_on_miss
        else ("spell",),
        advantage=power.advantage,
    )
