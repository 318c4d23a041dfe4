"""Multiattack: from its list where the JSON has one, and else from its prose."""

import re
from itertools import combinations_with_replacement, islice, product
from typing import Any

from arena.kit import Formula
from arena.rulesets.srd5.effects import Feature
from arena.rulesets.srd5.importer.grammar import NUMBERS, number, pattern, plain_form, plain_name
from arena.rulesets.srd5.importer.stat_block import StatBlock, field
from arena.rulesets.srd5.sheet import MOST_ATTACKS

Routine = list[tuple[str, int]]

_MOST_ROUTINES = 24
_SPLIT = pattern(r"<IT> can't make both attacks against the same target")
_BARE = pattern(r"<IT> makes (<N>) attacks")
_TOTAL = pattern(r"makes (<N>) (?:melee |ranged )?attacks(?=:|,|$)")
_HELD = re.compile(r"sword|dagger|scimitar|axe|mace|hammer|club|shield")
_COUNTED = pattern(
    r"\b(<N>) (?:(?:melee |ranged )?(?:attacks? )?(?:with <ITS>|to) (<WORDS>)(?=,|$| and| or)|(<WORDS>) attacks?)"
)
_LISTING = frozenset(
    """the it its she her he his can make makes use uses then and or either with of in to a an attack attacks
    melee ranged alternatively each only which be also place instead replace those other different
    weapon
    when is available if has drawn while flying grappling creature as many heads breath
    casts spell""".split()  # noqa: SIM905
)
"""The words with which prose says no more than a list of attacks does."""


def read_multiattack(block: StatBlock, entry: Any) -> None:
    title, prose = field(entry, "name", str), block.prose(field(entry, "desc", str, ""))
    options = field(field(field(entry, "action_options", dict, {}), "from", dict, {}), "options", list, [])
    listed = [field(option, "items", list, [option]) for option in options] or [field(entry, "actions", list, [])]
    routines = [
        [(plain_name(field(item, "action_name", str)), _count(block, title, item)) for item in items]
        for items in listed
    ]
    if from_prose := not any(routines):
        routines = _from_prose(block, plain_form(prose[0]) if prose else "")
        if not any(routines):
            block.report(title)
            return
    ways = {
        tuple(way): None for routine in routines for way in _ways(block, title, routine) if 1 < len(way) <= MOST_ATTACKS
    }
    if ways:
        block.sheet.setdefault("multiattack", []).extend(map(list, islice(ways, _MOST_ROUTINES)))
    elif not any(line.startswith(title) for line in block.unsupported):
        block.report(title)
    if not block.entries("forms"):  # A shapechanger's prose tells of all its forms, and its list of this one.
        _report_unread(block, title, prose, routines, from_prose)


def _count(block: StatBlock, title: str, item: Any) -> int:
    count = str(item.get("count") or 1).strip().lower()
    if re.fullmatch(r"[0-9]{1,4}", count) or count in NUMBERS:
        return number(count)
    heads = re.search(rf"has ({'|'.join(NUMBERS)}) heads", str(block.data.get("special_abilities")))
    try:
        fixed = number(heads[1]) if heads else int(Formula.from_data(count).mean)
    except ValueError:
        fixed = 1
    block.report(title, f"always {fixed} attacks, not {count[:40]}")
    return fixed


def _from_prose(block: StatBlock, text: str) -> list[Routine]:
    routines: list[Routine] = []
    for part in (text.partition(": ")[2] or text)[:400].split(" or "):
        counted = [(by or named, number(count)) for count, by, named in _COUNTED.findall(part)]
        if bare := _BARE.fullmatch(part):
            counted = [("weapon", number(bare[1]))]
        if len(counted) == 1 and counted[0][0] in ("melee", "ranged", "weapon"):
            kind, count = counted[0]
            fit = [
                one
                for one in block.sheet.get("attacks", ())
                if kind == "weapon" or ("range" in one) == (kind == "ranged")
            ]
            routines += [[(one["name"], count)] for one in fit]
        elif counted:
            routines.append(counted)
    return routines


def _ways(block: StatBlock, title: str, routine: Routine) -> list[list[str]]:
    """An entry that became several attacks, such as a sword in one hand or two, can be made as any of them."""
    choices = []
    for name, count in routine:
        if found := block.find(name):
            choices.append(list(combinations_with_replacement(found, min(count, MOST_ATTACKS + 1))))
        else:
            block.report(title, f"{name} is left out of it")
    ways = ([name for part in parts for name in part] for parts in islice(product(*choices), _MOST_ROUTINES))
    return [_within_two_hands(way) for way in ways]


def _within_two_hands(way: list[str]) -> list[str]:
    """With both hands on one weapon, there is none for a second."""
    wielded = next((name.removesuffix(" (two-handed)") for name in way if name.endswith(" (two-handed)")), "")
    return [name for name in way if name.startswith(wielded) or not _HELD.search(name)]


def _report_unread(block: StatBlock, title: str, prose: list[str], routines: list[Routine], from_prose: bool) -> None:
    """Report the sentences that say more than the routines do."""
    own = " ".join([field(block.data, "name", str), *block.variants])
    known = {word.removesuffix("s") for word in (*re.findall("[a-z]+", own.lower()), *_LISTING, *NUMBERS)}
    listed = {made for routine in routines for name, _ in routine for made in block.find(name)}
    totals = {
        sum(count for name, count in routine if with_powers or not block.find(name, ("powers",)))
        for routine in routines
        for with_powers in (True, False)
    }
    for place, sentence in enumerate(prose):
        text = plain_form(sentence)
        if _SPLIT.fullmatch(text):
            table = {
                "name": "split attacks",
                "help": "Its attacks must be at different targets.",
                "flags": ["split attacks"],
            }
            block.keep("traits", Feature, table, title)
            continue
        text = re.sub(r"^the [a-z' -]{1,40}? (?=makes|can)|\dd\d", "", text)
        strange = any(word.removesuffix("s") not in known for word in re.findall("[a-z]+", text))
        named = [made for name, made in block.variants.items() if re.search(rf"\b{re.escape(name.rstrip('s'))}", text)]
        left_out = any(made and listed.isdisjoint(made) for made in named)
        miscounted = any(number(count) not in totals for count in _TOTAL.findall(text))
        if strange or left_out or miscounted or (from_prose and (place or " if " in text)):
            block.report(title, sentence)
