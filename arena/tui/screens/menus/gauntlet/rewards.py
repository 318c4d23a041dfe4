"""Handing out gear and lessons, and picking a recruit. Each is dismissed with the run as it would then be."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest

from arena.campaign import camp
from arena.campaign.fights import sheet_of
from arena.campaign.record import count_names
from arena.campaign.run import Hero, Run
from arena.engine.rules.registry import load_ruleset
from arena.engine.rules.ruleset import Improvement
from arena.scenario.model.creature import roster
from arena.tui.render.creatures import sheet_lines
from arena.tui.render.lines import Line, Span, joined, rule, say, wrap
from arena.tui.render.text import fact
from arena.tui.screens.menu import MenuItem, MenuScreen


def hero_page(run: Run, hero: Hero, width: int, room: int) -> Iterator[Line]:
    yield say(f"{hero.name} the {hero.creature}", "title")
    yield say(roster()[hero.creature].about)
    for heading, gains in (("Gear", hero.gear), ("Lessons", hero.lessons)):
        if gains:
            yield fact(heading, Span(count_names(gains), "good"))
    yield ()
    yield from sheet_lines(load_ruleset(run.ruleset), sheet_of(run, hero), width)


def next_foes(run: Run) -> Line:
    return [
        Span("Next: ", "enemy"),
        Span(count_names(roster()[name].title for name in run.arenas[run.number - 1].enemies)),
    ]


class UpgradeScreen(MenuScreen[Run]):
    """Going back takes back one pick at a time."""

    def __init__(self, upgrades: camp.Upgrades) -> None:
        super().__init__()
        self.steps = [upgrades]

    def header(self, width: int) -> Sequence[Line]:
        now = self.steps[-1]
        if (hero := now.hero) is None:
            return []
        what = "Gear" if now.kind == "gear" else "A lesson"
        cost = f"{camp.lesson_cost(hero)} of {hero.experience} xp"
        place = f"hero {now.run.party.index(hero) + 1} of {len(now.run.party)}"
        title = say(f"{what} for {hero.name} the {hero.creature}", "title")
        return [
            joined([title, say(place, "dim"), say(cost, "dim") if now.kind == "training" else ()]),
            next_foes(now.run),
        ]

    def items(self) -> Sequence[MenuItem]:
        now = self.steps[-1]
        if (hero := now.hero) is None:
            return []
        return [
            MenuItem(gain.name, partial(_gain_page, now.run, hero, gain), partial(self._take, gain), "take it")
            for gain in now.offered(hero)
        ]

    def _take(self, gain: Improvement) -> None:
        after = self.steps[-1].take(gain.name)
        if after.hero is None:
            self.close(after.finished())
        else:
            self.steps.append(after)
            self.next_index = 0

    def action_back(self) -> None:
        if len(self.steps) > 1:
            self.steps.pop()
        else:
            self.close()


def _gain_page(run: Run, hero: Hero, gain: Improvement, width: int, room: int) -> Iterator[Line]:
    """What it does, then each line of the sheet that it changes, before and after."""
    rules = load_ruleset(run.ruleset)
    before, after = list(rules.describe(sheet_of(run, hero))), list(rules.describe(gain.sheet))
    yield from [say(gain.help, "title"), ()]
    lost, gained = [row for row in before if row not in after], [row for row in after if row not in before]
    for pair in zip_longest(lost, gained):
        for word, role, row in zip(("Now", "Then"), ("dim", "good"), pair, strict=True):
            if row:
                yield from wrap([Span(f"{word:<5}", role), Span(f"{row[0]} ", "dim"), Span(row[1])], width, 5)
    yield from [(), rule(width, say("The sheet now", "dim")), *sheet_lines(rules, sheet_of(run, hero), width)]


class RecruitScreen(MenuScreen[Run]):
    """The heroes who would join the party."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self._run = run

    def header(self, width: int) -> Sequence[Line]:
        return [say("A recruit", "title"), next_foes(self._run)]

    def items(self) -> Sequence[MenuItem]:
        return [self._item(self._run, hero) for hero in camp.candidates(self._run)]

    def _item(self, run: Run, hero: Hero) -> MenuItem:
        label, page = f"{hero.name} the {hero.creature}", partial(hero_page, run, hero)
        return MenuItem(label, page, lambda: self.close(camp.recruit(run, hero)), "recruit")
