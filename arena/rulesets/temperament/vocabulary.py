"""Hazards, checks and statuses on opposed d6 (GR-6), and the turn's one action (TE-2)."""

from functools import partial

import attrs

from arena.kit import Battle, afflict
from arena.kit.vocabulary import Ability, CheckRoll, Difficulty, Hazard, HazardRoll, Status, Vocabulary
from arena.rulesets.temperament import rolls
from arena.rulesets.temperament.conditions import FALTERING, STATUS_CONDITIONS
from arena.rulesets.temperament.sheet import Weapon
from arena.rulesets.temperament.state import Equipment
from arena.rulesets.temperament.stats import stats_of

_HAZARDS = {"light": (7, 10), "heavy": (8, 14), "deadly": (9, 22)}
"""The total to hit, and the attack."""
_DIFFICULTIES = {"easy": 1, "fair": 2, "hard": 4}
_CHECKS = {
    ability: (trait, partial(rolls.wins_opposed_roll, labels=(rolls.trait_name(trait), against)))
    for ability, trait, against in (
        ("might", "strength", "weight"),
        ("agility", "agility", "difficulty"),
        ("wits", "non_emotivity", "difficulty"),
        ("will", "emotivity", "difficulty"),
    )
}


def _loaded_weapons(battle: Battle, who: str) -> list[Weapon]:
    equipment = battle.get(who, Equipment)
    return [one for one in battle.sheets[who].ready_weapons(equipment.held) if not equipment.reload_left(one)]


class TemperamentVocabulary(Vocabulary):
    fall_rule = "TE-2"

    def spend_action(self, battle: Battle, who: str) -> None:
        """A move comes whole before the action or after it, so one that has begun is over."""
        if battle.turn.spent:
            battle.spend(battle.rules.movement(battle, who).points)
        battle.act()

    def object_range(self, battle: Battle, who: str) -> int:
        return max((weapon.span[1] for weapon in _loaded_weapons(battle, who)), default=0)

    def spend_attack(self, battle: Battle, who: str, distance: int) -> None:
        weapon = min(
            (one for one in _loaded_weapons(battle, who) if one.span[1] >= distance), key=lambda one: one.reload
        )
        battle.put(who, battle.get(who, Equipment).with_reload_left(weapon, weapon.reload))
        self.spend_action(battle, who)

    def stunned(self, battle: Battle, who: str) -> bool:
        return FALTERING.name in stats_of(battle, who).conditions or super().stunned(battle, who)

    def hazard_roll(self, battle: Battle, who: str, hazard: Hazard) -> HazardRoll:
        """Dodged and borne like a machine's shot, but that armour does not stop poison."""
        sheet, _, _, guarded = stats_of(battle, who).combatant
        precision, attack = _HAZARDS[hazard.severity]
        dodge = sheet.activity + sheet.agility + (rolls.GUARDED_BONUS if guarded else 0)
        borne = rolls.toughness(sheet, hazard.rule).value - (sheet.armour if hazard.kind == "poison" else 0)
        stages = rolls.ATTACK_STAGES if hazard.avoidable else (rolls.roll_damage,)
        roll = rolls.AttackRoll(precision, dodge, attack, borne, hit=not hazard.avoidable)
        return HazardRoll(stages, roll, struck="is struck by {}", spared="leaps clear of {}")

    def check_roll(self, battle: Battle, who: str, ability: Ability, difficulty: Difficulty) -> CheckRoll:
        trait, passes = _CHECKS[ability]
        return CheckRoll(passes, (getattr(battle.sheets[who], trait), _DIFFICULTIES[difficulty]))

    def give_status(
        self, battle: Battle, who: str, status: Status, rounds: int, source: str | None = None, rule: str = ""
    ) -> None:
        if own := STATUS_CONDITIONS.get(status):
            afflict(battle, who, attrs.evolve(own, turns=rounds, source=source, rule=rule))
        else:
            super().give_status(battle, who, status, rounds, source, rule)


VOCABULARY = TemperamentVocabulary()
