"""Reads a scenario file into a spec, noting each error and going on."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import attrs
from rich.cells import cell_len

from arena.engine.schema import Place
from arena.scenario.controls import AiCheck
from arena.scenario.limits import MAX_PROPS, MAX_UNITS
from arena.scenario.model.specs import PropSpec, ScenarioSpec, UnitSpec
from arena.scenario.model.tables import PropTable, ScenarioTable, UnitTable
from arena.scenario.parse.bestiary import Bestiary
from arena.scenario.parse.map import read_map
from arena.scenario.parse.strikes import read_warned_attacks
from arena.scenario.parse.teams import read_teams
from arena.scenario.parse.triggers import read_triggers
from arena.scenario.paths import is_folder, is_shipped, user_bestiary
from arena.scenario.text import tidy
from arena.scenario.toml.document import NEEDS_FORMAT_2, Document, find_ruleset, unknown_ruleset


@attrs.frozen
class _Rulesets:
    """A table that holds nothing but rulesets' tables."""


def is_scenario(document: Document) -> bool:
    """Whether a file is a scenario rather than a creature."""
    return any(key in document.data for key in ("map", "teams", "units", "brief", "rulesets"))


def read_spec(document: Document, bestiaries: Sequence[Path] = (), check_ai: AiCheck | None = None) -> ScenarioSpec:
    """Errors are left in `spec.document.errors`. Sheets are not read until a ruleset is chosen."""
    path = document.path
    entry, _ = document.read_table(ScenarioTable, (), document.data, required=("map", "teams", "units"))
    folders = [*bestiaries, *_folders(document, path.parent, entry.bestiary)]
    bestiary = Bestiary(folders if is_shipped(path) else [*folders, user_bestiary()])
    _, options = document.read_table(_Rulesets, ("options",), entry.options, sheets=True)
    units = [_unit(document, bestiary, *unit) for unit in document.read_list(("units",), entry.units, MAX_UNITS)]
    triggers, forms = read_triggers(document, entry.triggers, units, bestiary)
    reserves = {who for trigger in triggers for who in trigger.arrive}
    return ScenarioSpec(
        document,
        entry,
        read_map(document),
        read_teams(document, entry.teams, check_ai),
        tuple(attrs.evolve(unit, reserve=unit.id in reserves) for unit in units),
        tuple(_prop(document, *prop) for prop in document.read_list(("props",), entry.props, MAX_PROPS)),
        _rulesets(document, ("rulesets",), entry.rulesets),
        document.sheet_layers(("options",), options, _Rulesets),
        dict(_difficulty(document, entry)),
        triggers,
        forms,
    )


def _folders(document: Document, beside: Path, names: Iterable[str]) -> Iterator[Path]:
    for index, name in enumerate(names):
        folder = beside / name.replace("\\", "/")
        if is_folder(folder):
            yield folder
        else:
            document.add_error(("bestiary", index), f"there is no folder {name!r:.100} beside this file")


def _rulesets(document: Document, place: Place, names: Iterable[str]) -> tuple[str, ...]:
    found = []
    for name in names:
        if ruleset := find_ruleset(name):
            found.append(ruleset)
        else:
            document.add_error(place, unknown_ruleset(name))
    return tuple(dict.fromkeys(found))


def _difficulty(document: Document, entry: ScenarioTable) -> Iterator[tuple[str, float]]:
    for name, share in entry.difficulty.items():
        if not 0 <= share <= 1:
            document.add_error(("difficulty", name), "is a share of wins, from 0 to 1")
        yield from ((ruleset, share) for ruleset in _rulesets(document, ("difficulty", name), [name]))


def _unit(document: Document, bestiary: Bestiary, index: int, data: object) -> UnitSpec:
    place = ("units", index)
    entry, table = document.read_table(UnitTable, place, data, required=("id", "team", "at"), sheets=True)
    own = document.sheet_layers(place, table, UnitTable)
    creature = bestiary.named_in(document, (*place, "creature"), entry.creature)
    if table and not own and not entry.creature:
        document.add_error(place, "needs a creature, or a whole sheet in a table such as [units.srd5]")
    rulesets = _rulesets(document, (*place, "rulesets"), entry.rulesets)
    unresolved = creature is None and ("creature" in table or not own)
    who, team = tidy(entry.id), tidy(entry.team)
    if creature and creature.warned_attacks and document.format < 2:
        document.add_error((*place, "creature"), f"{creature.name!r} has warned attacks, and so {NEEDS_FORMAT_2}")
    attacks = read_warned_attacks(document, place, entry.warned_attacks, creature.warned_attacks if creature else ())
    return UnitSpec(who, team, creature, entry.name, place, entry.at, entry.arrives, rulesets, own, unresolved, attacks)


def _prop(document: Document, index: int, data: object) -> PropSpec:
    place = ("props", index)
    entry, table = document.read_table(PropTable, place, data, required=("name", "at"), sheets=True)
    own = document.sheet_layers(place, table, PropTable)
    if len(entry.glyph) != 1 or cell_len(entry.glyph) != 1:
        document.add_error((*place, "glyph"), "must be one character, one column wide")
    if table and not own and "health" not in table:
        document.add_error(place, "needs a table for a ruleset that has props, as in [props.RULESET], or health")
    who = tidy(entry.id) or f"{tidy(entry.name)}-{index + 1}"
    return PropSpec(who, entry.name, entry.glyph, place, entry.at, entry.size, own, entry.health)
