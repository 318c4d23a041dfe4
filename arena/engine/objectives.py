"""How a fight ends (GR-5)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from arena.engine.components import Fate, Out, Outcome
from arena.engine.events import Ended, Held
from arena.engine.setup import Goal, Objective, Team
from arena.engine.wounds import retire

if TYPE_CHECKING:
    from arena.engine.battle import Battle


def objectives_of(battle: Battle, team: str) -> tuple[Objective, ...]:
    return battle.terms.teams[battle.teams.index(team)].objectives


def should_escape(battle: Battle, who: str) -> bool:
    """Whether leaving by an exit serves its side's objective, rather than being flight."""
    unit = battle.units[who]
    return unit.summoner is None and any(
        objective.goal is Goal.ESCAPE and (not objective.units or who in objective.units)
        for objective in objectives_of(battle, unit.team)
    )


def judge(battle: Battle) -> None:
    teams = battle.terms.teams
    won = {team.name: reason for team in teams if (reason := _victory(battle, team))}
    lost = {team.name: reason for team in teams if team.name not in won and (reason := _defeat(battle, team))}
    left = [team for team in battle.teams if team not in lost]
    if won:
        _settle(battle, won)
    elif len(left) == 1:
        finish(battle, Outcome(left[0], list(lost.values())[-1]))
    elif not left:
        finish(battle, Outcome(None, "no side is left"))


def end_round(battle: Battle) -> None:
    won = {}
    for team in battle.terms.teams:
        if not team.objectives or _defeat(battle, team):
            continue
        for objective in team.objectives:
            if objective.goal is Goal.SURVIVE and battle.round >= objective.rounds:
                won[team.name] = f"they lasted {objective.rounds} rounds"
            elif objective.goal is Goal.HOLD and _holders(battle, objective) == {team.name}:
                battle.held[team.name] += 1
                battle.emit(Held(team.name, battle.held[team.name], objective.rounds))
                if battle.held[team.name] >= objective.rounds:
                    won[team.name] = "they held the ground"
    if won:
        _settle(battle, won)
    elif battle.round >= battle.terms.round_limit:
        finish(battle, Outcome(None, f"the limit of {battle.round} rounds was reached"))


def concede(battle: Battle, team: str, reason: str) -> None:
    rivals = [other.name for other in battle.terms.teams if other.name != team and not _defeat(battle, other)]
    if len(rivals) == 1:
        finish(battle, Outcome(rivals[0], reason))
        return
    battle.waiting = tuple(recruit for recruit in battle.waiting if recruit.team != team)
    battle.waves = tuple(wave for wave in battle.waves if wave[0] != team)
    for who in [who for who in battle.squares if battle.units[who].team == team]:
        retire(battle, who, Fate.SURRENDERED)


def finish(battle: Battle, outcome: Outcome) -> None:
    battle.outcome = outcome
    battle.emit(Ended(outcome))


def describe(battle: Battle, team: str) -> tuple[str, ...]:
    """A side's objectives and how they stand, a few words each."""
    objectives = objectives_of(battle, team)
    lines = tuple(_describe(battle, team, objective) for objective in objectives)
    return lines if any(one.goal is not Goal.PROTECT for one in objectives) else ("Defeat every enemy", *lines)


def _describe(battle: Battle, team: str, objective: Objective) -> str:
    names = _names(battle, objective)
    match objective.goal:
        case Goal.DEFEAT:
            return f"Defeat {names or 'every enemy'}"
        case Goal.SURVIVE:
            return f"Survive {objective.rounds} rounds"
        case Goal.ESCAPE if names:
            return f"Get {names} to the exit"
        case Goal.ESCAPE:
            return f"Get {objective.count} to the exit ({len(_escaped(battle, team))} out)"
        case Goal.HOLD:
            return f"Hold the ground ({battle.held[team]}/{objective.rounds} rounds)"
        case Goal.PROTECT:
            return f"Protect {names}"


def _names(battle: Battle, objective: Objective) -> str:
    """As "Wren, Hild and Piers"."""
    names = [battle.units[who].name if who in battle.units else who for who in objective.units]
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 2 else names)


def _settle(battle: Battle, won: dict[str, str]) -> None:
    finish(battle, Outcome(*won.popitem()) if len(won) == 1 else Outcome(None, "both sides met their objectives"))


def _holders(battle: Battle, objective: Objective) -> set[str]:
    return {battle.units[who].team for square in objective.squares if (who := battle.at(square))}


def _escaped(battle: Battle, team: str) -> list[str]:
    return [who for who, out in battle.all(Out).items() if out.fate is Fate.ESCAPED and battle.units[who].team == team]


def _beaten(battle: Battle, who: str) -> bool:
    out = battle.find(who, Out)
    return who in battle.units and not battle.standing(who) and (out is None or out.fate is not Fate.ESCAPED)


def _victory(battle: Battle, team: Team) -> str | None:
    for objective in team.objectives:
        names = _names(battle, objective)
        if objective.goal is Goal.DEFEAT and objective.units and all(_beaten(battle, u) for u in objective.units):
            return f"they defeated {names}"
        if objective.goal is Goal.ESCAPE:
            out = _escaped(battle, team.name)
            if all(who in out for who in objective.units) if objective.units else len(out) >= objective.count:
                return f"{names or len(out)} got away"
    return None


def _defeat(battle: Battle, team: Team) -> str | None:
    standing = [who for who in battle.squares if battle.units[who].team == team.name and battle.standing(who)]
    expected = any(name == team.name for name, _ in battle.waves)
    if not standing and not expected:
        return "no other side is left standing"
    for objective in team.objectives:
        if objective.goal is Goal.PROTECT and (fallen := [who for who in objective.units if _beaten(battle, who)]):
            return f"{battle.name(fallen[0])} was lost"
    ways = [objective for objective in team.objectives if objective.goal is not Goal.PROTECT]
    if ways and not expected and all(_hopeless(battle, team.name, way) for way in ways):
        return "too few of the others are left to get away"
    return None


def _hopeless(battle: Battle, team: str, objective: Objective) -> bool:
    if objective.goal is not Goal.ESCAPE:
        return False
    able = [who for who in battle.squares if battle.units[who].team == team and should_escape(battle, who)]
    able += _escaped(battle, team)
    return not set(objective.units) <= set(able) if objective.units else len(able) < objective.count
