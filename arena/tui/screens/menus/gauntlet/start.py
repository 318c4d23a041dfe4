"""Setting out on a run, and looking back on earlier ones."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial

import attrs

from arena.ai.registry import DEFAULT_AI, is_built_in
from arena.campaign.config import config
from arena.campaign.gauntlet import Gauntlet
from arena.campaign.start import heroes, new_run, rolled_party, seed_of, supports_gauntlet
from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset
from arena.play.start import new_seed
from arena.scenario.model.creature import working_rulesets
from arena.storage import RunRecord
from arena.tui.keys import bind
from arena.tui.render.lines import Line, Span, say, wrap
from arena.tui.render.text import fact, paragraphs
from arena.tui.screens.menu import Details, MenuItem, next_value
from arena.tui.screens.menus.gauntlet.menu import GauntletMenu
from arena.tui.screens.menus.party_picker import PartyPickerScreen, Side
from arena.tui.screens.ruleset_card import card_lines

_PITCH = (
    "One party, ten arenas, each harder than the last. Wounds are carried over, the dead stay dead, and one defeat"
    " ends the run. After each victory you choose one of: rest, gear, training, a recruit."
)


class NewRunScreen(GauntletMenu):
    """A form for a new run, above the records of earlier ones."""

    BINDINGS = [bind("roll", "roll", "new seed")]

    def __init__(self, gauntlet: Gauntlet, day: date) -> None:
        super().__init__(gauntlet)
        home, self.rulesets = self.game.home, [name for name in working_rulesets() if supports_gauntlet(name)]
        last, strength, self.day = gauntlet.run, home.settings.strength, day
        self.ruleset = last.ruleset if last and last.ruleset in self.rulesets else self.rulesets[0]
        self.strength = strength if is_built_in(strength) else DEFAULT_AI
        self.runs = home.records.runs
        self._todays = seed_of(day)
        self.seed = new_seed() if self._tried(self._todays) else self._todays
        self.chosen: Side = ()

    def _tried(self, seed: int) -> bool:
        return any((run.seed, run.ruleset) == (seed, self.ruleset) for run in self.runs)

    @property
    def daily(self) -> bool:
        """Everyone has the same party on the seed of the day."""
        return self.seed == self._todays and not self.chosen

    @property
    def party(self) -> Side:
        return self.chosen or rolled_party(self.seed)

    def items(self) -> Sequence[MenuItem]:
        rules = load_ruleset(self.ruleset)
        latest = tuple(run for run in self.runs if self.gauntlet.run and run.id == self.gauntlet.run.id)
        daily = "The seed of the day gives everyone the same party, arenas and dice. Only a first attempt counts as it."
        own = "Take the seed's party, or choose your own. With your own, it is not the run of the day."
        seed, party = "of the day" if self.daily else str(self.seed), "chosen" if self.chosen else "the seed's"
        ask = partial(self.ask_for_seed, self._take_seed)
        return [
            MenuItem(say("Set out!", "key"), self._page(_PITCH), self._begin, "begin the run"),
            MenuItem("Ruleset", lambda w, _: card_lines(rules, w), value=self.ruleset, change=self._change_ruleset),
            MenuItem("Seed", self._page(daily), ask, "type one", seed, self._change_seed),
            MenuItem("Party", self._page(own), self._pick_party, "choose them", party, self._change_party),
            *(self._record_item(run, "Your latest run") for run in latest),
            *(self._record_item(run, "Your best runs") for run in self.runs if self.runs != latest),
        ]

    def _record_item(self, run: RunRecord, section: str) -> MenuItem:
        score = [Span(f"{run.cleared}/{run.arenas}", "good" if run.cleared == run.arenas else "")]
        page = [*paragraphs(run.text), (), say(run.day, "dim")]
        label = say(f"{run.ruleset}, daily" if run.daily else run.ruleset)
        return MenuItem(label, page, partial(self.copy_record, run.text), "copy", score, section=section)

    def _page(self, text: str) -> Details:
        return partial(self._lines, text)

    def _lines(self, text: str, width: int, room: int) -> Iterator[Line]:
        yield from [say(text), ()]
        for hero in self.party:
            yield from wrap([Span(f"{hero.title.capitalize()}: ", "ally"), Span(hero.about, "dim")], width, 2)
        yield ()
        yield fact("Enemy", Span(self.strength), Span(" (see Settings)", "dim"))
        if self._tried(self.seed):
            yield say("You have run this seed under these rules, and the record will say so.", "warn")

    def _change_ruleset(self, way: int) -> None:
        self.ruleset = next_value(self.rulesets, self.ruleset, way)

    def _change_seed(self, way: int) -> None:
        self.seed, self.chosen = (new_seed(), self.chosen) if self.daily else (self._todays, ())

    def _change_party(self, way: int) -> None:
        self.chosen = () if self.chosen else self.party

    def _take_seed(self, seed: int) -> None:
        self.seed = seed

    def _take_party(self, party: Side | None) -> None:
        self.chosen = self.chosen if party is None else party

    def _pick_party(self) -> None:
        screen = PartyPickerScreen(
            "Your party", load_ruleset(self.ruleset), heroes(), self.party, config().places[0], False
        )
        self.open(screen, self._take_party)

    def action_roll(self) -> None:
        self.seed = new_seed()

    def _begin(self) -> None:
        run = new_run(self.ruleset, self.seed, self.strength, self.chosen)
        try:
            self.gauntlet.begin(attrs.evolve(run, day=self.day.isoformat() if self.daily else ""))
        except ArenaError as error:  # Another game has begun one.
            self.notice = self.error_line(str(error))
        self.move_on()
