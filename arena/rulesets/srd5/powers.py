"""Spells, breath weapons and class features as actions (S5-27)."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import attrs

from arena.kit import Action, Did, Forecast, Picks, Purpose, Slot, SlotKind, Spend, Square, areas
from arena.kit.grid import Grid
from arena.kit.props import Prop, PropKind, add_prop
from arena.kit.state import reveal
from arena.rulesets.srd5 import payment, pools
from arena.rulesets.srd5.afflictions import drop_idle_focus, end_on
from arena.rulesets.srd5.attacks import assailable, rest_of_action
from arena.rulesets.srd5.befall import Cause, befall
from arena.rulesets.srd5.blows import blow_of, facts_of
from arena.rulesets.srd5.economy import BONUS, LEGENDARY, SWING
from arena.rulesets.srd5.effects import Effect, Power
from arena.rulesets.srd5.events import Swept
from arena.rulesets.srd5.foresight import Outlook, foresee, foresee_blows
from arena.rulesets.srd5.health import room_to_heal
from arena.rulesets.srd5.ledger import Focus, Zone
from arena.rulesets.srd5.profile import admits, count_of, effects_of, profile, spell_attack, tuned
from arena.rulesets.srd5.senses import perceives
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.strides import Relocation, Withdrawal
from arena.rulesets.srd5.strikes import Swing
from arena.rulesets.srd5.summons import call_up, foresee_summons
from arena.rulesets.srd5.threat import harmful
from arena.rulesets.srd5.triggers import Trip
from arena.rulesets.srd5.wording import power_text
from arena.rulesets.srd5.words import SQUARE

if TYPE_CHECKING:
    from arena.kit import Battle, Step

_FLEETING = frozenset({"unseen", "helped"})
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


class Use(Action):
    rule = "S5-27"

    def __init__(self, power: Power, sheet: Sheet, cost: str) -> None:
        self.power, self.cost, self.variant, self.label = power, cost, power.name, power.name.capitalize()
        self.sheet = sheet
        spell, self.help = payment.is_spell(power), power_text(power, sheet)
        self.id, self.group = ("cast", "Spells" if power.level else "Cantrips") if spell else ("use", "Features")
        self.hostile = power.target in (None, "enemy", "anyone") and bool(power.effects)
        self.on_self = [tuned(effect, sheet) for effect in power.on_self]
        self.relocation = None if power.effects or power.summons else Relocation(power)
        if self.hostile:
            self.purpose, self.span = Purpose.ATTACK if harmful(power) else Purpose.CONTROL, (1, power.span)
        else:
            self.purpose = Purpose.TRAVEL if self.relocation else Purpose.SUPPORT

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if reason := payment.cannot_use(battle, actor, self.power, self.cost):
            return reason
        if self.power.target == "self":
            spent = battle.sheets[actor].slots
            for level in (effect.slot for effect in self.power.effects if effect.slot):
                if level > len(spent) or pools.left(battle, actor, pools.SLOTS[level]) >= spent[level - 1]:
                    return f"no {pools.SLOTS[level]}-level slot is spent"
            states = [state.name for effect in self.power.effects for state in effect.conditions]
            if states and profile(battle, actor).conditions.issuperset(states):
                return f"already {states[0]}"
        return None

    def level(self, battle: Battle, actor: str, picks: Picks) -> tuple[int | None, Picks]:
        return payment.level_picked(battle, actor, self.power, picks)

    def most(self, level: int | None) -> int:
        return count_of(self.power, self.sheet, level)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if not picks and (choice := payment.level_slot(battle, actor, self.power)):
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
            found = assailable(battle, actor, battle.enemies_within(actor, 1, power.span))
            if power.attack in (None, "unerring"):
                found = [who for who in found if perceives(battle, actor, who)]
        else:
            friends = (who for who in battle.squares if not battle.hostile(actor, who))
            found = [who for who in friends if battle.distance(actor, who) <= power.span and battle.in_line(actor, who)]
            found = [who for who in found if who != actor or power.target != "other"]
            found.sort(key=lambda who: battle.health[who].hp / max(1, battle.health[who].maximum))
        return [who for who in found if any(self._works_on(battle, actor, effect, who) for effect in power.effects)]

    def _works_on(self, battle: Battle, actor: str, effect: Effect, who: str) -> bool:
        if not admits(battle, effect.only, actor, who):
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
        return attrs.evolve(payment.cause_of(power, actor), origin=origin)

    def effects(self, battle: Battle, actor: str, level: int | None) -> tuple[Effect, ...]:
        effects = effects_of(self.power, battle.sheets[actor], level)
        if self.power.price:
            return effects
        most = pools.left(battle, actor, pools.pool_of(self.power))
        return tuple(attrs.evolve(one, heal=attrs.evolve(one.heal, bonus=most)) if one.heal else one for one in effects)

    def outlays(self, battle: Battle, actor: str, level: int | None) -> tuple[Spend, ...]:
        return payment.outlays(battle, actor, self.power, level)

    def replaces(self, battle: Battle, actor: str) -> str | None:
        """What it would stop concentrating on."""
        focus = battle.find(actor, Focus)
        return focus.on if focus and self.power.concentration else None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        (level, aim), power, me = self.level(battle, actor, picks), self.power, profile(battle, actor)
        if self.relocation:
            moved = self.relocation.forecast(battle, actor, aim[0])
            return attrs.evolve(moved, effects=(*moved.effects, *self.outlays(battle, actor, level)))
        outlook, cause = Outlook(), self.cause(battle, actor, aim)
        targets, area = self.struck(battle, actor, level, aim)
        if power.attack:
            attack = spell_attack(power, me.sheet, level)
            for target in dict.fromkeys(targets):
                facts, them = facts_of(battle, actor, target, attack, me), profile(battle, target)
                turns = (facts - _FLEETING if index else facts for index, who in enumerate(targets) if who == target)
                blows = [blow_of(attack, me, them, each, battle.cover(actor, target)) for each in turns]
                foresee_blows(battle, outlook, cause, target, blows)
        else:
            foresee(battle, outlook, cause, self.effects(battle, actor, level), targets)
        foresee(battle, outlook, cause, self.on_self, [actor])
        if power.summons:
            outlook.effects.append(foresee_summons(battle, actor, power.summons))
        if self.cost == SWING and targets:
            outlook.effects += rest_of_action(battle, actor, me, power.name, targets[0])
        outlook.effects += self.outlays(battle, actor, level)
        if ended := self.replaces(battle, actor):
            outlook.notes.append(f"ends {ended}")
            outlook.effects.append(Spend("concentration", 1, 1.0))
        return outlook.forecast(area)

    def pay(self, battle: Battle, actor: str, level: int | None) -> None:
        if self.cost == LEGENDARY:
            battle.emit(Did(actor, "takes a legendary action", rule="S5-26"))
        payment.use(battle, actor, self.power, self.cost, level)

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
            call_up(battle, actor, power.summons)
        befall(battle, payment.cause_of(power, actor), self.on_self, [actor])
        if power.attack:
            attack = spell_attack(power, battle.sheets[actor], level)
            later += [Swing(actor, target, attack, bool(power.concentration)) for target in targets]
        else:
            self._unleash(battle, actor, self.cause(battle, actor, aim), effects, targets, area)
            later += [Trip("attacks", actor)] * self.hostile
        battle.push(*later, *[Withdrawal(actor, power.move)] * bool(power.move))

    def _unleash(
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
            battle.emit(Swept(actor, power.name, area, rule=self.rule))
        if power.zone and area:
            entity = add_prop(battle, Prop(PropKind.ZONE, power.name, '"', area))
            battle.put(entity, Zone(actor, power.name, power.zone, () if power.zone == "rough" else effects))
        if power.zone != "web":  # Its save comes at the start of each victim's turn.
            befall(battle, cause, effects, targets)
        if not power.price:
            healed = sum(battle.health[who].hp for who in targets) - before
            pools.draw(battle, actor, pools.pool_of(power), max(1, healed))
        drop_idle_focus(battle, actor)


class Metamagic(Use):
    """A spell bent with sorcery points."""

    def __init__(self, power: Power, sheet: Sheet, cost: str, kind: str) -> None:
        super().__init__(power, sheet, BONUS if kind == "quicken" else cost)
        self.id, self.group = kind, "Metamagic"
        self.points = 2 if kind == "quicken" else max(1, power.level or 0)
        self.label = f"{'Quickened' if kind == 'quicken' else 'Twinned'} {power.name}"
        how = "as a bonus action" if kind == "quicken" else "at two targets"
        self.help = f"Cast it {how}, for {self.points} sorcery point{'s' * (self.points > 1)}."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        short = pools.left(battle, actor, pools.SORCERY) < self.points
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
        paid = not level or not pools.takes_slot(self.power) or pools.left(battle, actor, pools.SLOTS[level])
        options = self.candidates(battle, actor) if paid else []
        empty = "needs two targets in range" if paid else "no slot of its own level left"
        return None if picks else Slot(SlotKind.CREATURES, "Two targets", options, empty, least=2, most=2)

    def outlays(self, battle: Battle, actor: str, level: int | None) -> tuple[Spend, ...]:
        return (*super().outlays(battle, actor, level), pools.spending(battle, actor, pools.SORCERY, self.points))

    def pay(self, battle: Battle, actor: str, level: int | None) -> None:
        pools.draw(battle, actor, pools.SORCERY, self.points)
        battle.emit(Did(actor, f"{self.id}s a spell", rule=self.rule))
        super().pay(battle, actor, level)
