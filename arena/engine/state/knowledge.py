"""What each side sees and remembers (GR-3), and a battle cut down to just that."""

from collections.abc import Callable

import attrs

from arena.engine.dice.rolling import NO_DICE
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Square
from arena.engine.state.battle import Battle
from arena.engine.state.components import (
    KNOWN_BY_SQUARE,
    KNOWN_TO_ALL,
    Blind,
    Down,
    Hidden,
    Prop,
    PropKind,
    Sighting,
    Turn,
)
from arena.engine.state.events import Entry, Event

_NOBODY = frozenset[str]()


def look(battle: Battle) -> None:
    """Bring every side up to date. Rules call this after hiding, revealing or blinding someone."""
    battle.touch()
    for team in battle.teams:
        _survey(battle, team)


def look_after_move(battle: Battle, who: str, origin: Square) -> None:
    """The same, when all that has changed is one creature's square."""
    unit = battle.units[who]
    field, body = battle.grid.looks[battle.squares[who], unit.size]
    hidden = battle.find(who, Hidden)
    friends = battle.terms.alliances[unit.team]
    for team in battle.teams:
        if team in friends:
            _survey(battle, team)
            continue
        lit, eyes = battle.fields[team]
        visible = bool(lit & body or eyes & field) and (hidden is None or _found(battle, team, hidden))
        if visible and who not in battle.seen[team]:
            _meet(battle, team, [who])
            battle.seen[team] |= {who}
        elif not visible and who in battle.seen[team]:
            battle.seen[team] -= {who}
            remember(battle, team, who, origin)


def _found(battle: Battle, team: str, concealed: Hidden | Prop) -> bool:
    return any(finder in battle.terms.alliances[team] for finder in concealed.found_by)


def _meet(battle: Battle, team: str, enemies: list[str]) -> None:
    memory = battle.memory[team]
    if any(who not in memory or memory[who].square is None for who in enemies):
        battle.stirred[team] = battle.round


def remember(battle: Battle, team: str, enemy: str, square: Square) -> None:
    """Note where an enemy was, and start the search for it afresh."""
    sighting = Sighting(battle.health[enemy], square, battle.round, enemy in battle.stores[Down])
    battle.memory[team] = {**battle.memory[team], enemy: sighting}
    battle.swept[team] = battle.fields[team][0] & battle.grid.bare


def reveal(battle: Battle, who: str, team: str | None = None) -> None:
    """End a creature's hiding, from one team or from all."""
    hidden = battle.find(who, Hidden)
    if hidden is None or team in hidden.found_by:
        return
    alliances = battle.terms.alliances
    found_by = battle.teams if team is None else tuple(dict.fromkeys((*hidden.found_by, *alliances[team])))
    if {*found_by, *alliances[battle.units[who].team]}.issuperset(battle.teams):
        battle.drop(who, Hidden)
    else:
        battle.put(who, Hidden(found_by))
    look(battle)


def _survey(battle: Battle, team: str) -> None:
    grid, units, squares = battle.grid, battle.units, battle.squares
    looks, down, blind, hiding = grid.looks, battle.stores[Down], battle.stores[Blind], battle.stores[Hidden]
    lit = eyes = 0
    others, friends = [], battle.terms.alliances[team]
    for who, square in squares.items():
        unit = units[who]
        if unit.team not in friends:
            others.append(who)
        elif who in down:
            continue
        elif who in blind:
            lit |= grid.near[square, unit.size, 1]
        else:
            field, body = looks[square, unit.size]
            lit |= field
            eyes |= body
    battle.fields[team] = lit, eyes
    battle.swept[team] |= lit & grid.bare
    before, met, lost = battle.seen[team], [], []
    for who in others:
        field, body = looks[squares[who], units[who].size]
        if (lit & body or eyes & field) and (who not in hiding or _found(battle, team, hiding[who])):
            if who not in before:
                met.append(who)
        elif who in before:
            lost.append(who)
    if met or lost:
        _meet(battle, team, met)
        battle.seen[team] = before.difference(lost).union(met)
        for who in lost:
            remember(battle, team, who, squares[who])
    chart = battle.charts[team]
    if chart is not grid and (noticed := chart.differences(grid) & lit):
        battle.charts[team] = chart.with_terrain({square: grid[square] for square in grid.squares(noticed)})


def sweep(battle: Battle, who: str) -> None:
    """After a turn: undergrowth counts as searched from beside it, and a search of everywhere starts again."""
    unit, square = battle.units[who], battle.squares[who]
    grid, down = battle.charts[unit.team], battle.stores[Down]
    swept = battle.swept[unit.team] | grid.near[square, unit.size, 1]
    for enemy in battle.seen[unit.team]:  # In any order: it only matters whether one stands.
        if enemy in battle.squares and enemy not in down:
            break
    else:
        if not grid.grounds[unit.ground_key].regions[square] & ~swept:
            swept = grid.near[square, unit.size, 1]
    battle.swept[unit.team] = swept


def knows_of(battle: Battle, team: str, prop: Prop) -> bool:
    if prop.kind is PropKind.TRAP:
        return _found(battle, team, prop)
    return prop.kind in KNOWN_TO_ALL or bool(known_squares(battle, team, prop))


def known_squares(battle: Battle, team: str, prop: Prop) -> Mask:
    """Those of a prop's squares that a side sees. Fire shows through its own smoke."""
    lit = battle.fields[team][0] | (battle.grid.smoke if prop.kind is PropKind.FIRE else 0)
    return lit & battle.grid.mask(prop.squares)


def emit_at(battle: Battle, squares: Mask, event: Callable[[tuple[Square, ...]], Event]) -> None:
    """Tell of something that happens on squares: one event for each part of them that the same sides see."""
    parts: list[tuple[tuple[str, ...], Mask]] = [((), squares)]
    for team in battle.teams:
        lit = battle.fields[team][0]
        halves = (half for teams, part in parts for half in (((*teams, team), part & lit), (teams, part & ~lit)))
        parts = [(teams, part) for teams, part in halves if part]
    battle.touch()
    battle.news += [Entry(event(tuple(battle.grid.squares(part))), teams) for teams, part in parts]


def known_to(battle: Battle, team: str) -> Battle:
    """A copy with everything taken out that the team cannot know.

    Offers, paths and odds are all worked out on such a copy, so no rule can give the hidden away.
    """
    known = battle.clone()
    known.dice, known.seed, known.grid = NO_DICE, 0, battle.charts[team]
    units, seen, friends = battle.units, battle.seen[team], battle.terms.alliances[team]
    for other in battle.teams:
        if other != team:
            known.seen[other], known.memory[other], known.fields[other] = _NOBODY, {}, (0, 0)
            known.swept[other] = known.choices[other] = known.stirred[other] = 0
            known.charts[other] = known.grid
    if unseen := known.narrow_to(friends[0], seen):
        _take_out(known, team, unseen)
    for kind, store in known.stores.items():
        if kind.unknown:
            known.stores[kind] = {}
        elif store and kind.secret:
            known.stores[kind] = {e: kept for e, kept in store.items() if e not in units or units[e].team in friends}
            known.forget(store.keys() - known.stores[kind].keys())
    for entity, prop in battle.stores[Prop].items():
        if not knows_of(battle, team, prop):
            known.erase(entity)
        elif prop.kind in KNOWN_BY_SQUARE:
            known.put(entity, attrs.evolve(prop, squares=tuple(battle.grid.squares(known_squares(battle, team, prop)))))
        elif len(prop.found_by) > 1:
            known.put(entity, Prop(prop.kind, prop.name, prop.glyph, prop.squares, (team,)))
    known.reserves, known.perceived = (), {}
    if battle.waiting:
        known.waiting = tuple(recruit for recruit in battle.waiting if recruit.team in friends)
    top = battle.pending[-1] if battle.pending else None
    known.pending = [top] if top and (asked := top.chooser) and units[asked].team == team else []
    actor = battle.turn.actor
    if actor and units[actor].team != team:
        known.turn = Turn(actor, known.squares[actor]) if actor in known.squares else Turn("", (0, 0))
    return known


def _take_out(known: Battle, team: str, unseen: list[str]) -> None:
    memory = known.memory[team]
    for who in unseen:
        known.squares.pop(who, None)
        if sighting := memory.get(who):
            known.health[who] = sighting.health
        else:
            _strike_off(known, who)
    known.forget(unseen)
    for kind, store in known.stores.items():
        if store and not store.keys().isdisjoint(unseen):
            known.stores[kind] = {entity: kept for entity, kept in store.items() if entity not in unseen}


def _strike_off(known: Battle, who: str) -> None:
    """Remove a newcomer that the side has never met."""
    known.units = {other: unit for other, unit in known.units.items() if other != who}
    known.sheets = {other: sheet for other, sheet in known.sheets.items() if other != who}
    known.initiative = {other: rank for other, rank in known.initiative.items() if other != who}
    known.order = tuple(other for other in known.order if other != who)
    del known.health[who]
