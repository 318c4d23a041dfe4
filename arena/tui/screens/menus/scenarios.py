"""The scenario picker."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from statistics import fmean

from arena.engine.rules.registry import load_ruleset
from arena.engine.state.terms import OptionValue
from arena.play import start as match
from arena.scenario.listings import ScenarioListing, scenario_listings
from arena.scenario.model.scenario import Scenario
from arena.storage import PERSON, ScenarioResult
from arena.tui.keys import bind
from arena.tui.render.lines import Line, Span, counted, percent, say, wrap_all
from arena.tui.render.preview import Preview
from arena.tui.render.text import fact, help_taken_text, medal_lines, paragraphs
from arena.tui.screens.base import KeyHint
from arena.tui.screens.menu import UNLIMITED, MenuItem
from arena.tui.screens.menus.house_rules import HouseRulesScreen, house_rule_lines
from arena.tui.screens.menus.ruleset_menu import RulesetMenuScreen
from arena.tui.screens.ruleset_card import card_lines

_GRADES = ((0.8, "easy", "good"), (0.6, "fair", ""), (0.4, "hard", "warn"), (0.0, "brutal", "bad"))
"""By the least share of fights that the tactician wins."""


def _grade(share: float) -> Span:
    return next(Span(word, role) for least, word, role in _GRADES if share >= least)


def _section(listing: ScenarioListing) -> str:
    if not listing.shipped:
        return "Your own"
    return "For one ruleset" if listing.scenario and len(listing.scenario.listed) == 1 else ""


def _easiest_first(listing: ScenarioListing) -> tuple[str, float]:
    shares = listing.scenario.difficulty.values() if listing.scenario and listing.shipped else ()
    return _section(listing), -fmean(shares or [0])


def _best(result: ScenarioResult | None) -> Line:
    if result is None:
        return fact("Your best", Span("none yet", "dim"))
    told = [f"{result.verdict} in {counted(result.rounds, 'round')} against {result.strength}"]
    told.append(f"{result.losses or 'none'} lost")
    if result.help:
        told.append(f"with {help_taken_text(result.help)}")
    won = result.verdict == "victory"
    return fact("Your best" if won else "Best try", Span(", ".join(told), "good" if won else ""))


class ScenariosScreen(RulesetMenuScreen):
    """The scenarios, the easiest first, beside a preview of each."""

    BINDINGS = [bind("house rules", "house_rules", "house rules"), bind("sheet", "read", "full map")]
    heading, empty_text = "Scenarios", "There are no scenarios."

    def __init__(self, listings: Sequence[ScenarioListing] | None = None) -> None:
        super().__init__()
        found = scenario_listings() if listings is None else listings
        self.listings = sorted(
            (one for one in found if (one.shipped and one.scenario) or not self.game.hosted), key=_easiest_first
        )
        self.switched: defaultdict[str, dict[str, OptionValue]] = defaultdict(dict)
        self._preview = lru_cache(maxsize=16)(self._make_preview)

    def items(self) -> Sequence[MenuItem]:
        self.records = self.game.home.records
        return [self._item(listing) for listing in self.listings]

    def key_hints(self) -> list[KeyHint]:
        has_options = (scenario := self._highlighted) and load_ruleset(self._ruleset_for(scenario)).options
        return [hint for hint in super().key_hints() if has_options or hint[0] != "house rules"]

    @property
    def _highlighted(self) -> Scenario | None:
        return self.listings[self.rows.index].scenario if self.listings else None

    def _ruleset_for(self, scenario: Scenario) -> str:
        """The tab's, or if the scenario is not for that, its own first."""
        offered = [name for name in scenario.rulesets if name in self.rulesets]
        return offered[0] if offered and self.ruleset not in offered else self.ruleset

    def _item(self, listing: ScenarioListing) -> MenuItem:
        scenario, section = listing.scenario, _section(listing)
        if scenario is None:
            advice = say("Mend the file and open this list again. `arena check FILE` lists every fault.", "dim")
            page = [*paragraphs(listing.error, "bad"), (), advice]
            return MenuItem(say(f"  {listing.name}", "dim"), page, value=say("faulty", "bad"), section=section)
        ruleset = self._ruleset_for(scenario)
        best, share = self.records.best(scenario.name, ruleset), scenario.difficulty.get(ruleset)
        star = "  " if not best or best.verdict != "victory" else "☆ " if best.help else "★ "
        medals = "●" * len(self.records.medals.get(scenario.name, ()))
        label = [Span(star, "key"), Span(scenario.title), Span(f" {medals}".rstrip(), "key")]
        details, fight = partial(self._details, scenario, ruleset), partial(self._fight, scenario, ruleset)
        choose_label = "fight" if ruleset == self.ruleset else f"fight under {ruleset}"
        return MenuItem(label, details, fight, choose_label, () if share is None else [_grade(share)], section=section)

    def _make_preview(self, scenario: Scenario, ruleset: str) -> Preview:
        team = next(name for name, control in match.controls_for(scenario.teams).items() if control == PERSON)
        return Preview(scenario.setup(ruleset), team)

    def _details(self, scenario: Scenario, ruleset: str, width: int, room: int) -> Sequence[Line]:
        preview = self._preview(scenario, ruleset)
        page = preview.under(wrap_all(self._facts(scenario, ruleset, preview), width), width, room)
        return [*page, (), *card_lines(load_ruleset(ruleset), width)] if room == UNLIMITED else page

    def _facts(self, scenario: Scenario, ruleset: str, preview: Preview) -> Iterator[Line]:
        if ruleset != self.ruleset:
            yield say(f"Only under {', '.join(scenario.rulesets)}.", "warn")
        yield from house_rule_lines(self.switched[ruleset])
        yield from paragraphs(scenario.brief)
        yield preview.goals()
        yield from preview.sides()
        if (share := scenario.difficulty.get(ruleset)) is not None:
            yield fact("Difficulty", _grade(share), Span(f", the AI wins {percent(share)} on your side"))
        yield _best(self.records.best(scenario.name, ruleset))
        yield from medal_lines(scenario.name, self.records.medals.get(scenario.name, ()))

    def _fight(self, scenario: Scenario, ruleset: str) -> None:
        from arena.tui.screens.fight import FightScreen

        fight = match.begin(self.game.home, scenario, ruleset, options=self.switched[ruleset])
        self.open(FightScreen(fight, staging=scenario))

    def action_house_rules(self) -> None:
        if scenario := self._highlighted:
            ruleset = self._ruleset_for(scenario)
            given = scenario.setup(ruleset).terms.options
            self.open(HouseRulesScreen(load_ruleset(ruleset), self.switched[ruleset], given))
