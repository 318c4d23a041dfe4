"""Conditions beginning and ending (S5-23), and the concentration that some of them hang on (S5-8)."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from operator import is_
from typing import TYPE_CHECKING

import attrs

from arena.kit import Did, Fate, retire
from arena.kit.events import Gained, Lost
from arena.kit.grid import CHASM
from arena.kit.state import Blind, look
from arena.rulesets.srd5.effects import Effect, State, state
from arena.rulesets.srd5.ledger import Affliction, Afflictions, Focus, Inured, Readied, Zone
from arena.rulesets.srd5.profile import Profile, afflictions, captives, profile
from arena.rulesets.srd5.senses import flush_out
from arena.rulesets.srd5.trials import save, tell_save

if TYPE_CHECKING:
    from arena.kit import Battle

_RULES = {"surprised": "S5-3", "dodging": "S5-12", "grappled": "S5-18", "prone": "S5-6"}
_WAKING = ("damage", "shaking")


def rule_of(condition: str) -> str:
    return _RULES.get(condition, "S5-23")


def takes_hold(target: Profile, states: Iterable[State]) -> tuple[State, ...]:
    """Those it is not immune to. The first is what the rest hang on: no poison, no paralysis from it."""
    states, immune = tuple(states), target.sheet.condition_immunities
    return () if states and states[0].name in immune else tuple(one for one in states if one.name not in immune)


def keep(battle: Battle, who: str, active: Iterable[Affliction]) -> None:
    """Set a creature's afflictions, and nothing more."""
    if kept := tuple(active):
        battle.put(who, Afflictions(kept))
    else:
        battle.drop(who, Afflictions)


def afflict(battle: Battle, who: str, new: Affliction, quiet: bool = False) -> None:
    """The same conditions from the same cause replace the old ones."""
    before = profile(battle, who)
    states = takes_hold(before, new.states)
    if who not in battle.squares or not states:
        return
    lasting = tuple(one for one in states if one.name != "prone")
    active = list(afflictions(battle, who))
    if lasting:
        same = (new.source, new.cause, [one.name for one in lasting])
        active = [old for old in active if (old.source, old.cause, [one.name for one in old.states]) != same]
        active.append(attrs.evolve(new, states=lasting))
    falls = len(lasting) < len(states) or new.has("unconscious")
    if falls and not before.prone and "prone" not in before.sheet.condition_immunities:
        active.append(Affliction((state("prone"),)))
    keep(battle, who, active)
    for one in () if quiet else states:
        if one.name not in before.conditions:
            battle.emit(Gained(who, one.name, rule=rule_of(one.name)))
    _settle(battle, who, new.source)


def _settle(battle: Battle, who: str, source: str | None) -> None:
    """What follows from a creature's new state."""
    now = profile(battle, who)
    if "dodging" in now.conditions and not (now.able and now.speed):
        cure(battle, who, "dodging")
    if not now.able:
        end_focus(battle, who)
        battle.drop(who, Readied)
        end_reliance(battle, who)
    _see_to_eyes(battle, who)
    aloft = battle.units[who].flying and "hover" not in now.flags
    if aloft and (now.prone or not now.speed) and all(battle.grid[at] is CHASM for at in battle.body(who)):
        retire(battle, who, Fate.PLUNGED, source, "GR-6")


def _see_to_eyes(battle: Battle, who: str) -> None:
    now = profile(battle, who)
    blind = "blind" in now.flags and ("unconscious" in now.conditions or not now.sheet.blindsight)
    if blind != (who in battle.all(Blind)):
        if blind:
            battle.put(who, Blind())
        else:
            battle.drop(who, Blind)
        look(battle)


def lift(battle: Battle, who: str, ends: Callable[[Affliction], object], quiet: bool = False) -> None:
    active = afflictions(battle, who)
    ended = [one for one in active if ends(one)]
    if not ended:
        return
    keep(battle, who, (one for one in active if not any(one is other for other in ended)))
    still = profile(battle, who).conditions
    for name in dict.fromkeys(each.name for one in ended for each in one.states):
        if not quiet and name not in still and name != "dodging" and battle.standing(who):
            battle.emit(Lost(who, name, rule=rule_of(name)))
    if who in battle.squares:
        _see_to_eyes(battle, who)
        flush_out(battle)
    for one in ended:
        if one.source and one.effect and one.effect.once and one.effect.repeat:
            inure(battle, who, one.source, one.cause)
        if one.source and one.focused:
            drop_idle_focus(battle, one.source)


def cure(battle: Battle, who: str, condition: str, quiet: bool = False) -> None:
    lift(battle, who, lambda one: one.has(condition), quiet)


def end_on(battle: Battle, who: str, moment: str) -> None:
    """End whatever lasts only until this happens. A sleep that hangs on a poison ends, and the poison stays."""
    for one in afflictions(battle, who):
        if not (one.effect and moment in one.effect.ends_on):
            continue
        if moment not in _WAKING or not _drugs(one.effect):
            lift(battle, who, partial(is_, one), quiet=moment == "attacked")
        elif one.has("unconscious"):
            awake = attrs.evolve(one, states=tuple(each for each in one.states if each.name != "unconscious"))
            keep(battle, who, (*afflictions(battle, who), awake))
            lift(battle, who, partial(is_, one))


def _drugs(effect: Effect) -> bool:
    return any(each.name == "unconscious" for each in (*effect.conditions[1:], *effect.badly))


def sleeps(battle: Battle, who: str) -> list[Affliction]:
    """What it can be shaken out of."""
    return [
        one
        for one in afflictions(battle, who)
        if one.effect and "shaking" in one.effect.ends_on and (one.has("unconscious") or not _drugs(one.effect))
    ]


def inure(battle: Battle, who: str, source: str, cause: str) -> None:
    battle.put(who, Inured((*battle.get(who, Inured).to, (source, cause))))


def let_go(battle: Battle, who: str, captive: str | None = None) -> None:
    for held in captives(battle, who) if captive is None else [captive]:
        lift(battle, held, lambda one: one.source == who and one.has("grappled"))


def end_reliance(battle: Battle, who: str) -> None:
    """It can no longer act: its grapples end, and whatever else it was keeping up."""
    let_go(battle, who)
    for other in list(battle.all(Afflictions)):
        lift(battle, other, lambda one: one.source == who and one.effect and "user's fall" in one.effect.ends_on)


def break_stretched_holds(battle: Battle) -> None:
    """A grapple ends when the two are parted."""
    for who in [who for who in battle.all(Afflictions) if who in battle.squares]:
        for hold in afflictions(battle, who):
            holder = hold.source
            if holder in battle.squares and hold.has("grappled") and battle.distance(who, holder) > hold.reach:
                let_go(battle, holder, who)


def begin_focus(battle: Battle, who: str, on: str, rounds: int) -> None:
    end_focus(battle, who)
    battle.put(who, Focus(on, rounds))


def end_focus(battle: Battle, who: str, quiet: bool = False) -> None:
    focus = battle.find(who, Focus)
    if focus is None:
        return
    battle.drop(who, Focus)
    if not quiet and who in battle.squares:
        battle.emit(Did(who, f"stops concentrating on {focus.on}", rule="S5-8"))
    if (readied := battle.find(who, Readied)) and readied.level is not None:
        battle.drop(who, Readied)
    for entity in [entity for entity, zone in battle.all(Zone).items() if zone.source == who]:
        battle.erase(entity)
    for other in list(battle.all(Afflictions)):
        lift(battle, other, lambda one: one.focused and one.source == who)


def drop_idle_focus(battle: Battle, who: str) -> None:
    """Nobody concentrates on a spell that no longer affects anything."""
    if who not in battle.all(Focus) or any(zone.source == who for zone in battle.all(Zone).values()):
        return
    readied = battle.find(who, Readied)
    held = (one for other in battle.squares for one in afflictions(battle, other))
    if not (readied and readied.level is not None) and not any(one.focused and one.source == who for one in held):
        end_focus(battle, who, quiet=True)


def concentration_dc(damage: int) -> int:
    return max(10, damage // 2)


def shake_focus(battle: Battle, who: str, damage: int = 0) -> None:
    """S5-9."""
    if who in battle.all(Focus) and who in battle.squares:
        attempt = save(battle, who, "con", concentration_dc(damage), ("concentration",))
        if tell_save(battle, who, attempt, "keeps concentrating", "loses concentration", "S5-9") < 0:
            end_focus(battle, who, quiet=True)
