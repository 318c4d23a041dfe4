"""What happens by itself as a turn starts and ends, and when a creature leaves the fight."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from arena.kit import Burst, Did, Fate, areas, d, retire
from arena.kit.state import Down, Hidden, Out
from arena.rulesets.srd5 import health
from arena.rulesets.srd5.afflictions import afflict, drop_idle_focus, end_focus, end_reliance, keep, lift
from arena.rulesets.srd5.befall import Cause, befall
from arena.rulesets.srd5.events import Rolled
from arena.rulesets.srd5.ledger import (
    Affliction,
    Afflictions,
    Economy,
    Focus,
    Helped,
    Once,
    Readied,
    Recharging,
    Round,
    Zone,
)
from arena.rulesets.srd5.offers import Interlude
from arena.rulesets.srd5.profile import afflictions, profile, profile_of, tuned
from arena.rulesets.srd5.senses import flush_out
from arena.rulesets.srd5.strides import brave_zones
from arena.rulesets.srd5.trials import save_against, tell_save
from arena.rulesets.srd5.words import SQUARE

if TYPE_CHECKING:
    from arena.kit import Battle


def start_turn(battle: Battle, who: str) -> bool:
    suffered = battle.get(who, Round).suffered
    battle.drop(who, Round)
    battle.drop(who, Economy)
    _refresh(battle)
    _lapse(battle, who)
    _count_down(battle, who)
    _regenerate(battle, who, bool(suffered))
    if (down := battle.find(who, Down)) and down.state == health.DYING:
        health.fight_for_life(battle, who)
    if who in battle.squares:
        _recharge(battle, who)
        _suffer(battle, who)
    if not battle.standing(who):
        return False
    me = profile(battle, who)
    if "surprised" in me.conditions or not (me.able or me.speed):
        why = "surprised" if me.able else me.named("incapacitated")
        battle.emit(Did(who, f"is {why}, and loses the turn", rule="S5-3" if me.able else "S5-23"))
        return False
    return True


def _refresh(battle: Battle) -> None:
    """What anyone can do once in each turn."""
    for other in list(battle.all(Once)):
        battle.drop(other, Once)
    for other, since in list(battle.all(Round).items()):
        if since.reacted and "reactive" in profile(battle, other).flags:
            battle.put(other, attrs.evolve(since, reacted=False))


def _lapse(battle: Battle, who: str) -> None:
    """What it set up in its last turn runs out."""
    battle.drop(who, Readied)
    _withdraw_help(battle, who)
    if focus := battle.find(who, Focus):
        battle.put(who, Focus(focus.on, focus.rounds - 1))
        if focus.rounds <= 1:
            end_focus(battle, who)


def _withdraw_help(battle: Battle, who: str) -> None:
    for ally, helped in list(battle.all(Helped).items()):
        if aids := tuple(aid for aid in helped.by if aid[0] != who):
            battle.put(ally, Helped(aids))
        else:
            battle.drop(ally, Helped)


def _timed_by(battle: Battle, bearer: str, one: Affliction, clock: str) -> bool:
    """If the user has left the fight, the bearer's own turns count."""
    if one.rounds is None or one.effect is None:
        return False
    return clock == (one.source if one.effect.until.startswith("user") and one.source in battle.squares else bearer)


def _on_a_clock(battle: Battle) -> list[str]:
    return [who for who, held in battle.all(Afflictions).items() if held.timed]


def _count_down(battle: Battle, clock: str) -> None:
    for who in _on_a_clock(battle):
        active = afflictions(battle, who)
        if any(_timed_by(battle, who, one, clock) for one in active):
            older = (
                attrs.evolve(one, rounds=(one.rounds or 0) - 1) if _timed_by(battle, who, one, clock) else one
                for one in active
            )
            keep(battle, who, older)
    _run_out(battle, clock, "start")


def _run_out(battle: Battle, clock: str, moment: str) -> None:
    for who in _on_a_clock(battle):

        def over(one: Affliction, who: str = who) -> bool:
            due = one.rounds is not None and one.rounds <= 0 and one.effect and one.effect.until.endswith(moment)
            return bool(due) and _timed_by(battle, who, one, clock)

        lift(battle, who, over)


def _regenerate(battle: Battle, who: str, stopped: bool) -> None:
    amount = profile(battle, who).regeneration
    if not amount:
        return
    mending = battle.find(who, Down) == Down(health.MENDING)
    if stopped:
        battle.emit(Did(who, "cannot regenerate", rule="S5-24"))
    elif mending or battle.standing(who):
        health.mend(battle, who, amount, who)
    if mending and not battle.standing(who):
        retire(battle, who, Fate.DEAD, None, "S5-25")


def _recharge(battle: Battle, who: str) -> None:
    for pool, needs in battle.get(who, Recharging).pools.items():
        roll = battle.dice.roll(d(1, 6), "recharge", needs)
        phrase = f"{'recharges' if roll >= needs else 'does not recharge'} {pool}"
        battle.emit(Rolled(who, phrase, f"{roll}, needing {needs}", rule="S5-26", rolls=battle.dice.take()))
        if roll >= needs:
            rest = battle.get(who, Recharging).pools
            battle.put(who, Recharging({other: rest[other] for other in rest if other != pool}))


def _suffer(battle: Battle, who: str) -> None:
    """Its own lingering hurts, then the auras and zones that it stands in."""
    for trait, trigger in profile(battle, who).triggers.get("turn", ()):
        source = next((one.source for one in afflictions(battle, who) if one.has(trait.name)), who)
        sheet = battle.sheets.get(source or who, battle.sheets[who])
        befall(battle, Cause(trait.name, source), [tuned(effect, sheet) for effect in trigger.effects], [who])
    for other in [other for other in battle.squares if other != who]:
        for trait, aura in profile(battle, other).triggers.get("aura", ()):
            if not (battle.standing(other) and who in battle.squares) or (
                aura.enemies_only and not battle.hostile(who, other)
            ):
                continue
            if battle.distance(who, other) * SQUARE <= aura.radius and battle.in_line(who, other):
                made = ("spell",) * any(one.magical and one.has(trait.name) for one in afflictions(battle, other))
                effects = [tuned(effect, battle.sheets[other]) for effect in aura.effects]
                befall(battle, Cause(trait.name, other, made), effects, [who])
    if who in battle.squares and battle.all(Zone):
        brave_zones(battle, who)


def end_turn(battle: Battle, who: str) -> None:
    for one in afflictions(battle, who):
        if one.effect and one.effect.repeat and battle.standing(who) and one in afflictions(battle, who):
            _save_again(battle, who, one)
    _run_out(battle, who, "end")
    drop_idle_focus(battle, who)
    battle.drop(who, Economy)
    if battle.all(Hidden):
        flush_out(battle)
    sheets = battle.sheets
    battle.push(*(Interlude(other) for other in battle.order if other != who and sheets[other].legendary_actions))


def _save_again(battle: Battle, who: str, held: Affliction) -> None:
    assert held.effect is not None
    attempt = save_against(battle, who, held.effect, held.magical)
    assert attempt is not None
    if tell_save(battle, who, attempt, f"shakes off {held.cause}", f"cannot shake off {held.cause}", "S5-23") >= 0:
        lift(battle, who, lambda one: one is held)
    elif held.effect.worsens:
        lift(battle, who, lambda one: one is held, quiet=True)
        afflict(battle, who, Affliction(held.effect.worsens, held.source, held.cause, magical=held.magical))


def left(battle: Battle, who: str) -> None:
    end_focus(battle, who, quiet=True)
    battle.drop(who, Readied)
    _withdraw_help(battle, who)
    lift(battle, who, lambda one: True, quiet=True)
    end_reliance(battle, who)
    for other in list(battle.all(Afflictions)):
        lift(battle, other, lambda one: one.source == who and one.has("charmed"))
    out = battle.all(Out)[who]
    for trait, trigger in profile_of(battle.sheets[who]).triggers.get("death", ()) if out.fate is Fate.DEAD else ():
        area = tuple(areas.in_sight(battle.grid, out.square, trigger.radius // SQUARE, battle.units[who].size))
        battle.emit(Burst(who, trait.name, area, rule="S5-27"))
        effects = [tuned(effect, battle.sheets[who]) for effect in trigger.effects]
        befall(battle, Cause(trait.name, who), effects, areas.caught(battle, area))
