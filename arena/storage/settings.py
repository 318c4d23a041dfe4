"""A player's preferences."""

import attrs


@attrs.frozen
class Settings:
    """The contents of `settings.json`. The screen gives the names their meaning."""

    theme: str = "dark"
    ascii: bool = False
    animation: str = "normal"
    keys: dict[str, tuple[str, ...]] = attrs.field(factory=dict)
    """The keys of each command that was rebound."""
    strength: str = ""
    """The enemy AI's name. Empty leaves it to the scenario."""
    cards_seen: tuple[str, ...] = ()
    """The rulesets whose card has been shown."""
    tutorial_done: bool = False
    zoom: int = 0
    """The rows of a square on the map. 0 is the most with which the whole map fits."""
    flicker: bool = True
    danger: str = "in reach"
    """Where the map shows danger."""
    win_chance: bool = False
