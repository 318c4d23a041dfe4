"""Lasting areas: zones, which stay on the map, and auras, which move with their owner (S5-27)."""

import attrs

from arena.kit import Battle, Square
from arena.kit.grid import Mask, gap
from arena.kit.props import Prop
from arena.rulesets.srd5.apply_effects import Cause, apply_effects, first_this_turn
from arena.rulesets.srd5.conditions import end_effects
from arena.rulesets.srd5.effects import Trait, Trigger
from arena.rulesets.srd5.profile import Profile, active_effects, mean_damage, profile
from arena.rulesets.srd5.scaling import scaled
from arena.rulesets.srd5.state import ActiveEffect, ActiveEffects, Zone
from arena.rulesets.srd5.terms import SQUARE

_STRIKES = {"web": ("start", "walk"), "lingering": ("start", "walk", "moved"), "swarm": ("end", "walk", "moved")}
"""By kind of zone: as a turn starts or ends there, on coming in during one's turn, or on being moved in."""


def _mask(battle: Battle, entity: str) -> Mask:
    return battle.grid.mask(battle.all(Prop)[entity].squares)


def _affects(zone: Zone, me: Profile) -> bool:
    return zone.kind != "web" or "web walker" not in me.flags


def rough_zones(battle: Battle, me: Profile) -> Mask:
    mask = 0
    for entity, zone in battle.all(Zone).items():
        if zone.kind != "lingering" and _affects(zone, me):
            mask |= _mask(battle, entity)
    return mask


def zones_at(battle: Battle, who: str, square: Square, origin: Square | None = None) -> list[Zone]:
    """Those that would do something to it there, the most potent first, and that it was not in at `origin`."""
    size, me, near = battle.units[who].size, profile(battle, who), battle.grid.near
    held_by = [one.cause for one in active_effects(battle, who)]
    found = [
        zone
        for entity, zone in battle.all(Zone).items()
        if zone.effects and _affects(zone, me) and (zone.kind != "web" or zone.cause not in held_by)
        if (mask := _mask(battle, entity)) & near[square, size, 0] and not (origin and mask & near[origin, size, 0])
    ]
    return sorted(found, key=lambda zone: (-mean_damage(zone.effects), -zone.effects[0].dc))


def apply_zones(battle: Battle, who: str, moment: str, origin: Square | None = None) -> None:
    """Zones of one spell count as one. It strikes once a turn, and once more if it does so at a turn's end."""
    for zone in zones_at(battle, who, battle.squares[who], origin) if who in battle.squares else ():
        name = f"{zone.cause} (end)" if moment == "end" else zone.cause
        if moment in _STRIKES[zone.kind] and first_this_turn(battle, who, name):
            cause = Cause(zone.cause, zone.source, ("spell",), focused=zone.turns is None)
            apply_effects(battle, cause, zone.effects, [who])


def count_down_zones(battle: Battle, who: str, moment: str) -> None:
    """One without concentration lasts until the end of its source's next turn, or until that leaves."""
    for entity, zone in list(battle.all(Zone).items()):
        if zone.source == who and zone.turns is not None:
            if moment == "start":
                battle.put(entity, attrs.evolve(zone, turns=zone.turns - 1))
            elif zone.turns <= 0 or moment == "left":
                battle.erase(entity)


def auras_at(
    battle: Battle, who: str, square: Square, origin: Square | None = None
) -> list[tuple[str, Trait, Trigger]]:
    """Those that cover it there, with their owners, the most potent first. With an `origin`, those just entered."""
    found, size = [], battle.units[who].size
    for owner, at in battle.squares.items():
        for trait, aura in profile(battle, owner).triggers.get("aura", ()):
            if owner == who or not battle.standing(owner) or (aura.enemies_only and not battle.hostile(who, owner)):
                continue
            radius, their_size = aura.radius // SQUARE, battle.units[owner].size
            if origin and (not aura.on_entry or gap(origin, size, at, their_size) <= radius):
                continue
            if gap(square, size, at, their_size) <= radius and battle.grid.sees(square, at, size, their_size):
                found.append((owner, trait, aura))
    return sorted(found, key=lambda one: (-mean_damage(one[2].effects), -battle.sheets[one[0]].save_dc))


def apply_auras(battle: Battle, who: str, entering: bool = False, origin: Square | None = None) -> None:
    """Auras of one spell count as one, and strike once a turn. What lasts only inside one is always given."""
    for owner, trait, aura in auras_at(battle, who, battle.squares[who], origin) if who in battle.squares else ():
        if (entering and not aura.on_entry) or not battle.standing(owner):
            continue
        spell = next((one for one in active_effects(battle, owner) if one.magical and one.has(trait.name)), None)
        name = trait.name if spell else f"{trait.name} of {owner} {trait.triggers.index(aura)}"
        first = first_this_turn(battle, who, name)
        effects = [scaled(one, battle.sheets[owner]) for one in aura.effects if first or "leaving" in one.ends_on]
        focused = bool(spell and spell.focused and spell.source == owner)
        cause = Cause(trait.name, owner, ("spell",) if spell else (), reach=aura.radius // SQUARE)
        for effect in effects:
            apply_effects(battle, attrs.evolve(cause, focused=focused and "leaving" in effect.ends_on), [effect], [who])


def end_what_it_left(battle: Battle, who: str) -> None:
    """A web holds only what is in it, and some conditions last only inside their aura."""
    if who not in battle.all(ActiveEffects):
        return
    body = battle.grid.near[battle.squares[who], battle.units[who].size, 0]
    webs = [
        (zone.source, zone.cause)
        for key, zone in battle.all(Zone).items()
        if zone.kind == "web" and not body & _mask(battle, key)
    ]

    def left(one: ActiveEffect) -> bool:
        if one.source and one.ends_on("leaving"):
            return not battle.standing(one.source) or battle.distance(who, one.source) > one.reach
        return (one.source, one.cause) in webs

    end_effects(battle, who, left)
