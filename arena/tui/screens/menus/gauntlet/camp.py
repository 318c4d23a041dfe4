"""Before each arena: the party's state, who is waiting, and the one choice."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from arena.campaign import camp
from arena.campaign.config import config
from arena.campaign.fights import PARTY, fight_seed, health_of, reserves, setup_of
from arena.campaign.gauntlet import Gauntlet
from arena.campaign.record import count_names, progress_marks
from arena.campaign.run import CampChoice, Hero, Run
from arena.engine.rules.registry import load_ruleset
from arena.engine.state.summaries import Gauge
from arena.scenario.generate.random_sides import might_of
from arena.scenario.model.creature import roster
from arena.tui.render.creatures import health
from arena.tui.render.lines import Line, Span, counted, fit, joined, say, sentence, spread, width_of, wrap
from arena.tui.render.preview import Preview
from arena.tui.screens.menu import MenuItem
from arena.tui.screens.menus.bestiary import creature_page
from arena.tui.screens.menus.gauntlet.menu import GauntletMenu
from arena.tui.screens.menus.gauntlet.rewards import RecruitScreen, UpgradeScreen, hero_page, next_foes


class CampScreen(GauntletMenu):
    """The party above a list of what can be chosen and read."""

    def __init__(self, gauntlet: Gauntlet, run: Run, resume_fight: bool) -> None:
        super().__init__(gauntlet)
        self.run, self.rules, self.arena = run, load_ruleset(run.ruleset), run.arenas[run.number - 1]
        self.preview = Preview(setup_of(run), PARTY, fight_seed(run))
        self.reserves = reserves(run)
        self._camp_items, self._resume_fight = list(self._offers()), resume_fight

    def on_mount(self) -> None:
        if self._resume_fight and self.run.save:
            self.call_later(self.action_verb, "confirm")

    # The party, above the list

    def header(self, width: int) -> Sequence[Line]:
        run = self.run
        title = say(f"Arena {run.number} of {len(run.arenas)}", "title")
        facts = [say(run.ruleset, "dim"), say(f"seed of {run.day}" if run.day else f"seed {run.seed}", "dim")]
        top = spread(
            joined([title, *(facts if self.has_class("-wide") else ())]), say(progress_marks(run), "key"), width
        )
        fallen = [hero.name for hero in run.heroes if hero.died and hero.died == run.number - 1]
        mourned = [say(f"† {' and '.join(fallen)} died in the last arena.", "bad")] if fallen else []
        lines = [top, *(self._state(hero, width) for hero in run.party), *mourned, next_foes(run)]
        return [fit(line, width) for line in lines]

    def _state(self, hero: Hero, width: int) -> Line:
        figure, wide = self.preview.picture.figures[hero.creature], self.has_class("-wide")
        name = [Span(f"{figure.label} ", "ally"), Span(hero.name), Span(f" the {hero.creature}" if wide else "", "dim")]
        points = Span(f" {figure.hp}/{figure.max_hp}".ljust(9))
        bar = health(figure, 12 if wide else 5)
        line = [*fit(name, 24 if wide else 11), *bar, points, Span(f"{hero.experience} xp", "dim")]
        spent = [say(f"{one.label} {one.value}/{one.maximum}", "warn") for one in self._spent(hero)]
        named = say(f"low: {', '.join(one.label for one in self._spent(hero))}", "warn")
        whole = joined([line, *spent])
        return whole if width_of(whole) <= width or not spent else fit(joined([line, named]), width)

    def _spent(self, hero: Hero) -> list[Gauge]:
        return [one for one in self.reserves[hero.creature] if one.value < one.maximum and hero.carried]

    # The list

    def items(self) -> Sequence[MenuItem]:
        return self._camp_items

    def _offers(self) -> Iterator[MenuItem]:
        run, read = self.run, self.action_read
        if run.choosing:
            yield MenuItem("What is coming", self._arena, read, "read")
            yield self._boon("rest", self._rest, self._ask_to_rest)
            yield self._boon("gear", self._gear, partial(self._upgrade, "gear"))
            yield self._boon("training", self._training, partial(self._upgrade, "training"))
            yield self._boon("recruit", self._recruits, lambda: self.open(RecruitScreen(run), self._keep))
        else:
            label = "Go on with the fight" if run.save else f"Enter arena {run.number}"
            yield MenuItem(say(label, "key"), self._arena, self._enter, "fight")
        for name in dict.fromkeys(self.arena.enemies):
            foe = roster()[name]
            named, page = [Span(f"{foe.glyph} ", "enemy"), Span(foe.title)], partial(creature_page, foe, self.rules)
            yield MenuItem(named, page, read, "read", section="Sheets")
        for hero in run.party:
            page = partial(hero_page, run, hero)
            yield MenuItem([Span("@ ", "ally"), Span(hero.name)], page, read, "read", section="Sheets")
        advice = "End the run here, and keep its record. To go on another day, just leave: it is saved."
        ask = partial(self.confirm, "End this run for good?", "give up", self.gauntlet.give_up)
        yield MenuItem(say("Give up the run", "dim"), advice, ask, "give up", section="This run")

    def _boon(self, boon: CampChoice, page: Callable[[], Iterator[Line]], choose: Callable[[], object]) -> MenuItem:
        reason, label = camp.why_not(self.run, boon), sentence(boon)
        if reason:
            told = [say(f"Not now: {reason}.", "warn"), *(page() if boon == "training" else ())]
            return MenuItem(say(label, "faint"), told, value=say("not now", "faint"), section="Choose one")
        return MenuItem(say(label, "title"), page(), choose, section="Choose one")

    def _arena(self, width: int, room: int) -> Sequence[Line]:
        might = might_of(roster()[name] for name in self.arena.enemies)
        lines: list[Line] = [joined([say(sentence(self.arena.landscape), "title"), say(f"might {might:g}", "dim")])]
        for name, count in Counter(self.arena.enemies).items():
            foe = roster()[name]
            lines += wrap([Span(f"{count_names([foe.title] * count)}: ", "enemy"), Span(foe.about)], width, 2)
        if later := self.run.arenas[self.run.number :]:
            after = count_names(roster()[one].title for one in later[0].enemies)
            lines += wrap([Span("After it: ", "dim"), Span(after)], width, 2)
        return self.preview.under(lines, width, room)

    def _rest(self) -> Iterator[Line]:
        yield say("Every wound closes, and all that was spent comes back: spells, potions, ammunition.")
        yield say(f"Otherwise, {config().mending:.0%} of the wounds close after each fight, and no more.", "dim")
        yield ()
        for hero in self.run.party:
            hp, most = health_of(self.run, hero)
            gains = [f"health {hp}→{most}"] if hp < most else []
            gains += [f"{one.label} {one.value}→{one.maximum}" for one in self._spent(hero)]
            yield _hero_line(hero, Span(", ".join(gains), "good") if gains else Span("needs none", "dim"))

    def _gear(self) -> Iterator[Line]:
        yield from [say("Each hero takes one piece, and keeps it."), ()]
        for hero in self.run.party:
            offered = camp.Upgrades(self.run, "gear").offered(hero)
            yield _hero_line(hero, Span(" or ".join(one.name for one in offered) or "nothing"))

    def _training(self) -> Iterator[Line]:
        yield from [say("Each hero learns all that its experience pays for. Unspent, it keeps and adds up."), ()]
        for hero in self.run.party:
            lessons = camp.lessons_due(hero)
            due = Span(counted(lessons, "lesson"), "good") if lessons else Span("none yet", "dim")
            prices = " + ".join(str(camp.lesson_cost(hero, later)) for later in range(max(1, lessons)))
            yield _hero_line(hero, due, Span(f" (costs {prices}; has {hero.experience} xp)", "dim"))

    def _recruits(self) -> Iterator[Line]:
        yield from [say("One of these joins you, unhurt and untrained."), ()]
        for hero in camp.candidates(self.run):
            yield [Span(f"{hero.name} the {hero.creature}: ", "ally"), Span(roster()[hero.creature].about)]

    # Choosing

    def _ask_to_rest(self) -> None:
        self.confirm("Rest, and pass up the others?", "rest", lambda: self._keep(camp.rest(self.run)))

    def _upgrade(self, kind: camp.UpgradeKind) -> None:
        self.open(UpgradeScreen(camp.Upgrades(self.run, kind)), self._keep)

    def _keep(self, run: Run | None) -> None:
        if run is not None:
            self.gauntlet.advance(run)

    def _enter(self) -> None:
        from arena.tui.screens.fight import FightScreen

        self.open(FightScreen(self.gauntlet.enter(), rematch=False), lambda _: self.gauntlet.reload())

    def redraw(self) -> None:
        if self.gauntlet.run != self.run or self.gauntlet.problem:
            self.move_on()
        else:
            super().redraw()


def _hero_line(hero: Hero, *what: Span) -> Line:
    return [Span(f"{hero.name:<8}", "ally"), *what]
