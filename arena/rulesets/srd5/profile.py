"""A sheet with its features and its conditions of the moment folded in."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import attrs

from arena.kit import Formula
from arena.kit.schema import keyword
from arena.rulesets.srd5.effects import MOST_POINTS, Attack, Effect, Only, Power, Trait, Trigger, within_bounds
from arena.rulesets.srd5.ledger import Affliction, Afflictions
from arena.rulesets.srd5.sheet import UNARMED, Sheet
from arena.rulesets.srd5.words import SIZES, SQUARE

if TYPE_CHECKING:
    from arena.kit import Battle

_CANTRIP_STEPS = (5, 11, 17)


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
        self.stubborn = "undead fortitude" in flags or any(trait.relentless for trait in traits)
        self.regeneration = sum(trait.regeneration for trait in traits)
        self.attacks = attacks_of(sheet)
        self.throws = tuple(attack for attack in self.attacks if attack.uses)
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
        self.wants = frozenset(
            fact
            for trait in traits
            for facts in (trait.advantage, trait.disadvantage, *(trigger.when for trigger in trait.triggers))
            for fact in facts
        )
        """What its traits ask about its attacks, so that nothing else need be worked out."""
        self.answers = tuple(power for power in self.powers if power.cost == "reaction")
        self.smites = tuple(power for power in self.powers if power.cost == "on hit")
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


def profile(battle: Battle, who: str) -> Profile:
    found: Profile | None = battle.forms.get(who)
    if found is None:
        held = battle.find(who, Afflictions)
        states = tuple([state for one in held.active for state in one.states]) if held else ()
        found = battle.forms[who] = profile_of(battle.sheets[who], states) if states else profile_of(battle.sheets[who])
    return found


def afflictions(battle: Battle, who: str) -> tuple[Affliction, ...]:
    held = battle.all(Afflictions).get(who)
    return () if held is None else held.active


def captives(battle: Battle, who: str, cause: str | None = None) -> list[str]:
    """Those whom it has grappled: in any way, or with one attack."""
    found = []
    for captive, held in battle.all(Afflictions).items():
        for one in held.grips:
            if one.source == who and cause in (None, one.cause) and captive in battle.squares:
                found.append(captive)
                break
    return found


@lru_cache(maxsize=512)
def attacks_of(sheet: Sheet) -> tuple[Attack, ...]:
    if any(keyword(attack.name) == keyword(UNARMED) for attack in sheet.attacks):
        return sheet.attacks
    strength = sheet.modifier("str")
    return (*sheet.attacks, Attack(UNARMED, strength + sheet.trained, Formula((), max(0, 1 + strength)), "bludgeoning"))


def reach_of(attack: Attack) -> int:
    """In squares; 0 if it is only ranged."""
    if attack.reach is None:
        return 0 if attack.range else 1
    return max(1, attack.reach // SQUARE)


def farthest(attack: Attack) -> int:
    return max(reach_of(attack), attack.range[1] // SQUARE if attack.range else 0)


@lru_cache(maxsize=2048)
def tuned(effect: Effect, sheet: Sheet, slots_above: int = 0) -> Effect:
    """An effect in the hands of one creature: with its DC, its modifier, its level and the slot that it uses."""

    def tune(formula: Formula | None) -> Formula | None:
        if formula is None:
            return None
        if effect.grows == "cantrip":
            formula = formula.times(cantrip_tier(sheet))
        elif effect.grows == "odd levels":
            formula = formula.times((sheet.level + 1) // 2)
        elif effect.grows == "level":
            formula = Formula(formula.times(sheet.level).terms, formula.bonus * sheet.level)
        if effect.per_slot and slots_above:
            formula += Formula(effect.per_slot.times(slots_above).terms, effect.per_slot.bonus * slots_above)
        formula = gathered(formula + {"casting": sheet.casting_modifier, "level": sheet.level, None: 0}[effect.add])
        return formula if within_bounds(formula) else Formula((), min(MOST_POINTS, int(formula.mean)))

    fields: dict[str, Any] = attrs.asdict(effect, recurse=False) | {"grows": None, "add": None, "per_slot": None}
    fields |= {name: tune(fields[name]) for name in ("damage", "heal", "temp_hp")}
    fields["dc"] = effect.dc or (sheet.save_dc if effect.save else 0)
    if effect.escape == 0 and effect.gives("restrained") and not (effect.repeat or effect.gives("grappled")):
        fields["escape"] = 0 if effect.rounds else fields["dc"]
    return Effect(**fields)


def cantrip_tier(sheet: Sheet) -> int:
    return 1 + sum(sheet.level >= step for step in _CANTRIP_STEPS)


def count_of(power: Power, sheet: Sheet, level: int | None = None) -> int:
    """Its targets or attacks."""
    above = 0 if level is None or power.level is None else level - power.level
    return power.count * (cantrip_tier(sheet) if power.beams else 1) + power.count_per_slot * above


def slays(effect: Effect, target: Profile) -> bool:
    challenge = target.sheet.challenge
    return bool(effect.slays) and (
        effect.slays_up_to is None or (challenge is not None and challenge <= effect.slays_up_to)
    )


def gathered(formula: Formula) -> Formula:
    """With like dice counted together: `8d6+1d6` is `9d6`."""
    counts: dict[int, int] = {}
    for count, sides in formula.terms:
        counts[sides] = counts.get(sides, 0) + count
    return Formula(tuple((count, sides) for sides, count in counts.items()), formula.bonus)


@lru_cache(maxsize=1024)
def effects_of(power: Power, sheet: Sheet, level: int | None = None) -> tuple[Effect, ...]:
    """With a slot of that level, or its own."""
    above = 0 if level is None or power.level is None else level - power.level
    effects = tuple(tuned(effect, sheet, above) for effect in power.effects)
    if power.level and "disciple" in profile_of(sheet).flags:
        more = 2 + power.level + above
        return tuple(_healing(one, one.heal + more) if one.heal else one for one in effects)
    return effects


def _healing(effect: Effect, heal: Formula) -> Effect:
    return attrs.evolve(effect, heal=heal) if within_bounds(heal) else effect


@lru_cache(maxsize=1024)
def spell_attack(power: Power, sheet: Sheet, level: int | None = None) -> Attack:
    feet, effects = max(SQUARE, power.range), effects_of(power, sheet, level)
    if power.attack == "melee":
        return Attack(power.name, sheet.spell_attack, reach=feet, effects=effects, properties=("spell",))
    attack = Attack(power.name, sheet.spell_attack, range=(feet, feet), effects=effects, properties=("spell",))
    return attrs.evolve(attack, properties=("spell", "unerring")) if power.attack == "unerring" else attack


def suits(only: Only | None, target: Profile) -> bool:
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


def matches(only: Only | None, target: Profile, held: bool) -> bool:
    """Of the right sort, and in the right state. `held` is whether the user has it grappled."""
    if only is None or not only.conditions:
        return suits(only, target)
    return suits(only, target) and any(
        held if name == "grappled" else name in target.conditions or (name == "incapacitated" and not target.able)
        for name in only.conditions
    )


def admits(battle: Battle, only: Only | None, source: str | None, target: str) -> bool:
    if only is None:
        return True
    held = source is not None and target in captives(battle, source)
    return matches(only, profile(battle, target), held) and (only.hp is None or battle.health[target].hp <= only.hp)
