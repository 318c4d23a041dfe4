"""An action, a bonus action, a reaction and some movement: what is left of each, and paying with it."""

from collections import Counter
from functools import lru_cache
from typing import Any

import attrs

from arena.kit import Battle
from arena.kit.schema import keyword
from arena.kit.state import per_creature
from arena.rulesets.srd5.profile import Profile, profile
from arena.rulesets.srd5.state import ActionEconomy, SinceLastTurn
from arena.rulesets.srd5.terms import SQUARE

ACTION, ONE_ATTACK, BONUS, FREE, REACTION, LEGENDARY = (
    "action",
    "one attack",
    "bonus action",
    "free",
    "reaction",
    "legendary",
)
ANY = ""
"""In a routine, any attack. Among those made, a grapple or a shove, which stands in for any."""


@lru_cache(maxsize=4096)
def remaining_attacks(me: Profile, swings: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """For each way of taking the Attack or Multiattack action that these attacks fit, the rest of it (S5-26)."""
    if any(swings.count(name) > 1 for name in me.loading):
        return ()
    weapons = {ANY, *(attack.name for attack in me.attacks)}
    ways = [(ANY,) * (me.swings - len(swings))] if len(swings) <= me.swings and weapons.issuperset(swings) else []
    made = Counter(name for name in swings if name)
    for routine in me.routines:
        rest = [*(Counter(routine) - made).elements()]
        if made <= Counter(routine) and len(swings) <= len(routine):
            ways += [tuple((rest * 2)[first : first + len(routine) - len(swings)]) for first in range(len(rest) or 1)]
    return tuple({tuple(sorted(way)): None for way in ways})


def continues(me: Profile, economy: ActionEconomy, name: str) -> bool:
    """Whether this would be one more attack of the action already begun."""
    return bool(economy.swings and remaining_attacks(me, (*economy.swings, name)))


def attacks_left(me: Profile, economy: ActionEconomy) -> int:
    return max(map(len, remaining_attacks(me, economy.swings)), default=0) if economy.swings else 0


def legendary_price(me: Profile, name: str) -> int:
    return me.sheet.legendary[keyword(name)]


@per_creature
def _refusals(battle: Battle, who: str) -> dict[tuple[str, str], str | None]:
    """Filled in by `cannot_pay`, which every offer asks."""
    return {}


def cannot_pay(battle: Battle, who: str, cost: str, name: str = ANY) -> str | None:
    known = _refusals(battle, who)
    if (cost, name) not in known:
        known[cost, name] = _refusal(battle, who, cost, name)
    return known[cost, name]


def _refusal(battle: Battle, who: str, cost: str, name: str) -> str | None:
    me = profile(battle, who)
    if not me.able:
        return "incapacitated"
    if cost == REACTION:
        return None if me.reacts and not battle.get(who, SinceLastTurn).reacted else "no reaction left"
    if cost == LEGENDARY:
        spent = battle.get(who, SinceLastTurn).legendary + legendary_price(me, name)
        return None if spent <= me.sheet.legendary_actions else "too few legendary actions left"
    economy = battle.get(who, ActionEconomy)
    if economy.only and cost in (ACTION, ONE_ATTACK) and name not in economy.only and "fleeing" in me.flags:
        return f"{me.named('fleeing')}: it must run"
    if "no action" in me.flags and cost in (ACTION, ONE_ATTACK):
        return f"{me.named('no action')}: no action"
    if cost == FREE or (cost == ONE_ATTACK and economy.swings and continues(me, economy, name)):
        return None
    if "sluggish" in me.flags and not (economy.actions and economy.bonus):
        return "an action or a bonus action, not both"
    if cost == BONUS:
        return None if economy.bonus else "bonus action already used"
    if economy.actions:
        return None
    return "not one of the attacks left" if cost == ONE_ATTACK and attacks_left(me, economy) else "action already used"


def pay(battle: Battle, who: str, cost: str, name: str = ANY, **changes: Any) -> None:
    """`changes` are other fields of its Economy, if it is its turn."""
    if cost == REACTION:
        battle.put(who, attrs.evolve(battle.get(who, SinceLastTurn), reacted=True))
        return
    if cost == LEGENDARY:
        since = battle.get(who, SinceLastTurn)
        battle.put(who, attrs.evolve(since, legendary=since.legendary + legendary_price(profile(battle, who), name)))
        return
    if who != battle.turn.actor:
        return
    economy = battle.get(who, ActionEconomy)
    if cost == ONE_ATTACK and continues(profile(battle, who), economy, name):
        changes["swings"] = (*economy.swings, name)
    elif cost in (ACTION, ONE_ATTACK):
        changes |= {"actions": economy.actions - 1, "swings": (name,) if cost == ONE_ATTACK else ()}
        battle.act()
    elif cost == BONUS:
        changes["bonus"] = False
    battle.put(who, attrs.evolve(economy, walked=battle.turn.spent, **changes))


def feet_left(battle: Battle, who: str, me: Profile) -> int:
    """S5-5, S5-10."""
    if who != battle.turn.actor:
        return me.speed
    economy = battle.get(who, ActionEconomy)
    return max(0, me.speed * (1 + economy.dashes) + economy.feet - battle.turn.spent * SQUARE) if me.speed else 0
