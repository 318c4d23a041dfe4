"""A stat block's actions, reactions and legendary actions."""

import re
from itertools import pairwise
from typing import Any

from arena.kit.schema import keyword
from arena.rulesets.srd5.effects import Power, Spell
from arena.rulesets.srd5.importer.attacks import read_attack
from arena.rulesets.srd5.importer.clauses import ACTIONS
from arena.rulesets.srd5.importer.draft import Draft
from arena.rulesets.srd5.importer.grammar import Table, pattern, plain_form, plain_name
from arena.rulesets.srd5.importer.ignored import is_flavour, is_ignored
from arena.rulesets.srd5.importer.stat_block import StatBlock, field
from arena.rulesets.srd5.sheet import SEARCH

_LEGENDARY_ACTIONS = 3
_HEADING = re.compile(r"[A-Z][a-z'-]+(?: (?:of|[A-Z][a-z'-]+)){0,3}")
_PARRY = pattern(r"<IT> adds (\d+) to <ITS> ac against one melee attack that would hit (?:it|her|him)")
_TO_PARRY = pattern(r"to do so, <IT> must see the attacker and be wielding a melee weapon")
_REPEATS = pattern(
    r"<IT> (?:makes (?:one|an?) (?:attack with <ITS> (<WORDS>)|(<WORDS>)(?: attack)?)|uses (?:<ITS> )?(<WORDS>))"
    r"(?: or (?:uses (?:<ITS> )?(<WORDS>)|(?:an? |one )?(<WORDS>) attack))?"
)
_DETECT = pattern(r"<IT> makes a wisdom \(perception\) check")
_CASTS = pattern(r"<IT> casts a (cantrip|spell from its list of prepared spells, using a spell slot as normal)")


def read_action(block: StatBlock, entry: Any) -> None:
    title, text = field(entry, "name", str), field(entry, "desc", str, "")
    name, prose, usage = plain_name(title), block.prose(text), block.usage(entry)
    if is_ignored(name, text) or "statistics are the same in each form" in text:
        return
    if (attacks := read_attack(block, entry, prose, usage)) is not None:
        block.variants.setdefault(name, attacks)
    elif prose and "one of the following" in prose[0]:
        block.variants[name] = _read_choice(block, title, prose, usage)
        block.variants |= {one: [one] for one in block.variants[name]}
    else:
        block.variants.setdefault(name, read_power(block, title, prose, usage))


def _read_choice(block: StatBlock, title: str, prose: list[str], usage: Table) -> list[str]:
    """Powers under headings of their own, which share their uses."""
    starts = [place for place, sentence in enumerate(prose) if _HEADING.fullmatch(sentence)]
    if not starts:
        block.report(title)
        return []
    if unread := [sentence for sentence in prose[: starts[0]] if not is_flavour(plain_form(sentence))]:
        block.report(title, *unread)
    shared = {**usage, "pool": plain_name(title).removesuffix(" weapons")} if usage else {}
    options = (prose[start:end] for start, end in pairwise([*starts, len(prose)]))
    return [name for heading, *rest in options for name in read_power(block, heading, rest, shared)]


def read_power(block: StatBlock, title: str, prose: list[str], keys: Table) -> list[str]:
    draft = Draft(plain_name(title), {"name": plain_name(title), **keys})
    draft.read(ACTIONS, prose)
    table, effects = draft.thing, draft.outcomes()
    table.pop("only", None)
    aimed = table.get("area") or table.get("range") or table.get("target")
    # Moving is all that it does only if nothing else was said: otherwise the move is the way to something unread.
    if not (effects and aimed) and (effects or draft.unread or not (table.get("teleport") or table.get("move"))):
        block.report(title)
        return []
    if "move" in table:
        table["move"] = block.speed // 2 if table["move"] == "half speed" else block.speed
    if any("magic" in sentence for sentence in prose[:2]) and any("save" in effect for effect in effects):
        table["magical"] = True
    if draft.unread:
        block.report(title, *draft.unread)
    return (
        [draft.name]
        if block.keep("powers", Power, {**table, **({"effects": effects} if effects else {})}, title)
        else []
    )


def read_reaction(block: StatBlock, entry: Any) -> None:
    title, prose = field(entry, "name", str), block.prose(text := field(entry, "desc", str, ""))
    if prose and (parry := _PARRY.fullmatch(plain_form(prose[0]))):
        effect = {"conditions": [{"name": "parrying", "ac": int(parry[1])}], "ends_on": ["attacked"]}
        table: Table = {"name": plain_name(title), "help": f"+{parry[1]} to Armour Class against one melee attack."}
        table |= {"cost": "reaction", "when": ["melee", "seen"], "target": "self", "effects": [effect]}
        block.keep("powers", Power, table | block.usage(entry), title)
        if unread := [sentence for sentence in prose[1:] if not _TO_PARRY.fullmatch(plain_form(sentence))]:
            block.report(title, *unread)
    elif not is_ignored(plain_name(title), text):
        block.report(title)


def read_legendary(block: StatBlock, entry: Any) -> None:
    title, prose = field(entry, "name", str), block.prose(field(entry, "desc", str, ""))
    price, text = re.search(r"costs ([1-9]) actions", title.lower()), plain_form(". ".join(prose))[:300]
    if is_ignored(plain_name(title), ". ".join(prose)):
        return
    if block.usage(entry):
        block.report(title, "its limited uses")
    if _DETECT.fullmatch(text):
        names = [SEARCH]
    elif casts := _CASTS.fullmatch(text):
        spells = [Spell.from_data(one) for one in block.sheet.get("spells", ())]
        names = [one.name for one in spells if one.cost != "reaction" and (casts[1] != "cantrip" or not one.level)]
    elif repeats := _REPEATS.fullmatch(text):
        wanted = [name.removesuffix(" attack") for name in repeats.groups() if name]
        names = [one for name in wanted for one in block.find(name)]
        if missing := [name for name in wanted if not block.find(name)]:
            if block.entries("forms") and not names:  # It belongs to another of a shapechanger's forms.
                return
            block.report(title, *missing)
    elif same := [one for one in block.sheet.get("powers", ()) if one["name"] == plain_name(title)]:
        names = read_power(block, f"legendary {same[0]['name']}", prose, {"cost": "legendary"})
    else:
        names = read_power(block, title, prose, {"cost": "legendary"})
    if not names and not any(line.startswith(title) for line in block.unsupported):
        block.report(title)
    for name in names:
        block.sheet["legendary_actions"] = _LEGENDARY_ACTIONS
        listed = block.sheet.setdefault("legendary", {})
        if keyword(name) not in map(keyword, listed):
            listed[name] = int(price[1]) if price else 1
