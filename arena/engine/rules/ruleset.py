"""What a ruleset supplies. The engine, the AIs and the screen know rulesets only through this."""

import sys
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, ClassVar, Literal

import attrs

from arena.engine import schema
from arena.engine.actions.action import Action
from arena.engine.actions.forecast import Forecast
from arena.engine.dice.rolling import Dice
from arena.engine.errors import ArenaError
from arena.engine.features.rockfalls import FALLING_ROCKS
from arena.engine.map.squares import Square
from arena.engine.map.terrain import Cover
from arena.engine.state.battle import Battle, Step
from arena.engine.state.components import Component, Condition
from arena.engine.state.summaries import Build, Gauge, Menace, Movement, Risk, Tag
from arena.engine.state.terms import OptionValue
from arena.engine.vocabulary import Vocabulary


@attrs.frozen
class Option:
    """A house rule."""

    name: str
    help: str
    default: OptionValue
    choices: tuple[OptionValue, ...] = (False, True)


@attrs.frozen
class Improvement:
    """Something that a hero can gain between the fights of a campaign."""

    kind: Literal["gear", "training"]
    name: str
    help: str
    sheet: Any
    """The hero's sheet with it."""
    cost: int = 0
    """In the hero's `Ruleset.experience`."""


class Ruleset(ABC):
    """Stateless: all that changes lives in the battle. Registered under the entry point group `arena.rulesets`."""

    name: ClassVar[str]
    summary: ClassVar[str]
    """One line."""
    card: ClassVar[tuple[str, ...]] = ()
    """A few short points on what is different, for someone about to play it for the first time."""
    sheet: ClassVar[type]
    """A frozen attrs class with `eq=False`, so that caches key on it by identity. Read by `schema.read`."""
    prop_sheet: ClassVar[type[Component] | None] = None
    """What a scenario's `[props.NAME]` table is read as. Without one, the props are left out."""
    options: ClassVar[tuple[Option, ...]] = ()
    action_ids: ClassVar[tuple[str, ...]] = ()
    """Every id that it can offer, besides the engine's `move`, `leave`, `end` and `pass`."""
    later_action_ids: ClassVar[tuple[str, ...]] = ()
    """Ids that it has gained since a release. Listed here, they leave the shapes of `arena.env` as they were."""
    vocabulary: Vocabulary = Vocabulary()
    """How it plays the hazards, checks, statuses and damage that shared code asks for."""

    # Sheets and texts

    @cached_property
    def defaults(self) -> Mapping[str, OptionValue]:
        return {option.name: option.default for option in self.options}

    @cached_property
    def folder(self) -> Path:
        return Path(sys.modules[type(self).__module__].__file__ or "").parent

    @cached_property
    def bestiary(self) -> Mapping[str, Mapping[str, Any]]:
        """Its sheets for creatures, by name, unread: `bestiary.toml` beside its module.

        A sheet there can be `based_on` one above it, and then gives only the keys that differ.
        """
        path = self.folder / "bestiary.toml"
        sheets: dict[str, Mapping[str, Any]] = {}
        try:
            tables = tomllib.loads(path.read_text("utf-8-sig") if path.exists() else "")
        except (OSError, ValueError) as error:
            raise ArenaError(f"{path}: {error}") from error
        for name, sheet in tables.items():
            if not isinstance(sheet, dict):
                raise ArenaError(f"{path}: {name!r} is not a table of stats")
            base = sheet.pop("based_on", None)
            if base is not None and str(base) not in sheets:
                raise ArenaError(f"{path}: {name!r} is based on {base!r}, which is not above it")
            sheets[name] = sheet if base is None else {**sheets[str(base)], **sheet}
        return sheets

    def bestiary_sheet(self, creature: str) -> Any:
        """The sheet of a creature in its own bestiary, as for summoning one."""
        return _read_sheet(self, creature)

    @cached_property
    def rulebook(self) -> str:
        """Markdown in which each rule starts with its number in bold: `rulebook.md` beside its module."""
        path = self.folder / "rulebook.md"
        return path.read_text("utf-8") if path.exists() else f"# {self.name}\n\n{self.summary}\n"

    @abstractmethod
    def build(self, sheet: Any) -> Build: ...

    @abstractmethod
    def describe(self, sheet: Any) -> Iterable[tuple[str, str]]:
        """A sheet as headings and their text."""

    def describe_prop(self, sheet: Any) -> str:
        """A `prop_sheet` in a sentence."""
        return ""

    def unsupported(self, sheet: Any) -> Sequence[str]:
        """What the sheet mentions but the rules do not play."""
        return ()

    def improvements(self, sheet: Any) -> Iterable[Improvement]:
        return ()

    def experience(self, battle: Battle, who: str) -> int:
        """What it has earned in this fight, to spend on improvements that have a cost."""
        return 0

    def opening_distance(self, options: Mapping[str, OptionValue], landscape: str, dice: Dice) -> int | None:
        """Squares between the sides on a generated map, if the rules have a say in it."""
        return None

    # Turns

    @abstractmethod
    def initiative(self, battle: Battle, who: str) -> tuple[int, ...]:
        """Highest first. The engine rolls off ties."""

    def begin(self, battle: Battle) -> None:
        """Once, with everyone placed and before anyone looks: surprise and hiding."""
        return

    def start_turn(self, battle: Battle, who: str) -> bool:
        """Upkeep, also for a creature that is down. False if it loses the turn."""
        return True

    @abstractmethod
    def actions(self, battle: Battle, actor: str) -> Sequence[Action]:
        """All that it could do in its turn, blocked or not, its plainest attack first."""

    def turn_spent(self, battle: Battle, actor: str) -> bool:
        """Whether the turn ends by itself. Never after a mere move, which the player may take back."""
        return battle.turn.acted and self.movement(battle, actor).points <= 0

    def end_turn(self, battle: Battle, who: str) -> None:
        """After every turn of a creature still on the map, lost turns too."""
        return

    def condition_ended(self, battle: Battle, who: str, condition: Condition) -> None:
        return

    def left(self, battle: Battle, who: str, source: str | None) -> None:
        """A creature has just left the map, in whatever way: end its holds, spells and the like."""
        return

    def will_rise(self, battle: Battle, who: str) -> bool:
        """Whether a creature that is down will get up by itself, so that neither it nor its side is beaten yet."""
        return False

    # Movement

    @abstractmethod
    def movement(self, battle: Battle, actor: str) -> Movement:
        """From `battle.turn`, where the engine counts the points spent."""

    def step_risk(self, battle: Battle, who: str, origin: Square, to: Square) -> Risk | None:
        """What enemies can do about this step. Asked only for steps that start within 4 squares of one."""
        return None

    @cached_property
    def has_step_risks(self) -> bool:
        return type(self).step_risk is not Ruleset.step_risk

    def move_forecast(self, battle: Battle, actor: str, to: Square, cost: int) -> Forecast | None:
        """What having moved there does to the actor's attack and defence, if anything."""
        return None

    def before_step(self, battle: Battle, who: str, to: Square) -> Sequence[Step]:
        """What interrupts a step before it is taken."""
        return ()

    def permit_step(self, battle: Battle, who: str, to: Square) -> bool:
        """The last word on a step, which may take a roll. False ends the move."""
        return True

    def after_step(self, battle: Battle, who: str, origin: Square) -> Sequence[Step]:
        """What a step sets off."""
        return ()

    def displaced(self, battle: Battle, who: str) -> None:
        """It was moved without walking."""
        return

    def rockfall(self, battle: Battle, who: str) -> None:
        """It has sprung one (GR-6)."""
        self.vocabulary.suffer(battle, who, FALLING_ROCKS)

    # What players are told

    @abstractmethod
    def menace(self, battle: Battle, who: str) -> Menace: ...

    @abstractmethod
    def threat(self, battle: Battle, attacker: str, target: str, distance: int, cover: Cover) -> float:
        """Expected damage of a fresh turn's plain attacks at that distance, or 0 out of range.

        It allows for conditions, stances and gear, but reads no squares: either creature may have
        none. The AIs call it more than anything else, so cache it by its numbers.
        """

    def gauges(self, battle: Battle, who: str) -> Iterable[Gauge]:
        return ()

    def tags(self, battle: Battle, who: str) -> Iterable[Tag]:
        """Besides its timed conditions, which the engine shows."""
        return ()


@lru_cache(maxsize=256)
def _read_sheet(rules: Ruleset, creature: str) -> Any:
    """One object for each creature, since the rules' caches know a sheet by its identity."""
    return schema.read(rules.sheet, rules.bestiary[creature])
