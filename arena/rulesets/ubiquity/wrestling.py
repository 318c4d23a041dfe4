"""Attacks that do no damage of their own: touches, disarming, and shots at a held object."""

from math import fsum

from arena import kit
from arena.kit import Battle, Deny, Edge, Forecast, Harm, Modifier, Odds, Picks, Purpose, Shift, Slot, Square, Tried
from arena.kit.forecasts import Effect, firepower, forecast_shove
from arena.kit.grid import slide
from arena.rulesets.ubiquity.attack_steps import successes_needed, successes_to_pin
from arena.rulesets.ubiquity.attacks import Charge, RestrictedAttack
from arena.rulesets.ubiquity.conditions import can_hold, can_knock_prone, release_hold
from arena.rulesets.ubiquity.damage import defeat_chance
from arena.rulesets.ubiquity.equipment import equipment_of, ready_weapons
from arena.rulesets.ubiquity.forecasts import Matchup, matchup_of, plain_damage, side_effect_forecast
from arena.rulesets.ubiquity.manoeuvre import Manoeuvre, spend_manoeuvre, why_no_manoeuvre
from arena.rulesets.ubiquity.pools import Blow, BlowKind, Modifiers, opposed_test, skill_dice, weapon_dice
from arena.rulesets.ubiquity.sheet import UNARMED, Sheet, Weapon
from arena.rulesets.ubiquity.side_effects import direction_away
from arena.rulesets.ubiquity.state import Impairments, sheet_of

_FOUR_LEGS = (Modifier(-2, "four legs or more", "UB-7"),)
_SEIZING = (Modifier(0, "seizing it", "UB-19"),)


class Touch(RestrictedAttack):
    """Brawl against active defence, for no damage (UB-7)."""

    purpose = Purpose.CONTROL

    def __init__(self, how: str, sheet: Sheet, weapon: Weapon = UNARMED) -> None:
        super().__init__(how, sheet, weapon)
        self.variant, self.label, self.group = "", self.attack_type.name.capitalize(), "Wrestling"

    def blow(self, matchup: Matchup, extra: Modifiers) -> Blow:
        how, legs = self.attack_type, _FOUR_LEGS if matchup.defender.sheet.legs >= 4 else ()
        dice = (*skill_dice(self.sheet, "brawl"), *legs, *matchup.modifiers)
        return Blow(UNARMED, dice, how.rule, how.kind, verb=how.verb)

    def effects(self, matchup: Matchup, blows: tuple[Blow, ...], hp: int) -> tuple[Effect, ...]:
        works = matchup.odds(blows[0]).at_least(successes_needed(blows[0].kind, matchup.defender.sheet.strength))
        return (Deny(matchup.target, 1 if matchup.can_be_knocked_prone else 0, works, "prone"),)

    def forced_move(self, view: Battle, actor: str, picks: Picks, origin: Square | None = None) -> tuple[Effect, ...]:
        """Where a push or a throw is likeliest to leave the target, and what it may meet on the way."""
        target = picks[0]
        matchup = matchup_of(view, actor, target, 0)
        net = matchup.odds(self.declared_blows(view, actor, picks)[0])
        least = successes_needed(self.attack_type.kind, matchup.defender.sheet.strength)
        if not (works := net.at_least(least)):
            return ()
        direction, most = direction_away(view, actor, target, origin), max(net.damage)
        route = slide(view, target, direction, most)
        room = len(route.path)
        effects: list[Effect] = [Shift(target, route.path[min(least, room) - 1], works)] if room else []
        enough = next(squares for squares in range(least, most + 1) if slide(view, target, direction, squares) == route)
        at_the_end = forecast_shove(view, target, direction, enough, net.at_least(enough))
        effects += [one for one in at_the_end if not (isinstance(one, Shift) and one.target == target)]
        if self.attack_type.kind is BlowKind.THROW and room < most and not (route.plunges or view.terms.ground_acts):
            short = {squares - room: share for squares, share in net.damage.items() if squares >= max(least, room + 1)}
            impact = Odds(fsum(short.values()), {0: 1 - fsum(short.values()), **short})
            effects.append(Harm(target, impact, defeat_chance(view, target, impact), "hits an obstacle"))
        return tuple(effects)


class Trip(Touch):
    """A touch that knocks the target prone (UB-16)."""

    no_target = "no enemy in reach that is on its feet and has not just stood up"

    def allows(self, battle: Battle, actor: str, target: str) -> bool:
        return can_knock_prone(battle, target) and not battle.get(target, Impairments).prone


class Throw(Touch):
    """A touch that hurls the target away, prone (UB-17)."""

    no_target = "no enemy in reach that has not just stood up"

    def allows(self, battle: Battle, actor: str, target: str) -> bool:
        return can_knock_prone(battle, target)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        touch = super().forecast(battle, actor, picks)
        return Forecast((*touch.effects, *self.forced_move(battle, actor, picks)), touch.checks)


class Push(Touch, Charge):
    """A charge with a touch that drives the target back (UB-15)."""

    def effects(self, matchup: Matchup, blows: tuple[Blow, ...], hp: int) -> tuple[Effect, ...]:
        return ()

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        charge = super().forecast(battle, actor, picks)
        effects = (*self.forced_move(battle, actor, picks, charge.path[-1]), *charge.effects)
        return Forecast(effects, charge.checks, path=charge.path, risks=charge.risks)


class Grapple(Touch):
    """A touch that holds or pins the target (UB-18)."""

    no_target = "no enemy in reach that is free and small enough"

    def allows(self, battle: Battle, actor: str, target: str) -> bool:
        return can_hold(battle, actor, target)

    def effects(self, matchup: Matchup, blows: tuple[Blow, ...], hp: int) -> tuple[Effect, ...]:
        net = matchup.odds(blows[0])
        held = side_effect_forecast(matchup, "hold", net.at_least(1))
        pins = net.at_least(successes_to_pin(matchup.defender.sheet.strength))
        pinned = Deny(matchup.target, matchup.defender.passive_because != "pinned", pins, "pinned")
        return (held, pinned) if held else (pinned,)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        """Trying for a pin does not loosen the hold."""
        if battle.get(actor, Impairments).holding != picks[0]:
            release_hold(battle, actor)
        spend_manoeuvre(battle, actor)
        self.carry_out(battle, actor, picks)


class Escape(Manoeuvre):
    id = "escape"
    label = "Break free"
    help = "Win an opposed test of Strength to end the hold on you."
    group = "Wrestling"
    rule = "UB-18"
    purpose = Purpose.PREPARE

    def blocked(self, battle: Battle, actor: str) -> str | None:
        impairments = battle.get(actor, Impairments)
        return None if impairments.pinned and not battle.turn.acted else why_no_manoeuvre(battle, actor, False)

    def _pools(self, battle: Battle, actor: str) -> tuple[int, int]:
        holder = battle.get(actor, Impairments).holder
        return 2 * sheet_of(battle, actor).strength, 2 * sheet_of(battle, holder).strength

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        impairments, pools = battle.get(actor, Impairments), self._pools(battle, actor)
        regained = firepower(battle, actor, impairments.holder, 1) if impairments.pinned else 0.0
        free = Edge(actor, regained + 0.1, turns=2, chance=kit.chance(opposed_test, pools), label="free")
        return Forecast((free,), notes=(f"Strength: {pools[0]} dice against {pools[1]}",))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        holder, won = battle.get(actor, Impairments).holder, opposed_test(self._pools(battle, actor), battle.dice)
        battle.emit(Tried(actor, "break free of", won, holder, rule=self.rule, rolls=battle.dice.take()))
        if won:
            release_hold(battle, holder)


class AttackOnWeapon(RestrictedAttack):
    """An attack on the weapon that an enemy holds."""

    purpose = Purpose.CONTROL
    no_target = "no enemy in reach holds a weapon"

    def allows(self, battle: Battle, actor: str, target: str) -> bool:
        return equipment_of(battle, target).held_weapon is not None

    def effects(self, matchup: Matchup, blows: tuple[Blow, ...], hp: int) -> tuple[Effect, ...]:
        disarmed = side_effect_forecast(matchup, "drop", matchup.odds(blows[0]).at_least(1))
        return (disarmed,) if disarmed else ()


class ItemShot(AttackOnWeapon):
    """A called shot that knocks away or shatters a held weapon (UB-32)."""

    def blow(self, matchup: Matchup, extra: Modifiers) -> Blow:
        how, held = self.attack_type, matchup.equipment.held_weapon or UNARMED
        modifiers = (*weapon_dice(self.sheet, self.weapon), *how.modifiers(self.sheet, -held.size), *matchup.modifiers)
        return Blow(self.weapon, modifiers, how.rule, how.kind, least_defence=held.defence, verb=how.verb)


class Disarm(AttackOnWeapon):
    """Knocking a weapon away, or seizing it with bare hands (UB-19)."""

    def __init__(self, how: str, sheet: Sheet, weapon: Weapon) -> None:
        super().__init__(how, sheet, weapon)
        self.group = "Wrestling"

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if len(picks) == 1 and self.weapon == UNARMED:
            return Slot(kit.SlotKind.CHOICE, "The weapon", ("seize", "knock away"))
        return super().slot(battle, actor, picks)

    def extra_dice(self, view: Battle, actor: str, picks: Picks) -> Modifiers:
        return _SEIZING if picks[1:] == ("seize",) else ()

    def blow(self, matchup: Matchup, extra: Modifiers) -> Blow:
        how, two_handed = self.attack_type, (matchup.equipment.held_weapon or UNARMED).two_handed
        own = (*skill_dice(self.sheet, self.weapon.skill), *how.modifiers(self.sheet, 2 if two_handed else 0))
        kind = BlowKind.SEIZE if extra else how.kind
        return Blow(self.weapon, (*own, *extra, *matchup.modifiers), how.rule, kind, verb=how.verb)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        """A seized weapon goes into the hand, for better or worse."""
        disarming = super().forecast(battle, actor, picks)
        if not self.extra_dice(battle, actor, picks):
            return disarming
        matchup = matchup_of(battle, actor, picks[0], 0)
        weapons = ready_weapons(equipment_of(battle, actor))[0], matchup.equipment.held_weapon or UNARMED
        before, after = (plain_damage(self.sheet, weapon, matchup.defender) for weapon in weapons)
        works = matchup.odds(self.declared_blows(battle, actor, picks)[0]).at_least(1)
        armed = Edge(actor, after - before, turns=2, chance=works, label=weapons[1].name)
        return Forecast((*disarming.effects, armed), disarming.checks)
