"""Multiattack: from its prose, or from a list beside it where the prose cannot be read."""

import re
from collections.abc import Iterator
from itertools import chain, combinations, combinations_with_replacement, islice, product
from typing import Any

from arena.kit import Formula
from arena.rulesets.srd5.features import Feature
from arena.rulesets.srd5.importer.grammar import NUMBERS, Match, Table, number, pattern, plain_form, plain_name
from arena.rulesets.srd5.importer.routines import Part, Unreadable, names_in, read_routines
from arena.rulesets.srd5.importer.stat_block import StatBlock, field
from arena.rulesets.srd5.sheet import MOST_ATTACKS

Way = list[str]
"""The attacks and powers of one way to take the action."""

_MOST_WAYS = 24
_HELD = re.compile(r"sword|dagger|scimitar|axe|mace|hammer|club|shield")
_FORM = re.compile(r"^in [a-z ]+ form, | \([a-z ]+ form(?: only)?\)|attack like an? [a-z]+(?: or an? [a-z]+)?(?: or)?")
_SAYS_NOTHING = pattern(r"<IT> can ?|<IT> makes as many <WORDS> attacks as it has heads")
_FIRST = pattern(r"<IT> can use (?P<what>(?!.* (?:instead|in place) of ).*)")
_ALSO = pattern(r"(?:if [^,]+, )?<IT> can also (?P<what>.*)")
_REPLACES = (
    pattern(r"<IT> can replace (?P<old>.*?) with (?P<new>.*)"),
    pattern(r"(?:(?:when|while|if) [^,]+, )?<IT> can (?:use|make) (?P<new>.*?) (?:instead|in place) of (?P<old>.*)"),
    pattern(r"(?P<old>each) of which it can replace with (?P<new>.*)"),
)
_ONLY_ONE = pattern(r"only one of which can be (?P<what>.*)")
_DIFFERENT = pattern(r"each(?: one)? with a different weapon")
_SPLIT = pattern(r"<IT> can't make both attacks against the same target")
_FOLLOWS = pattern(r"if that attack hits, <IT> can make one (?P<what><WORDS>) attack against the same target")
_BOTH_HIT = pattern(
    r"if both attacks hit an? (?P<size><SIZE>) or smaller target, the target is grappled \(escape dc (?P<dc>\d+)\),"
    r" and <IT> uses (?P<what>.*) on it"
)


def read_multiattack(block: StatBlock, entry: Any) -> None:
    title, prose = field(entry, "name", str), block.prose(field(entry, "desc", str, ""))
    reader, unread = _Reader(block, title), []
    for sentence in prose:
        try:
            for part in re.split(r", (?=each |only one of)", _FORM.sub("", plain_form(sentence)[:500])):
                reader.read(part.strip())
                reader.ways = _distinct(reader.ways)
        except Unreadable:
            unread.append(sentence)
    if block.has_trait("heads") and not (unread or reader.ways):
        return
    ways = [[*reader.first, *way] for way in reader.ways] or _listed_ways(block, title, entry)
    if kept := [way for way in _distinct(ways) if 1 < len(way) <= MOST_ATTACKS]:
        block.sheet.setdefault("multiattack", []).extend(kept)
    if unread or not prose:
        block.report(title, *(unread if kept else ()))


def _distinct(ways: list[Way]) -> list[Way]:
    """The first few that differ in more than their order."""
    found: dict[tuple[str, ...], Way] = {}
    for way in ways:
        found.setdefault(tuple(sorted(way)), way[: MOST_ATTACKS + 1])
    return list(found.values())[:_MOST_WAYS]


class _Reader:
    """The ways that the sentences so far allow."""

    def __init__(self, block: StatBlock, title: str) -> None:
        self.block, self.title = block, title
        self.ways: list[Way] = []
        self.first: Way = []
        """What it can do before any of them."""

    def read(self, text: str) -> None:
        block = self.block
        if _SAYS_NOTHING.fullmatch(text) and ("heads" not in text or block.has_trait("heads")):
            return
        if found := next(filter(None, (one.fullmatch(text) for one in _REPLACES)), None):
            self.ways += [new for way in self.ways for new in self._replaced(way, found)]
        elif found := _ALSO.fullmatch(text):
            more = self._ways_of(found["what"])
            self.ways = [_within_two_hands([*way, *extra]) for way in self.ways for extra in more]
        elif not self.ways and (found := _FIRST.fullmatch(text)):
            self.first = names_in(block, found["what"])[:1]
        elif found := _ONLY_ONE.fullmatch(text):
            # In another of a shapechanger's forms it may have no such attack.
            limited = block.find(re.sub("^an? |^with [a-z]+ | attack$", "", found["what"]))
            if not (limited or block.entries("forms")):
                raise Unreadable
            self.ways = [way for way in self.ways if sum(name in limited for name in way) <= 1]
        elif _DIFFERENT.fullmatch(text):
            self.ways = [way for way in self.ways if len(set(way)) == len(way)]
        elif _SPLIT.fullmatch(text):
            self._keep("split attacks", help="Its attacks must be at different targets.", flags=["split attacks"])
        elif self.ways and (found := _FOLLOWS.fullmatch(text)):
            trigger = {"on": "hit", "attacks": self.ways[0], "follow_up": names_in(block, found["what"])[0]}
            self._keep("follow through", triggers=[trigger])
        elif found := _BOTH_HIT.fullmatch(text):
            effect = {"only": {"size": found["size"]}, "conditions": ["grappled"], "escape": int(found["dc"])}
            self._keep("seize", triggers=[{"on": "hit", "when": ["hit before"], "effects": [effect]}])
            self.ways = [[*way, *names_in(block, found["what"])[:1]] for way in self.ways]
        elif self.ways and re.match("[a-z]+ then ", text):
            self.ways = [[*first, *rest] for first in self.ways for rest in self._ways_of(text)]
        else:
            self.ways += self._ways_of(text)

    def _keep(self, name: str, **keys: object) -> None:
        self.block.keep("traits", Feature, {"name": name, **keys}, self.title)

    def _ways_of(self, text: str) -> list[Way]:
        return [way for routine in read_routines(self.block, self.title, text) for way in _ways(routine)]

    def _replaced(self, way: Way, found: Match) -> Iterator[Way]:
        words = found["old"].split()
        most = len(way) if words[0] in ("any", "each") else NUMBERS.get(words[0], 1)
        old, new = names_in(self.block, found["old"], or_any=True), names_in(self.block, found["new"])
        places = [place for place, name in enumerate(way) if name in old]
        for count in range(1, most + 1) if words[0] in ("any", "each") else (most,):
            for dropped, name in product(islice(combinations(places, count), _MOST_WAYS), new):
                times = count if words[0] in ("any", "each") else 1
                yield [*(one for place, one in enumerate(way) if place not in dropped), *[name] * times]


def _ways(routine: list[Part]) -> list[Way]:
    """An entry that became several attacks, such as a sword in one hand or two, can be made as any of them."""
    choices = [
        list(islice(combinations_with_replacement(names, min(count, MOST_ATTACKS + 1)), _MOST_WAYS))
        for names, count in routine
    ]
    return [_within_two_hands(list(chain(*parts))) for parts in islice(product(*choices), _MOST_WAYS)]


def _within_two_hands(way: Way) -> Way:
    """With both hands on one weapon, there is none for a second."""
    wielded = next((name.removesuffix(" (two-handed)") for name in way if name.endswith(" (two-handed)")), "")
    return [name for name in way if name.startswith(wielded) or not _HELD.search(name)]


def _listed_ways(block: StatBlock, title: str, entry: Table) -> list[Way]:
    options = field(field(field(entry, "action_options", dict, {}), "from", dict, {}), "options", list, [])
    fixed, ways = field(entry, "actions", list, []), []
    for items in [[*fixed, *field(option, "items", list, [option])] for option in options] or [fixed]:
        routine = []
        for item in items:
            if names := block.find(name := plain_name(field(item, "action_name", str))):
                routine.append(Part(names, _count(block, title, str(item.get("count") or 1).strip().lower())))
            else:
                block.report(title, f"{name} is left out of it")
        ways += _ways(routine)
    return ways


def _count(block: StatBlock, title: str, count: str) -> int:
    if re.fullmatch(r"[0-9]{1,4}", count) or count in NUMBERS:
        return number(count)
    fixed = int(Formula.from_data(count).mean) if re.fullmatch(r"\dd\d{1,2}", count) else 1
    block.report(title, f"always {fixed} attacks, not {count[:40]}")
    return fixed
