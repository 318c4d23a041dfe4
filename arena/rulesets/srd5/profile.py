"""A sheet with its features and its conditions of the moment folded in."""

from collections.abc import Iterable
from functools import lru_cache
from math import fsum

import attrs

from arena.kit import Battle
from arena.kit.schema import keyword
from arena.kit.state import per_creature
from arena.rulesets.srd5.effects import Effect, Power, Trait, Trigger
from arena.rulesets.srd5.forms import has_own_hp, in_form
from arena.rulesets.srd5.sheet import UNARMED, Sheet, usable
from arena.rulesets.srd5.state import ActiveEffect, ActiveEffects
from arena.rulesets.srd5.target_filter import TargetFilter
from arena.rulesets.srd5.terms import SIZES
from arena.rulesets.srd5.weapons import attacks_of, reach_of, with_weapon_range

_COSTLY_FACTS = frozenset({"ally near", "opening", "wounded", "fear", "unready", "own turn", "source", "hit before"})


def _costly_facts(*lists: Iterable[str]) -> frozenset[str]:
    return _COSTLY_FACTS & {fact for facts in lists for fact in facts}


def _softens_a_hit(trait: Trait) -> bool:
    wards = trait.stops or trait.resistances or trait.immunities or trait.absorbs
    return bool(trait.ac > 0 or trait.base_ac or wards or "halve damage" in trait.flags)


def is_defence(reaction: Power) -> bool:
    """Whether it comes between the attack roll and the damage, as Shield does, rather than after the hit."""
    conditions = (condition for effect in reaction.effects for condition in effect.conditions)
    parries = any(effect.deflects or effect.foils for effect in reaction.effects)
    return parries or (reaction.target == "self" and any(map(_softens_a_hit, conditions)))


@lru_cache(maxsize=256)
def aimed_reaction(reaction: Power) -> Power:
    """One that names no target is on its user if it only guards or heals, and else on the attacker."""
    helps = all(
        not (one.damage or one.save)
        and (
            one.heal
            or one.temp_hp
            or one.cures
            or one.deflects
            or one.foils
            or any(map(_softens_a_hit, one.conditions))
        )
        for one in reaction.effects
    )
    aimed = reaction.target or reaction.area or reaction.with_weapon
    return attrs.evolve(reaction, target="self") if helps and not aimed else reaction


class Profile:
    """Made only by `profile_of`, so that caches can key on it by identity."""

    def __init__(self, sheet: Sheet, states: tuple[Trait, ...]) -> None:
        self.own_sheet, self.states = sheet, states
        form = next((state.form for state in reversed(states) if state.form), None)
        self.sheet = sheet = in_form(sheet, form) if form else sheet
        self.form_hp = sheet.hp if form and has_own_hp(form) else 0
        self.conditions = frozenset(state.name for state in states)
        traits = (*sheet.own_traits, *(state.at(sheet.level) for state in states))
        incapacitated = any("incapacitated" in trait.flags for trait in traits)
        under = {*self.conditions, "incapacitated"} if incapacitated else self.conditions
        traits = tuple(trait for trait in traits if under.isdisjoint(trait.unless))
        self.traits = traits = tuple(trait for trait in traits if under.issuperset(trait.only_while))
        self.flags = flags = frozenset(flag for trait in traits for flag in trait.flags)
        if "outlined" in flags:
            self.flags = flags - {"invisible"}
        self.able = "incapacitated" not in flags
        self.in_plain_sight = self.flags.isdisjoint(("blind", "averted", "invisible"))
        """Nothing about it keeps it from seeing or being seen."""
        self.reacts = self.able and "no reactions" not in flags
        self.cut_off_by = next((flag for flag in ("ethereal", "enclosed") if flag in flags), "")
        self.heads = next((trait.heads for trait in reversed(traits) if trait.heads), 0)
        self.splits_on = frozenset(kind for trait in traits for kind in trait.splits_on)
        self.prone = "prone" in self.conditions
        self.size = SIZES.index(sheet.size)
        bases = (trait.base_ac + sheet.modifier("dex") for trait in traits if trait.base_ac)
        self.base_ac = max([sheet.ac, *bases])
        self.ac = max([self.base_ac + sum(trait.ac for trait in traits), *(trait.least_ac for trait in traits)])
        fly = max([sheet.fly, *(trait.fly for trait in traits)])
        self.flies = fly > 0
        speed = max(0, max(sheet.speed, fly) + sum(trait.speed for trait in traits)) * (1 + ("double speed" in flags))
        self.speed = 0 if "still" in flags else speed // 2 if "half speed" in flags else speed
        self.resistances = (*sheet.resistances, *(ward for trait in traits for ward in trait.resistances))
        self.immunities = (*sheet.immunities, *(ward for trait in traits for ward in trait.immunities))
        self.condition_immunities = {
            *sheet.condition_immunities,
            *(name for one in traits for name in one.condition_immunities),
        }
        self.save_aura = max((trait.save_aura for trait in traits), default=0)
        self.regeneration_stopped_by = [kind for trait in traits for kind in trait.regeneration_stopped_by]
        self.absorbs = tuple(kind for trait in traits for kind in trait.absorbs)
        self.may_stay_up = "undead fortitude" in flags or any(trait.relentless for trait in traits)
        self.regeneration = sum(trait.regeneration for trait in traits)
        self.attacks = attacks_of(sheet)
        self.loading = tuple(attack.name for attack in self.attacks if "loading" in attack.properties)
        self.limited_attacks = tuple(attack for attack in self.attacks if attack.uses)
        granted = (power for trait in traits for power in trait.powers)
        powers = usable((*sheet.spells, *sheet.powers, *granted))
        self.powers = tuple({one.name: with_weapon_range(one, sheet) for one in powers}.values())
        self.swings = self.heads or 1 + max((trait.extra_attacks for trait in traits), default=0)
        spelling = {keyword(one.name): one.name for one in self.attacks}
        spelling |= {keyword(one.name): one.name for one in self.powers}
        self.routines = tuple(tuple(spelling[keyword(name)] for name in routine) for routine in sheet.multiattack)
        if "sluggish" in flags:
            self.swings, self.routines = 1, ()
        self.triggers: dict[str, list[tuple[Trait, Trigger]]] = {}
        for trait in traits:
            for trigger in trait.triggers:
                self.triggers.setdefault(trigger.on, []).append((trait, trigger))
        reactions = [aimed_reaction(power) for power in self.powers if power.cost == "reaction"]
        self.defences = tuple(filter(is_defence, reactions))
        self.guards_allies = any(power.target == "ally" for power in self.defences)
        self.counterspells = tuple(power for power in reactions if any(effect.dispel for effect in power.effects))
        self.counters = tuple(power for power in reactions if power not in (*self.defences, *self.counterspells))
        self.on_hit_powers = tuple(power for power in self.powers if power.cost == "on hit")
        self.facts_attacking = _costly_facts(
            *(facts for trait in traits for facts in (trait.advantage, trait.disadvantage)),
            *(trigger.when for on in ("hit", "kill") for _, trigger in self.triggers.get(on, ())),
            *(power.when for power in self.on_hit_powers),
            *(one.advantage for one in self.attacks),
            *(one.advantage for one in self.powers),
        )
        """What it asks about its own attacks, so that nothing else need be worked out."""
        self.facts_attacked = _costly_facts(
            *(facts for trait in traits for facts in (trait.exposed, trait.guarded)),
            *(trigger.when for _, trigger in self.triggers.get("struck", ())),
            *(power.when for power in reactions),
        )
        self.rages = any("idle" in one.ends_on for power in self.powers for one in (*power.effects, *power.on_self))
        melee = [one for one in self.attacks if reach_of(one) and "spell" not in one.properties]
        self.melee = tuple([one for one in melee if one.name != UNARMED or one in sheet.attacks] or melee)
        """What it can make an opportunity attack with."""
        self.reach = max((reach_of(one) for one in self.melee), default=0)

    def plus(self, states: Iterable[Trait]) -> "Profile":
        return profile_of(self.own_sheet, (*self.states, *states))

    def named(self, flag: str) -> str:
        """The trait that throws a switch."""
        return next(trait.name for trait in self.traits if flag in trait.flags)


@lru_cache(maxsize=1024)
def profile_of(sheet: Sheet, states: tuple[Trait, ...] = (), /) -> Profile:
    """S5-27: the same condition twice counts once, at its most potent."""
    strongest = {state.name: state for state in sorted(states, key=_potency)}
    return Profile(sheet, tuple(strongest[name] for name in dict.fromkeys(state.name for state in states)))


def _potency(trait: Trait) -> tuple[float, ...]:
    effects = [one for trigger in trait.triggers for one in trigger.effects]
    effects += [one for power in trait.powers for one in power.effects]
    return mean_damage(effects), abs(trait.boon), abs(trait.ac), abs(trait.speed)


def mean_damage(effects: Iterable[Effect]) -> float:
    """Of their dice, before saves and resistances."""
    return fsum(effect.damage.mean for effect in effects if effect.damage)


@per_creature
def profile(battle: Battle, who: str) -> Profile:
    states = tuple([state for one in active_effects(battle, who) for state in one.states])
    return profile_of(battle.sheets[who], states) if states else profile_of(battle.sheets[who])


@lru_cache(maxsize=256)
def _own_triggers(*sheets: Sheet) -> frozenset[str]:
    return frozenset(trigger.on for sheet in sheets for trait in sheet.own_traits for trigger in trait.triggers)


def anyone_has(battle: Battle, on: str) -> bool:
    """Whether some creature may have such a trigger. In most fights none has, and then nobody need be asked."""
    for held in battle.all(ActiveEffects).values():
        if held.may_trigger:
            return True
    return on in _own_triggers(*battle.sheets.values())


def active_effects(battle: Battle, who: str) -> tuple[ActiveEffect, ...]:
    held = battle.all(ActiveEffects).get(who)
    return () if held is None else held.active


def captives(battle: Battle, who: str, cause: str | None = None) -> list[str]:
    """Those whom it has grappled: in any way, or with one attack."""
    found = []
    for captive, held in battle.all(ActiveEffects).items():
        for one in held.grapples:
            if one.source == who and cause in (None, one.cause) and captive in battle.squares:
                found.append(captive)
                break
    return found


def slays(effect: Effect, target: Profile) -> bool:
    challenge = target.sheet.challenge
    return bool(effect.slays) and (
        effect.slays_up_to is None or (challenge is not None and challenge <= effect.slays_up_to)
    )


def is_right_kind(only: TargetFilter | None, target: Profile) -> bool:
    """Whether a creature is of the right sort, whatever state it is in."""
    if only is None:
        return True
    sheet = target.sheet
    return (
        target.size <= SIZES.index(only.size)
        and (only.above is None or target.size > SIZES.index(only.above))
        and (not only.types or sheet.type in only.types)
        and sheet.type not in only.not_types
        and sheet.subtype not in only.not_types
        and (not only.armour or sheet.armour in only.armour)
        and only.intelligence[0] <= sheet.abilities.int <= only.intelligence[1]
        and target.condition_immunities.isdisjoint(only.not_immune)
    )


def matches(only: TargetFilter | None, target: Profile, held: bool) -> bool:
    """Of the right sort, and in the right state. `held` is whether the user has it grappled."""
    if only and not (target.conditions.issuperset(only.having) and target.conditions.isdisjoint(only.lacking)):
        return False
    if only is None or not only.conditions:
        return is_right_kind(only, target)
    return is_right_kind(only, target) and any(
        held if name == "grappled" else name in target.conditions or (name == "incapacitated" and not target.able)
        for name in only.conditions
    )


def can_affect(battle: Battle, only: TargetFilter | None, source: str | None, target: str) -> bool:
    if only is None:
        return True
    if only.grappling and source not in captives(battle, target):
        return False
    held = source is not None and target in captives(battle, source)
    return matches(only, profile(battle, target), held) and (only.hp is None or battle.health[target].hp <= only.hp)
