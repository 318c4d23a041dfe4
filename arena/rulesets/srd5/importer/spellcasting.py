"""Spellcasting, and any other entry that casts a spell: those of the spells that the rules have."""

import re
from collections.abc import Iterator
from typing import Any

from arena.kit import Formula
from arena.kit.schema import keyword
from arena.rulesets.srd5.effects import Spell
from arena.rulesets.srd5.importer.grammar import Table, pattern, plain_form, plain_name, tidy
from arena.rulesets.srd5.importer.ignored import SPELLS, is_flavour
from arena.rulesets.srd5.importer.stat_block import StatBlock, field
from arena.rulesets.srd5.scaling import merge_dice
from arena.rulesets.srd5.shipped import name_key, shipped_entries

_NUMBERS = {
    "casting": pattern(r"(?:casting ability is |using )(?=<ABILITY>)(...)"),
    "level": pattern(r"(\d+)[a-z]{2}[- ]level spellcaster"),
    "spell_dc": pattern(r"spell save dc (\d+)"),
    "spell_bonus": pattern(r"\+ ?(\d+) to hit with spell"),
}
_HEADING = re.compile(
    r"(?i)(?:[-•] *)?(?:cantrips ?\(at will\)|at will|(?P<level>\d)\w\w[- ]level ?\((?P<slots>\d) slots?\)"
    r"|(?P<uses>\d)e?/day(?: each)?) ?:"
)
_CASTS = pattern(
    r"<IT> (?:can (?:innately )?cast|casts|uses spellcasting to cast) (?:the )?(?!one of|the following|following|a )"
    r"(?P<spells>[a-z/' ,]+?(?: \(level \d version\))?)(?: spell)?(?P<own> on itself)?(?: \(spell save dc \d+\))?"
    r"(?: in response to (?:the|that) spell's trigger)?(?P<rest>,? (?:requiring|using|at will) .*)?"
)
_STOCK = pattern(
    r"<IT> is an? \d+[a-z]{2}[- ]level spellcaster.*|(?:<ITS>|<IT>'s?) (?:innate )?spell ?casting ability is [^.]*"
    r"|[^.]*following[a-z ]* spells[^.]*|<IT> (?:requires no material|needs only verbal) components to cast"
    r" <ITS> spells"
)
_ONCE_A_ROUND = pattern(r"<IT> can't take this action again until the start of its next turn")


def casts_spells(block: StatBlock, entry: Table) -> bool:
    first = [plain_form(one)[:600] for one in block.prose(field(entry, "desc", str, ""))[:1]]
    return "spellcasting" in plain_name(str(entry.get("name"))) or any(map(_CASTS.fullmatch, first))


def read_spellcasting(block: StatBlock, entry: Any, cost: str = "") -> list[str]:
    """Returns the names of the spells learnt. `cost` is that of the section, if it is not the spell's own."""
    title, text, limit = field(entry, "name", str), tidy(field(entry, "desc", str, "")), block.usage(entry)
    start = heading.start() if (heading := _HEADING.search(text)) else len(text)
    _read_numbers(block, title, plain_form(text[:start]))
    spells, unread = list(_listed(block, text[start:])), []
    for sentence in block.prose(text[:start]):
        if found := _CASTS.fullmatch(plain := plain_form(sentence)[:600]):
            keys = {"target": "self"} if found["own"] else {}
            spells += [(name, keys | (limit or {"at_will": True})) for name in re.split(r",? (?:or|and) |, ", found[1])]
        elif _ONCE_A_ROUND.fullmatch(plain):
            spells = [(name, {"recharge": 1}) for name, _ in spells]
        elif not (_STOCK.fullmatch(plain) or is_flavour(plain)):
            unread.append(sentence)
    spells = spells or list(_in_fields(block, field(entry, "spellcasting", dict, {}), limit))
    if limit and len(spells) > 1:
        spells = [(name, {**limit, **keys, "pool": plain_name(title)}) for name, keys in spells]
    learnt = {name: _learn(block, title, name, keys, cost) for name, keys in spells}
    if lacking := [plain_name(name) for name, made in learnt.items() if made is None]:
        block.report(title, ", ".join(lacking))
    if unread or not spells:
        block.report(title, *(unread if spells else ()))
    return [spell.name for made in learnt.values() if made for spell in block.spells(made)]


def _read_numbers(block: StatBlock, title: str, text: str) -> None:
    for key, words in _NUMBERS.items():
        if found := words.search(text):
            value = found[1] if key == "casting" else min(20 if key == "level" else 50, int(found[1]))
            if block.sheet.setdefault(key, value) != value:
                block.report(title, f"its own {key.replace('_', ' ')} ({value})")


def _listed(block: StatBlock, text: str) -> Iterator[tuple[str, Table]]:
    """Each spell under a heading, with the keys that limit it. Slots go on the sheet."""
    headings = list(_HEADING.finditer(text))
    for heading, end in zip(headings, [*(one.start() for one in headings[1:]), len(text)], strict=False):
        if heading["slots"]:
            slots, level = block.sheet.setdefault("slots", []), max(1, int(heading["level"]))
            slots += [0] * (level - len(slots))
            slots[level - 1] = int(heading["slots"])
        keys: Table = {"uses": int(heading["uses"])} if heading["uses"] else {"at_will": not heading["slots"]}
        names, *notes = re.split(r"(?<!,)\n\s*(?=(?:The|It) )|\.\s", text[heading.end() : end])
        if any("before combat" in note for note in notes):
            block.report("Spellcasting", "the spells that it casts before combat")
        for name in re.findall(r"(?:[^,(]|\([^)]*\))+", " ".join(names.lower().split())):
            yield name.strip(" .-\\"), keys


def _in_fields(block: StatBlock, casting: Table, limit: Table) -> Iterator[tuple[str, Table]]:
    """The list that 5e-database has beside the prose, for when the prose names no spell."""
    numbers = {"level": casting.get("level"), "spell_dc": casting.get("dc"), "spell_bonus": casting.get("modifier")}
    numbers["casting"] = field(casting, "ability", dict, {}).get("index")
    slots = field(casting, "slots", dict, {})
    numbers["slots"] = [field(slots, str(level), int, 0) for level in range(1, min(len(slots), 9) + 1)]
    block.sheet |= {key: value for key, value in numbers.items() if value and key not in block.sheet}
    for spell in field(casting, "spells", list, []):
        usage = field(spell, "usage", dict, {})
        keys = {"at_will": usage.get("type") == "at will", "uses": usage.get("times")} if usage else limit
        yield field(spell, "name", str).lower(), keys


def _learn(block: StatBlock, title: str, text: str, keys: Table, cost: str) -> str | None:
    """Returns its name on the sheet: empty if it is of no use in a fight, and None if the rules lack it."""
    name = plain_name(text)
    known = shipped_entries(Spell.file).get(name_key(name))
    if "included in ac" in text or text == "plane shift (self only)":  # The second only takes it out of the fight.
        return ""
    if known is None:
        return "" if name in SPELLS else None
    keys = {key: value for key, value in keys.items() if value} if known["level"] or "recharge" in keys else {}
    if known["level"] > len(block.sheet.get("slots", ())) and not keys.keys() & {"at_will", "uses", "recharge"}:
        return None
    if version := re.search(r"level (\d) version", text):
        keys |= _upcast(known, int(version[1]) - known["level"])
    if "self only" in text:
        keys["target"] = "self"
    if keys.get("target") == "self":
        keys |= {key: default for key, default in _AIMING.items() if key in known}
    if cost == "legendary":
        keys |= {"name": plain_name(title), "cost": cost}
    elif cost and known.get("cost", "action") == "action":
        keys["cost"] = cost
    made = str(keys.get("name", known["name"]))
    if "modes" in known and keys.keys() & {"uses", "recharge"}:
        keys.setdefault("pool", made)
    if keyword(made) not in map(keyword, block.names("spells")):
        block.keep("spells", Spell, {"based_on": known["name"], **keys} if keys else known["name"], title)
    return made


_AIMING: Table = {"range": 0, "count_per_slot": 0, "sight": False}
"""What a spell that is only for its caster has no use for."""


def _upcast(spell: Table, levels: int) -> Table:
    """The keys that differ when it is always cast from a higher slot."""

    def grown(effect: Table) -> Table:
        keys = [key for key in ("damage", "heal") if key in effect and "per_slot" in effect]
        dice = (sum([Formula.from_data(effect["per_slot"])] * levels, Formula.from_data(effect[key])) for key in keys)
        return effect | {key: str(merge_dice(one)) for key, one in zip(keys, dice, strict=True)}

    effects, more = [grown(one) for one in spell.get("effects", ())], spell.get("count_per_slot", 0) * max(0, levels)
    keys = {"effects": effects} if effects != list(spell.get("effects", ())) else {}
    return keys | ({"count": spell.get("count", 1) + more} if more else {})
