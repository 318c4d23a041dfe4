"""How a fight ends (GR-5)."""

from arena.engine.state.battle import Battle
from arena.engine.state.components import Fate, Out, Outcome
from arena.engine.state.events import Ended, Held
from arena.engine.state.health import retire
from arena.engine.state.objectives import escaped, objectives_of, should_escape, unit_names
from arena.engine.state.terms import Goal, Objective, Team


def judge(battle: Battle) -> None:
    """End the fight if a side has won, or all but one have lost. Allied teams do both together (GR-14)."""
    won = {team.name: reason for team in battle.terms.teams if (reason := _victory(battle, team))}
    lost = {team: reason for team in _leaders(battle) if (reason := _defeat(battle, team))}
    left = [team for team in _leaders(battle) if team not in lost]
    if won:
        _settle(battle, won)
    elif len(left) == 1:
        _settle(battle, {left[0]: list(lost.values())[-1]})
    elif not left:
        finish(battle, Outcome(None, "no side is left"))


def end_round(battle: Battle) -> None:
    """Judge the objectives that count rounds, and the round limit."""
    won = {}
    for team in battle.terms.teams:
        if not team.objectives or _defeat(battle, team.name):
            continue
        for objective in team.objectives:
            if objective.goal is Goal.SURVIVE and battle.round >= objective.rounds:
                won[team.name] = f"they lasted {objective.rounds} rounds"
            elif objective.goal is Goal.HOLD and _holders(battle, objective) == {battle.terms.leader(team.name)}:
                battle.held[team.name] += 1
                battle.emit(Held(team.name, battle.held[team.name], objective.rounds))
                if battle.held[team.name] >= objective.rounds:
                    won[team.name] = "they held the ground"
    if won:
        _settle(battle, won)
    elif battle.round >= battle.terms.round_limit:
        finish(battle, Outcome(None, f"the limit of {battle.round} rounds was reached"))


def concede(battle: Battle, team: str, reason: str) -> None:
    """A team gives up, and its allies with it."""
    friends = battle.terms.alliances[team]
    rivals = [other for other in _leaders(battle) if other not in friends and not _defeat(battle, other)]
    if len(rivals) == 1:
        _settle(battle, {rivals[0]: reason})
        return
    battle.waiting = tuple(recruit for recruit in battle.waiting if recruit.team not in friends)
    battle.waves = tuple(wave for wave in battle.waves if wave[0] not in friends)
    for who in [who for who in battle.squares if battle.on_side(who, team)]:
        retire(battle, who, Fate.SURRENDERED)


def finish(battle: Battle, outcome: Outcome) -> None:
    battle.outcome = outcome
    battle.emit(Ended(outcome))


def _settle(battle: Battle, won: dict[str, str]) -> None:
    team, reason = next(iter(won.items()))
    leader, *allies = winners = battle.terms.alliances[team]
    if all(other in winners for other in won):
        finish(battle, Outcome(leader, reason, tuple(allies)))
    else:
        finish(battle, Outcome(None, "both sides met their objectives"))


def _leaders(battle: Battle) -> list[str]:
    return [team for team, friends in battle.terms.alliances.items() if team == friends[0]]


def _holders(battle: Battle, objective: Objective) -> set[str]:
    return {battle.units[who].alliance for square in objective.squares if (who := battle.at(square))}


def _in_the_fight(battle: Battle, who: str) -> bool:
    return battle.standing(who) or (who in battle.squares and battle.rules.will_rise(battle, who))


def _beaten(battle: Battle, who: str) -> bool:
    out = battle.find(who, Out)
    return who in battle.units and not _in_the_fight(battle, who) and (out is None or out.fate is not Fate.ESCAPED)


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


def _defeat(battle: Battle, team: str) -> str | None:
    """Why a team and its allies have lost, if they have."""
    friends = battle.terms.alliances[team]
    expected = any(name in friends for name, _ in battle.waves)
    if not expected and not any(
        battle.units[who].team in friends and _in_the_fight(battle, who) for who in battle.squares
    ):
        return "no other side is left standing"
    objectives = [(name, objective) for name in friends for objective in objectives_of(battle, name)]
    for _, objective in objectives:
        if objective.goal is Goal.PROTECT and (fallen := [who for who in objective.units if _beaten(battle, who)]):
            return f"{battle.name(fallen[0])} was lost"
    ways = [(name, objective) for name, objective in objectives if objective.goal is not Goal.PROTECT]
    if ways and not expected and all(_hopeless(battle, *way) for way in ways):
        return "too few of the others are left to get away"
    return None


def _hopeless(battle: Battle, team: str, objective: Objective) -> bool:
    if objective.goal is not Goal.ESCAPE:
        return False
    able = [who for who in battle.squares if battle.units[who].team == team and should_escape(battle, who)]
    able += escaped(battle, team)
    return not set(objective.units) <= set(able) if objective.units else len(able) < objective.count
