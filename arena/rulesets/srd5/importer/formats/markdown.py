"""Stat blocks as people paste them: Markdown, with or without HTML, quote marks or any emphasis at all."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from arena.rulesets.srd5.importer.formats import printed
from arena.rulesets.srd5.importer.grammar import ABILITY_NAMES, CONDITIONS, Table, pattern, plain_form
from arena.rulesets.srd5.importer.stat_block import LONGEST_TEXT, MalformedMonster

_KIND = pattern(r"(?P<size><SIZE>)(?: or (?:<SIZE>|smaller|larger))? (?P<type>[a-z][^,(.]*)(?:\((?P<subtype>[^)]*)\))?")
_LABELS = {
    "ac": "armou?r class|ac",
    "hp": "hit points|hp",
    "speed": "speed",
    "saves": "saving throws?|saves",
    "skills": "skills?",
    "damage_resistances": "(?:damage )?resistances?",
    "damage_vulnerabilities": "(?:damage )?vulnerabilit(?:y|ies)",
    "damage_immunities": "(?:damage )?immunit(?:y|ies)",
    "condition_immunities": "condition immunit(?:y|ies)",
    "senses": "senses",
    "gear": "gear",
    "challenge": "challenge(?: rating)?|cr",
    "other": "languages?|initiative|proficiency bonus|habitat|treasure",
}
_LABEL = re.compile(rf"(?:{'|'.join(f'(?P<{key}>{words})' for key, words in _LABELS.items())})(?::? |:|$)", re.I)
_SECTION = re.compile(r"(traits|special (?:traits|abilities)|(?:(?:bonus|legendary|lair|mythic) |re)?actions):?", re.I)
_MARKED_NAME = re.compile(r"([*_]{1,3})([^*_]{1,80}?)(?:[.:][*_]{1,3}|[*_]{1,3} ?[.:]|[*_]{3})(?: (.*)|$)")
_PLAIN_NAME = re.compile(r"()((?:[A-Z][\w'/-]*+:? ?|(?:of|the|and|or|to|in|with) ){1,7}(?:\([^)]{1,60}\))?)\. (.*)")
_NAME_AND_COLON = re.compile(r"()(Multiattack|[A-Z][^.:]{0,60}(?=: (?:Melee|Ranged) )): (.*)")
_SPELL_LEVEL = re.compile(r"at will|cantrips \(|\d/day|\d\w\w[ -]level|failure|success|hit$|trigger|response", re.I)
_SCORES = [ability[:3] for ability in ABILITY_NAMES]
_HEAD = 4
"""Armour Class comes within so many lines of the size and type."""


class Block(NamedTuple):
    """One monster's name, and the lines under it that are not blank."""

    name: str
    lines: list[str]


def stat_blocks(text: str) -> list[Block]:
    lines = list(_lines(text))
    starts = [
        place - 1
        for place, line in enumerate(lines)
        if place and _KIND.match(_bare(line).lower())
        if any(_label(below)[0] == "ac" for below in lines[place + 1 : place + _HEAD])
    ]
    return [Block(_bare(lines[start]), lines[start + 1 : end]) for start, end in pairwise([*starts, len(lines)])]


def _lines(text: str) -> Iterator[str]:
    text = re.sub(r"(?i)<(?:br|hr|/?p|/?div|/tr|/h\d|/li)\b[^<>]{0,200}>|(?<=[.*_)])(?=#+ )", "\n", text)
    text = re.sub(r"(?i)</?(?:strong|b)>", "**", re.sub(r"(?i)</?(?:em|i)>", "*", text))
    text = re.sub(r"</?[a-zA-Z][^<>]{0,200}>|\\(?=[^\w\s])|\]\([^()\s]{0,300}\)|[][]", "", text.replace("</td>", " "))
    text = html.unescape(text).translate(str.maketrans("\u2212\u2013\u2019|", "--' "))
    for raw in text.splitlines():
        line = " ".join(raw[: LONGEST_TEXT + 1].replace("::", " ").split())
        line = re.sub(r"^(?:> ?)*(?:[-*+\u2022] (?=\D))?", "", line)
        if re.search(r"[^\W_]", line) and not line.startswith(("{{", "```")):
            yield line


def _bare(line: str) -> str:
    return re.sub(r"[*_]|^#+", "", line).strip()


def _label(line: str) -> tuple[str | None, str]:
    found = _LABEL.match(text := _bare(line))
    return (found.lastgroup, text[found.end() :]) if found else (None, text)


def monster(block: Block) -> Table:
    kind = _KIND.match(_bare(block.lines[0]).lower())
    assert kind is not None
    end = next((place for place, line in enumerate(block.lines) if place and _ends_head(line)), len(block.lines))
    fields, rest = _fields(block.lines[1:end])
    scores, saves = _abilities(rest)
    immune, conditions = _split_immunities(fields.get("damage_immunities", ""))
    name = re.sub(r" ?\([^)]*\)$", "", block.name)
    worn = f"{fields.get('ac')} {fields.get('gear', '')}"
    challenge = re.match(r"[\d/.]+", fields.get("challenge", ""))
    return {
        "name": name,
        **kind.groupdict(),
        **scores,
        "armor_class": [{"value": _number(fields, "ac", "Armor Class"), "desc": worn}],
        "hit_points": _number(fields, "hp", "Hit Points"),
        "speed": printed.speeds(fields["speed"]) if "speed" in fields else None,
        "senses": printed.senses(fields.get("senses", "")),
        "challenge_rating": challenge and challenge[0],
        "proficiencies": printed.proficiencies(
            saves | printed.bonuses(fields.get("saves", "")), printed.bonuses(fields.get("skills", ""))
        ),
        **{key: [fields.get(key, "")] for key in ("damage_resistances", "damage_vulnerabilities")},
        "damage_immunities": [immune],
        "condition_immunities": printed.listed(f"{conditions}, {fields.get('condition_immunities', '')}"),
        **_sections(name, block.lines[end:]),
    }


def _ends_head(line: str) -> bool:
    named = _entry_at(line)
    return bool(_SECTION.fullmatch(_bare(line)) or (named and not _LABEL.fullmatch(named[2])))


def _entry_at(line: str) -> re.Match[str] | None:
    """Its emphasis, its name and its text, if the line starts a trait or an action."""
    found = _MARKED_NAME.match(line) or _NAME_AND_COLON.match(line) or _PLAIN_NAME.match(line)
    return None if found is None or _SPELL_LEVEL.match(found[2]) else found


def _fields(lines: list[str]) -> tuple[dict[str, str], str]:
    """The labelled lines, and the rest, which has the abilities. A line that ends in a comma runs on."""
    fields: dict[str, str] = {}
    rest, open_key = [], None
    for key, text in map(_label, lines):
        if key := key or open_key:
            fields[key] = f"{fields.get(key, '')} {text}".strip()
            open_key = key if not text or text.endswith((",", ";", " and", " from")) or "from non" in text else None
            open_key = None if text.endswith(("weapons", "attacks", "silvered", "adamantine", ")")) else open_key
        else:
            rest.append(text)
    return fields, " ".join(rest).lower()


def _number(fields: dict[str, str], key: str, label: str) -> int:
    if not (found := re.match(r"\d{1,6}", fields.get(key, ""))):
        raise MalformedMonster(f"its {label} line is missing, or has no number")
    return int(found[0])


def _abilities(text: str) -> tuple[dict[str, int], dict[str, int]]:
    """The scores, each after its name or all after a row of names, and the saves that stand beside them."""
    each = re.findall(rf"\b({'|'.join(_SCORES)})[a-z]*:? +(\d+)(?: +[-+]?\d+ +([-+]?\d+))?", text)
    in_a_row = re.findall(r"(?<![-+\d])\d+", re.sub(r"\([^)]*\)", "", text.partition("cha")[2]))
    named = {name: score for name, score, _ in each}
    scores = [named[name] for name in _SCORES] if len(named) == len(_SCORES) else in_a_row[: len(_SCORES)]
    if len(scores) < len(_SCORES):
        raise MalformedMonster("its six ability scores are missing")
    saves = {name: int(save) for name, score, save in each if save and int(save) != (int(score) - 10) // 2}
    return dict(zip(ABILITY_NAMES, map(int, scores), strict=True)), saves if len(named) == len(_SCORES) else {}


def _split_immunities(text: str) -> tuple[str, str]:
    """In the 2024 layout one line has the types of damage, and then the conditions."""
    parts = [(part, plain_form(part).strip().startswith(CONDITIONS)) for part in text.split(";")]
    return ";".join(part for part, state in parts if not state), ",".join(part for part, state in parts if state)


def _sections(name: str, lines: list[str]) -> Table:
    sections: Table = {}
    key, entry = "special_abilities", Table()
    words = "|".join(word[:5] for word in re.findall("[a-z]{3,}", name.lower())) or "-"
    for line in lines:
        if heading := _SECTION.fullmatch(_bare(line)):
            title = heading[1].lower()
            key, entry = title.replace(" ", "_") if "actions" in title else "special_abilities", {}
        elif (found := _entry_at(line)) and not _is_part_of(entry, found):
            entry = {"name": found[2].strip(), "desc": found[3] or "", "emphasis": len(found[1])}
            sections.setdefault(key, []).append(entry)
        elif line.startswith("#") or (not found and re.match(rf"[^*]*\*\*[\w ]*(?:{words})", line.lower())):
            key, entry = "lore", {}
        elif entry:
            entry["desc"] = f"{entry['desc']}\n{line}"[: LONGEST_TEXT + 1]
        elif key == "legendary_actions":
            sections["legendary_desc"] = f"{sections.get('legendary_desc', '')} {_bare(line)}"
        elif key != "lore":  # Text under no name must not be lost in silence: it could be an attack.
            entry = {"name": _bare(line)[:40], "desc": line, "emphasis": 0}
            sections.setdefault(key, []).append(entry)
    return sections


def _is_part_of(entry: Table, found: re.Match[str]) -> bool:
    """As one breath is of Breath Weapons, or a line that was only wrapped is of its paragraph."""
    if not entry or re.search(r"(?i)attack(?: roll)?:", found[0]):
        return False
    if not found[1] and not entry["desc"].endswith((".", ":", ")", "*", "_")) and "spell" not in entry["desc"]:
        return True
    sort = re.sub(r" ?\(.*", "", found[2]).split()[-1:]
    lesser = len(found[1]) < entry["emphasis"] or (sort and sort[0] in entry["name"])
    return bool(lesser and re.search("following|below", entry["desc"]) and "pellcasting" not in entry["name"])
