"""What attacks and effects are expected to do, in the terms that players and AIs read."""

from collections.abc import Iterator, Sequence
from math import fsum, prod

import attrs

from arena import kit
from arena.kit import Battle, Check, Cover, Deny, Edge, Harm, Heal, Odds, Remove, Shift, forecasts
from arena.kit.forecasts import firepower, nearest_foe
from arena.kit.grid import slide
from arena.rulesets.srd5.apply_effects import (
    Cause,
    conditions_for,
    cured_by,
    healing,
    most_short_of_death,
    odds_against,
    parts_of,
    push_of,
    save_for,
    subject_to,
)
from arena.rulesets.srd5.attack_odds import AttackProfile, attack_odds
from arena.rulesets.srd5.d20 import NO_DAMAGE, success_chance
from arena.rulesets.srd5.damage import defeat_chance, resistance_modifiers
from arena.rulesets.srd5.effects import ConditionTrait, Effect
from arena.rulesets.srd5.monster_traits.after_damage import damage_notes
from arena.rulesets.srd5.monster_traits.swallowing import forecast_digestion
from arena.rulesets.srd5.profile import active_effects, mean_damage, profile, profile_of, slays
from arena.rulesets.srd5.state import ActiveEffect, TempHp
from arena.rulesets.srd5.threat import gains_from

_USUAL_TURNS = 4
"""How long a fight is taken to go on for."""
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
        each = blow.odds if after is NO_DAMAGE else attack_odds(blow.aim, blow.parts, blow.maximised, after)
        total = each.whole if total is None else total.then(each.whole)
    assert total is not None
    if len(blows) == 1 and profile(battle, target).may_stay_up and battle.standing(target):
        falls = each.chances[0] * defeat_chance(battle, target, each.ordinary, first.parts)
        falls += each.chances[1] * defeat_chance(battle, target, each.critical, final=True)
    else:
        falls = defeat_chance(battle, target, total, first.parts)
    builder.effects.insert(place, Harm(target, total, falls))
    builder.notes += damage_notes(battle, cause.source, target, total, (part.type for part in first.parts))


def forecast_effects(
    battle: Battle, builder: ForecastBuilder, cause: Cause, effects: Sequence[Effect], targets: Sequence[str]
) -> None:
    """Effects that need no attack roll."""
    for target in targets:
        total, place, landing = None, len(builder.effects), "hit"
        for effect in effects:
            if odds := _forecast_effect(battle, builder, cause, effect, target, 1.0):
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
    if effect.actions and (foe := nearest_foe(battle, target)) and battle.turn.acted:
        yield Edge(target, battle.rules.threat(battle, target, *foe, Cover.NONE), label="another action")
    if effect.slot and (foe := nearest_foe(battle, target)):
        yield Edge(target, 0.5 * effect.slot * firepower(battle, target, *foe), label="a spell slot")
    cures = cured_by(effect, profile(battle, target))
    if cured := [one for one in active_effects(battle, target) if any(map(one.has, cures))]:
        yield from forecast_removal(battle, target, cured, chance)
    if effect.conditions and (states := conditions_for(battle, cause, effect, target)):
        yield from forecast_conditions(battle, target, states, _turns(effect, saved), chance)
        yield from forecast_digestion(battle, cause.source, target, states, _turns(effect, saved), chance)
        if effect.worsens:
            yield Deny(target, _USUAL_TURNS, chance * (1 - saved), effect.worsens[0].name)


def _turns(effect: Effect, saved: float) -> float:
    if set(effect.ends_on) - {"user's fall", "idle", "unconscious"} or all(
        state.name == "prone" for state in effect.conditions
    ):
        return 1.0 if effect.rounds == 1 or not effect.gives("unconscious") else 2.0
    ends = (
        saved
        if effect.repeat and not effect.repeat_unseen
        else _ESCAPES
        if effect.escape or (effect.gives("grappled") and not effect.gives("swallowed"))
        else 0.0
    )
    return fsum(prod([1 - ends] * turn) for turn in range(min(_USUAL_TURNS, effect.rounds or _USUAL_TURNS)))


def forecast_push(battle: Battle, source: str, target: str, feet: int, chance: float) -> Iterator[forecasts.Effect]:
    route = slide(battle, target, *push_of(battle, source, target, feet))
    if route.plunges:
        yield Remove(target, chance, "into the chasm")
    elif route.path:
        yield Shift(target, route.path[-1], chance)


def forecast_conditions(
    battle: Battle, target: str, states: tuple[ConditionTrait, ...], turns: float, chance: float
) -> Iterator[forecasts.Effect]:
    them, label = profile(battle, target), ", ".join(state.name for state in states)
    new = [state for state in states if state.name not in them.conditions]
    flags = {flag for state in new for flag in state.flags}
    if flags & {"incapacitated", "fleeing", "dominated", "confused", "raving"}:
        yield Deny(target, turns * them.able, chance, label)
        return
    if "ethereal" in flags:  # It is safe there, but that is a gain only once it has struck.
        yield Edge(target, 0.0, float(battle.turn.acted), 1.0, chance, label)
        return
    if not new or not chance:
        yield Edge(target, 0.0, 0.0, turns, chance, label)
        return
    attack, defence = gains_from(battle, target, profile_of(them.sheet, (*them.states, *states)))
    burns = [one for state in new for trigger in state.triggers if trigger.on == "turn" for one in trigger.effects]
    burn = mean_damage(burns)
    # Getting up is part of a turn, so someone knocked down still attacks as well as ever.
    yield Edge(target, 0.0 if label == "prone" else attack - burn, defence, turns, chance, label)
    stranded = "still" in flags and not battle.enemies_within(target, 1, battle.rules.menace(battle, target).farthest)
    if stranded or "charmed" in flags:
        yield Deny(target, turns / 2, chance, label)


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
