"""What each unit is called in the log, and its two columns on the map."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, count, product
from string import ascii_letters, ascii_lowercase, ascii_uppercase

from arena.engine.state.terms import Team
from arena.scenario.controls import PERSON
from arena.scenario.model.specs import UnitSpec
from arena.scenario.text import slug

_SUFFIXES = f"123456789{ascii_uppercase}{ascii_lowercase}"


def names_and_labels(units: Sequence[UnitSpec], teams: Sequence[Team]) -> list[tuple[str, str]]:
    """A name and a label for each, all different: `Ada` and `@A`, `goblin 2` and `g2`."""
    party = [team.name for team in teams if team.control == PERSON] or [team.name for team in teams[:1]]
    names = _numbered([_base_name(unit) for unit in units], units)
    labels: dict[int, str] = {}
    # Those with a number choose first, so that goblin 2 is g2.
    for index in sorted(range(len(units)), key=lambda index: not names[index][1]):
        taken = set(labels.values())
        wanted = _labels(units[index], *names[index], friendly=units[index].team in party)
        labels[index] = next(label for label in wanted if label not in taken)
    return [(f"{stem} {number}" if number else stem, labels[index]) for index, (stem, number) in enumerate(names)]


def _base_name(unit: UnitSpec) -> str:
    """An id such as `g1` or `goblin-2` only tells units apart; one such as `ada` is a name."""
    bare = slug(unit.id).rstrip("0123456789").rstrip("-")
    if unit.name:
        return unit.name
    serial = len(bare) <= 1 or (len(bare) <= 3 and bare != slug(unit.id))
    if unit.creature and (serial or bare in unit.creature.name.split("-") or unit.creature.name.startswith(bare)):
        return unit.creature.title
    return unit.id if serial else re.sub(r"[-_]+", " ", unit.id[0].upper() + unit.id[1:])


def _numbered(stems: Sequence[str], units: Sequence[UnitSpec]) -> list[tuple[str, int]]:
    """Those who share a stem get a number: their id's, if it has one that is free."""
    totals = Counter(stem.lower() for stem in stems)
    taken = {stem for stem, total in totals.items() if total == 1}
    names = []
    for stem, unit in zip(stems, units, strict=True):
        number = 0
        if totals[stem.lower()] > 1:
            own = [int(digits) for digits in re.findall(r"[1-9][0-9]{0,2}$", unit.id)]
            number = next(n for n in chain(own, count(1)) if f"{stem.lower()} {n}" not in taken)
            taken.add(f"{stem.lower()} {number}")
        names.append((stem, number))
    return names


def _labels(unit: UnitSpec, stem: str, number: int, friendly: bool) -> Iterable[str]:
    """Best first. They are ASCII, which is one column a character in every terminal."""
    creature = unit.creature
    distinctive = stem.lower().removeprefix(f"{unit.team} ")  # Red knight is @K.
    letters = re.findall("[a-z]", unicodedata.normalize("NFKD", distinctive))
    if friendly and (creature is None or creature.hero or not creature.glyph):
        first, marks = "@", [letter.upper() for letter in letters] + list(ascii_uppercase)
    else:
        kind = re.findall("[a-z]", creature.name) if creature else []
        first, marks = (creature and creature.glyph) or [*kind, *letters, "x"][0], []
    own = _SUFFIXES[number - 1 : number] if number else ""
    best = (first + mark for mark in (*own, *marks, *_SUFFIXES))
    return chain(best, map("".join, product(ascii_letters, _SUFFIXES)))
