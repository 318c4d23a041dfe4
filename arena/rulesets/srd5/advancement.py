"""What a hero can gain between the fights of a campaign."""

from collections.abc import Iterator

import attrs

from arena.kit import Improvement, schema
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.bounds import within_bounds
from arena.rulesets.srd5.characters import gear
from arena.rulesets.srd5.characters.levels import level_ups
from arena.rulesets.srd5.effects import Effect, Power, condition_named
from arena.rulesets.srd5.features import Feature
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.terms import ABILITIES

_BEST_AC, _BEST_BONUS, _MOST_SLOTS = 26, 20, 8
_POTION = schema.read(Power, gear.powers([gear.Item.from_data("potion of healing")])[0])
_RIDERS = (
    ("Thunderstone", "is pushed 10 feet", Effect(save="str", dc=15, push=10)),
    ("Tripping rune", "falls prone", Effect(save="str", dc=15, conditions=(condition_named("prone"),))),
)
_FEATS = (
    ("improved critical", "Weapon attacks are critical hits on 19 as well."),
    ("second wind", "Once between rests, heal yourself as a bonus action."),
    ("uncanny dodge", "Use your reaction to halve the damage of a hit."),
    ("action surge", "Once between rests, take a second action."),
)


def _improved(attack: Attack, to_hit: int, damage: int, magical: bool = False) -> Attack:
    dice = attack.damage and attack.damage + damage
    properties = tuple(dict.fromkeys((*attack.properties, "magical"))) if magical else attack.properties
    dice = dice if dice is None or within_bounds(dice) else attack.damage
    return attrs.evolve(attack, bonus=min(_BEST_BONUS, attack.bonus + to_hit), damage=dice, properties=properties)


def improvements(sheet: Sheet) -> Iterator[Improvement]:
    yield from _gear(sheet)
    yield from _training(sheet)
    yield from level_ups(sheet)


def _gear(sheet: Sheet) -> Iterator[Improvement]:
    if sheet.casting and sheet.spell_attack < _BEST_BONUS:
        wand = attrs.evolve(sheet, spell_dc=sheet.save_dc + 2, spell_bonus=sheet.spell_attack + 2)
        yield Improvement("gear", "Wand of the war mage", "+2 to spell attacks and to the spell save DC.", wand)
    else:
        weapons = attrs.evolve(sheet, attacks=tuple(_improved(attack, 2, 2, magical=True) for attack in sheet.attacks))
        yield Improvement("gear", "Enchanted weapons", "+2 to hit and to damage, and they count as magical.", weapons)
        for main in (one for one in sheet.attacks[:1] if not one.effects):
            for name, does, rider in _RIDERS:
                runed = attrs.evolve(sheet, attacks=(attrs.evolve(main, effects=(rider,)), *sheet.attacks[1:]))
                words = f"Whoever your {main.name} hits {does}, unless it makes a DC {rider.dc} Strength save."
                yield Improvement("gear", name, words, runed)
    if sheet.ac < _BEST_AC:
        saves: dict[str, int] = {ability: min(_BEST_BONUS, sheet.save(ability) + 2) for ability in ABILITIES}
        cloak = attrs.evolve(sheet, ac=sheet.ac + 2, saves=saves)
        yield Improvement("gear", "Charm of protection", "+2 to Armour Class and to all saves.", cloak)
    potion = next((one for one in sheet.powers if one.name == _POTION.name), None)
    doses = 1 + (potion.uses if potion else 0)
    if doses <= _MOST_SLOTS:
        flask = attrs.evolve(_POTION, uses=doses)
        carried = attrs.evolve(sheet, powers=(*(one for one in sheet.powers if one is not potion), flask))
        yield Improvement(
            "gear", "Potion of healing", "One more draught of 2d4+2, for you or an ally beside you.", carried
        )


def _training(sheet: Sheet) -> Iterator[Improvement]:
    more = max(5, sheet.hp // 4)
    yield Improvement(
        "training", "Toughness", f"+{more} hit points.", attrs.evolve(sheet, hp=min(100_000, sheet.hp + more))
    )
    if sheet.slots and sheet.slots[-1] < _MOST_SLOTS:
        deeper = attrs.evolve(sheet, slots=(*sheet.slots[:-1], sheet.slots[-1] + 1))
        yield Improvement("training", "Deeper study", "One more spell slot of your highest level.", deeper)
    else:
        drilled = attrs.evolve(sheet, attacks=tuple(_improved(attack, 3, 0) for attack in sheet.attacks))
        yield Improvement("training", "Weapon drill", "+3 to hit with weapons.", drilled)
    known = [feature.name for feature in (*sheet.features, *sheet.traits)] + [power.name for power in sheet.powers]
    for name, help in _FEATS[1 if sheet.casting else 0 :]:
        if name not in known:
            feat = attrs.evolve(sheet, features=(*sheet.features, Feature.from_data(name)))
            yield Improvement("training", name.capitalize(), help, feat)
            return
    heavy = attrs.evolve(sheet, attacks=tuple(_improved(attack, 0, 2) for attack in sheet.attacks))
    yield Improvement("training", "Heavy blows", "+2 to weapon damage.", heavy)
