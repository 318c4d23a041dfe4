"""The lines at the head of a printed stat block, as 5e-database's fields."""

import re
from collections.abc import Mapping

from arena.rulesets.srd5.importer.grammar import Table


def speeds(text: str) -> Table:
    """Of "30 ft., fly 60 ft. (hover)". What is in brackets, such as another form's speed, is left out."""
    found = re.findall(r"(?:(burrow|climb|fly|swim) )?(\d+) ?f", re.sub(r"\([^)]*\)", "", text.lower()))
    return {way or "walk": feet for way, feet in reversed(found)} | {"hover": "hover" in text.lower()}


def senses(text: str) -> Table:
    found = re.findall(r"(blindsight|truesight|passive perception) (\d+)", text.lower())
    return {name.replace(" ", "_"): int(number) for name, number in found}


def bonuses(text: str) -> dict[str, int]:
    """Of "Dex +5, Con +10"."""
    found = re.findall(r"([a-z][a-z ]{0,30}?) ?([-+]) ?(\d+)", text.lower())
    return {name: int(sign + number) for name, sign, number in found}


def proficiencies(saves: Mapping[str, object], skills: Mapping[str, object]) -> list[Table]:
    named = [(name[:3], bonus) for name, bonus in saves.items()] + list(skills.items())
    return [{"value": bonus, "proficiency": {"index": name}} for name, bonus in named if bonus is not None]


def listed(text: str) -> list[str]:
    return [part.strip() for part in re.split("[,;]", text) if part.strip(" -\u2014")]
