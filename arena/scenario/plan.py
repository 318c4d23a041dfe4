"""What a scenario file says, under no ruleset in particular."""

from collections.abc import Mapping

import attrs

from arena.engine.map.squares import Square
from arena.engine.state.setup import Team
from arena.scenario.creatures import Creature
from arena.scenario.document import Document, Layer
from arena.scenario.entries import ScenarioEntry


@attrs.frozen(eq=False)
class Role:
    """A unit."""

    id: str
    team: str
    creature: Creature | None = None
    name: str = ""
    index: int = 0
    """Among the file's units."""
    square: Square | None = None
    arrives: int = 1
    rulesets: tuple[str, ...] = ()
    """It is there only under these; with none, under all."""
    own: Mapping[str, Layer] = attrs.field(factory=dict)
    lost: bool = False
    """Its creature could not be found, so nothing can be said of its sheet."""

    def present(self, ruleset: str) -> bool:
        return not self.rulesets or ruleset in self.rulesets

    def layers(self, ruleset: str) -> tuple[Layer, ...]:
        inherited = self.creature.layers(ruleset) if self.creature else ()
        return (*inherited, self.own[ruleset]) if ruleset in self.own else inherited


@attrs.frozen(eq=False)
class Fixture:
    id: str
    name: str
    glyph: str
    index: int
    square: Square | None
    size: int
    own: Mapping[str, Layer]


@attrs.frozen(eq=False)
class Plan:
    document: Document
    entry: ScenarioEntry
    rows: tuple[str, ...]
    teams: tuple[Team, ...]
    roles: tuple[Role, ...]
    fixtures: tuple[Fixture, ...]
    rulesets: tuple[str, ...]
    """Those that it lists."""
    options: Mapping[str, Layer]
    difficulty: Mapping[str, float]

    def mentioned(self) -> list[str]:
        """The rulesets that it has a table for."""
        tables = [self.options, *(role.own for role in self.roles), *(fixture.own for fixture in self.fixtures)]
        return list(dict.fromkeys(ruleset for by_ruleset in tables for ruleset in by_ruleset))
