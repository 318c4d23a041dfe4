"""The clauses that say whom an action is aimed at."""

from arena.rulesets.srd5.importer.draft import Draft, set_once
from arena.rulesets.srd5.importer.grammar import CREATURE_TYPES, Grammar, Match, number, target_filter
from arena.rulesets.srd5.terms import SUBTYPES

TARGETING = Grammar[Draft]()
clause = TARGETING.clause

_TYPE = "|".join(CREATURE_TYPES)
SORT = (
    rf"(?:non-undead |living )?(?:<SIZE> or smaller )?(?:prone |<STATE> )?(?:creature|target|{_TYPE})"
    rf"(?: (?:or|and) (?:{_TYPE}))?"
)
_SPARED = rf"(?:an? )?(?:{'|'.join((*CREATURE_TYPES, *SUBTYPES))})"
BUT = rf"(?:other than|(?:that )?(?:isn't|is not)) {_SPARED}(?:,? (?:or )?{_SPARED}){{0,4}}"
_AWARE = (
    r"(?:,? (?:and )?(?:that )?(?:is )?(?:aware of it|can (?:see|hear) (?:it|<ITS> [a-z]+|the [a-z]+(?:"
    rf" utterance)?)|{BUT}))*"
)
_LONG = r"(?P<size>\d+)(?:-foot| ft)"
_SENDS = r"<IT> (?:exhales|spits|breathes|sprays|emits|expels|unleashes|spews|releases)"


@clause(
    rf"each (?P<sort>{SORT})(?P<chosen> of (?:<IT>'s|<ITS>) choice)?(?: that is)? "
    rf"(?:within (?P<feet>\d+) ft of (?:<IT>|that point)|in a (?P<radius>\d+)-foot radius)(?P<aware>{_AWARE})"
    r"(?= must| takes)"
)
def _around(draft: Draft, found: Match) -> None:
    feet = int(found["feet"] or found["radius"])
    set_once(draft.thing, {"area": "sphere" if draft.thing.get("range") else "around", "size": feet})
    if found["chosen"]:
        draft.thing["target"] = "enemy"
    draft.only = target_filter(found["sort"] + found["aware"])


@clause(r"each creature in (?:that|the) (?:area|line|cone)(?= must| takes)")
def _in_area(draft: Draft, found: Match) -> bool:
    return "area" in draft.thing


@clause(
    rf"{_SENDS} (?:<WORDS> in )?an? {_LONG} (?P<shape>cone|line)"
    r"(?: of [a-z ]+?(?= that|$|,))?(?: that is (?P<width>\d+) ft wide)?",
    rf"{_SENDS} (?:<WORDS> in )?a (?P<shape>line)(?: of [a-z]+)? that is {_LONG} long and (?P<width>\d+) ft wide",
    rf"each creature in an? {_LONG} (?P<shape>cone|line)(?: that is (?P<width>\d+) ft wide)?(?= must)",
)
def _beam(draft: Draft, found: Match) -> None:
    set_once(draft.thing, {"area": found["shape"], "size": int(found["size"])})
    if found["width"] and found["width"] != "5":
        draft.thing["width"] = int(found["width"])


@clause(r"a (\d+)-foot[- ]radius (?:cloud )?of <WORDS> extends out from <IT>$")
def _cloud(draft: Draft, found: Match) -> None:
    draft.thing |= {"area": "around", "size": int(found[1])}


@clause(r"<IT> (?:hurls|spits|throws) <WORDS> at a point it can see within (\d+) ft of it")
def _at_a_point(draft: Draft, found: Match) -> None:
    draft.thing["range"] = int(found[1])


@clause(
    rf"<IT> (?:targets|fixes <ITS> gaze on) one (?P<sort>{SORT}) (?:that )?<IT> can see within (?P<feet>\d+)"
    r" ft of (?:it|her|him)",
    rf"one (?P<sort>{SORT}) (?:of <IT>'s choice |that <IT> can see )?within (?P<feet>\d+) ft of <IT>(?= must)",
)
def _one_target(draft: Draft, found: Match) -> None:
    draft.thing["range"] = int(found["feet"])
    draft.thing["only"] = target_filter(found["sort"])


@clause(r"<IT> targets one or more creatures it can see within (\d+) ft of it")
def _any_targets(draft: Draft, found: Match) -> None:
    draft.thing |= {"area": "around", "size": int(found[1]), "target": "enemy"}


@clause(
    r"<IT> (?:magically )?creates (<N>) <WORDS>, each of which can strike a target <IT> can see within (\d+) ft of it"
)
def _several_targets(draft: Draft, found: Match) -> None:
    draft.thing |= {"count": number(found[1]), "range": int(found[2])}


@clause(r"one creature grappled by <IT>(?= must)")
def _a_captive(draft: Draft, found: Match) -> None:
    draft.thing |= {"range": 30, "only": {"conditions": ["grappled"]}}


@clause(r"<IT> slams creatures grappled by it into each other or a solid surface")
def _all_captives(draft: Draft, found: Match) -> None:
    draft.thing |= {"area": "around", "size": 30, "target": "enemy", "only": {"conditions": ["grappled"]}}
