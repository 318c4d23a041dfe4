"""Moves that are no part of a turn's own: teleports, and moves that a power or a readied action allows."""

from collections.abc import Sequence

import attrs

from arena.kit import (
    Action,
    Battle,
    Did,
    Forecast,
    Names,
    Picks,
    Purpose,
    Reach,
    Reaction,
    Shift,
    Slot,
    SlotKind,
    Square,
    Step,
    Walk,
    areas,
)
from arena.kit.grid import DOOR, gap, relocate, taken
from arena.rulesets.srd5.economy import FREE
from arena.rulesets.srd5.effects import Power
from arena.rulesets.srd5.movement import movement
from arena.rulesets.srd5.profile import profile
from arena.rulesets.srd5.state import ProvokesNothing
from arena.rulesets.srd5.terms import SQUARE, Moving


def feet_of(battle: Battle, who: str, power: Power) -> int:
    return profile(battle, who).speed if power.move_speed else power.move


@attrs.frozen
class EndUnprovokingMove(Step, tag="srd5.Halt"):
    """The end of a move that provoked nothing."""

    who: str

    def run(self, battle: Battle) -> None:
        battle.drop(self.who, ProvokesNothing)


class Relocation:
    """The part of a power that is a teleport or a move of its own."""

    def __init__(self, power: Power) -> None:
        self.power = power

    def _reach(self, battle: Battle, who: str) -> Reach:
        return Reach(battle, who, movement(battle, who, feet_of(battle, who, self.power)))

    def slot(self, battle: Battle, who: str) -> Slot:
        grid, unit, here = battle.grid, battle.units[who], battle.squares[who]
        if self.power.teleport:
            me, size = profile(battle, who), unit.full_size or unit.size
            feet = min(self.power.teleport, me.sheet.blindsight) if "blind" in me.flags else self.power.teleport
            seen = areas.in_sight(grid, here, feet // SQUARE, unit.size).mask
            filled = taken(battle, who) | grid.where[DOOR]
            ground = grid.grounds[size, unit.flying].open & ~movement(battle, who).barred
            clear = grid.squares(seen & ground & ~grid.bit(here) & ~filled)
            spots = clear if size == 1 else [at for at in clear if not grid.near[at, size, 0] & filled]
            return Slot(SlotKind.SQUARE, "Appear at", spots, "no free square in sight")
        reach = self._reach(battle, who)
        if self.power.moving != "closer":
            return Slot(SlotKind.SQUARE, "Move to", reach, "nowhere to go")
        foes = [(battle.squares[foe], battle.units[foe].size) for foe in battle.enemies(who)]
        closer = [at for at in reach if any(gap(at, unit.size, *foe) < gap(here, unit.size, *foe) for foe in foes)]
        return Slot(SlotKind.SQUARE, "Move to", closer, "no enemy in sight to close on")

    def forecast(self, battle: Battle, who: str, to: Square) -> Forecast:
        if self.power.teleport:
            return Forecast((Shift(who, to),))
        reach = self._reach(battle, who)
        risks = () if self.power.moving == "unprovoking" else reach.risks(reach.path(to))
        return Forecast((Shift(who, to),), path=reach.path(to), risks=risks)

    def perform(self, battle: Battle, who: str, to: Square) -> None:
        if self.power.teleport:
            relocate(battle, who, to)
            return
        if self.power.moving == "unprovoking":
            battle.put(who, ProvokesNothing())
        battle.push(Walk(who, self._reach(battle.known(), who).path(to), paid=False), EndUnprovokingMove(who))


class Reposition(Action):
    """A move that is not part of the turn's own."""

    id = "reposition"
    label = "Move"
    group = "Reactions"
    purpose = Purpose.TRAVEL
    rule = "S5-15"
    cost = FREE

    def __init__(self, feet: int, moving: Moving = "freely") -> None:
        self.relocation, self.help = (
            Relocation(Power("move", move=max(1, feet), moving=moving)),
            f"Move up to {feet} feet.",
        )

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None if picks else self.relocation.slot(battle, actor)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return self.relocation.forecast(battle, actor, picks[0])

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.emit(Did(actor, "moves out of turn", rule=self.rule))
        self.relocation.perform(battle, actor, picks[0])


@attrs.frozen
class MoveAfterPower(Reaction, tag="srd5.Withdrawal"):
    """The move that a power allows after its effects."""

    feet: int
    moving: Moving = "freely"

    def open(self, battle: Battle) -> bool:
        return battle.standing(self.who) and bool(Reach(battle, self.who, movement(battle, self.who, self.feet)))

    def prompt(self, name: Names) -> str:
        return f"{name(self.who)} can now move."

    def responses(self, battle: Battle) -> Sequence[Action]:
        return (Reposition(self.feet, self.moving),)
