"""The ways in which a fight can be won, each with the figures that tell how near it is."""

from collections import defaultdict
from collections.abc import Iterator
from math import fsum, sqrt
from typing import NamedTuple

from arena.engine.evaluation.sides import Fighter, Side, is_hampered, prospects, reserve_damage, sides_of
from arena.engine.map.masks import Mask
from arena.engine.map.terrain import EXIT
from arena.engine.state.battle import Battle
from arena.engine.state.objectives import escaped, objectives_of, should_escape
from arena.engine.state.terms import Goal, Objective

Features = dict[str, float]
_LONGEST_WALK = 12.0
"""In turns."""
_UNKNOWN_WALK = 3.0


class Way(NamedTuple):
    """One way for one side to win: by being left standing, or by an objective."""

    leader: str
    features: Features
    """By the names in `weights.toml`."""


def ways_to_win(battle: Battle, team: str) -> list[Way]:
    """Of every side, as one team knows the battle."""
    sides, ways = sides_of(battle, team), []
    if len(sides) < 2:
        return [Way(side.leader, {}) for side in sides]
    now = battle.order.index(battle.turn.actor) if battle.turn.actor in battle.order else 0
    now += battle.turn.acted
    waits = {who: (place - now) % len(battle.order) / len(battle.order) for place, who in enumerate(battle.order)}
    length = _log(fsum([one.endurance * len(side.foes) for side in sides for one in side.fighters]))
    alike = _are_alike(battle)
    for side in sides:
        fight = _fight(battle, side, waits, length)
        fight["fight.foes_if_alike"] = fight["fight.foes"] if alike else 0.0
        ways.append(Way(side.leader, fight))
        for goal, own in _objectives(battle, side, now / len(battle.order)) if battle.terms.has_objectives else ():
            own |= {"base": 1.0, "endurance": _log(_endurance(side.fighters)), "foes": _log(_endurance(side.foes))}
            ways.append(Way(side.leader, fight | {f"{goal}.{name}": value for name, value in own.items()}))
    return ways


def _are_alike(battle: Battle) -> bool:
    """Whether the sides began with the same creatures. Then any error in judging those cancels out."""
    rosters = defaultdict[str, list[tuple[str, int]]](list)
    for who, unit in battle.units.items():
        if unit.summoner is None:
            rosters[unit.alliance].append((unit.creature, battle.health[who].maximum))
    first, *others = map(sorted, rosters.values())
    return not battle.waves and all(roster == first for roster in others)


def _log(number: float) -> float:
    """Close to the natural logarithm, from square roots, which every machine rounds alike."""
    root = sqrt(sqrt(sqrt(sqrt(number))))
    return 32 * (root - 1) / (root + 1)


def _endurance(fighters: list[Fighter]) -> float:
    return fsum([one.endurance for one in fighters])


def _staying_power(fighters: list[Fighter]) -> float:
    """The mean share of their output that is still standing while they are felled in the best order."""
    standing = everyone = fsum([one.output for one in fighters])
    dealt = 0.0
    for one in sorted(fighters, key=lambda one: one.endurance / one.output):
        dealt += standing * one.endurance
        standing -= one.output
    return dealt / (everyone * _endurance(fighters))


def _fight(battle: Battle, side: Side, waits: dict[str, float], length: float) -> Features:
    """Lanchester's square law, with what it leaves out. Figures of the first round count for more in a short fight."""
    output, rounds = fsum([one.output for one in side.fighters]), _endurance(side.foes)
    roster = (battle.sheets[who] for who, unit in battle.units.items() if unit.alliance != side.leader)
    first_foe = next(roster, side.foes[0].sheet)  # Fallen or not, so that its fall changes no yardstick.
    health = reserves = form = hampered = ready = first = delay = ranged = 0.0
    for one in side.fighters:
        share = one.output / output
        if not one.id:
            health, form, delay = health + share, form + share, delay + 3 * share
            continue
        able, soon, walk = prospects(battle, one, side.foes)
        health += share * one.hp / (battle.health[one.id].maximum + 1)
        reserves += reserve_damage(battle, one.id, first_foe) / output
        form += share * able
        hampered += share if is_hampered(battle, one.id) else 0.0
        ready += share * soon
        first += share * soon * (1 - waits[one.id])
        delay += share * walk
        ranged += share if battle.rules.menace(battle, one.id).farthest > 2 else 0.0
    return {
        "fight.foes": _log(rounds),
        "fight.foes_by_length": _log(rounds) * length,
        "fight.foes_with_objectives": _log(rounds) if battle.terms.has_objectives else 0.0,
        "fight.foes_staying_power": _log(_staying_power(side.foes)),
        "fight.numbers": _log(fsum([one.presence for one in side.fighters])),
        "fight.down": side.down / (side.down + len(side.fighters)),
        "fight.health": health,
        "fight.reserves": _log(1 + reserves),
        "fight.form": form,
        "fight.hampered": hampered,
        "fight.ranged": ranged,
        "fight.ready": ready / (1 + rounds),
        "fight.first": first / (1 + rounds),
        "fight.delay": delay / (1 + rounds),
    }


def _objectives(battle: Battle, side: Side, elapsed: float) -> Iterator[tuple[Goal, Features]]:
    """Its own, and the defeat of those on whom an enemy's hang. `elapsed` is the share of the round that is over."""
    for team in battle.teams:
        ours = battle.terms.leader(team) == side.leader
        for objective in objectives_of(battle, team):
            goal, named = objective.goal, [one for one in side.foes if one.id in objective.units]
            if ours and goal is Goal.DEFEAT and named:
                yield goal, _defeat(battle, side, named, len(named))
            elif ours and goal is Goal.SURVIVE:
                yield goal, {"rounds": _log(max(0, objective.rounds - battle.round) + 1.1 - elapsed)}
            elif ours and goal is Goal.HOLD:
                ground, left = battle.grid.mask(objective.squares), objective.rounds - battle.held[team]
                walk, theirs = (min(_walks(battle, those, ground)) for those in (side.fighters, side.foes))
                yield goal, {"rounds": _log(max(1, left) + 0.1 - elapsed + walk), "contested": 1 / (1 + theirs)}
            elif goal is Goal.ESCAPE:
                runners, needed = _runners(battle, team, objective, side.fighters if ours else side.foes)
                if ours and 0 < needed <= len(runners):
                    yield goal, _escape(battle, side, runners, needed)
                elif not ours and 0 < needed <= len(runners):
                    yield Goal.DEFEAT, _defeat(battle, side, runners, len(runners) - needed + 1)
            elif not ours and goal is Goal.PROTECT and named:
                yield Goal.DEFEAT, _defeat(battle, side, named, 1)


def _runners(battle: Battle, team: str, objective: Objective, fighters: list[Fighter]) -> tuple[list[Fighter], int]:
    """Those who can still escape, and how many of them must."""
    members = [one for one in fighters if one.id and battle.units[one.id].team == team]
    runners = [one for one in members if should_escape(battle, one.id)]
    return runners, (len(objective.units) or objective.count) - len(escaped(battle, team))


def _defeat(battle: Battle, side: Side, targets: list[Fighter], needed: int) -> Features:
    weakest = sorted(targets, key=lambda one: one.endurance)[:needed]
    ready = [prospects(battle, one, weakest)[1] * one.output for one in side.fighters if one.id]
    return {"rounds": _log(_endurance(weakest)), "ready": fsum(ready) / fsum([one.output for one in side.fighters])}


def _escape(battle: Battle, side: Side, runners: list[Fighter], needed: int) -> Features:
    exits = battle.grid.where[EXIT]
    walk, guards = sorted(_walks(battle, runners, exits))[needed - 1], _walks(battle, side.foes, exits)
    weakest = sorted(runners, key=lambda one: one.endurance)[: len(runners) - needed + 1]
    in_the_way = len([one for one in guards if one < walk]) / len(guards)
    return {"rounds": _log(0.5 + walk), "runners": _log(_endurance(weakest)), "contested": in_the_way}


def _walks(battle: Battle, fighters: list[Fighter], goal: Mask) -> list[float]:
    """The turns that each needs to get there."""
    walks = []
    for one in fighters:
        if one.square is None or not goal:
            walks.append(_UNKNOWN_WALK)
            continue
        unit, (x, y) = battle.units[one.id], one.square
        ground = battle.grid.grounds[unit.ground_key]
        steps = ground.towards[ground.covering(goal)][y * battle.grid.width + x]
        walks.append(min(_LONGEST_WALK, steps / max(1, battle.rules.menace(battle, one.id).pace)))
    return walks
