"""Conditions that get worse each time, such as corrosion and an infernal wound."""

from functools import lru_cache

import attrs

from arena.rulesets.srd5.effects import ConditionTrait, Trait
from arena.rulesets.srd5.profile import Profile

_SUMMED = ("ac", "speed", "weapon_bonus", "weapon_damage", "triggers")


def stacked(target: Profile, states: tuple[ConditionTrait, ...], most: int) -> tuple[ConditionTrait, ...]:
    """Each of them added to what the target already has of it, up to so many times."""
    had = {state.name: state for state in target.states}
    return tuple(_added(had[state.name], state, most) if state.name in had else state for state in states)


@lru_cache(maxsize=256)
def _added(old: Trait, new: ConditionTrait, most: int) -> ConditionTrait:
    more = old.stack < most
    sums = {key: getattr(old, key) + getattr(new, key) if more else getattr(old, key) for key in _SUMMED}
    return attrs.evolve(new, stack=old.stack + more, **sums)
