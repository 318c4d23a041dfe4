"""Zones of control (DC-9)."""

from functools import lru_cache

import attrs

from arena.kit import Battle, Dice, Names, Risk, Square, resolve
from arena.kit.dice import spread
from arena.kit.events import RuleEvent
from arena.kit.grid import gap
from arena.rulesets.dragoncry.checks import Throw, throw
from arena.rulesets.dragoncry.components import Halted
from arena.rulesets.dragoncry.form import form_of


@attrs.frozen
class Slipped(RuleEvent, tag="dragoncry.Slipped"):
    """`who` tried to step through enemies' zones."""

    guards: tuple[str, ...]
    passed: bool

    def subjects(self) -> tuple[str, ...]:
        return self.who, *self.guards

    def words(self, name: Names) -> str:
        how = "slips past" if self.passed else "is stopped short by"
        told = f"{name(self.who)} {how} {' and '.join(map(name, self.guards))}"
        theirs = ", ".join(str(roll).removeprefix("against ") for roll in self.rolls[1:])
        return f"{told}: {self.rolls[0]} against {theirs}." if theirs else self.with_rolls(told)


@attrs.frozen
class _Attempt:
    agility: int
    guards: tuple[int, ...]
    """The Agility of each who has yet to roll."""
    mover: Throw = (0, 0)
    stopped: bool = False


def _dart(attempt: _Attempt, dice: Dice) -> _Attempt:
    return _Attempt(attempt.agility, attempt.guards, throw(dice, "Agility", attempt.agility))


def _block(attempt: _Attempt, dice: Dice) -> _Attempt:
    beaten = throw(dice, "against", attempt.guards[0]) > attempt.mover
    return _Attempt(attempt.agility, attempt.guards[1:], attempt.mover, attempt.stopped or beaten)


def _guards(battle: Battle, who: str, origin: Square, to: Square) -> list[str]:
    """Every enemy beside the destination, if one of them is beside the origin too."""
    guards = battle.enemies_within(who, 1, 1, to)
    if guards:
        guards = [guard for guard in guards if not form_of(battle, guard).helpless]
        units = battle.units
        for guard in guards:
            if gap(origin, units[who].size, battle.squares[guard], units[guard].size) <= 1:
                return guards
    return []


@lru_cache(maxsize=1024)
def _risk(agility: int, guards: tuple[int, ...]) -> Risk:
    ends = spread((_dart, *[_block] * len(guards)), _Attempt(agility, guards))
    return Risk("zone of control", "DC-9", stop=sum(share for end, share in ends.items() if end.stopped))


def risk_of_step(battle: Battle, who: str, origin: Square, to: Square) -> Risk | None:
    guards = _guards(battle, who, origin, to)
    if not guards:
        return None
    return _risk(form_of(battle, who).agility, tuple(sorted(form_of(battle, guard).agility for guard in guards)))


def slips_through(battle: Battle, who: str, to: Square) -> bool:
    guards = _guards(battle, who, battle.squares[who], to)
    if not guards:
        return True
    attempt = _Attempt(form_of(battle, who).agility, tuple(form_of(battle, guard).agility for guard in guards))
    passed = not resolve((_dart, *[_block] * len(guards)), attempt, battle.dice).stopped
    battle.emit(Slipped(who, tuple(guards), passed, rule="DC-9 DC-3", rolls=battle.dice.take()))
    if not passed:
        battle.put(who, Halted())
    return passed
