"""The tables of triggers and warned attacks. As in `tables`, every key has a default."""

from typing import Annotated, Any, Literal, Self

import attrs

from arena.engine import schema
from arena.engine.map.squares import Square
from arena.engine.schema import Between, Within
from arena.engine.state.components import Status
from arena.engine.state.hazard import DamageKind, Severity
from arena.scenario.limits import MAX_SQUARES
from arena.scenario.model.tables import NOBODY, Name, Names, ObjectiveTable, Round

Percent = Annotated[int, Between(1, 100)]


class Area(tuple[Square, ...]):
    """Squares, written as a square, a rectangle `{ from = [1, 1], to = [3, 2] }`, or a list of either."""

    @classmethod
    def from_data(cls, data: object) -> Self:
        several = isinstance(data, list) and all(isinstance(part, list | dict) for part in data)
        squares: dict[Square, None] = {}
        for part in schema.read(tuple[Any, ...], data if several else [data]):
            corners = schema.tidy_keys(part) if isinstance(part, dict) else {"from": part, "to": part}
            if corners.keys() != {"from", "to"}:
                raise ValueError("a rectangle is written { from = [1, 1], to = [3, 2] }")
            pair = [schema.read(tuple[int, int], corner) for corner in corners.values()]
            xs, ys = (range(min(ends), max(ends) + 1) for ends in zip(*pair, strict=True))
            if len(squares) + len(xs) * len(ys) > MAX_SQUARES:
                raise ValueError(f"is over the limit of {MAX_SQUARES:,} squares")
            squares |= dict.fromkeys((x, y) for y in ys for x in xs)
        return cls(squares)


NOWHERE = Area()


@attrs.frozen
class TriggerTable:
    """`[[triggers]]`."""

    say: Annotated[str, Within(300)] = ""
    gate: Area = NOWHERE
    ignite: Area = NOWHERE
    arrive: Names = NOBODY
    # These are read piece by piece.
    when: Any = None
    terrain: Any = None
    transform: Any = None
    affect: Any = None
    objectives: Any = None
    warn: Any = None


@attrs.frozen
class WhenTable:
    round: Round = 0
    every: Round = 0
    enters: Area = NOWHERE
    who: Names = NOBODY
    falls: Names = NOBODY
    below: Name = ""
    percent: Percent = 50
    lever: Square | None = None
    plate: Square | None = None


@attrs.frozen
class TerrainTable:
    squares: Area = NOWHERE
    becomes: Name = ""


@attrs.frozen
class TransformTable:
    unit: Name = ""
    creature: str = ""
    name: Name = ""
    warned_attacks: Any = None


@attrs.frozen
class AffectTable:
    who: Names = NOBODY
    status: Status | None = None
    rounds: Round = 1
    heal: Percent = 0
    damage: Percent = 0


@attrs.frozen
class NewObjectiveTable(ObjectiveTable):
    team: Name = ""


@attrs.frozen
class StrikeTable:
    """What a trigger's warning and a creature's warned attack have in common."""

    name: Name = ""
    severity: Severity = "heavy"
    kind: DamageKind = "impact"
    avoidable: bool = False
    push: Annotated[int, Between(0, 10)] = 0
    status: Status | None = None
    rounds: Round = 1


@attrs.frozen
class WarnTable(StrikeTable):
    squares: Area = NOWHERE
    around: Names = NOBODY
    radius: Annotated[int, Between(0, 10)] = 0


@attrs.frozen
class WarnedAttackTable(StrikeTable):
    shape: Literal["circle", "line", "cone", "around"] = "circle"
    size: Annotated[int, Between(0, 12)] = 1
    range: Annotated[int, Between(1, 30)] = 6
    recharge: Round = 2
