"""Movement: what is left of it, what a step provokes (S5-22) or drags (S5-19), and moving out of turn."""

from collections.abc import Sequence

import attrs

from arena.kit import (
    Action,
    Battle,
    Did,
    Forecast,
    Movement,
    Names,
    Picks,
    Purpose,
    Reach,
    Reaction,
    Risk,
    Shift,
    Slot,
    SlotKind,
    Square,
    Step,
    Walk,
    areas,
    ring,
)
from arena.kit.grid import DOOR, Mask, fits, free_movement, gap, relocate, taken
from arena.kit.props import Prop
from arena.kit.state import Hidden
from arena.rulesets.srd5.apply_effects import Cause, apply_effects
from arena.rulesets.srd5.attacks import OpportunityAttack
from arena.rulesets.srd5.conditions import end_effects, end_parted_grapples
from arena.rulesets.srd5.economy import FREE, feet_left
from arena.rulesets.srd5.effects import Attack, Power
from arena.rulesets.srd5.profile import Profile, active_effects, captives, profile
from arena.rulesets.srd5.ready_triggers import triggered_by_move
from arena.rulesets.srd5.senses import fear_sources, reveal_exposed, sees
from arena.rulesets.srd5.state import ActionEconomy, ProvokesNothing, Readied, SinceLastTurn, UsedThisTurn, Zone
from arena.rulesets.srd5.terms import SQUARE
from arena.rulesets.srd5.threat import attack_mean
from arena.rulesets.srd5.weapons import reach_of


def movement(battle: Battle, who: str, feet: int | None = None) -> Movement:
    """What is left of its turn's, or of some feet given out of turn."""
    me = profile(battle, who)
    points = (feet_left(battle, who, me) if feet is None else feet * bool(me.speed)) // SQUARE
    dragged = captives(battle, who)
    if not (me.states or dragged or battle.all(Zone)):
        return free_movement(points)
    dragging = any(profile(battle, captive).size > me.size - 2 for captive in dragged)
    held = not me.speed and any("still" in state.flags for state in me.states)
    why = f"{me.named('still')}: speed 0" if held else "no movement left"
    barred = 0
    for source in fear_sources(battle, who) if "afraid" in me.flags else ():
        size, (x, y) = battle.units[who].size, battle.squares[source]
        corner, side = (x - size + 1, y - size + 1), battle.units[source].size + size - 1
        barred |= battle.grid.near[corner, side, max(0, battle.distance(who, source) - 1)]
    return Movement(points, points, why, int(me.prone), 1 + dragging, _rough(battle, who, me), barred=barred)


def _rough(battle: Battle, who: str, me: Profile) -> Mask:
    if battle.units[who].flying or "sure stride" in me.flags:
        return 0
    zones = [entity for entity, zone in battle.all(Zone).items() if zone.kind != "lingering" and _affects(zone, me)]
    return battle.grid.mask(square for entity in zones for square in battle.all(Prop)[entity].squares)


def _affects(zone: Zone, me: Profile) -> bool:
    return zone.kind != "web" or "web walker" not in me.flags


def zones_at(battle: Battle, who: str, square: Square) -> list[Zone]:
    """Those that would do something to it there."""
    body, me = battle.grid.near[square, battle.units[who].size, 0], profile(battle, who)
    return [
        zone
        for entity, zone in battle.all(Zone).items()
        if zone.effects and _affects(zone, me) and body & battle.grid.mask(battle.all(Prop)[entity].squares)
        if not any(one.cause == zone.cause for one in active_effects(battle, who))
    ]


def apply_zones(battle: Battle, who: str) -> None:
    """On starting its turn in one, or entering it: once a turn."""
    for zone in zones_at(battle, who, battle.squares[who]):
        if zone.cause not in (used := battle.get(who, UsedThisTurn).used):
            battle.put(who, UsedThisTurn((*used, zone.cause)))
            apply_effects(battle, Cause(zone.cause, zone.source, ("spell",), focused=True), zone.effects, [who])


def provoked(battle: Battle, who: str, origin: Square, to: Square) -> list[tuple[str, list[Attack]]]:
    """The enemies whose reach the step leaves, each with the weapons whose reach that is."""
    if (who == battle.turn.actor and battle.get(who, ActionEconomy).disengaged) or who in battle.all(ProvokesNothing):
        return []
    found, units, size = [], battle.units, battle.units[who].size
    for foe, before in battle.ranges(who, origin).items():
        if before > (them := profile(battle, foe)).reach:
            continue
        if (after := gap(to, size, battle.squares[foe], units[foe].size)) <= before:
            continue
        if not them.reacts or battle.get(foe, SinceLastTurn).reacted or "flyby" in profile(battle, who).flags:
            continue
        weapons = [attack for attack in them.melee if before <= reach_of(attack) < after]
        if weapons and sees(battle, foe, who) and foe not in captives(battle, who):
            found.append((foe, weapons))
    return found


def step_risk(battle: Battle, who: str, origin: Square, to: Square) -> Risk | None:
    if threats := provoked(battle, who, origin, to):
        me = profile(battle, who)
        damage = sum(max(attack_mean(one, profile(battle, foe), me, 1) for one in weapons) for foe, weapons in threats)
        return Risk(f"provokes {' and '.join(battle.name(foe) for foe, _ in threats)}", "S5-22", damage=damage)
    if battle.all(Zone) and (zones := zones_at(battle, who, to)) and not zones_at(battle, who, origin):
        return Risk(f"enters {zones[0].cause}", "S5-27", stop=0.5)
    return None


@attrs.frozen
class OpportunityAttackChance(Reaction, tag="srd5.Provoked"):
    """An enemy is leaving its reach (S5-22)."""

    target: str
    weapons: tuple[str, ...]

    def open(self, battle: Battle) -> bool:
        return battle.standing(self.who) and battle.standing(self.target) and bool(self.responses(battle))

    def prompt(self, name: Names) -> str:
        return f"{name(self.target)} is leaving {name(self.who)}'s reach."

    def responses(self, battle: Battle) -> Sequence[Action]:
        weapons = (attack for attack in profile(battle, self.who).melee if attack.name in self.weapons)
        attacks = (OpportunityAttack(attack, self.target) for attack in weapons)
        return [one for one in attacks if not one.blocked(battle, self.who) and one.targets(battle, self.who)]


def before_step(battle: Battle, who: str, to: Square) -> Sequence[Step]:
    threats = provoked(battle, who, battle.squares[who], to)
    return [OpportunityAttackChance(foe, who, tuple(attack.name for attack in weapons)) for foe, weapons in threats]


def after_step(battle: Battle, who: str, origin: Square) -> Sequence[Step]:
    steps: list[Step] = []
    if battle.all(Hidden):
        reveal_exposed(battle)
    if captives(battle, who) or (battle.stores.get(Zone) and zones_at(battle, who, battle.squares[who])):
        steps.append(AfterStep(who, origin))
    if battle.all(Readied):
        steps += triggered_by_move(battle, who, origin)
    return steps


@attrs.frozen
class AfterStep(Step, tag="srd5.Wake"):
    """What follows a step: captives are dragged along, and zones take effect."""

    who: str
    origin: Square

    def run(self, battle: Battle) -> None:
        who = self.who
        for captive in captives(battle, who) if battle.standing(who) else ():
            if square := self._behind(battle, captive):
                relocate(battle, captive, square)
        if battle.standing(who):
            apply_zones(battle, who)

    def _behind(self, battle: Battle, captive: str) -> Square | None:
        """The square that was left or, if the captive does not fit there, the nearest to it beside the holder."""
        unit, (x, y), (left_x, left_y) = battle.units[captive], battle.squares[self.who], self.origin
        beside = ring((x - unit.size + 1, y - unit.size + 1), battle.units[self.who].size + unit.size - 1)
        free = (square for square in beside if fits(battle, unit, square))
        return min(free, key=lambda at: abs(at[0] - left_x) + abs(at[1] - left_y), default=None)


def displaced(battle: Battle, who: str) -> None:
    reveal_exposed(battle)
    _leave_zones(battle, who)
    battle.push(CheckGrapples())
    if battle.all(Readied) and who == battle.turn.actor:
        battle.push(*triggered_by_move(battle, who, None))


def _leave_zones(battle: Battle, who: str) -> None:
    """A web holds only what is in it."""
    body = battle.grid.near[battle.squares[who], battle.units[who].size, 0]
    zones, places = battle.all(Zone), battle.all(Prop)
    left = [
        (zone.source, zone.cause) for key, zone in zones.items() if not body & battle.grid.mask(places[key].squares)
    ]
    end_effects(battle, who, lambda one: (one.source, one.cause) in left)


@attrs.frozen
class CheckGrapples(Step, tag="srd5.Parting"):
    """Ends the grapples that a move has broken, once everyone being moved has arrived."""

    def run(self, battle: Battle) -> None:
        end_parted_grapples(battle)


@attrs.frozen
class EndUnprovokingMove(Step, tag="srd5.Halt"):
    """The end of a move that provoked nothing."""

    who: str

    def run(self, battle: Battle) -> None:
        battle.drop(self.who, ProvokesNothing)


class Relocation:
    """The part of a power that is a teleport or a move of its own."""

    def __init__(self, power: Power) -> None:
        self.power = power

    def _reach(self, battle: Battle, who: str) -> Reach:
        return Reach(battle, who, movement(battle, who, self.power.move))

    def slot(self, battle: Battle, who: str) -> Slot:
        grid, unit, here = battle.grid, battle.units[who], battle.squares[who]
        if self.power.teleport:
            seen = areas.in_sight(grid, here, self.power.teleport // SQUARE, unit.size).mask
            filled = taken(battle, who) | grid.where[DOOR]
            ground = grid.grounds[unit.size, unit.flying].open & ~movement(battle, who).barred
            clear = grid.squares(seen & ground & ~grid.bit(here) & ~filled)
            spots = clear if unit.size == 1 else [at for at in clear if not grid.near[at, unit.size, 0] & filled]
            return Slot(SlotKind.SQUARE, "Appear at", spots, "no free square in sight")
        reach = self._reach(battle, who)
        if self.power.moving != "closer":
            return Slot(SlotKind.SQUARE, "Move to", reach, "nowhere to go")
        foes = [(battle.squares[foe], battle.units[foe].size) for foe in battle.enemies(who)]
        closer = [at for at in reach if any(gap(at, unit.size, *foe) < gap(here, unit.size, *foe) for foe in foes)]
        return Slot(SlotKind.SQUARE, "Move to", closer, "no enemy in sight to close on")

    def forecast(self, battle: Battle, who: str, to: Square) -> Forecast:
        if self.power.teleport:
            return Forecast((Shift(who, to),))
        reach = self._reach(battle, who)
        risks = () if self.power.moving == "unprovoking" else reach.risks(reach.path(to))
        return Forecast((Shift(who, to),), path=reach.path(to), risks=risks)

    def perform(self, battle: Battle, who: str, to: Square) -> None:
        if self.power.teleport:
            relocate(battle, who, to)
            return
        if self.power.moving == "unprovoking":
            battle.put(who, ProvokesNothing())
        battle.push(Walk(who, self._reach(battle.known(), who).path(to), paid=False), EndUnprovokingMove(who))


class Reposition(Action):
    """A move that is not part of the turn's own."""

    id = "reposition"
    label = "Move"
    group = "Reactions"
    purpose = Purpose.TRAVEL
    rule = "S5-15"
    cost = FREE

    def __init__(self, feet: int) -> None:
        self.relocation, self.help = Relocation(Power("move", move=max(1, feet))), f"Move up to {feet} feet."

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None if picks else self.relocation.slot(battle, actor)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return self.relocation.forecast(battle, actor, picks[0])

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.emit(Did(actor, "moves out of turn", rule=self.rule))
        self.relocation.perform(battle, actor, picks[0])


@attrs.frozen
class MoveAfterPower(Reaction, tag="srd5.Withdrawal"):
    """The move that a power allows after its effects."""

    feet: int

    def open(self, battle: Battle) -> bool:
        return battle.standing(self.who) and bool(Reach(battle, self.who, movement(battle, self.who, self.feet)))

    def prompt(self, name: Names) -> str:
        return f"{name(self.who)} can now move."

    def responses(self, battle: Battle) -> Sequence[Action]:
        return (Reposition(self.feet),)
