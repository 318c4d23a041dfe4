"""Puts a scene together with all that goes around it: the head, the log, the keys and a sheet."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from arena.engine.errors import ArenaError
from arena.engine.map.squares import Square
from arena.engine.rules.registry import load_ruleset
from arena.engine.state.setup import Recruit
from arena.storage.saved_fight import SavedFight
from arena.tui.render.creatures import named, occupied_squares, relic_lines, sheet_lines
from arena.tui.render.key_hints import key_hint
from arena.tui.render.layout import Chrome, Layout
from arena.tui.render.lines import Line, Span, joined, packed, rule, say, wrap
from arena.tui.render.scene import ARRIVAL, Scene
from arena.tui.render.themes import Look
from arena.tui.render.viewport import Viewport
from arena.tui.render.win_chance import win_chance_line
from arena.tui.screens.animated import LOG_KEPT, AnimatedScreen


class BoardDrawing:
    """Draws the moment that a screen is at. `more_verb` shows all of a panel that was cut short."""

    def __init__(self, screen: AnimatedScreen[Any], more_verb: str, sheets: Callable[[], Mapping[str, Any]]) -> None:
        self._screen, self._more_verb, self._sheets = screen, more_verb, sheets
        self.viewport = Viewport()
        self._described: tuple[object, list[Line]] = None, []

    def lines(
        self, layout: Layout, look: Look, scene: Scene, banner: Line, news_since: int, win_chances: Sequence[float]
    ) -> Sequence[Line]:
        screen, old = self._screen, self.viewport
        picture, terms, keymap, told = screen.picture, screen.saved.terms, screen.game.keymap, screen.log_lines
        scene.stains = screen.stains
        scene.layers.append((self._arrivals(), ARRIVAL))
        subject = scene.subject or next(iter(scene.targets), picture.active)
        focus = scene.focus if scene.focus or layout.room == (old.columns, old.rows) else occupied_squares(picture)
        self.viewport = old.following(focus, (picture.grid.width, picture.grid.height), layout.room)
        brief = [say(" ".join(terms.brief.split()), "italic dim")] if terms.brief and len(told) < LOG_KEPT else []
        chrome = Chrome(
            title=terms.name,
            terms=joined([say(terms.ruleset), say("practice", "warn") if screen.saved.practice else ()]),
            help=key_hint(keymap, "help", "help"),
            past=[*brief, *(one.line for one in told if one.frame < news_since)],
            news=[one for one in told if one.frame >= news_since],
            whole_log=key_hint(keymap, "log", "log"),
            banner=wrap(banner, layout.width) if banner else [],
            keys=packed([key_hint(keymap, *hint) for hint in scene.hints], layout.width),
            more=[Span("… ", "warn"), *key_hint(keymap, self._more_verb, "more")],
            win_chance=win_chance_line(win_chances, layout.tall) if win_chances else (),
            second_goal=self._second_goal(),
            sheet=self._sheet_lines(subject, layout.panel_width) if layout.tall else (),
        )
        return layout.draw(picture, scene, self.viewport, look, chrome)

    def _second_goal(self) -> Line:
        if not self._screen.saved.meta.run:
            return ()
        from arena.tui.render.second_goal import second_goal_line  # Other fights need not load the gauntlet.

        return second_goal_line(self._screen.saved, self._screen.shown)

    def _arrivals(self) -> list[Square]:
        """Where each side's next announced reinforcements come."""
        waves = {(side.name, side.waves[0]) for side in self._screen.picture.sides.values() if side.waves}
        recruits = recruits_of(self._screen.saved) if waves else ()
        return [one.square for one in recruits if (one.team, one.arrives) in waves]

    def _sheet_lines(self, who: str, width: int) -> list[Line]:
        picture = self._screen.picture
        figure, sheet = picture.figures.get(who), self._sheets().get(who)
        if figure is None or sheet is None:
            return []
        if self._described[0] != (who, id(sheet), width):
            rules, heading = load_ruleset(self._screen.saved.terms.ruleset), rule(width, named(picture, who))
            lines = [heading, *relic_lines(figure, width), *sheet_lines(rules, sheet, width)]
            self._described = (who, id(sheet), width), lines
        return self._described[1]


def recruits_of(saved: SavedFight) -> Sequence[Recruit]:
    try:
        return saved.setup.recruits
    except ArenaError:  # An old replay outlives its sheets' format.
        return ()
