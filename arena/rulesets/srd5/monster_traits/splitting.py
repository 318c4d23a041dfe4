"""An ooze that is cut in two: each half is a size smaller, and has half its hit points."""

from collections.abc import Iterable
from functools import lru_cache

import attrs

from arena.kit import Battle, Did, summon
from arena.kit.state import Health
from arena.rulesets.srd5.monster_traits.state import RULE
from arena.rulesets.srd5.profile import profile
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.state import SinceLastTurn
from arena.rulesets.srd5.terms import SIZES

_LEAST_HP = 10


def can_split(battle: Battle, who: str) -> bool:
    """It takes its reaction."""
    me = profile(battle, who)
    ready = battle.standing(who) and me.reacts and not battle.get(who, SinceLastTurn).reacted
    return ready and me.size >= SIZES.index("medium") and battle.health[who].hp >= _LEAST_HP


def is_split_by(battle: Battle, who: str, kinds: Iterable[str]) -> bool:
    return not profile(battle, who).splits_on.isdisjoint(kinds) and can_split(battle, who)


@lru_cache(maxsize=64)
def _half_of(sheet: Sheet, hp: int) -> Sheet:
    return attrs.evolve(sheet, hp=hp, size=SIZES[SIZES.index(sheet.size) - 1])


def split(battle: Battle, who: str) -> None:
    unit, hp = battle.units[who], battle.health[who].hp // 2
    sheet = _half_of(battle.sheets[who], hp)
    side = min(unit.size, battle.rules.build(sheet).size)
    battle.put(who, attrs.evolve(battle.get(who, SinceLastTurn), reacted=True))
    battle.set_creature(attrs.evolve(unit, size=side, full_size=side if side > 1 else 0), sheet)
    battle.health[who] = Health(hp, hp)
    battle.emit(Did(who, "splits in two", rule=RULE))
    battle.rules.displaced(battle, who)
    if summon(battle, who, unit.creature or who, sheet, RULE) is None:
        battle.emit(Did(who, "finds no room for its other half", rule=RULE))
