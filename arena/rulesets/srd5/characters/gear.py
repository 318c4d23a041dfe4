"""A character's weapons and armour, and the attacks and Armour Class that they come to."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Self

import attrs

from arena.kit import Formula
from arena.kit.schema import nearest
from arena.rulesets.srd5.characters.classes import ClassTable
from arena.rulesets.srd5.sheet import UNARMED
from arena.rulesets.srd5.shipped import name_key, shipped_file

Modifiers = Mapping[str, int]
_MOST_USES = 100
_PLUS = re.compile(r"\+ ?([1-3])\b")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = re.compile(rf"(?<!\+)\bx?([1-9][0-9]{{0,2}}|{'|'.join(_NUMBERS)})x?\b")


@cache
def _catalogue() -> dict[str, tuple[str, str, dict[str, Any]]]:
    """The name, the section and the table of each thing, by its name with no spaces."""
    sections = [(kind, things) for kind, things in shipped_file("characters/gear.toml").items() if kind != "idle"]
    return {name.replace(" ", ""): (name, kind, table) for kind, things in sections for name, table in things.items()}


def is_idle(name: str) -> bool:
    """Whether it is one of the things on a character sheet that no fight uses, such as a pack or a set of tools."""
    idle = shipped_file("characters/gear.toml")["idle"]
    return any(word in idle or word.removesuffix("s") in idle for word in name.split("_"))


@attrs.frozen(eq=False)
class Item:
    """A line of gear: `longsword`, `+1 shield`, `Plate Armor`, `2 daggers`, `Javelin (4)`, `Crossbow, light`."""

    name: str
    kind: str
    table: Mapping[str, Any]
    count: int | None = None
    plus: int = 0
    silvered: bool = False
    unplayed: str = ""
    """The thing from the SRD that it is, if the game lacks that. It is then only the plain weapon or armour."""

    @classmethod
    def from_data(cls, data: object) -> Self:
        text = str(data)[:100].lower()
        plus, text = _PLUS.search(text), _PLUS.sub(" ", text)
        counts = [int(one) if one.isdigit() else _NUMBERS.index(one) + 1 for one in _COUNT.findall(text)]
        words = _words(_COUNT.sub(" ", text))
        figures = (counts[0] if counts else None, int(plus[1]) if plus else 0, "silvered" in words)
        if found := _listed(words):
            return cls(*found, *figures)
        unplayed = shipped_file("unplayed.toml")["gear"]
        if missing := _named_within(_words(text), unplayed["missing"]):
            plain = _named_within(
                words, (name for name, kind, _ in _catalogue().values() if kind != "other" or name == "shield")
            )
            return cls(*(_catalogue()[plain.replace(" ", "")] if plain else (missing, "idle", {})), *figures, missing)
        if is_idle("_".join(words)) or _named_within(words, unplayed["idle"]):
            return cls(" ".join(words), "idle", {})
        names = [*(name for name, _, _ in _catalogue().values()), *unplayed["missing"], *unplayed["idle"]]
        raise ValueError(f"{data!r:.40} is not gear in the SRD{nearest(' '.join(words), names)}")


def _words(text: str) -> list[str]:
    return [word for word in name_key(re.sub(r"[,():\u00d7]", " ", text)).split("_") if word]


def _listed(words: Sequence[str]) -> tuple[str, str, dict[str, Any]] | None:
    """The thing in the catalogue that has just these words, in any order."""
    name = [word for word in words if word not in ("armour", "silvered")]
    key, stems = "".join(name), _stems(name)
    same = (one for one in _catalogue().values() if _stems(one[0].split()) == stems)
    return _catalogue().get(key) or _catalogue().get(key.removesuffix("s")) or next(same, None)


def _stems(words: Iterable[str]) -> set[str]:
    return {word.removesuffix("s") for word in words}


def _named_within(words: Sequence[str], names: Iterable[str]) -> str:
    """The longest of the names whose words are all among these."""
    stems = _stems(words)
    return max((name for name in names if _stems(_words(name)) <= stems), key=len, default="")


def powers(gear: Sequence[Item], key: str = "power") -> list[dict[str, Any]]:
    """Those of its potions, or with `spell` of its wands. Two lines of one thing add up."""
    found: dict[str, dict[str, Any]] = {}
    for item in (item for item in gear if key in item.table):
        uses = found.get(item.name, {}).get("uses", 0) + item.table[key]["uses"] * (item.count or 1)
        found[item.name] = {**item.table[key], "name": item.name, "uses": min(_MOST_USES, uses)}
    return list(found.values())


def slowed_by(armour: Item | None, strength: int) -> int:
    """In feet."""
    return 10 if armour and strength < armour.table.get("str", 0) else 0


def worn(gear: Sequence[Item]) -> Item | None:
    return next((item for item in gear if item.kind == "armour"), None)


def carried(gear: Sequence[Item], name: str) -> Item | None:
    return next((item for item in gear if item.name == name), None)


def armour_class(gear: Sequence[Item], table: ClassTable, modifiers: Modifiers, features: Collection[str]) -> int:
    armour, shield = worn(gear), carried(gear, "shield")
    if armour:
        dexterity = min(modifiers["dex"], armour.table["dex"]) if "dex" in armour.table else 0
        ac = armour.table["ac"] + armour.plus + dexterity + ("defence" in features)
    else:
        unhindered = table.unarmoured and not (shield and table.martial_arts)
        ac = table.unarmoured_ac + modifiers["dex"] + (max(0, modifiers[table.unarmoured or ""]) if unhindered else 0)
    return int(ac + (2 + shield.plus if shield else 0))


def attacks(
    gear: Sequence[Item], table: ClassTable, modifiers: Modifiers, proficiency: int, features: Collection[str]
) -> Iterator[dict[str, Any]]:
    """It is proficient with all that it carries. Whoever holds two light weapons is no duellist."""
    weapons = [item for item in gear if item.kind == "weapons"]
    if worn(gear) or carried(gear, "shield"):
        table = attrs.evolve(table, martial_arts=None)
    if table.martial_arts:
        weapons.append(
            Item(UNARMED, "weapons", {"damage": table.martial_arts.to_data(), "type": "bludgeoning", "monk": True})
        )
    shield, names = carried(gear, "shield"), list[str]()
    paired = not shield and sum(item.count or 1 for item in weapons if _is_light(item)) > 1
    for item in weapons:
        light = _is_light(item)
        styles = [name for name in features if not (name == "duelling" and light and paired)]
        for _ in range(2 if light and (item.count or 0) > 1 and not shield else 1):
            name = f"second {item.name}" if item.name in names else item.name
            if name not in names:
                names.append(name)
                yield _attack(item, table, modifiers, proficiency, styles, bool(shield)) | {"name": name}


def _is_light(item: Item) -> bool:
    return "light" in item.table.get("properties", ())


def _attack(
    item: Item, table: ClassTable, modifiers: Modifiers, proficiency: int, features: Collection[str], shield: bool
) -> dict[str, Any]:
    weapon = {key: value for key, value in item.table.items() if key not in ("versatile", "monk")}
    properties = [
        *(one for one in weapon.get("properties", ()) if not (one == "light" and shield)),
        *(["magical"] if item.plus else []),
        *(["silvered"] if item.silvered else []),
    ]
    ranged, dice = "range" in weapon and "reach" not in weapon, Formula.from_data(weapon["damage"])
    if "versatile" in item.table and not shield and "duelling" not in features:
        dice, properties = Formula.from_data(item.table["versatile"]), [*properties, "two-handed"]
    martial = table.martial_arts if item.table.get("monk") else None
    nimble = martial or "finesse" in properties
    modifier = max(modifiers["str"], modifiers["dex"]) if nimble else modifiers["dex" if ranged else "str"]
    bonus = proficiency + modifier + item.plus + (2 if ranged and "archery" in features else 0)
    duelling = "duelling" in features and not ranged and "two-handed" not in properties and item.name != UNARMED
    damage = max(dice, martial or dice, key=lambda one: one.mean) + (modifier + item.plus + (2 if duelling else 0))
    weapon |= {"bonus": bonus, "damage": damage.to_data(), "properties": properties}
    return weapon | {"uses": item.count} if item.count and item.name in ("javelin", "dart") else weapon
