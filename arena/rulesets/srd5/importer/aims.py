"""The clauses that say whom an action is aimed at."""

from arena.rulesets.srd5.importer.draft import Draft
from arena.rulesets.srd5.importer.phrases import KINDS, Found, Grammar, number, sort_of

AIMS = Grammar[Draft]()
clause = AIMS.clause

_SORT = (
    rf"(?:non-undead |living )?(?:<SIZE> or smaller )?(?:prone |frightened )?(?:creature|target|{'|'.join(KINDS)})(?:"
    rf" or (?:{'|'.join(KINDS)}))?"
)
_OTHER = r"(?: other than (?:an? )?[a-z]+(?: or (?:an? )?[a-z]+)?)?"
_AWARE = (
    r"(?:,? (?:and )?(?:that )?(?:is )?(?:aware of it|can (?:see|hear) (?:it|<ITS> [a-z]+|the [a-z]+(?:"
    r" utterance)?)|isn't an? [a-z]+))*"
)


@clause(rf"if (?:the target|it) is (?:an? {_SORT}{_OTHER}|<SIZE> or smaller)(?: or a flammable object)?")
def _if_sort(draft: Draft, found: Found) -> None:
    draft.only = sort_of(found[0])


@clause(r"if the target is a creature that has (\d+) hit points or fewer")
def _if_weak(draft: Draft, found: Found) -> None:
    draft.only = {"hp": int(found[1])}


@clause(r"if the target can (?:see|hear) <IT>", r"in addition", r"then")
def _filler(draft: Draft, found: Found) -> None:
    return


@clause(r"provided that [^,]+", r"with disadvantage if <IT> is within line of sight")
def _proviso(draft: Draft, found: Found) -> None:
    draft.unread.append(found[0])


@clause(
    rf"each (?P<sort>{_SORT})(?P<chosen> of (?:<IT>'s|<ITS>) choice)?(?: that is)? "
    rf"(?:within (?P<feet>\d+) ft of (?:<IT>|that point)|in a (?P<radius>\d+)-foot radius)(?P<aware>{_AWARE})(?= must)"
)
def _around(draft: Draft, found: Found) -> None:
    feet = int(found["feet"] or found["radius"])
    draft.thing |= {"area": "sphere" if draft.thing.get("range") else "around", "size": feet}
    if found["chosen"]:
        draft.thing["target"] = "enemy"
    draft.only = sort_of(found["sort"] + found["aware"])


@clause(r"each creature in (?:that|the) (?:area|line|cone)(?= must)")
def _in_area(draft: Draft, found: Found) -> bool:
    return "area" in draft.thing


@clause(
    r"<IT> (?:exhales|spits|breathes|sprays|emits|expels) (?:<WORDS> in )?an? (?P<size>\d+)-foot (?P<shape>cone|line)"
    r"(?: of [a-z ]+?(?= that|$|,))?(?: that is (?P<width>\d+) ft wide)?",
    r"<IT> (?:exhales|spits|breathes|sprays) (?:<WORDS> in )?a (?P<shape>line)(?: of [a-z]+)? that is"
    r" (?P<size>\d+) ft long"
    r" and (?P<width>\d+) ft wide",
)
def _beam(draft: Draft, found: Found) -> None:
    draft.thing |= {"area": found["shape"], "size": int(found["size"])}
    if found["width"] and found["width"] != "5":
        draft.thing["width"] = int(found["width"])


@clause(r"a (\d+)-foot[- ]radius (?:cloud )?of <WORDS> extends out from <IT>$")
def _cloud(draft: Draft, found: Found) -> None:
    draft.thing |= {"area": "around", "size": int(found[1])}


@clause(r"<IT> (?:hurls|spits|throws) <WORDS> at a point it can see within (\d+) ft of it")
def _at_a_point(draft: Draft, found: Found) -> None:
    draft.thing["range"] = int(found[1])


@clause(
    rf"<IT> (?:targets|fixes <ITS> gaze on) one (?P<sort>{_SORT}) (?:that )?<IT> can see within (?P<feet>\d+)"
    r" ft of (?:it|her|him)",
    rf"one (?P<sort>{_SORT}) (?:of <IT>'s choice |that <IT> can see )?within (?P<feet>\d+) ft of <IT>(?= must)",
)
def _one_target(draft: Draft, found: Found) -> None:
    draft.thing["range"] = int(found["feet"])
    draft.thing["only"] = sort_of(found["sort"])


@clause(r"<IT> targets one or more creatures it can see within (\d+) ft of it")
def _any_targets(draft: Draft, found: Found) -> None:
    draft.thing |= {"area": "around", "size": int(found[1]), "target": "enemy"}


@clause(
    r"<IT> (?:magically )?creates (<N>) <WORDS>, each of which can strike a target <IT> can see within (\d+) ft of it"
)
def _several_targets(draft: Draft, found: Found) -> None:
    draft.thing |= {"count": number(found[1]), "range": int(found[2])}


@clause(r"one creature grappled by <IT>(?= must)")
def _a_captive(draft: Draft, found: Found) -> None:
    draft.thing |= {"range": 30, "only": {"conditions": ["grappled"]}}


@clause(r"<IT> slams creatures grappled by it into each other or a solid surface")
def _all_captives(draft: Draft, found: Found) -> None:
    draft.thing |= {"area": "around", "size": 30, "target": "enemy", "only": {"conditions": ["grappled"]}}
