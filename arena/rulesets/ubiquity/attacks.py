"""Attacks on one target: plain, all-out, repeated, called, charging and aimed."""

from collections.abc import Collection
from functools import lru_cache

import attrs

from arena import kit
from arena.kit import Battle, Check, Did, Edge, Forecast, Harm, Modifier, Picks, Purpose, Shift, Slot, Spend, Walk
from arena.kit.forecasts import Effect, forecast_shove, one_of
from arena.kit.grid import Path
from arena.kit.state import Conditions, Down, per_state
from arena.rulesets.ubiquity.attack_steps import ResolveBlows, successes_needed
from arena.rulesets.ubiquity.attack_types import ATTACK_TYPES
from arena.rulesets.ubiquity.conditions import PARALYSED
from arena.rulesets.ubiquity.damage import DEAD_AT
from arena.rulesets.ubiquity.defences import DefenceReaction
from arena.rulesets.ubiquity.equipment import spend_rounds, why_not_loaded
from arena.rulesets.ubiquity.forecasts import Exposure, Matchup, exposure_of, matchup_of, stance_edge, wound_effects
from arena.rulesets.ubiquity.manoeuvre import Manoeuvre, path_beside, why_no_manoeuvre, why_no_running
from arena.rulesets.ubiquity.pools import Blow, Modifiers, weapon_dice
from arena.rulesets.ubiquity.sheet import Sheet, Weapon
from arena.rulesets.ubiquity.side_effects import KNOCK_BACK, SIDE_EFFECT_DAMAGE, direction_away
from arena.rulesets.ubiquity.state import Aiming, Impairments

ANY_DISTANCE = 9999
"""UB-6 has no greatest range."""
SHORTEST_CHARGE = 2
_SECOND_TURN = (Modifier(2, "a turn of aiming", "UB-28"),)


@per_state
def _target_slot(view: Battle, actor: str, span: tuple[int, int]) -> Slot:
    return one_of(view.enemies_within(actor, *span))


class Attack(Manoeuvre):
    """One type of attack with one weapon, at one enemy."""

    purpose = Purpose.ATTACK
    span: tuple[int, int]

    def __init__(self, how: str, sheet: Sheet, weapon: Weapon, milder: bool = False) -> None:
        self.attack_type = attack_type = ATTACK_TYPES[how]
        self.sheet, self.weapon, self.milder = sheet, weapon, milder
        self.id, self.variant, self.rule, self.help = attack_type.id, weapon.name, attack_type.rule, attack_type.help
        self.label = f"{attack_type.name.capitalize()} ({weapon.name})"
        self.group = "Called shots" if attack_type.called else "Attacks"
        self.passive, self.bonus = attack_type.passive, attack_type.bonus
        self.span = (1, ANY_DISTANCE if weapon.ranged else 1)
        self.damage_kind = "fire" if weapon.fire else "poison" if weapon.effect == "poison" else "impact"
        self.range = weapon.range if weapon.ranged else 0
        share = 0.0 if weapon.spare is None else attack_type.rounds / max(1, weapon.capacity + weapon.spare)
        self.spends = (Spend("ammo", attack_type.rounds, share),) if weapon.capacity else ()

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return why_no_manoeuvre(battle, actor) or why_not_loaded(battle, actor, self.weapon, self.attack_type.rounds)

    def targets(self, battle: Battle, actor: str) -> Collection[str]:
        return _target_slot(battle, actor, self.span).options

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None if picks else _target_slot(battle, actor, self.span)

    def extra_dice(self, view: Battle, actor: str, picks: Picks) -> Modifiers:
        """Dice that depend on more than the matchup."""
        return ()

    def blow(self, matchup: Matchup, extra: Modifiers) -> Blow:
        how, sheet = self.attack_type, self.sheet
        modifiers = (*weapon_dice(sheet, self.weapon), *how.modifiers(sheet), *extra, *matchup.modifiers)
        return Blow(self.weapon, modifiers, how.rule, how.kind, how.rider, "accuracy" in sheet.talents, 0, how.verb)

    def effects(self, matchup: Matchup, blows: tuple[Blow, ...], hp: int) -> tuple[Effect, ...]:
        return tuple(wound_effects(matchup, blows, hp))

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        matchup = matchup_of(battle, actor, picks[0], self.range)
        exposure = exposure_of(battle, actor) if self.passive or self.bonus else None
        found = _forecast(self, matchup, self.extra_dice(battle, actor, picks), exposure, battle.health[picks[0]].hp)
        if self.weapon.effect != "knock_back" or not found.harms:
            return found
        lands = max(0.0, found.harms[0].odds.at_least(SIDE_EFFECT_DAMAGE) - found.harms[0].defeat)
        thrown = forecast_shove(battle, picks[0], direction_away(battle, actor, picks[0]), KNOCK_BACK, lands)
        return attrs.evolve(found, effects=(*found.effects, *thrown))

    def declared_blows(self, view: Battle, actor: str, picks: Picks) -> tuple[Blow, ...]:
        """The blows, worked out from the actor's own view, so that the dice rolled are those that were shown."""
        return _blows(self, matchup_of(view, actor, picks[0], self.range), self.extra_dice(view, actor, picks))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        spend_rounds(battle, actor, self.weapon, self.attack_type.rounds)
        declare_blows(battle, actor, picks[0], self.declared_blows(battle.known(), actor, picks))


class RestrictedAttack(Attack):
    """An attack that only some enemies in its span are open to. A subclass says which in `allows`."""

    no_target: str
    """Why it cannot be made when it allows nobody."""

    def allows(self, battle: Battle, actor: str, target: str) -> bool:
        raise NotImplementedError

    def targets(self, battle: Battle, actor: str) -> Collection[str]:
        return [who for who in super().targets(battle, actor) if self.allows(battle, actor, who)]

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None if picks else one_of(self.targets(battle, actor), self.no_target)


def declare_blows(battle: Battle, actor: str, target: str, blows: tuple[Blow, ...]) -> None:
    battle.push(DefenceReaction(target, actor, blows), ResolveBlows(actor, target, blows))


@lru_cache(maxsize=4096)
def _interned_blow(blow: Blow) -> Blow:
    """One object for equal blows, which spares every later cache a comparison of their modifiers."""
    return blow


@lru_cache(maxsize=8192)
def _blows(attack: Attack, matchup: Matchup, extra: Modifiers) -> tuple[Blow, ...]:
    return (_interned_blow(attack.blow(matchup, extra)),) * attack.attack_type.blows


@lru_cache(maxsize=16384)
def _forecast(attack: Attack, matchup: Matchup, extra: Modifiers, exposure: Exposure | None, hp: int) -> Forecast:
    stance = [stance_edge(exposure, attack.passive, attack.bonus)] if exposure else []
    blows = _blows(attack, matchup, extra)
    effects = (*attack.effects(matchup, blows, hp), *stance, *attack.spends)
    checks = matchup.pools(blows[0]).checks
    if (margin := successes_needed(blows[0].kind, matchup.defender.sheet.strength)) > 1:
        checks = (*checks, Check("to beat its Strength,", margin, "win by {}"))
    return Forecast(effects, checks, ("rolled twice",) if len(blows) > 1 else ())


@per_state
def _charge_path(view: Battle, actor: str, target: str) -> Path:
    return path_beside(view, actor, view.squares[target], view.units[target].size, SHORTEST_CHARGE)


class Charge(RestrictedAttack):
    """A move and a blow as one manoeuvre (UB-14)."""

    cost = "whole turn"
    ends_move = True
    no_target = "no enemy at the end of a run of 2 squares or more"

    def __init__(self, how: str, sheet: Sheet, weapon: Weapon) -> None:
        super().__init__(how, sheet, weapon)
        self.span = (SHORTEST_CHARGE, max(SHORTEST_CHARGE, sheet.move + 1))

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if battle.turn.spent and not battle.turn.acted:
            return "the move is part of it, and you have moved"
        return why_no_manoeuvre(battle, actor) or why_no_running(battle, actor)

    def allows(self, battle: Battle, actor: str, target: str) -> bool:
        return bool(_charge_path(battle, actor, target))

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        path, blow = _charge_path(battle, actor, picks[0]), super().forecast(battle, actor, picks)
        risks = battle.reach(actor).risks(path)
        return Forecast((*blow.effects, Shift(actor, path[-1])), blow.checks, blow.notes, (), path, risks)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        super().carry_out(battle, actor, picks)
        battle.push(Walk(actor, _charge_path(battle.known(), actor, picks[0]), paid=False, heedless=True))


class AimedShot(Attack):
    """A shot without a move, which gains from a turn of aiming (UB-28)."""

    cost = "whole turn"
    ends_move = True

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return super().blocked(battle, actor) or ("you have moved" if battle.turn.spent else None)

    def resumes(self, battle: Battle, actor: str) -> bool:
        return battle.find(actor, Aiming) is not None

    def extra_dice(self, view: Battle, actor: str, picks: Picks) -> Modifiers:
        aiming = view.find(actor, Aiming)
        return _SECOND_TURN if aiming and aiming.target == picks[0] else ()


class Aim(Attack):
    """A turn spent aiming at one target (UB-28)."""

    purpose = Purpose.PREPARE

    def __init__(self, sheet: Sheet, weapon: Weapon) -> None:
        super().__init__("aimed_shot", sheet, weapon)
        self.id, self.label = "aim", f"Aim ({weapon.name})"
        self.help = "Next turn's aimed shot at this target is +4, unless you move. Passive."

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        matchup, aiming = matchup_of(battle, actor, picks[0], self.range), battle.find(actor, Aiming)
        return _aiming(self, matchup, aiming is not None and aiming.target == picks[0], exposure_of(battle, actor))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.put(actor, Aiming(picks[0]))
        battle.emit(Did(actor, "takes aim at", picks[0], rule=self.rule))


@lru_cache(maxsize=4096)
def _aiming(aim: Aim, matchup: Matchup, already: bool, exposure: Exposure) -> Forecast:
    now, then = (matchup.pools(aim.blow(matchup, extra)) for extra in ((), _SECOND_TURN))
    steadier = Edge(matchup.actor, attack=0.0 if already else then.odds.mean - now.odds.mean, label="aiming")
    note = f"next turn's aimed shot: {then.odds.mean:.1f} damage"
    return Forecast((steadier, stance_edge(exposure, True)), then.checks, (note,))


class Finish(Attack):
    """An undefended blow at someone helpless, unconscious or dying (UB-20)."""

    def __init__(self, sheet: Sheet, weapon: Weapon) -> None:
        super().__init__("finish", sheet, weapon)
        self.span = (1, 1)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        helpless = [who for who in battle.all(Conditions) if kit.condition(battle, who, PARALYSED.name)]
        victims = [who for who in dict.fromkeys([*battle.all(Down), *helpless]) if who in battle.squares]
        near = [who for who in victims if battle.hostile(actor, who) and battle.distance(actor, who) <= 1]
        return one_of(near, "nobody helpless, unconscious or dying is beside you")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        target, expected = picks[0], super().forecast(battle, actor, picks)
        if battle.standing(target):
            return expected
        matchup = matchup_of(battle, actor, target, self.range)
        damage = matchup.odds(self.declared_blows(battle, actor, picks)[0])
        to_kill = battle.health[target].hp + battle.get(target, Impairments).bruises - DEAD_AT
        kills = damage.at_least(to_kill) if self.weapon.lethal else 0.0
        return Forecast((Harm(target, damage, kills), *self.spends), expected.checks)
