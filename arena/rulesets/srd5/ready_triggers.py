"""Noticing that what a creature has readied for has happened (S5-15)."""

from collections.abc import Sequence
from typing import Protocol, cast

import attrs

from arena.kit import Action, Battle, Names, Reaction, Square, Step
from arena.kit.grid import gap
from arena.rulesets.srd5.economy import REACTION, cannot_pay
from arena.rulesets.srd5.profile import profile
from arena.rulesets.srd5.senses import sees
from arena.rulesets.srd5.state import Readied
from arena.rulesets.srd5.terms import SQUARE

TRIGGERS = {
    "reach": "comes into reach",
    "view": "comes into view",
    "square": "enters a chosen square",
    "attacks": "attacks",
    "door": "opens or comes through a chosen door",
}


class Responder(Protocol):
    """The ruleset. An attack sets off reactions that are attacks in their turn, so steps ask it for them."""

    def readied_response(self, battle: Battle, who: str, foe: str) -> Action: ...


def responder(battle: Battle) -> Responder:
    return cast("Responder", battle.rules)


def can_aim(action: Action, battle: Battle, who: str) -> bool:
    slot = action.slot(battle, who, ())
    return slot is None or slot.fillable


@attrs.frozen
class CheckReadied(Step, tag="srd5.Trip"):
    """Someone has attacked: offers the actions that were readied for that."""

    trigger: str
    foe: str

    def run(self, battle: Battle) -> None:
        if battle.all(Readied) and battle.standing(self.foe):
            waiting = [who for who, readied in _watching(battle, self.foe) if readied.trigger == self.trigger]
            battle.push(*(ReadiedChance(who, self.foe, self.trigger) for who in waiting))


def _watching(battle: Battle, foe: str) -> list[tuple[str, Readied]]:
    return [
        (who, readied)
        for who in battle.order
        if (readied := battle.find(who, Readied)) and battle.hostile(who, foe) and sees(battle, who, foe)
    ]


def triggered_by_move(battle: Battle, foe: str, origin: Square | None) -> list[Step]:
    """Without an origin it has teleported, from wherever."""
    triggered: list[Step] = []
    for who, readied in _watching(battle, foe):
        here, size, foe_size = battle.squares[who], battle.units[who].size, battle.units[foe].size
        if readied.trigger == "reach":
            reach = _reach(battle, who, readied)
            met = battle.distance(who, foe) <= reach and (origin is None or gap(here, size, origin, foe_size) > reach)
        elif readied.trigger == "view":
            met = foe not in readied.in_view
        else:
            met = readied.square in battle.body(foe)
        if met:
            triggered.append(ReadiedChance(who, foe, readied.trigger))
    for who, readied in list(battle.all(Readied).items()):
        if readied.trigger == "view" and sees(battle, who, foe) != (foe in readied.in_view):
            battle.put(who, attrs.evolve(readied, in_view=tuple(sorted({*readied.in_view} ^ {foe}))))
    return triggered


def _reach(battle: Battle, who: str, readied: Readied) -> int:
    """That of the response: a weapon's reach or normal range, a spell's range, or for a move its own reach."""
    me = profile(battle, who)
    for attack in me.attacks:
        if attack.name == readied.response:
            return max(1, (attack.range[0] if attack.range else attack.reach or 0) // SQUARE)
    return next((power.span for power in me.powers if power.name == readied.response), max(1, me.reach))


@attrs.frozen
class ReadiedChance(Reaction, tag="srd5.Triggered"):
    """The trigger of its readied action has happened."""

    foe: str
    trigger: str

    def open(self, battle: Battle) -> bool:
        if not (battle.standing(self.who) and battle.find(self.who, Readied)) or cannot_pay(battle, self.who, REACTION):
            return False
        return battle.standing(self.foe) and any(can_aim(one, battle, self.who) for one in self.responses(battle))

    def prompt(self, name: Names) -> str:
        return (
            f"{name(self.foe)} {TRIGGERS[self.trigger].replace('a chosen', 'the chosen')}; {name(self.who)} is ready."
        )

    def responses(self, battle: Battle) -> Sequence[Action]:
        return (responder(battle).readied_response(battle, self.who, self.foe),)
