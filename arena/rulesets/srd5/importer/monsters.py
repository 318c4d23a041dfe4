"""A file of monsters, and each one's numbers."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import attrs

from arena.kit import schema
from arena.kit.schema import ArenaError, keyword
from arena.rulesets.srd5.importer.actions import read_action, read_legendary, read_reaction
from arena.rulesets.srd5.importer.grammar import (
    ABILITY_NAMES,
    CONDITIONS,
    CREATURE_TYPES,
    DAMAGE_TYPES,
    Table,
    plain_name,
    words_in,
)
from arena.rulesets.srd5.importer.multiattack import read_multiattack
from arena.rulesets.srd5.importer.spellcasting import read_spellcasting
from arena.rulesets.srd5.importer.stat_block import MalformedMonster, StatBlock, field, with_whole_numbers
from arena.rulesets.srd5.importer.traits import read_trait
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.terms import IDLE_SKILLS, SKILLS, SUBTYPES

_WARDS = {
    "damage_resistances": "resistances",
    "damage_vulnerabilities": "vulnerabilities",
    "damage_immunities": "immunities",
}
_WARD = re.compile(
    rf"(?:(?:{'|'.join(DAMAGE_TYPES)})(?:,? and |, )?)+(?: damage)?"
    r"(?P<mundane> from nonmagical (?:weapons|attacks)(?: (?:that aren't|not made with)"
    r" (?P<metal>silvered|adamantine)(?: weapons)?)?)?"
)
_METALS = {None: "nonmagical", "silvered": "unsilvered", "adamantine": "nonadamantine"}
_WEAPONS = ("bludgeoning", "piercing", "slashing")
_FRACTIONS = {"1/8": 0.125, "1/4": 0.25, "1/2": 0.5, "0.125": 0.125, "0.25": 0.25, "0.5": 0.5}
_ARMOUR = {
    "heavy": r"ring.mail|chain.mail|splint|(?<!half.)\bplate",
    "metal": r"chain.shirt|scale.mail|breastplate|half.plate|scraps",
    "leather": r"padded|leather|\bhide",
}
_HANDED = ("humanoid", "giant", "fiend", "celestial", "fey", "undead", "construct")
_LONGEST_REPORT = 300


@attrs.frozen
class ImportedMonster:
    """One monster, read."""

    index: str
    title: str
    about: str
    sheet: Table
    """As a `[srd5]` table."""

    @property
    def unsupported(self) -> list[str]:
        return list(self.sheet.get("unsupported", ()))


def read_monsters(content: bytes) -> list[ImportedMonster]:
    """One monster, or a list of them. Raises ArenaError if any is not in the expected shape."""
    try:
        data = json.loads(content, object_hook=with_whole_numbers)
    except (ValueError, RecursionError) as error:
        raise ArenaError(f"it is not JSON ({error})") from None
    entries = data if isinstance(data, list) else [data]
    if not entries:
        raise ArenaError("it is an empty list, with no monsters in it")
    monsters = []
    for place, entry in enumerate(entries, 1):
        try:
            monsters.append(_read_monster(entry))
        except (MalformedMonster, schema.Faults) as error:
            index = entry.get("index") if isinstance(entry, dict) else None
            which = f"entry {place}" + (f" ({index:.40})" if isinstance(index, str) else "")
            raise ArenaError(f"{which} is not an SRD monster: {str(error).splitlines()[0]}") from None
    return monsters


def _read_monster(data: Any) -> ImportedMonster:
    title = field(data, "name", str)
    index, block = field(data, "index", str), StatBlock(data)
    _read_numbers(block)
    for key, own in _WARDS.items():
        _read_each(block, key, partial(_read_resistance, own))
    _read_each(block, "condition_immunities", _read_immunity)
    _read_each(block, "proficiencies", _read_proficiency)
    _read_passive_perception(block)
    block.sheet["attacks"] = []
    # Each kind of entry can name those before it.
    _read_each(block, "actions", read_action, lambda entry: not _is_multiattack(entry))
    _read_each(block, "special_abilities", read_spellcasting, lambda entry: entry.get("spellcasting"))
    _read_each(block, "actions", read_multiattack, _is_multiattack)
    _read_each(block, "special_abilities", read_trait, lambda entry: not entry.get("spellcasting"))
    _read_each(block, "reactions", read_reaction)
    _read_each(block, "legendary_actions", read_legendary)
    for key in ("bonus_actions", "lair_actions", "mythic_actions"):
        _read_each(block, key, lambda block, entry: block.report(field(entry, "name", str)))
    if block.unsupported:
        cut = (line if len(line) <= _LONGEST_REPORT else f"{line[:_LONGEST_REPORT]}..." for line in block.unsupported)
        block.sheet["unsupported"] = list(cut)
    sheet = schema.read(Sheet, block.sheet)
    rank = "" if sheet.challenge is None else f", challenge {sheet.challenge:g}"
    return ImportedMonster(
        index, title, f"{sheet.size.title()} {field(data, 'type', str, sheet.type)}{rank}.", block.sheet
    )


def _is_multiattack(entry: Table) -> bool:
    return plain_name(str(entry.get("name"))) == "multiattack"


def _read_each(
    block: StatBlock,
    key: str,
    reader: Callable[[StatBlock, Any], None],
    wanted: Callable[[Table], object] = lambda entry: True,
) -> None:
    """An entry that is misshapen, or has dice beyond what the rules can roll, costs only itself."""
    for entry in block.entries(key):
        named = entry if isinstance(entry, dict) else {}
        try:
            if wanted(named):
                reader(block, entry)
        except (MalformedMonster, ValueError) as error:
            block.report(str(named.get("name") or key.replace("_", " ").capitalize()), f"cannot be played ({error})")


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


def _read_numbers(block: StatBlock) -> None:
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
        "challenge": _FRACTIONS.get(str(rating := data.get("challenge_rating")), rating),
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
    for one in data["armor_class"] if isinstance(data["armor_class"], list) else ():
        if one.get("type") == "condition":
            block.report(
                "Armour Class",
                f"{one['value']} while {field(field(one, 'condition', dict, {}), 'index', str, 'in some state')}",
            )


def _label(entry: Any) -> str:
    """Of plain text, or of a reference."""
    return entry if isinstance(entry, str) else field(entry, "index", str, "") or field(entry, "name", str)


def _read_resistance(key: str, block: StatBlock, entry: Any) -> None:
    for text in map(str.strip, _label(entry).split(";")):
        found = _WARD.fullmatch(text.lower()[:200])
        kinds = (
            words_in(DAMAGE_TYPES, found[0]) if found else ["spells"] if text.lower() == "damage from spells" else []
        )
        if found and found["mundane"]:
            mundane = [f"{_METALS[found['metal']]} {kind}" for kind in kinds if kind in _WEAPONS]
            kinds = mundane and [kind for kind in kinds if kind not in _WEAPONS] + mundane
        if kinds:
            block.sheet.setdefault(key, []).extend(kinds)
        else:
            block.report(key.title(), text)


def _read_immunity(block: StatBlock, entry: Any) -> None:
    if (name := keyword(_label(entry))) in CONDITIONS:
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
