"""What a creature threatens with all that it has to hand, and changing weapons (GR-7)."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from arena.kit import Cover, Did, Edge, Forecast, Picks, Purpose
from arena.kit.forecasts import closing, gains, nearest_foe
from arena.rulesets.temperament.arms import Arms, Form, OncePerTurn, form_for, form_of
from arena.rulesets.temperament.contest import Party, expected
from arena.rulesets.temperament.machines import machines_for
from arena.rulesets.temperament.sheet import Machine, Weapon

if TYPE_CHECKING:
    from arena.kit import Battle

_TURNS_IN_HAND = 3


def readiness(battle: Battle, who: str) -> Form:
    """Its form where it stands."""
    form = form_of(battle, who)
    if not battle.stores.get(Machine):
        return form
    machines = tuple([fire.weapon for fire in machines_for(battle, who) if fire.manned(battle, who)])
    return form_for(form.party.sheet, form.arms, form.party.shaken, form.pinned, machines)


@lru_cache(maxsize=16384)
def best_attack(attacker: Form, defender: Party, distance: int, cover: Cover) -> float:
    """Expected damage a turn: spread over the reloading, and a little less while that is owed."""
    striker = attacker.party
    in_hand = [
        expected(striker, weapon, defender, distance, cover) / (1 + weapon.reload + attacker.arms.work_left(weapon) / 2)
        for weapon in striker.sheet.hands(striker.held)
    ]
    return max(in_hand + [expected(striker, machine, defender, distance, cover) for machine in attacker.machines])


def _firepower(attacker: Form, target: Form, apart: int) -> float:
    fought_at, turns = closing(attacker.menace, apart)
    return best_attack(attacker, target.party, fought_at, Cover.NONE) / turns


@lru_cache(maxsize=4096)
def _drawing(now: Form, index: int, foe: Form, apart: int) -> tuple[float, float]:
    drawn = form_for(now.party.sheet, Arms(index, now.arms.loading), now.party.shaken, now.pinned, now.machines)
    return gains(_firepower, now, drawn, foe, apart)


class Draw(OncePerTurn):
    id = "draw"
    group = "Weapons"
    rule = "GR-7"
    purpose = Purpose.PREPARE

    def __init__(self, index: int, weapon: Weapon) -> None:
        self.index, self.variant, self.label = index, weapon.name, f"Draw {weapon.name}"
        self.help = f"Take it in hand: {weapon.kind}, {weapon}."

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        attack = defence = 0.0
        if nearest := nearest_foe(battle, actor):
            attack, defence = _drawing(readiness(battle, actor), self.index, readiness(battle, nearest[0]), nearest[1])
        return Forecast((Edge(actor, attack, defence, _TURNS_IN_HAND, label=f"{self.variant} in hand"),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        self.commit(battle, actor)
        battle.put(actor, Arms(self.index, battle.get(actor, Arms).loading))
        battle.emit(Did(actor, f"draws the {self.variant}", rule=self.rule))
