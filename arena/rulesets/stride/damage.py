"""Taking damage and falling (ST-1)."""

from arena.kit import Battle, Fate, retire, wound


def deal_damage(battle: Battle, who: str, amount: int, source: str | None, cause: str = "", rule: str = "ST-8") -> None:
    """Take health away. A creature falls at 0."""
    if wound(battle, who, amount, source, cause, rule) <= 0:
        retire(battle, who, Fate.FALLEN, source, "ST-1")
