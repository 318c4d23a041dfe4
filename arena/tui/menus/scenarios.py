"""The scenario picker."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from statistics import fmean

from arena.engine.errors import ArenaError
from arena.engine.setup import OptionValue
from arena.scenario.catalogue import ScenarioListing, scenario_listings
from arena.scenario.scenario import Scenario
from arena.storage import PERSON, Result
from arena.tui import match
from arena.tui.canvas import Hint
from arena.tui.lines import Line, Span, counted, percent, say, sentence, wrap_all
from arena.tui.menus.house_rules import HouseRulesScreen, house_rule_lines
from arena.tui.menus.menu import Item, telling
from arena.tui.menus.preview import Preview
from arena.tui.menus.tabs import RulesetTabs
from arena.tui.menus.words import fact, helped, paragraphs, trouble

_GRADES = ((0.8, "easy", "good"), (0.6, "fair", ""), (0.4, "hard", "warn"), (0.0, "brutal", "bad"))
"""By the least share of fights that the tactician wins."""


def _grade(share: float) -> Span:
    return next(Span(word, role) for least, word, role in _GRADES if share >= least)


def _easiest_first(listing: ScenarioListing) -> tuple[bool, float]:
    shares = listing.scenario.difficulty.values() if listing.scenario and listing.shipped else ()
    return not listing.shipped, -fmean(shares or [0])


def _best(result: Result | None) -> Line:
    if result is None:
        return fact("Your best", Span("none yet", "dim"))
    told = [f"{result.verdict} in {counted(result.rounds, 'round')} against {result.strength}"]
    told += [f"{result.losses or 'none'} lost", *[f"with {helped(result.help)}"] * bool(result.help)]
    return fact("Your best", Span(", ".join(told), "good" if result.verdict == "victory" else ""))


class ScenariosScreen(RulesetTabs):
    heading, empty = "Scenarios", "There are no scenarios."

    def __init__(self, listings: Sequence[ScenarioListing] | None = None) -> None:
        super().__init__()
        found = scenario_listings() if listings is None else listings
        self.listings = sorted((one for one in found if one.shipped or not self.game.hosted), key=_easiest_first)
        self.records = self.game.home.records
        self.switched: defaultdict[str, dict[str, OptionValue]] = defaultdict(dict)
        self._preview = lru_cache(maxsize=16)(self._look_at)

    def items(self) -> Sequence[Item]:
        return [self._item(listing) for listing in self.listings]

    def keys(self) -> list[Hint]:
        house_rules = [("house rules", "house rules")] * bool(self.rules.options)
        return [("next", "ruleset"), *house_rules, ("sheet", "full map"), ("rulebook", "rules")]

    def _item(self, listing: ScenarioListing) -> Item:
        scenario, section = listing.scenario, "" if listing.shipped else "Your own"
        if scenario is None:
            advice = say("Mend the file and open this list again. `arena check FILE` lists every fault.", "dim")
            page = telling(*paragraphs(listing.error, "bad"), (), advice)
            return Item(say(f"  {listing.name}", "dim"), page, say("faulty", "bad"), section=section)
        if self.ruleset not in scenario.rulesets:
            only = say(f"Only under {', '.join(scenario.rulesets)}.", "warn")
            page = telling(*paragraphs(scenario.brief), (), only)
            move = partial(self._turn_to, scenario)
            return Item(say(f"  {scenario.title}", "faint"), page, (), move, "go to its ruleset", section=section)
        best, share = self.records.best(scenario.name, self.ruleset), scenario.difficulty.get(self.ruleset)
        star = Span("★ " if best and best.verdict == "victory" else "  ", "key")
        grade = () if share is None else [_grade(share)]
        about, fight = partial(self._about, scenario), partial(self._fight, scenario)
        return Item([star, Span(scenario.title)], about, grade, fight, "fight", section=section)

    def _look_at(self, scenario: Scenario, ruleset: str) -> Preview:
        team = next(name for name, control in match.controls_for(scenario.teams).items() if control == PERSON)
        return Preview(scenario.setup(ruleset), team)

    def _about(self, scenario: Scenario, width: int, room: int) -> Sequence[Line]:
        try:
            preview = self._preview(scenario, self.ruleset)
        except ArenaError as error:
            return [trouble(self.game, str(error))]
        return preview.under(wrap_all(self._facts(scenario, preview), width), width, room)

    def _facts(self, scenario: Scenario, preview: Preview) -> Iterator[Line]:
        yield from paragraphs(scenario.brief or sentence(scenario.title))
        yield preview.goals()
        yield from preview.sides()
        if (share := scenario.difficulty.get(self.ruleset)) is not None:
            yield fact("Difficulty", _grade(share), Span(f": the tactician wins {percent(share)} as you"))
        yield _best(self.records.best(scenario.name, self.ruleset))
        yield from house_rule_lines(self.switched[self.ruleset])

    def _turn_to(self, scenario: Scenario) -> None:
        self.ruleset = next((name for name in scenario.rulesets if name in self.rulesets), self.ruleset)

    def _fight(self, scenario: Scenario) -> None:
        from arena.tui.screens.fight import FightScreen

        fight = match.begin(self.game.home, scenario, self.ruleset, options=self.switched[self.ruleset])
        self.open(FightScreen(fight, staging=scenario), self._fought)

    def _fought(self, _: object) -> None:
        self.records = self.game.home.records

    def act(self, verb: str) -> None:
        scenario = self.listings[self.at].scenario if self.listings else None
        if verb == "house rules":
            offered = scenario is not None and self.ruleset in scenario.rulesets
            given = scenario.setup(self.ruleset).terms.options if scenario and offered else {}
            self.open(HouseRulesScreen(self.rules, self.switched[self.ruleset], given))
        else:
            super().act(verb)
