"""Powers that bring a shipped creature to their user's side."""

from functools import lru_cache

import attrs

from arena.kit import Allies, Battle, Cover, Did, schema, summon
from arena.kit.forecasts import nearest_foe
from arena.rulesets.srd5.profile import profile, profile_of
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.threat import turn_damage

_TURNS = 4


@lru_cache(maxsize=64)
def _without_summons(sheet: Sheet) -> Sheet:
    """It cannot summon in its turn."""
    return attrs.evolve(sheet, powers=tuple(power for power in sheet.powers if not power.summons))


def forecast_summons(battle: Battle, who: str, creature: str) -> Allies:
    sheet, nearest = _sheet(battle, creature), nearest_foe(battle, who)
    damage = turn_damage(profile_of(sheet), profile(battle, nearest[0]), 1, Cover.NONE) if nearest else 0.0
    return Allies(1, sheet.hp, damage, _TURNS, creature)


def summon_creature(battle: Battle, who: str, creature: str) -> None:
    if summon(battle, who, creature, _sheet(battle, creature), "S5-27") is None:
        battle.emit(Did(who, "finds no room for it", rule="S5-27"))


def _sheet(battle: Battle, creature: str) -> Sheet:
    return _without_summons(battle.rules.bestiary_sheet(schema.keyword(creature).replace("_", "-")))
