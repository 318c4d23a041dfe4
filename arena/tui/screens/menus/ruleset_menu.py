"""A menu with a ruleset on each tab."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Label

from arena.engine.rules.registry import load_ruleset
from arena.scenario.model.creature import working_rulesets
from arena.tui.keys import bind
from arena.tui.screens.menu import MenuScreen
from arena.tui.widgets.controls import NameTabs


class RulesetMenuScreen(MenuScreen[None]):
    """Its items depend on `ruleset`, which is the tab's."""

    BINDINGS = [
        bind("next", "change(1)", "ruleset"),
        bind("previous", "change(-1)"),
        bind("rulebook", "rulebook", "rules"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rulesets = working_rulesets()
        self.tabs = NameTabs(self.rulesets, self.rulesets[0])

    @property
    def ruleset(self) -> str:
        return self.tabs.current

    def compose_header(self) -> ComposeResult:
        yield Horizontal(Label(self.heading), self.tabs, id="tab-bar")
        yield Label(id="summary", markup=False)

    def redraw(self) -> None:
        self.query_one("#summary", Label).update(load_ruleset(self.ruleset).summary)
        super().redraw()

    def on_tabs_tab_activated(self) -> None:
        self.redraw()

    def action_change(self, way: int) -> None:
        self.tabs.step(way)

    def action_rulebook(self) -> None:
        from arena.tui.screens.rulebook import RulebookScreen

        self.open(RulebookScreen(self.ruleset))
