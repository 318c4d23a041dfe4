"""A character given by its class, level, abilities, gear and spells, with the totals worked out (S5-27)."""

from typing import Annotated, Any, Self

import attrs

from arena.kit import Between, schema
from arena.kit.schema import Fault, Faults, Keyword, keyword, nearest
from arena.rulesets.srd5.characters import gear
from arena.rulesets.srd5.characters.classes import TOP_LEVEL, ClassTable, class_table, gained_by, races, usual_hero
from arena.rulesets.srd5.characters.gear import Item
from arena.rulesets.srd5.effects import Spell
from arena.rulesets.srd5.features import Feature
from arena.rulesets.srd5.forms import in_form
from arena.rulesets.srd5.limits import traits_in
from arena.rulesets.srd5.sheet import Abilities, Sheet
from arena.rulesets.srd5.shipped import is_shipped
from arena.rulesets.srd5.terms import ABILITIES, IDLE_SKILLS, SKILLS, CharacterClass

_SHORT_KEYS = ("subclass", "race", "gear", "expertise", "cantrips", "background", "alignment")
"""Those that are no keys of a sheet."""
_IN_FULL = {name: name[:3] for name in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")}
_SHARED_WORDS = {"of", "the", "path", "college", "domain", "circle", "way", "oath", "school", "bloodline"}
"""Those that do not tell one subclass from another."""


@attrs.frozen
class _Identity:
    character_class: CharacterClass
    level: Annotated[int, Between(1, 20)] = 1


@attrs.frozen
class _Choices:
    """What the totals are worked out from."""

    abilities: Abilities
    gear: tuple[Item, ...] = ()
    features: tuple[Feature, ...] = ()
    cantrips: tuple[Spell, ...] = ()
    spells: tuple[Spell, ...] = ()
    skills: tuple[Keyword, ...] = ()
    expertise: tuple[Keyword, ...] = ()
    race: Keyword = "human"
    subclass: Keyword = ""
    attacks: tuple[Any, ...] = ()
    powers: tuple[Any, ...] = ()
    unsupported: tuple[str, ...] = ()
    saves: dict[str, Any] = attrs.field(factory=dict)


class WrittenSheet(Sheet):
    """A sheet as a file has it: with its totals, or with a `class` to work them out from."""

    __slots__ = ()

    @classmethod
    def from_data(cls, data: object) -> Self:
        table = schema.tidy_keys(data)
        sheet = schema.read(Sheet, _with_totals(table) if "class" in table else table)
        for trait in traits_in((*sheet.attacks, *sheet.spells, *sheet.powers, *sheet.own_traits)):
            try:
                _ = trait.form and in_form(sheet, trait.form)
            except (Faults, ValueError) as error:
                raise ValueError(f"the form of {trait.name}: {error}") from None
        return cls(**attrs.asdict(sheet, recurse=False))


def _refuse(key: str, cause: str) -> Faults:
    return Faults([Fault((key,), cause)])


def _identity(given: dict[str, Any]) -> _Identity:
    try:
        who = schema.read(_Identity, {"character_class": given["class"], "level": given.get("level", 1)})
    except Faults as error:
        raise Faults(
            [Fault(("level" if "level" in one.place else "class",), one.cause) for one in error.faults]
        ) from None
    if who.level > TOP_LEVEL:
        raise _refuse("level", f"the classes' tables end at level {TOP_LEVEL}: leave out class, and give the totals")
    return who


def _race(name: str) -> dict[str, Any]:
    """A subrace, such as a rock gnome, is its race unless it is listed."""
    by_keyword = {keyword(race): table for race, table in races().items()}
    if (table := by_keyword.get(name, by_keyword.get(name.rpartition("_")[2]))) is None:
        raise _refuse("race", f"{name.replace('_', ' ')!r:.40} is not in the SRD{nearest(name, races())}")
    return table


def class_features(table: ClassTable, level: int, chosen: list[str]) -> list[str]:
    """With the class's usual choices, but for those that the character has made itself."""
    groups = [(gained_by(one.usual, level), one.options(TOP_LEVEL)) for one in table.choices]
    usual = [name for names, options in groups if not any(one in options for one in chosen) for name in names]
    return [name for name in (*gained_by(table.features, level), *usual) if name not in chosen]


def _left_out(who: _Identity, own: _Choices) -> dict[str, str]:
    """The SRD's features that the file names but the character cannot have, each with the reason."""
    table, level = class_table(who.character_class, who.level), who.level
    allowed = [*gained_by(table.features, level), *(name for one in table.choices for name in one.options(level))]
    allowed += [name for race in races().values() for name in race.get("features", ())]
    named = [one.name for one in own.features if not one.unplayed and is_shipped(Feature.file, one.name)]
    why = f"no level {level} {who.character_class} has it (to give it all the same, list it under traits)"
    reasons = {name: why for name in named if name not in allowed}
    if "protection" in named and not gear.carried(own.gear, "shield"):
        reasons.setdefault("protection", "it needs a shield")
    return reasons


def _with_totals(given: dict[str, Any]) -> dict[str, Any]:
    """A total that the file gives stands. Its lists are added to what the class and the gear bring."""
    who = _identity(given)
    table, level = class_table(who.character_class, who.level), who.level
    replaced = {usual: list[Any]() for key, usual in (("attacks", "gear"), ("cantrips", "spells")) if key in given}
    given = usual_hero(who.character_class, level) | replaced | given
    if isinstance(scores := given["abilities"], dict):
        given["abilities"] = {_IN_FULL.get(keyword(name), name): score for name, score in scores.items()}
    skill_totals = given.pop("skills") if isinstance(given.get("skills"), dict) else {}
    own = schema.read(
        _Choices, {field.name: given[field.name] for field in attrs.fields(_Choices) if field.name in given}
    )
    if own.subclass and not {*own.subclass.split("_")} & {*table.subclass.split()} - _SHARED_WORDS:
        raise _refuse("subclass", f"the SRD's only {who.character_class} subclass is {table.subclass}")
    race, armour, proficiency = _race(own.race), gear.worn(own.gear), (level + 7) // 4
    modifiers: dict[str, int] = {ability: (getattr(own.abilities, ability) - 10) // 2 for ability in ABILITIES}
    left_out, shield = _left_out(who, own), gear.carried(own.gear, "shield")
    kept = [
        (one.name, data)
        for one, data in zip(own.features, given.get("features", ()), strict=True)
        if one.name not in left_out
    ]
    chosen = [name for name, _ in kept]
    gained = [*class_features(table, level, chosen), *race.get("features", ())]
    gained += ["noisy armour"] if armour and armour.table.get("noisy") else []
    charms = sum(bool(gear.carried(own.gear, f"{thing} of protection")) for thing in ("cloak", "ring"))
    hindered = (armour or shield) if table.martial_arts else armour and armour.table["kind"] == "heavy"
    if table.martial_arts and hindered:
        gained = [name for name in gained if name != "martial arts"]
    burden = 0 if race.get("sturdy") else gear.slowed_by(armour, own.abilities.str)
    saves = {one: modifiers[one] + charms + (proficiency if one in table.saves else 0) for one in ABILITIES}
    known = [spell.name for spell in own.spells]
    left_out |= {item.unplayed: "it is in the SRD, but not in this game" for item in own.gear if item.unplayed}
    totals: dict[str, Any] = {
        "character": True,
        "ac": gear.armour_class(own.gear, table, modifiers, [*chosen, *gained]) + charms,
        "armour": armour.table["kind"] if armour else "none",
        "hp": table.hp(level, modifiers["con"]) + level * race.get("hp_per_level", 0),
        "speed": race.get("speed", 30) + (0 if hindered else table.speed) - burden,
        "free_hands": 0 if shield else 1,
        "slots": table.slots,
        **{key: race[key] for key in ("size", "subtype") if key in race},
        **({"casting": table.casting} if table.casting else {}),
    }
    added = {
        "character_class": who.character_class,
        "saves": {one: bonus for one, bonus in saves.items() if bonus != modifiers[one]} | own.saves,
        "skills": _skills(own, modifiers, proficiency) | skill_totals,
        "attacks": [*own.attacks, *gear.attacks(own.gear, table, modifiers, proficiency, [*chosen, *gained])],
        "features": [*(data for _, data in kept), *gained],
        "spells": [
            *given.get("spells", ()),
            *given.get("cantrips", ()),
            *(name for name in gained_by(table.granted, level) if name not in known),
            *gear.powers(own.gear, "spell"),
        ],
        "powers": [*own.powers, *gear.powers(own.gear)],
        "unsupported": [*own.unsupported, *(f"{name}: {why}" for name, why in left_out.items())],
    }
    return totals | {key: value for key, value in given.items() if key not in ("class", *_SHORT_KEYS)} | added


def _skills(own: _Choices, modifiers: gear.Modifiers, proficiency: int) -> dict[str, int]:
    """The totals of those that a fight calls for."""
    for key, names in (("skills", own.skills), ("expertise", own.expertise)):
        for name in (one for one in names if one not in (*SKILLS, *IDLE_SKILLS) and not gear.is_idle(one)):
            raise _refuse(key, f"{name!r:.40} is not known{nearest(name, [*SKILLS, *IDLE_SKILLS])}")
    trained = (name for name in SKILLS if name in (*own.skills, *own.expertise))
    return {name: modifiers[SKILLS[name]] + proficiency * (1 + (name in own.expertise)) for name in trained}
