"""A creature's state, for the side panel."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from arena.kit import Gauge, Tag
from arena.rulesets.srd5 import pools
from arena.rulesets.srd5.afflictions import rule_of
from arena.rulesets.srd5.economy import attacks_left, feet_left
from arena.rulesets.srd5.ledger import DeathSaves, Economy, Focus, Helped, Readied, Recharging, Round, Vigour
from arena.rulesets.srd5.profile import afflictions, captives, profile, profile_of

if TYPE_CHECKING:
    from arena.kit import Battle


def gauges(battle: Battle, who: str) -> Iterator[Gauge]:
    me, economy, since = profile(battle, who), battle.get(who, Economy), battle.get(who, Round)
    yield Gauge("action", economy.actions * me.able, max(1, economy.actions), lasting=False)
    if more := attacks_left(me, economy):
        yield Gauge("attacks", more, more + len(economy.swings), lasting=False)
    yield Gauge("bonus", int(economy.bonus and me.able), 1, lasting=False)
    yield Gauge("reaction", int(me.reacts and not since.reacted), 1, lasting=False)
    feet = feet_left(battle, who, me)
    yield Gauge("feet", feet, max(feet, profile_of(me.sheet).speed, 1), lasting=False)
    if most := me.sheet.legendary_actions:
        yield Gauge("legendary", most - since.legendary, most, lasting=False)
    for pool, most in pools.capacities(me.sheet).items():
        yield Gauge(pool, pools.left(battle, who, pool), most)


def tags(battle: Battle, who: str) -> Iterator[Tag]:
    if not battle.standing(who):
        if saves := battle.find(who, DeathSaves):
            yield Tag(f"saved {saves.successes} failed {saves.failures}", "bad", "S5-25")
        return
    if focus := battle.find(who, Focus):
        yield Tag(f"conc: {focus.on.removeprefix('a ')}", "good", "S5-8")
    states = {state.name: one for one in afflictions(battle, who) for state in one.states}
    for name, one in states.items():
        friendly = one.source in battle.units and not battle.hostile(who, one.source or who) and name != "prone"
        harmless = friendly and not (one.effect and one.effect.save) and name != "grappled"
        yield Tag(name, "good" if harmless else "bad", rule_of(name))
    if temp_hp := battle.get(who, Vigour).temp_hp:
        yield Tag(f"+{temp_hp} temp hp", "good", "S5-24")
    if captives(battle, who):
        yield Tag("grappling", "plain", "S5-18")
    if battle.get(who, Economy).disengaged:
        yield Tag("disengaged", "good", "S5-11")
    if battle.get(who, Helped).by:
        yield Tag("helped", "good", "S5-13")
    if readied := battle.find(who, Readied):
        yield Tag(f"ready: {readied.response.strip('()')}", "good", "S5-15", secret=True)
    for pool in battle.get(who, Recharging).pools:
        yield Tag(f"{pool} spent", "plain", "S5-26")
