"""Switching a ruleset's options."""

from collections.abc import Mapping, Sequence
from functools import partial

from arena.engine.errors import ArenaError
from arena.engine.rules.ruleset import Option, Ruleset
from arena.engine.state.terms import OptionValue
from arena.tui.render.lines import Line, Span, say, sentence
from arena.tui.render.text import fact
from arena.tui.screens.menu import MenuItem, MenuScreen, next_value


def _shown(value: OptionValue) -> str:
    return "on" if value is True else "off" if value is False else str(value)


def house_rule_lines(switched: Mapping[str, OptionValue]) -> list[Line]:
    told = ", ".join(f"{name.replace('_', ' ')} {_shown(value)}" for name, value in switched.items())
    return [fact("House rules", Span(told, "warn"))] if told else []


class HouseRulesScreen(MenuScreen[None]):
    """A ruleset's options, each with its value."""

    DEFAULT_CLASSES = "wide-list"

    def __init__(self, rules: Ruleset, switched: dict[str, OptionValue], given: Mapping[str, OptionValue]) -> None:
        """It changes `switched`, which holds only what differs from the fight's own: `given`, or else the default."""
        if not rules.options:
            raise ArenaError(f"the {rules.name} rules have no house rules to switch")
        super().__init__()
        self.heading = f"House rules of {rules.name}"
        self.options, self.switched = rules.options, switched
        self.usual = {option.name: given.get(option.name, option.default) for option in rules.options}

    def items(self) -> Sequence[MenuItem]:
        return [
            MenuItem(
                sentence(option.name.replace("_", " ")),
                [option.help, (), fact("Usually", Span(_shown(self.usual[option.name])))],
                value=say(_shown(self._value(option)), "warn" if option.name in self.switched else ""),
                change=partial(self._change, option),
            )
            for option in self.options
        ]

    def _value(self, option: Option) -> OptionValue:
        return self.switched.get(option.name, self.usual[option.name])

    def _change(self, option: Option, way: int) -> None:
        self.switched[option.name] = next_value(option.choices, self._value(option), way)
        if self.switched[option.name] == self.usual[option.name]:
            del self.switched[option.name]
