"""A fight in progress: always either over or waiting on one decision."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar, cast

from arena.engine import turns
from arena.engine.actions import Command
from arena.engine.components import Blind, Component, Down, Health, Hidden, Out, Outcome, Prop, Sighting, Turn, Unit
from arena.engine.conditions import Conditions
from arena.engine.decision import Decision
from arena.engine.dice import NO_DICE, Dice, derive_seed
from arena.engine.errors import IllegalCommand
from arena.engine.events import Chose, Entry, Event
from arena.engine.grid import Grid
from arena.engine.knowledge import known_to
from arena.engine.masks import Mask
from arena.engine.objectives import concede
from arena.engine.reach import Reach
from arena.engine.registry import load_ruleset
from arena.engine.setup import OptionValue, Recruit, Terms
from arena.engine.squares import Square, footprint, gap
from arena.engine.steps import Ask, Reaction, Step
from arena.engine.terrain import Cover
from arena.engine.view import View

C = TypeVar("C", bound=Component)
_NOTHING: Mapping[str, Any] = {}
_ALWAYS_STORED = (Down, Out, Hidden, Blind, Prop, Conditions)
"""Asked for so often that the engine reads their stores directly."""
_FRESH: dict[type, Any] = {}
_side_seed = lru_cache(maxsize=64)(derive_seed)


class Battle:
    """Entities are ids, and all that is known of them is frozen values in dicts, so a clone is a few copies.

    Whatever is typed as a Mapping is replaced, never changed in place, and clones share it.
    """

    __slots__ = (
        *("terms", "grid", "dice", "seed", "rules", "teams", "units", "sheets", "health", "squares", "stores"),
        *("initiative", "order", "round", "turn", "pending", "waiting", "waves", "held", "choices", "stirred"),
        *("outcome", "unsettled", "news", "seen", "memory", "fields", "swept", "charts", "memo", "forms"),
        *("_bodies", "_decision", "_reach"),
    )

    def __init__(self, terms: Terms, grid: Grid, dice: Dice, seed: int = 0) -> None:
        self.terms, self.grid, self.dice, self.seed = terms, grid, dice, seed
        self.rules = load_ruleset(terms.ruleset)
        self.teams = tuple(team.name for team in terms.teams)
        self.units: Mapping[str, Unit] = {}
        self.sheets: Mapping[str, Any] = {}
        self.health: dict[str, Health] = {}
        self.squares: dict[str, Square] = {}
        """Of every creature on the map. Changed only through `place`."""
        self.stores: dict[type[Component], Mapping[str, Any]] = dict.fromkeys(_ALWAYS_STORED, _NOTHING)
        self.initiative: Mapping[str, tuple[int, ...]] = {}
        self.order: tuple[str, ...] = ()
        self.round = 0
        self.turn = Turn("", (0, 0))
        self.pending: list[Step] = []
        self.waiting: tuple[Recruit, ...] = ()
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
        self.seen: dict[str, frozenset[str]] = dict.fromkeys(self.teams, frozenset())
        """The enemies whose true state each team knows: those in sight, and those it saw leave."""
        self.memory: dict[str, Mapping[str, Sighting]] = {team: {} for team in self.teams}
        self.fields: dict[str, tuple[Mask, Mask]] = dict.fromkeys(self.teams, (0, 0))
        """What each team sees, and the squares that it sees from."""
        self.swept: dict[str, Mask] = dict.fromkeys(self.teams, 0)
        """Where each team has looked since it last lost sight of an enemy."""
        self.charts = dict.fromkeys(self.teams, grid)
        """The map as each team believes it to be."""
        self.memo: dict[Any, Any] = {}
        """For rules to keep what they work out from this very state. Any change to it empties this."""
        self.forms: dict[str, Any] = {}
        """For rules to keep, by creature, what follows from its sheet and its own components alone.

        An entry lasts until one of those changes. Clones share the dict for as long as theirs are the same.
        """
        self._bodies: Mask | None = None
        self._decision: Decision | None = None
        self._reach: Reach | None = None

    # Playing

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def decision(self) -> Decision:
        """Who must choose, and among what."""
        if self._decision is None:
            if self.outcome is not None:
                raise IllegalCommand("the fight is over")
            ask = cast("Ask", self.pending[-1])
            team = self.units[ask.who].team
            self._decision = Decision(self.view(team), ask, _side_seed(self.seed, team))
        return self._decision

    def view(self, team: str) -> View:
        return View(known_to(self, team), team)

    def apply(self, command: Command) -> list[Entry]:
        """Carry out a command and run on to the next decision. An illegal one raises and changes nothing."""
        decision = self.decision
        action = decision.check(command)
        self.news = []
        self.choices[decision.team] += 1
        if isinstance(decision.ask, Reaction):
            self.pending.pop()
        else:
            turn = self.turn
            self.turn = Turn(turn.actor, turn.origin, turn.spent, turn.acted, turn.commands + 1)
        self.emit(Chose(decision.actor, command.action, command.variant))
        self.dice.tape.clear()
        action.perform(self, decision.actor, command.picks)
        self.advance()
        return self.news

    def concede(self, team: str, reason: str) -> list[Entry]:
        """A side gives up the fight, as a bot does that breaks the rules."""
        if self.outcome is not None:
            raise IllegalCommand("the fight is over")
        self.news = []
        concede(self, team, reason)
        self.advance()
        return self.news

    def advance(self) -> None:
        """Run pending steps until someone must choose."""
        self._decision = None
        turns.advance(self)

    def clone(self) -> Battle:
        twin = Battle.__new__(Battle)
        twin.terms, twin.grid, twin.seed = self.terms, self.grid, self.seed
        twin.rules, twin.teams, twin.units = self.rules, self.teams, self.units
        twin.sheets, twin.initiative, twin.order = self.sheets, self.initiative, self.order
        twin.round, twin.turn, twin.outcome = self.round, self.turn, self.outcome
        twin.waiting, twin.waves, twin.unsettled = self.waiting, self.waves, self.unsettled
        twin.forms, twin._bodies = self.forms, self._bodies
        twin.dice = self.dice.clone()
        twin.health, twin.squares = self.health.copy(), self.squares.copy()
        twin.stores = self.stores.copy()
        twin.pending, twin.news = self.pending.copy(), []
        twin.held, twin.choices, twin.stirred = self.held.copy(), self.choices.copy(), self.stirred.copy()
        twin.seen, twin.memory, twin.fields = self.seen.copy(), self.memory.copy(), self.fields.copy()
        twin.swept, twin.charts = self.swept.copy(), self.charts.copy()
        twin._decision = twin._reach = None
        twin.memo = {}
        return twin

    # Changing it, for rules

    def push(self, *steps: Step) -> None:
        """Have these run next, in the order given."""
        self.pending.extend(reversed(steps))

    def emit(self, event: Event) -> None:
        self.memo.clear()  # Wounds, new turns and changes to the map all come with an event.
        witnesses = self.teams
        if subjects := event.subjects():
            for team in self.teams:
                for who in subjects:
                    if self.units[who].team == team or (who in self.seen[team] and not event.private):
                        break
                else:
                    index = witnesses.index(team)
                    witnesses = witnesses[:index] + witnesses[index + 1 :]
        self.news.append(Entry(event, witnesses))

    def act(self) -> None:
        """Note that the creature whose turn it is has used its action."""
        turn = self.turn
        self.turn = Turn(turn.actor, turn.origin, turn.spent, True, turn.commands)
        self.memo.clear()

    def spend(self, points: int) -> None:
        """Use up movement of the turn in progress."""
        turn = self.turn
        self.turn = Turn(turn.actor, turn.origin, turn.spent + points, turn.acted, turn.commands)
        self.memo.clear()

    def place(self, who: str, square: Square | None) -> None:
        """Set a square and nothing more. Rules use `movement.relocate`, which lets the sides look."""
        if square is None:
            self.squares.pop(who, None)
        else:
            self.squares[who] = square
        self._bodies = None
        self.memo.clear()

    # Components

    def find(self, entity: str, kind: type[C]) -> C | None:
        found: C | None = self.stores.get(kind, _NOTHING).get(entity)
        return found

    def get(self, entity: str, kind: type[C]) -> C:
        """The entity's component, or one with every default."""
        found: C | None = self.stores.get(kind, _NOTHING).get(entity) or _FRESH.get(kind)
        if found is None:
            found = _FRESH[kind] = kind()
        return found

    def all(self, kind: type[C]) -> Mapping[str, C]:
        return self.stores.get(kind, _NOTHING)

    def put(self, entity: str, component: Component) -> None:
        kind = type(component)
        self.stores[kind] = {**self.stores.get(kind, _NOTHING), entity: component}
        self._changed(entity)

    def drop(self, entity: str, kind: type[Component]) -> None:
        if entity in self.stores.get(kind, _NOTHING):
            store = self.stores[kind] = {**self.stores[kind]}
            del store[entity]
            self._changed(entity)

    def _changed(self, entity: str) -> None:
        self.memo.clear()
        self.forms = self.forms.copy()
        self.forms.pop(entity, None)

    def erase(self, entity: str) -> None:
        """Drop all its components."""
        for kind in [kind for kind, store in self.stores.items() if entity in store]:
            self.drop(entity, kind)

    # Asking about it

    def option(self, name: str) -> OptionValue:
        if name in self.terms.options:
            return self.terms.options[name]
        return next(option.default for option in self.rules.options if option.name == name)

    def known(self) -> Battle:
        """Within `Action.perform`: the battle as the actor saw it when choosing, for planning a path."""
        return self.decision.view.known

    def reach(self, who: str) -> Reach:
        """Where it can walk with what is left of this turn. Kept only in a view, which never changes."""
        if self._reach is not None and self._reach.who == who:
            return self._reach
        reach = Reach(self, who)
        if self.dice is NO_DICE:
            self._reach = reach
        return reach

    def name(self, who: str) -> str:
        unit = self.units.get(who)
        return "someone" if unit is None else unit.name

    def standing(self, who: str) -> bool:
        return who in self.squares and who not in self.stores[Down]

    def hostile(self, a: str, b: str) -> bool:
        return self.units[a].team != self.units[b].team

    def enemies(self, who: str) -> list[str]:
        """Those standing on the map."""
        units, down = self.units, self.stores[Down]
        team = units[who].team
        return [other for other in self.squares if units[other].team != team and other not in down]

    def allies(self, who: str) -> list[str]:
        """Those standing on the map, itself aside."""
        units, down = self.units, self.stores[Down]
        team = units[who].team
        return [other for other in self.squares if units[other].team == team and other != who and other not in down]

    def enemies_within(self, who: str, nearest: int, farthest: int, at: Square | None = None) -> list[str]:
        """Standing enemies in that span and in its line of sight, from its square or another."""
        key = "within", who, nearest, farthest, at
        found: list[str] | None = self.memo.get(key)
        if found is None:
            units, down, looks = self.units, self.stores[Down], self.grid.looks
            here, size, team = at or self.squares[who], units[who].size, units[who].team
            found = self.memo[key] = []
            for other, there in self.squares.items():
                them = units[other]
                if them.team != team and other not in down:
                    apart = gap(here, size, there, them.size) or 1
                    if apart == 1 >= nearest and farthest >= 1:
                        found.append(other)
                    elif nearest <= apart <= farthest:
                        (field, body), (their_field, their_body) = looks[here, size], looks[there, them.size]
                        if field & their_body or their_field & body:
                            found.append(other)
        return found.copy()

    def distance(self, a: str, b: str) -> int:
        return gap(self.squares[a], self.units[a].size, self.squares[b], self.units[b].size)

    def in_line(self, a: str, b: str) -> bool:
        """Whether nothing blocks sight between them. Hiding and blindness do not come into it."""
        return self.grid.sees(self.squares[a], self.squares[b], self.units[a].size, self.units[b].size)

    def body(self, who: str) -> tuple[Square, ...]:
        return footprint(self.squares[who], self.units[who].size)

    def bodies(self) -> Mask:
        """The squares that standing creatures fill."""
        if self._bodies is None:
            units, down, near, mask = self.units, self.stores[Down], self.grid.near, 0
            for who, square in self.squares.items():
                if who not in down:
                    mask |= near[square, units[who].size, 0]
            self._bodies = mask
        return self._bodies

    def at(self, square: Square) -> str | None:
        """Who stands there."""
        if square in self.grid and self.bodies() & self.grid.bit(square):
            for who, corner in self.squares.items():
                if not gap(square, 1, corner, self.units[who].size) and self.standing(who):
                    return who
        return None

    def cover(self, attacker: str, target: str, origin: Square | None = None, at: Square | None = None) -> Cover:
        """GR-4, between their squares or two others. Large creatures use their clearest line."""
        grid, squares = self.grid, self.squares
        size, target_size = self.units[attacker].size, self.units[target].size
        others = self.bodies()
        if size == target_size == 1 and (at is None or at == squares.get(target)):
            if origin is None:
                return grid.cover(squares[attacker], squares[target], others)
            if attacker in squares:
                return grid.cover(origin, squares[target], others & ~grid.near[squares[attacker], 1, 0])
        for who, side in ((attacker, size), (target, target_size)):
            if who in squares:
                others &= ~grid.near[squares[who], side, 0]
        origin, at = origin or squares[attacker], at or squares[target]
        if size == target_size == 1:
            return grid.cover(origin, at, others)
        pairs = [(a, b) for a in footprint(origin, size) for b in footprint(at, target_size) if a in grid and b in grid]
        return min((grid.cover(a, b, others) for a, b in pairs if grid.sees(a, b)), default=Cover.HALF)
