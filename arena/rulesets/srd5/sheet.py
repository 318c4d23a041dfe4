"""A creature's sheet."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

import attrs

from arena.kit import Between
from arena.kit.schema import keyword, nearest
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.effects import Power, Spell, Trait
from arena.rulesets.srd5.features import Feature
from arena.rulesets.srd5.limits import check_damage_limit
from arena.rulesets.srd5.shipped import is_shipped
from arena.rulesets.srd5.terms import (
    ABILITIES,
    IDLE_SKILLS,
    SKILLS,
    Ability,
    Armour,
    Bonus,
    CharacterClass,
    ConditionName,
    Count,
    CreatureType,
    DamageSource,
    Feet,
    Size,
    Subtype,
)

Score = Annotated[int, Between(1, 30)]
Speed = Annotated[int, Between(0, 300)]
UNARMED = "unarmed strike"
SEARCH = "search"
MOST_ATTACKS = 20


@attrs.frozen
class Abilities:
    """The six ability scores."""

    str: Score
    dex: Score
    con: Score
    int: Score
    wis: Score
    cha: Score


@attrs.frozen(eq=False)
class Sheet:
    """All that a file says of a creature. docs/srd5-creatures.md describes each key."""

    abilities: Abilities
    ac: Count
    hp: Annotated[int, Between(1, 100_000)]
    speed: Speed
    attacks: tuple[Attack, ...]
    resistances: tuple[DamageSource, ...] = ()
    vulnerabilities: tuple[DamageSource, ...] = ()
    immunities: tuple[DamageSource, ...] = ()
    condition_immunities: tuple[ConditionName, ...] = ()
    character: bool = False
    character_class: CharacterClass | None = None
    """Whose table it follows when it gains a level."""
    level: Annotated[int, Between(1, 20)] = 1
    challenge: float | None = None
    proficiency: Annotated[int, Between(0, 10)] | None = None
    """By default it follows from the level."""
    size: Size = "medium"
    type: CreatureType = "humanoid"
    subtype: Subtype | None = None
    armour: Armour = "none"
    fly: Speed = 0
    blindsight: Feet = 0
    free_hands: Annotated[int, Between(0, 8)] = 1
    saves: dict[str, Bonus] = attrs.field(factory=dict)
    """Whole bonuses, where they are not just the ability's modifier. So too the skills."""
    skills: dict[str, Bonus] = attrs.field(factory=dict)
    multiattack: tuple[tuple[str, ...], ...] = ()
    features: tuple[Feature, ...] = ()
    traits: tuple[Feature, ...] = ()
    """More features. TOML cannot mix a list of names with `[[tables]]` under one key."""
    casting: Ability | None = None
    spell_dc: Count | None = None
    spell_bonus: Bonus | None = None
    slots: tuple[Annotated[int, Between(0, 20)], ...] = ()
    spells: tuple[Spell, ...] = ()
    powers: tuple[Power, ...] = ()
    legendary_actions: Annotated[int, Between(0, 10)] = 0
    legendary: dict[str, Annotated[int, Between(1, 10)]] = attrs.field(factory=dict)
    """What each attack or power costs as a legendary action."""
    unsupported: tuple[str, ...] = ()

    def __attrs_post_init__(self) -> None:
        traits = self.own_traits
        powers = usable((*self.spells, *self.powers, *(power for trait in traits for power in trait.powers)))
        names = [one.name for one in self.attacks] + [one.name for one in powers]
        own = [one.name for one in self.attacks] + [one.name for one in usable((*self.spells, *self.powers))]
        granted = {keyword(power.name) for trait in traits for power in trait.powers if power.level is None}
        for name, times in Counter([*map(keyword, own), *granted]).items():
            if times > 1:
                raise ValueError(f"two attacks, spells or powers are named {name.replace('_', ' ')!r}")
        _known("saves", list(self.saves), list(ABILITIES))
        _known("skills", list(self.skills), [*SKILLS, *IDLE_SKILLS])
        _known("multiattack", [name for routine in self.multiattack for name in routine], [*names, UNARMED])
        _known("legendary", list(self.legendary), [*names, UNARMED, SEARCH])
        for trigger in (trigger for trait in traits for trigger in trait.triggers):
            wanted = [
                name for name in (*trigger.attacks, trigger.follow_up) if name and not is_shipped(Spell.file, name)
            ]
            _known("a trigger", wanted, [attack.name for attack in self.attacks])
        if any(len(routine) > MOST_ATTACKS for routine in self.multiattack):
            raise ValueError(f"multiattack: at most {MOST_ATTACKS} attacks make one action")
        if len(self.slots) > 9:
            raise ValueError("slots: spells have only 9 levels")
        check_damage_limit(self.attacks, powers, traits, self.level)

    @property
    def own_traits(self) -> tuple[Trait, ...]:
        """As they are at its level. Of two with one name, the later counts."""
        traits = {one.name: one.at(self.level) for one in (*self.features, *self.traits) if not one.unplayed}
        replaced = [one.replaces for one in traits.values()]
        return tuple(one for name, one in traits.items() if name not in replaced)

    def modifier(self, ability: Ability) -> int:
        score: int = getattr(self.abilities, ability)
        return (score - 10) // 2

    def save(self, ability: Ability) -> int:
        return self.saves.get(ability, self.modifier(ability))

    def skill(self, name: str) -> int:
        return self.skills.get(name, self.modifier(SKILLS[name]))

    @property
    def proficiency_bonus(self) -> int:
        return (self.level + 7) // 4 if self.proficiency is None else self.proficiency

    @property
    def casting_modifier(self) -> int:
        return self.modifier(self.casting) if self.casting else max(map(self.modifier, ABILITIES[3:]))

    @property
    def save_dc(self) -> int:
        return 8 + self.proficiency_bonus + self.casting_modifier if self.spell_dc is None else self.spell_dc

    @property
    def spell_attack(self) -> int:
        return self.proficiency_bonus + self.casting_modifier if self.spell_bonus is None else self.spell_bonus


def usable(powers: Iterable[Power]) -> list[Power]:
    """Each mode by itself, and without those that are not played."""
    return [one for power in powers if not power.unplayed for one in power.modes or [power]]


def _known(place: str, given: list[str], known: list[str]) -> None:
    for name in given:
        if keyword(name) not in map(keyword, known):
            raise ValueError(f"{place}: {name!r:.40} is not known{nearest(name, known)}")
