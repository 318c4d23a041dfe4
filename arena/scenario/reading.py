"""Reads a scenario file into a plan, noting each fault and going on."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import attrs
from rich.cells import cell_len

from arena.engine.errors import ArenaError
from arena.engine.schema import Place
from arena.scenario.bestiary import Bestiary
from arena.scenario.complaints import Refused
from arena.scenario.creatures import Creature
from arena.scenario.document import Document, Layer, ruleset_called, unknown_ruleset
from arena.scenario.entries import MOST_PROPS, PropEntry, ScenarioEntry, UnitEntry
from arena.scenario.maps import read_map
from arena.scenario.placement import Body, misplaced
from arena.scenario.places import is_folder, is_shipped, user_bestiary
from arena.scenario.plan import Fixture, Plan, Role
from arena.scenario.sides import AiFault, check_sides, read_teams
from arena.scenario.syntax import MOST_UNITS
from arena.scenario.text import tidy


@attrs.frozen
class _Rulesets:
    """A table that holds nothing but rulesets' tables."""


def is_scenario(document: Document) -> bool:
    """Rather than a creature."""
    return any(key in document.data for key in ("map", "teams", "units", "brief", "rulesets"))


def read_plan(document: Document, bestiaries: Sequence[Path] = (), ai_fault: AiFault | None = None) -> Plan:
    """Its faults are left in `plan.document.complaints`. Those of sheets show only under their rulesets."""
    path = Path(document.source)
    entry, _ = document.salvage(ScenarioEntry, (), document.data, required=("map", "teams", "units"))
    folders = [*bestiaries, *_folders(document, path.parent, entry.bestiary)]
    bestiary = Bestiary(folders if is_shipped(path) else [*folders, user_bestiary()])
    _, options = document.salvage(_Rulesets, ("options",), {} if entry.options is None else entry.options, sheets=True)
    plan = Plan(
        document,
        entry,
        read_map(document),
        read_teams(document, entry.teams, ai_fault),
        tuple(_role(document, bestiary, *unit) for unit in document.listed(("units",), entry.units, MOST_UNITS)),
        tuple(_fixture(document, *prop) for prop in document.listed(("props",), entry.props, MOST_PROPS)),
        _rulesets(document, ("rulesets",), entry.rulesets),
        document.sheets(("options",), options, _Rulesets),
        dict(_difficulty(document, entry)),
    )
    _check_ids(plan)
    check_sides(plan)
    # Sizes and wings are for each ruleset to say: here everyone is as easy to place as can be.
    bodies = [Body.of(role, 1, flying=True) for role in plan.roles]
    document.complaints += misplaced(plan, bodies)
    return plan


def _folders(document: Document, beside: Path, names: Iterable[str]) -> Iterator[Path]:
    for index, name in enumerate(names):
        folder = beside / name.replace("\\", "/")
        if is_folder(folder):
            yield folder
        else:
            document.complain(("bestiary", index), f"there is no folder {name!r:.100} beside this file")


def _rulesets(document: Document, place: Place, names: Iterable[str]) -> tuple[str, ...]:
    found = []
    for name in names:
        if ruleset := ruleset_called(name):
            found.append(ruleset)
        else:
            document.complain(place, unknown_ruleset(name))
    return tuple(dict.fromkeys(found))


def _difficulty(document: Document, entry: ScenarioEntry) -> Iterator[tuple[str, float]]:
    for name, share in entry.difficulty.items():
        if not 0 <= share <= 1:
            document.complain(("difficulty", name), "is a share of wins, from 0 to 1")
        yield from ((ruleset, share) for ruleset in _rulesets(document, ("difficulty", name), [name]))


def _role(document: Document, bestiary: Bestiary, index: int, data: object) -> Role:
    place = ("units", index)
    entry, table = document.salvage(UnitEntry, place, data, required=("id", "team", "at"), sheets=True)
    own = document.sheets(place, table, UnitEntry)
    creature = _creature(document, (*place, "creature"), bestiary, entry.creature) if entry.creature else None
    if table and not own and not entry.creature:
        document.complain(place, "needs a creature, or a whole sheet in a table such as [units.srd5]")
    rulesets = _rulesets(document, (*place, "rulesets"), entry.rulesets)
    lost = creature is None and ("creature" in table or not own)
    who, team = tidy(entry.id), tidy(entry.team)
    return Role(who, team, creature, entry.name, index, entry.at, entry.arrives, rulesets, own, lost)


def _creature(document: Document, place: Place, bestiary: Bestiary, name: str) -> Creature | None:
    try:
        return bestiary.creature(name)
    except Refused as error:
        document.complaints += [one for one in error.complaints if one not in document.complaints]
    except ArenaError as error:
        document.complain(place, str(error))
    return None


def _fixture(document: Document, index: int, data: object) -> Fixture:
    place = ("props", index)
    entry, table = document.salvage(PropEntry, place, data, required=("name", "at"), sheets=True)
    own: dict[str, Layer] = document.sheets(place, table, PropEntry)
    if len(entry.glyph) != 1 or cell_len(entry.glyph) != 1:
        document.complain((*place, "glyph"), "must be one character, one column wide")
    if table and not own:
        document.complain(place, "needs a table for a ruleset that has props, as in [props.RULESET]")
    who = tidy(entry.id) or f"{tidy(entry.name)}-{index + 1}"
    return Fixture(who, entry.name, entry.glyph, index, entry.at, entry.size, own)


def _check_ids(plan: Plan) -> None:
    first: dict[str, Place] = {}
    named = [(role.id, ("units", role.index)) for role in plan.roles]
    for who, place in [*named, *((fixture.id, ("props", fixture.index)) for fixture in plan.fixtures)]:
        if who and first.setdefault(who, place) != place:
            line = plan.document.line((*first[who], "id"))
            plan.document.complain((*place, "id"), f"is repeated; see also line {line}" if line else "is repeated")
