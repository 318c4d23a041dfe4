"""Powers that bring a shipped creature to their user's side."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import attrs

from arena.engine import schema
from arena.engine.arrivals import summon
from arena.engine.events import Did
from arena.engine.forecast import Allies
from arena.engine.ruleset import Ruleset
from arena.engine.terrain import Cover
from arena.engine.weighing import nearest_foe
from arena.rulesets.srd5.profile import profile, profile_of
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.threat import turn_damage

if TYPE_CHECKING:
    from arena.engine.battle import Battle

_TURNS = 4


@lru_cache(maxsize=64)
def _sheet(rules: Ruleset, creature: str) -> Sheet:
    """It cannot summon in its turn."""
    sheet = schema.read(Sheet, rules.bestiary[schema.keyword(creature).replace("_", "-")])
    return attrs.evolve(sheet, powers=tuple(power for power in sheet.powers if not power.summons))


def foresee_summons(battle: Battle, who: str, creature: str) -> Allies:
    sheet, nearest = _sheet(battle.rules, creature), nearest_foe(battle, who)
    damage = turn_damage(profile_of(sheet), profile(battle, nearest[0]), 1, Cover.NONE) if nearest else 0.0
    return Allies(1, sheet.hp, damage, _TURNS, creature)


def call_up(battle: Battle, who: str, creature: str) -> None:
    if summon(battle, who, creature, _sheet(battle.rules, creature), "S5-27") is None:
        battle.emit(Did(who, "finds no room for it", rule="S5-27"))
