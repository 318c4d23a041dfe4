"""Movement: what is left of it, what a step provokes (S5-22) or drags (S5-19), and moving out of turn."""

from collections.abc import Sequence
from math import fsum

import attrs

from arena.kit import (
    Action,
    Battle,
    Movement,
    Names,
    Reach,
    Reaction,
    Risk,
    Square,
    Step,
    ring,
)
from arena.kit.grid import SHALLOWS, Mask, Path, fits, free_movement, gap, relocate
from arena.kit.state import Down, Hidden
from arena.rulesets.srd5.apply_effects import fire_trigger
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.attacks import OpportunityAttack
from arena.rulesets.srd5.conditions import add_conditions, cure, end_parted_grapples
from arena.rulesets.srd5.economy import feet_left
from arena.rulesets.srd5.effects import condition_named
from arena.rulesets.srd5.monster_traits.attaching import attached_to
from arena.rulesets.srd5.monster_traits.swallowing import cut_off
from arena.rulesets.srd5.profile import Profile, active_effects, anyone_has, captives, mean_damage, profile
from arena.rulesets.srd5.ready_triggers import triggered_by_move
from arena.rulesets.srd5.senses import fear_sources, reveal_exposed, sees
from arena.rulesets.srd5.state import ActionEconomy, ActiveEffect, ProvokesNothing, Readied, SinceLastTurn, Zone
from arena.rulesets.srd5.terms import SQUARE
from arena.rulesets.srd5.threat import attack_mean
from arena.rulesets.srd5.weapons import reach_of
from arena.rulesets.srd5.zone_kinds import zone_squares
from arena.rulesets.srd5.zones import apply_auras, apply_zones, auras_at, end_what_it_left, rough_zones, zones_at


def movement(battle: Battle, who: str, feet: int | None = None) -> Movement:
    """What is left of its turn's, or of some feet given out of turn."""
    me = profile(battle, who)
    points = (feet_left(battle, who, me) if feet is None else feet if me.speed else 0) // SQUARE
    dragged, rough = captives(battle, who), _difficult(battle, who, me, points) if points else 0
    risky = zone_squares(battle, lambda zone: zone.effects) if battle.all(Zone) else 0
    if not (me.states or dragged):
        return Movement(points, points, rough=rough, risky=risky) if rough or risky else free_movement(points)
    loads = (profile(battle, captive) for captive in dragged if "abductor" not in me.flags)
    dragging = any(load.size > me.size - 2 and not load.cut_off_by for load in loads)
    held = not me.speed and any("still" in state.flags for state in me.states)
    why = f"{me.named('still')}: speed 0" if held else "no movement left"
    barred = 0
    for source in [
        one for flag in ("afraid", "fleeing") if flag in me.flags for one in fear_sources(battle, who, flag)
    ]:
        size, (x, y) = battle.units[who].size, battle.squares[source]
        corner, side = (x - size + 1, y - size + 1), battle.units[source].size + size - 1
        barred |= battle.grid.near[corner, side, max(0, battle.distance(who, source) - 1)]
    return Movement(points, points, why, int(me.prone), 1 + dragging, rough, barred, risky)


def _difficult(battle: Battle, who: str, me: Profile, points: int) -> Mask:
    """S5-26: where a step would put some of it in a zone, or in another creature's square."""
    if who not in battle.squares or "sure stride" in me.flags:
        return 0
    unit, near = battle.units[who], battle.grid.near
    squares = battle.bodies(who) & ~battle.opposed(who)
    for fallen in battle.all(Down):
        if fallen in battle.squares and not unit.flying:
            squares |= near[battle.squares[fallen], battle.units[fallen].size, 0]
    if battle.all(Zone) and not unit.flying:
        squares |= rough_zones(battle, me)
    squares &= near[battle.squares[who], unit.full_size or unit.size, points]
    return battle.grid.grounds[unit.ground_key].covering(squares) if unit.full_size else squares


def flight_path(battle: Battle, who: str, feet: int) -> Path:
    """The way to the square within these feet that is farthest from what it flees. Empty if none is farther."""
    size = battle.units[who].size
    sources = [one.source for one in active_effects(battle, who) if any("fleeing" in each.flags for each in one.states)]
    bodies = [(battle.squares[one], battle.units[one].size) for one in sources if one and one in battle.squares]
    reach = Reach(battle, who, movement(battle, who, feet))

    def merit(square: Square) -> tuple[int, int]:
        return min((gap(square, size, *body) for body in bodies), default=0), -reach.costs[square]

    best = max([battle.squares[who], *reach], key=merit)
    return () if best == battle.squares[who] else reach.path(best)


def _update_squeezing(battle: Battle, who: str) -> None:
    unit, squeezing = battle.units[who], "squeezing" in profile(battle, who).conditions
    if unit.size < unit.full_size and not squeezing:
        add_conditions(battle, who, ActiveEffect((condition_named("squeezing"),)))
    elif squeezing and unit.size == unit.full_size:
        cure(battle, who, "squeezing")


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
        if weapons and sees(battle, foe, who) and foe not in _carried(battle, who) and not cut_off(battle, foe, who):
            found.append((foe, weapons))
    return found


def _carried(battle: Battle, who: str) -> list[str]:
    return captives(battle, who) + attached_to(battle, who)


def step_risk(battle: Battle, who: str, origin: Square, to: Square) -> Risk | None:
    if threats := provoked(battle, who, origin, to):
        me = profile(battle, who)
        damage = fsum(max(attack_mean(one, profile(battle, foe), me, 1) for one in weapons) for foe, weapons in threats)
        return Risk(f"provokes {' and '.join(battle.name(foe) for foe, _ in threats)}", "S5-22", damage=damage)
    if battle.all(Zone) and (zones := zones_at(battle, who, to, origin)):
        effects = zones[0].effects
        stop = 0.5 if any(effect.conditions for effect in effects) else 0.0
        damage = mean_damage(effects) * (0.75 if effects[0].save else 1)
        return Risk(f"enters {zones[0].cause}", "S5-27", stop=stop, damage=damage)
    if anyone_has(battle, "aura") and (auras := auras_at(battle, who, to, origin)):
        return Risk(f"comes near {battle.name(auras[0][0])}", "S5-27", damage=0.75 * mean_damage(auras[0][2].effects))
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
    here, me = battle.squares[who], profile(battle, who)
    if battle.units[who].full_size:
        _update_squeezing(battle, who)
    entered = (battle.all(Zone) and zones_at(battle, who, here, origin)) or (
        anyone_has(battle, "aura") and auras_at(battle, who, here, origin)
    )
    if (
        entered
        or "wading" in me.triggers
        or "attached" in me.flags
        or captives(battle, who)
        or (me.states and (battle.all(Zone) or any(one.ends_on("leaving") for one in active_effects(battle, who))))
    ):
        steps.append(AfterStep(who, origin))
    if battle.all(Readied):
        steps += triggered_by_move(battle, who, origin)
    return steps


@attrs.frozen
class AfterStep(Step, tag="srd5.Wake"):
    """What follows a step: captives and those attached to it come along, and zones and auras take effect."""

    who: str
    origin: Square

    def run(self, battle: Battle) -> None:
        who = self.who
        size = battle.units[who].size
        riders = [
            one
            for one in attached_to(battle, who)
            if gap(self.origin, size, battle.squares[one], battle.units[one].size) <= 1
        ]
        for captive in (*captives(battle, who), *riders) if battle.standing(who) else ():
            if square := self._behind(battle, captive):
                relocate(battle, captive, square)
        if battle.standing(who):
            _wade(battle, who)
        if battle.standing(who):
            end_what_it_left(battle, who)
            apply_zones(battle, who, "walk" if who == battle.turn.actor else "moved", self.origin)
            apply_auras(battle, who, True, self.origin)

    def _behind(self, battle: Battle, captive: str) -> Square | None:
        """The square that was left or, if the captive does not fit there, the nearest to it beside the holder."""
        unit, (x, y), (left_x, left_y) = battle.units[captive], battle.squares[self.who], self.origin
        beside = ring((x - unit.size + 1, y - unit.size + 1), battle.units[self.who].size + unit.size - 1)
        free = (square for square in beside if fits(battle, unit, square))
        return min(free, key=lambda at: abs(at[0] - left_x) + abs(at[1] - left_y), default=None)


def _wade(battle: Battle, who: str) -> None:
    if any(battle.grid[square] is SHALLOWS for square in battle.body(who)):
        for trait, trigger in profile(battle, who).triggers.get("wading", ()):
            fire_trigger(battle, who, trait, trigger, who)


def displaced(battle: Battle, who: str) -> None:
    reveal_exposed(battle)
    end_what_it_left(battle, who)
    if battle.units[who].full_size:
        _update_squeezing(battle, who)
    battle.push(CheckGrapples())
    if battle.all(Zone) or anyone_has(battle, "aura"):
        battle.push(AfterDisplacement(who))
    if battle.all(Readied) and who == battle.turn.actor:
        battle.push(*triggered_by_move(battle, who, None))


@attrs.frozen
class AfterDisplacement(Step, tag="srd5.AfterDisplacement"):
    """The zones and auras that it has been pushed, dragged or teleported into."""

    who: str

    def run(self, battle: Battle) -> None:
        apply_zones(battle, self.who, "walk" if self.who == battle.turn.actor else "moved")
        apply_auras(battle, self.who, entering=True)


@attrs.frozen
class CheckGrapples(Step, tag="srd5.Parting"):
    """Ends the grapples that a move has broken, once everyone being moved has arrived."""

    def run(self, battle: Battle) -> None:
        end_parted_grapples(battle)
