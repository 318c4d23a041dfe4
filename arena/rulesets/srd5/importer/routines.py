"""A sentence that counts attacks, such as "makes three attacks: one with its bite and two with its claws"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from arena.rulesets.srd5.importer.grammar import NUMBERS, number, pattern, plain_form
from arena.rulesets.srd5.importer.stat_block import StatBlock

_SUBJECT = pattern(r"^(?:or |alternatively, )?(?:the [a-z' -]{1,40}?|it|she|he) (?=(?:then |can )?(?:make|use))")
_ASIDES = re.compile(
    r"\((?:level \d version|[a-d])\)|,? if (?:it can|available),?|in any combination|a use of|one use of"
)
_SILENT = frozenset(
    """the it its she her he his can then either with of to attack attacks those other using weapon spellcasting cast
    when is available""".split()  # noqa: SIM905
)
_VERBS = ("make", "makes", "use", "uses", "casts")
_MISSING = "missing"
_KINDS = ("melee", "ranged")


class Unreadable(Exception):
    """The sentence says more than a list of attacks does."""


class Part(NamedTuple):
    """So many attacks, each of them any of these."""

    names: list[str]
    times: int


def _tokens(block: StatBlock, text: str) -> Iterator[str | int | list[str]]:
    """Numbers, the words that join, and for each name the attacks or powers that it means."""
    words = re.findall(r"[a-z0-9']+", _ASIDES.sub(" ", text))
    spells = {plain_form(name): [one.name for one in block.spells(name)] for name in block.names("spells")}
    while words:
        for length in range(min(4, len(words)), 0, -1):
            if names := block.find(name := " ".join(words[:length]), exactly=True) or spells.get(name):
                yield names
                break
            if name in block.variants:  # It is reported in its own place.
                yield _MISSING
                break
        else:
            length, word = 1, words[0]
            if word in NUMBERS or word.isdigit():
                yield word if word in ("once", "twice") else number(word)
            elif word in ("and", "or", *_VERBS, *_KINDS):
                yield word
            elif word not in _SILENT:
                yield (_any_spell(block) if word == "spell" else block.find(word)) or "unknown"
        del words[:length]


def _any_spell(block: StatBlock) -> list[str]:
    return [spell.name for spell in block.spells() if spell.cost == "action"]


def names_in(block: StatBlock, text: str, or_any: bool = False) -> list[str]:
    """With `or_any`, text that names nothing means any attack, or any of the kind that it says."""
    tokens = list(_tokens(block, text.replace("each", "").replace("any ", "")))
    names = [name for token in tokens if isinstance(token, list) for name in token]
    if "unknown" in tokens or _MISSING in tokens or not (names or or_any):
        raise Unreadable
    return names or _attacks(block, next((kind for kind in _KINDS if kind in tokens), ""))


def _attacks(block: StatBlock, kind: str, among: list[str] | None = None) -> list[str]:
    fit = {"melee": lambda one: "reach" in one or "range" not in one, "ranged": lambda one: "range" in one}
    names = [one["name"] for one in block.sheet.get("attacks", ()) if not kind or fit[kind](one)]
    return [name for name in among if name in names] or among if among else names


def read_routines(block: StatBlock, title: str, text: str) -> list[list[Part]]:
    """Each of the alternatives that it offers."""
    if dice := re.search(r"\b(\d)d(\d)\b", text):
        mean = int(dice[1]) * (int(dice[2]) + 1) // 2
        block.report(title, f"always {mean} attacks, not {dice[0]}")
        text = text.replace(dice[0], str(mean))
    tokens = list(_tokens(block, _SUBJECT.sub("", text)))
    # A shapechanger's prose tells of all its forms, though the entry may have the attacks of only one.
    lenient = bool(block.entries("forms"))
    if _MISSING in tokens:
        block.report(title, "a part of it is left out")
    if "unknown" in tokens and not lenient:
        raise Unreadable
    routines = [_parts(block, one) for one in _alternatives(tokens) if "unknown" not in one]
    if not all(routines) or not (routines or lenient):
        raise Unreadable
    return routines


def _alternatives(tokens: list[str | int | list[str]]) -> Iterator[list[str | int | list[str]]]:
    """An "or" before a number or a verb starts another routine. Before a name it offers a choice."""
    start = 0
    for place, token in enumerate(tokens[:-1]):
        if token == "or" and (isinstance(tokens[place + 1], int) or tokens[place + 1] in _VERBS):
            yield tokens[start:place]
            start = place + 1
    yield tokens[start:]


def _parts(block: StatBlock, tokens: list[str | int | list[str]]) -> list[Part]:
    parts: list[Part] = []
    kind, total, begun = "", 0, False
    for token in tokens:
        if isinstance(token, int):
            if parts and not parts[-1].names:
                total = parts.pop().times  # "three attacks: one with..."
            parts.append(Part([], token))
            begun = True
        elif isinstance(token, list):
            if not begun:
                parts.append(Part([], 1))
            parts[-1].names.extend(_attacks(block, kind, token))
            begun = True
        elif token in ("once", "twice") and parts:
            parts[-1] = Part(parts[-1].names, number(token))
        elif token == _MISSING and parts and not parts[-1].names and begun:
            parts.pop()
        elif token in _KINDS:
            kind = token
        elif token in _VERBS:
            begun = False
    parts = [Part(names or _attacks(block, kind), times) for names, times in parts]
    miscounted = total > sum(times for _, times in parts)
    return [] if miscounted or not all(names for names, _ in parts) else parts
