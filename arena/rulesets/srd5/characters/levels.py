"""The same character one level higher. Whatever else it has gained, such as better weapons, it keeps."""

from collections.abc import Iterator, Sequence

import attrs

from arena.kit import Formula, Improvement
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.characters.classes import ABILITY_LEVEL, TOP_LEVEL, class_table, gained_by
from arena.rulesets.srd5.characters.short_file import class_features
from arena.rulesets.srd5.effects import Spell
from arena.rulesets.srd5.features import Feature
from arena.rulesets.srd5.sheet import UNARMED, Sheet, usable
from arena.rulesets.srd5.terms import ABILITIES, SKILLS, Ability
from arena.rulesets.srd5.weapons import reach_of

_MOST_SPELLS_OFFERED = 3
_COSTS = {2: 1, 3: 2, 4: 3, 5: 5}
"""Of each level, in fights."""


def level_ups(sheet: Sheet) -> Iterator[Improvement]:
    """The next level, once for each of the highest spells that it could learn, or else each ability it could raise."""
    if not sheet.character_class or sheet.level >= TOP_LEVEL:
        return
    plain, level = level_up(sheet), sheet.level + 1
    known = [spell.name for spell in plain.spells]
    learns = {name: _level_of(name) for name in class_table(sheet.character_class, level).learns if name not in known}
    castable = sorted((name for name in learns if learns[name] <= len(plain.slots)), key=lambda name: -learns[name])
    ways = {f", with {name}": level_up(sheet, [name]) for name in castable[:_MOST_SPELLS_OFFERED]} or {"": plain}
    if level == ABILITY_LEVEL and not castable:
        ways[", hardier"] = level_up(sheet, ability="con")
    for choice, after in ways.items():
        yield Improvement("training", f"Level {level}{choice}", _gains_text(sheet, after), after, _COSTS[level])


def _level_of(name: str) -> int:
    return usable([Spell.from_data(name)])[0].level or 0


def _gains_text(before: Sheet, after: Sheet) -> str:
    gains = [f"+{after.hp - before.hp} hit points"]
    gains += [f"{one.title()} +2" for one in ABILITIES if after.modifier(one) > before.modifier(one)]
    gains += ["proficiency +1"] if after.proficiency_bonus > before.proficiency_bonus else []
    gains += [one.name for one in after.features[len(before.features) :]]
    gains += [one.name for one in after.spells[len(before.spells) :]]
    gains += ["more spell slots"] if after.slots != before.slots else []
    return f"{', '.join(gains)}."


def level_up(sheet: Sheet, spells: Sequence[str] = (), ability: Ability | None = None) -> Sheet:
    """What the class's table adds is added to its totals, with the spells chosen, and at level 4 the ability."""
    if not sheet.character_class or sheet.level >= TOP_LEVEL:
        raise ValueError(f"only a character with a class, and below level {TOP_LEVEL}, can gain a level")
    level = sheet.level + 1
    old, new = class_table(sheet.character_class, sheet.level), class_table(sheet.character_class, level)
    rising = ability or new.primary
    score = getattr(sheet.abilities, rising)
    raised = {rising: max(score, min(20, score + 2))} if level == ABILITY_LEVEL else {}
    after = attrs.evolve(sheet, level=level, abilities=attrs.evolve(sheet.abilities, **raised))
    trained = after.proficiency_bonus - sheet.proficiency_bonus

    def rise(ability: Ability) -> int:
        return after.modifier(ability) - sheet.modifier(ability)

    def skill(name: str) -> int:
        times = max(0, sheet.skills[name] - sheet.modifier(SKILLS[name])) // max(1, sheet.proficiency_bonus)
        return sheet.skills[name] + rise(SKILLS[name]) + trained * times

    had = [one.name for one in (*sheet.features, *sheet.traits)]
    earlier = class_features(old, sheet.level, [])
    chosen = [name for name in had if name not in earlier]
    features = [name for name in class_features(new, level, chosen) if name not in (*had, *earlier)]
    granted = [name for name in gained_by(new.granted, level) if name not in gained_by(old.granted, sheet.level)]
    learnt = [Spell.from_data(name) for name in dict.fromkeys((*granted, *spells))]
    casting = trained + after.casting_modifier - sheet.casting_modifier
    guarding: list[Ability] = ["dex"] if sheet.armour in ("none", "leather") else []
    guarding += [new.unarmoured] if new.unarmoured and sheet.armour == "none" else []
    saves = {one: sheet.save(one) for one in new.saves} | sheet.saves
    return attrs.evolve(
        after,
        hp=sheet.hp + new.hp(level, after.modifier("con")) - old.hp(sheet.level, sheet.modifier("con")),
        ac=sheet.ac + sum(map(rise, guarding)),
        speed=sheet.speed + new.speed - old.speed,
        saves={one: bonus + rise(one) + (trained if one in new.saves else 0) for one, bonus in saves.items()},  # type: ignore[arg-type]
        skills=sheet.skills | {name: skill(name) for name in sheet.skills if name in SKILLS},
        attacks=tuple(_improved(attack, sheet, after, features) for attack in sheet.attacks),
        features=(*sheet.features, *map(Feature.from_data, features)),
        casting=sheet.casting or new.casting,
        spells=(*sheet.spells, *(one for one in learnt if all(one.name != old.name for old in sheet.spells))),
        slots=_slots(sheet.slots, old.slots, new.slots),
        spell_dc=sheet.spell_dc and sheet.spell_dc + casting,
        spell_bonus=sheet.spell_bonus and sheet.spell_bonus + casting,
    )


def _slots(own: tuple[int, ...], old: tuple[int, ...], new: tuple[int, ...]) -> tuple[int, ...]:
    """The table's, and any that it has beyond those, which go to the highest level."""
    return (*new[:-1], new[-1] + max(0, sum(own) - sum(old))) if new else own


def _improved(attack: Attack, before: Sheet, after: Sheet, gained: Sequence[str]) -> Attack:
    assert after.character_class
    martial, melee = class_table(after.character_class, after.level).martial_arts, bool(reach_of(attack))

    def modifier(sheet: Sheet) -> int:
        nimble = martial or "finesse" in attack.properties
        return (
            max(sheet.modifier("str"), sheet.modifier("dex")) if nimble else sheet.modifier("str" if melee else "dex")
        )

    more = modifier(after) - modifier(before)
    bonus = attack.bonus + more + after.proficiency_bonus - before.proficiency_bonus
    bonus += 2 if "archery" in gained and not melee else 0
    more += 2 if "duelling" in gained and melee and "two-handed" not in attack.properties else 0
    damage = attack.damage and attack.damage + more
    if damage and martial and attack.name == UNARMED:
        damage = Formula(martial.terms, damage.bonus)
    return attrs.evolve(attack, bonus=bonus, damage=damage)
