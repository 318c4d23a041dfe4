"""Spellcasting and Innate Spellcasting: the spells that the rules have."""

from typing import Any

from arena.kit.schema import keyword
from arena.rulesets.srd5.effects import Spell
from arena.rulesets.srd5.importer.grammar import Table, pattern, plain_form, words_in
from arena.rulesets.srd5.importer.ignored import SPELLS
from arena.rulesets.srd5.importer.stat_block import StatBlock, field
from arena.rulesets.srd5.shipped import shipped_entries
from arena.rulesets.srd5.terms import ABILITIES

_STOCK = pattern(
    r"<IT> is an? \d+[a-z]{2}-level spellcaster|(?:<ITS>|<IT>'s?) (?:innate )?spell ?casting ability is [^.]*"
    r"|[^.]*following[a-z ]* spells[^.]*|<IT> (?:requires no material|needs only verbal) components to cast"
    r" <ITS> spells"
    r"|<IT> can innately cast <WORDS>(?: \(spell save dc \d+\))?, requiring no material components"
    r"|(?:[-•] )?(?:cantrips|at will|\d[a-z]{2} level|\d/day)[^.]*"
)
"""The sentences that say in prose what the JSON also says in fields."""


def read_spellcasting(block: StatBlock, entry: Any) -> None:
    title, casting, sheet = field(entry, "name", str), field(entry, "spellcasting", dict), block.sheet
    numbers = {
        "casting": next(iter(words_in(ABILITIES, field(field(casting, "ability", dict, {}), "index", str, ""))), ""),
        "level": min(20, field(casting, "level", int, 0)),
        "spell_dc": field(casting, "dc", int, 0),
        "spell_bonus": field(casting, "modifier", int, 0),
    }
    for key, value in numbers.items():
        if value and sheet.setdefault(key, value) != value:
            block.report(title, f"its own {key.replace('_', ' ')} ({value})")
    if slots := field(casting, "slots", dict, {}):
        counts = [field(slots, str(level), int, 0) for level in range(1, 10)]
        sheet["slots"] = counts[: max((level for level, count in enumerate(counts, 1) if count), default=0)]
    spells, limit = field(casting, "spells", list, []), block.usage(entry)
    if not spells:
        block.report(title)
        return
    lacking = [name for spell in spells if (name := _learn(block, title, spell, limit))]
    if lacking:
        block.report(title, ", ".join(lacking))
    if unread := [
        one for one in block.prose(field(entry, "desc", str, "")) if not _STOCK.fullmatch(plain_form(one)[:600])
    ]:
        block.report(title, *unread)


def _learn(block: StatBlock, title: str, spell: Any, limit: Table) -> str:
    """Returns its name if the rules lack it, or it could never be cast. `limit` is that of the whole trait."""
    name, usage = field(spell, "name", str).lower(), field(spell, "usage", dict, {})
    known = shipped_entries(Spell.file).get(keyword(name))
    if known is None:
        return "" if name in SPELLS else name
    if keyword(known["name"]) in map(keyword, block.names("spells")):
        return ""
    keys: Table = {}
    if known["level"] and usage:
        keys = {"at_will": True} if usage.get("type") == "at will" else {"uses": field(usage, "times", int, 1)}
    elif known["level"] > len(block.sheet.get("slots", ())):
        if not limit:
            return name
        keys = {**limit, "pool": "innate spells"}
    if "self only" in field(spell, "notes", str, "").lower():
        keys["target"] = "self"
    block.keep("spells", Spell, {"based_on": known["name"], **keys} if keys else known["name"], title)
    return ""
