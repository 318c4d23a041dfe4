"""A stat block's traits."""

import re
from typing import Any

from arena.kit.schema import keyword
from arena.rulesets.srd5.features import Feature
from arena.rulesets.srd5.importer.clauses import ACTIONS
from arena.rulesets.srd5.importer.draft import Draft
from arena.rulesets.srd5.importer.grammar import ABILITY_NAMES, CONDITIONS, Grammar, Match, Table, plain_name, words_in
from arena.rulesets.srd5.importer.ignored import is_ignored
from arena.rulesets.srd5.importer.phrase_table import phrases
from arena.rulesets.srd5.importer.stat_block import StatBlock, field
from arena.rulesets.srd5.shipped import shipped_entries

TRAITS = Grammar[Draft](phrases("traits", "triggers"), ACTIONS)
_OF_A_POWER = ("area", "size", "range", "move", "teleport", "target", "cost", "once_a_turn", "moving")


@TRAITS.clause(
    r"(?:while it has more than one head, )?<IT> has advantage on (?:wisdom \(perception\) checks and on )?"
    r"(?P<with>(?:<ABILITY>(?:, and |, | and | ))*)saves against"
    r" (?P<what>(?:being |knocked |poison|spells|illusions|magic|as well as to resist |<STATE>|and |or |,| )+)$"
)
def _save_advantage(draft: Draft, found: Match) -> None:
    what = found["what"]
    perils = [*words_in((*CONDITIONS, "poison"), what), *(["magic"] if words_in(("spell", "magic"), what) else [])]
    abilities = [f"{ability[:3]} " for ability in words_in(ABILITY_NAMES, found["with"])] or [""]
    draft.describe({"save_advantage": [ability + peril for ability in abilities for peril in perils]})


@TRAITS.clause(
    r"<IT> can take the ([a-z, ]+) action as a bonus action on each of its turns",
    r"on each of its turns, <IT> can use a bonus action to take the ([a-z, ]+) action",
    r"<IT> takes the ([a-z, ]+) action",
)
def _nimble(draft: Draft, found: Match) -> bool:
    actions = re.split(r",? or |, ", found[1])
    draft.describe({"flags": [f"bonus {action}" for action in actions]})
    return set(actions) <= {"dash", "disengage", "hide"}


def read_trait(block: StatBlock, entry: Any) -> None:
    title, text = field(entry, "name", str), field(entry, "desc", str, "")
    if is_ignored(plain_name(title), text):
        return
    draft, prose = Draft(plain_name(title)), block.prose(text)
    draft.read(TRAITS, prose)
    table = _finish(block, draft, block.usage(entry))
    if table is None or (draft.unread and not table) or not prose:
        block.report(title)
        return
    if draft.unread:
        block.report(title, *draft.unread)
    if table:
        _keep(block, title, table)


def reads_as_trait(block: StatBlock, entry: Any) -> bool:
    """For a bonus action or a reaction that these rules play as a trait. Nothing is kept unless all is understood."""
    title = field(entry, "name", str)
    draft = Draft(plain_name(title))
    draft.read(TRAITS, block.prose(field(entry, "desc", str, "")))
    if draft.unread or block.usage(entry) or not (table := _finish(block, draft, {})):
        return False
    _keep(block, title, table)
    return True


def _keep(block: StatBlock, title: str, table: Table) -> None:
    name = plain_name(title)
    stock = {key: value for key, value in shipped_entries(Feature.file).get(keyword(name), {}).items() if key != "help"}
    if table.get("based_on") or stock == {"name": name, **table}:
        block.keep("features", Feature, table.get("based_on", name), title)
    else:
        block.keep("traits", Feature, {"name": name, **table}, title)


def _finish(block: StatBlock, draft: Draft, usage: Table) -> Table | None:
    """The trait's keys, or None if what was read does not hang together."""
    table, effects = draft.thing, draft.outcomes()
    if "legendary_resistance" in table:
        table["legendary_resistance"] = usage.get("uses", table["legendary_resistance"])
    elif usage and table and "relentless" not in table:
        draft.unread.append("its limited uses")
    table.pop("magical", None)
    if "cost" in table:
        power = {"name": draft.name, **{key: table.pop(key) for key in _OF_A_POWER if key in table}}
        block.fill_in(power)
        table["powers"], effects = [power | ({"effects": effects} if effects else {})], []
    if keys := table.pop("its_grapples", None):
        made = (one for kind in ("attacks", "powers") for one in block.sheet.get(kind, ()))
        for effect in (effect for one in made for effect in one.get("effects", ())):
            effect.update(keys if "grappled" in effect.get("conditions", ()) else {})
    if not (trigger := table.pop("trigger", None)):
        return None if effects or table.keys() & set(_OF_A_POWER) else table
    if table.pop("area", None):
        trigger["radius"] = table.pop("size")
    if table.pop("target", None):
        trigger["enemies_only"] = True
    if not _name_attacks(block, draft, trigger):  # It may belong to another of a shapechanger's forms.
        return {} if block.entries("forms") else None
    if not (effects or "follow_up" in trigger):
        return None
    return {**table, "triggers": [*table.get("triggers", ()), trigger | ({"effects": effects} if effects else {})]}


def _name_attacks(block: StatBlock, draft: Draft, trigger: Table) -> bool:
    """Returns whether the attack that sets it off is one of the creature's."""
    if "attacks" in trigger:
        trigger["attacks"] = block.find(trigger["attacks"][0], ("attacks",))
    block.fill_in(trigger)
    if trigger.get("follow_up") == "" and trigger.get("attacks") != []:
        draft.unread.append("the attack that follows")
        del trigger["follow_up"]
    return trigger.get("attacks") != []
