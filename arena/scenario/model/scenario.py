"""The base of scenario files and matchups."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import attrs

from arena.engine.errors import ArenaError, nearest
from arena.engine.rules.registry import load_ruleset, ruleset_names
from arena.engine.rules.ruleset import Ruleset
from arena.engine.state.setup import Setup
from arena.engine.state.terms import OptionValue, Team
from arena.scenario.model.creature import ruleset_loads, sorted_rulesets
from arena.scenario.model.sheets import Override, read_sheet
from arena.scenario.model.specs import UnitSpec
from arena.scenario.text import slug
from arena.scenario.toml.document import find_ruleset, unknown_ruleset


@attrs.define(eq=False, slots=False, kw_only=True)
class Scenario(ABC):
    """A fight that can be set up under any of its rulesets."""

    name: str
    title: str
    brief: str = ""
    teams: tuple[Team, ...]
    units: tuple[UnitSpec, ...] = attrs.field(repr=False)
    forms: tuple[UnitSpec, ...] = attrs.field(default=(), repr=False)
    """What its triggers turn units into."""
    overrides: tuple[Override, ...] = ()
    listed: tuple[str, ...] = ()
    """The rulesets that it is limited to, if it is."""
    difficulty: Mapping[str, float] = attrs.field(factory=dict)
    """By ruleset, the measured share of fights that an AI wins from the player's side."""
    path: Path | None = None
    shipped: bool = False
    _sheets: dict[tuple[str, UnitSpec], Any] = attrs.field(factory=dict, init=False, repr=False)

    def __attrs_post_init__(self) -> None:
        known = list(dict.fromkeys(name for unit in self.units + self.forms for name in _names_of(unit)))
        for override in self.overrides:
            if override.who not in known:
                hint = nearest(override.who, known)
                raise ArenaError(f"{override.flag}: {self.name} has no unit or creature {override.who!r}{hint}")

    @cached_property
    def rulesets(self) -> tuple[str, ...]:
        """Those that it offers. Unless it lists them, finding out loads every ruleset."""
        return tuple(self._offered())

    @cached_property
    def default_ruleset(self) -> str:
        for ruleset in self._offered():
            return ruleset
        raise ArenaError(f"{self.path or self.name}: {self.unplayable()}")

    def setup(
        self, ruleset: str | None = None, *, seed: int = 0, options: Mapping[str, OptionValue] | None = None
    ) -> Setup:
        """The fight under a ruleset. Raises if a sheet or an option is wrong under it."""
        name = self.default_ruleset if ruleset is None else find_ruleset(ruleset)
        if name is None:
            raise ArenaError(unknown_ruleset(ruleset or ""))
        if self.listed and name not in self.listed:
            raise ArenaError(f"{self.path or self.name} is not for {name}: its rulesets are {', '.join(self.listed)}")
        return self._set_up(load_ruleset(name), seed, options or {})

    @abstractmethod
    def _set_up(self, rules: Ruleset, seed: int, options: Mapping[str, OptionValue]) -> Setup: ...

    def unplayable(self) -> str:
        """The message for a scenario that offers no ruleset."""
        loaded = filter(ruleset_loads, self._candidates())
        lacking = (f"{name} has none for {self._lacking(name)[0].id!r}" for name in loaded)
        return f"no ruleset has a sheet for every unit: {'; '.join(lacking)}"

    def _sheet(self, unit: UnitSpec, rules: Ruleset) -> Any:
        """The same object each time, and for all the units of a creature that nothing has changed."""
        overrides = [one for one in self.overrides if one.who in _names_of(unit) and one.ruleset in (None, rules.name)]
        if unit.creature and rules.name not in unit.own and not (overrides and unit.layers(rules.name)):
            return unit.creature.sheet(rules.name)
        key = (rules.name, unit)
        if key not in self._sheets:
            self._sheets[key] = read_sheet(rules, unit.layers(rules.name), overrides)
        return self._sheets[key]

    def _candidates(self) -> Sequence[str]:
        """A unit that has no creature rules out all but its own tables, without any being loaded."""
        names = sorted_rulesets([*ruleset_names(), *(name for unit in self.units for name in unit.own)])
        loners = [unit for unit in self.units if unit.creature is None and not unit.unresolved]
        return [name for name in names if all(name in unit.own for unit in loners if unit.present(name))] or names

    def _offered(self) -> Iterator[str]:
        if self.listed:
            return iter(self.listed)
        return (name for name in self._candidates() if ruleset_loads(name) and not self._lacking(name))

    def _lacking(self, ruleset: str) -> list[UnitSpec]:
        present = [unit for unit in self.units + self.forms if unit.present(ruleset)]
        return [unit for unit in present if not unit.unresolved and not unit.layers(ruleset)]


def _names_of(unit: UnitSpec) -> tuple[str, ...]:
    who = slug(unit.form_of or unit.id)
    return (who, unit.creature.name) if unit.creature else (who,)
