"""The head of a stat block: its size, scores, speeds, senses, bonuses and resistances."""

import re
from functools import partial
from typing import Any

from arena.kit.schema import keyword
from arena.rulesets.srd5.importer.grammar import (
    ABILITY_NAMES,
    CONDITIONS,
    CREATURE_TYPES,
    DAMAGE_TYPES,
    Table,
    pattern,
    plain_name,
    tidy,
    words_in,
)
from arena.rulesets.srd5.importer.stat_block import MalformedMonster, StatBlock, field
from arena.rulesets.srd5.terms import IDLE_SKILLS, SKILLS, SUBTYPES

_WARDS = {
    "damage_resistances": "resistances",
    "damage_vulnerabilities": "vulnerabilities",
    "damage_immunities": "immunities",
}
_WARD = pattern(
    r"(?P<before>non[- ]?magical )?(?:<TYPE>(?:,? and |, ?)?)+(?: damage)?"
    r"(?P<mundane> from non[- ]?magical(?:/non(?:silver|adamantine))? (?:weapons|attacks)"
    r"(?: (?:that aren't|that are not|not made with) (?:silvered|adamantine)(?: weapons)?)?)?(?: \(from [a-z ]+\))?"
)
_WEAPONS = ("bludgeoning", "piercing", "slashing")
_FRACTIONS = {"1/8": 0.125, "1/4": 0.25, "1/2": 0.5}
_ARMOUR = {
    "heavy": r"ring.mail|chain.mail|splint|(?<!half.)\bplate",
    "metal": r"chain.shirt|scale.mail|breastplate|half.plate|scraps",
    "leather": r"padded|leather|\bhide",
}
_HANDED = ("humanoid", "giant", "fiend", "celestial", "fey", "undead", "construct")


def read_numbers(block: StatBlock) -> None:
    _read_head(block)
    for key, own in _WARDS.items():
        block.read_each(key, partial(_read_resistance, own))
    block.read_each("condition_immunities", _read_immunity)
    block.read_each("proficiencies", _read_proficiency)
    _read_passive_perception(block)


def _challenge(rating: object) -> object:
    if isinstance(rating, str) and re.fullmatch(r"\d{1,2}(?:\.\d+)?", rating):
        return int(float(rating)) if float(rating).is_integer() else float(rating)
    return _FRACTIONS.get(str(rating), rating)


def _feet(table: Table, key: str) -> int:
    found = re.search(r"[0-9]{1,4}", str(table.get(key, "")))
    return int(found[0]) if found else 0


def _armour_class(data: Table) -> int:
    """The best that it has without a spell or a condition."""
    if isinstance(data.get("armor_class"), int):
        return field(data, "armor_class", int)
    worn = [
        (field(one, "type", str, "") in ("spell", "condition"), field(one, "value", int))
        for one in field(data, "armor_class", list)
    ]
    if not worn:
        raise MalformedMonster("'armor_class' is empty")
    return max([value for passing, value in worn if not passing] or [worn[0][1]])


def _read_head(block: StatBlock) -> None:
    data, sheet = dict(block.data), block.sheet
    speed, senses, kind = (
        field(data, "speed", dict),
        field(data, "senses", dict, {}),
        field(data, "type", str, "").lower(),
    )
    sheet |= {
        "size": field(data, "size", str).lower(),
        "type": next(iter(words_in(CREATURE_TYPES, kind)), "monstrosity"),
    }
    if kind and not words_in(CREATURE_TYPES, kind):
        block.report("Type", f"{kind:.40} is taken as monstrosity")
    optional = {
        "subtype": next(iter(words_in(SUBTYPES, field(data, "subtype", str, "").lower())), None),
        "challenge": _challenge(data.get("challenge_rating")),
        "proficiency": data.get("proficiency_bonus"),
    }
    sheet |= {key: value for key, value in optional.items() if value is not None}
    sheet["abilities"] = {ability[:3]: field(data, ability, int) for ability in ABILITY_NAMES}
    sheet |= {"ac": _armour_class(data), "hp": field(data, "hit_points", int)}
    sheet["speed"] = _feet(speed, "walk") or _feet(speed, "swim") or _feet(speed, "burrow") or _feet(speed, "climb")
    senses_and_wings = {
        "fly": _feet(speed, "fly"),
        "blindsight": max(_feet(senses, "blindsight"), _feet(senses, "truesight")),
    }
    sheet |= {key: feet for key, feet in senses_and_wings.items() if feet}
    if sheet["type"] not in _HANDED or "shield" in str(data["armor_class"]).lower():
        sheet["free_hands"] = 0
    worn = str(data["armor_class"]).lower()
    if armour := next((kind for kind, names in _ARMOUR.items() if re.search(names, worn)), None):
        sheet["armour"] = armour
    if speed.get("hover"):
        sheet["features"] = ["hover"]
    by_state = r"(\d+) while prone|'value': (\d+), 'condition': {'index': 'prone'"
    if prone := re.search(by_state, worn):
        change = int(prone[1] or prone[2]) - sheet["ac"]
        sheet["traits"] = [{"name": "soft belly", "only_while": ["prone"], "ac": max(-30, min(change, 30))}]


def _label(entry: Any) -> str:
    """Of plain text, or of a reference."""
    return entry if isinstance(entry, str) else field(entry, "index", str, "") or field(entry, "name", str)


def _read_resistance(key: str, block: StatBlock, entry: Any) -> None:
    for text in filter(None, (part.strip(" .-\u2014") for part in tidy(_label(entry)).split(";"))):
        found = _WARD.fullmatch(text.lower()[:200])
        kinds = words_in(DAMAGE_TYPES, found[0]) if found else []
        if text.lower() == "damage from spells":
            kinds = ["spells"]
        elif found and (found["mundane"] or found["before"]):
            metal = "unsilvered" if "silver" in found[0] else "nonadamantine" if "adam" in found[0] else "nonmagical"
            mundane = [f"{metal} {kind}" for kind in kinds if kind in _WEAPONS]
            kinds = mundane and [kind for kind in kinds if kind not in _WEAPONS] + mundane
        if kinds:
            block.sheet.setdefault(key, []).extend(kinds)
        else:
            block.report(key.title(), text)


def _read_immunity(block: StatBlock, entry: Any) -> None:
    if (name := keyword(plain_name(_label(entry)))) in CONDITIONS:
        block.sheet.setdefault("condition_immunities", []).append(name)
    else:
        block.report("Condition immunities", name)


def _read_proficiency(block: StatBlock, entry: Any) -> None:
    index, bonus = field(field(entry, "proficiency", dict), "index", str), field(entry, "value", int)
    name = keyword(index.removeprefix("saving-throw-").removeprefix("skill-"))
    if name in block.sheet["abilities"]:
        block.sheet.setdefault("saves", {})[name] = bonus
    elif name in (*SKILLS, *IDLE_SKILLS):
        block.sheet.setdefault("skills", {})[name] = bonus
    else:
        block.report("Proficiencies", index)


def _read_passive_perception(block: StatBlock) -> None:
    sheet, passive = block.sheet, field(field(block.data, "senses", dict, {}), "passive_perception", int, 0)
    if passive and passive - 10 != (sheet["abilities"]["wis"] - 10) // 2:
        sheet.setdefault("skills", {}).setdefault("perception", passive - 10)
