"""Dealing damage, and falling at 0 hit points (TE-2)."""

from arena.kit import Battle, Fate, retire, wound


def deal_damage(battle: Battle, who: str, amount: int, source: str | None, cause: str = "", rule: str = "") -> None:
    """Take hit points, and remove the creature if it has none left."""
    if amount > 0 and wound(battle, who, amount, source, cause, rule) <= 0:
        retire(battle, who, Fate.FALLEN, source, "TE-2")
