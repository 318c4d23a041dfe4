"""A run between its fights: the party, and whatever is to be chosen now."""

from collections.abc import Iterator, Sequence
from functools import partial

from arena.campaign.choices import options_of, take, travel, why_not
from arena.campaign.content import content
from arena.campaign.fights import Places
from arena.campaign.gauntlet import Gauntlet
from arena.campaign.heroes import health_of, stats_of
from arena.campaign.record import whereabouts
from arena.campaign.run import Hero, Option, Run
from arena.engine.rules.registry import load_ruleset
from arena.scenario.model.creature import roster
from arena.tui.render.lines import Line, Span, bar, fit, joined, say, sentence, spread
from arena.tui.render.text import fact
from arena.tui.screens.menu import Details, MenuItem
from arena.tui.screens.menus.bestiary import creature_page
from arena.tui.screens.menus.gauntlet.menu import GauntletMenu
from arena.tui.screens.menus.gauntlet.pages import foes_of, hero_page, option_page, stop_lines
from arena.tui.screens.menus.gauntlet.placement import PlacementScreen
from arena.tui.screens.menus.gauntlet.route_map import route_lines

_LANES = ("upper", "middle", "lower")


class RunScreen(GauntletMenu):
    """It stays open from the first fight to the last."""

    def __init__(self, gauntlet: Gauntlet, run: Run, resume_fight: bool) -> None:
        super().__init__(gauntlet)
        self.run, self._resume_fight = run, resume_fight
        self._states: Sequence[tuple[Hero, Line]] = ()

    def on_mount(self) -> None:
        if self._resume_fight and self.run.save:
            self.call_later(self.action_verb, "confirm")

    def redraw(self) -> None:
        run = self.gauntlet.run
        if run is None or run.over or run.id != self.run.id:
            self.move_on()
            return
        if run != self.run:
            self.run, self.next_index = run, 0
        self._states = [(hero, self._state(hero)) for hero in run.party]
        super().redraw()

    # The party, above the list

    def header(self, width: int) -> Sequence[Line]:
        run, wide = self.run, self.has_class("-wide")
        facts = [run.ruleset, f"level {run.level}" if run.level else ""] if wide else []
        title = joined([say(sentence(whereabouts(run)), "title"), *(say(fact, "dim") for fact in facts if fact)])
        lines = [spread(title, say(f"{run.gold} gold", "key"), width)]
        for hero, state in self._states:
            hp, most = health_of(run.ruleset, hero)
            name = fit(
                [Span(hero.name, "ally"), Span(f" the {hero.creature}" if wide else "", "dim")], 21 if wide else 8
            )
            role = "good" if hp > most / 2 else "warn" if hp > most / 4 else "bad"
            lines.append([*name, *bar(hp, most, 10 if wide else 5, role), Span(f" {hp}/{most}".ljust(9)), *state])
        return [fit(line, width) for line in (*lines, *filter(None, [joined(self._news())]))]

    def _state(self, hero: Hero) -> Line:
        spent = [
            one.label for one in stats_of(self.run.ruleset, hero).reserves if one.value < one.maximum and hero.carried
        ]
        parts = (("maimed" if hero.maimed else "", "bad"), (f"low: {', '.join(spent)}" if spent else "", "warn"))
        return joined(say(text, role) for text, role in (*parts, (", ".join(hero.relics), "dim")) if text)

    def _news(self) -> Iterator[Line]:
        """Of the stop that the party is at."""
        run, visit = self.run, self.run.visits[-1]
        for hero in map(run.hero, visit.fell):
            if hero.died or hero.maimed:
                yield say(f"† {hero.name} died" if hero.died else f"{hero.name} fell; another fall is death", "bad")
        if visit.verdict and run.stop.encounter and run.stop.encounter.bonus:
            yield say("Second goal met", "good") if visit.bonus else say("Second goal missed", "dim")
        if visit.picks:
            yield say(visit.picks[-1], "dim")

    # The list

    def items(self) -> Sequence[MenuItem]:
        return [*self._decisions(), *self._things_to_read()]

    def _decisions(self) -> Iterator[MenuItem]:
        run = self.run
        if run.encounter:
            label = say("Go on with the fight" if run.save else "To the fight", "key")
            yield MenuItem(label, partial(self._stop_page, run.visits[-1].stop), self._enter, "fight")
        for option in options_of(run):
            yield self._option(option)
        for index in run.ways:
            stop = run.route[index]
            label = say(sentence(stop.kind), "title")
            lane = say(_LANES[stop.lane] if len(run.ways) > 1 else "", "dim")
            section = "Which way?" if stop.act == run.stop.act or not run.level else content().acts[stop.act].name
            yield MenuItem(label, partial(self._stop_page, index), partial(self._go, index), "go", lane, None, section)

    def _option(self, option: Option) -> MenuItem:
        run, closed = self.run, why_not(self.run, option)
        label, price = say(option.label, "faint" if closed else "title"), str(-option.gold) if option.gold < 0 else ""
        page, note = partial(option_page, run, option), price or ("relic" if option.relic and not option.hero else "")
        value = say(note, "dim") if note else ()
        choose = None if closed else lambda: self.gauntlet.advance(take(run, option))
        return MenuItem(label, page, choose, "choose", value, None, run.choices[0].title)

    def _things_to_read(self) -> Iterator[MenuItem]:
        run, rules = self.run, load_ruleset(self.run.ruleset)
        pages: list[tuple[Line, Details]] = [(say("The route"), self._route_page)]
        pages += [([Span("@ ", "ally"), Span(hero.name)], partial(hero_page, run, hero)) for hero in run.party]
        for foe in (roster()[name] for name in dict.fromkeys(foes_of(run.encounter) if run.encounter else ())):
            pages.append(([Span(f"{foe.glyph} ", "enemy"), Span(foe.title)], partial(creature_page, foe, rules)))
        yield from (MenuItem(label, page, self.action_read, "read", section="Look") for label, page in pages)
        advice = "End the run here, and keep its record. To go on another day, just leave: it is saved."
        ask = partial(self.confirm, "End this run for good?", "give up", self.gauntlet.give_up)
        yield MenuItem(say("Give up the run", "dim"), advice, ask, "give up", section="Look")

    def _stop_page(self, index: int, width: int, room: int) -> Sequence[Line]:
        return [*route_lines(self.run, width, index), (), *stop_lines(self.run, self.run.route[index])]

    def _route_page(self, width: int, room: int) -> Iterator[Line]:
        run = self.run
        yield from route_lines(run, width)
        for boss in (stop for stop in run.route if stop.kind == "boss" and stop.act == run.stop.act):
            yield from [(), *stop_lines(run, boss)]
        yield from (fact(one.name, Span(one.text)) for one in content().levels[1 : run.level])

    # Acting

    def _go(self, index: int) -> None:
        self.gauntlet.advance(run := travel(self.run, index))
        if run.encounter:
            self.open(PlacementScreen(run), self._placed)

    def _enter(self) -> None:
        if self.run.save:
            self._placed({})
        else:
            self.open(PlacementScreen(self.run), self._placed)

    def _placed(self, places: Places | None) -> None:
        from arena.tui.screens.fight import FightScreen

        if places is not None:
            self.open(FightScreen(self.gauntlet.enter(places), rematch=False), lambda _: self.gauntlet.reload())
