"""The clauses that say what state an action leaves its target in, and for how long."""

from arena.rulesets.srd5.importer.draft import Draft, set_once
from arena.rulesets.srd5.importer.grammar import CONDITIONS, Grammar, Match, Table, damage, number, words_in

CONDITION_CLAUSES = Grammar[Draft]()
clause = CONDITION_CLAUSES.clause
_ROUNDS = {"round": 1, "minute": 10, "hour": 100, "day": 100}


@clause(r"<BECOMES>(<STATE>(?:(?:,? and|,) <STATE>)*)(?: by (?:webbing|<IT>(?=$| for| until)))?")
def _condition(draft: Draft, found: Match) -> None:
    draft.inflict(*words_in(CONDITIONS, found[1]))


@clause(r"<BECOMES>?knocked prone", r"falls? prone")
def _prone(draft: Draft, found: Match) -> None:
    draft.inflict("prone")


@clause(r"<BECOMES>?(pushed|pulled) (?:up to )?(\d+) ft (?:away(?: from <IT>)?|toward <IT>)(?=$|,| and)")
def _push(draft: Draft, found: Match) -> None:
    draft.current()["push"] = int(found[2]) * (1 if found[1] == "pushed" else -1)


@clause(r"(?:these effects last )?for (<N>) (round|minute|hour|day)s?")
def _duration(draft: Draft, found: Match) -> bool:
    if "conditions" not in draft.last:
        return False
    set_once(draft.last, {"rounds": min(100, number(found[1]) * _ROUNDS[found[2]])})
    return True


@clause(r"until the (start|end) of (?:(?:its|the (?:target|creature)'s)|(?P<user><IT>)'s) next turn")
def _until(draft: Draft, found: Match) -> bool:
    until = f"user's {found[1]}" if found["user"] else found[1]
    set_once(draft.last, {"rounds": 1, **({"until": until} if until != "end" else {})})
    return "conditions" in draft.last


@clause(r"until (?:the disease is cured|magic such as <WORDS> removes the [a-z]+)")
def _for_good(draft: Draft, found: Match) -> bool:
    return "conditions" in draft.last


@clause(r"<THEM> can repeat the save (?:at the end of|on) each of its turns")
def _repeat(draft: Draft, found: Match) -> bool:
    if not {"save", "conditions"} <= set(draft.last):
        return False
    draft.last["repeat"] = True
    return True


@clause(
    r"ending the (?:effect|[a-z]+ condition) (?:on|for) itself (?:on a success|with a successful save)",
    r"on a success, the effect ends(?: on the target)?",
)
def _ends_on_success(draft: Draft, found: Match) -> bool:
    return bool(draft.last.get("repeat"))


@clause(
    r"(?:if a (?:creature|target)'s save is successful(?: or the effect ends for it)?, <THEM>|on a successful"
    r" save, <THEM>"
    r"|a target that succeeds on the save) is immune to [^.]+? for (?:the next )?24 hours"
)
def _immune_after(draft: Draft, found: Match) -> None:
    draft.last["once"] = True


_WHILE = r"(?:while poisoned in this way|until this poison ends|until (?:this|the) grapple ends|while grappled)"


@clause(
    rf"{_WHILE}, (?:<THEM> is )?"
    r"(?P<states>(?:(?:<STATE>|at risk of suffocating|unable to breathe)(?:, and |, | and )?)*(?:<STATE>|at"
    r" risk of suffocating))?(?<! )",
    rf"(?:<THEM> is )?(?P<states><STATE>) {_WHILE}",
    rf"{_WHILE}(?P<states>)",
)
def _meanwhile(draft: Draft, found: Match) -> bool:
    draft.add(*words_in(CONDITIONS, found["states"] or ""))
    return ("grappled" if "grapple" in found[0] else "poisoned") in draft.last["conditions"]


@clause(r"(?:<THEM> )?can't regain hit points")
def _unhealing(draft: Draft, found: Match) -> None:
    (draft.add if draft.effects and "conditions" in draft.last else draft.inflict)("unhealing")


@clause(r"(?:be|is) cursed with (?![a-z]+ lycanthropy)(<WORDS>)$")
def _cursed(draft: Draft, found: Match) -> None:
    draft.inflict({"name": "cursed", "help": f"With {found[1]}."})


@clause(
    r"be cursed with [a-z]+ lycanthropy",
    r"become diseased|contract a disease",
    r"<THEM> is cursed if it is a creature",
    r"its hit point maximum decreases by <ROLL> for every 24 hours that elapse",
)
def _after_the_fight(draft: Draft, found: Match) -> None:
    draft.after_fight = True


@clause(
    r"(?:<THEM> )?takes (?P<damage><DAMAGE>) at the start of each of (?:its|<IT>'s) turns",
    r"at the start of each of the target's turns, the target takes (?P<damage><DAMAGE>)",
)
def _lingering(draft: Draft, found: Match) -> None:
    draft.add(_suffering(f"hurt by {draft.name}", found["damage"]))


def _suffering(name: str, text: str) -> Table:
    return {"name": name, "triggers": [{"on": "turn", "effects": [damage(text)]}]}


@clause(r"(?:it|the target) (?:ignites|catches fire)")
def _ignites(draft: Draft, found: Match) -> None:
    draft.current()


@clause(
    r"until (?:a creature|a target|someone) takes an action to douse the fire, <THEM> takes (<DAMAGE>) at the"
    r" (?:start|end) of each of its turns"
)
def _burning(draft: Draft, found: Match) -> None:
    draft.last.update(conditions=[_suffering("burning", found[1])], escape=1)


@clause(
    r"if the (?:save fails|target fails the save) by 5 or more, <THEM> (?:is also|falls) (<STATE>)"
    r"(?: for the same duration| while poisoned in this way)"
)
def _badly(draft: Draft, found: Match) -> None:
    draft.last["badly"] = [found[1]]


@clause(
    r"or until it takes damage or another creature (?:uses|takes) an action to shake it awake",
    r"<THEM> wakes up if it takes damage or if another creature takes an action to shake it awake",
    r"this effect ends for a creature if the creature takes damage or someone uses an action to wake it",
)
def _light_sleep(draft: Draft, found: Match) -> bool:
    if "unconscious" not in (*draft.last["conditions"], *draft.last.get("badly", ())):
        return False
    draft.end_on("damage", "shaking")
    return True


@clause(r"another creature can use an action to shake the target awake")
def _deep_sleep(draft: Draft, found: Match) -> None:
    draft.end_on("shaking")


@clause(r"<THEM> begins to turn to stone and is restrained")
def _turning_to_stone(draft: Draft, found: Match) -> None:
    draft.inflict("restrained")


@clause(r"<THEM> must repeat the save at the end of its next turn")
def _second_chance(draft: Draft, found: Match) -> None:
    draft.last.update(repeat=bool(draft.last["save"]))


@clause(r"on a failure, <THEM> is petrified (?:for \d+ hours|until freed by [a-z ]+)")
def _petrified(draft: Draft, found: Match) -> None:
    draft.last["worsens"] = ["petrified"]


@clause(r"<THEM> can't use reactions, its speed is halved, and it can't make more than one attack on its turn")
def _slowed(draft: Draft, found: Match) -> None:
    draft.inflict("slowed")


@clause(r"<THEM> can (?:use|take) either an action or a bonus action on its turn, (?:but )?not both$")
def _slowed_too(draft: Draft, found: Match) -> bool:
    return "slowed" in draft.last["conditions"]


@clause(r"has disadvantage on strength checks and strength saves")
def _sapped(draft: Draft, found: Match) -> None:
    draft.add({"name": "sapped", "save_disadvantage": ["str"]})


@clause(r"have disadvantage on strength-based attack rolls, strength checks, and strength saves")
def _weakened(draft: Draft, found: Match) -> None:
    draft.inflict("weakened")


@clause(
    r"(?:if the poison damage reduces the target to 0 hit points, the target|(?P<any>a creature) reduced to 0"
    r" hit points by <WORDS>)"
    r" is stable but poisoned for 1 hour, even after regaining hit points, and (?:is )?paralysed while"
    r" poisoned in this way"
)
def _felling(draft: Draft, found: Match) -> None:
    (draft.begin() if found["any"] else draft.last)["felling"] = ["poisoned", "paralysed"]


@clause(
    r"each time [^,]+ anything harmful to the target, it can repeat the save, ending the effect on itself on a success"
)
def _charm_breaks(draft: Draft, found: Match) -> None:
    draft.end_on("damage")
    draft.unread.append("any damage ends it, without a save")
