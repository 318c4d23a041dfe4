"""Movement: what is left of it, what a step provokes (S5-22) or drags (S5-19), and moving out of turn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import attrs

from arena.kit import (
    Action,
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
from arena.rulesets.srd5.afflictions import break_stretched_holds, lift
from arena.rulesets.srd5.attacks import Reprisal
from arena.rulesets.srd5.befall import Cause, befall
from arena.rulesets.srd5.economy import FREE, feet_left
from arena.rulesets.srd5.effects import Attack, Power
from arena.rulesets.srd5.ledger import Economy, Once, Readied, Round, Unhindered, Zone
from arena.rulesets.srd5.profile import Profile, afflictions, captives, profile, reach_of
from arena.rulesets.srd5.senses import dreaded, flush_out, sees
from arena.rulesets.srd5.threat import attack_mean
from arena.rulesets.srd5.triggers import tripped_by_move
from arena.rulesets.srd5.words import SQUARE

if TYPE_CHECKING:
    from arena.kit import Battle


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
    for source in dreaded(battle, who) if "afraid" in me.flags else ():
        size, (x, y) = battle.units[who].size, battle.squares[source]
        corner, side = (x - size + 1, y - size + 1), battle.units[source].size + size - 1
        barred |= battle.grid.near[corner, side, max(0, battle.distance(who, source) - 1)]
    return Movement(points, points, why, int(me.prone), 1 + dragging, _rough(battle, who, me), barred=barred)


def _rough(battle: Battle, who: str, me: Profile) -> Mask:
    if battle.units[who].flying or "sure stride" in me.flags:
        return 0
    zones = [entity for entity, zone in battle.all(Zone).items() if zone.kind != "lingering" and _bothers(zone, me)]
    return battle.grid.mask(square for entity in zones for square in battle.all(Prop)[entity].squares)


def _bothers(zone: Zone, me: Profile) -> bool:
    return zone.kind != "web" or "web walker" not in me.flags


def zones_at(battle: Battle, who: str, square: Square) -> list[Zone]:
    """Those that would do something to it there."""
    body, me = battle.grid.near[square, battle.units[who].size, 0], profile(battle, who)
    return [
        zone
        for entity, zone in battle.all(Zone).items()
        if zone.effects and _bothers(zone, me) and body & battle.grid.mask(battle.all(Prop)[entity].squares)
        if not any(one.cause == zone.cause for one in afflictions(battle, who))
    ]


def brave_zones(battle: Battle, who: str) -> None:
    """On starting its turn in one, or entering it: once a turn."""
    for zone in zones_at(battle, who, battle.squares[who]):
        if zone.cause not in (used := battle.get(who, Once).used):
            battle.put(who, Once((*used, zone.cause)))
            befall(battle, Cause(zone.cause, zone.source, ("spell",), focused=True), zone.effects, [who])


def provoked(battle: Battle, who: str, origin: Square, to: Square) -> list[tuple[str, list[Attack]]]:
    """The enemies whose reach the step leaves, each with the weapons whose reach that is."""
    if (who == battle.turn.actor and battle.get(who, Economy).disengaged) or who in battle.all(Unhindered):
        return []
    found, units, size = [], battle.units, battle.units[who].size
    for foe, before in battle.ranges(who, origin).items():
        if before > (them := profile(battle, foe)).reach:
            continue
        if (after := gap(to, size, battle.squares[foe], units[foe].size)) <= before:
            continue
        if not them.reacts or battle.get(foe, Round).reacted or "flyby" in profile(battle, who).flags:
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
class Provoked(Reaction, tag="srd5.Provoked"):
    target: str
    weapons: tuple[str, ...]

    def open(self, battle: Battle) -> bool:
        return battle.standing(self.who) and battle.standing(self.target) and bool(self.responses(battle))

    def prompt(self, name: Names) -> str:
        return f"{name(self.target)} is leaving {name(self.who)}'s reach."

    def responses(self, battle: Battle) -> Sequence[Action]:
        weapons = (attack for attack in profile(battle, self.who).melee if attack.name in self.weapons)
        reprisals = (Reprisal(attack, self.target) for attack in weapons)
        return [one for one in reprisals if not one.blocked(battle, self.who) and one.targets(battle, self.who)]


def before_step(battle: Battle, who: str, to: Square) -> Sequence[Step]:
    threats = provoked(battle, who, battle.squares[who], to)
    return [Provoked(foe, who, tuple(attack.name for attack in weapons)) for foe, weapons in threats]


def after_step(battle: Battle, who: str, origin: Square) -> Sequence[Step]:
    steps: list[Step] = []
    if battle.all(Hidden):
        flush_out(battle)
    if captives(battle, who) or (battle.stores.get(Zone) and zones_at(battle, who, battle.squares[who])):
        steps.append(Wake(who, origin))
    if battle.all(Readied):
        steps += tripped_by_move(battle, who, origin)
    return steps


@attrs.frozen
class Wake(Step, tag="srd5.Wake"):
    """What a step pulls along or blunders into."""

    who: str
    origin: Square

    def run(self, battle: Battle) -> None:
        who = self.who
        for captive in captives(battle, who) if battle.standing(who) else ():
            if square := self._behind(battle, captive):
                relocate(battle, captive, square)
        if battle.standing(who):
            brave_zones(battle, who)

    def _behind(self, battle: Battle, captive: str) -> Square | None:
        """The square that was left or, if the captive does not fit there, the nearest to it beside the holder."""
        unit, (x, y), (left_x, left_y) = battle.units[captive], battle.squares[self.who], self.origin
        beside = ring((x - unit.size + 1, y - unit.size + 1), battle.units[self.who].size + unit.size - 1)
        free = (square for square in beside if fits(battle, unit, square))
        return min(free, key=lambda at: abs(at[0] - left_x) + abs(at[1] - left_y), default=None)


def displaced(battle: Battle, who: str) -> None:
    flush_out(battle)
    _leave_zones(battle, who)
    battle.push(Parting())
    if battle.all(Readied) and who == battle.turn.actor:
        battle.push(*tripped_by_move(battle, who, None))


def _leave_zones(battle: Battle, who: str) -> None:
    """A web holds only what is in it."""
    body = battle.grid.near[battle.squares[who], battle.units[who].size, 0]
    zones, places = battle.all(Zone), battle.all(Prop)
    left = [
        (zone.source, zone.cause) for key, zone in zones.items() if not body & battle.grid.mask(places[key].squares)
    ]
    lift(battle, who, lambda one: (one.source, one.cause) in left)


@attrs.frozen
class Parting(Step, tag="srd5.Parting"):
    """Once everyone being moved has arrived."""

    def run(self, battle: Battle) -> None:
        break_stretched_holds(battle)


@attrs.frozen
class Halt(Step, tag="srd5.Halt"):
    who: str

    def run(self, battle: Battle) -> None:
        battle.drop(self.who, Unhindered)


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
            battle.put(who, Unhindered())
        battle.push(Walk(who, self._reach(battle.known(), who).path(to), paid=False), Halt(who))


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
class Withdrawal(Reaction, tag="srd5.Withdrawal"):
    """The move that a power allows after its effects."""

    feet: int

    def open(self, battle: Battle) -> bool:
        return battle.standing(self.who) and bool(Reach(battle, self.who, movement(battle, self.who, self.feet)))

    def prompt(self, name: Names) -> str:
        return f"{name(self.who)} can now move."

    def responses(self, battle: Battle) -> Sequence[Action]:
        return (Reposition(self.feet),)
