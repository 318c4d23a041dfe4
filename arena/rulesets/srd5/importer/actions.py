"""A stat block's actions, reactions and legendary actions."""

import re
from typing import Any

from arena.engine.schema import keyword
from arena.rulesets.srd5.effects import Attack, Power, Spell
from arena.rulesets.srd5.importer.block import Block, field
from arena.rulesets.srd5.importer.clauses import GRAMMAR
from arena.rulesets.srd5.importer.draft import Draft
from arena.rulesets.srd5.importer.harmless import is_harmless
from arena.rulesets.srd5.importer.phrases import Table, damage, pattern, plain_form, plain_name, sort_of
from arena.rulesets.srd5.sheet import SEARCH

_LEGENDARY_ACTIONS = 3
_ATTACK = pattern(
    r"(?:melee |ranged |melee or ranged )?(?P<kind>weapon|spell) attack: ?(?P<bonus>[-+] ?\d+) to hit"
    r"(?: \((?P<note>[^)]*)\))?,? (?:reach (?P<reach>\d+) ft)?(?:,? (?:or|and) )?"
    r"(?:ranged? (?P<normal>\d+)(?: ft)?(?:/(?P<long>\d+))? ft)?,? ?(?P<whom>.*)"
)
_WHOM = pattern(
    r"one (?:willing creature, or a )?(?:<SIZE> or smaller )?(?:prone )?(?:target|creature)(?: in <IT>'s space)?"
    r"(?: that is grappled by <IT>, incapacitated, or restrained)?"
)
_HIT = pattern(
    r"(?P<first><DAMAGE>)(?: \([a-z -]+'s choice\))?(?: in melee,? or (?P<far><DAMAGE>) at range)?"
    r"(?P<others>(?:,? (?:or )?<DAMAGE> (?:if|with|while|in) .+?(?=,|$| plus))*)(?:,? plus"
    r" (?P<plus><DAMAGE>))?(?:,? (?:and )?|$)"
)
_OTHER = pattern(r"(<DAMAGE>) ((?:if|with|while|in) [^,]+)")
_PARRY = pattern(r"<IT> adds (\d+) to <ITS> ac against one melee attack that would hit (?:it|her|him)")
_TO_PARRY = pattern(r"to do so, <IT> must see the attacker and be wielding a melee weapon")
_REPEATS = pattern(
    r"<IT> (?:makes (?:one|an?) (?:attack with <ITS> (<WORDS>)|(<WORDS>)(?: attack)?)|uses (?:<ITS> )?(<WORDS>))"
    r"(?: or (?:uses (?:<ITS> )?(<WORDS>)|(<WORDS>) attack))?"
)
_DETECT = pattern(r"<IT> makes a wisdom \(perception\) check")
_CASTS = pattern(r"<IT> casts a (cantrip|spell from its list of prepared spells, using a spell slot as normal)")


def usage_of(block: Block, entry: Any) -> Table:
    usage, title = field(entry, "usage", dict, {}), field(entry, "name", str)
    kind = field(usage, "type", str, "")
    if noted := re.search(r"recharge (\d)|(\d+)/day", title.lower()):
        return {"recharge": int(noted[1])} if noted[1] else {"uses": int(noted[2])}
    if kind == "recharge on roll":
        return {"recharge": field(usage, "min_value", int)}
    if kind in ("per day", "recharge after rest"):
        return {"uses": field(usage, "times", int, 1)}
    if kind not in ("", "at will"):
        block.report(title, f"its limit ({kind})")
    return {}


def read_action(block: Block, entry: Any) -> None:
    title, text = field(entry, "name", str), field(entry, "desc", str, "")
    name, said, usage = plain_name(title), block.said(text), usage_of(block, entry)
    if is_harmless(name) or "statistics are the same in each form" in text:
        return
    if said and _ATTACK.fullmatch(plain_form(said[0])):
        block.variants[name] = _read_attack(block, title, said, usage)
    elif said and "one of the following" in said[0]:
        options = [line.partition(". ") for line in text.split("\n")[1:] if line.strip()]
        shared = {**usage, "pool": name.removesuffix(" weapons")} if usage else {}
        made = [read_power(block, option, block.said(rest), shared) for option, _, rest in options]
        block.variants[name] = [one for each in made for one in each]
        block.variants |= {one: [one] for one in block.variants[name]}
        if not options:
            block.report(title)
    else:
        block.variants[name] = read_power(block, title, said, usage)


def _read_attack(block: Block, title: str, said: list[str], usage: Table) -> list[str]:
    found = _ATTACK.fullmatch(plain_form(said[0]))
    assert found is not None
    draft = Draft(plain_name(title), {"name": plain_name(title), "bonus": int(found["bonus"].replace(" ", ""))})
    whom, _, hit = map(str.strip, found["whom"].partition("hit:"))
    rest = [*filter(None, [hit]), *said[1:]]
    first = re.sub(r"^hit: ?", "", plain_form(rest[0])) if rest else ""
    far = _read_hit(block, draft, dealt) if (dealt := _HIT.match(first)) else None
    if found["reach"] and (found["normal"] or int(found["reach"]) > 5):
        draft.thing["reach"] = int(found["reach"])
    if found["normal"]:
        draft.thing["range"] = [int(found["normal"]), int(found["long"] or found["normal"])]
    if found["kind"] == "spell":
        draft.thing["properties"] = ["spell"]
    if whom and not _WHOM.fullmatch(whom):
        draft.unread.append(whom)
    elif only := sort_of(whom.partition("'s space")[0].rpartition(" in ")[0] or whom):
        draft.thing["only"] = only
    if found["note"]:
        draft.unread.append(found["note"])
    tail = first[dealt.end() :] if dealt else first
    printed = rest[0][-len(tail) :] if tail else ""
    draft.read(GRAMMAR, [*filter(None, [printed if plain_form(printed) == tail else tail]), *rest[1:]])
    table = {**draft.thing, **usage, "effects": draft.outcomes() or None}
    ways = [table, *({**table, **keys, "name": f"{draft.name} ({word})"} for word, keys in draft.alternatives)]
    if far:
        ways = [{**table, "range": None}, {**table, **far, "reach": None, "name": f"{draft.name} (thrown)"}]
    if not (dealt or table["effects"]):
        block.report(title)
        return []
    ways = [{key: value for key, value in way.items() if value is not None} for way in ways]
    if draft.unread:
        block.report(title, *draft.unread)
    return [way["name"] for way in ways if block.keep("attacks", Attack, way, title)]


def _read_hit(block: Block, draft: Draft, dealt: re.Match[str]) -> Table | None:
    """The damage of the hit itself. Returns what it deals at range, if that is different."""
    more = f" plus {dealt['plus']}" if dealt["plus"] else ""
    draft.thing |= damage(dealt["first"] + more)
    if choice := re.search(r" or ([a-z]+) damage", dealt["first"]):
        other = damage(re.sub(r"[a-z]+ or (?=[a-z]+ damage)", "", dealt["first"]) + more)
        draft.alternatives.append((choice[1], other))
    for amount, when in _OTHER.findall(dealt["others"]):
        if "half of its hit points" in when:
            draft.thing["bloodied"] = damage(amount)["damage"]
        elif "two hands" not in when:
            draft.unread.append(f"{amount} {when}")
        elif "shield" not in str(block.data.get("armor_class")).lower():
            keys = {"range": None, "reach": None} if "melee" in when else {}
            draft.alternatives.append(("two-handed", {**damage(amount + more), **keys, "properties": ["two-handed"]}))
    return damage(dealt["far"] + more) if dealt["far"] else None


def read_power(block: Block, title: str, said: list[str], keys: Table) -> list[str]:
    draft = Draft(plain_name(title), {"name": plain_name(title), **keys})
    draft.read(GRAMMAR, said)
    table, effects = draft.thing, draft.outcomes()
    table.pop("only", None)
    aimed = table.get("area") or table.get("range") or table.get("target")
    # Moving is all that it does only if nothing else was said: otherwise the move is the way to something unread.
    if not (effects and aimed) and (effects or draft.unread or not (table.get("teleport") or table.get("move"))):
        block.report(title)
        return []
    if "move" in table:
        table["move"] = block.speed // 2 if table["move"] == "half" else block.speed
    if any("magic" in sentence for sentence in said[:2]) and any("save" in effect for effect in effects):
        table["magical"] = True
    if draft.unread:
        block.report(title, *draft.unread)
    return (
        [draft.name]
        if block.keep("powers", Power, {**table, **({"effects": effects} if effects else {})}, title)
        else []
    )


def read_reaction(block: Block, entry: Any) -> None:
    title, said = field(entry, "name", str), block.said(field(entry, "desc", str, ""))
    if said and (parry := _PARRY.fullmatch(plain_form(said[0]))):
        effect = {"conditions": [{"name": "parrying", "ac": int(parry[1])}], "ends_on": ["attacked"]}
        table: Table = {"name": plain_name(title), "help": f"+{parry[1]} to Armour Class against one melee attack."}
        table |= {"cost": "reaction", "when": ["melee", "seen"], "target": "self", "effects": [effect]}
        block.keep("powers", Power, table, title)
        if unread := [sentence for sentence in said[1:] if not _TO_PARRY.fullmatch(plain_form(sentence))]:
            block.report(title, *unread)
    elif not is_harmless(plain_name(title)):
        block.report(title)


def read_legendary(block: Block, entry: Any) -> None:
    title, said = field(entry, "name", str), block.said(field(entry, "desc", str, ""))
    price, text = re.search(r"costs ([1-9]) actions", title.lower()), plain_form(". ".join(said))[:300]
    if is_harmless(plain_name(title)):
        return
    if _DETECT.fullmatch(text):
        names = [SEARCH]
    elif casts := _CASTS.fullmatch(text):
        spells = [Spell.from_data(one) for one in block.sheet.get("spells", ())]
        names = [one.name for one in spells if one.cost != "reaction" and (casts[1] != "cantrip" or not one.level)]
    elif repeats := _REPEATS.fullmatch(text):
        wanted = [name.removesuffix(" attack") for name in repeats.groups() if name]
        names = [one for name in wanted for one in block.find(name)]
        if missing := [name for name in wanted if not block.find(name)]:
            if block.entries("forms") and not names:  # It belongs to another of a shapechanger's forms.
                return
            block.report(title, *missing)
    elif same := [one for one in block.sheet.get("powers", ()) if one["name"] == plain_name(title)]:
        names = read_power(block, f"legendary {same[0]['name']}", said, {"cost": "legendary"})
    else:
        names = read_power(block, title, said, {"cost": "legendary"})
    if not names and not any(line.startswith(title) for line in block.unsupported):
        block.report(title)
    for name in names:
        block.sheet["legendary_actions"] = _LEGENDARY_ACTIONS
        listed = block.sheet.setdefault("legendary", {})
        if keyword(name) not in map(keyword, listed):
            listed[name] = int(price[1]) if price else 1
