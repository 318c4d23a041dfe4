"""What using a power takes: its part of the turn, its slot or uses, and concentration (S5-7, S5-8)."""

import attrs

from arena.kit import Battle, Did, Picks, Slot, SlotKind, Spend
from arena.kit.state import reveal
from arena.rulesets.srd5 import resources
from arena.rulesets.srd5.apply_effects import Cause, first_this_turn
from arena.rulesets.srd5.conditions import begin_concentration, end_on
from arena.rulesets.srd5.economy import ACTION, BONUS, ONE_ATTACK, cannot_pay, pay
from arena.rulesets.srd5.effects import Power
from arena.rulesets.srd5.monster_traits.corpses import has_corpse
from arena.rulesets.srd5.profile import captives, profile
from arena.rulesets.srd5.state import ActionEconomy, UsedThisTurn
from arena.rulesets.srd5.terms import SQUARE


def is_spell(power: Power) -> bool:
    """A smite takes a slot without being one."""
    return power.level is not None and power.cost != "on hit"


def cause_of(power: Power, who: str) -> Cause:
    made = ("spell",) if is_spell(power) else ("magical",) if power.magical else ()
    focused = bool(power.concentration or power.sustains)
    return Cause(
        power.sustains or power.name, who, ("spell",) if power.sustains else made, True, focused, shared=power.shared
    )


def cannot_use(battle: Battle, who: str, power: Power, cost: str) -> str | None:
    if reason := cannot_pay(battle, who, cost, power.name) or resources.exhausted(battle, who, power):
        return reason
    if power.stationary and battle.turn.spent:
        return "only without having moved"
    if power.corpse_within and not has_corpse(battle, who, power.corpse_within):
        return "no fresh corpse near enough"
    if power.hands_free and captives(battle, who):
        return "not while grappling"
    if battle.turn.spent * SQUARE < power.run_up:
        return f"only after moving {power.run_up} feet"
    if power.before_attacking and battle.get(who, ActionEconomy).struck:
        return "only before the turn's first attack"
    if power.after_attacking and not battle.get(who, ActionEconomy).struck:
        return "attack with your action first"
    if power.once_a_turn and power.name in battle.get(who, UsedThisTurn).used:
        return "only once a turn"
    barring = ("no spells", "mute") if power.verbal else ("no spells",)
    for flag in barring if is_spell(power) else ():
        if flag in (me := profile(battle, who)).flags:
            return f"no spells while {me.named(flag)}"
    if is_spell(power) and who == battle.turn.actor:
        economy = battle.get(who, ActionEconomy)
        if economy.bonus_spell and not _one_action_cantrip(power, cost):
            return "only a cantrip after a bonus-action spell"
        if cost == BONUS and economy.full_spell:
            return "no bonus-action spell after another spell"
    if resources.takes_slot(power) and not resources.slot_levels(battle, who, power):
        return f"no slot of {resources.SLOTS[power.level or 1]} level or higher left"
    return None


def _one_action_cantrip(power: Power, cost: str) -> bool:
    return power.level == 0 and cost in (ACTION, ONE_ATTACK)


def level_slot(battle: Battle, who: str, power: Power) -> Slot | None:
    """Which spell slot to use, if there is a choice."""
    levels = resources.slot_levels(battle, who, power) if resources.takes_slot(power) else []
    if len(levels) < 2:
        return None
    names = [resources.SLOTS[level] for level in levels]
    labels = {name: f"{name} level ({resources.left(battle, who, name)} left)" for name in names}
    return Slot(SlotKind.CHOICE, "Spell slot", names, labels=labels)


def level_picked(battle: Battle, who: str, power: Power, picks: Picks) -> tuple[int | None, Picks]:
    """The level that it is cast at, and the picks after that one."""
    if not resources.takes_slot(power):
        return power.level, picks
    levels = resources.slot_levels(battle, who, power)
    if len(levels) > 1:
        return resources.SLOTS.index(picks[0]), picks[1:]
    return levels[0] if levels else power.level, picks


def power_costs(battle: Battle, who: str, power: Power, level: int | None) -> tuple[Spend, ...]:
    if level and resources.takes_slot(power):
        return (resources.slot_cost(battle.sheets[who], level),)
    return resources.use_costs(battle, who, power)


def use(battle: Battle, who: str, power: Power, cost: str, level: int | None, holding: bool = False) -> None:
    """Pay for it and tell of it. When `holding`, it is readied rather than let loose."""
    pay(battle, who, cost, power.name)
    resources.use_up(battle, who, power)
    if power.once_a_turn:
        first_this_turn(battle, who, power.name)
    if level and resources.takes_slot(power):
        resources.draw(battle, who, resources.SLOTS[level])
    if is_spell(power):
        if who == battle.turn.actor:
            economy = battle.get(who, ActionEconomy)
            full = economy.full_spell or not _one_action_cantrip(power, cost)
            battle.put(who, attrs.evolve(economy, bonus_spell=economy.bonus_spell or cost == BONUS, full_spell=full))
        # An attack spell gives its caster away with its first roll, which has advantage.
        if holding or not power.attack:
            reveal(battle, who)
            end_on(battle, who, "cast")
    if holding:
        return
    higher = f" at {resources.SLOTS[level]} level" if level and level != power.level else ""
    battle.emit(Did(who, f"{'casts' if is_spell(power) else 'uses'} {power.name}{higher}", rule="S5-27"))
    if power.concentration:
        begin_concentration(battle, who, power.name, power.concentration)
