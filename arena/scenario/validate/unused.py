"""Finds keys of a scenario file that are allowed, but can have no effect."""

from collections.abc import Iterator, Mapping, Sequence

from arena.engine.schema import Place
from arena.scenario.model.specs import ScenarioSpec


def unused_keys(spec: ScenarioSpec, rulesets: Sequence[str]) -> Iterator[tuple[Place, str]]:
    """Each with why, given the rulesets that the scenario offers."""
    tables: dict[Place, Mapping[str, object]] = {("options",): spec.options, ("difficulty",): spec.difficulty}
    tables |= {prop.place: prop.own for prop in spec.props} | {one.place: one.own for one in spec.units + spec.forms}
    for place, table in tables.items():
        for ruleset in (ruleset for ruleset in table if ruleset not in rulesets):
            yield (*place, ruleset), f"is never used: the scenario is played only under {', '.join(rulesets)}"
    for unit in spec.units:
        if not any(map(unit.present, rulesets)):
            yield (*unit.place, "rulesets"), "names none that the scenario is played under, so it is never there"
        for ruleset in (ruleset for ruleset in unit.own if ruleset in rulesets and not unit.present(ruleset)):
            yield (*unit.place, ruleset), f"is never used: the unit is there only under {', '.join(unit.rulesets)}"
        if unit.arrives > spec.table.round_limit:
            yield (*unit.place, "arrives"), f"is past the round_limit of {spec.table.round_limit}, so it never does"
