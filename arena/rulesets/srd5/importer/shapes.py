"""Change Shape: a power for each of a few shipped creatures that the monster could become."""

from arena.rulesets.srd5.effects import Power
from arena.rulesets.srd5.forms import creature_table
from arena.rulesets.srd5.importer.grammar import Table, pattern, plain_form
from arena.rulesets.srd5.importer.stat_block import StatBlock

_CHANGES = pattern(
    r"<IT> magically polymorphs into a humanoid or beast that has a challenge rating"
    r" (?:no higher than|equal to or less than) its own, or back into its true form"
)
_TERMS = pattern(
    r"it reverts to its true form if it dies|any equipment it is wearing or carrying is absorbed[^.]*"
    r"|in a new form, <IT> retains [^.]*|its statistics and capabilities are otherwise replaced[^.]*"
    r"|if the new form has a bite attack, <IT> can use its bite in that form"
)
_SHAPES = (("tyrannosaur", "dire-wolf", "wolf"), ("warlord", "guard", "bandit"))
"""Beasts and humanoids, the strongest first."""
_MOVING: Table = {"size": "medium", "ac": 10, "speed": 30, "fly": 0, "blindsight": 0}
_REPLACED: Table = {"type": "humanoid", "attacks": [], "multiattack": [], "resistances": [], "immunities": []}
_REPLACED |= {"condition_immunities": [], "powers": [], "spells": [], "legendary": {}, "legendary_actions": 0}
_BACK = {"name": "take its true shape", "target": "self", "effects": [{"reverts": True}]}


def read_change_of_shape(block: StatBlock, title: str, prose: list[str]) -> list[str] | None:
    """The names of the powers that it becomes, or None if it is no such change."""
    if not (prose and _CHANGES.fullmatch(plain_form(prose[0]))):
        return None
    if unread := [sentence for sentence in prose[1:] if not _TERMS.fullmatch(plain_form(sentence))]:
        block.report(title, *unread)
    keeps_all = any("retains its game statistics" in sentence for sentence in prose)
    names = []
    for shapes in _SHAPES:
        fit = (one for one in shapes if creature_table(one)["challenge"] <= block.sheet.get("challenge", 0))
        if shape := next(fit, None):
            name = shape.replace("-", " ")
            condition = {"name": f"as a {name}", "form": _form(block, shape, keeps_all), "powers": [_BACK]}
            effects = [{"reverts": True}, {"conditions": [condition]}]
            table = {"name": f"become a {name}", "target": "self", "effects": effects}
            names += [str(table["name"])] if block.keep("powers", Power, table, title) else []
    return names


def _form(block: StatBlock, shape: str, keeps_all: bool) -> Table:
    """It keeps its own hit points. An angel keeps nearly all else too, and gains the shape's attacks."""
    other, own = creature_table(shape), block.sheet
    form = {key: other.get(key, usual) for key, usual in (_MOVING if keeps_all else _MOVING | _REPLACED).items()}
    scores = ("str", "dex") if keeps_all else ("str", "dex", "con")
    form["abilities"] = own["abilities"] | {key: other["abilities"][key] for key in scores}
    if keeps_all:
        form["attacks"] = [*own["attacks"], *(one for one in other["attacks"] if one["name"] not in block.variants)]
    return form
