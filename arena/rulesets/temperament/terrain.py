"""Boulders and rockfalls, on opposed d6 (GR-6)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from arena.kit import Dice, Did, PushBoulder, Tried, chance, resolve
from arena.rulesets.temperament.arms import OncePerTurn
from arena.rulesets.temperament.attacks import lose_health
from arena.rulesets.temperament.contest import STAGES, Blow, prevails, toughness

if TYPE_CHECKING:
    from arena.kit import Battle

BOULDER_WEIGHT = 4
ROCKS_PRECISION, ROCKS_ATTACK = 7, 10


def _shifts(strength: int, dice: Dice) -> bool:
    return prevails((strength, BOULDER_WEIGHT), dice, ("Strength", "weight"))


class Shoulder(OncePerTurn, PushBoulder):
    def chance(self, battle: Battle, actor: str) -> float:
        return chance(_shifts, battle.sheets[actor].strength)

    def attempt(self, battle: Battle, actor: str) -> bool:
        self.commit(battle, actor)
        shifted = _shifts(battle.sheets[actor].strength, battle.dice)
        battle.emit(Tried(actor, "push the boulder", shifted, rule=self.rule, rolls=battle.dice.take()))
        return shifted


SHOULDER = Shoulder()


def rockfall(battle: Battle, who: str) -> None:
    """Dodged and borne like a machine's shot."""
    sheet = battle.sheets[who]
    rocks = Blow(ROCKS_PRECISION, sheet.activity + sheet.agility, ROCKS_ATTACK, toughness(sheet, "GR-6").value)
    end = resolve(STAGES, rocks, battle.dice)
    battle.emit(Did(who, "is struck" if end.hit else "leaps clear", rule="GR-6", rolls=battle.dice.take()))
    lose_health(battle, who, end.damage, None, "falling rocks", "GR-6")
