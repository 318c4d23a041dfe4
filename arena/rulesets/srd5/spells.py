"""Spells, breath weapons and class features as actions (S5-27)."""

import attrs

from arena.kit import Action, Battle, Did, Forecast, Picks, Purpose, Slot, SlotKind, Spend, Square, Step
from arena.kit.props import Prop, PropKind, add_prop
from arena.kit.state import reveal
from arena.rulesets.srd5 import casting, resources
from arena.rulesets.srd5.apply_effects import Cause, apply_effects
from arena.rulesets.srd5.areas import area_of
from arena.rulesets.srd5.attack_odds import attack_profile, facts_of
from arena.rulesets.srd5.attack_steps import RollAttack
from arena.rulesets.srd5.attacks import rest_of_action
from arena.rulesets.srd5.conditions import end_idle_concentration, end_on
from arena.rulesets.srd5.describe import power_text
from arena.rulesets.srd5.economy import LEGENDARY, ONE_ATTACK, REACTION
from arena.rulesets.srd5.effects import Effect, Power
from arena.rulesets.srd5.events import AreaShown
from arena.rulesets.srd5.forecasts import ForecastBuilder, forecast_attacks, forecast_effects
from arena.rulesets.srd5.monster_actions.follow_up import FollowUpChance, forecast_follow_up
from arena.rulesets.srd5.monster_traits.reflection import after_reflection, reflectors
from arena.rulesets.srd5.profile import can_affect, profile
from arena.rulesets.srd5.ready_triggers import CheckReadied
from arena.rulesets.srd5.relocation import MoveAfterPower, Relocation, feet_of
from arena.rulesets.srd5.scaling import count_of, effects_of, effects_on_self, spell_attack
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.state import Concentration, Zone
from arena.rulesets.srd5.summons import forecast_summons, summon_creature
from arena.rulesets.srd5.targeting import aim_slot, candidates_for, caught_in, close_together
from arena.rulesets.srd5.threat import harmful

_FIRST_ATTACK_ONLY = frozenset({"unseen", "helped"})
"""What helps only the first of several rays."""


class UsePower(Action):
    """Casting a spell, or using any other power."""

    rule = "S5-27"

    def __init__(self, power: Power, sheet: Sheet, cost: str) -> None:
        self.power, self.cost, self.variant, self.label = power, cost, power.name, power.name.capitalize()
        self.sheet = sheet
        spell, self.help = casting.is_spell(power), power_text(power, sheet)
        self.id, self.group = ("cast", "Spells" if power.level else "Cantrips") if spell else ("use", "Features")
        self.hostile = power.target in (None, "enemy", "anyone") and bool(power.effects)
        self.relocation = None if power.effects or power.summons else Relocation(power)
        if self.hostile:
            self.purpose, self.span = Purpose.ATTACK if harmful(power) else Purpose.CONTROL, (1, power.span)
        else:
            self.purpose = Purpose.TRAVEL if self.relocation else Purpose.SUPPORT

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if reason := casting.cannot_use(battle, actor, self.power, self.cost):
            return reason
        if self.power.target == "self":
            spent = battle.sheets[actor].slots
            for level in (effect.slot for effect in self.power.effects if effect.slot):
                if level > len(spent) or resources.left(battle, actor, resources.SLOTS[level]) >= spent[level - 1]:
                    return f"no {resources.SLOTS[level]}-level slot is spent"
            states = [state.name for effect in self.power.effects for state in effect.conditions]
            if states and profile(battle, actor).conditions.issuperset(states):
                return f"already {states[0]}"
            if self.power.effects and not any(can_affect(battle, one.only, actor, actor) for one in self.power.effects):
                return "it would have no effect"
        return None

    def level(self, battle: Battle, actor: str, picks: Picks) -> tuple[int | None, Picks]:
        return casting.level_picked(battle, actor, self.power, picks)

    def most(self, level: int | None) -> int:
        return count_of(self.power, self.sheet, level)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if not picks and (choice := casting.level_slot(battle, actor, self.power)):
            aim = self.aim(battle, actor, self.power.level)
            return choice if aim is None or aim.fillable else aim
        level, rest = self.level(battle, actor, picks)
        return None if rest else self.aim(battle, actor, level)

    def aim(self, battle: Battle, actor: str, level: int | None) -> Slot | None:
        power = self.power
        if self.relocation:
            return self.relocation.slot(battle, actor)
        if power.target == "self" or power.area == "around":
            return None
        if power.area:
            return aim_slot(battle, actor, power)
        options, most = self.candidates(battle, actor), self.most(level)
        empty = f"no {'enemy' if self.hostile else 'ally'} in range that it would affect"
        if most == 1:
            return Slot(SlotKind.CREATURE, "Target", options, empty)
        return Slot(SlotKind.CREATURES, "Targets", options, empty, most=most, repeats=bool(power.attack))

    def candidates(self, battle: Battle, actor: str) -> list[str]:
        return candidates_for(battle, actor, self.power)

    def struck(self, battle: Battle, actor: str, level: int | None, aim: Picks) -> tuple[list[str], tuple[Square, ...]]:
        """Whom it falls on, as often as it does, and the squares that it covers."""
        power, square = self.power, battle.squares[actor]
        if power.target == "self":
            return [actor], ()
        if not power.area:
            picked = [aim[0]] if isinstance(aim[0], str) else list(aim[0])
            picked = close_together(battle, picked, power.within) if power.within and self.id != "twin" else picked
            most = self.most(level) if power.attack else len(picked)
            return (picked * most)[:most], ()
        area = area_of(battle.grid, power, square, battle.units[actor].size, aim[0] if aim else square)
        return caught_in(battle, actor, power, area, aim[0] if aim else None), area

    def cause(self, battle: Battle, actor: str, aim: Picks) -> Cause:
        power = self.power
        origin = None if power.ignores_cover else aim[0] if power.placed else battle.squares[actor]
        return attrs.evolve(casting.cause_of(power, actor), origin=origin)

    def effects(self, battle: Battle, actor: str, level: int | None) -> tuple[Effect, ...]:
        effects = effects_of(self.power, battle.sheets[actor], level)
        if self.power.price:
            return effects
        most = resources.left(battle, actor, resources.pool_of(self.power))
        return tuple(attrs.evolve(one, heal=attrs.evolve(one.heal, bonus=most)) if one.heal else one for one in effects)

    def power_costs(self, battle: Battle, actor: str, level: int | None) -> tuple[Spend, ...]:
        return casting.power_costs(battle, actor, self.power, level)

    def replaces(self, battle: Battle, actor: str) -> str | None:
        """What it would stop concentrating on."""
        focus = battle.find(actor, Concentration)
        return focus.on if focus and self.power.concentration else None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        (level, aim), power, me = self.level(battle, actor, picks), self.power, profile(battle, actor)
        if self.relocation:
            moved = self.relocation.forecast(battle, actor, aim[0])
            return attrs.evolve(
                moved,
                effects=(
                    *moved.effects,
                    *forecast_follow_up(battle, actor, power, aim[0]),
                    *self.power_costs(battle, actor, level),
                ),
            )
        builder, cause = ForecastBuilder(), self.cause(battle, actor, aim)
        targets, area = self.struck(battle, actor, level, aim)
        if turned_aside := reflectors(battle, power, targets):
            builder.notes += [f"{battle.name(who)} turns it aside, and 1 time in 6 back" for who in turned_aside]
            targets = [who for who in targets if who not in turned_aside]
        if power.attack:
            attack = spell_attack(power, me.sheet, level)
            for target in dict.fromkeys(targets):
                facts, them = facts_of(battle, actor, target, attack, me), profile(battle, target)
                turns = (
                    facts - _FIRST_ATTACK_ONLY if index else facts for index, who in enumerate(targets) if who == target
                )
                blows = [attack_profile(attack, me, them, each, battle.cover(actor, target)) for each in turns]
                forecast_attacks(battle, builder, cause, target, blows)
        else:
            forecast_effects(battle, builder, cause, self.effects(battle, actor, level), targets)
        forecast_effects(battle, builder, cause, effects_on_self(power, self.sheet, level), [actor])
        if power.summons:
            builder.effects.append(forecast_summons(battle, actor, power.summons))
        if self.cost == ONE_ATTACK and targets:
            builder.effects += rest_of_action(battle, actor, me, power.name, targets[0])
        builder.effects += self.power_costs(battle, actor, level)
        if ended := self.replaces(battle, actor):
            builder.notes.append(f"ends {ended}")
            builder.effects.append(Spend("concentration", 1, 1.0))
        return builder.forecast(area)

    def pay(self, battle: Battle, actor: str, level: int | None) -> None:
        if self.cost == LEGENDARY:
            battle.emit(Did(actor, "takes a legendary action", rule="S5-26"))
        casting.use(battle, actor, self.power, self.cost, level)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        (level, aim), power = self.level(battle, actor, picks), self.power
        effects = self.effects(battle, actor, level)
        self.pay(battle, actor, level)
        on_self = effects_on_self(power, self.sheet, level)
        moves = power.teleport or not self.relocation
        then = [MoveAfterPower(actor, feet, power.moving)] if moves and (feet := feet_of(battle, actor, power)) else []
        if self.relocation:
            battle.push(*then, *([FollowUpChance(actor, power.follow_up)] if power.follow_up else []))
            self.relocation.perform(battle, actor, aim[0])
            apply_effects(battle, casting.cause_of(power, actor), on_self, [actor])
            return
        targets, area = self.struck(battle, actor, level, aim)
        targets = after_reflection(battle, actor, power, targets)
        later: list[Step] = []
        if power.summons:
            summon_creature(battle, actor, power.summons)
        apply_effects(battle, casting.cause_of(power, actor), on_self, [actor])
        if power.attack:
            attack = spell_attack(power, battle.sheets[actor], level)
            later += [RollAttack(actor, target, attack, bool(power.concentration)) for target in targets]
        else:
            self._resolve_without_attack(battle, actor, self.cause(battle, actor, aim), effects, targets, area)
            later += [CheckReadied("attacks", actor)] if self.hostile else []
        battle.push(*later, *then)

    def _resolve_without_attack(
        self,
        battle: Battle,
        actor: str,
        cause: Cause,
        effects: tuple[Effect, ...],
        targets: list[str],
        area: tuple[Square, ...],
    ) -> None:
        power, before = self.power, sum(battle.health[who].hp for who in targets)
        if self.hostile:
            reveal(battle, actor)
            end_on(battle, actor, "attack")
        if area:
            battle.emit(AreaShown(actor, power.name, area, rule=self.rule))
        if power.zone and area:
            entity = add_prop(battle, Prop(PropKind.ZONE, power.name, '"', area))
            lasting, turns = () if power.zone == "rough" else effects, None if power.concentration else 1
            battle.put(entity, Zone(actor, power.name, power.zone, lasting, turns))
        if power.zone != "web":  # Its save comes at the start of each victim's turn.
            apply_effects(battle, cause, effects, targets)
        if not power.price:
            healed = sum(battle.health[who].hp for who in targets) - before
            resources.draw(battle, actor, resources.pool_of(power), max(1, healed))
        end_idle_concentration(battle, actor)


class Counter(UsePower):
    """A reaction to having been hit. If it is aimed at an enemy, that is the attacker."""

    def __init__(self, power: Power, sheet: Sheet, attacker: str) -> None:
        super().__init__(power, sheet, REACTION)
        self.attacker, self.group = attacker, "Reactions"

    def candidates(self, battle: Battle, actor: str) -> list[str]:
        return [who for who in super().candidates(battle, actor) if who == self.attacker or not self.hostile]
