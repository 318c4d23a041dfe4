"""The grammars of hits and of actions: the phrases that are data, and the clauses that take some working out."""

from math import ceil

from arena.kit import Formula
from arena.rulesets.srd5.importer.draft import Draft, set_once
from arena.rulesets.srd5.importer.grammar import CONDITIONS, Grammar, Match, number, roll, target_filter, words_in
from arena.rulesets.srd5.importer.phrase_table import phrases

HITS = phrases("conditions", "grapples", "attaching", "swallowing", "compulsion", "damage")
"""What can happen to the target of an attack."""
_ROUNDS = {"round": 1, "minute": 10, "hour": 100, "day": 100}
_WHILE = r"(?:while poisoned(?: in this way)?|until this poison ends|until (?:this|the) grapple ends|while grappled)"
_MEANWHILE = "<STATE>|at risk of suffocating|suffocating|unable to breathe(?: unless it can breathe water)?"


@HITS.clause(
    r"(?:<THEM> )?must (?:then )?(?:make|succeed)(?: on)? a dc (\d+) (<ABILITY>)(?: or (?P<other><ABILITY>))? save"
    r"(?: \(target's choice\))?"
    r"(?P<against> against (?:this magic|disease|poison|being [a-z ]+?(?=$| or)))?(?: or\b)?"
)
def _save(draft: Draft, found: Match) -> bool:
    if draft.effects and not draft.fresh and "save" in draft.last:  # One save cannot hang on another.
        return False
    draft.only = {**draft.thing.get("only", {}), **draft.only} if "bonus" not in draft.thing else draft.only
    draft.begin(save=found[2][:3], dc=int(found[1]), **({"or_save": found["other"][:3]} if found["other"] else {}))
    draft.failed = False
    if "magic" in (found["against"] or "") and "bonus" not in draft.thing:
        draft.thing["magical"] = True
    return True


@HITS.clause(r"(<ABILITY>) save: dc (\d+)")
def _save_heading(draft: Draft, found: Match) -> None:
    draft.only = draft.only or draft.thing.pop("subjected", {})
    draft.fresh, draft.failed = True, False
    draft.begin(save=found[1][:3], dc=int(found[2]))


@HITS.clause(r"second failure:?(?! the target is petrified)")
def _second_failure(draft: Draft, found: Match) -> bool:
    first = draft.last
    draft.effects.append({"second": True, "save": first["save"], "dc": first["dc"]})
    return bool(first.get("repeat"))


@HITS.clause(r"(?:it|the target) is subjected to the following effect")
def _subjected(draft: Draft, found: Match) -> None:
    """Whom the save in the next sentence is for."""
    draft.thing["subjected"], draft.only = draft.only, {}


@HITS.clause(
    r"<BECOMES>(?:flung|thrown) up(?: to)? (\d+) ft (?:away from <IT> )?in a random direction(?: and knocked prone)?"
)
def _flung(draft: Draft, found: Match) -> None:
    draft.current()["push"] = int(found[1])
    if "prone" in found[0]:
        draft.inflict("prone")


@HITS.clause(
    r"if a thrown target strikes (?:a solid surface|an object, such as a wall or floor), the target takes"
    r" \d+ \(1d(\d+)\) bludgeoning damage for every 10 ft it was thrown"
)
def _lands(draft: Draft, found: Match) -> None:
    """Whoever is thrown strikes the floor at least."""
    fall = {"damage": f"{draft.last['push'] // 10}d{found[1]}", "type": "bludgeoning"}
    draft.last.update({"plus": [*draft.last.get("plus", ()), fall]} if "damage" in draft.last else fall)


@HITS.clause(r"(?:(?:these effects last|this effect lasts) )?for (<N>) (round|minute|hour|day)s?")
def _duration(draft: Draft, found: Match) -> bool:
    if "conditions" not in draft.last:
        return False
    set_once(draft.last, {"rounds": min(100, number(found[1]) * _ROUNDS[found[2]])})
    return True


@HITS.clause(
    r"(?:this effect lasts )?until the (start|end) of (?:(?:its|the (?:target|creature)'s)|(?P<user><IT>)'s) next turn"
)
def _until(draft: Draft, found: Match) -> bool:
    until = f"user's {found[1]}" if found["user"] else found[1]
    set_once(draft.last, {"rounds": 1, **({"until": until} if until != "end" else {})})
    return "conditions" in draft.last


@HITS.clause(
    rf"{_WHILE}, (?:<THEM> is )?(?:(?:(?:{_MEANWHILE})(?:, and |, | and )?)*(?:{_MEANWHILE}))?(?<! )",
    rf"(?:<THEM> is )?<STATE> {_WHILE}",
    _WHILE,
)
def _meanwhile(draft: Draft, found: Match) -> bool:
    lasting = "grappled" if "grapple" in found[0] else "poisoned"
    draft.add(*(name for name in words_in(CONDITIONS, found[0]) if name != lasting))
    return lasting in draft.last["conditions"]


@HITS.clause(r"(?:<THEM> )?can't regain hit points")
def _unhealing(draft: Draft, found: Match) -> None:
    (draft.add if draft.effects and "conditions" in draft.last else draft.inflict)("unhealing")


@HITS.clause(
    r"(?:instead, )?at the start of each of <IT>'s turns, the target loses (?P<roll><ROLL>)"
    r" hit points due to blood loss",
    r"while attached, <IT> can't make <WORDS> attacks, and"
    r" the target takes (?P<roll><ROLL>) (?P<type><TYPE>) damage at the start of each of <IT>'s turns",
)
def _drains_while_attached(draft: Draft, found: Match) -> bool:
    if draft.last.get("conditions") != ["clung to"]:
        return False
    harm = {"damage": roll(found["roll"]), "type": found.groupdict().get("type", "necrotic")}
    draft.last["conditions"] = [{"based_on": "clung to", "triggers": [{"on": "attached", "effects": [harm]}]}]
    return True


@HITS.clause(r"it does so after it drains (\d+) hit points of blood from the target or the target dies")
def _has_its_fill(draft: Draft, found: Match) -> bool:
    """After as many turns as that usually takes."""
    if not isinstance(held := draft.last["conditions"][0], dict):
        return False
    each = max(1.0, Formula.from_data(held["triggers"][0]["effects"][0]["damage"]).mean)
    set_once(draft.last, {"rounds": min(100, ceil(int(found[1]) / each)), "until": "user's end"})
    return True


@HITS.clause(r"instead of dealing damage, <IT> can grapple the target \(escape dc (\d+)\)")
def _grab(draft: Draft, found: Match) -> None:
    effects = [{"conditions": ["grappled"], "escape": int(found[1])}]
    draft.alternatives.append(("grab", {"damage": None, "type": None, "plus": None, "effects": effects}))


ACTIONS = Grammar[Draft](HITS, phrases("targeting", "support", "summoning"))
_AWARE = r"aware of it|can (?:see|hear) (?:it|<ITS> [a-z]+|the [a-z]+(?: utterance)?)|<BUT>"


@ACTIONS.clause(
    r"each (?P<sort><SORT>)(?P<chosen> of (?:<IT>'s|<ITS>) choice)?(?: that is)? "
    r"(?:within (?P<feet>\d+) ft of (?:<IT>|that point)|in a (?P<radius>\d+)-foot radius)"
    rf"(?P<aware>(?:,? (?:and )?(?:that )?(?:is )?(?:{_AWARE}))*)(?= must| takes)"
)
def _around(draft: Draft, found: Match) -> None:
    feet = int(found["feet"] or found["radius"])
    set_once(draft.thing, {"area": "sphere" if draft.thing.get("range") else "around", "size": feet})
    if found["chosen"]:
        draft.thing["target"] = "enemy"
    draft.only = target_filter(found["sort"] + found["aware"])


@ACTIONS.clause(
    r"each (?P<sort>(?:<SORT>)(?: <BUT>)?)(?P<chosen> of <IT>'s choice)?(?: that isn't currently"
    r" affected by this [a-z]+)?"
    r" in an? (?P<size>\d+)-foot"
    r"(?:-long, (?P<width>\d+)-foot[- ]wide|-radius(?:, \d+-foot-high)?)?"
    r" (?P<shape>cone|line|emanation|sphere|cylinder|cube)"
    r"(?: originating from <IT>| centered on a point (?:<IT> can see )?within (?P<range>\d+) ft)?"
    rf"(?P<aware>(?: (?:and )?(?:that )?(?:{_AWARE}|can see <IT>))*)$"
)
def _area_of_save(draft: Draft, found: Match) -> bool:
    shape = {"emanation": "around", "cylinder": "sphere"}.get(found["shape"], found["shape"])
    keys = {"area": shape, "size": int(found["size"])}
    keys |= {key: int(found[key]) for key in ("width", "range") if found[key] not in (None, "5")}
    set_once(draft.thing, keys | ({"target": "enemy"} if found["chosen"] or "enemy" in found["sort"] else {}))
    draft.only = target_filter(found["sort"] + found["aware"])
    return "save" in draft.last


@ACTIONS.clause(
    r"one (?P<sort><SORT>)(?: (?:that )?<IT> can see)?(?: within (?P<feet>\d+) ft)?(?: (?:that )?<IT> can see)?"
    r"(?P<state> (?:that is )?"
    r"(?:willing or that is )?(?:(?:<STATE>|grappled|prone)(?:,? or |, )?)+(?: by <IT>)?)?"
    r"(?: in <IT>'s space)?"
    r"(?: \(<IT> can have (?:only|up to) (?P<most><N>) creatures? swallowed at a time\))?$"
)
def _target_of_save(draft: Draft, found: Match) -> bool:
    set_once(draft.thing, {"range": int(found["feet"] or (30 if found["state"] else 5))})
    draft.only = target_filter(found["sort"] + (found["state"] or ""))
    draft.last.update({"holds": number(found["most"])} if found["most"] else {})
    return "save" in draft.last


@ACTIONS.clause(r"if the object touched is a held metal weapon, it rusts as described in [a-z ]+")
def _rusts_weapon(draft: Draft, found: Match) -> None:
    only, rusted = (
        {"armour": ["none", "leather"], "types": ["humanoid"]},
        {"name": "corroded weapon", "weapon_damage": -1},
    )
    draft.begin(only=only, save=draft.last["save"], dc=draft.last["dc"], conditions=[rusted], stacks=5)


@ACTIONS.clause(
    r"is freed from any [a-z, ]+", r"the touch removes all diseases and neutralizes all poisons afflicting the target"
)
def _cure(draft: Draft, found: Match) -> None:
    cured = {"poison": "poisoned", "blindness": "blinded"}
    draft.last["cures"] = [condition for word, condition in cured.items() if word in found[0]]


@ACTIONS.clause(
    r"<IT>(?: and its light)? magically (?:turns?|becomes?) invisible until (?P<ends>[^.]+?),? or until <ITS>"
    r" concentration (?:ends|is broken)(?:, up to 1 hour)? \(as if concentrating on a spell\)"
)
def _vanish(draft: Draft, found: Match) -> None:
    draft.thing |= {"target": "self", "concentration": 100}
    draft.begin(conditions=["invisible"], ends_on=["attack", "cast"] if "spell" in found["ends"] else ["attack"])
