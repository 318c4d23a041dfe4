"""What happens by itself as a turn starts and ends, and when a creature leaves the fight."""

import attrs

from arena.kit import Battle, Burst, Did, Fate, Step, Walk, areas, d, retire
from arena.kit.state import Down, Hidden, Out
from arena.kit.vocabulary import regenerate
from arena.rulesets.srd5 import damage
from arena.rulesets.srd5.actions.offers import LegendaryActionChance
from arena.rulesets.srd5.apply_effects import Cause, apply_effects
from arena.rulesets.srd5.conditions import (
    add_conditions,
    end_concentration,
    end_effects,
    end_idle_concentration,
    end_on,
    end_sustained_effects,
    set_active_effects,
)
from arena.rulesets.srd5.damage import will_rise
from arena.rulesets.srd5.economy import ACTION, cannot_pay, feet_left, pay
from arena.rulesets.srd5.events import Rolled
from arena.rulesets.srd5.monster_actions.compulsion import COMPELLED, play_compelled_turn
from arena.rulesets.srd5.monster_actions.gazes import meet_gazes
from arena.rulesets.srd5.monster_actions.stalemate import break_stalemate
from arena.rulesets.srd5.monster_traits.attaching import victim_of
from arena.rulesets.srd5.monster_traits.heads import regrow_heads
from arena.rulesets.srd5.monster_traits.state import DamageThisTurn, Stumps
from arena.rulesets.srd5.monster_traits.swallowing import let_out, regurgitate
from arena.rulesets.srd5.movement import flight_path
from arena.rulesets.srd5.profile import Profile, active_effects, anyone_has, profile
from arena.rulesets.srd5.saves_and_checks import save_again
from arena.rulesets.srd5.scaling import scaled
from arena.rulesets.srd5.senses import reveal_exposed
from arena.rulesets.srd5.state import (
    ActionEconomy,
    ActiveEffect,
    ActiveEffects,
    Concentration,
    Fought,
    Helped,
    Readied,
    Recharging,
    SinceLastTurn,
    UsedThisTurn,
    Zone,
)
from arena.rulesets.srd5.terms import SQUARE
from arena.rulesets.srd5.zones import apply_auras, apply_zones, count_down_zones, end_what_it_left


def start_turn(battle: Battle, who: str) -> bool:
    suffered = battle.get(who, SinceLastTurn).suffered
    battle.drop(who, SinceLastTurn)
    battle.drop(who, ActionEconomy)
    _refresh(battle)
    _expire_preparations(battle, who)
    _count_down(battle, who)
    count_down_zones(battle, who, "start")
    _regenerate(battle, who, bool(suffered))
    if (down := battle.find(who, Down)) and down.state == damage.DYING:
        damage.roll_death_save(battle, who)
    if who in battle.squares:
        _recharge(battle, who)
        _start_of_turn_effects(battle, who)
    if not battle.standing(who):
        return False
    if anyone_has(battle, "gaze"):
        meet_gazes(battle, who)
    me = profile(battle, who)
    if "surprised" in me.conditions or not (me.able or me.speed):
        why = "surprised" if me.able else me.named("incapacitated")
        battle.emit(Did(who, f"is {why}, and loses the turn", rule="S5-3" if me.able else "S5-23"))
        return False
    if me.able and not me.flags.isdisjoint(COMPELLED) and not play_compelled_turn(battle, who):
        return False
    if "fleeing" in me.flags:
        _limit_to_flight(battle, who, me)
    return True


def _refresh(battle: Battle) -> None:
    """What anyone can do once in each turn."""
    for other in list(battle.all(UsedThisTurn)):
        battle.drop(other, UsedThisTurn)
    for other in list(battle.all(DamageThisTurn)):
        battle.drop(other, DamageThisTurn)
    for other, since in list(battle.all(SinceLastTurn).items()):
        if since.reacted and "reactive" in profile(battle, other).flags:
            battle.put(other, attrs.evolve(since, reacted=False))


def _expire_preparations(battle: Battle, who: str) -> None:
    """What it set up in its last turn runs out."""
    battle.drop(who, Readied)
    _withdraw_help(battle, who)
    if focus := battle.find(who, Concentration):
        battle.put(who, Concentration(focus.on, focus.rounds - 1))
        if focus.rounds <= 1:
            end_concentration(battle, who)


def _withdraw_help(battle: Battle, who: str) -> None:
    for ally, helped in list(battle.all(Helped).items()):
        if aids := tuple(aid for aid in helped.by if aid[0] != who):
            battle.put(ally, Helped(aids))
        else:
            battle.drop(ally, Helped)


def _timed_by(battle: Battle, bearer: str, one: ActiveEffect, clock: str) -> bool:
    """If the user has left the fight, the bearer's own turns count."""
    if one.rounds is None or one.effect is None:
        return False
    return clock == (one.source if one.effect.until.startswith("user") and one.source in battle.squares else bearer)


def _with_timed_effects(battle: Battle) -> list[str]:
    return [who for who, held in battle.all(ActiveEffects).items() if held.timed]


def _count_down(battle: Battle, clock: str) -> None:
    if not (timed := _with_timed_effects(battle)):
        return
    for who in timed:
        active = active_effects(battle, who)
        if any(_timed_by(battle, who, one, clock) for one in active):
            older = (
                attrs.evolve(one, rounds=(one.rounds or 0) - 1) if _timed_by(battle, who, one, clock) else one
                for one in active
            )
            set_active_effects(battle, who, older)
    _expire_effects(battle, clock, "start")


def _expire_effects(battle: Battle, clock: str, moment: str) -> None:
    for who in _with_timed_effects(battle):

        def over(one: ActiveEffect, who: str = who) -> bool:
            due = one.rounds is not None and one.rounds <= 0 and one.effect and one.effect.until.endswith(moment)
            return bool(due) and _timed_by(battle, who, one, clock)

        end_effects(battle, who, over)


def _regenerate(battle: Battle, who: str, stopped: bool) -> None:
    amount = profile(battle, who).regeneration
    regenerating = will_rise(battle, who)
    if not (amount or regenerating):
        return
    if stopped:
        battle.emit(Did(who, "cannot regenerate", rule="S5-24"))
    elif regenerating or battle.standing(who):
        regenerate(battle, who, amount)
    if regenerating and not battle.standing(who):
        retire(battle, who, Fate.DEAD, None, "S5-25")


def _recharge(battle: Battle, who: str) -> None:
    for pool, needs in battle.get(who, Recharging).pools.items():
        roll = battle.dice.roll(d(1, 6), "recharge", needs)
        phrase = f"{'recharges' if roll >= needs else 'does not recharge'} {pool}"
        battle.emit(Rolled(who, phrase, f"{roll}, needing {needs}", rule="S5-26", rolls=battle.dice.take()))
        if roll >= needs:
            rest = battle.get(who, Recharging).pools
            battle.put(who, Recharging({other: rest[other] for other in rest if other != pool}))


def _start_of_turn_effects(battle: Battle, who: str) -> None:
    """Its own lingering hurts, its victim's if it is attached, then the auras and zones that it stands in."""
    for trait, trigger in profile(battle, who).triggers.get("turn", ()):
        source = next((one.source for one in active_effects(battle, who) if one.has(trait.name)), who)
        sheet = battle.sheets.get(source or who, battle.sheets[who])
        apply_effects(battle, Cause(trait.name, source), [scaled(effect, sheet) for effect in trigger.effects], [who])
    if victim := victim_of(battle, who):
        _drain(battle, who, *victim)
    if who in battle.squares:
        end_what_it_left(battle, who)
    if anyone_has(battle, "aura"):
        apply_auras(battle, who)
    if battle.all(Zone):
        apply_zones(battle, who, "start")


def _drain(battle: Battle, who: str, victim: str, hold: ActiveEffect) -> None:
    triggers = (trigger for state in hold.states for trigger in state.triggers if trigger.on == "attached")
    effects = [scaled(effect, battle.sheets[who]) for trigger in triggers for effect in trigger.effects]
    apply_effects(battle, Cause(hold.cause, who), effects, [victim])


def _limit_to_flight(battle: Battle, who: str, me: Profile) -> None:
    """One who flees can only Dash or break free. With nowhere to run it acts freely, or if cowed can Dodge."""
    if flight_path(battle, who, me.speed):
        battle.put(who, attrs.evolve(battle.get(who, ActionEconomy), only=("dash", "escape")))
    elif "cowed" in me.flags:
        battle.put(who, attrs.evolve(battle.get(who, ActionEconomy), only=("dash", "escape", "dodge")))


def end_turn(battle: Battle, who: str) -> None:
    """Whatever is left of a fleeing creature's action and movement is spent on running."""
    me, economy = profile(battle, who), battle.get(who, ActionEconomy)
    if economy.only and "fleeing" in me.flags and battle.standing(who):
        dashes = not cannot_pay(battle, who, ACTION, "dash")
        if path := flight_path(battle, who, feet_left(battle, who, me) + (me.speed if dashes else 0)):
            if dashes:
                pay(battle, who, ACTION, dashes=economy.dashes + 1)
            battle.emit(Did(who, "runs away", rule="S5-23"))
            battle.push(Walk(who, path, heedless=True), FinishTurn(who))
            return
    _finish_turn(battle, who)


@attrs.frozen
class FinishTurn(Step, tag="srd5.FinishTurn"):
    """The end of a turn that a forced flight has put off."""

    who: str

    def run(self, battle: Battle) -> None:
        _finish_turn(battle, self.who)


def _finish_turn(battle: Battle, who: str) -> None:
    if battle.all(Zone):
        apply_zones(battle, who, "end")
        count_down_zones(battle, who, "end")
    if battle.all(DamageThisTurn):
        regurgitate(battle, who)
    if who in battle.all(Stumps) and battle.standing(who):
        regrow_heads(battle, who)
    if who in battle.all(Fought):
        battle.drop(who, Fought)
    else:
        end_on(battle, who, "idle")
    for one in active_effects(battle, who):
        if one.effect and one.effect.repeat and battle.standing(who) and one in active_effects(battle, who):
            _save_again(battle, who, one)
    _expire_effects(battle, who, "end")
    end_idle_concentration(battle, who)
    battle.drop(who, ActionEconomy)
    break_stalemate(battle)
    if battle.all(Hidden):
        reveal_exposed(battle)
    sheets = battle.sheets
    battle.push(
        *(LegendaryActionChance(other) for other in battle.order if other != who and sheets[other].legendary_actions)
    )


def _save_again(battle: Battle, who: str, held: ActiveEffect) -> None:
    assert held.effect is not None
    if held.effect.repeat_unseen and held.source in battle.squares and battle.in_line(who, held.source):
        return
    harder = held.effect.repeat_harder and held.source in battle.squares and battle.in_line(who, held.source)
    if save_again(battle, who, held, harder=harder):
        return
    if then := held.effect.then:
        end_effects(battle, who, lambda one: one is held, quiet=True)
        worse = attrs.evolve(held, states=then.conditions, effect=then, rounds=then.rounds or None)
        add_conditions(battle, who, worse)
    elif held.effect.worsens:
        end_effects(battle, who, lambda one: one is held, quiet=True)
        add_conditions(battle, who, ActiveEffect(held.effect.worsens, held.source, held.cause, magical=held.magical))


def left(battle: Battle, who: str) -> None:
    bursts = profile(battle, who).triggers.get("death", ())
    count_down_zones(battle, who, "left")
    end_concentration(battle, who, quiet=True)
    battle.drop(who, Readied)
    _withdraw_help(battle, who)
    end_effects(battle, who, lambda one: True, quiet=True)
    let_out(battle, who)
    end_sustained_effects(battle, who)
    for other in list(battle.all(ActiveEffects)):
        end_effects(battle, other, lambda one: one.source == who and one.has("charmed"))
    out = battle.all(Out)[who]
    for trait, trigger in bursts if out.fate is Fate.DEAD else ():
        area = tuple(areas.in_sight(battle.grid.lit, out.square, trigger.radius // SQUARE, battle.units[who].size))
        battle.emit(Burst(who, trait.name, area, rule="S5-27"))
        effects = [scaled(effect, battle.sheets[who]) for effect in trigger.effects]
        caught = [
            other for other in areas.caught(battle, area) if battle.hostile(who, other) or not trigger.enemies_only
        ]
        apply_effects(battle, Cause(trait.name, who), effects, caught)
