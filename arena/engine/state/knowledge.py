"""What each side sees and remembers (GR-3), and a battle cut down to just that."""

from arena.engine.dice.rolling import NO_DICE
from arena.engine.map.squares import Square
from arena.engine.state.battle import Battle
from arena.engine.state.components import Blind, Down, Hidden, Prop, PropKind, Sighting, Turn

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
    for team in battle.teams:
        if team == unit.team:
            _survey(battle, team)
            continue
        lit, eyes = battle.fields[team]
        visible = bool(lit & body or eyes & field) and (hidden is None or team in hidden.found_by)
        if visible and who not in battle.seen[team]:
            _meet(battle, team, [who])
            battle.seen[team] |= {who}
        elif not visible and who in battle.seen[team]:
            battle.seen[team] -= {who}
            remember(battle, team, who, origin)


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
    if team is None or len(hidden.found_by) + 2 >= len(battle.teams):
        battle.drop(who, Hidden)
    else:
        battle.put(who, Hidden((*hidden.found_by, team)))
    look(battle)


def _survey(battle: Battle, team: str) -> None:
    grid, units, squares = battle.grid, battle.units, battle.squares
    looks, down, blind, hiding = grid.looks, battle.stores[Down], battle.stores[Blind], battle.stores[Hidden]
    lit = eyes = 0
    others = []
    for who, square in squares.items():
        unit = units[who]
        if unit.team != team:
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
        if (lit & body or eyes & field) and (who not in hiding or team in hiding[who].found_by):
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
        for square in grid.squares(noticed):
            chart = chart.changed(square, grid[square])
        battle.charts[team] = chart


def sweep(battle: Battle, who: str) -> None:
    """After a turn: undergrowth counts as searched from beside it, and a search of everywhere starts again."""
    unit, square = battle.units[who], battle.squares[who]
    grid, down = battle.charts[unit.team], battle.stores[Down]
    swept = battle.swept[unit.team] | grid.near[square, unit.size, 1]
    for enemy in battle.seen[unit.team]:  # In any order: it only matters whether one stands.
        if enemy in battle.squares and enemy not in down:
            break
    else:
        if not grid.grounds[unit.size, unit.flying].regions[square] & ~swept:
            swept = grid.near[square, unit.size, 1]
    battle.swept[unit.team] = swept


def knows_of(battle: Battle, team: str, prop: Prop) -> bool:
    if prop.kind is PropKind.TRAP:
        return team in prop.found_by
    return prop.kind is PropKind.FIXTURE or bool(battle.fields[team][0] & battle.grid.mask(prop.squares))


def known_to(battle: Battle, team: str) -> Battle:
    """A copy with everything taken out that the team cannot know.

    Offers, paths and odds are all worked out on such a copy, so no rule can give the hidden away.
    """
    known = battle.clone()
    known.dice, known.seed, known.grid = NO_DICE, 0, battle.charts[team]
    units, seen = battle.units, battle.seen[team]
    for other in battle.teams:
        if other != team:
            known.seen[other], known.memory[other], known.fields[other] = _NOBODY, {}, (0, 0)
            known.swept[other] = known.choices[other] = known.stirred[other] = 0
            known.charts[other] = known.grid
    if unseen := known.narrow_to(team, seen):
        _take_out(known, team, unseen)
    for kind, store in known.stores.items():
        if store and kind.secret:
            known.stores[kind] = {e: kept for e, kept in store.items() if e not in units or units[e].team == team}
            known.forget(store.keys() - known.stores[kind].keys())
    for entity, prop in battle.stores[Prop].items():
        if not knows_of(battle, team, prop):
            known.erase(entity)
        elif len(prop.found_by) > 1:
            known.put(entity, Prop(prop.kind, prop.name, prop.glyph, prop.squares, (team,)))
    if battle.waiting:
        known.waiting = tuple(recruit for recruit in battle.waiting if recruit.team == team)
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
