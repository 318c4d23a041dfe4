"""Clauses that are data: the files in phrases/.

An entry has the patterns that it `says`, and then steps, which are taken in order. `_STEPS` lists them. In a step,
"$name" stands for what the group of that name matched, and a key whose group matched nothing is left out.
"""

from collections.abc import Callable
from functools import partial
from string import Template
from typing import Any

from arena.rulesets.srd5.importer.draft import Draft, set_once
from arena.rulesets.srd5.importer.grammar import (
    CONDITIONS,
    DAMAGE_TYPES,
    NUMBERS,
    Grammar,
    Match,
    Table,
    damage,
    number,
    phrase_file,
    roll,
    target_filter,
    words_in,
)

_GROUPS: dict[str, Callable[[str], object]] = {
    "roll": roll,
    "damage": damage,
    "sort": target_filter,
    "size": lambda text: int(text) if text.isdigit() else target_filter(text),
    "states": partial(words_in, CONDITIONS),
    "types": partial(words_in, DAMAGE_TYPES),
    "yes": bool,
    "ability": lambda text: text[:3],
    "less": lambda text: -number(text),
}
"""How a group is read, by its name. Any other is a number or a word."""

_STEPS: dict[str, Callable[[Draft, Any], bool | None]] = {
    # What must hold already, or the clause does not apply.
    "needs": lambda draft, keys: set(keys) <= set(draft.last),
    "needs_own": lambda draft, keys: set(keys) <= set(draft.thing),
    "needs_condition": lambda draft, name: draft.has_inflicted(name),
    # Keys for the attack, power or trait; for a new effect; for this sentence's effect; for the latest.
    "own": lambda draft, keys: draft.describe(keys),
    "default": lambda draft, keys: draft.thing.update({**keys, **draft.thing}),
    "begin": lambda draft, keys: set_once(draft.begin(), keys),
    "current": lambda draft, keys: set_once(draft.current(), keys),
    "last": lambda draft, keys: set_once(draft.last, keys),
    "replace": lambda draft, keys: draft.last.update(keys),
    "trigger": lambda draft, keys: set_once(draft.thing.setdefault("trigger", {}), keys),
    "next_trigger": lambda draft, keys: draft.begin_trigger(keys),
    "inflict": lambda draft, conditions: draft.inflict(*conditions),
    "add": lambda draft, conditions: draft.add(*conditions),
    "ends_on": lambda draft, moments: draft.end_on(*moments),
    "unread": lambda draft, text: draft.unread.append(text),
    # Fields of the draft itself.
    "only": lambda draft, only: setattr(draft, "only", only),
    "fresh": lambda draft, value: setattr(draft, "fresh", value),
    "failed": lambda draft, value: setattr(draft, "failed", value),
    "after_fight": lambda draft, value: setattr(draft, "after_fight", value),
}


def phrases(*names: str) -> Grammar[Draft]:
    grammar = Grammar[Draft]()
    for entry in (entry for name in names for entry in phrase_file(name)["phrase"]):
        says = entry.pop("says")
        texts = [says] if isinstance(says, str) else says
        grammar.clause(*(text.replace("\n", "") for text in texts))(partial(_take_steps, entry))
    return grammar


def _take_steps(steps: Table, draft: Draft, found: Match) -> bool:
    groups = {name: text for name, text in found.groupdict().items() if text is not None}
    groups |= {"name": draft.name, "all": found[0]}
    return all(_STEPS[step](draft, _fill(value, groups)) is not False for step, value in steps.items())


def _fill(value: Any, groups: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_fill(one, groups) for one in value]
    if isinstance(value, dict):
        table = {key: filled for key, one in value.items() if (filled := _fill(one, groups)) is not None}
        return {**table.pop("with", {}), **table}
    if not isinstance(value, str) or "$" not in value:
        return value
    if not (name := value.removeprefix("$")).isidentifier():
        return Template(value).substitute(groups)
    if (text := groups.get(name)) is None:
        return None
    if name in _GROUPS:
        return _GROUPS[name](text)
    return number(text) if name != "name" and (text.isdigit() or text in NUMBERS) else text
