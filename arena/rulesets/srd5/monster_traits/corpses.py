"""The dead that a wraith can raise."""

from arena.kit import Battle, Fate
from arena.kit.grid import gap
from arena.kit.state import Out
from arena.rulesets.srd5.terms import SQUARE


def has_corpse(battle: Battle, who: str, feet: int) -> bool:
    """Whether more humanoids lie dead that near than it has raised."""
    here, size = battle.squares[who], battle.units[who].size
    dead = [
        one
        for one, out in battle.all(Out).items()
        if out.fate is Fate.DEAD and battle.sheets[one].type == "humanoid"
        if out.square and gap(here, size, out.square, 1) * SQUARE <= feet
    ]
    return len(dead) > sum(unit.summoner == who for unit in battle.units.values())
