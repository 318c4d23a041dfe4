"""Creatures, and the roster of shipped ones."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import attrs

from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset, ruleset_names
from arena.engine.state.triggers import WarnedAttack
from arena.scenario.model.sheets import read_sheet
from arena.scenario.toml.document import Document, SheetLayer

FIRST_RULESET = "dragoncry"


@attrs.frozen(eq=False)
class CreatureSpec:
    """A kind of creature: its names, and its sheet under each ruleset."""

    name: str
    """What files and matchups call it: `giant-rat`."""
    title: str
    """What the log calls it: `giant rat`."""
    about: str = ""
    glyph: str = ""
    hero: bool = False
    might: float = 0.0
    """What it adds to a side; 0 if nobody has said."""
    variant_of: str = ""
    path: Path | None = None
    """None if it is shipped."""
    own: Mapping[str, SheetLayer] = attrs.field(factory=dict, repr=False)
    base: CreatureSpec | None = attrs.field(default=None, repr=False)
    """What it is `based_on`."""
    hidden: CreatureSpec | None = attrs.field(default=None, repr=False)
    """The creature of the same name that it takes the place of, under the rulesets that it has a sheet for."""
    warned_attacks: tuple[WarnedAttack, ...] = ()
    _sheets: dict[str, Any] = attrs.field(factory=dict, init=False, repr=False)

    @property
    def rulesets(self) -> tuple[str, ...]:
        """Those that it has a sheet for. This loads them all."""
        return tuple(name for name in working_rulesets() if self.layers(name))

    def layers(self, ruleset: str) -> tuple[SheetLayer, ...]:
        """The tables that make up its sheet, the most basic first."""
        if self.path is None:
            table = load_ruleset(ruleset).bestiary.get(self.name)
            return () if table is None else (SheetLayer(Document(f"the shipped {self.name}"), (ruleset,), table),)
        layers = self.base.layers(ruleset) if self.base else ()
        if ruleset in self.own:
            return (*layers, self.own[ruleset])
        return layers or (self.hidden.layers(ruleset) if self.hidden else ())

    def sheet(self, ruleset: str) -> Any:
        """Always the same object, so that what rulesets cache by sheet serves every fight."""
        if ruleset not in self._sheets:
            layers = self.layers(ruleset)
            if not layers:
                raise ArenaError(self.lacks(ruleset))
            self._sheets[ruleset] = read_sheet(load_ruleset(ruleset), layers)
        return self._sheets[ruleset]

    def lacks(self, ruleset: str) -> str:
        """The message for a ruleset that it has no sheet for."""
        return f"the creature {self.name!r} has no sheet for {ruleset}, only for {', '.join(self.rulesets) or 'none'}"


def sorted_rulesets(rulesets: list[str]) -> list[str]:
    """The default ruleset first, then the rest by name."""
    return sorted(dict.fromkeys(rulesets), key=lambda name: (name != FIRST_RULESET, name))


def ruleset_loads(ruleset: str) -> bool:
    """Whether a ruleset can be loaded. A broken plug-in must not stop the others."""
    with suppress(ArenaError):
        load_ruleset(ruleset)
        return True
    return False


def working_rulesets() -> list[str]:
    return [name for name in sorted_rulesets(ruleset_names()) if ruleset_loads(name)]


@cache
def roster() -> Mapping[str, CreatureSpec]:
    """The creatures that every shipped ruleset has a sheet for."""
    entries = tomllib.loads(Path(__file__).with_name("roster.toml").read_text("utf-8"))
    return {key: CreatureSpec(key, one.get("variant_of", key).replace("-", " "), **one) for key, one in entries.items()}


def extra_creatures() -> list[str]:
    """Creatures that some ruleset ships besides the roster's. This loads every ruleset."""
    names = (name for ruleset in working_rulesets() for name in load_ruleset(ruleset).bestiary)
    return [name for name in dict.fromkeys(names) if name not in roster()]
