"""Powers that bring a shipped creature to their user's side."""

from functools import lru_cache

import attrs

from arena.kit import Allies, Battle, Cover, Did, schema, summon
from arena.kit.forecasts import nearest_foe
from arena.rulesets.srd5.conditions import add_conditions
from arena.rulesets.srd5.effects import Power, condition_named
from arena.rulesets.srd5.profile import profile, profile_of
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.state import ActiveEffect
from arena.rulesets.srd5.threat import turn_damage

_TURNS = 4


@lru_cache(maxsize=64)
def _without_summons(sheet: Sheet) -> Sheet:
    """It cannot summon in its turn."""
    return attrs.evolve(sheet, powers=tuple(power for power in sheet.powers if not power.summons))


def forecast_summons(battle: Battle, who: str, power: Power) -> Allies:
    sheet, nearest = _sheet(battle, power.summons), nearest_foe(battle, who)
    damage = turn_damage(profile_of(sheet), profile(battle, nearest[0]), 1, Cover.NONE) if nearest else 0.0
    return Allies(power.count, sheet.hp, damage, _TURNS, power.summons)


def summon_creatures(battle: Battle, who: str, power: Power) -> None:
    """Those that concentration keeps go when it ends."""
    for _ in range(power.count):
        newcomer = summon(battle, who, power.summons, _sheet(battle, power.summons), "S5-27")
        if newcomer is None:
            battle.emit(Did(who, "finds no room for it", rule="S5-27"))
        elif power.concentration:
            add_conditions(
                battle,
                newcomer,
                ActiveEffect((condition_named("conjured"),), who, power.name, focused=True),
                quiet=True,
            )


def _sheet(battle: Battle, creature: str) -> Sheet:
    return _without_summons(battle.rules.bestiary_sheet(schema.keyword(creature).replace("_", "-")))
