"""The checks of a scenario file that hold under every ruleset."""

from arena.engine.schema import Place
from arena.scenario.model.specs import ScenarioSpec
from arena.scenario.validate.placement import Placement, placement_errors
from arena.scenario.validate.teams import check_teams


def check_structure(spec: ScenarioSpec) -> ScenarioSpec:
    """Add the errors of its ids, teams and squares to its document, and give it back."""
    _check_ids(spec)
    check_teams(spec)
    # Size and flight depend on the ruleset, so here every unit is as easy to place as can be.
    spec.document.errors += placement_errors(spec, [Placement.of(unit, 1, flying=True) for unit in spec.units])
    return spec


def _check_ids(spec: ScenarioSpec) -> None:
    first: dict[str, Place] = {}
    named = [(unit.id, ("units", unit.index)) for unit in spec.units]
    for who, place in [*named, *((prop.id, ("props", prop.index)) for prop in spec.props)]:
        if who and first.setdefault(who, place) != place:
            line = spec.document.line((*first[who], "id"))
            spec.document.add_error((*place, "id"), f"is repeated; see also line {line}" if line else "is repeated")
