"""Setting out on a run, and looking back on earlier ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

import attrs

from arena.ai.registry import DEFAULT_AI, is_built_in
from arena.campaign.config import config
from arena.campaign.start import heroes, new_run, rolled_party, seed_of, supports_gauntlet
from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset
from arena.play.start import new_seed
from arena.scenario.model.creature import working_rulesets
from arena.tui.canvas import Hint
from arena.tui.render.lines import Line, Span, say, wrap
from arena.tui.render.text import fact
from arena.tui.screens.gauntlet.part import Part
from arena.tui.screens.gauntlet.records import record_item
from arena.tui.screens.menu import About, Item, seed_question, turned
from arena.tui.screens.menus.party_picker import MusterScreen, Side
from arena.tui.screens.ruleset_card import card_lines

if TYPE_CHECKING:
    from arena.tui.screens.gauntlet.screen import GauntletScreen

_PITCH = (
    "One party, ten arenas, each harder than the last. Wounds are carried over, the dead stay dead, and one defeat"
    " ends the run. After each victory you choose one of: rest, gear, training, a recruit."
)


class Start(Part):
    def __init__(self, screen: GauntletScreen) -> None:
        super().__init__(screen)
        home, self.rulesets = screen.game.home, [name for name in working_rulesets() if supports_gauntlet(name)]
        last, strength = screen.gauntlet.run, home.settings.strength
        self.ruleset = last.ruleset if last and last.ruleset in self.rulesets else self.rulesets[0]
        self.strength = strength if is_built_in(strength) else DEFAULT_AI
        self.runs = home.records.runs
        self._todays = seed_of(screen.day)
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

    def keys(self) -> list[Hint]:
        return [("roll", "new seed")]

    def items(self) -> Sequence[Item]:
        rules, screen = load_ruleset(self.ruleset), self.screen
        latest = tuple(run for run in self.runs if screen.gauntlet.run and run.id == screen.gauntlet.run.id)
        daily = "The seed of the day gives everyone the same party, arenas and dice. Only a first attempt counts as it."
        return [
            Item(say("Set out!", "key"), self._page(_PITCH), (), self._begin, "begin the run"),
            Item(say("Ruleset"), lambda width, _: card_lines(rules, width), say(self.ruleset), turn=self._turn_ruleset),
            Item(
                say("Seed"),
                self._page(daily),
                say("of the day" if self.daily else str(self.seed)),
                lambda: screen.ask(seed_question(self._take_seed)),
                "type one",
                self._turn_seed,
            ),
            Item(
                say("Party"),
                self._page("Take the seed's party, or choose your own. With your own, it is not the run of the day."),
                say("chosen" if self.chosen else "the seed's"),
                self._muster,
                "choose them",
                lambda _: self._take_party(() if self.chosen else self.party),
            ),
            *(record_item(screen, run, "Your latest run") for run in latest),
            *(record_item(screen, run, "Your best runs") for run in self.runs if self.runs != latest),
        ]

    def _page(self, text: str) -> About:
        return partial(self._lines, text)

    def _lines(self, text: str, width: int, room: int) -> Iterator[Line]:
        yield from [say(text), ()]
        for hero in self.party:
            yield from wrap([Span(f"{hero.title.capitalize()}: ", "ally"), Span(hero.about, "dim")], width, 2)
        yield ()
        yield fact("Enemy", Span(self.strength), Span(" (see Settings)", "dim"))
        if self._tried(self.seed):
            yield say("You have run this seed under these rules, and the record will say so.", "warn")

    def _turn_ruleset(self, way: int) -> None:
        self.ruleset = turned(self.rulesets, self.ruleset, way)

    def _turn_seed(self, way: int) -> None:
        self.seed, self.chosen = (new_seed(), self.chosen) if self.daily else (self._todays, ())

    def _take_seed(self, seed: int) -> None:
        self.seed = seed

    def _take_party(self, party: Side | None) -> None:
        self.chosen = self.chosen if party is None else party

    def _muster(self) -> None:
        screen = MusterScreen("Your party", load_ruleset(self.ruleset), heroes(), self.party, config().places[0], False)
        self.screen.open(screen, self._take_party)

    def act(self, verb: str) -> None:
        if verb == "roll":
            self.seed = new_seed()

    def _begin(self) -> None:
        run = new_run(self.ruleset, self.seed, self.strength, self.chosen)
        try:
            self.screen.gauntlet.begin(attrs.evolve(run, day=self.screen.day.isoformat() if self.daily else ""))
        except ArenaError:
            self.screen.show()  # Another game has begun one.
            raise
        self.screen.show()
