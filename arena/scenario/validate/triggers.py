"""Checks that what a trigger names exists, and that something can set it off."""

from collections.abc import Callable, Iterator, Sequence

from arena.engine.errors import nearest
from arena.engine.map.squares import Square
from arena.engine.map.terrain import BARS, BOULDER, FLOOR, KEG, SHALLOWS, Terrain
from arena.engine.schema import Place
from arena.engine.state.triggers import Trigger
from arena.scenario.model.specs import ScenarioSpec, UnitSpec
from arena.scenario.validate.placement import off_map

Errors = Iterator[tuple[Place, str]]
_NEVER = "so the trigger can never fire"


def trigger_errors(spec: ScenarioSpec) -> Errors:
    """Those of rounds, squares and the order of arrivals, which hold under every ruleset."""
    levers, stuck = [trigger.when.lever for trigger in spec.triggers], _never_arriving(spec)
    for index, trigger in enumerate(spec.triggers):
        place, when = ("triggers", index), trigger.when
        if when.round > spec.table.round_limit:
            yield (*place, "when", "round"), f"is past the round_limit of {spec.table.round_limit}, {_NEVER}"
        if when.plate and when.plate in levers:
            yield (*place, "when", "plate"), f"{list(when.plate)} already has a lever"
        if absent := _waits_for(trigger, stuck):
            yield (*place, "when"), f"no trigger that can fire brings in {absent!r}, {_NEVER}"
        for keys, cause in _square_errors(spec, trigger) if spec.rows else ():
            yield (*place, *keys), cause
    for unit in spec.units:
        if unit.reserve and unit.arrives > 1:
            yield (*unit.place, "arrives"), "means nothing to a unit that a trigger brings in"


def naming_errors(spec: ScenarioSpec, present: Sequence[UnitSpec], under: str) -> Errors:
    """A name that is nobody's. Under one ruleset, only one that a trigger's `when` cannot do without."""
    units, teams = [unit.id for unit in present], [team.name for team in spec.teams]
    kinds = {
        "unit": units,
        "team": teams,
        "unit or team": units + teams,
        "unit, or prop with health,": units + [prop.id for prop in spec.props if prop.health],
    }
    for index, trigger in enumerate(spec.triggers):
        for keys, kind, names in _names(trigger):
            unknown = [name for name in names if name and name not in kinds[kind]]
            if not under or (keys[0] == "when" and len(unknown) == len(names)):
                for name in unknown[:10]:
                    yield (
                        ("triggers", index, *keys),
                        f"there is no {kind} {name!r}{under or nearest(name, kinds[kind])}",
                    )


def _names(trigger: Trigger) -> Iterator[tuple[Place, str, Sequence[str]]]:
    yield ("when", "who"), "unit or team", trigger.when.who
    yield ("when", "falls"), "unit, or prop with health,", trigger.when.falls
    yield ("when", "below"), "unit", [trigger.when.below]
    yield ("arrive",), "unit", trigger.arrive
    yield ("objectives",), "team", [team for team, _ in trigger.objectives]
    yield from ((("transform", index), "unit", [who]) for index, (who, _) in enumerate(trigger.transform))
    yield from ((("affect", index), "unit or team", one.who) for index, one in enumerate(trigger.affect))
    yield from ((("warn", index), "unit or team", one.around) for index, one in enumerate(trigger.warn))


def _never_arriving(spec: ScenarioSpec) -> set[str]:
    """The reserves that wait on themselves, or on each other."""
    stuck = {unit.id for unit in spec.units if unit.reserve}
    while coming := {who for one in spec.triggers if not _waits_for(one, stuck) for who in one.arrive} & stuck:
        stuck -= coming
    return stuck


def _waits_for(trigger: Trigger, absent: set[str]) -> str | None:
    when = trigger.when
    needed = (*when.falls, when.below, *(when.who if absent.issuperset(when.who) else ()))
    return next((who for who in needed if who in absent), None)


def _square_errors(spec: ScenarioSpec, trigger: Trigger) -> Errors:
    when = trigger.when
    lists: dict[Place, Sequence[Square]] = {
        ("when", "enters"): when.enters,
        ("when", "lever"): [when.lever] if when.lever else [],
        ("when", "plate"): [when.plate] if when.plate else [],
        ("gate",): trigger.gate,
        ("ignite",): trigger.ignite,
        **{("terrain", index): change.squares for index, change in enumerate(trigger.terrain)},
        **{("warn", index): warn.squares for index, warn in enumerate(trigger.warn)},
    }
    strays = [(keys, square) for keys, squares in lists.items() for square in squares if not spec.on_map(square)]
    yield from ((keys, f"{list(square)} {off_map(spec)}") for keys, square in dict(reversed(strays)).items())
    if strays:
        return

    def none_is(keys: Place, wanted: Callable[[Terrain], object]) -> bool:
        return bool(lists[keys]) and not any(wanted(one) for at in lists[keys] for one in spec.terrains_at(at))

    if none_is(("when", "enters"), lambda one: one.flyable or one.movable or one is BOULDER):
        yield ("when", "enters"), f"nobody can stand there, {_NEVER}"
    if none_is(("when", "plate"), lambda one: one.cost or one.movable or one is BOULDER):
        yield ("when", "plate"), f"nothing can stand there, {_NEVER}"
    if none_is(("ignite",), lambda one: one is not SHALLOWS and (one.cost or one.burns or one is KEG)):
        yield ("ignite",), "nothing there can burn"
    for square in trigger.gate:
        first, *later = spec.terrains_at(square)
        if first not in (BARS, FLOOR) and BARS not in later:
            yield ("gate",), f"{list(square)} is {first.name}; a gate is drawn as bars (|), or as floor if it is open"
            break
