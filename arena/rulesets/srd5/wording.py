"""A sheet and its parts in words, and a creature's state for the side panel."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from arena.engine.ruleset import Gauge, Tag
from arena.rulesets.srd5 import pools
from arena.rulesets.srd5.afflictions import rule_of
from arena.rulesets.srd5.economy import attacks_left, feet_left
from arena.rulesets.srd5.effects import Attack, Effect, Only, Power, Trait
from arena.rulesets.srd5.ledger import DeathSaves, Economy, Focus, Helped, Readied, Recharging, Round, Vigour
from arena.rulesets.srd5.profile import afflictions, captives, count_of, effects_of, profile, profile_of, reach_of
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.words import ABILITIES, SQUARE

if TYPE_CHECKING:
    from arena.engine.battle import Battle

_NEUTRAL = ("prone",)


def _joined(*parts: object, by: str = ", ") -> str:
    return by.join(str(part) for part in parts if part)


def _only_text(only: Only | None) -> str:
    if only is None:
        return ""
    return _joined(
        only.size != "gargantuan" and f"{only.size} or smaller",
        " or ".join((*only.types, *only.conditions)),
        only.not_types and f"not {' or '.join(only.not_types)}",
        only.hp is not None and f"at most {only.hp} hp",
    )


def effect_text(effect: Effect) -> str:
    damage = effect.damage and _joined(effect.damage, effect.type, by=" ")
    ends = "save ends" if effect.repeat else effect.rounds and f"{effect.rounds} round{'s' * (effect.rounds > 1)}"
    ending = _joined(ends, effect.escape > 1 and f"escape DC {effect.escape}")
    result = _joined(
        _joined(damage, *(f"{more.damage} {more.type}" for more in effect.plus), by=" + "),
        effect.drain and "lowers maximum hp",
        effect.leech and "heals the user",
        effect.slays and ("dies" if effect.slays == "dead" else "drops to 0 hp"),
        effect.slays_up_to is not None and f"if of challenge {effect.slays_up_to:g} or less, else",
        effect.push and f"{'pushed' if effect.push > 0 else 'pulled'} {abs(effect.push)} ft",
        effect.heal and f"heals {effect.heal}",
        effect.temp_hp and f"{effect.temp_hp} temporary hp",
        effect.cures and f"cures {' and '.join(effect.cures)}",
        _joined(" and ".join(state.name for state in effect.conditions), ending and f"({ending})", by=" "),
        effect.worsens and f"then {effect.worsens[0].name}",
    )
    if effect.save:
        save = _joined(effect.dc and f"DC {effect.dc}", effect.save.title(), "save", by=" ")
        result = f"{result}, {save} for half" if effect.half else f"{save} or {result}"
    return _joined(effect.only and f"if {_only_text(effect.only)}:", result, by=" ")


def _limit(thing: Attack | Power) -> str:
    return _joined(thing.recharge and f"recharge {thing.recharge}+", thing.uses and f"{thing.uses} a fight")


@lru_cache(maxsize=1024)
def attack_text(attack: Attack) -> str:
    damage = [attack.damage and f"{attack.damage} {attack.type}", *(f"{one.damage} {one.type}" for one in attack.plus)]
    text = _joined(
        f"{attack.bonus:+d} to hit",
        reach_of(attack) > 1 and f"reach {attack.reach} ft",
        attack.range and f"{'thrown' if attack.reach else 'range'} {attack.range[0]}/{attack.range[1]} ft",
        _joined(*damage, by=" + "),
        attack.bloodied and f"{attack.bloodied} at half hp",
        attack.only and f"only {_only_text(attack.only)}",
        _limit(attack),
    )
    return _joined(text, *map(effect_text, attack.effects), by="; ") + "."


def power_text(power: Power, sheet: Sheet) -> str:
    """What it does in this creature's hands."""
    area = power.area and (f"within {power.size} ft" if power.area == "around" else f"{power.size} ft {power.area}")
    reach = _joined(
        power.range > SQUARE and f"range {power.range} ft",
        area,
        count_of(power, sheet) > 1 and f"{count_of(power, sheet)} {'times' if power.attack else 'targets'}",
        power.attack in ("melee", "ranged") and f"{sheet.spell_attack:+d} to hit",
        power.teleport and f"teleport {power.teleport} ft",
        power.move and f"move {power.move} ft",
        power.concentration and "concentration",
        _limit(power),
    )
    facts = _joined(reach, *map(effect_text, effects_of(power, sheet) if power.price else ()), by="; ")
    return _joined(power.help, facts and f"{facts[0].upper()}{facts[1:]}.", by=" ") or "Use it."


def _trait_text(trait: Trait) -> str:
    triggers = (effect_text(effect) for trigger in trait.triggers for effect in trigger.effects)
    return trait.help or _joined(*trait.flags, *triggers, by="; ") or "Always in effect."


def _listed(values: Iterable[str]) -> str:
    return ", ".join(values)


def describe(sheet: Sheet) -> Iterator[tuple[str, str]]:
    me = profile_of(sheet)
    rank = (
        f"level {sheet.level}" if sheet.character else sheet.challenge is not None and f"challenge {sheet.challenge:g}"
    )
    lines = [
        ("Kind", _joined(f"{sheet.size} {sheet.type}", rank)),
        ("Defence", f"AC {me.ac}, {sheet.hp} hp"),
        ("Speed", _joined(f"{sheet.speed} ft", sheet.fly and f"fly {sheet.fly} ft")),
        ("Abilities", _listed(f"{one.title()} {getattr(sheet.abilities, one)}" for one in ABILITIES)),
        ("Saves", _listed(f"{one.title()} {sheet.save(one):+d}" for one in ABILITIES)),
        ("Skills", _listed(f"{name.replace('_', ' ')} {bonus:+d}" for name, bonus in sheet.skills.items())),
        (
            "Senses",
            _joined(
                f"passive Perception {10 + sheet.skill('perception')}",
                sheet.blindsight and f"blindsight {sheet.blindsight} ft",
            ),
        ),
        ("Resists", _listed(me.resistances)),
        ("Vulnerable", _listed(sheet.vulnerabilities)),
        ("Immune", _listed((*sheet.immunities, *sheet.condition_immunities))),
        ("Multiattack", "; or ".join(" + ".join(routine) for routine in me.routines)),
        *((attack.name.capitalize(), attack_text(attack)) for attack in sheet.attacks or me.attacks),
        *((trait.name.capitalize(), _trait_text(trait)) for trait in me.traits if trait.help or not trait.powers),
        ("Slots", _listed(f"{pools.SLOTS[level]} {count}" for level, count in enumerate(sheet.slots, 1) if count)),
        *((power.name.capitalize(), power_text(power, sheet)) for power in me.powers),
    ]
    if sheet.legendary_actions:
        prices = _listed(f"{name.replace('_', ' ')} ({price})" for name, price in sheet.legendary.items())
        lines.append(("Legendary", f"{sheet.legendary_actions} a round: {prices}"))
    return (line for line in lines if line[1])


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
        friendly = one.source in battle.units and not battle.hostile(who, one.source or who) and name not in _NEUTRAL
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
