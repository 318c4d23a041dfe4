"""The clauses that say how an action heals, guards or moves."""

from arena.rulesets.srd5.importer.draft import Draft
from arena.rulesets.srd5.importer.grammar import Grammar, Match, roll

SUPPORT = Grammar[Draft]()
clause = SUPPORT.clause


@clause(r"<IT> touches another creature(?: with <ITS> [a-z]+)?")
def _touch(draft: Draft, found: Match) -> None:
    draft.thing["target"] = "other"


@clause(r"(?:(?P<other>the target)|<IT>) magically regains (?P<roll><ROLL>) hit points")
def _heal(draft: Draft, found: Match) -> None:
    draft.thing.setdefault("target", "ally" if found["other"] else "self")
    draft.begin(heal=roll(found["roll"]))


@clause(
    r"is freed from any [a-z, ]+", r"the touch removes all diseases and neutralizes all poisons afflicting the target"
)
def _cure(draft: Draft, found: Match) -> None:
    cured = {"poison": "poisoned", "blindness": "blinded"}
    draft.last["cures"] = [condition for word, condition in cured.items() if word in found[0]]


@clause(
    r"<IT>(?: and its light)? magically (?:turns?|becomes?) invisible until (?P<ends>[^.]+?),? or until <ITS>"
    r" concentration"
    r" (?:ends|is broken)(?:, up to 1 hour)? \(as if concentrating on a spell\)"
)
def _vanish(draft: Draft, found: Match) -> None:
    draft.thing |= {"target": "self", "concentration": 100}
    draft.begin(conditions=["invisible"], ends_on=["attack", "cast"] if "spell" in found["ends"] else ["attack"])


@clause(
    r"<IT> magically teleports, along with any equipment (?:it|she|he) is wearing or carrying, up to (\d+) ft to an"
    r" unoccupied space (?:it|she|he) can see"
)
def _teleport(draft: Draft, found: Match) -> None:
    draft.thing["teleport"] = int(found[1])


@clause(
    r"<IT> (?:can then )?(?:moves?|fly|flies) up to (?P<half>half )?<ITS> (?:flying )?speed"
    r"(?P<safely> without provoking opportunity attacks)?"
)
def _move(draft: Draft, found: Match) -> bool:
    """Its speed is filled in later."""
    draft.thing |= {
        "move": "half" if found["half"] else "whole",
        **({"moving": "unprovoking"} if found["safely"] else {}),
    }
    return True


@clause(r"<IT> creates <WORDS>, <WORDS> around itself or another creature it can see within (\d+) ft of it")
def _ward(draft: Draft, found: Match) -> None:
    draft.thing |= {"target": "ally", "range": int(found[1])}


@clause(r"the target gains a \+(\d+) bonus to ac")
def _armour(draft: Draft, found: Match) -> None:
    draft.inflict({"name": "warded", "ac": int(found[1])})


@clause(
    r"for 1 minute, <IT> can utter a special command or warning whenever a nonhostile creature that it can see within"
    r" (\d+) ft of it makes an attack roll or a save"
)
def _leads(draft: Draft, found: Match) -> None:
    draft.thing |= {"target": "other", "area": "around", "size": int(found[1])}


@clause(r"the creature can add a d(\d+) to its roll provided it can hear and understand <IT>$")
def _led(draft: Draft, found: Match) -> None:
    draft.begin(conditions=[{"name": "rallied", "boon": int(found[1])}], rounds=10)


@clause(r"a creature can benefit from only one <WORDS> die at a time")
def _one_die(draft: Draft, found: Match) -> bool:
    return "conditions" in draft.last


@clause(r"this effect ends if <IT> is incapacitated")
def _while_able(draft: Draft, found: Match) -> None:
    draft.end_on("user's fall")
