"""Health that comes back by itself."""

from arena.engine.state.battle import Battle
from arena.engine.vocabulary import vocabulary_of

_PLAIN_SHARE = 10
"""The plain status gives back one part in this many of full health a turn."""


def regenerate(battle: Battle, who: str, amount: int, rule: str = "") -> None:
    """Give back so much health at the start of a turn, if any is missing."""
    health = battle.health[who]
    if amount and health.hp < health.maximum:
        vocabulary_of(battle).heal(battle, who, amount, who, rule)


def regenerate_by_status(battle: Battle, who: str) -> None:
    if battle.standing(who) and battle.has_status(who, "regenerating"):
        regenerate(battle, who, max(1, battle.health[who].maximum // _PLAIN_SHARE))
