"""A menu with a ruleset on each tab."""

from collections.abc import Hashable, Sequence

from arena.engine.rules.registry import load_ruleset
from arena.engine.rules.ruleset import Ruleset
from arena.scenario.model.creature import working_rulesets
from arena.tui.render.lines import Line, Span, joined, padded, say, spread, width_of, wrap
from arena.tui.screens.menu import Menu, turned

_SUMMARY_ROWS = 2
_TURNS = {"next": 1, "east": 1, "previous": -1, "west": -1}


class RulesetTabs(Menu[None]):
    def __init__(self) -> None:
        super().__init__()
        self.rulesets = working_rulesets()
        self.ruleset = self.rulesets[0]

    @property
    def rules(self) -> Ruleset:
        return load_ruleset(self.ruleset)

    def head(self, width: int) -> Sequence[Line]:
        heading = say(f" {self.heading}", "title")
        tabs = {
            name: [Span(f"[{name}]", "key chosen") if name == self.ruleset else Span(f" {name} ", "dim", ("tab", name))]
            for name in self.rulesets
        }
        strip = joined(tabs.values(), "")
        if width_of(heading) + width_of(strip) + 2 > width:
            strip = [Span("◂ ", "key", "previous"), *tabs[self.ruleset], Span(" ▸", "key", "next")]
        return [spread(heading, strip, width), *([Span(" "), *row] for row in self._summary(width - 1))]

    def _summary(self, width: int) -> Sequence[Line]:
        """As high on every tab, so that the list stays put."""
        told = {name: wrap(say(load_ruleset(name).summary, "dim"), width) for name in self.rulesets}
        if (rows := max(map(len, told.values()))) > _SUMMARY_ROWS:
            return [say(self.rules.summary, "dim")]
        return padded(told[self.ruleset], rows)

    def act(self, verb: str) -> None:
        if verb in _TURNS:
            self.ruleset = turned(self.rulesets, self.ruleset, _TURNS[verb])
        elif verb == "rulebook":
            from arena.tui.screens.rulebook import RulebookScreen

            self.open(RulebookScreen(self.ruleset))

    def click(self, link: Hashable, x: int, y: int) -> None:
        match link:
            case ("tab", str(name)):
                self.ruleset, self.notice = name, ()
            case _:
                super().click(link, x, y)
