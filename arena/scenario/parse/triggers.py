"""Reads the triggers of a scenario file. `validate.triggers` checks what they name."""

from collections.abc import Sequence
from functools import partial

import attrs

from arena.engine.errors import nearest
from arena.engine.map.terrain import ROCKFALL, TERRAINS
from arena.engine.schema import Place
from arena.engine.state.terms import Objective
from arena.engine.state.triggers import Affect, TerrainChange, Trigger, When
from arena.scenario.limits import MAX_EFFECTS, MAX_TRIGGERS
from arena.scenario.model.creature import CreatureSpec
from arena.scenario.model.specs import UnitSpec
from arena.scenario.model.trigger_tables import (
    AffectTable,
    NewObjectiveTable,
    TerrainTable,
    TransformTable,
    TriggerTable,
    WhenTable,
)
from arena.scenario.parse.bestiary import Bestiary
from arena.scenario.parse.strikes import read_warn, read_warned_attacks
from arena.scenario.parse.teams import objective_of
from arena.scenario.text import tidy
from arena.scenario.toml.document import Document

_CAUSES = ("round", "enters", "falls", "below", "lever", "plate")
_EFFECTS = ("say", "terrain", "gate", "ignite", "transform", "arrive", "affect", "objectives", "warn")
_TERRAINS = {word: terrain for terrain in TERRAINS for word in (terrain.glyph, terrain.name)}


def read_triggers(
    document: Document, data: object, units: Sequence[UnitSpec], bestiary: Bestiary
) -> tuple[tuple[Trigger, ...], tuple[UnitSpec, ...]]:
    """The triggers, and the forms that they turn units into."""
    triggers, forms = [], list[UnitSpec]()
    for index, one in document.read_list(("triggers",), data, MAX_TRIGGERS):
        place = ("triggers", index)
        entry, table = document.read_table(TriggerTable, place, one, required=("when",))
        document.require_any(place, table, *_EFFECTS)
        each = partial(_each, document, place, table)
        new_forms = [_form(document, *one, units, bestiary) for one in each("transform")]
        forms += new_forms
        trigger = Trigger(
            when=When() if entry.when is None else _when(document, (*place, "when"), entry.when),
            say=entry.say,
            terrain=tuple(_terrain(document, *one) for one in each("terrain")),
            gate=entry.gate,
            ignite=entry.ignite,
            transform=tuple((form.form_of, form.id) for form in new_forms),
            arrive=entry.arrive,
            affect=tuple(_affect(document, *one) for one in each("affect")),
            objectives=_objectives(document, each("objectives")),
            warn=tuple(read_warn(document, *one) for one in each("warn")),
        )
        triggers.append(trigger)
    return tuple(triggers), tuple(forms)


def _each(document: Document, place: Place, table: dict[str, object], key: str) -> list[tuple[Place, object]]:
    return document.read_each((*place, key), table.get(key), MAX_EFFECTS)


def _when(document: Document, place: Place, data: object) -> When:
    entry, table = document.read_table(WhenTable, place, data)
    causes = [key for key in _CAUSES if key in table or (key == "round" and "every" in table)]
    if len(causes) > 1:
        document.add_error(place, f"has both {causes[0]} and {causes[1]}; write a trigger for each")
    elif "every" not in table:
        document.require_any(place, table, *_CAUSES)
    document.require_with(place, table, who="enters", percent="below")
    when = When(**attrs.asdict(entry, recurse=False))
    return attrs.evolve(when, round=entry.round or entry.every, below=tidy(entry.below))


def _terrain(document: Document, place: Place, data: object) -> TerrainChange:
    entry, _ = document.read_table(TerrainTable, place, data, required=("squares", "becomes"))
    terrain = _TERRAINS.get(entry.becomes.lower())
    if terrain is ROCKFALL:
        document.add_error((*place, "becomes"), "a rockfall can only be drawn on the map; to drop rocks, use warn")
    elif entry.becomes and terrain is None:
        hint = nearest(entry.becomes.lower(), [terrain.name for terrain in TERRAINS])
        document.add_error((*place, "becomes"), f"{entry.becomes!r} is not a terrain's glyph or name{hint}")
    return TerrainChange(entry.squares, terrain.glyph if terrain else ".")


def _affect(document: Document, place: Place, data: object) -> Affect:
    entry, table = document.read_table(AffectTable, place, data, required=("who",))
    document.require_any(place, table, "status", "heal", "damage")
    document.require_with(place, table, rounds="status")
    return Affect(**attrs.asdict(entry, recurse=False))


def _objectives(
    document: Document, tables: list[tuple[Place, object]]
) -> tuple[tuple[str, tuple[Objective, ...]], ...]:
    by_team: dict[str, tuple[Objective, ...]] = {}
    for place, data in tables:
        entry, table = document.read_table(NewObjectiveTable, place, data, required=("team", "goal"))
        by_team[tidy(entry.team)] = (*by_team.get(tidy(entry.team), ()), objective_of(document, place, entry, table))
    return tuple(by_team.items())


def _form(document: Document, place: Place, data: object, units: Sequence[UnitSpec], bestiary: Bestiary) -> UnitSpec:
    """What a unit turns into: another creature, or itself with other stats."""
    entry, table = document.read_table(TransformTable, place, data, required=("unit",), sheets=True)
    who, own = tidy(entry.unit), document.sheet_layers(place, table, TransformTable)
    unit = next((unit for unit in units if unit.id == who), UnitSpec(who, "", unresolved=True))
    if table.keys() == {"unit"}:
        document.add_error(place, "needs a creature, a name, warned_attacks or a table of stats")
    if entry.creature:
        creature = bestiary.named_in(document, (*place, "creature"), entry.creature)
        name, attacks = (creature.title, creature.warned_attacks) if creature else ("", ())
    else:
        kind = unit.creature.name if unit.creature else ""
        creature = CreatureSpec(kind, "", path=document.path, own=unit.own, base=unit.creature)
        name, attacks = "", unit.warned_attacks
    return attrs.evolve(
        unit,
        id=f"{who} in {'.'.join(map(str, place))}",
        creature=creature,
        name=entry.name or name,
        place=place,
        reserve=True,
        form_of=who,
        own=own,
        unresolved=unit.unresolved or creature is None,
        warned_attacks=read_warned_attacks(document, place, entry.warned_attacks, attacks),
    )
