"""Finds what is allowed in a scenario, but is probably a mistake."""

from collections.abc import Iterator

import attrs

from arena.engine.map.squares import Square, distance
from arena.engine.map.terrain import BARS, BY_GLYPH, DOOR, FLOOR, OPEN_DOOR, WALL, Cover
from arena.engine.state.battle import Battle
from arena.engine.state.setup import Recruit, Setup
from arena.engine.state.terms import Goal, Objective
from arena.scenario.odds import attacks_on, first_turn
from arena.scenario.validate.prospect import Prospect

_SHORT_DETOUR = 3


def find_warnings(setup: Setup) -> list[str]:
    prospect = Prospect(setup)
    found = [*_out_of_reach(prospect), *_invulnerable(setup, prospect.battle)]
    later = [pair for trigger in setup.triggers for pair in trigger.objectives]
    for team, objectives in [*((team.name, team.objectives) for team in setup.terms.teams), *later]:
        for objective in objectives:
            found += _unreachable_objectives(prospect, team, objective)
    return [*found, *_leaks(setup.rows)]


def _out_of_reach(prospect: Prospect) -> Iterator[str]:
    battle, grid, reachable = prospect.battle, prospect.grid, prospect.reachable
    spans = {who: battle.rules.menace(battle, who).farthest for who in battle.squares}
    for who, square in battle.squares.items():
        size, enemies = battle.units[who].size, battle.enemies(who)
        if any(reachable[enemy] & grid.near[square, size, 1] for enemy in enemies):
            continue
        in_sight = grid.looks[square, size][0]
        if not any(reachable[enemy] & in_sight & grid.near[square, size, spans[enemy]] for enemy in enemies):
            yield f"unit {who!r} cannot be reached: no enemy can get to it, or to a square to shoot it from"


def _invulnerable(setup: Setup, battle: Battle) -> Iterator[str]:
    recruits = {recruit.id: recruit for recruit in setup.recruits + setup.reserves}
    verdicts: dict[tuple[int, int], bool] = {}

    def hurts(attacker: Recruit, target: Recruit) -> bool:
        pair = id(attacker.sheet), id(target.sheet)
        if pair not in verdicts:
            verdicts[pair] = _can_hurt(setup, battle, attacker, target)
        return verdicts[pair]

    for who in battle.squares:
        if not any(hurts(recruits[enemy], recruits[who]) for enemy in battle.enemies(who)):
            yield f"nobody can hurt unit {who!r}: no enemy has an attack that could damage it"


def _can_hurt(setup: Setup, battle: Battle, attacker: Recruit, target: Recruit) -> bool:
    """By a plain attack, or failing that by any other, with the two stood face to face on a bare floor."""
    menace = battle.rules.menace(battle, attacker.id)
    if any(battle.rules.threat(battle, attacker.id, target.id, far, Cover.NONE) for far in (1, menace.nearest)):
        return True
    size, target_size = battle.units[attacker.id].size, battle.units[target.id].size
    for apart in (1, 4):
        rows = (FLOOR.glyph * (size + apart + target_size),) * max(size, target_size)
        pair = (
            attrs.evolve(attacker, square=(0, 0), arrives=1),
            attrs.evolve(target, square=(size - 1 + apart, 0), arrives=1),
        )
        staged = first_turn(Setup(setup.terms, rows, pair), attacker.id)
        if any(attack.harm.odds.mean or attack.harm.defeat for attack in attacks_on(staged, target.id)):
            return True
    return False


def _unreachable_objectives(prospect: Prospect, team: str, objective: Objective) -> Iterator[str]:
    battle, reachable = prospect.battle, prospect.reachable
    members = [who for who in battle.squares if battle.units[who].team == team]
    if objective.goal is Goal.ESCAPE:
        able = [who for who in members if reachable[who] & prospect.exits]
        for who in objective.units:
            if who not in able:
                yield f"the exit cannot be reached by unit {who!r}, which must escape"
        if not objective.units and len(able) < objective.count:
            yield f"the exit cannot be reached by enough of team {team!r}: {len(able)} of {objective.count}"
    ground = battle.grid.mask(objective.squares)
    if objective.goal is Goal.HOLD and not any(reachable[who] & ground for who in members):
        yield f"the ground to hold cannot be reached by anyone of team {team!r}"


def _leaks(rows: tuple[str, ...]) -> Iterator[str]:
    """A wall whose squares touch only at their corners stops nobody (GR-1). A short one does not matter."""
    squares = {(x, y): BY_GLYPH[glyph] for y, row in enumerate(rows) for x, glyph in enumerate(row)}
    passable = {square for square, terrain in squares.items() if terrain not in (WALL, BARS)}
    ground = dict.fromkeys(at for at, terrain in squares.items() if terrain.cost and terrain not in (DOOR, OPEN_DOOR))
    for x, y in ground:
        for far in ((x - 1, y + 1), (x + 1, y + 1)):
            pinched = far in ground and (x, y + 1) not in passable and squares[x, y + 1] is squares[far[0], y]
            if pinched and not _way_round(passable, (x, y), far):
                step = f"a creature can step diagonally from {[x, y]} to {list(far)}"
                yield f"a slanting wall leaks at its corners: {step}; make the wall thicker to close it"
                return


def _way_round(passable: set[Square], start: Square, goal: Square) -> bool:
    """Whether there is one near by that takes no diagonal step."""
    reached, edge = {start}, {start}
    while edge and goal not in reached:
        beside = {(x + dx, y + dy) for x, y in edge for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))}
        edge = {square for square in beside & passable if distance(square, start) <= _SHORT_DETOUR} - reached
        reached |= edge
    return goal in reached
