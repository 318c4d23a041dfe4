"""Hazards and checks of the map, on 2d6 (GR-6)."""

from arena.kit import Battle, Check, Did, Formula, Modifier, PushBoulder, Tried, resolve
from arena.rulesets.stride.attack_rolls import ATTACK_STAGES, AttackRoll, beats, chance_to_beat, to_beat
from arena.rulesets.stride.damage import deal_damage
from arena.rulesets.stride.state import MoveState

BOULDER_WEIGHT = 12
ROCKS_SCORE = 3
ROCKS = Formula(((2, 6),))


def _weight(battle: Battle, actor: str) -> Check:
    physique = battle.sheets[actor].physique
    modifiers = Modifier(BOULDER_WEIGHT, "boulder", "GR-6"), Modifier(-physique, "Physique", "GR-6")
    return to_beat(modifiers)


class Heave(PushBoulder):
    def blocked(self, battle: Battle, actor: str) -> str | None:
        return "already acted" if battle.turn.acted else None

    def chance(self, battle: Battle, actor: str) -> float:
        return chance_to_beat(_weight(battle, actor).value)

    def attempt(self, battle: Battle, actor: str) -> bool:
        battle.act()
        check = _weight(battle, actor)
        moved = beats(check.value, battle.dice)
        battle.emit(Tried(actor, "push the boulder", moved, rule=self.rule, rolls=battle.dice.take(), checks=(check,)))
        return moved


HEAVE = Heave()


def rockfall(battle: Battle, who: str) -> None:
    """The rocks attack like anyone else, so whoever is moving fast may get through."""
    roll = AttackRoll(ROCKS_SCORE + battle.get(who, MoveState).moved // 2, ROCKS, -battle.sheets[who].armour)
    end = resolve(ATTACK_STAGES, roll, battle.dice)
    phrase = "is caught by the rocks" if end.hit else "is missed by the rocks"
    battle.emit(Did(who, phrase, rule="GR-6", rolls=battle.dice.take()))
    deal_damage(battle, who, end.damage, None, "falling rocks", "GR-6")
