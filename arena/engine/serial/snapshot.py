"""Battles and setups as JSON. Sheets are written as scenario files write them, since that form is kept stable."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, cast

import attrs

from arena.engine import schema
from arena.engine.dice.rolling import NO_DICE, SeededDice
from arena.engine.map.grid import grid_of
from arena.engine.map.squares import Square
from arena.engine.map.terrain import BY_GLYPH
from arena.engine.rules.registry import load_ruleset
from arena.engine.serial.codec import decode, encode
from arena.engine.state.battle import Battle, Step
from arena.engine.state.components import Component, Health, Outcome, PropKind, Sighting, Turn, Unit
from arena.engine.state.occupancy import prop_squares
from arena.engine.state.setup import Recruit, Setup
from arena.engine.state.terms import Terms
from arena.engine.turns.playable import PlayableBattle

Json = dict[str, Any]


def snapshot(battle: Battle) -> Json:
    """All of a battle, or of a view's `known`. Two battles are the same if their snapshots are equal.

    Its parts may be shared with other snapshots: do not change them.
    """
    return {
        "terms": encode(battle.terms),
        "rows": list(battle.grid.rows),
        "seed": battle.seed,
        "dice": battle.dice.state if isinstance(battle.dice, SeededDice) else None,
        "units": _each(battle.units),
        "sheets": {who: _write_sheet(sheet) for who, sheet in battle.sheets.items()},
        "health": _each(battle.health),
        "squares": [[who, list(square)] for who, square in battle.squares.items()],
        "components": {
            kind.kind_name: [[entity, encode(component)] for entity, component in store.items()]
            for kind, store in sorted(battle.stores.items(), key=lambda item: item[0].kind_name)
            if store
        },
        "initiative": {who: list(rank) for who, rank in battle.initiative.items()},
        "order": list(battle.order),
        "round": battle.round,
        "turn": encode(battle.turn),
        "pending": [encode(step) for step in battle.pending],
        "waiting": [_write_recruit(recruit) for recruit in battle.waiting],
        **_write_reserves(battle.reserves),
        "waves": [list(wave) for wave in battle.waves],
        "outcome": encode(battle.outcome),
        "sides": {team: _write_side(battle, team) for team in battle.teams},
    }


def restore(data: Json) -> PlayableBattle:
    terms = decode(data["terms"], Terms)
    dice = NO_DICE if data["dice"] is None else SeededDice(int(data["dice"]))
    battle = PlayableBattle(terms, grid_of(tuple(data["rows"]), terms.sight), dice, int(data["seed"]))
    battle.units = decode(data["units"], dict[str, Unit])
    battle.sheets = {who: _read_sheet(terms, data["sheets"][who]) for who in battle.units}
    battle.health = decode(data["health"], dict[str, Health])
    battle.squares = dict(decode(data["squares"], list[tuple[str, Square]]))
    for store in data["components"].values():
        for entity, component in store:
            battle.put(entity, decode(component, Component))
    battle.grid = battle.grid.with_smoke(prop_squares(battle, PropKind.SMOKE))
    battle.initiative = decode(data["initiative"], dict[str, tuple[int, ...]])
    battle.order = tuple(data["order"])
    battle.round = int(data["round"])
    battle.turn = decode(data["turn"], Turn)
    battle.pending = decode(data["pending"], list[Step])
    battle.waiting = tuple(_read_recruit(terms, recruit) for recruit in data["waiting"])
    battle.reserves = tuple(_read_recruit(terms, recruit) for recruit in data.get("reserves", ()))
    battle.waves = tuple(decode(data["waves"], list[tuple[str, int]]))
    battle.outcome = data["outcome"] and decode(data["outcome"], Outcome)
    for team in battle.teams:
        _read_side(battle, team, data["sides"][team])
    return battle


def write_setup(setup: Setup) -> Json:
    recruits = [_write_recruit(one) for one in setup.recruits]
    return {
        **encode(attrs.evolve(setup, recruits=(), reserves=())),
        "recruits": recruits,
        **_write_reserves(setup.reserves),
    }


def read_setup(data: Json) -> Setup:
    load_ruleset(data["terms"]["ruleset"])  # Its classes must be known before props name them.
    setup = decode({**data, "recruits": [], "reserves": []}, Setup)
    recruits, reserves = (
        tuple(_read_recruit(setup.terms, one) for one in part) for part in (data["recruits"], data.get("reserves", ()))
    )
    return attrs.evolve(setup, recruits=recruits, reserves=reserves)


def _write_reserves(reserves: tuple[Recruit, ...]) -> Json:
    return {"reserves": [_write_recruit(one) for one in reserves]} if reserves else {}


def _each(values: Mapping[str, object]) -> Json:
    return {key: encode(value) for key, value in values.items()}


def _write_side(battle: Battle, team: str) -> Json:
    chart = battle.charts[team]
    stale = () if chart is battle.grid else chart.squares(chart.differences(battle.grid))
    return {
        "held": battle.held[team],
        "choices": battle.choices[team],
        "stirred": battle.stirred[team],
        "seen": sorted(battle.seen[team]),
        "memory": _each(battle.memory[team]),
        "field": [f"{mask:x}" for mask in battle.fields[team]],
        "swept": f"{battle.swept[team]:x}",
        "stale": [[x, y, chart.rows[y][x]] for x, y in stale],
    }


def _read_side(battle: Battle, team: str, data: Json) -> None:
    battle.held[team], battle.choices[team] = int(data["held"]), int(data["choices"])
    battle.stirred[team] = int(data["stirred"])
    battle.seen[team] = frozenset(data["seen"])
    battle.memory[team] = decode(data["memory"], dict[str, Sighting])
    battle.fields[team] = int(data["field"][0], 16), int(data["field"][1], 16)
    battle.swept[team] = int(data["swept"], 16)
    battle.charts[team] = battle.grid.with_terrain({(x, y): BY_GLYPH[glyph] for x, y, glyph in data["stale"]})


def _write_recruit(recruit: Recruit) -> Json:
    return {**encode(attrs.evolve(recruit, sheet=None)), "sheet": _write_sheet(recruit.sheet)}


def _read_recruit(terms: Terms, data: Json) -> Recruit:
    return decode({**data, "sheet": _read_sheet(terms, data["sheet"])}, Recruit)


@lru_cache(maxsize=512)
def _write_sheet(sheet: object) -> Json:
    return cast("Json", schema.write(sheet))


def _read_sheet(terms: Terms, data: Json) -> Any:
    return _sheet_from_text(terms.ruleset, json.dumps(data))


@lru_cache(maxsize=512)
def _sheet_from_text(ruleset: str, text: str) -> Any:
    """One object for equal sheets, since the rules' caches know a sheet by its identity."""
    return schema.read(load_ruleset(ruleset).sheet, json.loads(text))
