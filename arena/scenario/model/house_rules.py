"""A ruleset's options, as a file or the command line sets them."""

from collections.abc import Callable, Mapping

from arena.engine import schema
from arena.engine.errors import nearest
from arena.engine.rules.registry import load_ruleset
from arena.engine.rules.ruleset import Option, Ruleset
from arena.engine.state.terms import OptionValue
from arena.scenario.errors import Diagnostic, raise_if_any
from arena.scenario.model.creature import working_rulesets
from arena.scenario.toml.document import SheetLayer


def house_rules(rules: Ruleset, written: SheetLayer | None, given: Mapping[str, OptionValue]) -> dict[str, OptionValue]:
    """The options that a file and the command line set, checked. The command line wins."""
    chosen: dict[str, OptionValue] = {}
    errors: list[Diagnostic] = []

    def take(table: Mapping[str, object], blame: Callable[[str, str], Diagnostic]) -> None:
        for name, value in table.items():
            try:
                option = _option(rules, name)
                chosen[option.name] = _choice(option, value)
            except ValueError as error:
                errors.append(blame(name, str(error)))

    if written is not None:
        take(
            written.table, lambda name, cause: written.document.error_at((*written.place, schema.keyword(name)), cause)
        )
    take(given, lambda name, cause: Diagnostic(f"--option {name:.60}", 0, cause))
    raise_if_any(errors)
    return chosen


def has_option(ruleset: str, name: str) -> bool:
    return any(schema.keyword(option.name) == schema.keyword(name) for option in load_ruleset(ruleset).options)


def format_option(value: OptionValue) -> str:
    """An option's value as it is typed."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _option(rules: Ruleset, name: str) -> Option:
    for option in rules.options:
        if schema.keyword(option.name) == schema.keyword(name):
            return option
    hint = nearest(name, [option.name for option in rules.options]) or "; it has none"
    if others := [other for other in working_rulesets() if has_option(other, name)]:
        hint = f"; it is a house rule of {' and '.join(others)}"
    raise ValueError(f"{rules.name} has no option {name[:60]!r}{hint}")


def _choice(option: Option, value: object) -> OptionValue:
    for choice in option.choices:
        try:
            typed = schema.read(type(choice), value)
        except schema.Faults:
            continue
        if schema.keyword(format_option(typed)) == schema.keyword(format_option(choice)):
            return choice
    raise ValueError(f"{value!r:.40} is not one of {', '.join(map(format_option, option.choices))}")
