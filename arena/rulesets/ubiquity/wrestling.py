"""Attacks that do no damage of their own: touches, disarming, and shots at a held object."""

from arena.kit import (
    Battle,
    Deny,
    Edge,
    Forecast,
    Harm,
    Modifier,
    Odds,
    Picks,
    Purpose,
    Remove,
    Shift,
    Slot,
    SlotKind,
    Square,
    Tried,
    chance,
)
from arena.kit.forecasts import Effect, firepower
from arena.kit.grid import slide
from arena.rulesets.ubiquity.assault import needed, pins
from arena.rulesets.ubiquity.injury import can_hold, release
from arena.rulesets.ubiquity.kit import kit_of, ready
from arena.rulesets.ubiquity.manoeuvre import Manoeuvre, commit, no_manoeuvre
from arena.rulesets.ubiquity.outlook import Facing, facing, plain_damage, rider_effect
from arena.rulesets.ubiquity.pools import Blow, Kind, Modifiers, odds, oppose, opposed_test, skill_dice, weapon_dice
from arena.rulesets.ubiquity.riders import away, can_fell
from arena.rulesets.ubiquity.sheet import UNARMED, Sheet, Weapon
from arena.rulesets.ubiquity.state import Plight, sheet_of
from arena.rulesets.ubiquity.strikes import Charge, Choosy
from arena.rulesets.ubiquity.techniques import Technique

_FOUR_LEGS = (Modifier(-2, "four legs or more", "UB-7"),)
_SEIZING = (Modifier(0, "seizing it", "UB-19"),)


def _net(face: Facing, blow: Blow) -> Odds:
    return odds(oppose(blow, face.other, face.guard)[0])


class Touch(Choosy):
    """UB-7."""

    purpose = Purpose.CONTROL

    def __init__(self, technique: Technique, sheet: Sheet, weapon: Weapon = UNARMED) -> None:
        super().__init__(technique, sheet, weapon)
        self.variant, self.label, self.group = "", technique.name.capitalize(), "Wrestling"

    def blow(self, face: Facing, extra: Modifiers) -> Blow:
        how, legs = self.technique, _FOUR_LEGS if face.other.legs >= 4 else ()
        return Blow(
            UNARMED, (*skill_dice(self.sheet, "brawl"), *legs, *face.modifiers), how.rule, how.kind, verb=how.verb
        )

    def effects(self, face: Facing, blows: tuple[Blow, ...], hp: int) -> tuple[Effect, ...]:
        works = _net(face, blows[0]).at_least(needed(self.technique.kind, face.other.strength))
        return (Deny(face.target, 1 if face.fellable else 0, works, "prone"),)

    def flight(self, view: Battle, actor: str, picks: Picks, origin: Square | None = None) -> tuple[Effect, ...]:
        """Where a push or a throw is likeliest to leave the target, and what it may meet on the way."""
        target = picks[0]
        face = facing(view, actor, target, 0)
        net = _net(face, self.declared(view, actor, picks)[0])
        least = needed(self.technique.kind, face.other.strength)
        if not (works := net.at_least(least)):
            return ()
        route = slide(view, target, away(view, actor, target, origin), max(net.damage))
        room = len(route.path)
        effects: list[Effect] = [Shift(target, route.path[min(least, room) - 1], works)] if room else []
        if route.plunges:
            effects.append(Remove(target, net.at_least(max(least, room + 1)), "into the chasm"))
        elif self.technique.kind is Kind.THROW and room < max(net.damage):
            short = {squares - room: share for squares, share in net.damage.items() if squares >= max(least, room + 1)}
            impact = Odds(sum(short.values()), {0: 1 - sum(short.values()), **short})
            down = impact.at_least(min(view.health[target].hp, 2 * face.other.body) + 1)
            effects.append(Harm(target, impact, down, "hits an obstacle"))
        return tuple(effects)


class Trip(Touch):
    nobody = "no enemy in reach that is on its feet and has not just stood up"

    def targets(self, battle: Battle, actor: str) -> tuple[str, ...]:
        near = super().targets(battle, actor)
        return tuple([who for who in near if can_fell(battle, who) and not battle.get(who, Plight).prone])


class Throw(Touch):
    nobody = "no enemy in reach that has not just stood up"

    def targets(self, battle: Battle, actor: str) -> tuple[str, ...]:
        return tuple([who for who in super().targets(battle, actor) if can_fell(battle, who)])

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        touch = super().forecast(battle, actor, picks)
        return Forecast((*touch.effects, *self.flight(battle, actor, picks)), touch.checks)


class Push(Touch, Charge):
    def effects(self, face: Facing, blows: tuple[Blow, ...], hp: int) -> tuple[Effect, ...]:
        return ()

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        rush = super().forecast(battle, actor, picks)
        effects = (*self.flight(battle, actor, picks, rush.path[-1]), *rush.effects)
        return Forecast(effects, rush.checks, path=rush.path, risks=rush.risks)


class Grapple(Touch):
    nobody = "no enemy in reach that is free and small enough"

    def targets(self, battle: Battle, actor: str) -> tuple[str, ...]:
        return tuple([who for who in super().targets(battle, actor) if can_hold(battle, actor, who)])

    def effects(self, face: Facing, blows: tuple[Blow, ...], hp: int) -> tuple[Effect, ...]:
        net = _net(face, blows[0])
        held = rider_effect(face, "hold", net.at_least(1))
        pinned = Deny(face.target, face.guard.bare != "pinned", net.at_least(pins(face.other.strength)), "pinned")
        return (held, pinned) if held else (pinned,)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        """Trying for a pin does not loosen the hold."""
        if battle.get(actor, Plight).holding != picks[0]:
            release(battle, actor)
        commit(battle, actor)
        self.carry_out(battle, actor, picks)


class Escape(Manoeuvre):
    id = "escape"
    label = "Break free"
    help = "Win an opposed test of Strength to end the hold on you."
    group = "Wrestling"
    rule = "UB-18"
    purpose = Purpose.PREPARE

    def blocked(self, battle: Battle, actor: str) -> str | None:
        plight = battle.get(actor, Plight)
        return None if plight.pinned and not battle.turn.acted else no_manoeuvre(battle, actor, False)

    def _pools(self, battle: Battle, actor: str) -> tuple[int, int]:
        return 2 * sheet_of(battle, actor).strength, 2 * sheet_of(battle, battle.get(actor, Plight).holder).strength

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        plight, pools = battle.get(actor, Plight), self._pools(battle, actor)
        regained = firepower(battle, actor, plight.holder, 1) if plight.pinned else 0.0
        free = Edge(actor, regained + 0.1, turns=2, chance=chance(opposed_test, pools), label="free")
        return Forecast((free,), notes=(f"Strength: {pools[0]} dice against {pools[1]}",))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        holder, won = battle.get(actor, Plight).holder, opposed_test(self._pools(battle, actor), battle.dice)
        battle.emit(Tried(actor, "break free of", won, holder, rule=self.rule, rolls=battle.dice.take()))
        if won:
            release(battle, holder)


class AtWeapon(Choosy):
    purpose = Purpose.CONTROL
    nobody = "no enemy in reach holds a weapon"

    def targets(self, battle: Battle, actor: str) -> tuple[str, ...]:
        return tuple([who for who in super().targets(battle, actor) if kit_of(battle, who).grip])

    def effects(self, face: Facing, blows: tuple[Blow, ...], hp: int) -> tuple[Effect, ...]:
        disarmed = rider_effect(face, "drop", _net(face, blows[0]).at_least(1))
        return (disarmed,) if disarmed else ()


class ItemShot(AtWeapon):
    def blow(self, face: Facing, extra: Modifiers) -> Blow:
        how, held = self.technique, face.kit.grip or UNARMED
        modifiers = (*weapon_dice(self.sheet, self.weapon), *how.modifiers(self.sheet, -held.size), *face.modifiers)
        return Blow(self.weapon, modifiers, how.rule, how.kind, least_defence=held.defence, verb=how.verb)


class Disarm(AtWeapon):
    def __init__(self, technique: Technique, sheet: Sheet, weapon: Weapon) -> None:
        super().__init__(technique, sheet, weapon)
        self.group = "Wrestling"

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if len(picks) == 1 and self.weapon == UNARMED:
            return Slot(SlotKind.CHOICE, "The weapon", ("seize", "knock away"))
        return super().slot(battle, actor, picks)

    def extra(self, view: Battle, actor: str, picks: Picks) -> Modifiers:
        return _SEIZING if picks[1:] == ("seize",) else ()

    def blow(self, face: Facing, extra: Modifiers) -> Blow:
        how, two_handed = self.technique, (face.kit.grip or UNARMED).two_handed
        own = (*skill_dice(self.sheet, self.weapon.skill), *how.modifiers(self.sheet, 2 * two_handed))
        kind = Kind.SEIZE if extra else how.kind
        return Blow(self.weapon, (*own, *extra, *face.modifiers), how.rule, kind, verb=how.verb)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        """A seized weapon goes into the hand, for better or worse."""
        disarming = super().forecast(battle, actor, picks)
        if not self.extra(battle, actor, picks):
            return disarming
        face = facing(battle, actor, picks[0], 0)
        weapons = ready(kit_of(battle, actor))[0], face.kit.grip or UNARMED
        before, after = (plain_damage(self.sheet, weapon, face.other, face.guard) for weapon in weapons)
        works = _net(face, self.declared(battle, actor, picks)[0]).at_least(1)
        armed = Edge(actor, after - before, turns=2, chance=works, label=weapons[1].name)
        return Forecast((*disarming.effects, armed), disarming.checks)
