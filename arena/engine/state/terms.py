"""What every side knows of a fight from its start: the teams and their objectives, and the rules."""

from enum import StrEnum
from functools import cached_property

import attrs

from arena.engine.map.squares import Square

OptionValue = bool | int | str


class Goal(StrEnum):
    DEFEAT = "defeat"
    """Win when the named `units` are beaten; with none named, every enemy."""
    SURVIVE = "survive"
    """Win by still standing when round `rounds` ends."""
    ESCAPE = "escape"
    """Win when `count` of the team, or all the named `units`, have left by an exit. Lose when too few remain."""
    HOLD = "hold"
    """Win by ending `rounds` rounds with someone on the `squares`, and no enemy."""
    PROTECT = "protect"
    """Lose when any of the named `units` is beaten."""


@attrs.frozen
class Objective:
    goal: Goal
    units: tuple[str, ...] = ()
    count: int = 1
    rounds: int = 0
    squares: tuple[Square, ...] = ()


@attrs.frozen
class Team:
    name: str
    control: str = "player"
    objectives: tuple[Objective, ...] = ()
    """Any one wins. The last side standing always does."""
    sneaking: bool = False
    """It tries to start unnoticed, under rules that allow for that."""
    allies: tuple[str, ...] = ()
    """Teams on its side (GR-14). It is enough for one to name the other, and an ally's allies are allies too."""


@attrs.frozen(slots=False)  # With slots, a cached property slows every other attribute.
class Terms:
    """What every side knows of a fight from its start."""

    name: str
    ruleset: str
    teams: tuple[Team, ...]
    brief: str = ""
    options: dict[str, OptionValue] = attrs.field(factory=dict)
    round_limit: int = 100
    sight: int | None = None
    ground_acts: bool = False
    """Whether GR-8 to GR-14 hold."""
    theme: str = ""
    """How the map looks."""

    @cached_property
    def has_objectives(self) -> bool:
        return any(team.objectives for team in self.teams)

    @cached_property
    def alliances(self) -> dict[str, tuple[str, ...]]:
        """For each team, all the teams on its side, itself too, in order."""
        groups = {team.name: {team.name} for team in self.teams}
        for team in self.teams:
            joined = groups[team.name].union(*(groups[ally] for ally in team.allies))
            groups |= dict.fromkeys(joined, joined)
        return {name: tuple(team.name for team in self.teams if team.name in group) for name, group in groups.items()}

    def leader(self, team: str) -> str:
        """The first of the teams on a team's side, which stands for them all."""
        return self.alliances[team][0]
