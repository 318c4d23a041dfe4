"""Who plays a team: a person, or an AI by name."""

from collections.abc import Callable

PERSON = "player"
"""The control of a team that a person plays."""
DEFAULT_ENEMY = "tactician"

AiCheck = Callable[[str], str | None]
"""Says what is wrong with an AI's name. Scenarios hold AIs only by name, so whoever knows them passes this in."""
