"""The sheet of a creature that has taken another shape, as with Wild Shape (S5-27)."""

from functools import lru_cache
from typing import Any

from arena.kit import schema
from arena.rulesets.srd5.effects import Form
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.shipped import shipped_table
from arena.rulesets.srd5.terms import ABILITIES

_BODY = (
    *("size", "type", "ac", "armour", "hp", "speed", "fly", "blindsight", "free_hands", "attacks", "multiattack"),
    *("resistances", "vulnerabilities", "immunities", "condition_immunities", "spells", "legendary"),
)
"""What a form that is based on a creature takes from it, in place of its own."""


def creature_table(name: str) -> dict[str, Any]:
    table = shipped_table("bestiary.toml", name)
    return creature_table(table["based_on"]) | table if "based_on" in table else table


def has_own_hp(form: Form) -> bool:
    return "hp" in form.table or "based_on" in form.table


@lru_cache(maxsize=256)
def in_form(sheet: Sheet, form: Form) -> Sheet:
    """In another creature's body it keeps its mind and its features, and gains that creature's too."""
    own, given = schema.write(sheet), dict(form.table)
    if "based_on" in given:
        other = creature_table(str(given.pop("based_on")))
        own = {key: value for key, value in own.items() if key not in _BODY}
        own |= {key: other[key] for key in _BODY if key in other and key != "spells"}
        own["abilities"] |= {ability: other["abilities"][ability] for ability in ABILITIES[:3]}
        own["skills"] = other.get("skills", {}) | own.get("skills", {})
        own |= {key: [*own.get(key, ()), *other.get(key, ())] for key in ("features", "traits")}
    return schema.read(Sheet, own | given)
