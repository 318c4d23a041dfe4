"""How effects and powers grow with their user's level, and with the slot that they are cast from (S5-27)."""

from functools import lru_cache
from typing import Any

import attrs

from arena.kit import Formula
from arena.rulesets.srd5.effects import MOST_POINTS, Attack, Effect, Power, within_bounds
from arena.rulesets.srd5.profile import profile_of
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.terms import SQUARE

_CANTRIP_STEPS = (5, 11, 17)


@lru_cache(maxsize=2048)
def scaled(effect: Effect, sheet: Sheet, slots_above: int = 0) -> Effect:
    """An effect in the hands of one creature: with its DC, its modifier, its level and the slot that it uses."""

    def scale(formula: Formula | None) -> Formula | None:
        if formula is None:
            return None
        if effect.grows == "cantrip":
            formula = formula.times(cantrip_tier(sheet))
        elif effect.grows == "odd levels":
            formula = formula.times((sheet.level + 1) // 2)
        elif effect.grows == "level":
            formula = Formula(formula.times(sheet.level).terms, formula.bonus * sheet.level)
        if effect.per_slot and slots_above:
            formula += Formula(effect.per_slot.times(slots_above).terms, effect.per_slot.bonus * slots_above)
        formula = merge_dice(formula + {"casting": sheet.casting_modifier, "level": sheet.level, None: 0}[effect.add])
        return formula if within_bounds(formula) else Formula((), min(MOST_POINTS, int(formula.mean)))

    fields: dict[str, Any] = attrs.asdict(effect, recurse=False) | {"grows": None, "add": None, "per_slot": None}
    fields |= {name: scale(fields[name]) for name in ("damage", "heal", "temp_hp")}
    fields["dc"] = effect.dc or (sheet.save_dc if effect.save else 0)
    if effect.escape == 0 and effect.gives("restrained") and not (effect.repeat or effect.gives("grappled")):
        fields["escape"] = 0 if effect.rounds else fields["dc"]
    return Effect(**fields)


def cantrip_tier(sheet: Sheet) -> int:
    return 1 + sum(sheet.level >= step for step in _CANTRIP_STEPS)


def count_of(power: Power, sheet: Sheet, level: int | None = None) -> int:
    """Its targets or attacks."""
    above = 0 if level is None or power.level is None else level - power.level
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
    above = 0 if level is None or power.level is None else level - power.level
    effects = tuple(scaled(effect, sheet, above) for effect in power.effects)
    if power.level and "disciple" in profile_of(sheet).flags:
        more = 2 + power.level + above
        return tuple(_healing(one, one.heal + more) if one.heal else one for one in effects)
    return effects


def _healing(effect: Effect, heal: Formula) -> Effect:
    return attrs.evolve(effect, heal=heal) if within_bounds(heal) else effect


@lru_cache(maxsize=1024)
def spell_attack(power: Power, sheet: Sheet, level: int | None = None) -> Attack:
    feet, effects = max(SQUARE, power.range), effects_of(power, sheet, level)
    if power.attack == "melee":
        return Attack(power.name, sheet.spell_attack, reach=feet, effects=effects, properties=("spell",))
    attack = Attack(power.name, sheet.spell_attack, range=(feet, feet), effects=effects, properties=("spell",))
    return attrs.evolve(attack, properties=("spell", "unerring")) if power.attack == "unerring" else attack
