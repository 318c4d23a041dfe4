"""The state of a fight, as rules read and change it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Protocol, Self, TypeVar

import attrs

from arena.engine.dice.rolling import NO_DICE, Dice
from arena.engine.map.grid import Grid
from arena.engine.map.masks import Mask, Memo
from arena.engine.map.squares import Square, footprint
from arena.engine.map.terrain import Cover
from arena.engine.state.components import (
    Blind,
    Component,
    Condition,
    Conditions,
    Down,
    Health,
    Hidden,
    Out,
    Outcome,
    Prop,
    Sighting,
    Status,
    Turn,
    Unit,
)
from arena.engine.state.events import Entry, Event
from arena.engine.state.placement import Layout
from arena.engine.state.reach import Reach, Walkable
from arena.engine.state.saved import Saved
from arena.engine.state.setup import Recruit
from arena.engine.state.summaries import Build, Danger, Gauge, Menace, Movement, Risk, Tag
from arena.engine.state.terms import OptionValue, Terms

C = TypeVar("C", bound=Component)
_NOTHING: Mapping[str, Any] = {}
_ALWAYS_STORED = (Down, Out, Hidden, Blind, Prop, Conditions)
"""Asked for so often that the engine reads their stores directly."""
_FRESH: Memo[type, Any] = Memo(lambda kind: kind(), 1000)


class Step(Saved, tag="engine.Step"):
    """A frozen piece of work. The creatures that it names may have fallen or moved before it runs."""

    __slots__ = ()

    @property
    def chooser(self) -> str | None:
        """The creature that it waits for, if it is a decision."""
        return None

    @property
    def walking(self) -> bool:
        """Whether it is the rest of a walk."""
        return False

    def run(self, battle: Battle) -> None:
        raise NotImplementedError


class Rules(Hashable, Protocol):
    """What a battle asks of its ruleset. `Ruleset` says what each means."""

    @property
    def defaults(self) -> Mapping[str, OptionValue]: ...
    @property
    def has_step_risks(self) -> bool: ...
    @property
    def vocabulary(self) -> Any: ...
    def bestiary_sheet(self, creature: str) -> Any: ...
    def build(self, sheet: Any) -> Build: ...
    def initiative(self, battle: Battle, who: str) -> tuple[int, ...]: ...
    def start_turn(self, battle: Battle, who: str) -> bool: ...
    def actions(self, battle: Battle, actor: str) -> Sequence[Any]: ...
    def turn_spent(self, battle: Battle, actor: str) -> bool: ...
    def end_turn(self, battle: Battle, who: str) -> None: ...
    def condition_ended(self, battle: Battle, who: str, condition: Condition) -> None: ...
    def left(self, battle: Battle, who: str, source: str | None) -> None: ...
    def will_rise(self, battle: Battle, who: str) -> bool: ...
    def movement(self, battle: Battle, actor: str) -> Movement: ...
    def step_risk(self, battle: Battle, who: str, origin: Square, to: Square) -> Risk | None: ...
    def move_forecast(self, battle: Battle, actor: str, to: Square, cost: int) -> Any: ...
    def before_step(self, battle: Battle, who: str, to: Square) -> Sequence[Step]: ...
    def permit_step(self, battle: Battle, who: str, to: Square) -> bool: ...
    def after_step(self, battle: Battle, who: str, origin: Square) -> Sequence[Step]: ...
    def displaced(self, battle: Battle, who: str) -> None: ...
    def rockfall(self, battle: Battle, who: str) -> None: ...
    def menace(self, battle: Battle, who: str) -> Menace: ...
    def threat(self, battle: Battle, attacker: str, target: str, distance: int, cover: Cover) -> float: ...
    def gauges(self, battle: Battle, who: str) -> Iterable[Gauge]: ...
    def tags(self, battle: Battle, who: str) -> Iterable[Tag]: ...


class Battle(Walkable):
    """Entities are ids, and all that is known of them is frozen values in dicts, so a clone is a few copies.

    Whatever is typed as a Mapping is replaced, never changed in place, and clones share it.
    """

    __slots__ = (
        *("terms", "dice", "seed", "rules", "teams", "sheets", "health", "initiative", "order", "round", "turn"),
        *("pending", "waiting", "reserves", "waves", "held", "choices", "stirred", "outcome", "unsettled", "news"),
        *("seen", "memory", "fields", "swept", "charts", "perceived", "_by_state", "_by_creature", "_reach"),
    )

    def __init__(self, terms: Terms, rules: Rules, grid: Grid, dice: Dice, seed: int = 0) -> None:
        self.terms, self.grid, self.dice, self.seed = terms, grid, dice, seed
        self.rules = rules
        self.teams = tuple(team.name for team in terms.teams)
        self.units, self.squares, self._layout = {}, {}, Layout()
        self.sheets: Mapping[str, Any] = {}
        self.health: dict[str, Health] = {}
        self.stores = dict.fromkeys(_ALWAYS_STORED, _NOTHING)
        self.initiative: Mapping[str, tuple[int, ...]] = {}
        self.order: tuple[str, ...] = ()
        self.round = 0
        self.turn = Turn("", (0, 0))
        self.pending: list[Step] = []
        self.waiting: tuple[Recruit, ...] = ()
        self.reserves: tuple[Recruit, ...] = ()
        self.waves: tuple[tuple[str, int], ...] = ()
        """The team and round of each arrival still to come, which is all that other sides know of it."""
        self.held = dict.fromkeys(self.teams, 0)
        self.choices = dict.fromkeys(self.teams, 0)
        self.stirred = dict.fromkeys(self.teams, 0)
        """The last round in which each team saw anyone hurt, or met an enemy for the first time."""
        self.outcome: Outcome | None = None
        self.unsettled = False
        """Someone has left or gone down since the objectives were judged."""
        self.news: list[Entry] = []
        """What has happened since the last command, or since the start."""
        self.perceived: Mapping[str, tuple[Event, ...]] = _NOTHING
        """By each team since it last chose. No rule reads it, and it is not saved."""
        self.seen: dict[str, frozenset[str]] = dict.fromkeys(self.teams, frozenset())
        """The enemies whose true state each team knows: those in sight, and those it saw leave."""
        self.memory: dict[str, Mapping[str, Sighting]] = {team: {} for team in self.teams}
        self.fields: dict[str, tuple[Mask, Mask]] = dict.fromkeys(self.teams, (0, 0))
        """What each team sees, and the squares that it sees from."""
        self.swept: dict[str, Mask] = dict.fromkeys(self.teams, 0)
        """Where each team has looked since it last lost sight of an enemy."""
        self.charts = dict.fromkeys(self.teams, grid)
        """The map as each team believes it to be."""
        self._by_state: dict[Hashable, Any] = {}
        self._by_creature: dict[str, dict[Hashable, Any]] = {}
        self._reach: Reach | None = None

    @property
    def over(self) -> bool:
        return self.outcome is not None

    def clone(self) -> Self:
        """A copy that goes on apart from this one, with the same dice."""
        twin = object.__new__(type(self))
        twin.terms, twin.grid, twin.seed = self.terms, self.grid, self.seed
        twin.rules, twin.teams, twin.units = self.rules, self.teams, self.units
        twin.sheets, twin.initiative, twin.order = self.sheets, self.initiative, self.order
        twin.round, twin.turn, twin.outcome = self.round, self.turn, self.outcome
        twin.waiting, twin.waves, twin.unsettled = self.waiting, self.waves, self.unsettled
        twin._by_creature, twin._layout = self._by_creature, self._layout
        twin.dice, twin.reserves, twin.perceived = self.dice.clone(), self.reserves, self.perceived
        twin.health, twin.squares = self.health.copy(), self.squares.copy()
        twin.stores = self.stores.copy()
        twin.pending, twin.news = self.pending.copy(), []
        twin.held, twin.choices, twin.stirred = self.held.copy(), self.choices.copy(), self.stirred.copy()
        twin.seen, twin.memory, twin.fields = self.seen.copy(), self.memory.copy(), self.fields.copy()
        twin.swept, twin.charts = self.swept.copy(), self.charts.copy()
        twin._reach = None
        twin._by_state = {}
        return twin

    # Changing it, for rules

    def push(self, *steps: Step) -> None:
        """Have these run next, in the order given."""
        self.pending.extend(reversed(steps))

    def emit(self, event: Event) -> None:
        self._by_state.clear()  # Wounds, new turns and changes to the map all come with an event.
        witnesses = self.teams
        if subjects := event.subjects():
            for team, seen in self.seen.items():
                if event.private or not seen.issuperset(subjects):
                    for who in subjects:
                        if self.units[who].team in self.terms.alliances[team]:
                            break
                    else:
                        index = witnesses.index(team)
                        witnesses = witnesses[:index] + witnesses[index + 1 :]
        self.news.append(Entry(event, witnesses))

    def act(self) -> None:
        """Note that the creature whose turn it is has used its action."""
        turn = self.turn
        self.turn = Turn(turn.actor, turn.origin, turn.spent, True, turn.commands)
        self._by_state.clear()

    def spend(self, points: int) -> None:
        """Use up movement of the turn in progress."""
        turn = self.turn
        self.turn = Turn(turn.actor, turn.origin, turn.spent + points, turn.acted, turn.commands)
        self._by_state.clear()

    def place(self, who: str, square: Square | None) -> None:
        """Set a square and nothing more. Rules use `movement.relocate`, which lets the sides look."""
        if square is None:
            self.squares.pop(who, None)
        else:
            self.squares[who] = square
        self._layout = self._layout.after_move(self.units[who].alliance)
        self._by_state.clear()

    def set_grid(self, grid: Grid) -> None:
        """Set the map and nothing more. Rules use `movement.reshape`, which lets the sides look."""
        self.grid, self._layout = grid, Layout()
        self._by_state.clear()

    def set_creature(self, unit: Unit, sheet: Any) -> None:
        """Add a creature's identity and sheet, or replace them."""
        self.units, self.sheets = {**self.units, unit.id: unit}, {**self.sheets, unit.id: sheet}
        self._layout = Layout()
        self._by_state.clear()
        self.forget((unit.id,))

    def take_reserve(self, name: str) -> Recruit | None:
        """Remove one from the reserves, if it is still there."""
        found = next((one for one in self.reserves if one.id == name), None)
        self.reserves = tuple(one for one in self.reserves if one is not found)
        return found

    # Caches

    def forget(self, creatures: Iterable[str]) -> None:
        """Drop what `per_creature` has kept for these, without taking it from any clone."""
        kept = self._by_creature = self._by_creature.copy()
        for who in creatures:
            kept.pop(who, None)

    def touch(self) -> None:
        """Drop what `per_state` has kept, after a change that came with no event."""
        self._by_state.clear()

    @property
    def memo(self) -> dict[Any, Any]:
        """The dict behind `per_state`, for a ruleset that fills it by hand."""
        return self._by_state

    @property
    def forms(self) -> dict[str, Any]:
        """The dict behind `per_creature`, for a ruleset that fills it by hand instead."""
        return self._by_creature

    # Components

    def find(self, entity: str, kind: type[C]) -> C | None:
        found: C | None = self.stores.get(kind, _NOTHING).get(entity)
        return found

    def get(self, entity: str, kind: type[C]) -> C:
        """The entity's component, or one with every default."""
        found: C = self.stores.get(kind, _NOTHING).get(entity) or _FRESH[kind]
        return found

    def all(self, kind: type[C]) -> Mapping[str, C]:
        return self.stores.get(kind, _NOTHING)

    def put(self, entity: str, component: Component) -> None:
        kind = type(component)
        self.stores[kind] = {**self.stores.get(kind, _NOTHING), entity: component}
        self._changed(entity, kind)

    def drop(self, entity: str, kind: type[Component]) -> None:
        if entity in self.stores.get(kind, _NOTHING):
            store = self.stores[kind] = {**self.stores[kind]}
            del store[entity]
            self._changed(entity, kind)

    def _changed(self, entity: str, kind: type[Component]) -> None:
        self._by_state.clear()
        if kind is Down:
            self._layout = Layout()
        self.forget((entity,))

    def erase(self, entity: str) -> None:
        """Drop all its components."""
        for kind in [kind for kind, store in self.stores.items() if entity in store]:
            self.drop(entity, kind)

    # Asking about it

    def option(self, name: str) -> OptionValue:
        options = self.terms.options
        return options[name] if name in options else self.rules.defaults[name]

    def known(self) -> Battle:
        """Within `Action.perform`: the battle as the actor saw it when choosing, for planning a path."""
        raise NotImplementedError

    def danger(self, who: str, square: Square) -> Danger:
        """In a view: what a creature of its side would risk by ending its turn on a square."""
        raise NotImplementedError

    def win_chance(self, team: str) -> float:
        """By `evaluation.win_chance`, from all that this battle holds."""
        raise NotImplementedError

    def reach(self, who: str) -> Reach:
        """Where it can walk with what is left of this turn. Kept only in a view, which never changes."""
        if self._reach is not None and self._reach.who == who:
            return self._reach
        reach = Reach(self, who)
        if self.dice is NO_DICE:
            self._reach = reach
        return reach

    def release(self) -> None:
        """Let go of the reach, which refers back to this view, so that both are freed at once."""
        self._reach = None

    def movement_left(self, who: str) -> Movement:
        """What the ruleset allows, changed by any plain statuses."""
        movement = self.rules.movement(self, who)
        if who in self.stores[Conditions]:
            if self.has_status(who, "held"):
                return Movement(0, 0, "you are held")
            if self.has_status(who, "slowed"):
                return attrs.evolve(movement, factor=2 * movement.factor)
        return movement

    def has_status(self, who: str, status: Status) -> bool:
        """Whether it has the plain status, as opposed to a condition of the ruleset's."""
        held: Conditions | None = self.stores[Conditions].get(who)
        return held is not None and any(one.plain and one.name == status for one in held.active)

    def step_risk(self, who: str, origin: Square, to: Square) -> Risk | None:
        return self.rules.step_risk(self, who, origin, to)

    @property
    def has_step_risks(self) -> bool:
        return self.rules.has_step_risks

    def last_body(self, who: str) -> tuple[Square, ...]:
        """The squares that it fills, or filled when it left the map."""
        return footprint(self.squares.get(who) or self.all(Out)[who].square, self.units[who].size)

    def on_side(self, who: str, team: str) -> bool:
        """Whether it is of that team, or of one allied with it."""
        return self.units[who].team in self.terms.alliances[team]

    def name(self, who: str) -> str:
        unit = self.units.get(who)
        return "someone" if unit is None else unit.name
