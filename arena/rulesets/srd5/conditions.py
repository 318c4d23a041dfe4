"""Conditions beginning and ending (S5-23), and the concentration that some of them hang on (S5-8)."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import is_

import attrs

from arena.kit import Battle, Did, Fate, retire
from arena.kit.events import Gained, Lost
from arena.kit.grid import CHASM
from arena.kit.state import Blind, look
from arena.rulesets.srd5.body import update_body
from arena.rulesets.srd5.effects import ConditionTrait, Effect, condition_named
from arena.rulesets.srd5.profile import Profile, active_effects, captives, profile
from arena.rulesets.srd5.senses import reveal_exposed
from arena.rulesets.srd5.state import ActiveEffect, ActiveEffects, Concentration, Fought, ImmuneTo, Readied, Zone

_RULES = {"surprised": "S5-3", "dodging": "S5-12", "grappled": "S5-18", "prone": "S5-6", "squeezing": "S5-26"}
_FOR_A_ROUND = Effect(rounds=1)
_WAKING = ("damage", "shaking")


def rule_of(condition: str) -> str:
    return _RULES.get(condition, "S5-23")


def not_immune_to(target: Profile, states: Iterable[ConditionTrait]) -> tuple[ConditionTrait, ...]:
    """Those it is not immune to. The first is what the rest hang on: no poison, no paralysis from it."""
    states, immune = tuple(states), target.condition_immunities
    return () if states and states[0].name in immune else tuple(one for one in states if one.name not in immune)


def set_active_effects(battle: Battle, who: str, active: Iterable[ActiveEffect]) -> None:
    """Set a creature's afflictions, and nothing more."""
    if kept := tuple(active):
        battle.put(who, ActiveEffects(kept))
    else:
        battle.drop(who, ActiveEffects)


def add_conditions(battle: Battle, who: str, new: ActiveEffect, quiet: bool = False) -> None:
    """The same conditions from the same cause replace the old ones."""
    before = profile(battle, who)
    states = not_immune_to(before, new.states)
    if who not in battle.squares or not states:
        return
    if any(one.form for one in states):
        end_form(battle, who)
    lasting = tuple(one for one in states if one.name != "prone")
    active = list(active_effects(battle, who))
    if lasting:
        same = (new.source, new.cause, [one.name for one in lasting])
        active = [old for old in active if (old.source, old.cause, [one.name for one in old.states]) != same]
        active.append(attrs.evolve(new, states=lasting))
    falls = len(lasting) < len(states) or new.has("unconscious")
    if falls and not before.prone and "prone" not in before.condition_immunities:
        active.append(ActiveEffect((condition_named("prone"),)))
    set_active_effects(battle, who, active)
    for one in () if quiet else states:
        if one.name not in before.conditions:
            battle.emit(Gained(who, one.name, rule=rule_of(one.name)))
    _follow_up_conditions(battle, who, new.source)


def _follow_up_conditions(battle: Battle, who: str, source: str | None) -> None:
    """What follows from a creature's new state."""
    now = profile(battle, who)
    if "dodging" in now.conditions and not (now.able and now.speed):
        cure(battle, who, "dodging")
    if "unconscious" in now.conditions:
        end_on(battle, who, "unconscious")
    if "no spells" in now.flags:
        end_concentration(battle, who)
    if not now.able:
        end_concentration(battle, who)
        battle.drop(who, Readied)
        end_sustained_effects(battle, who)
    if who in battle.squares:
        _update_blindness(battle, who)
        update_body(battle, who)
    aloft = who in battle.squares and battle.units[who].flying and "hover" not in now.flags
    if aloft and (now.prone or not now.speed) and all(battle.grid[at] is CHASM for at in battle.body(who)):
        retire(battle, who, Fate.PLUNGED, source, "GR-6")


def _update_blindness(battle: Battle, who: str) -> None:
    now = profile(battle, who)
    blind = "blind" in now.flags and ("unconscious" in now.conditions or not now.sheet.blindsight)
    if blind != (who in battle.all(Blind)):
        if blind:
            battle.put(who, Blind())
        else:
            battle.drop(who, Blind)
        look(battle)


def end_effects(battle: Battle, who: str, ends: Callable[[ActiveEffect], object], quiet: bool = False) -> None:
    active = active_effects(battle, who)
    ended = [one for one in active if ends(one)]
    if not ended:
        return
    set_active_effects(battle, who, (one for one in active if not any(one is other for other in ended)))
    still = profile(battle, who).conditions
    for name in dict.fromkeys(each.name for one in ended for each in one.states):
        if not quiet and name not in still and name != "dodging" and battle.standing(who):
            battle.emit(Lost(who, name, rule=rule_of(name)))
    if who in battle.squares:
        _update_blindness(battle, who)
        update_body(battle, who)
        reveal_exposed(battle)
    for one in ended:
        if any("conjured" in state.flags for state in one.states):
            retire(battle, who, Fate.VANISHED, rule="S5-27")
        if one.effect and one.effect.afterwards and battle.standing(who):
            add_conditions(battle, who, ActiveEffect(one.effect.afterwards, None, one.cause, _FOR_A_ROUND, 1))
        if one.source and one.effect and one.effect.once and one.effect.repeat:
            make_immune(battle, who, one.source, one.cause)
        if one.source and one.focused:
            end_idle_concentration(battle, one.source)


def cure(battle: Battle, who: str, condition: str, quiet: bool = False) -> None:
    end_effects(battle, who, lambda one: one.has(condition), quiet)


def end_form(battle: Battle, who: str) -> None:
    end_effects(battle, who, lambda one: any(state.form for state in one.states))


def end_on(battle: Battle, who: str, moment: str) -> None:
    """End whatever lasts only until this happens. A sleep that hangs on a poison ends, and the poison stays."""
    me = profile(battle, who)
    if not (me.states or me.rages):
        return
    active = active_effects(battle, who)
    if moment in ("attack", "damage") and (me.rages or any(one.ends_on("idle") for one in active)):
        battle.put(who, Fought())
    for one in active:
        if not (one.effect and moment in one.effect.ends_on):
            continue
        if moment not in _WAKING or not _sleep_follows_poison(one.effect):
            end_effects(battle, who, partial(is_, one), quiet=moment in ("attacked", "roll", "save", "check"))
        elif one.has("unconscious"):
            awake = attrs.evolve(one, states=tuple(each for each in one.states if each.name != "unconscious"))
            set_active_effects(battle, who, (*active_effects(battle, who), awake))
            end_effects(battle, who, partial(is_, one))


def _sleep_follows_poison(effect: Effect) -> bool:
    return any(each.name == "unconscious" for each in (*effect.conditions[1:], *effect.badly))


def sleep_effects(battle: Battle, who: str) -> list[ActiveEffect]:
    """What it can be shaken out of."""
    return [
        one
        for one in active_effects(battle, who)
        if one.effect
        and "shaking" in one.effect.ends_on
        and (one.has("unconscious") or not _sleep_follows_poison(one.effect))
    ]


def make_immune(battle: Battle, who: str, source: str, cause: str) -> None:
    battle.put(who, ImmuneTo((*battle.get(who, ImmuneTo).to, (source, cause))))


def release_grapples(battle: Battle, who: str, captive: str | None = None) -> None:
    for held in captives(battle, who) if captive is None else [captive]:
        end_effects(battle, held, lambda one: one.source == who and one.has("grappled"))


def end_sustained_effects(battle: Battle, who: str) -> None:
    """It can no longer act: its grapples end, and whatever else it was keeping up."""
    release_grapples(battle, who)
    for other in list(battle.all(ActiveEffects)):
        end_effects(battle, other, lambda one: one.source == who and one.ends_on("user's fall"))


def end_parted_grapples(battle: Battle) -> None:
    """A grapple ends when the two are parted."""
    for who in [who for who in battle.all(ActiveEffects) if who in battle.squares]:
        for hold in active_effects(battle, who):
            holder = hold.source
            if holder in battle.squares and hold.has("grappled") and battle.distance(who, holder) > hold.reach:
                release_grapples(battle, holder, who)


def _kept_zones(battle: Battle, who: str) -> list[str]:
    return [entity for entity, zone in battle.all(Zone).items() if zone.source == who and zone.turns is None]


def begin_concentration(battle: Battle, who: str, on: str, rounds: int) -> None:
    end_concentration(battle, who)
    battle.put(who, Concentration(on, rounds))


def end_concentration(battle: Battle, who: str, quiet: bool = False) -> None:
    focus = battle.find(who, Concentration)
    if focus is None:
        return
    battle.drop(who, Concentration)
    if not quiet and who in battle.squares:
        battle.emit(Did(who, f"stops concentrating on {focus.on}", rule="S5-8"))
    if (readied := battle.find(who, Readied)) and readied.level is not None:
        battle.drop(who, Readied)
    for entity in _kept_zones(battle, who):
        battle.erase(entity)
    for other in list(battle.all(ActiveEffects)):
        end_effects(battle, other, lambda one: one.focused and one.source == who)


def end_idle_concentration(battle: Battle, who: str) -> None:
    """Nobody concentrates on a spell that no longer affects anything."""
    if who not in battle.all(Concentration) or _kept_zones(battle, who):
        return
    readied = battle.find(who, Readied)
    held = (one for other in battle.squares for one in active_effects(battle, other))
    if not (readied and readied.level is not None) and not any(one.focused and one.source == who for one in held):
        end_concentration(battle, who, quiet=True)
