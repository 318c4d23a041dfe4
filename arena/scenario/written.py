"""A scenario from a file, under one ruleset at a time."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import attrs

from arena.engine import schema
from arena.engine.map.squares import footprint
from arena.engine.rules.ruleset import Ruleset
from arena.engine.state.components import Prop, PropKind
from arena.engine.state.setup import OptionValue, Placed, Recruit, Setup, Terms
from arena.scenario.complaints import MOST_COMPLAINTS, Complaint, Refused, refuse
from arena.scenario.house_rules import house_rules
from arena.scenario.labels import christen
from arena.scenario.placement import Body, misplaced
from arena.scenario.places import is_shipped
from arena.scenario.plan import Plan, Role
from arena.scenario.scenario import Scenario
from arena.scenario.sheets import Change
from arena.scenario.sides import absences
from arena.scenario.text import plain


@attrs.define(eq=False, slots=False, kw_only=True)
class Written(Scenario):
    plan: Plan = attrs.field(repr=False)
    _setups: dict[str, Setup] = attrs.field(factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, plan: Plan, changes: Sequence[Change] = ()) -> Self:
        path = Path(plan.document.source)
        return cls(
            name=plain(path.stem),
            title=plan.entry.name or plain(path.stem),
            brief=plan.entry.brief,
            teams=plan.teams,
            roles=plan.roles,
            changes=tuple(changes),
            listed=plan.rulesets,
            difficulty=plan.difficulty,
            path=path,
            shipped=is_shipped(path),
            plan=plan,
        )

    def faults(self, rules: Ruleset, offered: bool = True) -> list[Complaint]:
        """All that is wrong under a ruleset. Of one that is not offered, only the tables written for it are read."""
        plan, found = self.plan, list[Complaint]()
        present = [role for role in self.roles if role.present(rules.name)]
        bodies = []
        for role in self.roles:
            with _noting(found):
                if (
                    role.lost
                    or len(found) > MOST_COMPLAINTS
                    or not (rules.name in role.own or (offered and role in present))
                ):
                    continue
                build = rules.build(self._sheet_or_complaint(role, rules))
                bodies += [Body.of(role, build.size, build.flying, rules.name)] if role in present else []
        with _noting(found):
            house_rules(rules, plan.options.get(rules.name), {})
        found += self._prop_faults(rules)
        if offered:
            found += misplaced(plan, bodies, rules.name)
            if len(present) < len(self.roles) and not any(absences(plan, self.roles)):
                found += absences(plan, present, f" under {rules.name}")
        return found

    def _set_up(self, rules: Ruleset, seed: int, options: Mapping[str, OptionValue]) -> Setup:
        if rules.name not in self._setups:
            refuse(self.faults(rules))
            self._setups[rules.name] = self._resolve(rules)
        setup = self._setups[rules.name]
        if not options:
            return setup
        chosen = house_rules(rules, self.plan.options.get(rules.name), options)
        return attrs.evolve(setup, terms=attrs.evolve(setup.terms, options=chosen))

    def _resolve(self, rules: Ruleset) -> Setup:
        plan, entry = self.plan, self.plan.entry
        roles = [role for role in self.roles if role.present(rules.name)]
        recruits = tuple(
            Recruit(
                role.id,
                name,
                label,
                role.team,
                role.square,
                self._sheet(role, rules),
                role.creature.name if role.creature else "",
                role.arrives,
            )
            for role, (name, label) in zip(roles, christen(roles, self.teams), strict=True)
            if role.square
        )
        props = tuple(
            Placed(
                one.id,
                Prop(PropKind.FIXTURE, one.name, one.glyph, footprint(one.square, one.size)),
                schema.read(rules.prop_sheet, one.own[rules.name].table),
            )
            for one in plan.fixtures
            if rules.name in one.own and rules.prop_sheet and one.square
        )
        options = house_rules(rules, plan.options.get(rules.name), {})
        terms = Terms(self.title, rules.name, self.teams, self.brief, options, entry.round_limit, entry.sight)
        return Setup(terms, plan.rows, recruits, props)

    def _sheet_or_complaint(self, role: Role, rules: Ruleset) -> Any:
        if role.layers(rules.name):
            return self._sheet(role, rules)
        cause = role.creature.lacks(rules.name) if role.creature else f"has no [units.{rules.name}] table"
        raise Refused([self.plan.document.complaint(("units", role.index), cause)])

    def _prop_faults(self, rules: Ruleset) -> Iterator[Complaint]:
        complaint = self.plan.document.complaint
        for layer in (one.own[rules.name] for one in self.plan.fixtures if rules.name in one.own):
            if rules.prop_sheet is None:
                yield complaint(layer.place, f"{rules.name} has no props")
                continue
            try:
                schema.read(rules.prop_sheet, layer.table)
            except schema.Faults as error:
                yield from (complaint((*layer.place, *fault.place), fault.cause) for fault in error.faults)


@contextmanager
def _noting(found: list[Complaint]) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        found += [complaint for complaint in error.complaints if complaint not in found]
