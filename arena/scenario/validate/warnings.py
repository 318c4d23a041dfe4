"""Finds what is allowed in a scenario, but is probably a mistake."""

from collections.abc import Iterator

import attrs

from arena.engine.map.grid import grid_of
from arena.engine.map.masks import Mask
from arena.engine.map.squares import footprint
from arena.engine.map.terrain import BOULDER, EXIT, FLOOR, Cover
from arena.engine.state.arrivals import enter
from arena.engine.state.battle import Battle
from arena.engine.state.setup import Recruit, Setup
from arena.engine.state.terms import Goal, Objective, Team
from arena.engine.turns.start import deploy
from arena.scenario.odds import attacks_on, first_turn


def find_warnings(setup: Setup) -> list[str]:
    battle = deploy(setup, 0)
    for recruit in battle.waiting:
        enter(battle, recruit)
    reachable = _reachable(battle)
    found = [*_out_of_reach(battle, reachable), *_invulnerable(setup, battle)]
    for team in setup.terms.teams:
        for objective in team.objectives:
            found += _unreachable_objectives(battle, reachable, team, objective)
    return found


def _reachable(battle: Battle) -> dict[str, Mask]:
    """Every square that each unit could come to fill. Boulders are left out, since they can be pushed."""
    grid = grid_of(tuple(row.replace(BOULDER.glyph, FLOOR.glyph) for row in battle.grid.rows))
    known: dict[tuple[int, bool], list[tuple[Mask, Mask]]] = {}
    reachable = {}
    for who, square in battle.squares.items():
        unit = battle.units[who]
        regions = known.setdefault((unit.size, unit.flying), [])
        if not any(corners & grid.bit(square) for corners, _ in regions):
            corners, filled = grid.grounds[unit.size, unit.flying].regions[square], 0
            for x, y in footprint((0, 0), unit.size):
                filled |= corners << (y * grid.width + x)
            regions.append((corners, filled))
        reachable[who] = next(filled for corners, filled in regions if corners & grid.bit(square))
    return reachable


def _out_of_reach(battle: Battle, reachable: dict[str, Mask]) -> Iterator[str]:
    grid = battle.grid
    spans = {who: battle.rules.menace(battle, who).farthest for who in battle.squares}
    for who, square in battle.squares.items():
        size, enemies = battle.units[who].size, battle.enemies(who)
        if any(reachable[enemy] & grid.near[square, size, 1] for enemy in enemies):
            continue
        in_sight = grid.looks[square, size][0]
        if not any(reachable[enemy] & in_sight & grid.near[square, size, spans[enemy]] for enemy in enemies):
            yield f"unit {who!r} cannot be reached: no enemy can get to it, or to a square to shoot it from"


def _invulnerable(setup: Setup, battle: Battle) -> Iterator[str]:
    recruits = {recruit.id: recruit for recruit in setup.recruits}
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


def _unreachable_objectives(
    battle: Battle, reachable: dict[str, Mask], team: Team, objective: Objective
) -> Iterator[str]:
    members = [who for who in battle.squares if battle.units[who].team == team.name]
    if objective.goal is Goal.ESCAPE:
        able = [who for who in members if reachable[who] & battle.grid.where[EXIT]]
        for who in objective.units:
            if who not in able:
                yield f"the exit cannot be reached by unit {who!r}, which must escape"
        if not objective.units and len(able) < objective.count:
            yield f"the exit cannot be reached by enough of team {team.name!r}: {len(able)} of {objective.count}"
    ground = battle.grid.mask(objective.squares)
    if objective.goal is Goal.HOLD and not any(reachable[who] & ground for who in members):
        yield f"the ground to hold cannot be reached by anyone of team {team.name!r}"
