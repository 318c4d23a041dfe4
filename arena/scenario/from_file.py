"""A scenario that was read from a file."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import attrs

from arena.engine import schema
from arena.engine.map.squares import footprint
from arena.engine.rules.ruleset import Ruleset
from arena.engine.state.components import Prop, PropKind
from arena.engine.state.setup import Placed, Recruit, Setup
from arena.engine.state.terms import OptionValue, Terms
from arena.scenario.errors import Diagnostic, ValidationError, raise_if_any
from arena.scenario.limits import MAX_ERRORS
from arena.scenario.model.house_rules import house_rules
from arena.scenario.model.labels import names_and_labels
from arena.scenario.model.scenario import Scenario
from arena.scenario.model.sheets import Override
from arena.scenario.model.specs import ScenarioSpec, UnitSpec
from arena.scenario.paths import is_shipped
from arena.scenario.text import plain
from arena.scenario.validate.placement import Placement, placement_errors
from arena.scenario.validate.teams import missing_units


@attrs.define(eq=False, slots=False, kw_only=True)
class FileScenario(Scenario):
    """Checks a file's spec under a ruleset, and turns it into that ruleset's setup."""

    spec: ScenarioSpec = attrs.field(repr=False)
    _setups: dict[str, Setup] = attrs.field(factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, spec: ScenarioSpec, overrides: Sequence[Override] = ()) -> Self:
        path = Path(spec.document.source)
        return cls(
            name=plain(path.stem),
            title=spec.table.name or plain(path.stem),
            brief=spec.table.brief,
            teams=spec.teams,
            units=spec.units,
            overrides=tuple(overrides),
            listed=spec.rulesets,
            difficulty=spec.difficulty,
            path=path,
            shipped=is_shipped(path),
            spec=spec,
        )

    def errors(self, rules: Ruleset, offered: bool = True) -> list[Diagnostic]:
        """The errors under a ruleset. If it is not offered, only the tables written for it are read."""
        spec, found = self.spec, list[Diagnostic]()
        present = [unit for unit in self.units if unit.present(rules.name)]
        placements = []
        for unit in self.units:
            with _collecting(found):
                if (
                    unit.unresolved
                    or len(found) > MAX_ERRORS
                    or not (rules.name in unit.own or (offered and unit in present))
                ):
                    continue
                build = rules.build(self._required_sheet(unit, rules))
                placements += [Placement.of(unit, build.size, build.flying, rules.name)] if unit in present else []
        with _collecting(found):
            house_rules(rules, spec.options.get(rules.name), {})
        found += self._prop_errors(rules)
        if offered:
            found += placement_errors(spec, placements, rules.name)
            if len(present) < len(self.units) and not any(missing_units(spec, self.units)):
                found += missing_units(spec, present, f" under {rules.name}")
        return found

    def _set_up(self, rules: Ruleset, seed: int, options: Mapping[str, OptionValue]) -> Setup:
        if rules.name not in self._setups:
            raise_if_any(self.errors(rules))
            self._setups[rules.name] = self._resolve(rules)
        setup = self._setups[rules.name]
        if not options:
            return setup
        chosen = house_rules(rules, self.spec.options.get(rules.name), options)
        return attrs.evolve(setup, terms=attrs.evolve(setup.terms, options=chosen))

    def _resolve(self, rules: Ruleset) -> Setup:
        spec, entry = self.spec, self.spec.table
        units = [unit for unit in self.units if unit.present(rules.name)]
        recruits = tuple(
            Recruit(
                unit.id,
                name,
                label,
                unit.team,
                unit.square,
                self._sheet(unit, rules),
                unit.creature.name if unit.creature else "",
                unit.arrives,
            )
            for unit, (name, label) in zip(units, names_and_labels(units, self.teams), strict=True)
            if unit.square
        )
        props = tuple(
            Placed(
                one.id,
                Prop(PropKind.FIXTURE, one.name, one.glyph, footprint(one.square, one.size)),
                schema.read(rules.prop_sheet, one.own[rules.name].table),
            )
            for one in spec.props
            if rules.name in one.own and rules.prop_sheet and one.square
        )
        options = house_rules(rules, spec.options.get(rules.name), {})
        terms = Terms(self.title, rules.name, self.teams, self.brief, options, entry.round_limit, entry.sight)
        return Setup(terms, spec.rows, recruits, props)

    def _required_sheet(self, unit: UnitSpec, rules: Ruleset) -> Any:
        if unit.layers(rules.name):
            return self._sheet(unit, rules)
        cause = unit.creature.lacks(rules.name) if unit.creature else f"has no [units.{rules.name}] table"
        raise ValidationError([self.spec.document.error_at(("units", unit.index), cause)])

    def _prop_errors(self, rules: Ruleset) -> Iterator[Diagnostic]:
        error_at = self.spec.document.error_at
        for layer in (one.own[rules.name] for one in self.spec.props if rules.name in one.own):
            if rules.prop_sheet is None:
                yield error_at(layer.place, f"{rules.name} has no props")
                continue
            try:
                schema.read(rules.prop_sheet, layer.table)
            except schema.Faults as error:
                yield from (error_at((*layer.place, *fault.place), fault.cause) for fault in error.faults)


@contextmanager
def _collecting(found: list[Diagnostic]) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        found += [one for one in error.errors if one not in found]
