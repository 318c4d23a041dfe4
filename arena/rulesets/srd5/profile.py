"""A sheet with its features and its conditions of the moment folded in."""

from functools import lru_cache

from arena.kit import Battle
from arena.kit.schema import keyword
from arena.kit.state import per_creature
from arena.rulesets.srd5.effects import Effect, TargetFilter, Trait, Trigger
from arena.rulesets.srd5.sheet import UNARMED, Sheet
from arena.rulesets.srd5.state import ActiveEffect, ActiveEffects
from arena.rulesets.srd5.terms import SIZES
from arena.rulesets.srd5.weapons import attacks_of, reach_of


class Profile:
    """Made only by `profile_of`, so that caches can key on it by identity."""

    def __init__(self, sheet: Sheet, states: tuple[Trait, ...]) -> None:
        self.sheet, self.states = sheet, states
        self.traits = traits = (*sheet.features, *sheet.traits, *states)
        self.conditions = frozenset(state.name for state in states)
        self.flags = flags = frozenset(flag for trait in traits for flag in trait.flags)
        if "outlined" in flags:
            self.flags = flags - {"invisible"}
        self.able = "incapacitated" not in flags
        self.reacts = self.able and "no reactions" not in flags
        self.prone = "prone" in self.conditions
        self.size = SIZES.index(sheet.size)
        self.ac = sheet.ac + sum(trait.ac for trait in traits)
        speed = max(0, max(sheet.speed, sheet.fly) + sum(trait.speed for trait in traits))
        self.speed = 0 if "still" in flags else speed // 2 if "half speed" in flags else speed
        self.resistances = (*sheet.resistances, *(ward for trait in traits for ward in trait.resistances))
        self.immunities = (*sheet.immunities, *(ward for trait in traits for ward in trait.immunities))
        self.absorbs = tuple(kind for trait in traits for kind in trait.absorbs)
        self.may_stay_up = "undead fortitude" in flags or any(trait.relentless for trait in traits)
        self.regeneration = sum(trait.regeneration for trait in traits)
        self.attacks = attacks_of(sheet)
        self.limited_attacks = tuple(attack for attack in self.attacks if attack.uses)
        granted = (power for trait in traits for power in trait.powers)
        self.powers = tuple({one.name: one for one in (*sheet.spells, *sheet.powers, *granted)}.values())
        self.swings = 1 + max((trait.extra_attacks for trait in traits), default=0)
        spelling = {keyword(one.name): one.name for one in self.attacks}
        spelling |= {keyword(one.name): one.name for one in self.powers}
        self.routines = tuple(tuple(spelling[keyword(name)] for name in routine) for routine in sheet.multiattack)
        if "sluggish" in flags:
            self.swings, self.routines = 1, ()
        self.triggers: dict[str, list[tuple[Trait, Trigger]]] = {}
        for trait in traits:
            for trigger in trait.triggers:
                self.triggers.setdefault(trigger.on, []).append((trait, trigger))
        self.facts_needed = frozenset(
            fact
            for trait in traits
            for facts in (trait.advantage, trait.disadvantage, *(trigger.when for trigger in trait.triggers))
            for fact in facts
        )
        """What its traits ask about its attacks, so that nothing else need be worked out."""
        self.reactions = tuple(power for power in self.powers if power.cost == "reaction")
        self.on_hit_powers = tuple(power for power in self.powers if power.cost == "on hit")
        melee = [one for one in self.attacks if reach_of(one) and "spell" not in one.properties]
        self.melee = tuple([one for one in melee if one.name != UNARMED or one in sheet.attacks] or melee)
        """What it can make an opportunity attack with."""
        self.reach = max((reach_of(one) for one in self.melee), default=0)

    def named(self, flag: str) -> str:
        """The trait that throws a switch."""
        return next(trait.name for trait in self.traits if flag in trait.flags)


@lru_cache(maxsize=1024)
def profile_of(sheet: Sheet, states: tuple[Trait, ...] = (), /) -> Profile:
    return Profile(sheet, tuple({state.name: state for state in states}.values()))


@per_creature
def profile(battle: Battle, who: str) -> Profile:
    states = tuple([state for one in active_effects(battle, who) for state in one.states])
    return profile_of(battle.sheets[who], states) if states else profile_of(battle.sheets[who])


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
        and (not only.types or sheet.type in only.types)
        and sheet.type not in only.not_types
        and sheet.subtype not in only.not_types
    )


def matches(only: TargetFilter | None, target: Profile, held: bool) -> bool:
    """Of the right sort, and in the right state. `held` is whether the user has it grappled."""
    if only is None or not only.conditions:
        return is_right_kind(only, target)
    return is_right_kind(only, target) and any(
        held if name == "grappled" else name in target.conditions or (name == "incapacitated" and not target.able)
        for name in only.conditions
    )


def can_affect(battle: Battle, only: TargetFilter | None, source: str | None, target: str) -> bool:
    if only is None:
        return True
    held = source is not None and target in captives(battle, source)
    return matches(only, profile(battle, target), held) and (only.hp is None or battle.health[target].hp <= only.hp)
