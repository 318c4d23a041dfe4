"""The kinds of phrase in which a stat block's traits say what they do."""

import re
from typing import Any

from arena.kit.schema import keyword
from arena.rulesets.srd5.effects import Feature
from arena.rulesets.srd5.importer.clauses import ACTIONS
from arena.rulesets.srd5.importer.draft import Draft, set_once
from arena.rulesets.srd5.importer.grammar import (
    ABILITY_NAMES,
    CONDITIONS,
    DAMAGE_TYPES,
    Grammar,
    Match,
    Table,
    plain_name,
    roll,
    target_filter,
    words_in,
)
from arena.rulesets.srd5.importer.ignored import is_ignored
from arena.rulesets.srd5.importer.stat_block import StatBlock, field
from arena.rulesets.srd5.shipped import shipped_entries

TRAITS = Grammar[Draft](ACTIONS)
clause = TRAITS.clause

_ABLE_ALLY = r"within 5 ft of an ally of <IT> that isn't incapacitated"
_FIXED: dict[str, Table] = {
    r"<IT> has advantage on (?:an )?attack rolls? against a creature if at least one of <IT>'s allies is within 5 ft of"
    r" the creature and the ally isn't incapacitated": {"advantage": ["ally near"]},
    r"<IT> has advantage on melee attack rolls against any creature that doesn't have all its hit points": {
        "advantage": ["melee", "wounded"]
    },
    r"<IT> has advantage on attack rolls against any creature grappled by it": {"advantage": ["held"]},
    r"(?:in the first round of combat, )?<IT> has advantage on attack rolls against any creature it has surprised": {
        "advantage": ["surprised"]
    },
    r"during its first turn, <IT> has advantage on attack rolls against any creature that hasn't taken a turn": {
        "advantage": ["unready"]
    },
    r"any hit <IT> scores against a surprised creature is a critical hit": {"flags": ["assassin"]},
    r"<IT>'s weapon attacks are magical": {"flags": ["magic weapons"]},
    r"if damage reduces <IT> to 0 hit points, it must make a constitution save with a dc of 5 ?\+ ?the damage taken,"
    r" unless the damage is radiant or from a critical hit": {"flags": ["undead fortitude"]},
    r"on a success, <IT> drops to 1 hit point instead": {"flags": ["undead fortitude"]},
    r"<IT> can occupy another creature's space and vice versa, and <IT> can move through any opening large enough for"
    r" a tiny [a-z]+": {"flags": ["swarm"]},
    r"<IT> can't regain hit points or gain temporary hit points": {"flags": ["swarm"]},
    r"<IT> doesn't provoke (?:an )?opportunity attacks? when it flies out of an enemy's reach": {"flags": ["flyby"]},
    r"<IT> ignores movement restrictions caused by webbing": {"flags": ["web walker"]},
    r"<IT> can take one reaction on every turn in (?:a )?combat": {"flags": ["reactive"]},
    r"<IT> is invisible": {"flags": ["invisible"]},
    r"<IT> dies only if it starts its turn with 0 hit points and doesn't regenerate": {"flags": ["undying"]},
    r"if <IT> is subjected to an effect that allows it to make a dexterity save to take only half damage, <IT> instead"
    r" takes no damage if it succeeds on the save, and only half damage if it fails": {"flags": ["evasion"]},
    r"<IT> has advantage on strength and dexterity saves made against effects that would knock it prone": {
        "save_advantage": ["str prone", "dex prone"]
    },
    r"<IT> has advantage on saves against (?:all other )?spells and (?:other )?magical effects": {
        "save_advantage": ["magic"]
    },
    r"<IT> has advantage on saves against any effect that turns undead": {"save_advantage": ["turned"]},
    r"if <IT> fails a save, it can choose to succeed instead": {"legendary_resistance": 3},
    r"[^.]*\(included in (?:the|its) attacks?\)": {},
}


def _merge(draft: Draft, keys: Table) -> None:
    for key, value in keys.items():
        draft.thing[key] = (
            list(dict.fromkeys([*draft.thing.get(key, ()), *value])) if isinstance(value, list) else value
        )


for _text, _keys in _FIXED.items():
    clause(_text)(lambda draft, found, keys=_keys: _merge(draft, keys))  # type: ignore[misc]


@clause(r"<IT>'s weapon attacks are magical and [^.]*\(included in the attacks\)")
def _magical_and_more(draft: Draft, found: Match) -> None:
    _merge(draft, {"flags": ["magic weapons"]})


@clause(
    r"<IT> has advantage on (?:wisdom \(perception\) checks and on )?(?P<with>(?:<ABILITY>(?:, and |, | and |"
    r" ))*)saves against"
    r" (?P<what>(?:being |knocked |poison|spells|illusions|magic|as well as to resist |<STATE>|deafened|and"
    r" |or |,| )+)$"
)
def _save_advantage(draft: Draft, found: Match) -> None:
    what = found["what"]
    perils = [*words_in((*CONDITIONS, "poison"), what), *(["magic"] if words_in(("spell", "magic"), what) else [])]
    abilities = [f"{ability[:3]} " for ability in words_in(ABILITY_NAMES, found["with"])] or [""]
    _merge(draft, {"save_advantage": [ability + peril for ability in abilities for peril in perils]})


@clause(r"<IT> has advantage on saves against being charmed, and magic can't put <IT> to sleep")
def _fey(draft: Draft, found: Match) -> None:
    _merge(draft, {"save_advantage": ["charmed"]})


@clause(
    r"<IT> can take the ([a-z, ]+) action as a bonus action on each of its turns",
    r"on each of its turns, <IT> can use a bonus action to take the ([a-z, ]+) action",
)
def _nimble(draft: Draft, found: Match) -> bool:
    actions = re.split(r",? or |, ", found[1])
    _merge(draft, {"flags": [f"bonus {action}" for action in actions]})
    return set(actions) <= {"dash", "disengage", "hide"}


@clause(r"as a bonus action, <IT> can move up to its speed toward a hostile creature that it can see")
def _aggressive(draft: Draft, found: Match) -> None:
    draft.thing["powers"] = [{"name": draft.name, "cost": "bonus", "move_speed": True, "moving": "closer"}]


@clause(
    r"at the start of its turn, <IT> can gain advantage on all melee weapon attack rolls (?:it makes )?during"
    r" that turn,"
    r" but attack rolls against it have advantage until the start of its next turn"
)
def _reckless(draft: Draft, found: Match) -> None:
    draft.thing["based_on"] = "reckless"


@clause(
    r"<IT> regains (\d+) hit points at the start of (?:its turn|each of its turns)"
    r"(?: if it has at least 1 hit point(?: and isn't in sunlight or running water)?)?"
)
def _regenerates(draft: Draft, found: Match) -> None:
    draft.thing["regeneration"] = int(found[1])


@clause(
    r"if <IT> takes ((?:<TYPE>(?: damage)?(?:,? or |, ))*<TYPE>) damage(?: or damage from holy water)?, this trait"
    r" doesn't function at the start of (?:<IT>'s|its) next turn"
)
def _unless_burnt(draft: Draft, found: Match) -> None:
    draft.thing["regeneration_stopped_by"] = words_in(DAMAGE_TYPES, found[1])


@clause(
    r"if <IT> takes (\d+) damage or less that would reduce it to 0 hit points, it is reduced to 1 hit point instead"
)
def _relentless(draft: Draft, found: Match) -> None:
    draft.thing["relentless"] = int(found[1])


@clause(
    r"whenever <IT> is subjected to (<TYPE>) damage, it takes no damage and (?:instead )?regains a number of hit points"
    r" equal to the <TYPE> damage dealt"
)
def _absorbs(draft: Draft, found: Match) -> None:
    draft.thing["absorbs"] = [found[1]]


# Traits that set effects off. The draft's effects go to its trigger.


def _trigger(draft: Draft, on: str, **keys: object) -> None:
    set_once(draft.thing, {"trigger": {"on": on, **keys}})


@clause(
    r"if <IT> (?:moves|flies|dives|swims) at least (\d+) ft straight toward a (?:target|creature) and (?:then )?hits it"
    r" with (?:an? |<ITS> )(<WORDS>)(?: attack)?(?: on the same turn|(?=,))"
)
def _charge(draft: Draft, found: Match) -> None:
    weapons = {"when": ["melee"]} if found[2] in ("melee", "melee weapon") else {"attacks": [found[2]]}
    _trigger(draft, "hit", **weapons, run_up=int(found[1]))


@clause(
    r"if the target is prone, <IT> can make (?:one|another|an?) (?:attack with <ITS> (<WORDS>)|(<WORDS>)"
    r" attack) against it"
    r" as a bonus action"
)
def _follow_up(draft: Draft, found: Match) -> None:
    draft.thing["trigger"]["follow_up"] = found[1] or found[2]


@clause(
    r"when <IT> reduces a creature to 0 hit points with a melee attack on its turn, <IT> can take a bonus"
    r" action to move"
    r" up to half its speed and make an? (<WORDS>) attack"
)
def _rampage(draft: Draft, found: Match) -> None:
    _trigger(draft, "kill", follow_up=found[1])


@clause(
    r"(?:once per turn, )?<IT> deals an extra (<ROLL>) damage when it hits a target with a weapon attack and"
    r" has advantage"
    rf" on the attack roll, or when the target is {_ABLE_ALLY} and <IT> doesn't have disadvantage on the attack roll",
    r"once per turn, <IT> can deal an extra (<ROLL>) damage to a creature it hits with a weapon attack if"
    r" that creature is"
    rf" {_ABLE_ALLY}",
)
def _sneak_attack(draft: Draft, found: Match) -> None:
    _trigger(draft, "hit", when=["weapon", "opening" if "advantage" in found[0] else "ally near"], once_a_turn=True)
    draft.begin(damage=roll(found[1]))


@clause(r"if <IT> surprises a creature and hits it with an attack during the first round of combat")
def _surprise_attack(draft: Draft, found: Match) -> None:
    _trigger(draft, "hit", when=["surprised"])


@clause(r"a creature that touches <IT> or hits it with a melee attack while within 5 ft of it(?= takes)")
def _when_struck(draft: Draft, found: Match) -> None:
    _trigger(draft, "struck")


@clause(r"when <IT> dies, it explodes(?: in a [a-z ]+$)?")
def _death_burst(draft: Draft, found: Match) -> None:
    _trigger(draft, "death")


@clause(
    r"any (?P<sort>[a-z]+)(?P<foe> hostile to <IT>)? that starts its turn within (?P<feet>\d+) ft of <IT>(?:"
    r" and can see <IT>'s true form)?(?= must)"
)
def _aura(draft: Draft, found: Match) -> None:
    _trigger(draft, "aura", radius=int(found["feet"]), **({"enemies_only": True} if found["foe"] else {}))
    draft.only = target_filter(found["sort"])


@clause(r"unless <IT> is incapacitated")
def _while_able(draft: Draft, found: Match) -> None:
    draft.unread.append("it works even while its owner is incapacitated")


@clause(
    r"if <IT> takes (<TYPE>) damage, it (?:has disadvantage on attack rolls and ability checks"
    r"|partially freezes; its speed is reduced by (\d+) ft)"
)
def _when_damaged(draft: Draft, found: Match) -> None:
    _trigger(draft, "damaged", types=[found[1]])
    shaken = {"name": "flinching", "disadvantage": ["always"], "flags": ["clumsy"]}
    draft.inflict({"name": "chilled", "speed": -int(found[2])} if found[2] else shaken)


def read_trait(block: StatBlock, entry: Any) -> None:
    title = field(entry, "name", str)
    draft = Draft(plain_name(title))
    if is_ignored(draft.name, text := field(entry, "desc", str, "")):
        return
    prose = block.prose(text)
    draft.read(TRAITS, prose)
    table = _finish(block, draft, block.usage(entry))
    if table is None or (draft.unread and not table) or not prose:
        block.report(title)
        return
    if draft.unread:
        block.report(title, *draft.unread)
    if not table:
        return
    stock = {
        key: value for key, value in shipped_entries(Feature.file).get(keyword(draft.name), {}).items() if key != "help"
    }
    if table.get("based_on") or stock == {"name": draft.name, **table}:
        block.keep("features", Feature, table.get("based_on", draft.name), title)
    else:
        block.keep("traits", Feature, {"name": draft.name, **table}, title)


def _finish(block: StatBlock, draft: Draft, usage: Table) -> Table | None:
    """The trait's keys, or None if what was read does not hang together."""
    table, effects = draft.thing, draft.outcomes()
    if "legendary_resistance" in table:
        table["legendary_resistance"] = usage.get("uses", table["legendary_resistance"])
    elif usage and table and "relentless" not in table:
        draft.unread.append("its limited uses")
    if (trigger := table.pop("trigger", None)) is None:
        return None if effects or table.keys() & {"area", "range", "move", "teleport", "target"} else table
    if table.pop("area", None):
        trigger["radius"] = table.pop("size")
    table.pop("magical", None)
    if "attacks" in trigger:
        trigger["attacks"] = block.find(trigger["attacks"][0], ("attacks",))
    if "follow_up" in trigger:
        trigger["follow_up"] = next(iter(block.find(trigger["follow_up"], ("attacks",))), "")
    if trigger.get("attacks") == []:  # It belongs to another of a shapechanger's forms.
        return {} if block.entries("forms") else None
    if trigger.get("follow_up") == "":
        draft.unread.append("the attack that follows")
        del trigger["follow_up"]
    if not (effects or "follow_up" in trigger):
        return None
    return {**table, "triggers": [{**trigger, **({"effects": effects} if effects else {})}]}
