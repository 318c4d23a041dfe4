"""The luck of a command: the win chance after it, less the mean over how its dice could have fallen."""

from collections.abc import Iterator
from math import fsum

from arena.engine.actions.slots import Command
from arena.engine.dice.rolling import SeededDice
from arena.engine.turns.playable import PlayableBattle


class _OtherDice(SeededDice):
    """The same stream, with each number moved round by a shift, and perhaps mirrored. They are just as fair."""

    __slots__ = ("mirrored", "shift")

    def __init__(self, state: int, shift: float, mirrored: bool) -> None:
        super().__init__(state)
        self.shift, self.mirrored = shift, mirrored

    def fraction(self) -> float:
        fraction = (super().fraction() + self.shift) % 1
        return 1 - fraction if self.mirrored else fraction


def other_dice(state: int, falls: int) -> Iterator[SeededDice]:
    """With the seeded dice of that state, these make so many falls, spread evenly: each high one has its low one."""
    return (_OtherDice(state, fall // 2 / (falls // 2), fall % 2 == 1) for fall in range(1, falls))


def luck(before: PlayableBattle, command: Command, after: PlayableBattle, team: str, falls: int = 16) -> float:
    """For a team, from -1 to 1. `before` is a fork from before the command, and neither battle is changed.

    The mean is over an even number of `falls`, the true one among them. However few they are, and whatever the faults
    of the win chance, luck is zero on average.
    """
    assert isinstance(before.dice, SeededDice)
    assert isinstance(after.dice, SeededDice)
    if before.dice.state == after.dice.state:
        return 0.0
    states, chances = [_state(after)], [after.win_chance(team)]
    for dice in other_dice(before.dice.state, falls):
        other = before.fork()
        other.dice = dice
        other.apply(command)
        states.append(_state(other))
        first = states.index(states[-1])  # Falls often end alike, as misses do.
        chances.append(chances[first] if first < len(chances) else other.win_chance(team))
    return chances[0] - fsum(chances) / falls


def _state(battle: PlayableBattle) -> tuple[object, ...]:
    """All that dice can change and the win chance reads."""
    creatures = battle.health, battle.squares, battle.stores, battle.units, battle.sheets, battle.memory
    return *creatures, battle.turn, battle.round, battle.order, battle.grid, battle.held, battle.outcome
