"""What runs out: spell slots, uses a day, sorcery points, and what comes back on a d6."""

from functools import lru_cache

from arena.kit import Battle, Spend
from arena.kit.state import per_creature
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.effects import Power
from arena.rulesets.srd5.profile import Profile, profile
from arena.rulesets.srd5.scaling import gains_from_slots
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.state import Recharging, SpentResources
from arena.rulesets.srd5.terms import METAMAGIC

LEGENDARY_RESISTANCE = "resist"
RELENTLESS = "relentless"
SORCERY = "sorcery"
SLOTS = ("", "1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th")
"""The pool of each level of spell slot."""


def pool_of(thing: Attack | Power) -> str:
    return (thing.pool if isinstance(thing, Power) else "") or thing.name


@lru_cache(maxsize=512)
def capacities(me: Profile) -> dict[str, int]:
    sheet = me.sheet
    pools = {SLOTS[level]: count for level, count in enumerate(sheet.slots, 1)}
    pools[SORCERY] = sheet.level if me.flags & METAMAGIC else 0
    pools[LEGENDARY_RESISTANCE] = sum(trait.legendary_resistance for trait in me.traits)
    pools[RELENTLESS] = int(any(trait.relentless for trait in me.traits))
    pools |= {attack.name: attack.uses for attack in me.attacks if attack.uses}
    for power in me.powers:
        uses = power.uses + power.uses_per_level * sheet.level
        uses += max(1, sheet.modifier(power.uses_ability)) if power.uses_ability else 0
        pools[pool_of(power)] = max(pools.get(pool_of(power), 0), uses)
    return {name: count for name, count in pools.items() if count}


def left(battle: Battle, who: str, pool: str) -> int:
    return capacities(profile(battle, who)).get(pool, 0) - battle.get(who, SpentResources).pools.get(pool, 0)


def draw(battle: Battle, who: str, pool: str, amount: int = 1) -> None:
    pools = battle.get(who, SpentResources).pools
    battle.put(who, SpentResources({**pools, pool: pools.get(pool, 0) + amount}))


def _price(battle: Battle, who: str, thing: Attack | Power) -> int:
    """0 if its uses are not counted."""
    if isinstance(thing, Attack):
        return min(1, thing.uses)
    return max(1, thing.price) if pool_of(thing) in capacities(profile(battle, who)) else 0


def exhausted(battle: Battle, who: str, thing: Attack | Power) -> str | None:
    if thing.recharge and pool_of(thing) in battle.get(who, Recharging).pools:
        return f"recharges on {thing.recharge}+"
    price = _price(battle, who, thing)
    if price and left(battle, who, pool_of(thing)) < price:
        return "no uses left" if price == 1 else f"needs {price} {pool_of(thing)} points"
    return None


def without_spent_weapons(battle: Battle, who: str, me: Profile) -> Profile:
    """A profile of it without the weapons that it has run out of, for judging how dangerous it is."""
    if not me.limited_attacks or who not in battle.all(SpentResources):
        return me
    return _without(me, tuple(attack for attack in me.limited_attacks if left(battle, who, attack.name) <= 0))


@per_creature
def armed_profile(battle: Battle, who: str) -> Profile:
    return without_spent_weapons(battle, who, profile(battle, who))


@lru_cache(maxsize=512)
def _without(me: Profile, spent: tuple[Attack, ...]) -> Profile:
    if not spent or len(spent) == len(me.attacks):
        return me
    rest = Profile(me.own_sheet, me.states)
    rest.attacks = tuple(attack for attack in me.attacks if attack not in spent)
    return rest


def use_up(battle: Battle, who: str, thing: Attack | Power) -> None:
    if thing.recharge:
        battle.put(who, Recharging({**battle.get(who, Recharging).pools, pool_of(thing): thing.recharge}))
    if _price(battle, who, thing):
        draw(battle, who, pool_of(thing), thing.price if isinstance(thing, Power) else 1)


def spending(battle: Battle, who: str, pool: str, amount: int = 1) -> Spend:
    return Spend(pool, amount, amount / max(amount, capacities(profile(battle, who)).get(pool, 0), 1))


def use_costs(battle: Battle, who: str, thing: Attack | Power) -> tuple[Spend, ...]:
    if thing.recharge:
        return (Spend(pool_of(thing), 1, 0.2),)
    price = _price(battle, who, thing)
    return (spending(battle, who, pool_of(thing), price),) if price else ()


def takes_slot(power: Power) -> bool:
    return bool(power.level) and (power.needs_slot or not (power.at_will or power.limited))


def slot_levels(battle: Battle, who: str, power: Power) -> list[int]:
    """The slots worth casting it with: the lowest left, and higher ones if they add anything."""
    slots, spent = battle.sheets[who].slots, battle.get(who, SpentResources).pools
    levels = [n for n in range(power.level or 1, len(slots) + 1) if slots[n - 1] > spent.get(SLOTS[n], 0)]
    return levels if gains_from_slots(power) else levels[:1]


def slot_cost(sheet: Sheet, level: int) -> Spend:
    whole = sum(count * n for n, count in enumerate(sheet.slots, 1))
    return Spend(f"{SLOTS[level]}-level slot", 1, level / max(level, whole))
