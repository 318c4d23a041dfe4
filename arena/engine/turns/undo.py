"""Which commands a player may take back."""

from arena.engine.actions.slots import Command
from arena.engine.features.triggers import Progress
from arena.engine.state.battle import Battle
from arena.engine.state.components import Prop
from arena.engine.state.events import Chose, Lost, Moved, Reshaped, RoundBegan, TurnBegan
from arena.engine.state.knowledge import knows_of


def reversible(before: Battle, after: Battle, command: Command) -> bool:
    """A move, or the end of an untouched turn, that rolled no dice, revealed nothing and set nothing off.

    `after.news` must be its events.
    """
    if after.over or not (_only_moved(before, after, command) or _only_passed(before, after, command)):
        return False
    team = before.units[before.turn.actor].team
    return (
        getattr(before.dice, "state", None) == getattr(after.dice, "state", None)
        and before.all(Progress) == after.all(Progress)
        and after.seen[team] <= before.seen[team]
        and _known_props(after, team) <= _known_props(before, team)
    )


def _only_moved(before: Battle, after: Battle, command: Command) -> bool:
    quiet = all(isinstance(entry.event, Chose | Moved | Reshaped) for entry in after.news)
    return command.action == "move" and quiet and after.pending == before.pending and after.round == before.round


def _only_passed(before: Battle, after: Battle, command: Command) -> bool:
    """And the turn went straight to one of the same team."""
    if command.action != "end" or before.turn.commands:
        return False
    team = before.units[before.turn.actor].team
    events = [entry.event for entry in after.news]
    quiet = all(isinstance(event, Chose | TurnBegan | RoundBegan | Lost) for event in events)
    return quiet and all(after.units[event.who].team == team for event in events if isinstance(event, TurnBegan))


def _known_props(battle: Battle, team: str) -> set[str]:
    return {entity for entity, prop in battle.all(Prop).items() if knows_of(battle, team, prop)}
