"""What a stat block says that does not matter in a fight here. docs/monsters.md lists all of it."""

from arena.rulesets.srd5.importer.grammar import pattern, phrase_file, plain_form
from arena.rulesets.srd5.shipped import shipped_file

_LISTS = phrase_file("ignored")
TRAITS: dict[str, list[str]] = _LISTS["traits"]
SPELLS: list[str] = [*_LISTS["spells"], *shipped_file("unplayed.toml")["spells"]["idle"]]
FLAVOUR: dict[str, list[str]] = _LISTS["sentences"]
_ASIDE = pattern("|".join(text for texts in FLAVOUR.values() for text in texts))
_HARMS = pattern(r"to hit, |dc \d+ <ABILITY> save[^.]*(?:\. on a fail[^.]*)?(?:<TYPE> damage|<STATE>|prone)")


def is_ignored(name: str, text: str) -> bool:
    """By its name, unless its text has an attack or a harmful save after all."""
    text = plain_form(text)[:2000]
    return any(name in names for names in TRAITS.values()) and ("underwater" in text or not _HARMS.search(text))


def is_flavour(sentence: str) -> bool:
    return bool(_ASIDE.fullmatch(sentence))
