"""One attack in numbers: what bears on the roll (S5-20, S5-21), what it deals, and its exact odds."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import attrs

from arena.kit import Check, Cover, Formula, Modifier, Odds
from arena.kit.dice import outcomes
from arena.kit.grid import gap
from arena.kit.schema import keyword
from arena.rulesets.srd5.d20 import NO_DAMAGE, Aim, Part, Trial, Verdict, damage_odds, lean, leanings, mixed, to_hit
from arena.rulesets.srd5.effects import Attack, Effect, Trigger
from arena.rulesets.srd5.health import parts_against, warding
from arena.rulesets.srd5.ledger import Helped, Once
from arena.rulesets.srd5.profile import Profile, captives, matches, profile, reach_of, suits, tuned
from arena.rulesets.srd5.senses import in_fear, perceives
from arena.rulesets.srd5.trials import COVER, boons
from arena.rulesets.srd5.words import SQUARE, DamageType

if TYPE_CHECKING:
    from arena.kit import Battle

Facts = frozenset[str]

_ADVANTAGES = (("unseen", "unseen attacker", "S5-14"), ("helped", "helped", "S5-13"), ("flanking", "flanking", "S5-20"))
_DISADVANTAGES = (
    ("long range", "long range", "S5-21"),
    ("crowded", "an enemy is adjacent", "S5-21"),
    ("blind shot", "unseen target", "S5-14"),
)


@attrs.frozen(eq=False)
class Blow:
    aim: Aim
    parts: tuple[Part, ...]
    riders: tuple[tuple[str, Effect], ...]
    """What else a hit does, each with the name of what causes it."""
    sprung: tuple[tuple[str, Trigger], ...]
    check: Check
    made: tuple[str, ...]
    maximised: bool

    @cached_property
    def odds(self) -> Prospects:
        """Without its riders."""
        return prospects(self.aim, self.parts, self.maximised)

    def dealt(self, verdict: Verdict) -> tuple[Part, ...]:
        return tuple(part.critical(self.maximised) for part in self.parts) if verdict > Verdict.HIT else self.parts


@lru_cache(maxsize=1024)
def range_facts(attack: Attack, apart: int) -> tuple[str, ...]:
    near = "near" if apart <= 1 else "far"
    if apart <= reach_of(attack) or not attack.range:
        return near, "melee"
    return (near, "ranged", "long range") if apart * SQUARE > attack.range[0] else (near, "ranged")


def facts_of(battle: Battle, who: str, target: str, attack: Attack, me: Profile) -> Facts:
    apart, wants = battle.distance(who, target), me.wants
    facts = [*range_facts(attack, apart), "seen" if perceives(battle, target, who) else "unseen"]
    if not perceives(battle, who, target):
        facts.append("blind shot")
    if facts[1] == "ranged":
        beside = battle.enemies_within(who, 1, 1)
        if beside and any(profile(battle, foe).able and perceives(battle, foe, who) for foe in beside):
            facts.append("crowded")
    elif apart <= 1 and battle.option("flanking") and _flanks(battle, who, target):
        facts.append("flanking")
    if who in battle.all(Helped) and any(foe == target for _, foe in battle.get(who, Helped).by):
        facts.append("helped")
    if attack.bloodied and 2 * battle.health[who].hp <= battle.health[who].maximum:
        facts.append("bloodied")
    if "grappled" in profile(battle, target).conditions and target in captives(battle, who):
        facts.append("held")
    if battle.option("maximised_criticals"):
        facts.append("maximised")
    if wants or me.triggers:
        facts += _asked(battle, who, target, me)
    return frozenset(facts)


def _asked(battle: Battle, who: str, target: str, me: Profile) -> list[str]:
    """The facts that only some traits care about."""
    facts, wants, turn = [], me.wants, battle.turn
    if ("ally near" in wants or "opening" in wants) and _beside(battle, who, target):
        facts.append("ally near")
    if "wounded" in wants and battle.health[target].hp < battle.health[target].maximum:
        facts.append("wounded")
    if "fear" in wants and in_fear(battle, who):
        facts.append("fear")
    if "unready" in wants and battle.round == 1 and turn.actor == who and target in battle.order:
        facts += ["unready"] * (battle.order.index(target) > battle.order.index(who))
    for trait, trigger in me.triggers.get("hit", ()):
        started = gap(turn.origin, battle.units[who].size, battle.squares[target], battle.units[target].size)
        run_up = (started - battle.distance(who, target)) * SQUARE if turn.actor == who else 0
        if run_up < trigger.run_up or trait.name in battle.get(who, Once).used:
            facts.append(f"no {trait.name}")
    return facts


def _beside(battle: Battle, who: str, target: str) -> list[str]:
    return [ally for ally in battle.allies(who) if battle.distance(ally, target) <= 1 and profile(battle, ally).able]


def _flanks(battle: Battle, who: str, target: str) -> bool:
    corner, size = battle.squares[target], battle.units[target].size

    def side(other: str) -> list[int]:
        at, own = battle.squares[other], battle.units[other].size
        return [(at[axis] >= corner[axis] + size) - (at[axis] + own <= corner[axis]) for axis in (0, 1)]

    return any(side(ally) == [-way for way in side(who)] for ally in _beside(battle, who, target))


def blow_at(battle: Battle, who: str, target: str, attack: Attack, extra: tuple[Effect, ...] = ()) -> Blow:
    me = profile(battle, who)
    facts = facts_of(battle, who, target, attack, me)
    return blow_of(attack, me, profile(battle, target), facts, battle.cover(who, target), extra)


def all_facts(attack: Attack, them: Profile, facts: Facts) -> set[str]:
    """With those that follow from the weapon and the target."""
    known = {"always", *facts, *them.conditions & {"surprised"}}
    if "unerring" in attack.properties:  # It is no attack roll, so seeing it come is no help.
        known.discard("seen")
    if "spell" not in attack.properties:
        known |= {
            "weapon",
            *["finesse"] * ("finesse" in attack.properties or (attack.reach is None and bool(attack.range))),
        }
    return known


@lru_cache(maxsize=8192)
def blow_of(
    attack: Attack, me: Profile, them: Profile, facts: Facts, cover: Cover, extra: tuple[Effect, ...] = ()
) -> Blow:
    known = all_facts(attack, them, facts)
    aim, check = _aim(attack, me, them, known, cover)
    if aim.trial.lean > 0 or (aim.trial.lean == 0 and "ally near" in known):
        known.add("opening")
    sprung = tuple(
        (trait.name, trigger)
        for trait, trigger in me.triggers.get("hit", ())
        if known.issuperset(trigger.when)
        and f"no {trait.name}" not in known
        and (not trigger.attacks or keyword(attack.name) in map(keyword, trigger.attacks))
    )
    effects = [(attack.name, one) for one in (*attack.effects, *extra)]
    effects += [(name, one) for name, trigger in sprung for one in trigger.effects]
    effects = [(name, tuned(one, me.sheet)) for name, one in effects if suits(one.only, them)]
    made = (*attack.properties, *["magical"] * ("magic weapons" in me.flags))
    parts, shown = _parts(attack, me, them, known, effects, made)
    riders = tuple((name, _rider(one, attack.type)) for name, one in effects if _does_more(one))
    check = attrs.evolve(check, modifiers=(*check.modifiers, *shown))
    return Blow(aim, parts, riders, sprung, check, made, "maximised" in known)


def _aim(attack: Attack, me: Profile, them: Profile, known: set[str], cover: Cover) -> tuple[Aim, Check]:
    if "unerring" in attack.properties or (attack.on_held == "hit" and "held" in known):
        stopped = any(attack.name in trait.stops for trait in them.traits)
        return Aim(Trial(0, forced=not stopped)), Check("attack", 0, "is stopped" if stopped else "always hits")

    def holds(facts: tuple[str, ...]) -> bool:
        return bool(facts) and known.issuperset(facts)

    helps = [(label, rule) for fact, label, rule in _ADVANTAGES if fact in known]
    helps += [(trait.name, "S5-20") for trait in me.traits if holds(trait.advantage)]
    helps += [(f"target {trait.name}", "S5-23") for trait in them.traits if holds(trait.exposed)]
    helps += [("target held", "S5-18")] * (attack.on_held == "advantage" and "held" in known)
    hinders = [(label, rule) for fact, label, rule in _DISADVANTAGES if fact in known]
    hinders += [(trait.name, "S5-23") for trait in me.traits if holds(trait.disadvantage)]
    hinders += [(f"target {trait.name}", "S5-23") for trait in them.traits if holds(trait.guarded)]
    dice, labels = boons(me)
    ac = them.ac + COVER[cover]
    helpless = ("helpless" in them.flags and "near" in known) or ("assassin" in me.flags and "surprised" in known)
    critical = min((trait.critical for trait in me.traits if "weapon" in known), default=20)
    shown = [Modifier(them.sheet.ac, "Armour Class", "S5-20")]
    shown += [Modifier(trait.ac, trait.name, "S5-27") for trait in them.traits if trait.ac]
    shown += [Modifier(COVER[cover], cover.label, "S5-21")] * bool(cover)
    shown += [Modifier(-attack.bonus, "attack bonus", "S5-20")] * bool(attack.bonus)
    shown += [*labels, *leanings(helps, hinders)]
    shown += [Modifier(0, "any hit is critical", "S5-23")] * helpless
    shown += [Modifier(0, f"critical on {critical}+", "S5-27")] * (critical < 20)
    aim = Aim(Trial(attack.bonus, ac, lean(helps, hinders), dice), critical, helpless)
    return aim, Check("attack", max(2, min(critical, ac - attack.bonus)), "needs {} on d20", tuple(shown))


def _parts(
    attack: Attack,
    me: Profile,
    them: Profile,
    known: set[str],
    effects: list[tuple[str, Effect]],
    made: tuple[str, ...],
) -> tuple[tuple[Part, ...], list[Modifier]]:
    """All the damage that comes with the hit itself, and so is doubled by a critical one."""
    own = attack.bloodied if "bloodied" in known else attack.damage
    rerolled = None
    if own and "great weapon" in me.flags and "two-handed" in attack.properties and "melee" in known:
        own, rerolled = Formula((), own.bonus), Formula(own.terms)
    damage: list[tuple[Formula, str]] = [(own, attack.type)] if own and attack.type else []
    damage += [(more.damage, more.type) for more in attack.plus]
    shown = []
    for name, effect in effects:
        if effect.damage and not _comes_after(effect) and matches(effect.only, them, "held" in known):
            damage.append((effect.damage, effect.type or attack.type or "force"))
            damage += [(more.damage, more.type) for more in effect.plus]
            shown += [Modifier(0, f"{name} +{effect.damage}", "S5-27")] * (name != attack.name)
    parts = parts_against(them, damage, made)
    if rerolled:
        parts = (parts[0]._replace(rerolled=rerolled), *parts[1:])
    return parts, [*shown, *warding(parts)]


def _comes_after(effect: Effect) -> bool:
    """Whether its damage hangs on something that is settled only once the blow has been dealt."""
    return bool(effect.save or (effect.only and effect.only.hp is not None))


def _does_more(effect: Effect) -> bool:
    lasting = effect.conditions or effect.felling or effect.drain
    return bool(_comes_after(effect) or lasting or effect.push or effect.leech or effect.slays)


@lru_cache(maxsize=512)
def _rider(effect: Effect, kind: DamageType | None) -> Effect:
    """What is left of it after the blow, whose type of damage is `kind`."""
    if effect.damage and not _comes_after(effect):
        return attrs.evolve(effect, damage=None, plus=())
    return attrs.evolve(effect, type=kind) if effect.damage and not effect.type else effect


class Prospects(NamedTuple):
    whole: Odds
    ordinary: Odds
    """Given a hit that is not critical."""
    critical: Odds
    chances: tuple[float, float]
    """Of each of the two."""


@lru_cache(maxsize=4096)
def prospects(aim: Aim, parts: tuple[Part, ...], maximised: bool, after: Odds = NO_DAMAGE) -> Prospects:
    """`after` is further damage on any hit, which no critical doubles."""
    verdicts = outcomes(to_hit, aim)
    miss, hit, critical = (verdicts.get(verdict, 0.0) for verdict in Verdict)
    ordinary = damage_odds(parts).then(after)
    doubled = damage_odds(tuple(part.critical(maximised) for part in parts)).then(after) if critical else ordinary
    whole = mixed(min(1.0, hit + critical), [(miss, NO_DAMAGE), (hit, ordinary), (critical, doubled)])
    return Prospects(whole, ordinary, doubled, (hit, critical))
