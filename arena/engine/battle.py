"""A fight in progress: always either over or waiting on one decision."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar, cast

from arena.engine import turns
from arena.engine.actions import Command
from arena.engine.components import Blind, Component, Down, Health, Hidden, Out, Outcome, Prop, Sighting, Turn
from arena.engine.conditions import Conditions
from arena.engine.decision import Decision
from arena.engine.dice import NO_DICE, Dice, derive_seed
from arena.engine.errors import IllegalCommand
from arena.engine.events import Chose, Entry, Event
from arena.engine.grid import Grid
from arena.engine.knowledge import known_to
from arena.engine.masks import Mask, Memo
from arena.engine.objectives import concede
from arena.engine.placement import Placement
from arena.engine.reach import Reach
from arena.engine.registry import load_ruleset
from arena.engine.setup import OptionValue, Recruit, Terms
from arena.engine.squares import Square
from arena.engine.steps import Ask, Reaction, Step
from arena.engine.view import View

C = TypeVar("C", bound=Component)
_NOTHING: Mapping[str, Any] = {}
_ALWAYS_STORED = (Down, Out, Hidden, Blind, Prop, Conditions)
"""Asked for so often that the engine reads their stores directly."""
_FRESH: Memo[type, Any] = Memo(lambda kind: kind(), 1000)
_chose = lru_cache(maxsize=2048)(Chose)
_side_seed = lru_cache(maxsize=64)(derive_seed)


class Battle(Placement):
    """Entities are ids, and all that is known of them is frozen values in dicts, so a clone is a few copies.

    Whatever is typed as a Mapping is replaced, never changed in place, and clones share it.
    """

    __slots__ = (
        *("terms", "dice", "seed", "rules", "teams", "sheets", "health", "initiative", "order", "round", "turn"),
        *("pending", "waiting", "waves", "held", "choices", "stirred", "outcome", "unsettled", "news", "seen"),
        *("memory", "fields", "swept", "charts", "memo", "forms", "_decision", "_reach"),
    )

    def __init__(self, terms: Terms, grid: Grid, dice: Dice, seed: int = 0) -> None:
        self.terms, self.grid, self.dice, self.seed = terms, grid, dice, seed
        self.rules = load_ruleset(terms.ruleset)
        self.teams = tuple(team.name for team in terms.teams)
        self.units, self.squares, self.layout = {}, {}, {}
        self.sheets: Mapping[str, Any] = {}
        self.health: dict[str, Health] = {}
        self.stores = dict.fromkeys(_ALWAYS_STORED, _NOTHING)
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
        self.emit(_chose(decision.actor, command.action, command.variant))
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
        if self._decision is not None:
            # A view and its reach refer to each other. Parted, they are freed at once, which keeps memory warm.
            self._decision.view.known._reach = None
        self._decision = None
        turns.advance(self)

    def clone(self) -> Battle:
        twin = Battle.__new__(Battle)
        twin.terms, twin.grid, twin.seed = self.terms, self.grid, self.seed
        twin.rules, twin.teams, twin.units = self.rules, self.teams, self.units
        twin.sheets, twin.initiative, twin.order = self.sheets, self.initiative, self.order
        twin.round, twin.turn, twin.outcome = self.round, self.turn, self.outcome
        twin.waiting, twin.waves, twin.unsettled = self.waiting, self.waves, self.unsettled
        twin.forms, twin.layout = self.forms, self.layout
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
            for team, seen in self.seen.items():
                if event.private or not seen.issuperset(subjects):
                    for who in subjects:
                        if self.units[who].team == team:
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
        team, before = self.units[who].team, self.layout
        self.layout = {team: before[team]} if team in before else {}  # Its enemies are where they were.
        self.memo.clear()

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
        self.memo.clear()
        if kind is Down:
            self.layout = {}
        self.forms = self.forms.copy()
        self.forms.pop(entity, None)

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
