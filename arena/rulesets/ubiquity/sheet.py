"""A creature's sheet, with its weapons and knacks."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, get_args

import attrs

from arena.kit import Between
from arena.kit.schema import Aliases, Fault, Faults, name_faults, nearest

CLOSE_SKILLS = ("brawl", "melee")
LONGEST_LIST = 12
Attribute = Annotated[int, Between(0, 30)]
Rounds = Annotated[int, Between(0, 999)]
Talent = Literal["accuracy", "ambidexterity", "fury", "momentum", "swordplay", "teamwork"]
Skill = Literal["archery", "athletics", "brawl", "firearms", "leadership", "medicine", "melee", "sorcery"]
SKILLS: tuple[str, ...] = get_args(Skill)
_RATES = Aliases((("semi-automatic", "semi"), ("automatic", "auto")))
_EFFECTS = Aliases((("paralyze", "paralyse"), ("knockdown", "knock_down"), ("knockback", "knock_back")))


@attrs.frozen(cache_hash=True)
class Weapon:
    """A weapon on a sheet. The rulebook explains each key."""

    name: str
    skill: Skill
    damage: Annotated[int, Between(-10, 30)]
    range: Annotated[int, Between(0, 999)] = 0
    capacity: Rounds = 0
    """0 for a weapon that never needs loading."""
    rate: Annotated[Literal["single", "semi", "auto"], _RATES] = "single"
    spare: Rounds | None = None
    """Rounds carried besides those loaded; without it there are always enough."""
    revolver: bool = False
    two_handed: bool = False
    off_hand: bool = False
    """In the other hand from the start."""
    natural: bool = False
    """Always ready and never dropped, like claws or a spell."""
    lethal: bool = True
    parries: bool = True
    blast: Annotated[int, Between(0, 5)] = 0
    effect: Annotated[Literal["", "slow", "poison", "paralyse", "knock_down", "knock_back", "hold"], _EFFECTS] = ""
    size: Annotated[int, Between(-8, 0)] = -2
    defence: Attribute = 4
    fire: bool = False

    @property
    def ranged(self) -> bool:
        return self.skill not in CLOSE_SKILLS

    def __attrs_post_init__(self) -> None:
        if self.ranged and not self.range:
            raise Faults([Fault(("range",), f"is missing: a weapon used with {self.skill} needs one")])
        if not self.ranged and (self.range > 1 or self.capacity or self.blast):
            cause = f"a weapon used with {self.skill} has no range, capacity or blast; a thrown one uses athletics"
            raise Faults([Fault(("skill",), cause)])


UNARMED = Weapon("unarmed", "brawl", 0, natural=True, lethal=False)


@attrs.frozen(cache_hash=True)
class Knack:
    """An item or a skill that the `use` manoeuvre brings into a fight."""

    name: str
    effect: Literal["heal", "boon", "ward", "hex", "daze", "raise"]
    skill: Skill = "sorcery"
    range: Annotated[int, Between(1, 99)] = 1
    uses: Annotated[int, Between(1, 20)] = 2


@attrs.frozen(eq=False)
class Sheet:
    """A creature's attributes, skills and gear. The rulebook explains each key."""

    body: Annotated[int, Between(1, 30)]
    dexterity: Attribute
    strength: Attribute
    intelligence: Attribute
    willpower: Attribute
    skills: dict[str, Annotated[int, Between(0, 60)]]
    size: Annotated[int, Between(-8, 16)] = 0
    armour: Attribute = 0
    talents: tuple[Talent, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    knacks: tuple[Knack, ...] = ()
    shield: bool = False
    """It allows a parry; its dice are counted in `armour`."""
    legs: Annotated[int, Between(0, 100)] = 2
    flying: bool = False
    speed: Annotated[int, Between(-30, 30)] = 0
    """Added to the move."""
    toughness: Annotated[int, Between(0, 999)] = 0
    """Added to Health."""
    regeneration: Attribute = 0

    @property
    def health(self) -> int:
        return self.body + self.willpower + self.size + self.toughness

    @property
    def move(self) -> int:
        return max(0, self.strength + self.dexterity + self.speed)

    @property
    def footprint(self) -> int:
        return 1 if self.size <= 2 else 2 if self.size == 3 else 3 if self.size < 8 else 4

    def rating(self, skill: str) -> int:
        return self.skills.get(skill, 0)

    def __attrs_post_init__(self) -> None:
        if faults := list(self._faults()):
            raise Faults(faults)

    def _faults(self) -> Iterator[Fault]:
        if self.health < 1:
            yield Fault(("size",), f"leaves a Health of {self.health}: body + willpower + size must be at least 1")
        for skill in self.skills:
            if skill not in SKILLS:
                yield Fault(("skills", skill), f"unknown skill{nearest(skill, SKILLS)}")
        lists: dict[str, Sequence[Weapon | Knack]] = {"weapons": self.weapons, "knacks": self.knacks}
        for key, listed in lists.items():
            yield from name_faults(key, [one.name for one in listed], LONGEST_LIST)
            for index, one in enumerate(listed):
                if one.name == UNARMED.name:
                    yield Fault((key, index, "name"), f"{one.name!r} is taken by bare hands")
                if one.skill not in self.skills:
                    yield Fault(("skills", one.skill), f"is missing, and {one.name!r:.40} needs it")
