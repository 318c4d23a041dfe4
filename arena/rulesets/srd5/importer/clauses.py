"""The clauses that say what save an action allows and what it deals; with the rest, the grammar of actions."""

from arena.rulesets.srd5.importer.aims import AIMS
from arena.rulesets.srd5.importer.boons import BOONS
from arena.rulesets.srd5.importer.conditions import STATES
from arena.rulesets.srd5.importer.draft import Draft
from arena.rulesets.srd5.importer.holds import HOLDS
from arena.rulesets.srd5.importer.phrases import Found, Grammar, damage

GRAMMAR = Grammar[Draft](AIMS, STATES, HOLDS, BOONS)
clause = GRAMMAR.clause


@clause(
    r"(?:<THEM> )?must (?:then )?(?:make|succeed)(?: on)? a dc (\d+) (<ABILITY>) save"
    r"(?P<against> against (?:this magic|disease|poison|being [a-z ]+?(?=$| or)))?(?: or\b)?"
)
def _save(draft: Draft, found: Found) -> None:
    draft.only = {**draft.thing.get("only", {}), **draft.only} if "bonus" not in draft.thing else draft.only
    draft.begin(save=found[2][:3], dc=int(found[1]))
    if "magic" in (found["against"] or "") and "bonus" not in draft.thing:
        draft.thing["magical"] = True


@clause(r"on a (?:failed save|failure)")
def _on_failure(draft: Draft, found: Found) -> bool:
    draft.fresh = False
    return "save" in draft.last


@clause(r"taking (<DAMAGE>) on a failed save(?P<half>,? or half as much(?: damage)? on a (?:successful one|success))?")
def _taking(draft: Draft, found: Found) -> None:
    draft.last.update(damage(found[1]), **({"half": True} if found["half"] else {}))


@clause(r"(?:<THEM> )?takes? (<DAMAGE>)")
def _takes(draft: Draft, found: Found) -> None:
    draft.current().update(damage(found[1]))


@clause(
    r"(?:on a successful save|if the save is successful), <THEM> takes (?:only )?half (?:the|as much) "
    r"(?:<TYPE> )?damage"
    r"(?:,? and isn't [a-z ]+$)?"
)
def _half(draft: Draft, found: Found) -> bool:
    if "save" not in draft.last:
        return False
    draft.last["half"] = True
    return True


@clause(
    r"(?:(?:have )?<ITS>|the target's) hit point maximum (?:is )?reduced by an amount equal to the "
    r"(?:(<TYPE>) )?damage taken"
)
def _drain(draft: Draft, found: Found) -> None:
    draft.current().update({"drain": True, **({"type": found[1]} if found[1] else {})})


@clause(r"<IT> regains hit points equal to (?:that amount|the damage <THEM> takes)")
def _leech(draft: Draft, found: Found) -> None:
    draft.last["leech"] = True


@clause(r"<THEM> dies if this (?:effect|attack) reduces its hit point maximum to 0")
def _drained_dry(draft: Draft, found: Found) -> bool:
    return bool(draft.last.get("drain"))


@clause(r"die", r"drop to 0 hit points")
def _slay(draft: Draft, found: Found) -> None:
    draft.last["slays"] = "dead" if found[0] == "die" else "down"
