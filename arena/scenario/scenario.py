"""A scenario: a fight that can be set up under any of its rulesets."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import attrs

from arena.engine.errors import ArenaError, nearest
from arena.engine.rules.registry import load_ruleset, ruleset_names
from arena.engine.rules.ruleset import Ruleset
from arena.engine.state.setup import OptionValue, Setup, Team
from arena.scenario.creatures import in_order, loads
from arena.scenario.document import ruleset_called, unknown_ruleset
from arena.scenario.plan import Role
from arena.scenario.sheets import Change, read_sheet
from arena.scenario.text import slug


@attrs.define(eq=False, slots=False, kw_only=True)
class Scenario(ABC):
    name: str
    title: str
    brief: str = ""
    teams: tuple[Team, ...]
    roles: tuple[Role, ...] = attrs.field(repr=False)
    changes: tuple[Change, ...] = ()
    listed: tuple[str, ...] = ()
    """The rulesets that it is limited to, if it is."""
    difficulty: Mapping[str, float] = attrs.field(factory=dict)
    """By ruleset, the measured share of fights that an AI wins from the player's side."""
    path: Path | None = None
    shipped: bool = False
    _sheets: dict[tuple[str, str], Any] = attrs.field(factory=dict, init=False, repr=False)

    def __attrs_post_init__(self) -> None:
        known = list(dict.fromkeys(name for role in self.roles for name in _answers_to(role)))
        for change in self.changes:
            if change.who not in known:
                hint = nearest(change.who, known)
                raise ArenaError(f"{change.flag}: {self.name} has no unit or creature {change.who!r}{hint}")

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
        """Raises if a sheet or an option is wrong under that ruleset."""
        name = self.default_ruleset if ruleset is None else ruleset_called(ruleset)
        if name is None:
            raise ArenaError(unknown_ruleset(ruleset or ""))
        if self.listed and name not in self.listed:
            raise ArenaError(f"{self.path or self.name} is not for {name}: its rulesets are {', '.join(self.listed)}")
        return self._set_up(load_ruleset(name), seed, options or {})

    @abstractmethod
    def _set_up(self, rules: Ruleset, seed: int, options: Mapping[str, OptionValue]) -> Setup: ...

    def unplayable(self) -> str:
        lacking = (f"{name} has none for {self._lacking(name)[0].id!r}" for name in self._candidates() if loads(name))
        return f"no ruleset has a sheet for every unit: {'; '.join(lacking)}"

    def _sheet(self, role: Role, rules: Ruleset) -> Any:
        """The same object each time, and for all the units of a creature that nothing has changed."""
        changes = [one for one in self.changes if one.who in _answers_to(role) and one.ruleset in (None, rules.name)]
        if role.creature and rules.name not in role.own and not (changes and role.layers(rules.name)):
            return role.creature.sheet(rules.name)
        key = (rules.name, f"{role.index} {role.id}")
        if key not in self._sheets:
            self._sheets[key] = read_sheet(rules, role.layers(rules.name), changes)
        return self._sheets[key]

    def _candidates(self) -> Sequence[str]:
        """A unit that has no creature rules out all but its own tables, without any being loaded."""
        names = in_order([*ruleset_names(), *(name for role in self.roles for name in role.own)])
        loners = [role for role in self.roles if role.creature is None and not role.lost]
        return [name for name in names if all(name in role.own for role in loners if role.present(name))] or names

    def _offered(self) -> Iterator[str]:
        if self.listed:
            return iter(self.listed)
        return (name for name in self._candidates() if loads(name) and not self._lacking(name))

    def _lacking(self, ruleset: str) -> list[Role]:
        return [role for role in self.roles if role.present(ruleset) and not role.lost and not role.layers(ruleset)]


def _answers_to(role: Role) -> tuple[str, ...]:
    return (slug(role.id), role.creature.name) if role.creature else (slug(role.id),)
