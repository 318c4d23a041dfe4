"""A stat block's actions, reactions and legendary actions."""

import re
from itertools import pairwise
from typing import Any

from arena.kit.schema import keyword
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.effects import Power
from arena.rulesets.srd5.importer.attacks import read_attack
from arena.rulesets.srd5.importer.clauses import ACTIONS
from arena.rulesets.srd5.importer.draft import Draft
from arena.rulesets.srd5.importer.grammar import Table, pattern, plain_form, plain_name
from arena.rulesets.srd5.importer.ignored import is_flavour, is_ignored
from arena.rulesets.srd5.importer.shapes import read_change_of_shape
from arena.rulesets.srd5.importer.spellcasting import casts_spells, read_spellcasting
from arena.rulesets.srd5.importer.stat_block import StatBlock, field
from arena.rulesets.srd5.importer.traits import reads_as_trait
from arena.rulesets.srd5.sheet import SEARCH

_LEGENDARY_USES = re.compile(r"(?i)(?:can take|uses:) (\d)")
_HEADING = re.compile(r"[A-Z][a-z'-]+(?: (?:of|[A-Z][a-z'-]+)){0,3}")
_PARRY = pattern(
    r"(?:trigger: <IT> is hit by a melee attack roll(?: while holding a weapon)?\. response: )?<IT> adds (\d+) to <ITS>"
    r" ac against (?:one melee attack that would hit (?:it|her|him)|that attack, possibly causing it to miss)"
    r"(?:\. to do so, <IT> must see the attacker and be wielding a melee weapon)?(?:\. (?P<rest>.*))?"
)
_REPEATS = pattern(
    r"<IT> (?:makes (?:one|an?) (?:attack with <ITS> (<WORDS>)|(<WORDS>)(?: attack)?)|uses (?:<ITS> )?(<WORDS>))"
    r"(?: or (?:uses (?:<ITS> )?(<WORDS>)|(?:an? |one )?(<WORDS>) attack))?"
)
_ONCE_A_ROUND = pattern(r"<IT> uses (<WORDS>)\. <IT> can't take this action again until the start of its next turn")
_DETECT = pattern(r"<IT> makes a wisdom \(perception\) check")
_CASTS = pattern(r"<IT> casts a (cantrip|spell from its list of prepared spells, using a spell slot as normal)")
_SAME_STATISTICS = re.compile(r"statistics(?:, other than its [a-z ]+,)? are the same in each form")


def read_action(block: StatBlock, entry: Any) -> None:
    title, text = field(entry, "name", str), field(entry, "desc", str, "")
    name, prose, usage = plain_name(title), block.prose(text), block.usage(entry)
    if is_ignored(name, text) or _SAME_STATISTICS.search(" ".join(text.split())):
        return
    if (attacks := read_attack(block, entry, prose, usage)) is not None:
        block.variants.setdefault(name, attacks)
    elif (shapes := read_change_of_shape(block, title, prose)) is not None:
        block.variants.setdefault(name, shapes)
    elif prose and "one of the following" in prose[0]:
        block.variants[name] = _read_choice(block, title, prose, usage)
        block.variants |= {one: [one] for one in block.variants[name]}
    else:
        block.variants.setdefault(name, read_power(block, title, prose, usage))


def read_bonus_action(block: StatBlock, entry: Any) -> None:
    title, text = field(entry, "name", str), field(entry, "desc", str, "")
    if is_ignored(plain_name(title), text) or _SAME_STATISTICS.search(text) or reads_as_trait(block, entry):
        return
    keys = {"cost": "bonus", **block.usage(entry)}
    block.variants.setdefault(plain_name(title), read_power(block, title, block.prose(text), keys))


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
    only = table.pop("only", None)
    if "attack_like" in table:
        return _as_attack(block, title, draft, only)
    if only:
        effects = [{"only": only, **effect} for effect in effects]
    aimed = table.get("area") or table.get("range") or table.get("target")
    by_itself = table.keys() & {"teleport", "move", "summons", "zone"}
    # Moving is all that it does only if nothing else was said: otherwise the move is the way to something unread.
    if not (effects and aimed) and (effects or not by_itself or (draft.unread and "move" in table)):
        block.report(title)
        return []
    block.fill_in(table)
    if any("magic" in sentence for sentence in prose[:2]) and any("save" in effect for effect in effects):
        table["magical"] = True
    if draft.unread:
        block.report(title, *draft.unread)
    kept = block.keep("powers", Power, {**table, **({"effects": effects} if effects else {})}, title)
    return [draft.name] if kept else []


def _as_attack(block: StatBlock, title: str, draft: Draft, only: Table | None) -> list[str]:
    """One of its attacks, made at fewer targets and with other effects, as Swallow is a bite."""
    names = block.find(draft.thing.pop("attack_like"), ("attacks",))
    if not (names and draft.outcomes()):
        block.report(title)
        return []
    model = next(one for one in block.sheet["attacks"] if one["name"] == names[0])
    table = {key: value for key, value in model.items() if key != "on_held"}
    table |= {**draft.thing, "only": only, "effects": draft.outcomes()}
    if draft.unread:
        block.report(title, *draft.unread)
    return [draft.name] if block.keep("attacks", Attack, table, title) else []


def read_reaction(block: StatBlock, entry: Any) -> None:
    title, prose = field(entry, "name", str), block.prose(text := field(entry, "desc", str, ""))
    if parry := _PARRY.fullmatch(plain_form(". ".join(prose))):
        effect = {"conditions": [{"name": "parrying", "ac": int(parry[1])}], "ends_on": ["attacked"]}
        table: Table = {"name": plain_name(title), "help": f"+{parry[1]} to Armour Class against one melee attack."}
        table |= {"cost": "reaction", "when": ["melee", "seen"], "target": "self", "effects": [effect]}
        block.keep("powers", Power, table | block.usage(entry), title)
        if parry["rest"]:
            block.report(title, parry["rest"].capitalize())
    elif not (is_ignored(plain_name(title), text) or reads_as_trait(block, entry)):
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
    elif casts_spells(block, entry):
        names = read_spellcasting(block, entry, "legendary")
    elif casts := _CASTS.fullmatch(text):
        spells = block.spells()
        names = [one.name for one in spells if one.cost != "reaction" and (casts[1] != "cantrip" or not one.level)]
    elif (again := _ONCE_A_ROUND.fullmatch(text)) and (models := block.find(again[1], ("powers",))):
        model = next(one for one in block.sheet["powers"] if one["name"] == models[0])
        table = model | {"name": f"legendary {models[0]}", "cost": "legendary", "recharge": 1}
        names = [table["name"]] if block.keep("powers", Power, table, title) else []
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
    uses = _LEGENDARY_USES.search(field(block.data, "legendary_desc", str, ""))
    for name in names:
        block.sheet["legendary_actions"] = int(uses[1]) if uses else 3
        listed = block.sheet.setdefault("legendary", {})
        if keyword(name) not in map(keyword, listed):
            listed[name] = int(price[1]) if price else 1
