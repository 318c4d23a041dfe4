"""An attack's line: its bonus, its reach, whom it is for, and what a hit deals."""

import re
from typing import Any

from arena.kit import Formula
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.features import Feature
from arena.rulesets.srd5.importer.clauses import HITS
from arena.rulesets.srd5.importer.draft import Draft
from arena.rulesets.srd5.importer.grammar import Match, Table, damage, pattern, plain_form, plain_name, target_filter
from arena.rulesets.srd5.importer.stat_block import StatBlock, field

_ATTACK = pattern(
    r"(?P<how>melee |ranged |melee or ranged )?(?P<kind>weapon |spell )?attack(?: roll)? ?:? ?(?P<bonus>[-+]? ?\d+)"
    r"(?: to hit)?(?: \((?P<note>[^)]*)\))?,? (?:reach (?P<reach>\d+) ft(?!/))?(?:,? (?:or|and) )?"
    r"(?:(?:ranged?|reach) (?P<normal>\d+)(?: ft)?(?: ?/ ?(?P<long>\d+)(?: ft)?)?)?,? ?(?P<whom>.*)"
)
_WHOM = pattern(
    r"(?:one (?:willing creature, or a )?(?P<sort><SORT>)(?: in <IT>'s space)?"
    r"(?P<state>(?: that is)? grappled by <IT>(?:, incapacitated, or restrained)?)?)?"
)
_ADVANTAGES = {
    pattern(r"with advantage if the target is grappled by <IT>"): "held",
    pattern(r"with advantage if the target doesn't have all its hit points"): "wounded",
}
_ELSEWHERE = re.compile(r"with shillelagh|in [a-z ]+ form$")
"""Figures that the spell gives, or that belong to another form."""
_HIT = pattern(
    r"(?P<first><DAMAGE>)(?: \([a-z -]+'s choice\))?(?: in melee,? or (?P<far><DAMAGE>) at range)?"
    r"(?P<others>(?:,? (?:or )?<DAMAGE> (?:if|with|while|in) .+?(?=,|$| plus))*)(?:,? plus"
    r" (?P<plus><DAMAGE>))?(?:,? (?:and )?|$)"
)
_SOMETIMES = pattern(r"(?P<always><DAMAGE>),? (?=plus <ONE> (?:if|when|while|unless|against|to|on|for) )")
_OTHER = pattern(r"(<DAMAGE>) ((?:if|with|while|in) [^,]+)")
_BLOODIED = re.compile(r"has half (?:of )?its hit points or fewer|(?<!target )is bloodied")


def read_attack(block: StatBlock, entry: Any, prose: list[str], usage: Table) -> list[str] | None:
    """The names of the attacks that it becomes, or None if it is no attack."""
    title = field(entry, "name", str)
    draft, far = Draft(plain_name(title), {"name": plain_name(title)}), None
    if found := _ATTACK.fullmatch(plain_form(prose[0]) if prose else ""):
        whom, hit = [*map(str.strip, re.split(r"hit ?:|\. (?=\d)", found["whom"], maxsplit=1)), ""][:2]
        draft.thing["bonus"] = int(found["bonus"].replace(" ", ""))
        far = _read_hit(block, draft, [*filter(None, [hit]), *prose[1:]])
        _read_aim(draft, found, whom.strip(" ."))
    elif isinstance(entry.get("attack_bonus"), int) and entry.get("damage"):
        draft.thing["bonus"], draft.unread = entry["attack_bonus"], [*prose] or ["its reach or range is not given"]
    else:
        return None
    sometimes = [effect for effect in draft.outcomes() if "trigger" in effect.get("only", {})]
    table = {**draft.thing, **usage, "effects": [one for one in draft.outcomes() if one not in sometimes] or None}
    if not ("damage" in table or table["effects"]):
        if not (listed := _listed_damage(entry)):
            block.report(title)
            return []
        table |= listed
    ways = [table, *({**table, **keys, "name": f"{draft.name} ({word})"} for word, keys in draft.alternatives)]
    if far:
        ways = [{**table, "range": None}, {**table, **far, "reach": None, "name": f"{draft.name} (thrown)"}]
    ways = [{key: value for key, value in way.items() if value is not None} for way in ways]
    if draft.unread:
        block.report(title, *draft.unread)
    names = [way["name"] for way in ways if block.keep("attacks", Attack, way, title)]
    if sometimes and names:
        triggers = [{"on": "hit", "attacks": names, **_as_trigger(effect)} for effect in sometimes]
        block.keep("traits", Feature, {"name": f"well-placed {draft.name}", "triggers": triggers}, title)
    return names


def _as_trigger(effect: Table) -> Table:
    """Of an effect that hangs on how the attack was made, such as a run-up."""
    only, rest = dict(effect["only"]), {key: value for key, value in effect.items() if key != "only"}
    return {**only.pop("trigger"), "effects": [{"only": only, **rest} if only else rest]}


def _listed_damage(entry: Any) -> Table | None:
    """Where the prose fails, the first damage in the fields. The rest of them can hang on a save or a choice."""
    for first in field(entry, "damage", list, [])[:1]:
        kind = field(field(first, "damage_type", dict, {}), "index", str, "")
        if kind and (dice := field(first, "damage_dice", str, "")):
            return {"damage": dice, "type": kind}
    return None


def _read_aim(draft: Draft, found: Match, whom: str) -> None:
    if found["reach"] and (found["normal"] or int(found["reach"]) > 5):
        draft.thing["reach"] = int(found["reach"])
    if found["normal"]:
        draft.thing["range"] = [int(found["normal"]), int(found["long"] or found["normal"])]
    elif "ranged" in (found["how"] or ""):
        draft.unread.append("its range is not given")
    if found["kind"] == "spell ":
        draft.thing["properties"] = ["spell"]
    target = _WHOM.fullmatch(whom)
    if target and (only := target_filter((target["sort"] or "") + (target["state"] or ""))):
        draft.thing["only"] = only
    note = found["note"] or ""
    if facts := [fact for words, fact in _ADVANTAGES.items() if words.fullmatch(note)]:
        draft.thing["advantage"] = facts
    draft.unread += filter(None, ["" if target else whom, "" if facts or _ELSEWHERE.search(note) else note])


def _read_hit(block: StatBlock, draft: Draft, prose: list[str]) -> Table | None:
    """All that follows "Hit:". Returns what it deals at range, if that is different."""
    first = re.sub(r"^hit ?: ?", "", plain_form(prose[0])) if prose else ""
    sometimes = _SOMETIMES.match(first)
    dealt = _HIT.match(sometimes["always"] if sometimes else first)
    far = _read_damage(block, draft, dealt) if dealt else None
    tail = first[read.end() :] if (read := sometimes or dealt) else first
    printed = prose[0][-len(tail) :] if tail else ""
    draft.read(HITS, [*filter(None, [printed if plain_form(printed) == tail else tail]), *prose[1:]])
    return far


def _read_damage(block: StatBlock, draft: Draft, dealt: Match) -> Table | None:
    more = f" plus {dealt['plus']}" if dealt["plus"] else ""
    draft.thing |= damage(dealt["first"] + more)
    if choice := re.search(r" or ([a-z]+) damage", dealt["first"]):
        other = damage(re.sub(r"[a-z]+ or (?=[a-z]+ damage)", "", dealt["first"]) + more)
        draft.alternatives.append((choice[1], other))
    for amount, when in _OTHER.findall(dealt["others"]):
        keys = damage(amount + more)
        if _BLOODIED.search(when) and all(keys.get(key) == draft.thing.get(key) for key in ("type", "plus")):
            draft.thing["bloodied"] = keys["damage"]
        elif "two hands" not in when:
            if not (_ELSEWHERE.search(when) or _adds_dice(draft, keys, when)):
                draft.unread.append(f"{amount} {when}")
        elif "shield" not in str(block.data.get("armor_class")).lower():
            keys |= {"range": None, "reach": None} if "melee" in when else {}
            draft.alternatives.append(("two-handed", {**keys, "properties": ["two-handed"]}))
    return damage(dealt["far"] + more) if dealt["far"] else None


def _adds_dice(draft: Draft, keys: Table, when: str) -> bool:
    """Greater damage in some case, as further dice of the same kind. Returns whether it could be put so."""
    usual, greater, case = Formula.from_data(draft.thing["damage"]), Formula.from_data(keys["damage"]), Draft("")
    if HITS.read(case, when) or not case.only or keys["type"] != draft.thing["type"] or len(greater.terms) != 1:
        return False
    (count, sides), (fewer, same) = greater.terms[0], (*usual.terms, (0, 0))[0]
    if len(usual.terms) != 1 or same != sides or fewer >= count:
        return False
    more = Formula(((count - fewer, sides),), greater.bonus - usual.bonus)
    draft.effects.append({"only": case.only, "damage": str(more)})
    return True
