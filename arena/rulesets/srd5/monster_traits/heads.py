"""A hydra's heads: an attack for each, one lost to a turn's heavy damage, and two grown for each that is not burnt."""

from collections.abc import Mapping
from functools import cache

from arena.kit import Battle, Did
from arena.rulesets.srd5.conditions import add_conditions, end_effects
from arena.rulesets.srd5.damage import restore_hp, slay
from arena.rulesets.srd5.effects import ConditionTrait
from arena.rulesets.srd5.monster_traits.state import RULE, DamageThisTurn, Stumps
from arena.rulesets.srd5.profile import profile
from arena.rulesets.srd5.state import ActiveEffect
from arena.rulesets.srd5.terms import MOST_HEADS

_CAUSE = "heads"
_HP_A_HEAD = 10


@cache
def _with_heads(count: int) -> ConditionTrait:
    return ConditionTrait(f"{count} head{'s' if count > 1 else ''}", "It has an attack for each.", heads=count)


def _set_heads(battle: Battle, who: str, count: int) -> None:
    end_effects(battle, who, lambda one: one.cause == _CAUSE, quiet=True)
    add_conditions(battle, who, ActiveEffect((_with_heads(count),), who, _CAUSE), quiet=True)


def damage_to_sever(battle: Battle, who: str) -> int:
    """How much more would cost it a head in this turn. 0 or less if nothing would."""
    needed = max((trait.head_hp for trait in profile(battle, who).traits), default=0)
    return needed - battle.get(who, DamageThisTurn).total


def hurt_heads(battle: Battle, who: str, damage: Mapping[str, int], source: str | None) -> None:
    """Before the damage is added to the turn's."""
    stumps, heads = battle.get(who, Stumps), profile(battle, who).heads
    severed = 0 < damage_to_sever(battle, who) <= sum(damage.values())
    battle.put(who, Stumps(stumps.count + severed, stumps.burnt or bool(damage.get("fire"))))
    if severed:
        battle.emit(Did(who, "loses a head" if heads > 1 else "loses its last head", rule=RULE))
        if heads > 1:
            _set_heads(battle, who, heads - 1)
        else:
            slay(battle, who, source, outright=True)


def regrow_heads(battle: Battle, who: str) -> None:
    """As its turn ends."""
    stumps, heads = battle.get(who, Stumps), profile(battle, who).heads
    battle.drop(who, Stumps)
    if stumps.count and stumps.burnt:
        battle.emit(Did(who, "is burnt, and grows no heads", rule=RULE))
    elif grown := min(2 * stumps.count, MOST_HEADS - heads):
        battle.emit(Did(who, f"grows {grown} head{'s' if grown > 1 else ''}", rule=RULE))
        _set_heads(battle, who, heads + grown)
        restore_hp(battle, who, _HP_A_HEAD * grown, None)
