"""The actions, hazards, checks and statuses of shared code, in DragonCry's dice (GR-6)."""

from arena.kit import Battle, Check, Formula, Odds
from arena.kit.vocabulary import Ability, CheckRoll, Difficulty, Hazard, HazardRoll, Status, Vocabulary
from arena.rulesets.dragoncry.attack_profiles import armour_modifiers
from arena.rulesets.dragoncry.attack_rolls import ATTACK_STAGES, Blow
from arena.rulesets.dragoncry.checks import SAVE_STAGES, Attribute, SaveRoll, check_display, passes
from arena.rulesets.dragoncry.conditions import apply_condition, break_casting
from arena.rulesets.dragoncry.damage import deal_damage, forecast_damage
from arena.rulesets.dragoncry.sheet import Weapon
from arena.rulesets.dragoncry.state import Mana, braking, stats_of, support_for
from arena.rulesets.dragoncry.weapons import unload

_HAZARDS = {"light": (3, 14), "heavy": (6, 18), "deadly": (12, 22)}
"""The number of d6, and the difficulty of the save."""
_SAVES = {"fire": (Attribute.AGILITY, "burning"), "poison": (Attribute.CONSTITUTION, "poisoned")}
"""With the condition to which a creature must be immune, to take no harm at all."""
_ATTRIBUTES = {
    "might": Attribute.STRENGTH,
    "agility": Attribute.AGILITY,
    "wits": Attribute.INTELLIGENCE,
    "will": Attribute.CHARISMA,
}
_DIFFICULTIES = {"easy": 14, "fair": 16, "hard": 18}
_CONDITIONS = {
    "stunned": "stunned",
    "held": "pinned",
    "slowed": "hobbled",
    "weakened": "hexed",
    "guarded": "warded",
    "hastened": "hasted",
}


def _loaded_weapons(battle: Battle, who: str) -> list[Weapon]:
    stats = stats_of(battle, who)
    return [weapon for weapon in stats.usable if weapon.name not in stats.equipment.unloaded]


class DragoncryVocabulary(Vocabulary):
    damage = staticmethod(deal_damage)

    def action_blocked(self, battle: Battle, who: str) -> str | None:
        turn = battle.turn
        if turn.acted:
            return "already acted"
        if braking(battle, who):
            return "braking after a run (DC-11)"
        if turn.spent and turn.spent > stats_of(battle, who).half_move:
            return "moved too far to act (DC-7)"
        return None

    def spend_action(self, battle: Battle, who: str) -> None:
        battle.act()
        break_casting(battle, who)

    def object_range(self, battle: Battle, who: str) -> int:
        return max((weapon.reach for weapon in _loaded_weapons(battle, who)), default=0)

    def spend_attack(self, battle: Battle, who: str, distance: int) -> None:
        reaching = [weapon for weapon in _loaded_weapons(battle, who) if weapon.reach >= distance]
        if all(weapon.reloads for weapon in reaching):
            unload(battle, who, reaching[0])
        self.spend_action(battle, who)

    def stunned(self, battle: Battle, who: str) -> bool:
        return bool(stats_of(battle, who).idle)

    def defeat_chance(self, battle: Battle, who: str, odds: Odds) -> float:
        return forecast_damage(battle, who, odds).defeat

    def hazard_roll(self, battle: Battle, who: str, hazard: Hazard) -> HazardRoll:
        """An impact is a blow against armour. Fire and poison allow a save."""
        count, difficulty = _HAZARDS[hazard.severity]
        stats, dice = stats_of(battle, who), Formula(((count, 6),))
        if hazard.kind == "impact" and hazard.avoidable:
            hit = Check.total("hit", "needs {} on d12", armour_modifiers(stats.core, support_for(battle, who)))
            return HazardRoll(ATTACK_STAGES, Blow(None, hit.value, dice, natural=False), (hit,))
        attribute, immunity = _SAVES.get(hazard.kind, (None, ""))
        if immunity in stats.sheet.immune:
            return HazardRoll((), SaveRoll(None, None), spared="is unharmed by {}")
        save = stats.check(attribute, difficulty) if attribute and hazard.avoidable else None
        return HazardRoll(SAVE_STAGES, SaveRoll(save, dice), (check_display(save),) if save else ())

    def check_roll(self, battle: Battle, who: str, ability: Ability, difficulty: Difficulty) -> CheckRoll:
        check = stats_of(battle, who).check(_ATTRIBUTES[ability], _DIFFICULTIES[difficulty])
        return CheckRoll(passes, check, rule="DC-1 DC-2")

    def give_status(
        self, battle: Battle, who: str, status: Status, rounds: int, source: str | None = None, rule: str = ""
    ) -> None:
        if status in _CONDITIONS:
            apply_condition(battle, who, _CONDITIONS[status], rounds, source, rule)
        else:
            super().give_status(battle, who, status, rounds, source, rule)

    def use_up(self, battle: Battle, who: str, gauge: str, amount: int) -> None:
        battle.put(who, Mana(battle.get(who, Mana).spent + amount))
