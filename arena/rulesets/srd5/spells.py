"""Spells, breath weapons and class features as actions (S5-27)."""

from math import fsum

import attrs

from arena.kit import Action, Battle, Did, Forecast, Picks, Purpose, Slot, SlotKind, Spend, Square, Step
from arena.rulesets.srd5 import casting, resources
from arena.rulesets.srd5.areas import area_of
from arena.rulesets.srd5.attack_odds import attack_profile, facts_of
from arena.rulesets.srd5.attacks import rest_of_action
from arena.rulesets.srd5.counterspell import WORTH_OF_A_LEVEL, CounterspellChance, counterspellers
from arena.rulesets.srd5.describe import power_text
from arena.rulesets.srd5.economy import LEGENDARY, ONE_ATTACK, REACTION
from arena.rulesets.srd5.effects import Power
from arena.rulesets.srd5.forecasts import (
    ForecastBuilder,
    forecast_attacks,
    forecast_effects,
    forecast_lost_concentration,
    forecast_zone,
)
from arena.rulesets.srd5.monster_actions.follow_up import forecast_follow_up
from arena.rulesets.srd5.monster_traits.reflection import reflectors
from arena.rulesets.srd5.profile import active_effects, can_affect, profile
from arena.rulesets.srd5.relocation import Relocation
from arena.rulesets.srd5.resolution import ResolvePower, is_hostile
from arena.rulesets.srd5.scaling import attack_of, count_of, effects_on_self
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.state import Concentration
from arena.rulesets.srd5.summons import forecast_summons
from arena.rulesets.srd5.targeting import aim_slot, candidates_for, caught_in, close_together
from arena.rulesets.srd5.threat import harmful
from arena.rulesets.srd5.weapons import damage_kind
from arena.rulesets.srd5.zones import dispersed_by

_FIRST_ATTACK_ONLY = frozenset({"unseen", "helped"})
"""What helps only the first of several rays."""


class UsePower(Action):
    """Casting a spell, or using any other power."""

    rule = "S5-27"

    def __init__(self, power: Power, sheet: Sheet, cost: str) -> None:
        self.power, self.cost, self.variant, self.label = power, cost, power.name, power.name.capitalize()
        self.sheet, self.damage_kind = sheet, damage_kind(power)
        spell, self.help = casting.is_spell(power), power_text(power, sheet)
        self.id, self.group = ("cast", "Spells" if power.level else "Cantrips") if spell else ("use", "Features")
        self.hostile = is_hostile(power)
        self.relocation = None if power.aimed or power.summons else Relocation(power)
        if self.hostile:
            self.purpose, self.span = Purpose.ATTACK if harmful(power) else Purpose.CONTROL, (1, power.span)
        else:
            self.purpose = Purpose.TRAVEL if self.relocation else Purpose.SUPPORT
        if any(effect.reverts for effect in power.effects) and not self.hostile:
            self.purpose = Purpose.OTHER

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if reason := casting.cannot_use(battle, actor, self.power, self.cost):
            return reason
        if self.power.sustains and (bearer := self._still_marked(battle, actor)):
            return f"{battle.name(bearer)} still bears it"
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

    def _still_marked(self, battle: Battle, actor: str) -> str | None:
        """What a spell has put on an enemy is moved only once that enemy has fallen."""
        given = [state.name for effect in self.power.effects if not effect.damage for state in effect.conditions]
        for foe in battle.enemies(actor) if given and not self.power.area else ():
            if any(one.source == actor and one.has(given[0]) for one in active_effects(battle, foe)):
                return foe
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

    def chosen(self, battle: Battle, actor: str, picks: Picks) -> ResolvePower:
        level, aim = self.level(battle, actor, picks)
        targets, area = ([], ()) if self.relocation else self.struck(battle, actor, level, aim)
        square = aim[0] if aim and (self.relocation or self.power.area) else None
        return ResolvePower(actor, self.power, level, tuple(targets), area, square)

    def power_costs(self, battle: Battle, actor: str, level: int | None) -> tuple[Spend, ...]:
        return casting.power_costs(battle, actor, self.power, level)

    def replaces(self, battle: Battle, actor: str) -> str | None:
        """What it would stop concentrating on."""
        focus = battle.find(actor, Concentration)
        return focus.on if focus and self.power.concentration else None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        use, power, me = self.chosen(battle, actor, picks), self.power, profile(battle, actor)
        if self.relocation and use.square:
            moved = self.relocation.forecast(battle, actor, use.square)
            then = forecast_follow_up(battle, actor, power, use.square)
            return attrs.evolve(moved, effects=(*moved.effects, *then, *self.power_costs(battle, actor, use.level)))
        builder, cause, targets = ForecastBuilder(), use.cause(battle), use.targets
        if turned_aside := reflectors(battle, power, list(targets)):
            builder.notes += [f"{battle.name(who)} turns it aside, and 1 time in 6 back" for who in turned_aside]
            targets = tuple(who for who in targets if who not in turned_aside)
            use = attrs.evolve(use, targets=targets)
        if power.attack:
            attack = attack_of(power, me.sheet, use.level)
            for target in dict.fromkeys(targets):
                facts, them = facts_of(battle, actor, target, attack, me), profile(battle, target)
                turns = (
                    facts - _FIRST_ATTACK_ONLY if index else facts for index, who in enumerate(targets) if who == target
                )
                blows = [attack_profile(attack, me, them, each, battle.cover(actor, target)) for each in turns]
                forecast_attacks(battle, builder, cause, target, blows)
        else:
            forecast_effects(battle, builder, cause, use.effects(battle), use.struck_at_once(battle))
        if power.disperses:
            builder.notes += [f"ends {zone.cause}" for zone in dispersed_by(battle, power, use.area).values()]
        if power.zone:
            forecast_zone(battle, builder, cause, power.zone, use.effects(battle), targets)
        forecast_effects(battle, builder, cause, effects_on_self(power, self.sheet, use.level), [actor])
        if power.summons:
            builder.effects.append(forecast_summons(battle, actor, power))
        if self.cost == ONE_ATTACK and targets:
            builder.effects += rest_of_action(battle, actor, me, power.name, targets[0])
        builder.effects += self.power_costs(battle, actor, use.level)
        if ended := self.replaces(battle, actor):
            builder.notes.append(f"ends {ended}")
            builder.effects += forecast_lost_concentration(battle, actor)
        return builder.forecast(use.area)

    def pay(self, battle: Battle, actor: str, level: int | None) -> None:
        if self.cost == LEGENDARY:
            battle.emit(Did(actor, "takes a legendary action", rule="S5-26"))
        casting.use(battle, actor, self.power, self.cost, level)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        use = self.chosen(battle, actor, picks)
        chances = self.counterspell_chances(battle, actor, picks, use.level) if casting.is_spell(self.power) else []
        self.pay(battle, actor, use.level)
        if chances:
            battle.push(*chances, use)
        else:
            use.run(battle)

    def counterspell_chances(self, battle: Battle, actor: str, picks: Picks, level: int | None) -> list[Step]:
        if not (foes := counterspellers(battle, actor)):
            return []
        harms = self.forecast(battle, actor, picks).harms
        damage = fsum(harm.odds.mean for harm in harms if battle.hostile(actor, harm.target))
        stakes = max(damage, WORTH_OF_A_LEVEL * (level or 0))
        return [CounterspellChance(foe, actor, self.power.name, level or 0, stakes) for foe in foes]


class Counter(UsePower):
    """A reaction to having been hit. If it is aimed at an enemy, that is the attacker."""

    def __init__(self, power: Power, sheet: Sheet, attacker: str) -> None:
        super().__init__(power, sheet, REACTION)
        self.attacker, self.group = attacker, "Reactions"

    def candidates(self, battle: Battle, actor: str) -> list[str]:
        return [who for who in super().candidates(battle, actor) if who == self.attacker or not self.hostile]
