"""What a stat block says that does not matter in a fight here. docs/srd5-creatures.md lists all of it."""

from functools import cache
from re import Pattern

from arena.rulesets.srd5.importer.grammar import pattern, plain_form


def _names(text: str) -> frozenset[str]:
    return frozenset(name.strip() for name in text.split(","))


TRAITS = {
    "Senses finer than the game's": _names(
        """keen smell, keen sight, keen hearing, keen senses, keen hearing and smell, keen hearing and sight,
        keen sight and smell, echolocation, blind senses, web sense, ethereal sight, sense magic, iron scent,
        treasure sense, divine awareness, faultless tracker, labyrinthine recall, wakeful"""
    ),
    "There is no darkness and no sunlight": _names(
        """devil's sight, illumination, ignited illumination, variable illumination, sunlight sensitivity,
        sunlight weakness, light sensitivity, shadow stealth, vampire weaknesses"""
    ),
    "There is no deep water, ice, snow or bare rock": _names(
        """amphibious, limited amphibiousness, water breathing, hold breath, mucous cloud, ink cloud, ice walk,
        underwater camouflage, snow camouflage, stone camouflage"""
    ),
    "The map is flat, and its walls hold": _names(
        """spider climb, standing leap, running leap, earth glide, tunneler, amorphous, siege monster, tree stride"""
    ),
    "Talk and thought": _names(
        """limited telepathy, probing telepathy, telepathic bond, shark telepathy, speak with beasts and plants,
        mimicry, inscrutable, shielded mind, read thoughts, heart sight, shriek"""
    ),
    "Disguise: give the side `sneaking = true`; each form of a shapechanger is its own creature": _names(
        """false appearance, illusory appearance, shapechanger"""
    ),
    "Before or after the fight": _names(
        """rejuvenation, hellish rejuvenation, elemental demise, night hag items, nightmare haunting, beast of burden,
        ephemeral, tail spike regrowth"""
    ),
    "Against what no creature here can do": _names(
        """antimagic susceptibility, immutable form, confer fire resistance"""
    ),
}

SPELLS = _names(
    """animal messenger, clairvoyance, commune, comprehend languages, control weather, create food and water, creation,
    dancing lights, detect evil and good, detect magic, detect thoughts, disguise self, divination, dream, druidcraft,
    feather fall, geas, identify, legend lore, light, locate object, mage hand, mending, minor illusion, nondetection,
    pass without trace, prestidigitation, raise dead, remove curse, resurrection, scrying, speak with animals,
    thaumaturgy, tongues, water breathing, wind walk, zone of truth"""
)

FLAVOUR = {
    "Description with no rule in it": (
        r"<IT> (?:beats its wings|emits (?:a horrific screech|magical, divine energy)|utters a [a-z]+ word)",
        r"<WORDS> swirls magically around <IT>",
        r"<IT> magically emits [a-z, ]+ light",
        r"the glob explodes in [a-z ]+ on impact",
        r"<IT> uses one of the following breath weapons",
        r"the (?:gas|spores|cloud) spreads? around corners",
    ),
    "What takes hours or days: diseases, curses, ageing, the dead rising": (
        r"every \d+ (?:hours|days) that elapse, .*",
        r"the disease (?:has no effect for 1 minute|is cured on a success).*",
        r"after 1 minute, the diseased creature.*",
        r"when the creature is outside a body of water, .* every 10 minutes.*",
        r"<THEM> dies if the disease reduces .*",
        r"if the curse reduces the target's hit point maximum to 0.*",
        r"(?:this|the|otherwise, the) (?:reduction|curse|poison)(?: to the target's hit point maximum)? lasts until .*",
        r"the magical curse takes effect whenever the target takes a short or long rest.*",
        r"the cursed target gains no benefit from finishing a short or long rest",
        r"if the save fails by 5 or more, the target also ages .*",
        r"the aging effect can be reversed .*",
        r"if the target's hit point maximum drops to 0 as a result of this disease, .*",
        r"<IT> can have no more than <N> [a-z]+ under <ITS> control at one time",
        r"(?:if )?an? (?:non-evil )?humanoid (?:slain|dies) .* rises .*(?:hours later|following night).*",
    ),
    "Objects, equipment, holy water and being under water": (
        r"if the target is a flammable object that isn't being worn or carried, it also catches fire",
        r"flammable objects that aren't being worn or carried in that area are ignited",
        r"the explosion ignites flammable objects .*",
        r"any equipment <IT> (?:wears or carries|is wearing or carrying) is invisible with (?:it|her|him)",
        r"emptying a vial of holy water on the target also ends the effect on it",
        r"being underwater doesn't grant resistance against this damage",
        r"<IT> can move through a space as narrow as 1 inch wide without squeezing",
    ),
}


_HARMS = r"to hit, |dc \d+ <ABILITY> save[^.]*(?:\. on a fail[^.]*)?(?:<TYPE> damage|<STATE>|prone)"


def is_ignored(name: str, text: str) -> bool:
    """By its name, unless its text has an attack or a harmful save after all."""
    text = plain_form(text)[:2000]
    listed = any(name in names for names in TRAITS.values())
    return listed and ("underwater" in text or not pattern(_HARMS).search(text))


@cache
def _asides() -> list[Pattern[str]]:
    return [pattern(text) for texts in FLAVOUR.values() for text in texts]


def is_flavour(sentence: str) -> bool:
    return any(aside.fullmatch(sentence) for aside in _asides())
