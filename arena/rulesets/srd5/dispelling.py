"""Ending spells, and the check that one of a higher level takes (S5-27)."""

from functools import partial
from operator import is_

from arena.kit import Battle, Check, Modifier
from arena.rulesets.srd5.conditions import end_concentration, end_effects
from arena.rulesets.srd5.d20 import D20Test
from arena.rulesets.srd5.profile import active_effects, profile_of
from arena.rulesets.srd5.saves_and_checks import ExplainedTest, roll_check
from arena.rulesets.srd5.state import ActiveEffect, Zone
from arena.rulesets.srd5.zone_kinds import zone_mask


def _level_of(battle: Battle, lasting: ActiveEffect | Zone) -> int | None:
    """The spell's own level, whatever slot it was cast from. None if it is no spell."""
    powers = (
        profile_of(battle.sheets[lasting.source]).powers if lasting.source and lasting.source in battle.sheets else ()
    )
    return next((power.level for power in powers if power.name == lasting.cause), None)


def spells_on(battle: Battle, who: str) -> list[ActiveEffect]:
    return [one for one in active_effects(battle, who) if _level_of(battle, one) is not None]


def spells_around(battle: Battle, who: str) -> list[str]:
    """The zones of spells that it stands in."""
    body = battle.grid.mask(battle.body(who))
    zones = battle.all(Zone).items()
    return [
        entity for entity, zone in zones if zone_mask(battle, entity) & body and _level_of(battle, zone) is not None
    ]


def dispel_check(battle: Battle, who: str, outright: int, level: int) -> ExplainedTest | None:
    if level <= outright:
        return None
    bonus = battle.sheets[who].casting_modifier
    return ExplainedTest(
        D20Test(bonus, 10 + level), Check("Spellcasting", 10 + level, "DC {}", (Modifier(bonus, "bonus"),))
    )


def overcomes(battle: Battle, who: str, outright: int, spell: str, level: int) -> bool:
    attempt = dispel_check(battle, who, outright, level)
    return attempt is None or roll_check(
        battle, who, attempt, f"overcomes {spell}", f"cannot overcome {spell}", "S5-27"
    )


def end_zone(battle: Battle, entity: str) -> None:
    """With the spell that keeps it up."""
    if zone := battle.find(entity, Zone):
        battle.erase(entity)
        if zone.turns is None:
            end_concentration(battle, zone.source)


def dispel(battle: Battle, who: str, target: str, outright: int) -> None:
    for entity in spells_around(battle, target):
        zone = battle.find(entity, Zone)
        if zone and overcomes(battle, who, outright, zone.cause, _level_of(battle, zone) or 0):
            end_zone(battle, entity)
    for one in spells_on(battle, target):
        if overcomes(battle, who, outright, one.cause, _level_of(battle, one) or 0):
            end_effects(battle, target, partial(is_, one))
