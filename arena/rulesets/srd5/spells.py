"""Spells, breath weapons and class features as actions (S5-27)."""

from functools import lru_cache

import attrs

from arena.kit import Action, Battle, Did, Forecast, Picks, Purpose, Slot, SlotKind, Spend, Square, Step, areas
from arena.kit.grid import Grid
from arena.kit.props import Prop, PropKind, add_prop
from arena.kit.state import reveal
from arena.rulesets.srd5 import casting, resources
from arena.rulesets.srd5.apply_effects import Cause, apply_effects
from arena.rulesets.srd5.attack_odds import attack_profile, facts_of
from arena.rulesets.srd5.attack_steps import RollAttack
from arena.rulesets.srd5.attacks import rest_of_action, without_charmers
from arena.rulesets.srd5.conditions import end_idle_concentration, end_on
from arena.rulesets.srd5.damage import room_to_heal
from arena.rulesets.srd5.describe import power_text
from arena.rulesets.srd5.economy import BONUS, LEGENDARY, ONE_ATTACK
from arena.rulesets.srd5.effects import Effect, Power
from arena.rulesets.srd5.events import AreaShown
from arena.rulesets.srd5.forecasts import ForecastBuilder, forecast_attacks, forecast_effects
from arena.rulesets.srd5.movement import MoveAfterPower, Relocation
from arena.rulesets.srd5.profile import can_affect, profile
from arena.rulesets.srd5.ready_triggers import CheckReadied
from arena.rulesets.srd5.scaling import count_of, effects_of, scaled, spell_attack
from arena.rulesets.srd5.senses import perceives
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.state import Concentration, Zone
from arena.rulesets.srd5.summons import forecast_summons, summon_creature
from arena.rulesets.srd5.terms import SQUARE
from arena.rulesets.srd5.threat import harmful

_FIRST_ATTACK_ONLY = frozenset({"unseen", "helped"})
"""What helps only the first of several rays."""


@lru_cache(maxsize=1024)
def _area(grid: Grid, power: Power, square: Square, size: int, aim: Square) -> tuple[Square, ...]:
    length = power.size // SQUARE
    if power.area == "sphere":
        return areas.sphere(grid, aim, length)
    if power.area == "cone":
        return areas.cone(grid, square, size, aim, length)
    if power.area == "line":
        return areas.line(grid, square, size, aim, length, power.width // SQUARE)
    return tuple(areas.in_sight(grid, square, length, size))


class UsePower(Action):
    """Casting a spell, or using any other power."""

    rule = "S5-27"

    def __init__(self, power: Power, sheet: Sheet, cost: str) -> None:
        self.power, self.cost, self.variant, self.label = power, cost, power.name, power.name.capitalize()
        self.sheet = sheet
        spell, self.help = casting.is_spell(power), power_text(power, sheet)
        self.id, self.group = ("cast", "Spells" if power.level else "Cantrips") if spell else ("use", "Features")
        self.hostile = power.target in (None, "enemy", "anyone") and bool(power.effects)
        self.on_self = [scaled(effect, sheet) for effect in power.on_self]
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
            square, size = battle.squares[actor], battle.units[actor].size
            if power.area == "sphere":
                return Slot(SlotKind.AREA, "Centre", areas.in_sight(battle.grid, square, power.range // SQUARE, size))
            ahead = areas.in_sight(battle.grid, square, power.span, size).mask & ~battle.grid.near[square, size, 0]
            return Slot(SlotKind.AREA, "Aim at", battle.grid.squares(ahead), "no room for it")
        options, most = self.candidates(battle, actor), self.most(level)
        empty = f"no {'enemy' if self.hostile else 'ally'} in range that it would affect"
        if most == 1:
            return Slot(SlotKind.CREATURE, "Target", options, empty)
        return Slot(SlotKind.CREATURES, "Targets", options, empty, most=most, repeats=bool(power.attack))

    def candidates(self, battle: Battle, actor: str) -> list[str]:
        power = self.power
        if self.hostile:
            found = without_charmers(battle, actor, battle.enemies_within(actor, 1, power.span))
            if power.attack in (None, "unerring"):
                found = [who for who in found if perceives(battle, actor, who)]
        else:
            friends = (who for who in battle.squares if not battle.hostile(actor, who))
            found = [who for who in friends if battle.distance(actor, who) <= power.span and battle.in_line(actor, who)]
            found = [who for who in found if who != actor or power.target != "other"]
            found.sort(key=lambda who: battle.health[who].hp / max(1, battle.health[who].maximum))
        return [who for who in found if any(self._works_on(battle, actor, effect, who) for effect in power.effects)]

    def _works_on(self, battle: Battle, actor: str, effect: Effect, who: str) -> bool:
        if not can_affect(battle, effect.only, actor, who):
            return False
        if effect.heal and room_to_heal(battle, who, effect.up_to_half):
            return True
        if not profile(battle, who).conditions.isdisjoint(effect.cures):
            return True
        return battle.standing(who) and bool(self.hostile or effect.conditions or effect.temp_hp)

    def struck(self, battle: Battle, actor: str, level: int | None, aim: Picks) -> tuple[list[str], tuple[Square, ...]]:
        """Whom it falls on, as often as it does, and the squares that it covers."""
        power, square = self.power, battle.squares[actor]
        if power.target == "self":
            return [actor], ()
        if not power.area:
            picked = [aim[0]] if isinstance(aim[0], str) else list(aim[0])
            most = self.most(level) if power.attack else len(picked)
            return (picked * most)[:most], ()
        area = _area(battle.grid, power, square, battle.units[actor].size, aim[0] if aim else square)
        caught = areas.caught(battle, area)
        if power.target in ("ally", "other"):
            caught = [who for who in caught if not battle.hostile(actor, who)]
        elif power.target == "enemy":
            caught = [who for who in caught if battle.hostile(actor, who)]
        if power.area != "sphere" and power.target != "ally":
            caught = [who for who in caught if who != actor]
        aimed_at = battle.at(aim[0]) if aim else None
        return sorted(caught, key=lambda who: (who != aimed_at, not battle.hostile(actor, who))), area

    def cause(self, battle: Battle, actor: str, aim: Picks) -> Cause:
        power = self.power
        origin = None if power.ignores_cover else aim[0] if power.area == "sphere" else battle.squares[actor]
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
            return attrs.evolve(moved, effects=(*moved.effects, *self.power_costs(battle, actor, level)))
        builder, cause = ForecastBuilder(), self.cause(battle, actor, aim)
        targets, area = self.struck(battle, actor, level, aim)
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
        forecast_effects(battle, builder, cause, self.on_self, [actor])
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
        if self.relocation:
            self.relocation.perform(battle, actor, aim[0])
            return
        targets, area = self.struck(battle, actor, level, aim)
        later: list[Step] = []
        if power.summons:
            summon_creature(battle, actor, power.summons)
        apply_effects(battle, casting.cause_of(power, actor), self.on_self, [actor])
        if power.attack:
            attack = spell_attack(power, battle.sheets[actor], level)
            later += [RollAttack(actor, target, attack, bool(power.concentration)) for target in targets]
        else:
            self._resolve_without_attack(battle, actor, self.cause(battle, actor, aim), effects, targets, area)
            later += [CheckReadied("attacks", actor)] if self.hostile else []
        if power.move:
            later.append(MoveAfterPower(actor, power.move))
        battle.push(*later)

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
            battle.put(entity, Zone(actor, power.name, power.zone, () if power.zone == "rough" else effects))
        if power.zone != "web":  # Its save comes at the start of each victim's turn.
            apply_effects(battle, cause, effects, targets)
        if not power.price:
            healed = sum(battle.health[who].hp for who in targets) - before
            resources.draw(battle, actor, resources.pool_of(power), max(1, healed))
        end_idle_concentration(battle, actor)


class Metamagic(UsePower):
    """A spell bent with sorcery points."""

    def __init__(self, power: Power, sheet: Sheet, cost: str, kind: str) -> None:
        super().__init__(power, sheet, BONUS if kind == "quicken" else cost)
        self.id, self.group = kind, "Metamagic"
        self.points = 2 if kind == "quicken" else max(1, power.level or 0)
        self.label = f"{'Quickened' if kind == 'quicken' else 'Twinned'} {power.name}"
        how = "as a bonus action" if kind == "quicken" else "at two targets"
        self.help = f"Cast it {how}, for {self.points} sorcery point{'s' if self.points > 1 else ''}."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        short = resources.left(battle, actor, resources.SORCERY) < self.points
        return "too few sorcery points" if short else super().blocked(battle, actor)

    def level(self, battle: Battle, actor: str, picks: Picks) -> tuple[int | None, Picks]:
        if self.id == "quicken":
            return super().level(battle, actor, picks)
        return self.power.level, picks

    def most(self, level: int | None) -> int:
        return super().most(level) if self.id == "quicken" else 2

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if self.id == "quicken":
            return super().slot(battle, actor, picks)
        level = self.power.level
        paid = (
            not level or not resources.takes_slot(self.power) or resources.left(battle, actor, resources.SLOTS[level])
        )
        options = self.candidates(battle, actor) if paid else []
        empty = "needs two targets in range" if paid else "no slot of its own level left"
        return None if picks else Slot(SlotKind.CREATURES, "Two targets", options, empty, least=2, most=2)

    def power_costs(self, battle: Battle, actor: str, level: int | None) -> tuple[Spend, ...]:
        return (
            *super().power_costs(battle, actor, level),
            resources.spending(battle, actor, resources.SORCERY, self.points),
        )

    def pay(self, battle: Battle, actor: str, level: int | None) -> None:
        resources.draw(battle, actor, resources.SORCERY, self.points)
        battle.emit(Did(actor, f"{self.id}s a spell", rule=self.rule))
        super().pay(battle, actor, level)
