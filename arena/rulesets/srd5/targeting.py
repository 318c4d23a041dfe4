"""Whom a power can be aimed at, and whom it then falls on (S5-27)."""

from collections.abc import Sequence

from arena.kit import Battle, Slot, SlotKind, Square, areas
from arena.kit.grid import gap
from arena.kit.state import Down, Out
from arena.rulesets.srd5.apply_effects import cured_by
from arena.rulesets.srd5.attacks import fallen_within, without_charmers
from arena.rulesets.srd5.damage import DYING, room_to_heal
from arena.rulesets.srd5.dispelling import spells_around, spells_on
from arena.rulesets.srd5.effects import Effect, Power
from arena.rulesets.srd5.monster_traits.swallowing import cut_off
from arena.rulesets.srd5.profile import can_affect, profile
from arena.rulesets.srd5.senses import perceives
from arena.rulesets.srd5.state import ActionEconomy
from arena.rulesets.srd5.terms import SQUARE
from arena.rulesets.srd5.threat import harmful


def aim_slot(battle: Battle, who: str, power: Power) -> Slot:
    """Where to put an area."""
    grid, square, size = battle.grid, battle.squares[who], battle.units[who].size
    if power.placed:
        return Slot(SlotKind.AREA, "Centre", areas.in_sight(grid, square, power.range // SQUARE, size))
    ahead = areas.in_sight(grid, square, power.span, size).mask & ~grid.near[square, size, 0]
    return Slot(SlotKind.AREA, "Aim at", grid.squares(ahead), "no room for it")


def candidates_for(battle: Battle, who: str, power: Power) -> list[str]:
    """Those in range on whom it would have some effect: enemies first, and the worst hurt of allies."""
    found = []
    if power.target in (None, "enemy", "anyone"):
        fallen = fallen_within(battle, who, power.span) if harmful(power) else []
        found = without_charmers(battle, who, battle.enemies_within(who, 1, power.span) + fallen)
        if power.sight or power.attack in (None, "unerring"):
            found = [other for other in found if perceives(battle, who, other)]
    if power.target in ("ally", "other", "anyone"):
        friends = [
            other
            for other in battle.squares
            if not battle.hostile(who, other) and (other != who or power.target != "other")
            if battle.distance(who, other) <= power.span and battle.in_line(who, other)
            if other == who or not power.sight or perceives(battle, who, other)
        ]
        found += sorted(friends, key=lambda other: battle.health[other].hp / max(1, battle.health[other].maximum))
    if power.beside_struck:
        found = [other for other in found if _beside_one_struck(battle, who, other)]
    if power.with_weapon:
        return found
    return [other for other in found if any(works_on(battle, who, effect, other) for effect in power.effects)]


def _beside_one_struck(battle: Battle, who: str, target: str) -> bool:
    """One that the attack has killed counts where it fell."""
    for struck in battle.get(who, ActionEconomy).struck:
        square = battle.squares.get(struck) or ((out := battle.find(struck, Out)) and out.square)
        if (
            square
            and struck != target
            and gap(square, battle.units[struck].size, battle.squares[target], battle.units[target].size) <= 1
        ):
            return True
    return False


def works_on(battle: Battle, who: str, effect: Effect, target: str) -> bool:
    if not can_affect(battle, effect.only, who, target) or cut_off(battle, who, target):
        return False
    if effect.damage or (effect.heal and room_to_heal(battle, target, effect.up_to_half)):
        return True
    if effect.cures and cured_by(effect, profile(battle, target)):
        return True
    if effect.max_hp or (effect.stabilises and battle.find(target, Down) == Down(DYING)):
        return True
    if effect.dispel and (spells_on(battle, target) or spells_around(battle, target)):
        return True
    does_more = effect.conditions or effect.temp_hp or effect.push or effect.slot or effect.actions
    mends = effect.heal or effect.cures or effect.stabilises or effect.dispel
    return battle.standing(target) and bool(does_more or not mends)


def caught_in(battle: Battle, who: str, power: Power, area: Sequence[Square], aim: Square | None) -> list[str]:
    """The creature aimed at first, then enemies."""
    caught = areas.caught(battle, area)
    if power.target in ("ally", "other", "enemy"):
        caught = [other for other in caught if battle.hostile(who, other) == (power.target == "enemy")]
    if power.target == "other" or not (power.placed or power.target == "ally"):
        caught = [other for other in caught if other != who]
    if power.evocation and "sculpt" in profile(battle, who).flags:
        friends = [other for other in caught if other != who and not battle.hostile(who, other)]
        caught = [other for other in caught if other not in friends[: 1 + (power.level or 0)]]
    aimed_at = battle.at(aim) if aim else None
    return sorted(caught, key=lambda other: (other != aimed_at, not battle.hostile(who, other)))


def close_together(battle: Battle, picked: Sequence[str], feet: int) -> list[str]:
    """Without any that is too far from one picked before it."""
    kept: list[str] = []
    for who in picked:
        if all(battle.distance(who, other) * SQUARE <= feet for other in kept):
            kept.append(who)
    return kept
