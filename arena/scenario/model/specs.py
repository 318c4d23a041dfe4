"""What a scenario file says, under no ruleset in particular."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

import attrs

from arena.engine.map.squares import Square
from arena.engine.map.terrain import BY_GLYPH, FLOOR, Terrain
from arena.engine.schema import Place
from arena.engine.state.setup import Recruit
from arena.engine.state.terms import Team
from arena.engine.state.triggers import TerrainChange, Trigger, WarnedAttack, WarnedAttacks
from arena.scenario.model.creature import CreatureSpec
from arena.scenario.model.tables import ScenarioTable
from arena.scenario.toml.document import Document, SheetLayer


@attrs.frozen(eq=False)
class UnitSpec:
    """A unit of a scenario: its creature, team and square, and its own stats."""

    id: str
    team: str
    creature: CreatureSpec | None = None
    name: str = ""
    place: Place = ()
    square: Square | None = None
    arrives: int = 1
    rulesets: tuple[str, ...] = ()
    """It is there only under these; with none, under all."""
    own: Mapping[str, SheetLayer] = attrs.field(factory=dict)
    unresolved: bool = False
    """Its creature could not be found, so nothing can be said of its sheet."""
    warned_attacks: tuple[WarnedAttack, ...] = ()
    reserve: bool = False
    """It is not there until a trigger brings it in."""
    form_of: str = ""
    """The unit that a trigger turns into this."""

    def present(self, ruleset: str) -> bool:
        return not self.rulesets or ruleset in self.rulesets

    def layers(self, ruleset: str) -> tuple[SheetLayer, ...]:
        inherited = self.creature.layers(ruleset) if self.creature else ()
        return (*inherited, self.own[ruleset]) if ruleset in self.own else inherited

    def recruit(self, name: str, label: str, square: Square, sheet: object) -> Recruit:
        creature = self.creature.name if self.creature else ""
        carried = (WarnedAttacks(self.warned_attacks),) if self.warned_attacks else ()
        return Recruit(self.id, name, label, self.team, square, sheet, creature, self.arrives, carried=carried)


@attrs.frozen(eq=False)
class PropSpec:
    """A prop of a scenario, with its stats by ruleset."""

    id: str
    name: str
    glyph: str
    place: Place
    square: Square | None
    size: int
    own: Mapping[str, SheetLayer]
    health: int
    """The blows that break it; 0 if none do."""

    def present(self, ruleset: str) -> bool:
        return bool(self.health) or ruleset in self.own


@attrs.frozen(eq=False)
class ScenarioSpec:
    """All that was read from a scenario file."""

    document: Document
    table: ScenarioTable
    rows: tuple[str, ...]
    teams: tuple[Team, ...]
    units: tuple[UnitSpec, ...]
    props: tuple[PropSpec, ...]
    rulesets: tuple[str, ...]
    """Those that it lists."""
    options: Mapping[str, SheetLayer]
    difficulty: Mapping[str, float]
    triggers: tuple[Trigger, ...]
    forms: tuple[UnitSpec, ...]
    """What the triggers turn units into."""

    def terrains_at(self, square: Square) -> list[Terrain]:
        """What a square on the map is at first, and then all that a trigger can make of it."""
        return [BY_GLYPH[glyph] for glyph in self.rows[square[1]][square[0]] + self._later_glyphs.get(square, "")]

    @cached_property
    def _later_glyphs(self) -> dict[Square, str]:
        later: defaultdict[Square, str] = defaultdict(str)
        for trigger in self.triggers:
            for change in (*trigger.terrain, TerrainChange(trigger.gate, FLOOR.glyph)):
                for square in change.squares:
                    later[square] += change.becomes
        return later

    def on_map(self, square: Square) -> bool:
        return 0 <= square[1] < len(self.rows) and 0 <= square[0] < len(self.rows[0])

    def mentioned(self) -> list[str]:
        """The rulesets that it has a table for."""
        tables = [self.options, *(unit.own for unit in self.units + self.forms), *(prop.own for prop in self.props)]
        return list(dict.fromkeys(ruleset for by_ruleset in tables for ruleset in by_ruleset))
