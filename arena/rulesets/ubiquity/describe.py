"""A sheet and a creature's state, in words for the screen."""

from collections.abc import Iterator

from arena.kit import Battle, Gauge, Tag
from arena.rulesets.ubiquity.equipment import equipment_of, ready_weapons, rounds_loaded, spare_rounds
from arena.rulesets.ubiquity.knacks import KNACK_HELP, uses_left
from arena.rulesets.ubiquity.pools import Blow, BlowKind, Defender, opposed_pools, pool, weapon_dice
from arena.rulesets.ubiquity.sheet import UNARMED, Sheet, Weapon
from arena.rulesets.ubiquity.state import Aiming, Fatigue, Impairments, Stance, sheet_of

_ATTRIBUTES = ("body", "dexterity", "strength", "intelligence", "willpower", "size")
_FORFEITS = {"blow": Tag("stunned", "bad", "UB-5"), "collapse": Tag("loses a turn", "bad", "UB-30")}
_DEFENDING = {
    "block": Tag("blocking", "good", "UB-35"),
    "parry": Tag("parrying", "good", "UB-36"),
    "dodge": Tag("dodging", "good", "UB-37"),
}


def _defence(defender: Defender, kind: BlowKind = BlowKind.WOUND) -> int:
    return opposed_pools(Blow(UNARMED, (), "", kind), defender).roll.defence or 0


def _weapon(sheet: Sheet, weapon: Weapon) -> str:
    parts = [
        f"{pool('attack', weapon_dice(sheet, weapon)).value} dice",
        weapon.ranged and f"range {weapon.range}",
        weapon.capacity and f"holds {weapon.capacity}",
        weapon.spare is not None and f"{weapon.spare} spare",
        weapon.rate != "single" and weapon.rate,
        weapon.revolver and "revolver",
        weapon.two_handed and "two-handed",
        weapon.off_hand and "off hand",
        weapon.blast and f"blast {weapon.blast}",
        weapon.fire and "fire",
        not weapon.lethal and "non-lethal",
        weapon.effect.replace("_", " "),
    ]
    return ", ".join(str(part) for part in parts if part)


def describe(sheet: Sheet) -> Iterator[tuple[str, str]]:
    yield "Attributes", ", ".join(f"{name.title()} {getattr(sheet, name)}" for name in _ATTRIBUTES)
    yield "Health", f"{sheet.health}; stunned by more than {sheet.body}, knocked out by more than {2 * sheet.body}"
    passive, active = _defence(Defender(sheet, "Passive")), _defence(Defender(sheet), BlowKind.TRIP)
    yield "Defence", f"{_defence(Defender(sheet))} dice; passive {passive}, active {active}, armour {sheet.armour}"
    yield "Move", f"{sheet.move} squares" + (", flying" if sheet.flying else "")
    yield "Skills", ", ".join(f"{name.title()} {rating}" for name, rating in sheet.skills.items()) or "none"
    traits = [*sheet.talents, sheet.shield and "shield", sheet.legs >= 4 and f"{sheet.legs} legs"]
    if traits := [trait for trait in (*traits, sheet.regeneration and f"regenerates {sheet.regeneration}") if trait]:
        yield "Talents", ", ".join(map(str, traits))
    for weapon in (*sheet.weapons, UNARMED):
        yield weapon.name.capitalize(), _weapon(sheet, weapon)
    for knack in sheet.knacks:
        yield knack.name.capitalize(), f"{KNACK_HELP[knack.effect]} Range {knack.range}, uses {knack.uses}."


def gauges(battle: Battle, who: str) -> Iterator[Gauge]:
    equipment = equipment_of(battle, who)
    for weapon in dict.fromkeys((*ready_weapons(equipment), equipment.off)):
        if weapon and weapon.capacity:
            yield Gauge(weapon.name, rounds_loaded(battle, who, weapon), weapon.capacity, lasting=False)
            if weapon.spare:
                yield Gauge(f"{weapon.name} ammo", spare_rounds(battle, who, weapon) or 0, weapon.spare)
    for knack in sheet_of(battle, who).knacks:
        yield Gauge(knack.name, uses_left(battle, who, knack), knack.uses)


def tags(battle: Battle, who: str) -> Iterator[Tag]:
    if not battle.standing(who):
        return
    stance, impairments, rest = battle.get(who, Stance), battle.get(who, Impairments), battle.get(who, Fatigue).rest
    equipment = equipment_of(battle, who)
    shown = (
        stance.passive and Tag("Passive", "bad", "UB-7"),
        stance.bonus and Tag(f"defence {stance.bonus:+d}", "good", "UB-3"),
        _DEFENDING.get(stance.defence),
        _FORFEITS.get(impairments.forfeit),
        impairments.prone and Tag("prone", "bad", "UB-23"),
        impairments.holder and Tag("pinned" if impairments.pinned else "held", "bad", "UB-18"),
        impairments.holding and Tag("holding", "plain", "UB-18"),
        battle.find(who, Aiming) and Tag("aiming", "good", "UB-28"),
        battle.health[who].hp == 0 and Tag("moves or acts", "bad", "UB-5"),
        impairments.bruises and Tag(f"{impairments.bruises} non-lethal", "bad", "UB-5"),
        rest and Tag(f"winded {rest}", "bad", "UB-22"),
        Tag(ready_weapons(equipment)[0].name + (f" and {equipment.off.name}" if equipment.off else "")),
    )
    yield from (tag for tag in shown if isinstance(tag, Tag))
