"""The words that a sheet can use."""

from typing import Annotated, Literal, get_args

from arena.kit import Between

SQUARE = 5
"""Feet."""

MOST_HEADS = 20

MOST_FEET = 2000
Feet = Annotated[int, Between(0, MOST_FEET)]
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

OTHERWORLDLY = ("aberration", "celestial", "elemental", "fey", "fiend", "undead")

CharacterClass = Literal[
    "barbarian",
    "bard",
    "cleric",
    "druid",
    "fighter",
    "monk",
    "paladin",
    "ranger",
    "rogue",
    "sorcerer",
    "warlock",
    "wizard",
]

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
SIZES: tuple[Size, ...] = get_args(Size)
SQUARES_ACROSS = {"large": 2, "huge": 3, "gargantuan": 4}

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

ZoneName = Literal[
    "rough",
    "web",
    "lingering",
    "swarm",
    "grease",
    "spikes",
    "beam",
    "flames",
    "fog",
    "darkness",
    "fumes",
    "sleet",
    "silence",
]

Unplayed = Literal["idle", "missing"]
"""Why a name from the SRD has no rules here: it does nothing in a fight, or the game lacks it."""

Ending = Literal[
    "damage",
    "attack",
    "attack roll",
    "weapon hit",
    "roll",
    "save",
    "check",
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
    "otherworldly",
    "large attacker",
]
"""What can be true of an attack."""

Facts = frozenset[str]
"""Those, and a few more that only the rules ask about."""

Flag = Literal[
    "abductor",
    "afraid",
    "assassin",
    "attached",
    "averted",
    "berserk",
    "blind",
    "blinking",
    "bonded",
    "bonus dash",
    "bonus disengage",
    "bonus hide",
    "careful",
    "charisma to hit",
    "charmed",
    "clumsy",
    "confused",
    "conjured",
    "cowed",
    "devil's sight",
    "disciple",
    "distant",
    "dominated",
    "double speed",
    "enclosed",
    "ethereal",
    "evasion",
    "feeble",
    "fleeing",
    "flowing",
    "flyby",
    "great weapon",
    "half speed",
    "halve damage",
    "heightened",
    "helpless",
    "hopeful",
    "hover",
    "incapacitated",
    "invisible",
    "magic weapons",
    "mute",
    "no action",
    "no healing",
    "no reactions",
    "no spells",
    "noisy",
    "outlined",
    "phasing",
    "protects",
    "quicken",
    "raving",
    "reactive",
    "reflective",
    "sanctuary",
    "sculpt",
    "see invisible",
    "shares damage",
    "sluggish",
    "split attacks",
    "splits bloodied",
    "still",
    "subtle",
    "sure stride",
    "swarm",
    "twin",
    "two weapons",
    "undead fortitude",
    "undying",
    "web walker",
]
"""The switches that a trait can throw."""
METAMAGIC = frozenset({"careful", "distant", "heightened", "quicken", "subtle", "twin"})
"""The flags that come with sorcery points."""
