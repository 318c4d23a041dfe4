"""A ruleset's options, as a file or the command line sets them."""

from collections.abc import Mapping
from contextlib import suppress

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
    for layer, table in ((written, written.table if written else {}), (None, given)):
        for name, value in table.items():
            try:
                option = _option(rules, name)
                chosen[option.name] = _choice(option, value)
            except ValueError as error:
                in_file = layer and layer.error_at((schema.keyword(name),), str(error))
                errors.append(in_file or Diagnostic(f"--option {name:.60}", 0, str(error)))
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
        with suppress(schema.Faults):
            if schema.keyword(str(schema.read(type(choice), value))) == schema.keyword(str(choice)):
                return choice
    raise ValueError(f"{value!r:.40} is not one of {', '.join(map(format_option, option.choices))}")
