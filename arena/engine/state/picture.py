"""A moment of a fight as the screen draws it. It knows no ruleset, so a replay needs none of the rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import attrs

from arena.engine.map.grid import Grid, grid_of
from arena.engine.map.masks import Squares
from arena.engine.map.squares import Square
from arena.engine.state import objectives
from arena.engine.state.battle import Battle
from arena.engine.state.components import KNOWN_BY_SQUARE, Blind, Down, Hidden, Out, Outcome, Prop, PropKind, Sighting
from arena.engine.state.conditions import conditions_of
from arena.engine.state.knowledge import known_squares, known_to, knows_of
from arena.engine.state.relics import Relics
from arena.engine.state.summaries import Gauge, Tag


@attrs.frozen
class Figure:
    id: str
    name: str
    label: str
    team: str
    square: Square | None
    """Where it is, fell, or was last seen."""
    hp: int
    max_hp: int
    creature: str = ""
    size: int = 1
    down: str = ""
    """Its state if it lies on the map: "dying"."""
    fate: str = ""
    """How it left the fight, if it has."""
    visible: bool = True
    """False for an enemy that is only remembered."""
    blind: bool = False
    gauges: tuple[Gauge, ...] = ()
    tags: tuple[Tag, ...] = ()
    relics: tuple[tuple[str, str], ...] = ()
    """The name and text of each."""

    @property
    def standing(self) -> bool:
        return not self.down and not self.fate


@attrs.frozen
class Side:
    """One team's goals, and what it knows."""

    name: str
    goals: tuple[str, ...] = ()
    ground: tuple[Square, ...] = ()
    """The squares that it is to hold."""
    waves: tuple[int, ...] = ()
    """The rounds in which its reinforcements arrive."""
    seen: tuple[str, ...] = ()
    """Enemies and props."""
    memory: dict[str, Sighting] = attrs.field(factory=dict)
    stale: tuple[tuple[int, int, str], ...] = ()
    """Squares that it believes to be other than they are."""
    tags: dict[str, tuple[Tag, ...]] = attrs.field(factory=dict)
    """What it can tell of an enemy in sight, where the truth would give away one out of sight."""
    glimpsed: dict[str, tuple[Square, ...]] = attrs.field(factory=dict)
    """The squares that it knows of each fire or mark that it sees only in part."""
    allies: tuple[str, ...] = ()
    """The other teams on its side."""


@attrs.frozen
class Picture:
    rows: tuple[str, ...]
    round: int
    active: str
    """Whose turn it is; empty if the viewer cannot tell."""
    figures: dict[str, Figure]
    order: tuple[str, ...]
    sides: dict[str, Side]
    props: dict[str, Prop] = attrs.field(factory=dict)
    sight: int | None = None
    outcome: Outcome | None = None
    viewer: str | None = None
    """None while it shows everything."""
    theme: str = ""

    @property
    def grid(self) -> Grid:
        grid = grid_of(self.rows, self.sight)
        smoke = (square for prop in self.props.values() if prop.kind is PropKind.SMOKE for square in prop.squares)
        return grid.with_smoke(grid.mask(smoke))

    def name(self, who: str) -> str:
        return self.figures[who].name if who in self.figures else "someone"

    def allied(self, team: str, other: str | None) -> bool:
        """Whether two teams are the same, or on one side."""
        return team == other or other in self.sides[team].allies

    def lit(self) -> Squares:
        """The squares in the viewer's sight."""
        grid = self.grid
        if self.viewer is None:
            return grid.squares((1 << grid.width * grid.height) - 1)
        mask = 0
        for one in self.figures.values():
            if self.allied(one.team, self.viewer) and one.standing and one.square:
                mask |= grid.near[one.square, one.size, 1] if one.blind else grid.looks[one.square, one.size][0]
        return grid.squares(mask)

    def through(self, team: str | None) -> Picture:
        """The same moment through one side's eyes."""
        if team is None:
            return self
        side, rows = self.sides[team], list(self.rows)
        for x, y, glyph in side.stale:
            rows[y] = rows[y][:x] + glyph + rows[y][x + 1 :]
        figures = {one.id: one for one in self._known_figures(side)}
        return attrs.evolve(
            self,
            rows=tuple(rows),
            active=self.active if self.active in figures and figures[self.active].visible else "",
            figures=figures,
            order=tuple(who for who in self.order if who in figures),
            sides={
                name: Side(name, one.goals, one.ground, one.waves, allies=one.allies)
                for name, one in self.sides.items()
            },
            props={
                key: attrs.evolve(prop, found_by=(), squares=side.glimpsed.get(key, prop.squares))
                for key, prop in self.props.items()
                if key in side.seen
            },
            viewer=team,
        )

    def _known_figures(self, side: Side) -> Iterator[Figure]:
        for one in self.figures.values():
            if self.allied(one.team, side.name):
                yield one
            elif one.id in side.seen:
                yield attrs.evolve(one, tags=side.tags.get(one.id, _public(one.tags)))
            elif last := side.memory.get(one.id):
                remembered = Figure(one.id, one.name, one.label, one.team, last.square, *attrs.astuple(last.health))
                down = "down" if last.down else ""
                yield attrs.evolve(remembered, creature=one.creature, size=one.size, down=down, visible=False)


def picture_of(battle: Battle) -> Picture:
    """Everything, with what each side knows of it. Show a player only `through` their team."""
    figures = {who: _figure(battle, who) for who in battle.units}
    return Picture(
        battle.grid.rows,
        battle.round,
        battle.turn.actor,
        figures,
        battle.order,
        {team: _side(battle, team, figures) for team in battle.teams},
        dict(battle.all(Prop)),
        battle.terms.sight,
        battle.outcome,
        theme=battle.terms.theme,
    )


def _figure(battle: Battle, who: str) -> Figure:
    unit, health, out, down = battle.units[who], battle.health[who], battle.find(who, Out), battle.find(who, Down)
    present = who in battle.squares
    return Figure(
        who,
        unit.name,
        unit.label,
        unit.team,
        out.square if out else battle.squares.get(who),
        health.hp,
        health.maximum,
        unit.creature,
        unit.size,
        down.state if down else "",
        out.fate.value if out else "",
        blind=who in battle.all(Blind),
        gauges=tuple(battle.rules.gauges(battle, who)) if present else (),
        tags=tuple(tags_of(battle, who)) if present else (),
        relics=tuple((relic.name, relic.text) for relic in battle.get(who, Relics).held),
    )


def tags_of(battle: Battle, who: str) -> Iterator[Tag]:
    if who in battle.all(Hidden):
        yield Tag("hidden", "good")
    for one in conditions_of(battle, who):
        yield Tag(f"{one.name} {one.turns}" if one.turns and one.turns > 1 else one.name, one.tone, one.rule)
    yield from battle.rules.tags(battle, who)


def _public(tags: Iterable[Tag]) -> tuple[Tag, ...]:
    return tuple(tag for tag in tags if not tag.secret)


def _apparent_tags(battle: Battle, team: str, figures: dict[str, Figure]) -> dict[str, tuple[Tag, ...]]:
    enemies = [who for who in battle.squares if not battle.on_side(who, team)]
    in_sight = [who for who in enemies if who in battle.seen[team]]
    if len(in_sight) in (0, len(enemies)):
        return {}
    known = known_to(battle, team)
    return {who: tags for who in in_sight if (tags := _public(tags_of(known, who))) != _public(figures[who].tags)}


def _side(battle: Battle, team: str, figures: dict[str, Figure]) -> Side:
    chart, seen = battle.charts[team], battle.seen[team]
    stale = () if chart is battle.grid else chart.squares(chart.differences(battle.grid))
    return Side(
        team,
        objectives.describe(battle, team),
        tuple(square for objective in objectives.objectives_of(battle, team) for square in objective.squares),
        tuple(when for name, when in battle.waves if name == team),
        (*sorted(seen), *(entity for entity, prop in battle.all(Prop).items() if knows_of(battle, team, prop))),
        {who: sighting for who, sighting in battle.memory[team].items() if who not in seen},
        tuple((x, y, chart.rows[y][x]) for x, y in stale),
        _apparent_tags(battle, team, figures),
        dict(_glimpsed(battle, team)),
        tuple(other for other in battle.terms.alliances[team] if other != team),
    )


def _glimpsed(battle: Battle, team: str) -> Iterator[tuple[str, tuple[Square, ...]]]:
    for entity, prop in battle.all(Prop).items():
        if prop.kind in KNOWN_BY_SQUARE:
            squares = battle.grid.squares(known_squares(battle, team, prop))
            if 0 < len(squares) < len(prop.squares):
                yield entity, tuple(squares)
