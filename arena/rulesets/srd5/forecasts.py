"""What attacks and effects are expected to do, in the terms that players and AIs read."""

from collections.abc import Iterator, Sequence
from math import fsum, prod

import attrs

from arena import kit
from arena.kit import Battle, Check, Cover, Deny, Edge, Harm, Heal, Odds, Remove, Slip, Spend, forecasts
from arena.kit.forecasts import firepower, forecast_shove, nearest_foe
from arena.rulesets.srd5.apply_effects import (
    Cause,
    conditions_for,
    cured_by,
    healing,
    most_short_of_death,
    odds_against,
    parts_of,
    pool_needed,
    push_of,
    save_for,
    subject_to,
)
from arena.rulesets.srd5.attack_odds import AttackProfile, attack_odds
from arena.rulesets.srd5.casting import is_spell
from arena.rulesets.srd5.d20 import NO_DAMAGE, DamagePart, damage_odds, success_chance, weighted_odds
from arena.rulesets.srd5.damage import defeat_chance, resistance_modifiers
from arena.rulesets.srd5.dispelling import spells_on
from arena.rulesets.srd5.economy import ONE_ATTACK, attacks_left, cannot_pay
from arena.rulesets.srd5.effects import ConditionTrait, Effect, condition_named
from arena.rulesets.srd5.monster_traits.after_damage import damage_notes
from arena.rulesets.srd5.monster_traits.swallowing import forecast_digestion
from arena.rulesets.srd5.profile import Profile, active_effects, mean_damage, profile, profile_of, slays
from arena.rulesets.srd5.resources import slot_levels, takes_slot
from arena.rulesets.srd5.scaling import scaled
from arena.rulesets.srd5.senses import sees_through
from arena.rulesets.srd5.state import ActionEconomy, ActiveEffect, ActiveEffects, Concentration, Fought, TempHp, Zone
from arena.rulesets.srd5.threat import gains_from
from arena.rulesets.srd5.zone_kinds import ZONE_KINDS

_USUAL_TURNS = 4
"""How long a fight is taken to go on for."""
_POOL_WORTH = 0.5
"""The share of a form's hit points that is usually used up, if no enemy is beside it yet."""
_STEPS_OUT = 2.0
"""The steps that it usually takes to get out of a zone."""
_ESCAPES = 0.45
"""The chance, taken as usual, that a try at breaking free works."""


@attrs.define
class ForecastBuilder:
    """A forecast being put together."""

    effects: list[forecasts.Effect] = attrs.field(factory=list)
    checks: list[Check] = attrs.field(factory=list)
    notes: list[str] = attrs.field(factory=list)

    def note_check(self, check: Check) -> None:
        if not self.checks or all(check.name != other.name for other in self.checks):
            self.checks.append(check)

    def forecast(self, area: tuple[tuple[int, int], ...] = ()) -> kit.Forecast:
        return kit.Forecast(tuple(self.effects), tuple(self.checks), tuple(self.notes), area)


def forecast_attacks(
    battle: Battle, builder: ForecastBuilder, cause: Cause, target: str, blows: Sequence[AttackProfile]
) -> None:
    """One or more attacks on one target."""
    first, total, after = blows[0], None, NO_DAMAGE
    builder.note_check(first.check)
    place = len(builder.effects)
    for name, effect in first.riders:
        rider = attrs.evolve(cause, name=name, made=first.made)
        if odds := _forecast_effect(battle, builder, rider, effect, target, first.odds.whole.hit):
            after = after.then(odds)
    for blow in blows:
        each = (
            blow.odds
            if after is NO_DAMAGE
            else attack_odds(blow.aim, blow.parts, blow.maximised, after, "splash" in blow.made)
        )
        total = each.whole if total is None else total.then(each.whole)
    assert total is not None
    them = profile(battle, target)
    if len(blows) == 1 and them.may_stay_up and battle.standing(target):
        falls = each.chances[0] * defeat_chance(battle, target, each.ordinary, first.parts)
        falls += each.chances[1] * defeat_chance(battle, target, each.critical, final=True)
    else:
        falls = defeat_chance(battle, target, total, first.parts)
    builder.effects.insert(place, Harm(target, total, falls))
    if them.heads or them.splits_on or "shares damage" in them.flags or "inside" in first.facts:
        builder.notes += damage_notes(battle, cause.source, target, total, (part.type for part in first.parts))


def forecast_effects(
    battle: Battle, builder: ForecastBuilder, cause: Cause, effects: Sequence[Effect], targets: Sequence[str]
) -> None:
    """Effects that need no attack roll."""
    for target in targets:
        total, place, landing = None, len(builder.effects), "hit"
        for effect in effects:
            reaches = _pool_chance(battle, cause, effect, targets, target) if effect.hp_pool else 1.0
            if odds := _forecast_effect(battle, builder, cause, effect, target, reaches):
                odds = (
                    odds
                    if reaches == 1
                    else weighted_odds(reaches * odds.hit, [(reaches, odds), (1 - reaches, NO_DAMAGE)])
                )
                total, landing = odds if total is None else total.then(odds), "fails save" if effect.save else landing
        if total is not None:
            parts = [part for effect in effects for part in parts_of(effect, profile(battle, target), cause.made)]
            builder.effects.insert(place, Harm(target, total, defeat_chance(battle, target, total, parts), landing))
            builder.notes += [f"{battle.name(target)}: {ward.label}" for ward in resistance_modifiers(parts)]
            builder.notes += damage_notes(battle, cause.source, target, total, (part.type for part in parts))
    for effect in effects:
        if effect.heal:
            subjects = [target for target in targets if subject_to(battle, cause, effect, target)]
            for who, amount in healing(battle, cause, effect, subjects, effect.heal.mean).items():
                builder.effects.append(Heal(who, amount, amount > 0 and not battle.standing(who)))


def _pool_chance(battle: Battle, cause: Cause, effect: Effect, targets: Sequence[str], target: str) -> float:
    needed = pool_needed(battle, [who for who in targets if subject_to(battle, cause, effect, who)])
    return (
        damage_odds((DamagePart(effect.hp_pool, ""),)).at_least(needed[target])
        if effect.hp_pool and target in needed
        else 0.0
    )


def forecast_zone(
    battle: Battle, builder: ForecastBuilder, cause: Cause, zone: str, effects: Sequence[Effect], targets: Sequence[str]
) -> None:
    """What those in it have coming, beyond what strikes them as it is cast."""
    kind = ZONE_KINDS[zone]
    for target in filter(battle.standing, targets):
        for effect in () if "cast" in kind.strikes else effects:
            if odds := _forecast_effect(battle, builder, cause, effect, target, 1.0):
                times = _STEPS_OUT if "step" in kind.strikes else 1.0 if "start" in kind.strikes else 0.5
                builder.effects.append(Edge(target, -odds.mean, 0.0, times, 1.0, f"in {cause.name}"))
        if kind.obscures and (foe := nearest_foe(battle, target)):
            them, other = profile(battle, target), profile(battle, foe[0])
            pairs = ((them, "blinded"), (other, "invisible"))
            states = [
                condition_named(name) for eyes, name in pairs if not (sees_through(eyes, zone) or eyes.sheet.blindsight)
            ]
            builder.effects.append(
                Edge(target, *gains_from(battle, target, them.plus(states)), 2.0, 1.0, f"in {cause.name}")
            )


def forecast_lost_concentration(battle: Battle, who: str) -> Iterator[forecasts.Effect]:
    yield Spend("concentration", 1, 1.0)
    for zone in (zone for zone in battle.all(Zone).values() if zone.source == who and zone.turns is None):
        yield Edge(who, -mean_damage(zone.effects), 0.0, _USUAL_TURNS, 1.0, f"no more {zone.cause}")
    for other in filter(battle.standing, battle.all(ActiveEffects)):
        if kept := [one for one in active_effects(battle, other) if one.focused and one.source == who]:
            yield from forecast_removal(battle, other, kept, 1.0)
            if "conjured" in profile(battle, other).flags:
                yield Remove(other, 1.0, "vanishes")


def _forecast_effect(
    battle: Battle, builder: ForecastBuilder, cause: Cause, effect: Effect, target: str, lands: float
) -> Odds | None:
    """Notes all but its damage, and returns that."""
    if not subject_to(battle, cause, effect, target):
        return None
    attempt = save_for(battle, cause, effect, target)
    saved = success_chance(attempt.certain) if attempt else 0.0
    if attempt:
        builder.note_check(attempt.check)
    if effect.max_hp or effect.stabilises:
        builder.effects.append(Heal(target, effect.max_hp, effect.max_hp > 0 and not battle.standing(target)))
    if battle.standing(target):
        builder.effects += _consequences(
            battle, cause, effect, target, lands * (1 - saved) / (effect.one_in or 1), saved
        )
    if effect.damage is None:
        return None
    odds = odds_against(effect, profile(battle, target), cause.made, attempt.certain if attempt else None)
    if not effect.spares:
        return odds
    most = most_short_of_death(battle, target)
    less = {amount: share for amount, share in odds.damage.items() if amount < most}
    return Odds(odds.hit, {**less, most: odds.at_least(most)})


def _consequences(
    battle: Battle, cause: Cause, effect: Effect, target: str, chance: float, saved: float
) -> Iterator[forecasts.Effect]:
    if slays(effect, profile(battle, target)):
        yield Remove(target, chance, "slain")
    if effect.push and cause.source in battle.squares:
        yield from forecast_push(battle, cause.source, target, effect.push, chance)
    if effect.temp_hp:
        yield Heal(target, max(0.0, effect.temp_hp.mean - battle.get(target, TempHp).temp_hp))
    more_to_come = effect.actions and attacks_left(profile(battle, target), battle.get(target, ActionEconomy))
    if effect.actions and battle.turn.acted and not more_to_come and (foe := nearest_foe(battle, target)):
        yield Deny(
            target, -1.0 if battle.rules.threat(battle, target, *foe, Cover.NONE) else 0.0, label="another action"
        )
    if effect.slot and (foe := nearest_foe(battle, target)):
        yield Edge(target, 0.5 * effect.slot * firepower(battle, target, *foe), label="a spell slot")
    cures = cured_by(effect, profile(battle, target))
    cured = [one for one in active_effects(battle, target) if any(map(one.has, cures))]
    if cured := cured + (spells_on(battle, target) if effect.dispel else []):
        yield from forecast_removal(battle, target, cured, chance)
    if effect.conditions and (states := conditions_for(battle, cause, effect, target)):
        yield from _lasting_consequences(battle, cause, effect, target, states, chance, saved)


def _lasting_consequences(
    battle: Battle,
    cause: Cause,
    effect: Effect,
    target: str,
    states: tuple[ConditionTrait, ...],
    chance: float,
    saved: float,
) -> Iterator[forecasts.Effect]:
    turns = 0.0 if _is_wasted(battle, effect, target) else _turns(effect, saved)
    yield from forecast_conditions(battle, target, states, turns, chance)
    yield from forecast_digestion(battle, cause.source, target, states, turns, chance)
    upkeep = (one for state in states for trigger in state.triggers if trigger.on == "turn" for one in trigger.effects)
    for each in upkeep:
        if cause.source and (more := scaled(each, battle.sheets[cause.source]).temp_hp):
            yield Heal(target, more.mean * turns / 2)
    if effect.worsens:
        yield Deny(target, _USUAL_TURNS, chance * (1 - saved), effect.worsens[0].name)


def _is_wasted(battle: Battle, effect: Effect, who: str) -> bool:
    """Rage and Reckless Attack need an attack in this turn, and a sanctuary is ended by one."""
    if any("sanctuary" in state.flags for state in effect.conditions):
        return who == battle.turn.actor and not battle.turn.acted
    idles = "idle" in effect.ends_on and who not in battle.all(Fought)
    if not (idles or any("own turn" in state.advantage for state in effect.conditions)):
        return False
    return bool(cannot_pay(battle, who, ONE_ATTACK)) or not battle.enemies_within(who, 1, profile(battle, who).reach)


def _turns(effect: Effect, saved: float) -> float:
    if set(effect.ends_on) - {"user's fall", "idle", "unconscious"} or all(
        state.name == "prone" for state in effect.conditions
    ):
        return 1.0 if effect.rounds == 1 or not any("incapacitated" in one.flags for one in effect.conditions) else 2.0
    ends = (
        saved
        if effect.repeat and not effect.repeat_unseen
        else _ESCAPES
        if effect.escape or (effect.gives("grappled") and not effect.gives("swallowed"))
        else 0.0
    )
    return fsum(prod([1 - ends] * turn) for turn in range(min(_USUAL_TURNS, effect.rounds or _USUAL_TURNS)))


def forecast_push(battle: Battle, source: str, target: str, feet: int, chance: float) -> Sequence[forecasts.Effect]:
    return forecast_shove(battle, target, *push_of(battle, source, target, feet), chance)


def forecast_conditions(
    battle: Battle, target: str, states: tuple[ConditionTrait, ...], turns: float, chance: float
) -> Iterator[forecasts.Effect]:
    them, label = profile(battle, target), ", ".join(state.name for state in states)
    new = [state for state in states if state.name not in them.conditions]
    flags = {flag for state in new for flag in state.flags}
    if flags & {"incapacitated", "fleeing", "no action", "dominated", "confused", "raving"}:
        yield Deny(target, turns * them.able, chance, label)
        return
    if "ethereal" in flags:  # It is safe there, but that is a gain only once it has struck.
        yield Edge(target, 0.0, float(battle.turn.acted), 1.0, chance, label)
        return
    if not new or not chance:
        yield Edge(target, 0.0, 0.0, turns, chance, label)
        return
    after = them.plus(states)
    attack, defence = gains_from(battle, target, after)
    if after.form_hp:
        yield Heal(target, after.form_hp * (1.0 if battle.enemies_within(target, 1, 1) else _POOL_WORTH))
    if _can_cast(battle, target, them) and not _can_cast(battle, target, after):
        # Whoever is keeping a spell up has less use for others.
        yield Deny(target, turns / (8 if target in battle.all(Concentration) else 3), chance, "no spells")
    if "flyby" in flags and target == battle.turn.actor:
        yield Slip()
    burns = [one for state in new for trigger in state.triggers if trigger.on == "turn" for one in trigger.effects]
    burn = mean_damage(burns)
    # Getting up is part of a turn, so someone knocked down still attacks as well as ever.
    yield Edge(target, 0.0 if label == "prone" else attack - burn, defence, turns, chance, label)
    stranded = "still" in flags and not battle.enemies_within(target, 1, battle.rules.menace(battle, target).farthest)
    if stranded or "charmed" in flags:
        yield Deny(target, turns / 2, chance, label)


def _can_cast(battle: Battle, who: str, me: Profile) -> bool:
    """Whether it has a spell that takes a slot, and a slot for it."""
    spells = (power for power in me.powers if takes_slot(power) and is_spell(power))
    return not me.flags & {"mute", "no spells"} and any(slot_levels(battle, who, power) for power in spells)


def forecast_removal(
    battle: Battle, who: str, lifted: Sequence[ActiveEffect], chance: float
) -> Iterator[forecasts.Effect]:
    """Of being rid of some afflictions."""
    rest = [one for one in active_effects(battle, who) if not any(one is other for other in lifted)]
    label = f"no longer {lifted[0].states[0].name}"
    relieved = profile_of(battle.sheets[who], tuple(state for one in rest for state in one.states))
    attack, defence = gains_from(battle, who, relieved)
    burns = [trigger for one in lifted for state in one.states for trigger in state.triggers if trigger.on == "turn"]
    burn = mean_damage(effect for trigger in burns for effect in trigger.effects)
    yield Edge(who, attack + burn, defence, 2.0, chance, label)
    if not profile(battle, who).speed and not battle.enemies_within(who, 1, battle.rules.menace(battle, who).farthest):
        yield Deny(who, -1.0, chance, label)
