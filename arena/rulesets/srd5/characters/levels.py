"""The same character one level higher. Whatever else it has gained, such as better weapons, it keeps."""

from collections.abc import Iterator, Sequence

import attrs

from arena.kit import Formula, Improvement
from arena.rulesets.srd5.characters.classes import ABILITY_LEVEL, TOP_LEVEL, class_table, gained_by
from arena.rulesets.srd5.characters.short_file import class_features
from arena.rulesets.srd5.effects import Attack, Feature, Spell
from arena.rulesets.srd5.sheet import UNARMED, Sheet, usable
from arena.rulesets.srd5.terms import SKILLS, Ability
from arena.rulesets.srd5.weapons import reach_of

_MOST_SPELLS_OFFERED = 3


def level_ups(sheet: Sheet) -> Iterator[Improvement]:
    """One for each spell that it could learn with the level, the highest first; or just one. None at the top."""
    if not sheet.character_class or sheet.level >= TOP_LEVEL:
        return
    plain = level_up(sheet)
    gains = [f"+{plain.hp - sheet.hp} hit points", *(one.name for one in plain.features[len(sheet.features) :])]
    gains += [
        f"{key.title()} {score}"
        for key, score in attrs.asdict(plain.abilities).items()
        if score != getattr(sheet.abilities, key)
    ]
    gains += [one.name for one in plain.spells[len(sheet.spells) :]] + (
        ["more spell slots"] if plain.slots != sheet.slots else []
    )
    new = (Spell.from_data(name) for name in class_table(sheet.character_class, plain.level).learns)
    known = [spell.name for spell in plain.spells]
    castable = [
        spell for spell in new if spell.name not in known and (usable([spell])[0].level or 0) <= len(plain.slots)
    ]
    castable.sort(key=lambda spell: -(usable([spell])[0].level or 0))
    for spell in castable[:_MOST_SPELLS_OFFERED]:
        words = f"{', '.join((*gains, spell.name))}."
        yield Improvement("training", f"Level {plain.level}, with {spell.name}", words, level_up(sheet, [spell.name]))
    if not castable:
        yield Improvement("training", f"Level {plain.level}", f"{', '.join(gains)}.", plain)


def level_up(sheet: Sheet, spells: Sequence[str] = ()) -> Sheet:
    """What the class's table adds is added to its totals, with the spells chosen."""
    if not sheet.character_class or sheet.level >= TOP_LEVEL:
        raise ValueError(f"only a character with a class, and below level {TOP_LEVEL}, can gain a level")
    level = sheet.level + 1
    old, new = class_table(sheet.character_class, sheet.level), class_table(sheet.character_class, level)
    score = getattr(sheet.abilities, new.primary)
    raised = {new.primary: max(score, min(20, score + 2))} if level == ABILITY_LEVEL else {}
    after = attrs.evolve(sheet, level=level, abilities=attrs.evolve(sheet.abilities, **raised))
    trained, con = after.proficiency_bonus - sheet.proficiency_bonus, sheet.modifier("con")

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
    saves = {one: sheet.save(one) for one in new.saves} | sheet.saves
    return attrs.evolve(
        after,
        hp=sheet.hp + new.hp(level, con) - old.hp(sheet.level, con),
        ac=sheet.ac + (rise("dex") if sheet.armour in ("none", "leather") else 0),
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
