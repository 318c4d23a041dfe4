"""A file of monsters, and the order in which each one's stat block is read."""

import re
from collections import Counter
from functools import partial
from typing import Any

import attrs

from arena.kit import schema
from arena.kit.schema import ArenaError
from arena.rulesets.srd5.importer.actions import read_action, read_bonus_action, read_legendary, read_reaction
from arena.rulesets.srd5.importer.formats import Beside, entries_in, in_common_shape
from arena.rulesets.srd5.importer.grammar import Table, plain_name
from arena.rulesets.srd5.importer.multiattack import read_multiattack
from arena.rulesets.srd5.importer.numbers import read_numbers
from arena.rulesets.srd5.importer.spellcasting import casts_spells, read_spellcasting
from arena.rulesets.srd5.importer.stat_block import MalformedMonster, StatBlock, field
from arena.rulesets.srd5.importer.traits import read_trait
from arena.rulesets.srd5.sheet import Sheet

_LONGEST_REPORT = 300
_AN_ATTACK = re.compile(r"(?i)attack(?: roll)?\W{0,4}[-+] ?\d|\d\W{0,3}to hit\b(?! with)|hit:")


@attrs.frozen
class ImportedMonster:
    """One monster, read."""

    index: str
    title: str
    about: str
    sheet: Table
    """As a `[srd5]` table."""
    lost_attacks: tuple[str, ...] = ()
    """The entries that are attacks, and could not be read."""

    @property
    def unsupported(self) -> list[str]:
        return list(self.sheet.get("unsupported", ()))

    @property
    def disarmed(self) -> bool:
        """It has attacks, and none could be read."""
        return bool(self.lost_attacks) and not self.sheet["attacks"]


def read_monsters(content: str | bytes, beside: Beside = lambda name: None) -> list[ImportedMonster]:
    """Those of a file in any of the formats. Raises ArenaError if any is not in the expected shape."""
    text = content if isinstance(content, str) else content.decode(errors="replace")
    entries, monsters = entries_in(text, beside), []
    for place, entry in enumerate(entries, 1):
        try:
            monsters.append(_read_monster(in_common_shape(entry)))
        except (MalformedMonster, schema.Faults) as error:
            name = entry.get("index", entry.get("name")) if isinstance(entry, dict) else getattr(entry, "name", None)
            which = f"entry {place}" + (f" ({name:.40})" if isinstance(name, str) else "")
            raise ArenaError(f"{which} is not an SRD monster: {str(error).splitlines()[0]}") from None
    # Open5e has one monster under several books, and its keys tell them apart.
    times = Counter(monster.index for monster in monsters)
    return [
        attrs.evolve(one, index=str(entry["key"])) if times[one.index] > 1 and _has_key(entry) else one
        for one, entry in zip(monsters, entries, strict=True)
    ]


def _has_key(entry: Any) -> bool:
    return isinstance(entry, dict) and "key" in entry


def _read_monster(data: Any) -> ImportedMonster:
    title, block = field(data, "name", str), StatBlock(data)
    index = field(data, "index", str, "-".join(re.findall(r"[^\W_]+", title.lower().replace("'", "")))[:60])
    read_numbers(block)
    _read_entries(block)
    if block.unsupported:
        cut = (line if len(line) <= _LONGEST_REPORT else f"{line[:_LONGEST_REPORT]}..." for line in block.unsupported)
        block.sheet["unsupported"] = list(cut)
    sheet = schema.read(Sheet, block.sheet)
    rank = "" if sheet.challenge is None else f", challenge {sheet.challenge:g}"
    about = f"{sheet.size.title()} {field(data, 'type', str, sheet.type).strip().lower()}{rank}."
    return ImportedMonster(index, title, about, block.sheet, _lost_attacks(block))


def _read_entries(block: StatBlock) -> None:
    """Each kind of entry can name those before it."""
    casts = partial(casts_spells, block)

    def routine(entry: Table) -> bool:
        return plain_name(str(entry.get("name"))) == "multiattack"

    block.sheet["attacks"] = []
    block.read_each("actions", read_action, lambda entry: not (routine(entry) or casts(entry)))
    for key, cost in (("special_abilities", ""), ("actions", ""), ("bonus_actions", "bonus"), ("reactions", "")):
        block.read_each(key, partial(read_spellcasting, cost=cost), casts)
    for key, reader in (("special_abilities", read_trait), ("bonus_actions", read_bonus_action)):
        block.read_each(key, reader, lambda entry: not casts(entry))
    block.read_each("actions", read_multiattack, routine)
    block.read_each("reactions", read_reaction, lambda entry: not casts(entry))
    block.read_each("legendary_actions", read_legendary)
    for key in ("lair_actions", "mythic_actions"):
        block.read_each(key, lambda block, entry: block.report(field(entry, "name", str)))


def _lost_attacks(block: StatBlock) -> tuple[str, ...]:
    """With no attack and no power at all, any action that speaks of damage counts as one."""
    helpless = not any(block.sheet.get(key) for key in ("attacks", "powers", "spells"))
    return tuple(
        str(entry.get("name"))
        for key in ("special_abilities", "actions", "bonus_actions")
        for entry in block.entries(key)
        if isinstance(entry, dict) and not block.variants.get(plain_name(str(entry.get("name"))))
        if _AN_ATTACK.search(text := str(entry.get("desc")))
        or ("attack_bonus" in entry and key == "actions" and entry["attack_bonus"])
        or (helpless and key == "actions" and re.search(r"\dd\d|damage", text))
    )
