"""A character's weapons and armour, and the attacks and Armour Class that they come to."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Self

import attrs

from arena.kit import Formula
from arena.kit.schema import keyword, nearest
from arena.rulesets.srd5.characters.classes import ClassTable
from arena.rulesets.srd5.sheet import UNARMED
from arena.rulesets.srd5.shipped import shipped_file

Modifiers = Mapping[str, int]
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

    @classmethod
    def from_data(cls, data: object) -> Self:
        text = str(data)[:100].lower()
        plus, text = _PLUS.search(text), _PLUS.sub(" ", text)
        counts = [int(one) if one.isdigit() else _NUMBERS.index(one) + 1 for one in _COUNT.findall(text)]
        words = [word for word in keyword(re.sub(r"[,()\u00d7]", " ", _COUNT.sub(" ", text))).split("_") if word]
        name = [word for word in words if word not in ("armour", "silvered")]
        keys = ("".join(order).replace("potionsof", "potionof") for order in (name, name[::-1]))
        found = next(
            filter(None, (_catalogue().get(one) for key in keys for one in (key, key.removesuffix("s")))), None
        )
        if found is None and is_idle("_".join(words)):
            return cls(" ".join(words), "idle", {})
        if found is None:
            names = [name for name, _, _ in _catalogue().values()]
            raise ValueError(f"{data!r:.40} is not gear that a fight uses{nearest(' '.join(words), names)}")
        return cls(*found, counts[0] if counts else None, int(plus[1]) if plus else 0, "silvered" in words)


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
    """It is proficient with all that it carries. Of a light weapon it can hold a pair."""
    weapons = [item for item in gear if item.kind == "weapons"]
    if table.martial_arts:
        weapons.append(
            Item(UNARMED, "weapons", {"damage": table.martial_arts.to_data(), "type": "bludgeoning", "monk": True})
        )
    shield, names = carried(gear, "shield"), list[str]()
    for item in weapons:
        light = "light" in item.table.get("properties", ())
        for _ in range(2 if light and (item.count or 0) > 1 and not shield else 1):
            name = f"second {item.name}" if item.name in names else item.name
            if name not in names:
                names.append(name)
                yield _attack(item, table, modifiers, proficiency, features, bool(shield)) | {"name": name}


def _attack(
    item: Item, table: ClassTable, modifiers: Modifiers, proficiency: int, features: Collection[str], shield: bool
) -> dict[str, Any]:
    weapon = {key: value for key, value in item.table.items() if key not in ("versatile", "monk")}
    properties = [
        *weapon.get("properties", ()),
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
