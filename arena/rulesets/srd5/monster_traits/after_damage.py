"""What damage sets off in a monster, and what a forecast says of that."""

from collections.abc import Iterable, Iterator, Mapping

from arena.kit import Battle, Odds
from arena.rulesets.srd5.damage import take_damage
from arena.rulesets.srd5.monster_traits.heads import damage_to_sever, hurt_heads
from arena.rulesets.srd5.monster_traits.splitting import can_split, is_split_by, split
from arena.rulesets.srd5.monster_traits.state import DamageThisTurn
from arena.rulesets.srd5.monster_traits.swallowing import enclosure, is_inside
from arena.rulesets.srd5.profile import active_effects, captives, profile
from arena.rulesets.srd5.saves_and_checks import save_again


def share_damage(battle: Battle, who: str, damage: Mapping[str, int], source: str | None) -> Mapping[str, int]:
    """What is left for it, once whoever it is wrapped round has taken half."""
    if "shares damage" not in profile(battle, who).flags or not (held := captives(battle, who)):
        return damage
    take_damage(battle, held[0], {kind: amount - amount // 2 for kind, amount in damage.items()}, source, "the blow")
    return {kind: amount // 2 for kind, amount in damage.items()}


def after_damage(battle: Battle, who: str, damage: Mapping[str, int], source: str | None) -> None:
    """`damage` has every type that it was subjected to, even if it took none."""
    me, amount = profile(battle, who), sum(damage.values())
    if me.heads and battle.standing(who):
        hurt_heads(battle, who, damage, source)
    if (inside := is_inside(battle, source, who)) or me.heads:
        before = battle.get(who, DamageThisTurn)
        battle.put(who, DamageThisTurn(before.total + amount, before.from_inside + (amount if inside else 0)))
    if me.splits_on and battle.standing(who):
        health = battle.health[who]
        bloodied = "splits bloodied" in me.flags and 2 * health.hp <= health.maximum < 2 * (health.hp + amount)
        if is_split_by(battle, who, damage) or (bloodied and can_split(battle, who)):
            split(battle, who)
    if amount and me.states and battle.standing(who):
        _repeat_saves(battle, who)


def _repeat_saves(battle: Battle, who: str) -> None:
    for one in active_effects(battle, who):
        if one.effect and one.effect.repeat_hurt and one.effect.save:
            save_again(battle, who, one, easier=one.effect.repeat_easier)


def damage_notes(battle: Battle, source: str | None, who: str, odds: Odds, kinds: Iterable[str]) -> Iterator[str]:
    me = profile(battle, who)
    if me.heads and (needed := damage_to_sever(battle, who)) > 0:
        yield f"severs a head {odds.at_least(needed):.0%}"
    if me.splits_on and is_split_by(battle, who, kinds):
        yield f"splits {battle.name(who)} in two"
    if "shares damage" in me.flags and (held := captives(battle, who)):
        yield f"half of it falls on {battle.name(held[0])}"
    if source and (around := enclosure(battle, source)) and around.effect and around.effect.expels:
        needed = around.effect.expels[0] - battle.get(who, DamageThisTurn).from_inside
        yield f"{needed} more damage in this turn may make it retch" if needed > 0 else "it may retch as the turn ends"
