"""An effect landing on the creatures that it is aimed at."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

import attrs

from arena.kit import Battle, Cover, Did, Odds, Square, announce, d, shove
from arena.kit.forecasts import away_from
from arena.kit.grid import Direction
from arena.kit.state import Down
from arena.rulesets.srd5.conditions import add_conditions, cure, end_form, make_immune, not_immune_to
from arena.rulesets.srd5.d20 import NO_DAMAGE, D20Test, DamagePart, damage_odds, success_chance, weighted_odds
from arena.rulesets.srd5.damage import (
    DYING,
    drain,
    grant_temp_hp,
    parts_against,
    raise_maximum,
    restore_hp,
    room_to_heal,
    slay,
    stabilise,
    take_damage,
)
from arena.rulesets.srd5.dispelling import dispel
from arena.rulesets.srd5.effects import ConditionTrait, Effect, Trait, Trigger
from arena.rulesets.srd5.events import EffectLanded, Rolled
from arena.rulesets.srd5.monster_traits.after_damage import after_damage, share_damage
from arena.rulesets.srd5.monster_traits.stacking import stacked
from arena.rulesets.srd5.monster_traits.swallowing import cut_off, end_other_grapples
from arena.rulesets.srd5.profile import Profile, active_effects, can_affect, captives, profile, slays
from arena.rulesets.srd5.resources import SLOTS, draw
from arena.rulesets.srd5.saves_and_checks import ExplainedTest, roll_save, save_against
from arena.rulesets.srd5.scaling import scaled
from arena.rulesets.srd5.state import (
    ActionEconomy,
    ActiveEffect,
    Concentration,
    DeathSaves,
    ImmuneTo,
    TempHp,
    UsedThisTurn,
)
from arena.rulesets.srd5.terms import SQUARE, ConditionName, Facts

_BADLY = -5
_FOR_GOOD = Effect()


@attrs.frozen
class Cause:
    """Where an effect comes from."""

    name: str
    source: str | None = None
    made: tuple[str, ...] = ()
    """What it counts as: "spell", "magical", "attack"."""
    direct: bool = False
    """Its source is using it now, as opposed to its lingering or going off by itself."""
    focused: bool = False
    origin: Square | None = None
    """What cover against it is measured from."""
    shared: bool = False
    reach: int = 1
    rule: str = "S5-27"
    spared: tuple[str, ...] = ()
    """Who make their saves outright."""
    hindered: str | None = None
    """Who saves with disadvantage."""

    @property
    def magical(self) -> bool:
        """Of a save against it. A magic weapon does not make its venom magic."""
        return "spell" in self.made or ("magical" in self.made and "attack" not in self.made)


@lru_cache(maxsize=2048)
def parts_of(effect: Effect, target: Profile, made: tuple[str, ...]) -> tuple[DamagePart, ...]:
    if effect.damage is None:
        return ()
    damage = [(effect.damage, effect.type or "force"), *((more.damage, more.type) for more in effect.plus)]
    return parts_against(target, damage, made)


def share_taken(effect: Effect, target: Profile, saved: bool) -> float:
    """All of the damage, half of it, or none."""
    evades = effect.half and effect.save == "dex" and "evasion" in target.flags
    return ((0.5 if effect.half else 0.0) if saved else 1.0) - 0.5 * evades


@lru_cache(maxsize=2048)
def odds_against(effect: Effect, target: Profile, made: tuple[str, ...], trial: D20Test | None) -> Odds:
    """Its damage; `hit` is the chance that the save fails."""
    saved, parts = success_chance(trial) if trial else 0.0, parts_of(effect, target, made)
    cases = [(saved, share_taken(effect, target, True)), (1 - saved, share_taken(effect, target, False))]
    return weighted_odds(
        1 - saved, [(chance, damage_odds(parts, share < 1) if share else NO_DAMAGE) for chance, share in cases]
    )


def subject_to(battle: Battle, cause: Cause, effect: Effect, target: str) -> bool:
    if target not in battle.squares or not can_affect(battle, effect.only, cause.source, target):
        return False
    # What lingers on it goes on, wherever it is.
    if cut_off(battle, cause.source, target) and cause.name not in profile(battle, target).conditions:
        return False
    if effect.once and (cause.source, cause.name) in battle.get(target, ImmuneTo).to:
        return False
    harms = effect.damage or effect.push or effect.slays or effect.drain or effect.leech or effect.felling
    helps = effect.heal or effect.temp_hp or effect.max_hp or effect.cures or effect.actions or effect.slot
    if effect.conditions and not (harms or helps or effect.dispel or effect.reverts or effect.stabilises):
        return battle.standing(target) and bool(conditions_for(battle, cause, effect, target))
    return True


def conditions_for(battle: Battle, cause: Cause, effect: Effect, target: str) -> tuple[ConditionTrait, ...]:
    if effect.holds and cause.source:
        held = captives(battle, cause.source, cause.name)
        if len(held) >= effect.holds and target not in held:
            return ()
    them = profile(battle, target)
    return not_immune_to(them, stacked(them, effect.conditions, effect.stacks) if effect.stacks else effect.conditions)


def save_for(battle: Battle, cause: Cause, effect: Effect, target: str) -> ExplainedTest | None:
    if effect.no_first_save:
        return None
    cover = Cover.NONE
    if effect.save == "dex" and cause.origin:
        if cause.source and cause.origin == battle.squares.get(cause.source):
            cover = battle.cover(cause.source, target)
        else:
            cover = min(battle.grid.cover(cause.origin, square) for square in battle.body(target))
    attempt = save_against(battle, target, effect, cause.magical, cover, heightened=target == cause.hindered)
    if attempt and target in cause.spared:
        return attempt._replace(trial=attempt.trial._replace(forced=True))
    return attempt


def apply_effects(
    battle: Battle,
    cause: Cause,
    effects: Sequence[Effect],
    targets: Sequence[str],
    dealt: Mapping[str, int] | None = None,
) -> None:
    """Each effect in turn. `dealt` is the damage of the blow that they ride on."""
    for effect in effects:
        subjects = [target for target in targets if subject_to(battle, cause, effect, target)]
        if effect.hp_pool and subjects:
            pool = battle.dice.roll(effect.hp_pool.distribution, "hit points")
            battle.emit(
                Did(
                    cause.source or subjects[0],
                    f"rolls {pool} hit points for {cause.name}",
                    rule=cause.rule,
                    rolls=battle.dice.take(),
                )
            )
            subjects = [who for who, needed in pool_needed(battle, subjects).items() if needed <= pool]
        if not subjects or (effect.one_in and battle.dice.roll(d(1, effect.one_in), cause.name) < effect.one_in):
            continue
        # One roll of the damage serves everyone caught in it.
        rolled = [part.roll(battle.dice) for part in parts_of(effect, profile(battle, subjects[0]), cause.made)]
        rolls, affected = list(battle.dice.take()), set()
        for target in sorted(subjects, key=lambda target: target == cause.source):
            if target in battle.squares:
                battle.dice.tape[:] = rolls
                if _apply_to_target(battle, cause, effect, target, rolled, dealt or {}):
                    affected.add(target)
        battle.dice.tape.clear()
        if effect.heal and (subjects := [target for target in subjects if target in affected]):
            amount = battle.dice.roll(effect.heal.distribution, "healing") if effect.heal.terms else effect.heal.bonus
            for target, share in healing(battle, cause, effect, subjects, amount).items():
                restore_hp(battle, target, int(share), cause.source)


def pool_needed(battle: Battle, targets: Sequence[str]) -> dict[str, int]:
    """For each, the least pool of hit points that reaches it."""
    weakest_first = sorted(targets, key=lambda who: battle.health[who].hp)
    return dict(zip(weakest_first, accumulate(battle.health[who].hp for who in weakest_first), strict=True))


def healing(battle: Battle, cause: Cause, effect: Effect, targets: Sequence[str], amount: float) -> dict[str, float]:
    """What each gets. When it is shared, a point at a time goes to whoever has least."""
    room = {who: room_to_heal(battle, who, effect.up_to_half) for who in targets}
    if not cause.shared:
        full = effect.heal.most if effect.heal else amount
        return {
            who: min(full if "hopeful" in profile(battle, who).flags else amount, most) for who, most in room.items()
        }
    given = dict.fromkeys(targets, 0.0)
    for _ in range(min(int(amount), sum(room.values()))):
        needy = (who for who in targets if given[who] < room[who])
        given[min(needy, key=lambda who: battle.health[who].hp + given[who])] += 1
    return given


def _apply_to_target(
    battle: Battle, cause: Cause, effect: Effect, target: str, rolled: list[int], dealt: Mapping[str, int]
) -> bool:
    """Returns whether it took effect, as opposed to being saved against."""
    them, attempt = profile(battle, target), save_for(battle, cause, effect, target)
    by, figures = roll_save(battle, target, attempt) if attempt else (-1, "")
    share, parts = share_taken(effect, them, by >= 0), parts_of(effect, them, cause.made)
    damage = {part.type: part.taken(roll, share < 1) if share else 0 for part, roll in zip(parts, rolled, strict=True)}
    if effect.spares:
        spare = most_short_of_death(battle, target)
        for kind, amount in damage.items():
            damage[kind] = min(amount, spare)
            spare -= damage[kind]
    stood = battle.standing(target)
    source, checks = cause.source, (attempt.check,) if attempt else ()
    told = bool(parts) and cause.direct and source in battle.squares
    if told and source:
        chance, total = 1 - success_chance(attempt.certain) if attempt else 1.0, sum(damage.values())
        blow = EffectLanded(source, target, cause.name, battle.squares[source], by < 0, chance, total, note=figures)
        announce(battle, attrs.evolve(blow, rule=cause.rule, rolls=battle.dice.take(), checks=checks))
    elif attempt:
        phrase = f"{'resists' if by >= 0 else 'fails to resist'} {cause.name}"
        battle.emit(Rolled(target, phrase, figures, rule=cause.rule, rolls=battle.dice.take(), checks=checks))
    if parts:
        raw = {part.type: roll for part, roll in zip(parts, rolled, strict=True)}
        deal_damage(battle, target, damage, raw, source, "" if told else cause.name)
    just_fell = battle.find(target, Down) == Down(DYING) and not battle.find(target, DeathSaves)
    if effect.felling and just_fell and (stood and any(damage.values()) if parts else dealt):
        stabilise(battle, target)
        add_conditions(battle, target, ActiveEffect(effect.felling, source, cause.name))
    if by >= 0 and effect.once and source:
        make_immune(battle, target, source, cause.name)
    if by < 0:
        _apply_failed_save(battle, cause, effect, target, by <= _BADLY, damage or dealt)
    if stood and source and "attack" not in cause.made and not battle.standing(target):
        fire_kill_triggers(battle, source, target)
    return by < 0


def most_short_of_death(battle: Battle, who: str) -> int:
    return max(0, battle.health[who].hp + battle.get(who, TempHp).temp_hp - 1)


def first_this_turn(battle: Battle, who: str, name: str) -> bool:
    """Whether this is the first time in the turn, whoever's that is. Asking counts as a time."""
    used = battle.get(who, UsedThisTurn).used
    if name not in used:
        battle.put(who, UsedThisTurn((*used, name)))
    return name not in used


def fire_trigger(battle: Battle, owner: str, trait: Trait, trigger: Trigger, target: str) -> bool:
    """Returns whether it went off."""
    if trigger.once_a_turn and not first_this_turn(battle, owner, trait.name):
        return False
    # Damage for taking damage would never end.
    effects = [one for one in trigger.effects if not (one.damage and trigger.on == "damaged")]
    apply_effects(battle, Cause(trait.name, owner), [scaled(one, battle.sheets[owner]) for one in effects], [target])
    return True


def fire_kill_triggers(battle: Battle, who: str, victim: str, facts: Facts = frozenset(), attack: str = "") -> None:
    """It has brought an enemy to 0 hit points: with an attack, if that has facts."""
    if not (battle.standing(who) and battle.hostile(who, victim)):
        return
    me = profile(battle, who)
    for trait, trigger in me.triggers.get("kill", ()):
        if not (trigger.applies(facts | {"always"}, attack) and fire_trigger(battle, who, trait, trigger, who)):
            continue
        economy = battle.get(who, ActionEconomy)
        can_follow = who == battle.turn.actor and economy.bonus and not economy.follow_up
        if trigger.follow_up and can_follow and (trigger.when or trigger.attacks or "melee" in facts):
            feet = economy.feet + me.speed // 2 // SQUARE * SQUARE
            battle.put(who, attrs.evolve(economy, follow_up=trigger.follow_up, quarry="", feet=feet))


def deal_damage(
    battle: Battle,
    target: str,
    damage: Mapping[str, int],
    rolled: Mapping[str, int],
    source: str | None,
    cause: str = "",
    critical: bool = False,
) -> None:
    """Damage, and whatever it sets off in the one who takes it."""
    damage = share_damage(battle, target, damage, source)
    take_damage(battle, target, damage, source, cause, critical)
    after_damage(battle, target, damage, source)
    them = profile(battle, target)
    for one in active_effects(battle, target) if "bonded" in them.flags else ():
        if one.source and one.source != target and any("bonded" in state.flags for state in one.states):
            take_damage(battle, one.source, {"force": sum(damage.values())}, source, one.cause)
    if them.absorbs:
        restore_hp(battle, target, sum(rolled.get(kind, 0) for kind in them.absorbs), None)
    for trait, trigger in them.triggers.get("damaged", ()):
        if any(amount and (kind in trigger.types or not trigger.types) for kind, amount in damage.items()):
            fire_trigger(battle, target, trait, trigger, target)


def _apply_failed_save(
    battle: Battle, cause: Cause, effect: Effect, target: str, badly: bool, dealt: Mapping[str, int]
) -> None:
    """All that a failed save lets through, damage and healing aside."""
    source, drained = cause.source, dealt.get(effect.type, 0) if effect.type else sum(dealt.values())
    if effect.leech and source and battle.standing(source):
        restore_hp(battle, source, drained // (1 + effect.leech_half), source)
    if effect.drain:
        drain(battle, target, drained, source)
    if target not in battle.squares:
        return
    if slays(effect, profile(battle, target)):
        slay(battle, target, source, effect.slays == "dead")
    for condition in cured_by(effect, profile(battle, target)):
        cure(battle, target, condition)
    if effect.dispel and source:
        dispel(battle, source, target, effect.dispel)
    if effect.reverts:
        end_form(battle, target)
    if effect.stabilises and battle.find(target, Down) == Down(DYING):
        stabilise(battle, target)
    if effect.max_hp:
        raise_maximum(battle, target, effect.max_hp, source)
    if effect.temp_hp:
        grant_temp_hp(battle, target, battle.dice.roll(effect.temp_hp.distribution, "temporary hit points"))
    if effect.actions and target == battle.turn.actor:
        economy = battle.get(target, ActionEconomy)
        battle.put(target, attrs.evolve(economy, actions=economy.actions + effect.actions))
    if effect.slot:
        draw(battle, target, SLOTS[effect.slot], -1)
        battle.emit(Did(target, f"regains a {SLOTS[effect.slot]}-level slot", rule=cause.rule))
    if effect.push and source in battle.squares and battle.standing(target):
        shove(battle, target, *push_of(battle, source, target, effect.push), source, cause.rule)
    states = conditions_for(battle, cause, effect, target)
    states += effect.badly if badly and (states or not effect.conditions) else ()
    if badly and states and effect.badly and effect.badly == effect.worsens:  # It is at the worst already.
        states, effect = not_immune_to(profile(battle, target), effect.worsens), _FOR_GOOD
    gone = not battle.standing(source or "")
    if (
        states
        and battle.standing(target)
        and not (gone and effect.gives("grappled"))
        and not (cause.focused and source not in battle.all(Concentration))
    ):
        rounds = effect.rounds or None
        new = ActiveEffect(states, source, cause.name, effect, rounds, cause.focused, cause.magical, cause.reach)
        add_conditions(battle, target, new, quiet="attacked" in effect.ends_on and source == target)
        if new.encloses:
            end_other_grapples(battle, target)


def cured_by(effect: Effect, target: Profile) -> list[ConditionName]:
    cured = [condition for condition in effect.cures if condition in target.conditions]
    return cured[:1] if effect.cures_one else cured


def push_of(battle: Battle, source: str, target: str, feet: int) -> tuple[Direction, int]:
    """Which way and how many squares: away from the source, or towards it if the feet are negative."""
    if feet > 0:
        return away_from(battle, source, target), feet // SQUARE
    return away_from(battle, target, source), min(-feet // SQUARE, battle.distance(source, target) - 1)
