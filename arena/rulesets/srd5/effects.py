"""Effects, powers, triggers and traits: the data that spells, conditions, features and monsters are made of.

Each can hold the others, so they share a module.
"""

from __future__ import annotations

from collections.abc import Set
from functools import cache
from typing import Annotated, Any, Literal, Self

import attrs

from arena.kit import Between, Formula, schema
from arena.kit.schema import Keyword, keyword
from arena.rulesets.srd5.bounds import MOST_POINTS, check_bounds
from arena.rulesets.srd5.shipped import ShippedEntry, shipped_table
from arena.rulesets.srd5.target_filter import TargetFilter
from arena.rulesets.srd5.terms import (
    MOST_HEADS,
    SQUARE,
    Ability,
    Bonus,
    ConditionName,
    Count,
    DamageSource,
    DamageType,
    Ending,
    Fact,
    Feet,
    Flag,
    Moving,
    Unplayed,
    ZoneName,
)


@attrs.frozen
class Damage:
    """Dice of damage, and their type."""

    damage: Formula
    type: DamageType

    def __attrs_post_init__(self) -> None:
        check_bounds((), self.damage)


@attrs.frozen(eq=False)
class Effect:
    """What happens to one creature: all of it, unless it makes the save."""

    only: TargetFilter | None = None
    save: Ability | None = None
    dc: Count = 0
    """By default the user's spell save DC."""
    half: bool = False
    or_save: Ability | None = None
    """Another, if the target is better at it."""
    resisted: bool = False
    """The save has advantage."""
    no_first_save: bool = False
    """Only the repeated saves are made."""
    one_in: Count = 0
    """It happens only on the highest face of a die with so many."""
    save_disadvantage: TargetFilter | None = None
    hp_pool: Formula | None = None
    """It takes creatures from the fewest hit points up, for as long as their hit points add up to no more."""
    once: bool = False
    """Whoever saves or shakes it off is immune for the rest of the fight."""

    damage: Formula | None = None
    type: DamageType | None = None
    """On a hit, by default the weapon's."""
    plus: tuple[Damage, ...] = ()
    drain: bool = False
    """Lowers the hit point maximum: by its own damage, or else by the blow's."""
    leech: bool = False
    leech_half: bool = False
    spares: bool = False
    """Its damage leaves at least 1 hit point."""
    slays: Literal["dead", "down"] | None = None
    slays_up_to: float | None = None
    """The highest challenge rating that it slays; others suffer the rest of it."""
    push: Annotated[int, Between(-200, 200)] = 0

    heal: Formula | None = None
    up_to_half: bool = False
    temp_hp: Formula | None = None
    max_hp: Count = 0
    """Raises hit points and their maximum, and by as much again for each higher slot."""
    stabilises: bool = False
    reverts: bool = False
    """Ends a change of form."""
    dispel: Annotated[int, Between(0, 9)] = 0
    """Ends spells up to this level, or the slot's, and higher ones on a check. As a reaction it counters one."""
    deflects: Formula | None = None
    """As a reaction, this is taken off the damage of a hit, and the next off the attack roll."""
    foils: Formula | None = None
    cures: tuple[ConditionName, ...] = ()
    cures_one: bool = False
    """Only the first of them that the target has."""
    actions: Annotated[int, Between(0, 1)] = 0
    slot: Annotated[int, Between(0, 9)] = 0

    add: Literal["casting", "level", "level + casting", "level + dex"] | None = None
    grows: Literal["cantrip", "odd levels", "level"] | None = None
    per_slot: Formula | None = None
    slot_step: Annotated[int, Between(1, 8)] = 1
    """How many levels of slot it takes to add `per_slot` once."""
    slot_cap: Annotated[int, Between(1, 8)] = 8
    """The most times that it is added."""

    conditions: tuple[ConditionTrait, ...] = ()
    badly: tuple[ConditionTrait, ...] = ()
    """Besides, if the save fails by 5 or more."""
    felling: tuple[ConditionTrait, ...] = ()
    """If the damage drops a character to 0 hit points, it is stable, and has these even when healed."""
    afterwards: tuple[ConditionTrait, ...] = ()
    """What it has for a round once they end."""
    rounds: Count = 0
    """With none, they last until something ends them."""
    until: Literal["end", "start", "user's end", "user's start"] = "end"
    repeat: bool = False
    repeat_unseen: bool = False
    """The save is repeated only out of the user's sight."""
    worsens: tuple[ConditionTrait, ...] = ()
    """What they turn into if the repeated save fails too."""
    then: Effect | None = None
    """As `worsens`, for conditions that have endings of their own."""
    repeat_hurt: bool = False
    """The save is repeated whenever it takes damage."""
    repeat_easier: bool = False
    """That save has advantage."""
    repeat_harder: bool = False
    """The repeated save has disadvantage in the user's sight."""
    stacks: Count = 0
    """How many times the conditions can add to themselves."""
    expels: tuple[Count, Count] | None = None
    """Damage from inside in one turn, and the DC of the swallower's save to keep it down."""
    bonds: tuple[Count, Count] | None = None
    """The Armour Class and hit points of a web or a tendril that can be cut."""
    rescue: bool = False
    """An ally beside it can make the check to escape."""
    rescuer_takes: Damage | None = None
    escape_skill: Literal["medicine"] | None = None
    escape: Count = 0
    """The DC of an action to get free. At 1 it needs no roll."""
    holds: Count = 0
    """How many it can keep grappled at once, if there is a limit."""
    ends_on: tuple[Ending, ...] = ()

    def __attrs_post_init__(self) -> None:
        check_bounds(
            self.plus, self.damage, self.heal, self.temp_hp, self.per_slot, self.hp_pool, self.deflects, self.foils
        )
        if self.save is None and (self.half or self.repeat or self.badly):
            raise ValueError("half, repeat and badly need a save")

    @property
    def traits(self) -> tuple[ConditionTrait, ...]:
        """All that it can ever give."""
        return *self.conditions, *self.badly, *self.felling, *self.worsens, *self.afterwards

    def gives(self, condition: str) -> bool:
        return any(state.name == condition for state in self.conditions)


@attrs.frozen(eq=False)
class Power:
    """Something done on purpose other than a weapon attack. With a level, it is a spell."""

    name: str
    help: str = ""
    level: Annotated[int, Between(0, 9)] | None = None
    evocation: bool = False
    verbal: bool = True
    unplayed: Unplayed | None = None
    modes: tuple[Power, ...] = ()
    """The ways of using it, each offered by itself."""
    cost: Literal["action", "bonus", "free", "reaction", "on hit", "legendary"] = "action"
    when: tuple[Fact, ...] = ()
    """Of the hit that a reaction answers, or that it is added to."""
    on_miss: bool = False
    """A reaction that answers a miss too."""
    concentration: Count = 0
    """Rounds."""
    sustains: str = ""
    """The spell, concentrated on, that it is part of. It moves that spell's zone or conditions."""
    magical: bool = False
    stationary: bool = False
    """Only in a turn in which it has not moved."""
    corpse_within: Feet = 0
    """Only so near a dead humanoid, and once for each."""
    hands_free: bool = False
    """Only while it has nobody grappled."""
    run_up: Feet = 0
    """Only in a turn in which it has moved so far."""
    before_attacking: bool = False
    after_attacking: bool = False
    once_a_turn: bool = False

    at_will: bool = False
    needs_slot: bool = False
    """Besides one of its uses."""
    uses: Count = 0
    uses_per_level: Count = 0
    uses_ability: Ability | None = None
    """As many uses as that modifier, and at least one."""
    recharge: Annotated[int, Between(0, 6)] = 0
    pool: str = ""
    """Powers that name one pool share their uses, or their recharge."""
    price: Count = 1
    """In uses. At 0, one for each hit point healed."""

    target: Literal["enemy", "ally", "other", "self", "anyone"] | None = None
    """By default an enemy, or anyone in an area."""
    range: Feet = 0
    sight: bool = False
    """It must see an ally to target it, as it must any enemy that it makes no attack roll at."""
    twinnable: bool = True
    beside_struck: bool = False
    """Only at a creature within 5 feet of another that it has attacked in this turn."""
    within: Feet = 0
    """How far apart its targets can be, if there is a limit."""
    count: Annotated[int, Between(1, 20)] = 1
    beams: bool = False
    """One more attack at each level at which a cantrip grows."""
    count_per_slot: Annotated[int, Between(0, 3)] = 0
    area: Literal["sphere", "cube", "cone", "line", "around"] | None = None
    size: Annotated[int, Between(0, 500)] = 0
    width: Annotated[int, Between(5, 50)] = 5
    spreads: bool = False
    """Round corners."""
    advantage: tuple[Fact, ...] = ()
    attack: Literal["melee", "ranged", "unerring", "weapon", "melee weapon", "unarmed"] | None = None
    """The first three are spell attacks, and the rest are made with the first of its user's attacks that fits."""
    half_on_miss: bool = False
    ignores_cover: bool = False
    shared: bool = False
    """Its healing is divided among the targets."""
    zone: ZoneName | None = None
    lasts: Annotated[int, Between(1, 100)] = 1
    """Rounds, of a zone that needs no concentration."""
    disperses: tuple[ZoneName, ...] = ()
    """Kinds of zone that its area ends, with the spells that made them."""
    effects: tuple[Effect, ...] = ()
    on_self: tuple[Effect, ...] = ()
    """What it does to its user besides."""

    summons: str = ""
    """A shipped creature."""
    teleport: Feet = 0
    move: Annotated[int, Between(0, 300)] = 0
    move_speed: bool = False
    """The move is as long as its speed at the time."""
    moving: Moving = "freely"
    follow_up: str = ""
    """An attack that it makes after the move or the teleport."""

    def __attrs_post_init__(self) -> None:
        check_bounds((*self.effects, *self.on_self))
        if not self.name:
            raise ValueError("the name is empty")
        if not (
            self.aimed or self.teleport or self.move or self.move_speed or self.summons or self.modes or self.unplayed
        ):
            raise ValueError("it does nothing: give it effects, teleport or move")
        if self.summons:
            shipped_table("bestiary.toml", self.summons)
        if self.summons and (self.target != "self" or not (self.uses or self.level) or self.at_will):
            raise ValueError('a summoning needs target = "self", and uses or a spell slot')
        if self.area and (self.size < 5 or self.attack):
            raise ValueError("an area needs a size of 5 feet or more, and has no attack roll")
        if self.area and self.target == "self":
            raise ValueError('target = "self" takes no area: put what it does to its user in on_self')
        if self.teleport and (self.effects or self.summons):
            raise ValueError("a teleport can do nothing else")
        volley = self.count * (4 if self.beams else 1) * sum(one.damage.most for one in self.effects if one.damage)
        if self.attack and volley > MOST_POINTS:
            raise ValueError(f"its attacks together can come to more than {MOST_POINTS}")
        if self.zone and not self.area:
            raise ValueError("a zone needs an area")
        if self.cost != "on hit" and any(effect.damage and not effect.type for effect in self.effects):
            raise ValueError("type is missing: say what kind of damage it deals")

    @property
    def with_weapon(self) -> bool:
        return self.attack in ("weapon", "melee weapon", "unarmed")

    @property
    def aimed(self) -> bool:
        """Whether it does anything to creatures or squares, as opposed to only moving its user or summoning."""
        return bool(self.effects or self.zone or self.disperses or self.with_weapon)

    @property
    def placed(self) -> bool:
        """Whether its area is put somewhere in range, rather than starting from its user."""
        return self.area == "sphere" or (self.area == "cube" and self.range > 0)

    @property
    def limited(self) -> bool:
        return bool(self.uses or self.uses_per_level or self.uses_ability or self.recharge)

    @property
    def span(self) -> int:
        """In squares: how far off the farthest creature that it can affect is."""
        if self.placed:
            return max(1, self.range // SQUARE + self.size // SQUARE // (2 if self.area == "cube" else 1) - 1)
        return max(1, (self.size if self.area else self.range) // SQUARE)


@attrs.frozen(eq=False)
class Trigger:
    """Effects that a trait sets off by itself."""

    on: Literal["hit", "marked", "kill", "struck", "damaged", "turn", "attached", "aura", "gaze", "wading", "death"]
    effects: tuple[Effect, ...] = ()
    radius: Feet = 5
    enemies_only: bool = False
    when: tuple[Fact, ...] = ()
    types: tuple[DamageType, ...] = ()
    attacks: tuple[str, ...] = ()
    run_up: Feet = 0
    once_a_turn: bool = False
    on_entry: bool = False
    """An aura also strikes whoever enters it."""
    follow_up: str = ""
    """An attack that it can then make as a bonus action."""

    def __attrs_post_init__(self) -> None:
        check_bounds(self.effects)
        if self.on not in ("hit", "marked") and any(effect.damage and not effect.type for effect in self.effects):
            raise ValueError("type is missing: say what kind of damage it deals")

    def applies(self, facts: Set[str], attack: str) -> bool:
        return facts >= set(self.when) and (not self.attacks or keyword(attack) in map(keyword, self.attacks))


@attrs.frozen(eq=False)
class Form:
    """Another shape: keys of a sheet that take the place of a creature's own. A name is `based_on` that creature."""

    table: dict[str, Any]

    @classmethod
    def from_data(cls, data: object) -> Self:
        return cls({"based_on": data} if isinstance(data, str) else schema.tidy_keys(data))

    def to_data(self) -> object:
        return self.table


@attrs.frozen(eq=False)
class Trait:
    """What is true of a creature: for good as a feature, or for a while as a condition."""

    name: str
    help: str = ""
    flags: tuple[Flag, ...] = ()
    unless: tuple[ConditionName, ...] = ()
    """Conditions under which it does nothing."""
    only_while: tuple[str, ...] = ()
    """Conditions without which it does nothing."""
    replaces: str = ""
    """A feature that it takes the place of."""
    unplayed: Unplayed | None = None
    form: Form | None = None
    ac: Bonus = 0
    least_ac: Count = 0
    base_ac: Count = 0
    """With the Dexterity modifier, it takes the place of a lower Armour Class."""
    images: Annotated[int, Between(0, 3)] = 0
    """Doubles of it that draw attacks."""
    dc: Count = 0
    """Of the save to attack one in a sanctuary. By default its giver's spell save DC."""
    speed: Annotated[int, Between(-100, 100)] = 0
    fly: Annotated[int, Between(0, 300)] = 0
    saves: dict[Ability, Bonus] = attrs.field(factory=dict)
    advantage: tuple[Fact, ...] = ()
    """On its attacks, when all of these hold. So too the next three."""
    disadvantage: tuple[Fact, ...] = ()
    exposed: tuple[Fact, ...] = ()
    guarded: tuple[Fact, ...] = ()
    boon: Annotated[int, Between(-12, 12)] = 0
    """The sides of a die added to some of its rolls, or taken from them."""
    boon_to: tuple[Literal["attacks", "saves", "checks"], ...] = ("attacks", "saves")
    critical: Annotated[int, Between(2, 20)] = 20
    extra_attacks: Annotated[int, Between(0, 9)] = 0
    save_advantage: tuple[Keyword, ...] = ()
    save_disadvantage: tuple[Keyword, ...] = ()
    save_fails: tuple[Ability, ...] = ()
    check_advantage: tuple[Ability, ...] = ()
    condition_immunities: tuple[ConditionName, ...] = ()
    save_aura: Feet = 0
    legendary_resistance: Count = 0
    resistances: tuple[DamageSource, ...] = ()
    immunities: tuple[DamageSource, ...] = ()
    absorbs: tuple[DamageType, ...] = ()
    stops: tuple[str, ...] = ()
    regeneration: Count = 0
    regeneration_stopped_by: tuple[DamageType, ...] = ()
    relentless: Count = 0
    heads: Annotated[int, Between(0, MOST_HEADS)] = 0
    head_hp: Count = 0
    """The damage in one turn that costs it a head."""
    splits_on: tuple[DamageType, ...] = ()
    weapon_bonus: Bonus = 0
    """To its weapons' attack rolls. So too the next, to their damage."""
    weapon_damage: Bonus = 0
    stack: Count = 1
    """Of a condition that stacks, how many times it has been given."""
    triggers: tuple[Trigger, ...] = ()
    powers: tuple[Spell, ...] = ()
    from_level: tuple[tuple[int, Trait], ...] = ()
    """What it becomes at higher levels, lowest first."""

    def at(self, level: int) -> Trait:
        return next((trait for step, trait in reversed(self.from_level) if step <= level), self)


class ConditionTrait(ShippedEntry, Trait):
    """A trait that an effect gives for a while."""

    __slots__ = ()
    file = "conditions.toml"


class Spell(ShippedEntry, Power):
    """A power that can be one of the shipped spells."""

    __slots__ = ()
    file = "spells.toml"

    @classmethod
    def from_table(cls, table: dict[str, Any]) -> Self:
        """`modes` can be a table, in which each mode gives only the keys that are its own."""
        if isinstance(modes := table.get("modes"), dict):
            common = {key: value for key, value in table.items() if key != "modes"}
            named = (
                {**common, **schema.tidy_keys(own), "name": f"{table.get('name')} ({mode})"}
                for mode, own in modes.items()
            )
            table = {"name": table.get("name"), "modes": list(named)}
        return super().from_table(table)


@cache
def condition_named(name: str) -> ConditionTrait:
    return ConditionTrait.from_data(name)
