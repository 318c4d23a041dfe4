"""Lasting areas: zones, which stay on the map, and auras, which move with their owner (S5-27)."""

import attrs

from arena.kit import Battle, Square
from arena.kit.grid import Mask, gap
from arena.kit.props import Prop, PropKind, add_prop
from arena.rulesets.srd5.apply_effects import Cause, apply_effects, first_this_turn
from arena.rulesets.srd5.conditions import end_effects
from arena.rulesets.srd5.effects import Effect, Power, Trait, Trigger
from arena.rulesets.srd5.profile import Profile, active_effects, mean_damage, profile, profile_of
from arena.rulesets.srd5.scaling import scaled
from arena.rulesets.srd5.state import ActiveEffect, ActiveEffects, Zone
from arena.rulesets.srd5.terms import SQUARE
from arena.rulesets.srd5.zone_kinds import ZONE_KINDS, zone_mask, zone_squares


def _affects(zone: Zone, me: Profile) -> bool:
    kind = ZONE_KINDS[zone.kind]
    grounded = kind.rough and not kind.obscures and zone.kind not in ("web", "swarm")
    return not (zone.kind == "web" and "web walker" in me.flags) and not (grounded and me.flies)


def rough_zones(battle: Battle, me: Profile) -> Mask:
    return zone_squares(battle, lambda zone: ZONE_KINDS[zone.kind].rough and _affects(zone, me))


def lay_zone(battle: Battle, cause: Cause, power: Power, effects: tuple[Effect, ...], area: tuple[Square, ...]) -> None:
    """One that a power `sustains` takes the place of the spell's old zone."""
    assert power.zone and cause.source
    for entity, zone in list(battle.all(Zone).items()) if power.sustains else ():
        if (zone.source, zone.cause) == (cause.source, cause.name):
            battle.erase(entity)
    kind = ZONE_KINDS[power.zone]
    entity = add_prop(
        battle, Prop(PropKind.ZONE, cause.name, kind.glyph, area, note=kind.note, burns=power.zone == "web")
    )
    lasting, turns = () if kind.strikes == ("cast",) else effects, None if cause.focused else power.lasts
    battle.put(entity, Zone(cause.source, cause.name, power.zone, lasting, turns))


def dispersed_by(battle: Battle, power: Power, area: tuple[Square, ...]) -> dict[str, Zone]:
    """The zones that it would end, by their entities."""
    zones = ((entity, zone) for entity, zone in battle.all(Zone).items() if zone.kind in power.disperses)
    return {entity: zone for entity, zone in zones if zone_mask(battle, entity) & battle.grid.mask(area)}


def zones_at(battle: Battle, who: str, square: Square, origin: Square | None = None) -> list[Zone]:
    """Those that would do something to it there, the most potent first. With an `origin`, for that step."""
    size, me, near = battle.units[who].size, profile(battle, who), battle.grid.near
    held_by = [one.cause for one in active_effects(battle, who)]
    found = []
    for entity, zone in battle.all(Zone).items():
        kind, mask = ZONE_KINDS[zone.kind], zone_mask(battle, entity)
        within = origin and mask & near[origin, size, 0] and "step" not in kind.strikes
        if zone.effects and mask & near[square, size, 0] and not within and _affects(zone, me):
            found += [] if kind.holds and zone.cause in held_by else [zone]
    return sorted(found, key=lambda zone: (-mean_damage(zone.effects), -zone.effects[0].dc))


def apply_zones(battle: Battle, who: str, moment: str, origin: Square | None = None) -> None:
    """Zones of one spell count as one. A zone strikes once a turn, apart from at the turn's end or at every step."""
    zones = zones_at(battle, who, battle.squares[who], origin) if who in battle.squares else []
    for zone in {zone.cause: zone for zone in reversed(zones)}.values():
        strikes, name = ZONE_KINDS[zone.kind].strikes, f"{zone.cause} (end)" if moment == "end" else zone.cause
        stepped = "step" in strikes and moment in ("walk", "moved")
        if stepped or (moment in strikes and (zone.kind == "silence" or first_this_turn(battle, who, name))):
            cause = Cause(zone.cause, zone.source, ("spell",), focused=zone.turns is None)
            apply_effects(battle, cause, zone.effects, [who])


def count_down_zones(battle: Battle, who: str, moment: str) -> None:
    """One without concentration lasts until the end of one of its source's turns, or until that leaves."""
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
    around = [(zone.source, zone.cause) for key, zone in battle.all(Zone).items() if body & zone_mask(battle, key)]

    def left(one: ActiveEffect) -> bool:
        if one.source and one.ends_on("leaving"):
            return not battle.standing(one.source) or battle.distance(who, one.source) > one.reach
        powers = profile_of(battle.sheets[one.source]).powers if one.source else ()
        held = any(power.zone and ZONE_KINDS[power.zone].holds for power in powers if power.name == one.cause)
        return held and (one.source, one.cause) not in around

    end_effects(battle, who, left)
