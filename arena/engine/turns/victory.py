"""How a fight ends (GR-5)."""

from arena.engine.state.battle import Battle
from arena.engine.state.components import Fate, Out, Outcome
from arena.engine.state.events import Ended, Held
from arena.engine.state.health import retire
from arena.engine.state.objectives import escaped, should_escape, unit_names
from arena.engine.state.terms import Goal, Objective, Team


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


def _settle(battle: Battle, won: dict[str, str]) -> None:
    finish(battle, Outcome(*won.popitem()) if len(won) == 1 else Outcome(None, "both sides met their objectives"))


def _holders(battle: Battle, objective: Objective) -> set[str]:
    return {battle.units[who].team for square in objective.squares if (who := battle.at(square))}


def _beaten(battle: Battle, who: str) -> bool:
    out = battle.find(who, Out)
    return who in battle.units and not battle.standing(who) and (out is None or out.fate is not Fate.ESCAPED)


def _victory(battle: Battle, team: Team) -> str | None:
    for objective in team.objectives:
        names = unit_names(battle, objective)
        if objective.goal is Goal.DEFEAT and objective.units and all(_beaten(battle, u) for u in objective.units):
            return f"they defeated {names}"
        if objective.goal is Goal.ESCAPE:
            out = escaped(battle, team.name)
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
    able += escaped(battle, team)
    return not set(objective.units) <= set(able) if objective.units else len(able) < objective.count
