"""A scenario that was read from a file."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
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
from arena.scenario.toml.document import SheetLayer
from arena.scenario.validate.placement import placement_errors
from arena.scenario.validate.structure import missing_units


@attrs.define(eq=False, slots=False, kw_only=True)
class FileScenario(Scenario):
    """Checks a file's spec under a ruleset, and turns it into that ruleset's setup."""

    spec: ScenarioSpec = attrs.field(repr=False)
    _setups: dict[str, Setup] = attrs.field(factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, spec: ScenarioSpec, overrides: Sequence[Override] = ()) -> Self:
        path = spec.document.path
        return cls(
            name=plain(path.stem),
            title=spec.table.name or plain(path.stem),
            brief=spec.table.brief,
            teams=spec.teams,
            units=spec.units,
            forms=spec.forms,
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
        builds = {}
        for unit in self.units + self.forms:
            played = offered and unit.present(rules.name)
            if not unit.unresolved and len(found) <= MAX_ERRORS and (played or rules.name in unit.own):
                with _collecting(found):
                    builds[unit] = rules.build(self._required_sheet(unit, rules))
        with _collecting(found):
            house_rules(rules, spec.options.get(rules.name), {})
        for layer in (one.own[rules.name] for one in spec.props if rules.name in one.own):
            with _collecting(found):
                self._prop_sheet(layer, rules)
        if offered:
            found += placement_errors(spec, {unit: builds[unit] for unit in present if unit in builds}, rules.name)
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
        named = dict(zip((unit.id for unit in units), names_and_labels(units, self.teams), strict=True))
        recruits, reserves = list[Recruit](), list[Recruit]()
        for unit in [*units, *(form for form in self.forms if form.present(rules.name))]:
            name, label = named[unit.form_of or unit.id]
            name = unit.name if unit.form_of and unit.name else name
            recruit = unit.recruit(name, label, unit.square or (0, 0), self._sheet(unit, rules))
            (reserves if unit.reserve else recruits).append(recruit)
        props = tuple(
            Placed(
                one.id,
                Prop(PropKind.FIXTURE, one.name, one.glyph, footprint(one.square, one.size), health=one.health),
                self._prop_sheet(one.own[rules.name], rules) if rules.name in one.own else None,
            )
            for one in spec.props
            if one.present(rules.name) and one.square
        )
        options = house_rules(rules, spec.options.get(rules.name), {})
        terms = Terms(self.title, rules.name, self.teams, self.brief, options, entry.round_limit, entry.sight)
        terms = attrs.evolve(terms, ground_acts=entry.format > 1, theme=entry.theme or "")
        return Setup(terms, spec.rows, tuple(recruits), props, spec.triggers, tuple(reserves))

    def _required_sheet(self, unit: UnitSpec, rules: Ruleset) -> Any:
        if unit.layers(rules.name):
            return self._sheet(unit, rules)
        cause = unit.creature.lacks(rules.name) if unit.creature else f"has no [units.{rules.name}] table"
        raise ValidationError([self.spec.document.error_at(unit.place, cause)])

    def _prop_sheet(self, layer: SheetLayer, rules: Ruleset) -> Any:
        if rules.prop_sheet is None:
            raise ValidationError([layer.error_at((), f"{rules.name} has no props")])
        try:
            return schema.read(rules.prop_sheet, layer.table)
        except schema.Faults as error:
            raise ValidationError(layer.error_at(fault.place, fault.cause) for fault in error.faults) from None


@contextmanager
def _collecting(found: list[Diagnostic]) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        found += [one for one in error.errors if one not in found]
