"""The keys of a sheet that can do nothing where they stand. They are reported, not refused, so old files open."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, get_args

import attrs

from arena.kit.schema import keyword
from arena.rulesets.srd5 import resources
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.effects import ConditionTrait, Effect, Power, Trait, Trigger
from arena.rulesets.srd5.profile import Profile, aimed_reaction, is_defence, profile_of
from arena.rulesets.srd5.sheet import Sheet, usable
from arena.rulesets.srd5.shipped import shipped_entries
from arena.rulesets.srd5.terms import ABILITIES, SQUARE, ConditionName
from arena.rulesets.srd5.zone_kinds import ZONE_KINDS

_DICE = ("damage", "heal", "temp_hp", "hp_pool", "deflects", "foils")
_LASTING = ("conditions", "badly")
_EFFECT_NEEDS = {
    **dict.fromkeys(("save_disadvantage", "once", "resisted"), ("save",)),
    **dict.fromkeys(("plus", "half", "spares"), ("damage",)),
    **dict.fromkeys(("add", "grows", "per_slot"), _DICE),
    **dict.fromkeys(("slot_step", "slot_cap"), ("per_slot",)),
    **dict.fromkeys(("rounds", "repeat", "escape", "holds", "ends_on", "afterwards"), _LASTING),
    **dict.fromkeys(("worsens", "repeat_unseen", "no_first_save"), ("repeat",)),
    "dc": ("save", "conditions"),
    "type": ("damage", "drain", "leech", "save"),
    **dict.fromkeys(("repeat_harder", "then"), ("repeat",)),
    "repeat_hurt": ("save",),
    **dict.fromkeys(("stacks", "expels", "bonds"), ("conditions",)),
    **dict.fromkeys(("rescue", "escape_skill"), ("escape",)),
    "until": ("rounds",),
    "slays_up_to": ("slays",),
    "up_to_half": ("heal",),
    "repeat_easier": ("repeat_hurt",),
    "leech_half": ("leech",),
    "cures_one": ("cures",),
}
"""For each key, others of which it needs one."""
_OFF_A_HIT_NEEDS = _EFFECT_NEEDS | dict.fromkeys(("drain", "leech", "felling"), ("damage",))
_POWER_NEEDS = {
    **dict.fromkeys(("size", "spreads", "evocation", "disperses"), ("area",)),
    **dict.fromkeys(
        ("area", "count", "beams", "range", "sight"), ("effects", "zone", "disperses", "attack", "summons")
    ),
    "lasts": ("zone",),
    **dict.fromkeys(("verbal", "needs_slot"), ("level",)),
    "half_on_miss": ("attack",),
    "advantage": ("attack",),
    "count_per_slot": ("level",),
    "within": ("count", "count_per_slot", "beams"),
    "follow_up": ("move", "move_speed", "teleport"),
    "moving": ("move", "move_speed"),
}
_AIMING = ("range", "count", "count_per_slot", "beams", "within", "sight", "beside_struck")
_NOT_MID_ATTACK = (*_AIMING, "area", "attack", "zone", "summons", "teleport", "move", "move_speed", "ignores_cover")
_TRIGGER_KEYS = {
    "hit": ("when", "types", "attacks", "run_up", "once_a_turn", "follow_up"),
    "marked": ("when", "types", "attacks", "once_a_turn"),
    "kill": ("when", "attacks", "once_a_turn", "follow_up"),
    "struck": ("when", "types", "radius", "once_a_turn", "enemies_only"),
    "damaged": ("types", "once_a_turn"),
    "turn": ("once_a_turn",),
    "aura": ("radius", "enemies_only", "on_entry", "once_a_turn"),
    "gaze": ("radius", "enemies_only"),
    "attached": (),
    "wading": (),
    "death": ("radius", "enemies_only"),
}
_Place = Literal["hit", "others", "self"]


def dead_keys(sheet: Sheet) -> Iterator[str]:
    """A line for each, which starts with the name of the attack, power or trait."""
    me = profile_of(sheet)
    for attack in sheet.attacks:
        yield from _under(attack.name, _of_attack(attack, me))
    named: list[Power | Trait] = [*sheet.spells, *sheet.features, *sheet.traits]
    yield from (f"{one.name}: it is in the SRD, but not in this game" for one in named if one.unplayed == "missing")
    for power in usable((*sheet.spells, *sheet.powers)):
        yield from _under(power.name, _of_power(power, me))
    for trait in sheet.own_traits:
        yield from _under(trait.name, _of_trait(trait, me, lasting=True))
    if sheet.legendary_actions and not sheet.legendary:
        yield "legendary_actions does nothing without legendary"
    for name, price in sheet.legendary.items():
        if price > sheet.legendary_actions:
            yield f"legendary: {name.replace('_', ' ')} costs more than its legendary_actions"
    in_routines = {name for routine in me.routines for name in routine}
    for power in me.powers:
        if power.name in in_routines and power.cost != "action":
            yield f'multiattack: {power.name} is left out, since its cost is not "action"'
        if keyword(power.name) in sheet.legendary and power.cost == "on hit":
            yield f"legendary: {power.name} can only be added to a hit"


def _under(name: str, lines: Iterable[str]) -> Iterator[str]:
    return (f"{name}: {line}" for line in dict.fromkeys(lines))


def _given(thing: Any) -> list[str]:
    return [field.name for field in attrs.fields(type(thing)) if getattr(thing, field.name) not in (field.default, {})]


def _lacking(thing: Any, needs: Mapping[str, tuple[str, ...]]) -> Iterator[str]:
    given = _given(thing)
    for key in given:
        if key in needs and not any(other in given for other in needs[key]):
            yield f"{key} does nothing without {' or '.join(needs[key])}"


def _unused(thing: Any, keys: Iterable[str], where: str) -> Iterator[str]:
    return (f"{key} does nothing {where}" for key in _given(thing) if key in keys)


def _of_effects(
    effects: Iterable[Effect], me: Profile, place: _Place, upcast: bool, now: bool = False, reacting: bool = False
) -> Iterator[str]:
    """`upcast` is whether a spell slot can bear on them, and `now` whether they fall on whose turn it is."""
    for effect in effects:
        yield from _lacking(effect, _EFFECT_NEEDS if place == "hit" else _OFF_A_HIT_NEEDS)
        if not set(_given(effect)) - {"only", "save", "dc", "once"}:
            yield "an effect does nothing"
        if not upcast:
            yield from _unused(effect, ["per_slot"], "outside a spell of level 1 or more")
        if not now:
            yield from _unused(effect, ["actions"], "outside the target's own turn")
        if effect.push and (place == "self" or abs(effect.push) < SQUARE):
            yield "push does nothing on its own user, or under 5 feet"
        if place == "hit":
            yield from _unused(effect, ["stabilises"], "on a hit")
        if not reacting:
            yield from _unused(effect, ["deflects", "foils"], "outside a reaction")
        if effect.holds and not effect.gives("grappled"):
            yield "holds does nothing without a grapple"
        if effect.dc and not (effect.save or effect.gives("restrained")):
            yield "dc does nothing without save"
        if {one.name for one in (*effect.conditions, *effect.badly)} == {"prone"}:
            yield from _unused(effect, ["rounds", "repeat", "escape", "ends_on"], "to prone, which ends on standing up")
        for condition in effect.traits:
            yield from _under(condition.name, _of_trait(condition, me, lasting=False, upcast=upcast))


def _of_attack(attack: Attack, me: Profile) -> Iterator[str]:
    yield from _of_effects(attack.effects, me, "hit", upcast=False)
    yield from _of_facts(attack, ["advantage"])
    if attack.on_held == "only" and not any(effect.gives("grappled") for effect in attack.effects):
        yield "on_held does nothing unless the attack grapples"
    if attack.bloodied and not attack.type:
        yield "bloodied does nothing without type"


def _of_power(power: Power, me: Profile, granted: bool = False, upcast: bool = False) -> Iterator[str]:
    """A power that a condition has `granted` can be used on anyone's sheet."""
    power = aimed_reaction(power) if power.cost == "reaction" else power
    own_turn, upcast = power.cost in ("action", "bonus", "free"), upcast or bool(power.level)
    on_self = power.target == "self" and power.cost != "on hit"
    place: _Place = "hit" if power.attack or power.cost == "on hit" else "self" if on_self else "others"
    may_be_self = power.target in ("self", "ally", "anyone")
    yield from _of_effects(power.effects, me, place, upcast, own_turn and may_be_self, power.cost == "reaction")
    yield from _of_effects(power.on_self, me, "self", upcast, own_turn or power.cost == "on hit")
    yield from _lacking(power, _POWER_NEEDS)
    yield from _of_facts(power, ["advantage"])
    yield from _of_aiming(power)
    if power.when and power.cost not in ("reaction", "on hit"):
        yield 'when does nothing unless the cost is "reaction" or "on hit"'
    if power.on_miss and (power.cost != "reaction" or is_defence(power)):
        yield "on_miss does nothing except for a reaction that comes after the attack"
    if not own_turn and power.cost != "on hit":
        yield from _unused(power, ["stationary", "before_attacking"], "outside its own turn")
    if power.shared and not any(effect.heal for effect in power.effects):
        yield "shared does nothing without heal"
    if not power.price and (power.attack or not any(effect.heal for effect in power.effects)):
        yield "a price of 0 does nothing without heal, or with an attack"
    lasting = (
        power.zone or power.summons or any(one.conditions or one.badly for one in (*power.effects, *power.on_self))
    )
    if power.concentration and not lasting:
        yield "concentration does nothing without conditions or a zone"
    if power.lasts > 1 and power.concentration:
        yield "lasts does nothing with concentration"
    if power.half_on_miss and power.attack not in ("melee", "ranged"):
        yield "half_on_miss does nothing except for a spell's attack roll"
    if power.effects and power.zone and not ZONE_KINDS[power.zone].strikes:
        yield f"effects do nothing in {power.zone}"
    if granted:
        return
    if power.sustains:
        yield "sustains does nothing except in a power that the spell's condition gives"
    counted = resources.pool_of(power) in resources.capacities(me)
    if (power.pool and not (counted or power.recharge)) or (power.price != 1 and not counted):
        yield "pool and price do nothing without uses"
    if power.cost == "legendary" and keyword(power.name) not in me.sheet.legendary:
        yield "it is not listed under legendary"
    if resources.takes_slot(power) and not any(me.sheet.slots[(power.level or 1) - 1 :]):
        yield f"the sheet has no slot of level {power.level}"


def _of_aiming(power: Power) -> Iterator[str]:
    if power.cost == "on hit" or (power.cost == "reaction" and is_defence(power)):
        yield from _unused(power, _NOT_MID_ATTACK[power.target == "ally" :], "in the middle of an attack")
        if power.cost == "on hit" and power.target not in (None, "enemy"):
            yield "target does nothing on a hit: put what it does to its user in on_self"
    elif power.target == "self":
        yield from _unused(
            power, [key for key in _AIMING if key != "count" or not power.summons], 'with target = "self"'
        )
    elif power.area:
        yield from _unused(power, _AIMING[1:] if power.placed else _AIMING, "for this area")
    if power.width != SQUARE and power.area != "line":
        yield "width does nothing except for a line"
    if power.ignores_cover and (power.attack or not any(effect.save == "dex" for effect in power.effects)):
        yield "ignores_cover does nothing except for a Dexterity save"


def _of_facts(thing: Any, keys: Iterable[str]) -> Iterator[str]:
    for key in keys:
        if "opening" in getattr(thing, key):
            yield f'{key} cannot hang on "opening", which itself follows from advantage'


def _of_trait(trait: Trait, me: Profile, lasting: bool, upcast: bool = False) -> Iterator[str]:
    """A `lasting` trait is one of the sheet's own, as opposed to a condition."""
    yield from _of_facts(trait, ["advantage", "disadvantage", "exposed", "guarded"])
    for flag in trait.flags:
        if flag in (("afraid", "attached", "bonded", "charmed", "conjured", "fleeing") if lasting else ("disciple",)):
            yield f"the flag {flag} does nothing {'without a source' if lasting else 'in a condition'}"
    if "cowed" in trait.flags and "fleeing" not in trait.flags:
        yield "the flag cowed does nothing by itself"
    yield from _lacking(trait, {"boon_to": ("boon",)})
    yield from _unused(trait, ["form", "images"] if lasting else ["replaces"], "there")
    if lasting and not me.regeneration and (trait.regeneration_stopped_by or "undying" in trait.flags):
        yield "regeneration_stopped_by and the flag undying do nothing without regeneration"
    known = {
        *ABILITIES,
        *get_args(ConditionName),
        *shipped_entries(ConditionTrait.file),
        "magic",
        "poison",
        "concentration",
    }
    for entry in (*trait.save_advantage, *trait.save_disadvantage):
        if not known.issuperset(entry.split("_")):
            yield f"{entry.replace('_', ' ')!r} is no ability, nor a shipped condition, magic or poison"
    for power in usable(trait.powers):
        lines = _of_power(power, me, not lasting, upcast)
        yield from lines if power.name == trait.name else _under(power.name, lines)
    if "attached" not in trait.flags and any(trigger.on == "attached" for trigger in trait.triggers):
        yield 'on = "attached" does nothing without the flag attached'
    for trigger in trait.triggers:
        yield from _of_trigger(trigger, me, upcast)


def _of_trigger(trigger: Trigger, me: Profile, upcast: bool) -> Iterator[str]:
    others = set(_given(trigger)) - {"on", "effects", *_TRIGGER_KEYS[trigger.on]}
    yield from _unused(trigger, others, f'with on = "{trigger.on}"')
    place: _Place = (
        "hit" if trigger.on in ("hit", "marked") else "self" if trigger.on in ("kill", "damaged", "turn") else "others"
    )
    yield from _of_effects(trigger.effects, me, place, upcast, trigger.on in ("kill", "turn", "aura", "struck"))
    if not (trigger.effects or trigger.follow_up):
        yield "a trigger does nothing without effects or follow_up"
    for effect in trigger.effects:
        if trigger.on == "damaged" and effect.damage:
            yield 'an effect with damage does nothing with on = "damaged"'
        if trigger.on == "death":
            yield from _unused(effect, ["push", "leech", "holds", "once"], "once its user is dead")
