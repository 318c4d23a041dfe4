"""The words that a sheet can use."""

from typing import Annotated, Literal, get_args

from arena.kit import Between

SQUARE = 5
"""Feet."""

MOST_HEADS = 20

Feet = Annotated[int, Between(0, 2000)]
Bonus = Annotated[int, Between(-30, 50)]
Count = Annotated[int, Between(0, 100)]

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)

SKILLS: dict[str, Ability] = {
    "acrobatics": "dex",
    "athletics": "str",
    "insight": "wis",
    "investigation": "int",
    "medicine": "wis",
    "perception": "wis",
    "stealth": "dex",
}
"""Those that a fight calls for."""
IDLE_SKILLS = (
    *("animal_handling", "arcana", "deception", "history", "intimidation"),
    *("nature", "performance", "persuasion", "religion", "sleight_of_hand", "survival"),
)

DamageType = Literal[
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
]
DamageSource = Literal[
    DamageType,
    "all",
    "spells",
    "nonmagical bludgeoning",
    "nonmagical piercing",
    "nonmagical slashing",
    "unsilvered bludgeoning",
    "unsilvered piercing",
    "unsilvered slashing",
    "nonadamantine bludgeoning",
    "nonadamantine piercing",
    "nonadamantine slashing",
]
"""What a resistance, an immunity or a vulnerability is to."""

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
SIZES: tuple[Size, ...] = get_args(Size)

CreatureType = Literal[
    "aberration",
    "beast",
    "celestial",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "fiend",
    "giant",
    "humanoid",
    "monstrosity",
    "ooze",
    "plant",
    "undead",
]

Armour = Literal["none", "leather", "metal", "heavy"]
"""What it wears. Heavy armour is metal too."""

Subtype = Literal["elf", "demon", "devil"]
"""Those that some effect spares."""
SUBTYPES: tuple[Subtype, ...] = get_args(Subtype)

ConditionName = Literal[
    "blinded",
    "charmed",
    "deafened",
    "exhaustion",
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "paralysed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "stunned",
    "unconscious",
]

Moving = Literal["freely", "closer", "unprovoking"]

Ending = Literal[
    "damage",
    "attack",
    "attack roll",
    "roll",
    "cast",
    "attacked",
    "shaking",
    "healing",
    "idle",
    "unconscious",
    "leaving",
    "user's fall",
]
"""What can end a condition early."""

Fact = Literal[
    "always",
    "melee",
    "ranged",
    "weapon",
    "finesse",
    "near",
    "far",
    "ally near",
    "opening",
    "wounded",
    "held",
    "surprised",
    "unready",
    "seen",
    "fear",
    "strength",
    "visible",
    "by sight",
    "metal",
    "own turn",
    "advantage",
    "hit before",
    "mundane",
    "source",
]
"""What can be true of an attack."""

Facts = frozenset[str]
"""Those, and a few more that only the rules ask about."""

Flag = Literal[
    "abductor",
    "afraid",
    "averted",
    "assassin",
    "berserk",
    "blind",
    "bonus dash",
    "bonus disengage",
    "bonus hide",
    "boon to checks",
    "charmed",
    "clumsy",
    "confused",
    "cowed",
    "disciple",
    "dominated",
    "enclosed",
    "ethereal",
    "evasion",
    "flowing",
    "fleeing",
    "flyby",
    "great weapon",
    "half speed",
    "halve damage",
    "helpless",
    "hover",
    "incapacitated",
    "invisible",
    "magic weapons",
    "no healing",
    "no reactions",
    "no spells",
    "outlined",
    "phasing",
    "quicken",
    "raving",
    "reactive",
    "reflective",
    "shares damage",
    "sluggish",
    "split attacks",
    "splits bloodied",
    "still",
    "sure stride",
    "swarm",
    "twin",
    "two weapons",
    "undead fortitude",
    "undying",
    "web walker",
]
"""The switches that a trait can throw."""
