"""The hazards, checks and statuses of shared code, on 2d6 (GR-6)."""

from arena.kit import Battle, Formula, Modifier
from arena.kit.vocabulary import Ability, CheckRoll, Difficulty, Hazard, HazardRoll, Status, Vocabulary
from arena.rulesets.stride.abilities import CombatAbility
from arena.rulesets.stride.attack_rolls import ATTACK_STAGES, AttackRoll, beats, roll_damage, to_beat
from arena.rulesets.stride.conditions import inflict
from arena.rulesets.stride.data import new_condition
from arena.rulesets.stride.state import Equipment, loadout_of, stats_of
from arena.rulesets.stride.weapons import use_up

HAZARD_SCORE = 3
_HAZARD_DICE = {"light": 2, "heavy": 4, "deadly": 7}
_DIFFICULTIES = {"easy": 8, "fair": 10, "hard": 12}
_CONDITIONS = {"slowed": "slowed", "hastened": "quickened", "weakened": "hexed", "guarded": "guarded"}
_STATUS_STRENGTH = 2


def _ready_attacks(battle: Battle, who: str) -> list[CombatAbility]:
    return [ability for ability in loadout_of(battle, who).harmful if not battle.get(who, Equipment).wait(ability)]


class StrideVocabulary(Vocabulary):
    fall_rule = "ST-1"

    def object_range(self, battle: Battle, who: str) -> int:
        return max((ability.span[1] for ability in _ready_attacks(battle, who)), default=0)

    def spend_attack(self, battle: Battle, who: str, distance: int) -> None:
        reaching = [ability for ability in _ready_attacks(battle, who) if ability.span[1] >= distance]
        use_up(battle, who, min(reaching, key=lambda ability: ability.delay))

    def hazard_roll(self, battle: Battle, who: str, hazard: Hazard) -> HazardRoll:
        """A hazard attacks like anyone else, so whoever is moving fast may get through."""
        target, dice = stats_of(battle, who).posture, Formula(((_HAZARD_DICE[hazard.severity], 6),))
        armour = target.sheet.armour if hazard.kind == "impact" else 0
        roll = AttackRoll(HAZARD_SCORE + target.moved // 2 + target.guard, dice, -armour, hit=not hazard.avoidable)
        return HazardRoll(ATTACK_STAGES if hazard.avoidable else (roll_damage,), roll, spared="is missed by {}")

    def check_roll(self, battle: Battle, who: str, ability: Ability, difficulty: Difficulty) -> CheckRoll:
        sheet = battle.sheets[who]
        if ability == "might":
            bonus = Modifier(-sheet.physique, "Physique", "GR-6")
        elif ability == "agility":
            bonus = Modifier(-stats_of(battle, who).walk, "Walk", "GR-6")
        else:
            bonus = Modifier(-2 * max((skill.level for skill in sheet.skills.values()), default=0), "training", "GR-6")
        check = to_beat(Modifier(_DIFFICULTIES[difficulty], difficulty, "GR-6"), bonus)
        return CheckRoll(beats, check.value, (check,))

    def give_status(
        self, battle: Battle, who: str, status: Status, rounds: int, source: str | None = None, rule: str = ""
    ) -> None:
        if name := _CONDITIONS.get(status):
            inflict(battle, who, new_condition(name, _STATUS_STRENGTH, rounds, source, rule))
        else:
            super().give_status(battle, who, status, rounds, source, rule)


VOCABULARY = StrideVocabulary()
