"""The clauses that say how an attack holds on."""

from arena.rulesets.srd5.importer.draft import Draft
from arena.rulesets.srd5.importer.grammar import Grammar, Match, number, target_filter

GRAPPLES = Grammar[Draft]()
clause = GRAPPLES.clause


@clause(r"<BECOMES>grappled \(escape dc (\d+)\)(?P<also> and restrained(?: until the grapple ends)?)?")
def _grapple(draft: Draft, found: Match) -> None:
    draft.inflict("grappled", *(["restrained"] if found["also"] else []))
    draft.last["escape"] = int(found[1])


@clause(
    r"if (?:it is (?P<sort>an? <SIZE> or smaller creature)(?: and |$))?"
    r"(?:<IT> (?:isn't already [a-z]+ing a creature|doesn't have (?P<most><N>) other creatures grappled))?(?<! )"
)
def _if_free(draft: Draft, found: Match) -> bool:
    if found[0] == "if" or "grappled" not in draft.last["conditions"]:
        return False
    if found["sort"]:
        draft.last["only"] = target_filter(found["sort"])
    if "already" in found[0] or found["most"]:
        draft.last["holds"] = number(found["most"] or "1")
    return True


@clause(
    r"<IT> can't (?:[a-z]+|use (?:<ITS>|the same) <WORDS> on|make <WORDS> attacks against) (?:another"
    r" target|other targets)",
    r"<IT> has (?P<most><N>) <WORDS>, each of which can grapple (?:only )?one target",
)
def _occupied(draft: Draft, found: Match) -> bool:
    if "grappled" not in draft.last["conditions"]:
        return False
    if "the same" in found[0]:  # It has others to use.
        return True
    draft.last["holds"] = number(found.groupdict().get("most") or "1")
    draft.thing.setdefault("on_held", "only")
    return True


@clause(
    r"<IT> can [a-z]+ only the grappled creature and has (advantage) on attack rolls to do so",
    r"<IT> can automatically (hit) the target with <ITS> [a-z]+",
)
def _against_captive(draft: Draft, found: Match) -> None:
    draft.last["holds"] = 1
    draft.thing["on_held"] = found[1]


@clause(r"instead of dealing damage, <IT> can grapple the target \(escape dc (\d+)\)")
def _grab(draft: Draft, found: Match) -> None:
    effects = [{"conditions": ["grappled"], "escape": int(found[1])}]
    draft.alternatives.append(("grab", {"damage": None, "type": None, "plus": None, "effects": effects}))


@clause(r"as an action, <THEM> can make a dc (\d+) strength check, (?:escaping from|bursting) the webbing on a success")
def _web(draft: Draft, found: Match) -> None:
    draft.last["escape"] = int(found[1])
