"""Boulders and rockfalls, on opposed d6 (GR-6)."""

from arena.kit import Battle, Dice, Did, PushBoulder, Tried, chance, resolve
from arena.rulesets.temperament.damage import deal_damage
from arena.rulesets.temperament.rolls import ATTACK_STAGES, AttackRoll, toughness, wins_opposed_roll
from arena.rulesets.temperament.turn_action import TurnAction

BOULDER_WEIGHT = 4
ROCKS_PRECISION, ROCKS_ATTACK = 7, 10


def _shifts(strength: int, dice: Dice) -> bool:
    return wins_opposed_roll((strength, BOULDER_WEIGHT), dice, ("Strength", "weight"))


class Shoulder(TurnAction, PushBoulder):
    def chance(self, battle: Battle, actor: str) -> float:
        return chance(_shifts, battle.sheets[actor].strength)

    def attempt(self, battle: Battle, actor: str) -> bool:
        self.spend_action(battle, actor)
        shifted = _shifts(battle.sheets[actor].strength, battle.dice)
        battle.emit(Tried(actor, "push the boulder", shifted, rule=self.rule, rolls=battle.dice.take()))
        return shifted


SHOULDER = Shoulder()


def rockfall(battle: Battle, who: str) -> None:
    """Dodged and borne like a machine's shot."""
    sheet = battle.sheets[who]
    rocks = AttackRoll(ROCKS_PRECISION, sheet.activity + sheet.agility, ROCKS_ATTACK, toughness(sheet, "GR-6").value)
    end = resolve(ATTACK_STAGES, rocks, battle.dice)
    battle.emit(Did(who, "is struck" if end.hit else "leaps clear", rule="GR-6", rolls=battle.dice.take()))
    deal_damage(battle, who, end.damage, None, "falling rocks", "GR-6")
