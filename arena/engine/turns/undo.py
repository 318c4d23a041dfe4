"""Which commands a player may take back."""

from arena.engine.actions.slots import Command
from arena.engine.features.triggers import Progress
from arena.engine.state.battle import Battle
from arena.engine.state.components import Prop
from arena.engine.state.events import Chose, Moved, Reshaped
from arena.engine.state.knowledge import knows_of


def reversible(before: Battle, after: Battle, command: Command) -> bool:
    """A move that rolled no dice, revealed nothing and set nothing off. `after.news` must be its events."""
    if command.action != "move" or after.over or after.pending != before.pending or after.round != before.round:
        return False
    team = before.units[before.turn.actor].team
    return (
        getattr(before.dice, "state", None) == getattr(after.dice, "state", None)
        and all(isinstance(entry.event, Chose | Moved | Reshaped) for entry in after.news)
        and before.all(Progress) == after.all(Progress)
        and after.seen[team] <= before.seen[team]
        and _known_props(after, team) <= _known_props(before, team)
    )


def _known_props(battle: Battle, team: str) -> set[str]:
    return {entity for entity, prop in battle.all(Prop).items() if knows_of(battle, team, prop)}
