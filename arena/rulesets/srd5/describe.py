"""A sheet and its parts in words, and a creature's gauges and tags for the side panel."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from arena.kit import Battle, Gauge, Tag
from arena.rulesets.srd5 import resources
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.conditions import rule_of
from arena.rulesets.srd5.economy import attacks_left, feet_left
from arena.rulesets.srd5.effects import Effect, Power, Trait, Trigger
from arena.rulesets.srd5.profile import active_effects, captives, profile, profile_of
from arena.rulesets.srd5.scaling import count_of, effects_of, scaled
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.state import (
    ActionEconomy,
    Concentration,
    DeathSaves,
    Helped,
    Readied,
    Recharging,
    SinceLastTurn,
    TempHp,
)
from arena.rulesets.srd5.target_filter import TargetFilter
from arena.rulesets.srd5.terms import ABILITIES, SQUARE
from arena.rulesets.srd5.weapons import reach_of
from arena.rulesets.srd5.zone_kinds import ZONE_KINDS

_FACTS = {
    "always": "",
    "large attacker": "by a Large or larger creature",
    "ally near": "with an ally beside the target",
    "opening": "with advantage or an ally beside the target",
    "advantage": "with advantage",
    "hit before": "for the second time in a turn",
    "mundane": "with a nonmagical weapon",
    "held": "against its captive",
    "wounded": "against the wounded",
    "surprised": "against the surprised",
    "unready": "against those yet to take a turn",
    "weapon": "with a weapon",
    "melee": "in melee",
    "ranged": "at range",
    "strength": "with Strength",
    "metal": "against metal armour",
    "own turn": "in its own turn",
}
_MOMENTS = {
    "hit": "on a hit",
    "marked": "when its source hits it",
    "kill": "on felling an enemy",
    "struck": "to whoever hits it from beside it",
    "damaged": "on taking damage",
    "turn": "at the start of its turn",
    "attached": "at the start of its source's turn",
    "aura": "to whoever starts a turn within {} ft",
    "gaze": "to whoever starts a turn within {} ft and does not look away",
    "wading": "for each step in water",
    "death": "when it dies, within {} ft",
}
_FLAGS = {
    "assassin": "hits on the surprised are critical",
    "abductor": "drags a captive at full speed",
    "flowing": "passes through creatures",
    "phasing": "passes through walls and creatures",
    "reflective": "turns aside rays, missiles and lines of magic, and sends 1 in 6 back",
    "shares damage": "its captive takes half of its damage",
    "splits bloodied": "splits on falling to half hp",
    "reactive": "a reaction in every turn",
    "undying": "dies only if it starts a turn at 0 hp and cannot regenerate",
}


def _joined(*parts: object, by: str = ", ") -> str:
    return by.join(str(part) for part in parts if part)


def _only_text(only: TargetFilter | None) -> str:
    if only is None:
        return ""
    return _joined(
        only.size != "gargantuan" and f"{only.size} or smaller",
        only.above and f"larger than {only.above}",
        only.grappling and "grappling it",
        " or ".join((*only.types, *only.conditions)),
        only.not_types and f"not {' or '.join(only.not_types)}",
        only.armour and f"armour {' or '.join(only.armour)}",
        only.intelligence != (1, 30) and "Int {} to {}".format(*only.intelligence),
        only.not_immune and f"it can be {' and '.join(only.not_immune)}",
        " and ".join(only.having),
        only.lacking and f"not {' or '.join(only.lacking)}",
        only.hp is not None and f"at most {only.hp} hp",
    )


def _state_text(state: Trait) -> str:
    burns = (one for trigger in state.triggers if trigger.on == "turn" for one in trigger.effects)
    return _joined(state.name, *(f"({effect_text(effect)} a turn)" for effect in burns), by=" ")


def effect_text(effect: Effect) -> str:
    damage = effect.damage and _joined(effect.damage, effect.type, by=" ")
    ends = (
        "save ends" if effect.repeat else effect.rounds and f"{effect.rounds} round{'s' if effect.rounds > 1 else ''}"
    )
    ending = _joined(ends, effect.escape > 1 and f"escape DC {effect.escape}")
    result = _joined(
        _joined(damage, *(f"{more.damage} {more.type}" for more in effect.plus), by=" + "),
        effect.spares and "leaves at least 1 hp",
        effect.drain and "lowers maximum hp",
        effect.leech and f"heals the user{' by half' if effect.leech_half else ''}",
        effect.slays and ("dies" if effect.slays == "dead" else "drops to 0 hp"),
        effect.slays_up_to is not None and f"if of challenge {effect.slays_up_to:g} or less, else",
        effect.push and f"{'pushed' if effect.push > 0 else 'pulled'} {abs(effect.push)} ft",
        effect.heal and f"heals {effect.heal}",
        effect.temp_hp and f"{effect.temp_hp} temporary hp",
        effect.max_hp and f"{effect.max_hp} more hp and maximum hp",
        effect.stabilises and "stabilises",
        effect.reverts and "back to its own form",
        effect.deflects and f"{effect.deflects} off the damage",
        effect.foils and f"{effect.foils} off the roll",
        effect.cures and f"cures {(' or ' if effect.cures_one else ' and ').join(effect.cures)}",
        _joined(" and ".join(map(_state_text, effect.conditions)), ending and f"({ending})", by=" "),
        effect.stacks and "worse each time",
        effect.expels and "{} damage from inside in a turn: DC {} Con save or brought up".format(*effect.expels),
        effect.bonds and "can be cut (AC {}, {} hp)".format(*effect.bonds),
        effect.badly and f"{effect.badly[0].name} if it fails by 5",
        effect.felling and "at 0 hp, stable but " + " and ".join(state.name for state in effect.felling),
        effect.then and f"then {effect_text(effect.then)}",
        effect.worsens and f"then {effect.worsens[0].name}",
    )
    if effect.hp_pool:
        result = f"{effect.hp_pool} hp of creatures, the weakest first: {result}"
    if effect.save and not effect.no_first_save:
        save = _joined(effect.dc and f"DC {effect.dc}", effect.save.title(), "save", by=" ")
        result = f"{result}, {save} for half" if effect.half else f"{save} or {result}"
    return _joined(effect.only and f"if {_only_text(effect.only)}:", result, by=" ")


def _limit(thing: Attack | Power) -> str:
    return _joined(thing.recharge and f"recharge {thing.recharge}+", thing.uses and f"{thing.uses} between rests")


@lru_cache(maxsize=1024)
def attack_text(attack: Attack) -> str:
    damage = [attack.damage and f"{attack.damage} {attack.type}", *(f"{one.damage} {one.type}" for one in attack.plus)]
    text = _joined(
        f"{attack.bonus:+d} to hit",
        reach_of(attack) > 1 and f"reach {attack.reach} ft",
        attack.range and f"{'thrown' if attack.reach else 'range'} {attack.range[0]}/{attack.range[1]} ft",
        _joined(*damage, by=" + "),
        attack.bloodied and f"{attack.bloodied} at half hp",
        attack.only and f"only {_only_text(attack.only)}",
        _limit(attack),
    )
    return _joined(text, *map(effect_text, attack.effects), by="; ") + "."


def power_text(power: Power, sheet: Sheet) -> str:
    """What it does in this creature's hands."""
    area = power.area and (f"within {power.size} ft" if power.area == "around" else f"{power.size} ft {power.area}")
    reach = _joined(
        power.range > SQUARE and f"range {power.range} ft",
        area,
        count_of(power, sheet) > 1
        and not power.summons
        and f"{count_of(power, sheet)} {'times' if power.attack else 'targets'}",
        power.attack in ("melee", "ranged") and f"{sheet.spell_attack:+d} to hit",
        power.teleport and f"teleport {power.teleport} ft",
        power.move_speed and "move its speed",
        power.spreads and "round corners",
        power.move and f"move {power.move} ft",
        power.follow_up and f"then {power.follow_up}",
        power.run_up and f"after moving {power.run_up} ft",
        power.half_on_miss and "half damage on a miss",
        power.summons and f"summons {power.count} {power.summons.replace('-', ' ')}",
        power.concentration and "concentration",
        _limit(power),
    )
    facts = _joined(reach, *map(effect_text, effects_of(power, sheet) if power.price else ()), by="; ")
    return _joined(power.help or (power.zone and ZONE_KINDS[power.zone].note), _sentence(facts), by=" ") or "Use it."


def _when(facts: Iterable[str]) -> str:
    return _joined(*(_FACTS.get(fact, fact) for fact in facts), by=" ")


def _trigger_text(trigger: Trigger, sheet: Sheet) -> str:
    moment = _joined(
        trigger.once_a_turn and "once a turn",
        trigger.run_up and f"after a run of {trigger.run_up} ft",
        _MOMENTS[trigger.on].format(trigger.radius),
        trigger.types and f"({' or '.join(trigger.types)})",
        trigger.attacks and f"with {' or '.join(trigger.attacks)}",
        _when(trigger.when),
        by=" ",
    )
    follow_up = trigger.follow_up and f"then {trigger.follow_up} as a bonus action"
    return f"{moment}: {_joined(*(effect_text(scaled(one, sheet)) for one in trigger.effects), follow_up, by='; ')}"


def _trait_text(trait: Trait, sheet: Sheet) -> str:
    """Its own help, or else what its keys come to."""
    leanings = {
        "advantage on attacks": trait.advantage,
        "disadvantage on attacks": trait.disadvantage,
        "attacked with advantage": trait.exposed,
        "attacked with disadvantage": trait.guarded,
    }
    stopped = trait.regeneration_stopped_by and f" unless it took {' or '.join(trait.regeneration_stopped_by)} damage"
    text = _joined(
        trait.ac and f"{trait.ac:+d} AC",
        trait.base_ac and f"AC {trait.base_ac} + Dex",
        trait.weapon_bonus and f"{trait.weapon_bonus:+d} to hit with weapons",
        trait.speed and f"{trait.speed:+d} ft speed",
        *(_joined(what, _when(facts), by=" ") for what, facts in leanings.items() if facts),
        trait.boon and f"{'+' if trait.boon > 0 else '-'}d{abs(trait.boon)} on {' and '.join(trait.boon_to)}",
        trait.critical < 20 and f"critical on {trait.critical}+",
        trait.extra_attacks and f"{trait.extra_attacks + 1} attacks an action",
        trait.save_advantage and f"advantage on saves: {_listed(trait.save_advantage).replace('_', ' ')}",
        trait.save_disadvantage and f"disadvantage on saves: {_listed(trait.save_disadvantage).replace('_', ' ')}",
        trait.save_aura and f"its Charisma adds to saves within {trait.save_aura} ft",
        trait.legendary_resistance and f"turns {trait.legendary_resistance} failed saves into successes",
        trait.resistances and f"resists {_listed(trait.resistances)}",
        trait.immunities and f"is immune to {_listed(trait.immunities)}",
        trait.condition_immunities and f"is never {_listed(trait.condition_immunities)}",
        trait.check_advantage and f"advantage on checks: {_listed(trait.check_advantage)}",
        trait.absorbs and f"healed by {_listed(trait.absorbs)} damage",
        trait.regeneration and f"regains {trait.regeneration} hp a turn{stopped or ''}",
        trait.relentless and f"once, stays at 1 hp after damage of {trait.relentless} or less",
        trait.only_while and f"only while {_listed(trait.only_while)}",
        trait.heads and f"{trait.heads} heads, and an attack for each",
        trait.head_hp and f"{trait.head_hp} damage in a turn severs one, and two grow back unless it is burnt",
        trait.splits_on and f"{' or '.join(trait.splits_on)} damage splits it in two",
        *(_FLAGS.get(flag, flag) for flag in trait.flags),
        *(_trigger_text(trigger, sheet) for trigger in trait.triggers),
        by="; ",
    )
    return trait.help or _sentence(text)


def _sentence(text: str) -> str:
    return text and f"{text[0].upper()}{text[1:]}."


def _listed(values: Iterable[str]) -> str:
    return ", ".join(values)


def describe(sheet: Sheet) -> Iterator[tuple[str, str]]:
    me = profile_of(sheet)
    rank = (
        _joined("level", sheet.level, sheet.character_class, by=" ")
        if sheet.character
        else sheet.challenge is not None and f"challenge {sheet.challenge:g}"
    )
    lines = [
        ("Kind", _joined(f"{sheet.size} {sheet.type}", rank)),
        ("Defence", _joined(f"AC {me.ac}", sheet.armour != "none" and f"{sheet.armour} armour", f"{sheet.hp} hp")),
        ("Speed", _joined(f"{sheet.speed} ft", sheet.fly and f"fly {sheet.fly} ft")),
        ("Abilities", _listed(f"{one.title()} {getattr(sheet.abilities, one)}" for one in ABILITIES)),
        ("Saves", _listed(f"{one.title()} {sheet.save(one):+d}" for one in ABILITIES)),
        ("Skills", _listed(f"{name.replace('_', ' ')} {bonus:+d}" for name, bonus in sheet.skills.items())),
        (
            "Senses",
            _joined(
                f"passive Perception {10 + sheet.skill('perception')}",
                sheet.blindsight and f"blindsight {sheet.blindsight} ft",
            ),
        ),
        ("Resists", _listed(me.resistances)),
        ("Vulnerable", _listed(sheet.vulnerabilities)),
        ("Immune", _listed((*sheet.immunities, *sheet.condition_immunities))),
        ("Multiattack", "; or ".join(" + ".join(routine) for routine in me.routines)),
        *((attack.name.capitalize(), attack_text(attack)) for attack in sheet.attacks or me.attacks),
        *((trait.name.capitalize(), _trait_text(trait, sheet)) for trait in sheet.own_traits),
        ("Slots", _listed(f"{resources.SLOTS[level]} {count}" for level, count in enumerate(sheet.slots, 1) if count)),
        *((power.name.capitalize(), power_text(power, sheet)) for power in me.powers),
        ("Outside a fight", _listed(one.name for one in (*sheet.features, *sheet.traits) if one.unplayed == "idle")),
        ("Other spells", _listed(one.name for one in sheet.spells if one.unplayed == "idle")),
    ]
    if sheet.legendary_actions:
        prices = _listed(f"{name.replace('_', ' ')} ({price})" for name, price in sheet.legendary.items())
        lines.append(("Legendary", f"{sheet.legendary_actions} a round: {prices}"))
    return (line for line in lines if line[1])


def gauges(battle: Battle, who: str) -> Iterator[Gauge]:
    me, economy, since = profile(battle, who), battle.get(who, ActionEconomy), battle.get(who, SinceLastTurn)
    yield Gauge("action", economy.actions * me.able, max(1, economy.actions), lasting=False)
    if more := attacks_left(me, economy):
        yield Gauge("attacks", more, more + len(economy.swings), lasting=False)
    yield Gauge("bonus", int(economy.bonus and me.able), 1, lasting=False)
    yield Gauge("reaction", int(me.reacts and not since.reacted), 1, lasting=False)
    feet = feet_left(battle, who, me)
    yield Gauge("feet", feet, max(feet, profile_of(me.own_sheet).speed, 1), lasting=False)
    if most := me.sheet.legendary_actions:
        yield Gauge("legendary", most - since.legendary, most, lasting=False)
    for pool, most in resources.capacities(me).items():
        yield Gauge(pool, resources.left(battle, who, pool), most)


def tags(battle: Battle, who: str) -> Iterator[Tag]:
    if not battle.standing(who):
        if saves := battle.find(who, DeathSaves):
            yield Tag(f"saved {saves.successes} failed {saves.failures}", "bad", "S5-25")
        return
    if focus := battle.find(who, Concentration):
        yield Tag(f"conc: {focus.on.removeprefix('a ')}", "good", "S5-8")
    states = {state.name: one for one in active_effects(battle, who) for state in one.states}
    for name, one in states.items():
        friendly = one.source in battle.units and not battle.hostile(who, one.source or who) and name != "prone"
        harmless = friendly and not (one.effect and one.effect.save) and name != "grappled"
        yield Tag(name, "good" if harmless else "bad", rule_of(name))
    if temp_hp := battle.get(who, TempHp).temp_hp:
        yield Tag(f"+{temp_hp} temp hp", "good", "S5-24")
    if captives(battle, who):
        yield Tag("grappling", "plain", "S5-18")
    if battle.get(who, ActionEconomy).disengaged:
        yield Tag("disengaged", "good", "S5-11")
    if battle.get(who, Helped).by:
        yield Tag("helped", "good", "S5-13")
    if readied := battle.find(who, Readied):
        yield Tag(f"ready: {readied.response.strip('()')}", "good", "S5-15", secret=True)
    for pool in battle.get(who, Recharging).pools:
        yield Tag(f"{pool} spent", "plain", "S5-26")
