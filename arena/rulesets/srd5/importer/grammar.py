"""The stock pieces of a stat block's prose, as patterns, and a way to read a sentence clause by clause."""

import re
import tomllib
from collections.abc import Callable
from importlib.resources import files
from typing import Any, Generic, TypeVar, get_args

from arena.kit import Formula
from arena.rulesets.srd5.terms import SIZES, SUBTYPES, ConditionName, CreatureType, DamageType

Table = dict[str, Any]
Match = re.Match[str]
D = TypeVar("D")

LONGEST_SENTENCE = 500
_TYPOGRAPHY = str.maketrans("\u2019\u2212\u2013\u00a0", "'-- ", "_*\u00ad")
NUMBERS = {word: n for n, word in enumerate("no one two three four five six seven eight nine ten".split())}  # noqa: SIM905
NUMBERS |= {"a": 1, "an": 1, "once": 1, "twice": 2}
ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
DAMAGE_TYPES: tuple[str, ...] = get_args(DamageType)
CREATURE_TYPES: tuple[str, ...] = get_args(CreatureType)
CONDITIONS: tuple[str, ...] = get_args(ConditionName)

_TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
_DICE = r"\d+d\d+(?: ?[-+] ?\d+(?:d\d+)?){0,3}"
_ROLL = rf"(?:{_DICE}|\d+(?: ?\({_DICE}\))?)"
_ONE = rf"{_ROLL} {_TYPE}(?: or {_TYPE})? damage"
_THEM = r"(?:(?:the|that|an?|each) (?:[a-z]+ed )?(?:target|creature)|it)"
_KIND = "|".join(CREATURE_TYPES)
_SPARED = rf"(?:an? )?(?:{'|'.join((*CREATURE_TYPES, *SUBTYPES))})"
_PIECES = {
    "TYPE": _TYPE,
    "ROLL": _ROLL,
    "ONE": _ONE,
    "DAMAGE": rf"{_ONE}(?:,? (?:plus|and) {_ONE}(?! at the))*",
    "N": f"(?:{'|'.join(NUMBERS)}|\\d+)\\b",
    "SIZE": f"(?:{'|'.join(SIZES)})",
    "ABILITY": f"(?:{'|'.join(ABILITY_NAMES)})",
    "STATE": "(?:blinded|charmed|deafened|frightened|incapacitated|paralysed|petrified|poisoned|restrained|stunned"
    "|unconscious)",
    # The monster goes by any part of its name; whoever it affects, by one of a few words.
    "IT": r"(?:the (?!target|creature)[a-z-]+(?:'-[a-z]+)?(?: head)?|it|she|he)",
    "THEM": _THEM,
    "BECOMES": rf"(?:(?:{_THEM} )?(?:be|becomes?|is|falls?) (?:also )?(?:magically )?)",
    "ITS": "(?:its|her|his|their)",
    "SORT": r"(?:non-undead |living )?(?:<SIZE> or smaller )?(?:prone |<STATE> )?"
    rf"(?:creature|target|enemy|{_KIND})(?: (?:or|and) (?:{_KIND}))?",
    "BUT": rf"(?:other than|(?:that )?(?:isn't|is not)) {_SPARED}(?:,? (?:or )?{_SPARED}){{0,4}}",
    "SENDS": "(?:exhales|spits|breathes|sprays|emits|expels|unleashes|spews|releases)",
    "WORDS": r"[a-z' -]{1,60}?",
}


_IS = {"has": "is", "have": "be", "doesn't have": "isn't", "also has": "is also", "no longer has": "is no longer"}
_HAS_CONDITION = re.compile(rf"\b({'|'.join(_IS)}) the ([a-z]+(?:(?:,? and|,? or|,) [a-z]+){{0,4}}) conditions?")


def pattern(text: str) -> re.Pattern[str]:
    """With `<IT>`, `<DAMAGE>` and the other stock pieces filled in."""
    return re.compile(_with_pieces(text))


def _with_pieces(text: str) -> str:
    return re.sub(r"(?<!P)<([A-Z]+)>", lambda piece: _with_pieces(_PIECES[piece[1]]), text)


def phrase_file(name: str) -> Table:
    return tomllib.loads((files(__package__) / "phrases" / f"{name}.toml").read_text("utf-8"))


def tidy(text: str) -> str:
    """Without emphasis, typographer's marks, or the links of other sites: "Cover|XPHB|Total Cover"."""
    return re.sub(r"\b\w{1,30}(?: \[[\w ]{1,30}\])?\|\w{1,9}\|", "", text.translate(_TYPOGRAPHY)).replace(
        "hit. point", "hit point"
    )


def sentences(text: str) -> list[str]:
    """As printed, one by one. A line break alone ends none."""
    text = re.sub(r"(?<=\d)(?=f(?:ee)?t\b)", " ", " ".join(tidy(text).split()))
    text = re.sub(r"\bft\.(?=[,./]| [a-z(])|(?<!its )\bfeet\b|(?<=\d )Feet\b", "ft", text)
    text = re.sub(r"(?<=\d-) (?=foot)", "", text)
    text = re.sub(r"(?<=ft)\. One (?=target|creature)", ", one ", text)
    found = (part.strip(" .") for part in re.split(r"(?<=\.) (?=[A-Z])", text))
    return [sentence for sentence in found if sentence]


def plain_form(sentence: str) -> str:
    """In lower case, and with the 2024 books' way of naming conditions put as the 2014 books have it."""
    text = sentence.lower().replace("paralyz", "paralys").replace("saving throw", "save").replace("armor", "armour")
    text = _HAS_CONDITION.sub(lambda found: f"{_IS[found[1]]} {found[2]}", text)
    return re.sub(r",(?=[a-z])", ", ", text.replace("straight away", "away"))


def plain_name(name: str) -> str:
    """Without notes such as "(Costs 2 Actions)"."""
    return " ".join(re.sub(r"\([^)]*\)", "", name).lower().split()).rstrip(".:")[:40] or "unnamed"


def target_filter(text: str) -> Table:
    """Whom "a Large or smaller creature" or "a creature other than an undead" is."""
    text = text.replace("living creature", "creature other than undead or construct")
    text = re.sub(r"\bthe [a-z-]+", "", text)  # "Grappled by the dragon" is not only for dragons.
    wanted, *barred = re.split(r"other than|isn't|is not|non-", text, maxsplit=1)
    only: Table = {"size": sizes[0]} if (sizes := words_in(SIZES, wanted)) and "or smaller" in wanted else {}
    listed = {
        "types": words_in(CREATURE_TYPES, wanted),
        "not_types": words_in((*CREATURE_TYPES, *SUBTYPES), "".join(barred)),
        "conditions": words_in(CONDITIONS, wanted),
    }
    return only | {key: words for key, words in listed.items() if words}


def number(word: str) -> int:
    return int(word) if word.isdigit() else NUMBERS[word]


def roll(text: str) -> str:
    """The dice of "13 (2d6 + 6)". Where they disagree with the printed average, the average wins."""
    average, _, dice = text.partition("(")
    if not dice:
        return average.replace(" ", "")
    formula = Formula.from_data(dice.strip(") "))
    off = int(average) - int(formula.mean)
    return str(formula + off if abs(int(average) - formula.mean) > 1 else formula)


def damage(text: str) -> Table:
    """The keys `damage`, `type` and `plus`."""
    first, *rest = ({"damage": roll(dice), "type": kind} for dice, kind in re.findall(rf"({_ROLL}) ({_TYPE})", text))
    return {**first, "plus": rest} if rest else first


def words_in(words: tuple[str, ...], text: str) -> list[str]:
    """Those of the words that the text has, in its order."""
    return list(dict.fromkeys(re.findall(rf"\b({'|'.join(words)})s?\b", text)))


_JOINT = re.compile(r"(?:[,;] ?| )(?:(?:and|but) )?|")


class Grammar(Generic[D]):
    """Clauses, each with what it does to a draft. One that returns False does not apply after all."""

    def __init__(self, *parts: "Grammar[D]") -> None:
        self._clauses: list[tuple[str, Callable[[D, re.Match[str]], bool | None]]] = [
            one for part in parts for one in part._clauses
        ]
        self._compiled: list[re.Pattern[str]] = []

    def clause(self, *texts: str) -> Callable[[Callable[[D, re.Match[str]], bool | None]], None]:
        def register(reader: Callable[[D, re.Match[str]], bool | None]) -> None:
            self._clauses += [(text, reader) for text in texts]

        return register

    def read(self, draft: D, text: str) -> str:
        """Takes the longest clause that fits, again and again, and returns what is left over."""
        self._compiled = self._compiled or [pattern(f"(?:{each})(?![a-z0-9'])") for each, _ in self._clauses]
        while text and len(text) <= LONGEST_SENTENCE:
            tried = zip(self._compiled, self._clauses, strict=True)
            fits = [(found, reader) for compiled, (_, reader) in tried if (found := compiled.match(text))]
            for found, reader in sorted(fits, key=lambda fit: -fit[0].end()):
                if reader(draft, found) is not False:
                    joint = _JOINT.match(text, found.end())
                    text = text[joint.end() if joint else found.end() :]
                    break
            else:
                break
        return text
