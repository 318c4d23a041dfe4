"""Setting out on a run, and looking back on earlier ones."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial

import attrs

from arena.ai.registry import DEFAULT_AI, is_built_in
from arena.campaign.content import content
from arena.campaign.gauntlet import Gauntlet
from arena.campaign.offers import PARTY_SIZE
from arena.campaign.progress import progress_of
from arena.campaign.start import gauntlet_rulesets, new_run, rolled_party, seed_of
from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset
from arena.play.start import new_seed
from arena.scenario.model.creature import roster
from arena.storage import RunRecord
from arena.tui.keys import bind
from arena.tui.render.lines import Line, Span, say, sentence
from arena.tui.render.text import fact, paragraphs
from arena.tui.screens.menu import MenuItem, next_value
from arena.tui.screens.menus.gauntlet.menu import GauntletMenu
from arena.tui.screens.menus.party_picker import PartyPickerScreen, Side
from arena.tui.screens.page import PageScreen
from arena.tui.screens.ruleset_card import card_lines

_PITCH = (
    "Three acts, each with a boss at its end, by a route of your choosing. Wounds are carried over. A hero who falls"
    " is maimed, and dies at a second fall. One defeat ends the run."
)
_DAILY = (
    "The seed of the day, with its party and at level 1, is the same run for everyone. Only a first attempt counts."
)
_SEEDS_PARTY = "the seed's"
_BEST_RUNS = 5


class NewRunScreen(GauntletMenu):
    """A form for a new run, above the earlier ones."""

    BINDINGS = [bind("roll", "roll", "new seed")]

    def __init__(self, gauntlet: Gauntlet, day: date) -> None:
        super().__init__(gauntlet)
        home, last, self.rulesets, self.day = self.game.home, gauntlet.run, gauntlet_rulesets(), day
        self.ruleset = last.ruleset if last and last.ruleset in self.rulesets else self.rulesets[0]
        self.strength = home.settings.strength if is_built_in(home.settings.strength) else DEFAULT_AI
        self.runs, self.progress, self._todays = home.records.runs, progress_of(home), seed_of(day)
        self.seed, self.level = (new_seed(), self.progress.level) if self._tried(self._todays) else (self._todays, 1)
        self.party_name, self.chosen = _SEEDS_PARTY, tuple[str, ...]()

    def _tried(self, seed: int) -> bool:
        runs = (*self.runs, *(past.record for past in self.progress.history))
        return any((run.seed, run.ruleset) == (seed, self.ruleset) for run in runs)

    @property
    def daily(self) -> bool:
        return (self.seed, self.party_name, self.level) == (self._todays, _SEEDS_PARTY, 1)

    @property
    def _own_party(self) -> bool:
        return self.party_name != _SEEDS_PARTY and not content().parties[self.party_name].heroes

    @property
    def party(self) -> tuple[str, ...]:
        named = content().parties.get(self.party_name)
        return (named and (named.heroes or self.chosen)) or rolled_party(self.seed)

    def items(self) -> Sequence[MenuItem]:
        rules, ask = load_ruleset(self.ruleset), partial(self.ask_for_seed, partial(setattr, self, "seed"))
        seed, pick = "of the day" if self.daily else str(self.seed), self._pick_party if self._own_party else None
        parties = [_SEEDS_PARTY, *filter(self.progress.is_open, content().parties)]
        levels = range(1, self.progress.level + 1)

        def cycle(field: str, values: Sequence[object], way: int) -> None:
            setattr(self, field, next_value(values, getattr(self, field), way))

        return [
            MenuItem(say("Set out!", "key"), [_PITCH, (), *self._summary()], self._begin, "begin the run"),
            MenuItem(
                "Ruleset",
                lambda w, _: card_lines(rules, w),
                value=self.ruleset,
                change=partial(cycle, "ruleset", self.rulesets),
            ),
            MenuItem(
                "Party", self._party_page(), pick, "choose them", self.party_name, partial(cycle, "party_name", parties)
            ),
            MenuItem("Level", self._level_page(), value=str(self.level), change=partial(cycle, "level", levels)),
            MenuItem("Seed", [_DAILY, (), *self._summary()], ask, "type one", seed, self._change_seed),
            *(self._record_item(past.record, "History") for past in self.progress.history),
            *(self._record_item(run, "Your best runs") for run in self._best()),
        ]

    def _best(self) -> list[RunRecord]:
        """With every run that is too old for the history."""
        recent = [past.record.id for past in self.progress.history]
        return [run for place, run in enumerate(self.runs) if run.id not in recent or place < _BEST_RUNS < len(recent)]

    def _record_item(self, run: RunRecord, section: str) -> MenuItem:
        score = say(f"{run.cleared}/{run.arenas}", "good" if run.cleared == run.arenas else "")
        label = ", ".join(
            filter(None, (run.ruleset, "daily" if run.daily else f"level {run.level}" if run.level else ""))
        )
        page = [*paragraphs(run.text), (), say(run.day, "dim")]
        if morgue := next((past.morgue for past in self.progress.history if past.record.id == run.id), ""):
            read = partial(PageScreen, "The morgue", lambda _: paragraphs(morgue))
            return MenuItem(label, page, lambda: self.open(read()), "read its morgue", score, section=section)
        return MenuItem(label, page, partial(self.copy_record, run.text), "copy", score, section=section)

    def _heroes(self) -> Iterator[Line]:
        return ([Span(f"{sentence(name)}: ", "ally"), Span(roster()[name].about, "dim")] for name in self.party)

    def _summary(self) -> Iterator[Line]:
        yield from [*self._heroes(), (), fact("Enemy", Span(self.strength), Span(" (see Settings)", "dim"))]
        if self._tried(self.seed):
            yield say("You have run this seed under these rules, and the record will say so.", "warn")

    def _party_page(self) -> Iterator[Line]:
        yield from [*self._heroes(), ()]
        for name, party in content().parties.items():
            if not self.progress.is_open(name):
                yield [Span(f"To open {name}: ", "warn"), Span(party.deed)]

    def _level_page(self) -> Iterator[Line]:
        for number, level in enumerate(content().levels[: self.progress.level + 1], 1):
            role = "title" if number <= self.level else "faint"
            locked = " Win at the level below to open it." if number > self.progress.level else ""
            yield [
                Span(f"{number} {level.name}. ", role),
                Span(level.text + locked, "" if number <= self.level else role),
            ]

    def _change_seed(self, way: int) -> None:
        if self.daily:
            self.action_roll()
        else:
            self.seed, self.party_name, self.level = self._todays, _SEEDS_PARTY, 1

    def _pick_party(self) -> None:
        def chosen(side: Side | None) -> None:
            self.chosen = tuple(one.name for one in side) if side else self.chosen

        heroes, party = [roster()[name] for name in content().names], tuple(roster()[name] for name in self.party)
        self.open(PartyPickerScreen("Your party", load_ruleset(self.ruleset), heroes, party, PARTY_SIZE, False), chosen)

    def action_roll(self) -> None:
        self.seed = new_seed()

    def _begin(self) -> None:
        run = new_run(self.ruleset, self.seed, self.strength, self.party, self.level)
        try:
            self.gauntlet.begin(attrs.evolve(run, day=self.day.isoformat() if self.daily else ""))
        except ArenaError as error:  # Another game has begun one.
            self.notice = self.error_line(str(error))
        self.move_on()
