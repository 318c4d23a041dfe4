"""Hazards, checks and statuses in pools of dice (GR-6)."""

import attrs

from arena.kit import Battle, Dice, Modifier, afflict, condition, successes
from arena.kit.vocabulary import Ability, CheckRoll, Difficulty, Hazard, HazardRoll, Status, Vocabulary
from arena.rulesets.ubiquity.conditions import SLOWED, STATUS_CONDITIONS, release_hold
from arena.rulesets.ubiquity.damage import deal_damage, defeat_chance, restore_health
from arena.rulesets.ubiquity.equipment import equipment_of, ready_weapons, spend_rounds, why_not_loaded
from arena.rulesets.ubiquity.manoeuvre import spend_manoeuvre, why_no_manoeuvre
from arena.rulesets.ubiquity.pools import ATTACK_STAGES, AttackRoll, Blow, defence_dice, pool
from arena.rulesets.ubiquity.sheet import Weapon
from arena.rulesets.ubiquity.state import Impairments, SuppliesUsed
from arena.rulesets.ubiquity.stats import stats_of

_HAZARD_DICE = {"light": 10, "heavy": 14, "deadly": 20}
_AS_A_SHOT = Blow(Weapon("hazard", "athletics", 0, range=1), (), "GR-6")
_ATTRIBUTES = {"might": "strength", "agility": "dexterity", "wits": "intelligence", "will": "willpower"}
_SUCCESSES = {"easy": 2, "fair": 3, "hard": 4}


def _miss_on_a_tie(roll: AttackRoll, dice: Dice) -> AttackRoll:
    return roll._replace(hit=roll.damage > 0)


def _passes(test: tuple[str, int, int], dice: Dice) -> bool:
    name, attribute, needed = test
    return dice.roll(successes(2 * attribute), name, needed) >= needed


def _loaded_weapons(battle: Battle, who: str) -> list[Weapon]:
    return [one for one in ready_weapons(equipment_of(battle, who)) if not why_not_loaded(battle, who, one, 1)]


class UbiquityVocabulary(Vocabulary):
    action_blocked = staticmethod(why_no_manoeuvre)
    defeat_chance = staticmethod(defeat_chance)
    heal = staticmethod(restore_health)

    def spend_action(self, battle: Battle, who: str) -> None:
        release_hold(battle, who)
        spend_manoeuvre(battle, who)

    def handling_blocked(self, battle: Battle, who: str) -> str | None:
        return why_no_manoeuvre(battle, who, needs_standing=False)

    def object_range(self, battle: Battle, who: str) -> int:
        return max(max(1, weapon.range) for weapon in _loaded_weapons(battle, who))

    def spend_attack(self, battle: Battle, who: str, distance: int) -> None:
        reaching = [weapon for weapon in _loaded_weapons(battle, who) if max(1, weapon.range) >= distance]
        if all(weapon.capacity for weapon in reaching):
            spend_rounds(battle, who, reaching[0], 1)
        self.spend_action(battle, who)

    def stunned(self, battle: Battle, who: str) -> bool:
        impairments = battle.get(who, Impairments)
        return impairments.forfeit in ("blow", "collapse") or impairments.prone or super().stunned(battle, who)

    def damage(
        self, battle: Battle, who: str, amount: int, source: str | None, cause: str = "", rule: str = ""
    ) -> None:
        deal_damage(battle, who, amount, source, cause)

    def hazard_roll(self, battle: Battle, who: str, hazard: Hazard) -> HazardRoll:
        """Met like a shot. What cannot be avoided meets passive defence, and armour does not stop poison."""
        defender = stats_of(battle, who).defender
        if not hazard.avoidable:
            defender = defender._replace(passive_because="unavoidable", reaction="")
        dice = [one for one in defence_dice(defender, _AS_A_SHOT) if (hazard.kind, one.label) != ("poison", "armour")]
        attack = pool("attack", [Modifier(_HAZARD_DICE[hazard.severity], hazard.name, hazard.rule)])
        defence = pool("defence", dice)
        return HazardRoll((*ATTACK_STAGES, _miss_on_a_tie), AttackRoll(attack.value, defence.value), (attack, defence))

    def check_roll(self, battle: Battle, who: str, ability: Ability, difficulty: Difficulty) -> CheckRoll:
        name = _ATTRIBUTES[ability]
        return CheckRoll(_passes, (name.title(), getattr(battle.sheets[who], name), _SUCCESSES[difficulty]))

    def give_status(
        self, battle: Battle, who: str, status: Status, rounds: int, source: str | None = None, rule: str = ""
    ) -> None:
        if (own := STATUS_CONDITIONS.get(status)) is None:
            super().give_status(battle, who, status, rounds, source, rule)
        elif condition(battle, who, own.name) != SLOWED:  # A wounded limb stays slow for the whole fight.
            afflict(battle, who, attrs.evolve(own, turns=rounds, source=source, rule=rule or own.rule))

    def use_up(self, battle: Battle, who: str, gauge: str, amount: int) -> None:
        used, name = battle.get(who, SuppliesUsed), gauge.removesuffix(" ammo")
        rounds, uses = dict(used.rounds), dict(used.uses)
        counts = uses if name == gauge else rounds
        counts[name] = counts.get(name, 0) + amount
        battle.put(who, SuppliesUsed(rounds, uses))
