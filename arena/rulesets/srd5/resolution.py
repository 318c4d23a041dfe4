"""A power that has been paid for and aimed, taking effect (S5-27)."""

import attrs

from arena.kit import Battle, Square, Step
from arena.kit.state import reveal
from arena.rulesets.srd5 import casting, resources
from arena.rulesets.srd5.apply_effects import Cause, apply_effects
from arena.rulesets.srd5.attack_steps import RollAttack
from arena.rulesets.srd5.conditions import end_idle_concentration, end_on
from arena.rulesets.srd5.dispelling import end_zone
from arena.rulesets.srd5.effects import Effect, Power
from arena.rulesets.srd5.events import AreaShown
from arena.rulesets.srd5.monster_actions.follow_up import FollowUpChance
from arena.rulesets.srd5.monster_traits.reflection import after_reflection
from arena.rulesets.srd5.profile import profile
from arena.rulesets.srd5.ready_triggers import CheckReadied
from arena.rulesets.srd5.relocation import MoveAfterPower, Relocation, feet_of
from arena.rulesets.srd5.scaling import attack_of, effects_of, effects_on_self
from arena.rulesets.srd5.state import Countered
from arena.rulesets.srd5.summons import summon_creatures
from arena.rulesets.srd5.zone_kinds import ZONE_KINDS
from arena.rulesets.srd5.zones import dispersed_by, lay_zone


def is_hostile(power: Power) -> bool:
    return power.target in (None, "enemy", "anyone") and power.aimed


@attrs.frozen
class ResolvePower(Step, tag="srd5.ResolvePower"):
    """All that has been chosen. It is a step only when someone could counter it first."""

    who: str
    power: Power
    level: int | None = None
    targets: tuple[str, ...] = ()
    """As often as it falls on each."""
    area: tuple[Square, ...] = ()
    square: Square | None = None
    """Aimed at, or moved to."""
    spared: tuple[str, ...] = ()
    """By a careful spell. So too the next, by a heightened one."""
    hindered: str | None = None

    def cause(self, battle: Battle) -> Cause:
        origin = None if self.power.ignores_cover else self.square if self.power.placed else battle.squares[self.who]
        return attrs.evolve(
            casting.cause_of(self.power, self.who), origin=origin, spared=self.spared, hindered=self.hindered
        )

    def effects(self, battle: Battle) -> tuple[Effect, ...]:
        effects = effects_of(self.power, profile(battle, self.who).sheet, self.level)
        if self.power.price:
            return effects
        most = resources.left(battle, self.who, resources.pool_of(self.power))
        return tuple(attrs.evolve(one, heal=attrs.evolve(one.heal, bonus=most)) if one.heal else one for one in effects)

    def struck_at_once(self, battle: Battle) -> list[str]:
        strikes = ZONE_KINDS[self.power.zone].strikes if self.power.zone else ("cast",)
        if "cast" in strikes:
            return list(self.targets)
        rammed = battle.at(self.square) if self.square and "ram" in strikes and self.power.sustains else None
        return [who for who in self.targets if who == rammed]

    def run(self, battle: Battle) -> None:
        who, power, sheet = self.who, self.power, profile(battle, self.who).sheet
        if who in battle.all(Countered) or who not in battle.squares:
            battle.drop(who, Countered)
            end_idle_concentration(battle, who)
            return
        on_self, only_moves = effects_on_self(power, sheet, self.level), not (power.aimed or power.summons)
        feet = feet_of(battle, who, power) if power.teleport or not only_moves else 0
        then = [MoveAfterPower(who, feet, power.moving)] if feet else []
        if only_moves and self.square:
            battle.push(*then, *([FollowUpChance(who, power.follow_up)] if power.follow_up else []))
            Relocation(power).perform(battle, who, self.square)
            apply_effects(battle, casting.cause_of(power, who), on_self, [who])
            return
        targets = tuple(after_reflection(battle, who, power, list(self.targets)))
        if power.summons:
            summon_creatures(battle, who, power)
        apply_effects(battle, casting.cause_of(power, who), on_self, [who])
        if power.attack:
            attack, focused = attack_of(power, sheet, self.level), bool(power.concentration)
            battle.push(*(RollAttack(who, target, attack, focused) for target in targets), *then)
        else:
            attrs.evolve(self, targets=targets)._without_attack(battle)
            battle.push(*([CheckReadied("attacks", who)] if is_hostile(power) else []), *then)

    def _without_attack(self, battle: Battle) -> None:
        who, power, cause, effects = self.who, self.power, self.cause(battle), self.effects(battle)
        before = sum(battle.health[target].hp for target in self.targets)
        if is_hostile(power):
            reveal(battle, who)
            end_on(battle, who, "attack")
        if self.area:
            battle.emit(AreaShown(who, power.name, self.area, rule="S5-27"))
        for entity in dispersed_by(battle, power, self.area):
            end_zone(battle, entity)
        if power.zone and self.area:
            lay_zone(battle, cause, power, effects, self.area)
        apply_effects(battle, cause, effects, self.struck_at_once(battle))
        if not power.price:
            healed = sum(battle.health[target].hp for target in self.targets) - before
            resources.draw(battle, who, resources.pool_of(power), max(1, healed))
        end_idle_concentration(battle, who)
