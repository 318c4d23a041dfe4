"""One attack in numbers: what bears on the roll (S5-20, S5-21), what it deals, and its exact odds."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import attrs

from arena.kit import Battle, Check, Cover, Formula, Modifier, Odds
from arena.kit.dice import outcomes
from arena.kit.grid import gap
from arena.kit.schema import keyword
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.d20 import (
    NO_DAMAGE,
    AttackResult,
    AttackRoll,
    D20Test,
    DamagePart,
    advantage_modifiers,
    damage_odds,
    net_advantage,
    success_chance,
    to_hit,
    weighted_odds,
)
from arena.rulesets.srd5.damage import parts_against, resistance_modifiers
from arena.rulesets.srd5.effects import Effect, Trait, Trigger
from arena.rulesets.srd5.monster_traits.attaching import attached_to
from arena.rulesets.srd5.profile import Profile, active_effects, captives, is_right_kind, matches, profile
from arena.rulesets.srd5.saves_and_checks import COVER, bonus_dice, explain_save
from arena.rulesets.srd5.scaling import scaled
from arena.rulesets.srd5.senses import in_fear, perceives
from arena.rulesets.srd5.state import ActiveEffect, Helped, UsedThisTurn
from arena.rulesets.srd5.terms import OTHERWORLDLY, SQUARE, SQUARES_ACROSS, DamageType, Facts
from arena.rulesets.srd5.weapons import reach_of

_ADVANTAGES = (("unseen", "unseen attacker", "S5-14"), ("helped", "helped", "S5-13"), ("flanking", "flanking", "S5-20"))
_DISADVANTAGES = (
    ("long range", "long range", "S5-21"),
    ("crowded", "an enemy is adjacent", "S5-21"),
    ("blind shot", "unseen target", "S5-14"),
)


_PAST_IMAGES = {1: 11, 2: 14, 3: 16}
"""What a d20 needs for an attack to go at the creature, and not at one of its images."""


class AttackOdds(NamedTuple):
    """The damage of an attack as a whole, and by the kind of hit."""

    whole: Odds
    ordinary: Odds
    """Given a hit that is not critical."""
    critical: Odds
    chances: tuple[float, float]
    """Of each of the two."""


@attrs.frozen(eq=False, slots=False)  # With slots, a cached property slows every other attribute.
class AttackProfile:
    """An attack on one target with all that bears on it worked out, ready to be rolled or forecast."""

    aim: AttackRoll
    parts: tuple[DamagePart, ...]
    riders: tuple[tuple[str, Effect], ...]
    """What else a hit does, each with the name of what causes it."""
    triggered: tuple[tuple[str, Trigger], ...]
    check: Check
    made: tuple[str, ...]
    maximised: bool
    facts: Facts
    """All that is true of it."""

    @cached_property
    def odds(self) -> AttackOdds:
        """Without its riders."""
        return attack_odds(self.aim, self.parts, self.maximised, NO_DAMAGE, "splash" in self.made)

    def dealt(self, verdict: AttackResult) -> tuple[DamagePart, ...]:
        if not verdict:
            return tuple(part._replace(halved=True) for part in self.parts) if "splash" in self.made else ()
        return tuple(part.critical(self.maximised) for part in self.parts) if verdict > AttackResult.HIT else self.parts


@lru_cache(maxsize=1024)
def range_facts(attack: Attack, apart: int) -> tuple[str, ...]:
    near = "near" if apart <= 1 else "far"
    if apart <= reach_of(attack) or not attack.range:
        return near, "melee"
    return (near, "ranged", "long range") if apart * SQUARE > attack.range[0] else (near, "ranged")


def facts_of(battle: Battle, who: str, target: str, attack: Attack, me: Profile) -> Facts:
    apart, them = battle.distance(who, target), profile(battle, target)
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
    grappled = "grappled" in them.conditions and target in captives(battle, who)
    if grappled or ("attached" in them.flags and who in attached_to(battle, target)):
        facts.append("held")
    if battle.option("maximised_criticals"):
        facts.append("maximised")
    if apart * SQUARE <= me.sheet.blindsight:
        facts.append("blindsight")
    if "marked" in them.triggers:
        facts += [
            f"gave {state.name}" for one in active_effects(battle, target) if one.source == who for state in one.states
        ]
    if me.facts_attacking or them.facts_attacked or me.triggers:
        facts += _optional_facts(battle, who, target, me, me.facts_attacking | them.facts_attacked)
    return frozenset(facts)


def _optional_facts(battle: Battle, who: str, target: str, me: Profile, needed: Facts) -> list[str]:
    """The facts that only some traits care about."""
    facts, turn = [], battle.turn
    if ("ally near" in needed or "opening" in needed) and _allies_beside(battle, who, target):
        facts.append("ally near")
    if "wounded" in needed and battle.health[target].hp < battle.health[target].maximum:
        facts.append("wounded")
    if "fear" in needed and in_fear(battle, who):
        facts.append("fear")
    if "own turn" in needed and turn.actor == who:
        facts.append("own turn")
    if "source" in needed and any(
        _asks_for_source(one) and one.source == target for one in active_effects(battle, who)
    ):
        facts.append("source")
    if "hit before" in needed and f"hit {target}" in battle.get(who, UsedThisTurn).used:
        facts.append("hit before")
    first_turn = "unready" in needed and battle.round == 1 and turn.actor == who
    if first_turn and target in battle.order[battle.order.index(who) :]:
        facts.append("unready")
    for trait, trigger in me.triggers.get("hit", ()):
        started = gap(turn.origin, battle.units[who].size, battle.squares[target], battle.units[target].size)
        run_up = (started - battle.distance(who, target)) * SQUARE if turn.actor == who else 0
        if run_up < trigger.run_up or trait.name in battle.get(who, UsedThisTurn).used:
            facts.append(f"no {trait.name}")
    return facts


def _asks_for_source(active: ActiveEffect) -> bool:
    return any("source" in (*one.advantage, *one.disadvantage) for one in active.states)


def _allies_beside(battle: Battle, who: str, target: str) -> list[str]:
    return [ally for ally in battle.allies(who) if battle.distance(ally, target) <= 1 and profile(battle, ally).able]


def _flanks(battle: Battle, who: str, target: str) -> bool:
    corner, size = battle.squares[target], battle.units[target].size

    def side(other: str) -> list[int]:
        at, own = battle.squares[other], battle.units[other].size
        return [(at[axis] >= corner[axis] + size) - (at[axis] + own <= corner[axis]) for axis in (0, 1)]

    return any(side(ally) == [-way for way in side(who)] for ally in _allies_beside(battle, who, target))


def attack_against(
    battle: Battle, who: str, target: str, attack: Attack, extra: tuple[Effect, ...] = ()
) -> AttackProfile:
    me = profile(battle, who)
    facts = facts_of(battle, who, target, attack, me)
    return attack_profile(attack, me, profile(battle, target), facts, battle.cover(who, target), extra)


def _all_facts(attack: Attack, me: Profile, them: Profile, facts: Facts) -> set[str]:
    """With those that follow from the weapon and the target."""
    known = {"always", *facts, *them.conditions & {"surprised"}}
    if "unerring" in attack.properties:  # It is no attack roll, so seeing it come is no help.
        known.discard("seen")
    if "spell" not in attack.properties:
        known.add("weapon")
        if "magical" not in attack.properties and "magic weapons" not in me.flags and me.sheet.type == "humanoid":
            known.add("mundane")
        if "finesse" in attack.properties or (attack.reach is None and attack.range):
            known.add("finesse")
        nimble = "finesse" in attack.properties and me.sheet.abilities.dex > me.sheet.abilities.str
        if not nimble and reach_of(attack):
            known.add("strength")
    if "blind shot" not in facts:
        known.add("visible")
    if "blindsight" not in facts:
        known.add("by sight")
    if them.sheet.armour in ("metal", "heavy"):
        known.add("metal")
    if me.sheet.type in OTHERWORLDLY:
        known.add("otherworldly")
    if me.sheet.size in SQUARES_ACROSS:
        known.add("large attacker")
    if "enclosed" in me.flags:
        known.add("inside")
    return known


@lru_cache(maxsize=8192)
def attack_profile(
    attack: Attack, me: Profile, them: Profile, facts: Facts, cover: Cover, extra: tuple[Effect, ...] = ()
) -> AttackProfile:
    known = _all_facts(attack, me, them, facts)
    aim, check = _attack_roll(attack, me, them, known, cover)
    if aim.trial.net_advantage > 0 or (aim.trial.net_advantage == 0 and "ally near" in known):
        known.add("opening")
    if aim.trial.net_advantage > 0:
        known.add("advantage")
    types = {attack.type, *(one.type for one in attack.plus), *(one.type for one in attack.effects)}
    marks = [(trait, one) for trait, one in them.triggers.get("marked", ()) if f"gave {trait.name}" in known]
    triggered = tuple(
        (trait.name, trigger)
        for trait, trigger in (*me.triggers.get("hit", ()), *marks)
        if trigger.applies(known, attack.name) and f"no {trait.name}" not in known
        if not trigger.types or not types.isdisjoint(trigger.types)
    )
    effects = [(attack.name, one) for one in (*attack.effects, *extra)]
    effects += [(name, one) for name, trigger in triggered for one in trigger.effects]
    effects = [(name, scaled(one, me.sheet)) for name, one in effects if is_right_kind(one.only, them)]
    made = ("attack", *attack.properties, *(["magical"] if "magic weapons" in me.flags else []))
    parts, shown = _damage_parts(attack, me, them, known, effects, made)
    riders = tuple((name, _rider(one, attack.type)) for name, one in effects if _does_more(one))
    check = attrs.evolve(check, modifiers=(*check.modifiers, *shown))
    return AttackProfile(aim, parts, riders, triggered, check, made, "maximised" in known, frozenset(known))


def _attack_roll(attack: Attack, me: Profile, them: Profile, known: set[str], cover: Cover) -> tuple[AttackRoll, Check]:
    if "unerring" in attack.properties or (attack.on_held == "hit" and "held" in known):
        stopped = any(keyword(attack.name) in map(keyword, trait.stops) for trait in them.traits)
        return AttackRoll(D20Test(0, forced=not stopped)), Check(
            "attack", 0, "is stopped" if stopped else "always hits"
        )

    def holds(facts: tuple[str, ...]) -> bool:
        return bool(facts) and known.issuperset(facts)

    helps = [(label, rule) for fact, label, rule in _ADVANTAGES if fact in known]
    helps += [(trait.name, "S5-20") for trait in me.traits if holds(trait.advantage)]
    helps += [(attack.name, "S5-27")] if holds(attack.advantage) else []
    helps += [(f"target {trait.name}", "S5-23") for trait in them.traits if holds(trait.exposed)]
    helps += [("target held", "S5-18")] if attack.on_held == "advantage" and "held" in known else []
    hinders = [(label, rule) for fact, label, rule in _DISADVANTAGES if fact in known]
    hinders += [(trait.name, "S5-23") for trait in me.traits if holds(trait.disadvantage)]
    hinders += [(f"target {trait.name}", "S5-23") for trait in them.traits if holds(trait.guarded)]
    dice, labels = bonus_dice(me.traits, "attacks")
    ac = them.ac + COVER[cover]
    helpless = ("helpless" in them.flags and "near" in known) or ("assassin" in me.flags and "surprised" in known)
    critical = min((trait.critical for trait in me.traits if "weapon" in known), default=20)
    shown = [Modifier(them.base_ac, "Armour Class", "S5-20")]
    shown += [Modifier(trait.ac, trait.name, "S5-27") for trait in them.traits if trait.ac]
    if raised := them.ac - sum(one.amount for one in shown):
        shown.append(Modifier(raised, next(trait.name for trait in them.traits if trait.least_ac), "S5-27"))
    shown += [Modifier(COVER[cover], cover.label, "S5-21")] if cover else []
    shown += [Modifier(-attack.bonus, "attack bonus", "S5-20")] if attack.bonus else []
    aids = [(trait.name, aid) for trait in me.traits if "weapon" in known and (aid := _to_hit(trait, me))]
    bonus, hurdles = attack.bonus + sum(aid for _, aid in aids), tuple(_hurdles(me, them, known))
    shown += [Modifier(-aid, name, "S5-27") for name, aid in aids]
    shown += [Modifier(0, f"{name}: {success_chance(trial):.0%} get past", "S5-27") for name, trial in hurdles]
    shown += [*labels, *advantage_modifiers(helps, hinders)]
    shown += [Modifier(0, "any hit is critical", "S5-23")] if helpless else []
    shown += [Modifier(0, f"critical on {critical}+", "S5-27")] if critical < 20 else []
    aim = AttackRoll(D20Test(bonus, ac, net_advantage(helps, hinders), dice), critical, helpless, hurdles)
    return aim, Check("attack", max(2, min(critical, ac - bonus)), "needs {} on d20", tuple(shown))


def _to_hit(trait: Trait, me: Profile) -> int:
    return trait.weapon_bonus + (max(1, me.sheet.modifier("cha")) if "charisma to hit" in trait.flags else 0)


def _hurdles(me: Profile, them: Profile, known: set[str]) -> Iterator[tuple[str, D20Test]]:
    for trait in them.traits:
        if "sanctuary" in trait.flags:
            yield trait.name, explain_save(me, "wis", trait.dc or them.sheet.save_dc, ("magic",)).trial
        if "blinking" in trait.flags:
            yield trait.name, D20Test(0, 11)
        if trait.images and known >= {"visible", "by sight"}:
            yield trait.name, D20Test(0, _PAST_IMAGES[trait.images])


def _damage_parts(
    attack: Attack,
    me: Profile,
    them: Profile,
    known: set[str],
    effects: list[tuple[str, Effect]],
    made: tuple[str, ...],
) -> tuple[tuple[DamagePart, ...], list[Modifier]]:
    """All the damage that comes with the hit itself, and so is doubled by a critical one."""
    own = attack.bloodied if "bloodied" in known else attack.damage
    if own and "weapon" in known:
        own += sum(trait.weapon_damage for trait in me.traits)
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
            shown += [Modifier(0, f"{name} +{effect.damage}", "S5-27")] if name != attack.name else []
    parts = parts_against(them, damage, made)
    if rerolled:
        parts = (parts[0]._replace(rerolled=rerolled), *parts[1:])
    if "brutal" in attack.properties:
        parts = tuple(part._replace(critical_times=3) for part in parts)
    if "feeble" in me.flags and "strength" in known:
        parts = tuple(part._replace(halved=True) for part in parts)
        shown.append(Modifier(0, f"{me.named('feeble')}: half damage", "S5-27"))
    return parts, [*shown, *resistance_modifiers(parts)]


def _comes_after(effect: Effect) -> bool:
    """Whether its damage hangs on something that is settled only once the blow has been dealt."""
    return bool(
        (effect.save and not effect.no_first_save)
        or effect.spares
        or effect.hp_pool
        or (effect.only and effect.only.hp is not None)
    )


def _does_more(effect: Effect) -> bool:
    lasting = effect.conditions or effect.felling or effect.drain
    helps = (
        effect.heal or effect.temp_hp or effect.cures or effect.slot or effect.max_hp or effect.dispel or effect.reverts
    )
    return bool(_comes_after(effect) or lasting or helps or effect.push or effect.leech or effect.slays)


@lru_cache(maxsize=512)
def _rider(effect: Effect, kind: DamageType | None) -> Effect:
    """What is left of it after the blow, whose type of damage is `kind`."""
    if effect.damage and not _comes_after(effect):
        return attrs.evolve(effect, damage=None, plus=())
    return attrs.evolve(effect, type=kind) if effect.damage and not effect.type else effect


@lru_cache(maxsize=4096)
def attack_odds(
    aim: AttackRoll, parts: tuple[DamagePart, ...], maximised: bool, after: Odds = NO_DAMAGE, splash: bool = False
) -> AttackOdds:
    """`after` is further damage on any hit, which no critical doubles. With `splash`, a miss deals half."""
    verdicts = outcomes(to_hit, aim)
    miss, hit, critical = (verdicts.get(verdict, 0.0) for verdict in AttackResult)
    ordinary = damage_odds(parts).then(after)
    doubled = damage_odds(tuple(part.critical(maximised) for part in parts)).then(after) if critical else ordinary
    missed = damage_odds(parts, halved=True) if splash else NO_DAMAGE
    whole = weighted_odds(min(1.0, hit + critical), [(miss, missed), (hit, ordinary), (critical, doubled)])
    return AttackOdds(whole, ordinary, doubled, (hit, critical))
