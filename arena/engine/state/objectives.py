"""What each side is trying to do, and how far it has come."""

from arena.engine.state.battle import Battle
from arena.engine.state.components import Fate, Out
from arena.engine.state.terms import Goal, Objective


def objectives_of(battle: Battle, team: str) -> tuple[Objective, ...]:
    return battle.terms.teams[battle.teams.index(team)].objectives


def should_escape(battle: Battle, who: str) -> bool:
    """Whether leaving by an exit serves its side's objective, rather than being flight."""
    unit = battle.units[who]
    return unit.summoner is None and any(
        objective.goal is Goal.ESCAPE and (not objective.units or who in objective.units)
        for objective in objectives_of(battle, unit.team)
    )


def describe(battle: Battle, team: str) -> tuple[str, ...]:
    """A side's objectives and how they stand, a few words each."""
    objectives = objectives_of(battle, team)
    lines = tuple(_describe(battle, team, objective) for objective in objectives)
    return lines if any(one.goal is not Goal.PROTECT for one in objectives) else ("Defeat every enemy", *lines)


def _describe(battle: Battle, team: str, objective: Objective) -> str:
    names = unit_names(battle, objective)
    match objective.goal:
        case Goal.DEFEAT:
            return f"Defeat {names or 'every enemy'}"
        case Goal.SURVIVE:
            return f"Survive {objective.rounds} rounds"
        case Goal.ESCAPE if names:
            return f"Get {names} to the exit"
        case Goal.ESCAPE:
            return f"Get {objective.count} to the exit ({len(escaped(battle, team))} out)"
        case Goal.HOLD:
            return f"Hold the ground ({battle.held[team]}/{objective.rounds} rounds)"
        case Goal.PROTECT:
            return f"Protect {names}"


def unit_names(battle: Battle, objective: Objective) -> str:
    """As "Wren, Hild and Piers"."""
    names = [battle.units[who].name if who in battle.units else who for who in objective.units]
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 2 else names)


def escaped(battle: Battle, team: str) -> list[str]:
    """Those of a team who have left by an exit to serve its objective."""
    return [who for who, out in battle.all(Out).items() if out.fate is Fate.ESCAPED and battle.units[who].team == team]
