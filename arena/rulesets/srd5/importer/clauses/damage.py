"""The clauses that say what save an action allows and what it deals, and the grammars of hits and of actions."""

from arena.rulesets.srd5.importer.clauses.conditions import CONDITION_CLAUSES
from arena.rulesets.srd5.importer.clauses.grapples import GRAPPLES
from arena.rulesets.srd5.importer.clauses.support import SUPPORT
from arena.rulesets.srd5.importer.clauses.targeting import BUT, SORT, TARGETING
from arena.rulesets.srd5.importer.draft import Draft, set_once
from arena.rulesets.srd5.importer.grammar import Grammar, Match, damage, roll, target_filter

HITS = Grammar[Draft](CONDITION_CLAUSES, GRAPPLES)
"""What can happen to the target of an attack."""
clause = HITS.clause

_FAILS = r"on a (?:failed save|failure)"
_OR_HALF = r"(?P<half>,? (?:or|and) half (?:as much(?: damage)?|damage) on a (?:successful (?:one|save)|success))?"


@clause(
    rf"if (?:the target|it) is (?:(?:an? )?{SORT}(?: {BUT})?|<SIZE> or smaller|prone|<STATE>)"
    r"(?: or a flammable object)?"
)
def _if_sort(draft: Draft, found: Match) -> None:
    draft.only = target_filter(found[0])


@clause(r"if the target is a creature that has (\d+) hit points or fewer")
def _if_weak(draft: Draft, found: Match) -> None:
    draft.only = {"hp": int(found[1])}


@clause(r"if the target can (?:see|hear) <IT>", r"in addition", r"then")
def _filler(draft: Draft, found: Match) -> None:
    return


@clause(r"provided that [^,]+", r"with disadvantage if <IT> is within line of sight")
def _proviso(draft: Draft, found: Match) -> None:
    draft.unread.append(found[0])


@clause(
    r"(?:<THEM> )?must (?:then )?(?:make|succeed)(?: on)? a dc (\d+) (<ABILITY>) save"
    r"(?P<against> against (?:this magic|disease|poison|being [a-z ]+?(?=$| or)))?(?: or\b)?"
)
def _save(draft: Draft, found: Match) -> bool:
    if draft.effects and not draft.fresh and "save" in draft.last:  # One save cannot hang on another.
        return False
    draft.only = {**draft.thing.get("only", {}), **draft.only} if "bonus" not in draft.thing else draft.only
    draft.begin(save=found[2][:3], dc=int(found[1]))
    if "magic" in (found["against"] or "") and "bonus" not in draft.thing:
        draft.thing["magical"] = True
    return True


@clause(_FAILS, r"if (?:<THEM>|the save) fails(?: the save)?(?=,)")
def _on_failure(draft: Draft, found: Match) -> bool:
    draft.fresh = False
    return "save" in draft.last


@clause(rf"(?:taking|(?:<THEM> )?takes) (<DAMAGE>) {_FAILS}{_OR_HALF}")
def _taking(draft: Draft, found: Match) -> bool:
    set_once(draft.last, damage(found[1]) | ({"half": True} if found["half"] else {}))
    draft.fresh = False
    return "save" in draft.last


@clause(r"(?:<THEM> )?takes? (<DAMAGE>)")
def _takes(draft: Draft, found: Match) -> None:
    set_once(draft.current(), damage(found[1]))


@clause(
    r"(?:(?:<THEM> )?takes|the attack deals) an extra (<ROLL>)(?: (<TYPE>))? damage"
    r"(?: from the attack| to the target)?",
    r"plus (<ROLL>) (<TYPE>) damage",
)
def _extra(draft: Draft, found: Match) -> None:
    set_once(draft.current(), {"damage": roll(found[1]), **({"type": found[2]} if found[2] else {})})


@clause(
    r"(?:on a (?:successful save|success)|if the save (?:is successful|succeeds)), <THEM> takes (?:only )?half "
    r"(?:the |as much )?"
    r"(?:<TYPE> )?damage"
    r"(?:,? and isn't [a-z ]+$)?"
)
def _half(draft: Draft, found: Match) -> bool:
    if "save" not in draft.last:
        return False
    draft.last["half"] = True
    return True


@clause(
    r"(?:(?:have )?<ITS>|the target's) hit point maximum (?:is )?reduced by an amount equal to the "
    r"(?:(<TYPE>) )?damage taken"
)
def _drain(draft: Draft, found: Match) -> None:
    draft.current().update({"drain": True, **({"type": found[1]} if found[1] else {})})


@clause(r"<IT> regains hit points equal to (?:that amount|the damage <THEM> takes)")
def _leech(draft: Draft, found: Match) -> None:
    draft.last["leech"] = True


@clause(r"<THEM> dies if this (?:effect|attack) reduces its hit point maximum to 0")
def _drained_dry(draft: Draft, found: Match) -> bool:
    return bool(draft.last.get("drain"))


@clause(r"die", r"drop to 0 hit points")
def _slay(draft: Draft, found: Match) -> None:
    draft.last["slays"] = "dead" if found[0] == "die" else "down"


ACTIONS = Grammar[Draft](HITS, TARGETING, SUPPORT)
