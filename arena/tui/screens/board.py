"""What a fight and its replay have in common: the board, animated frame by frame through one side's eyes."""

from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from time import monotonic
from typing import Any, ClassVar, TypeVar, cast

from textual import events, on
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer

from arena.ai.bots.forfeit import Forfeit
from arena.ai.player import Choice
from arena.engine.errors import ArenaError
from arena.engine.map.squares import Square
from arena.engine.rules.registry import load_ruleset
from arena.engine.state.components import PropKind
from arena.engine.state.picture import Picture
from arena.engine.state.setup import Recruit
from arena.play.session import FightSession
from arena.storage import Fight
from arena.storage.saved_fight import SavedFight
from arena.tui.keys import is_modifier, key_name
from arena.tui.render import log
from arena.tui.render.animation import AnimationStep, animation_steps
from arena.tui.render.creatures import named, relic_lines, sheet_lines
from arena.tui.render.key_hints import key_hint
from arena.tui.render.layout import ZOOMS, Chrome, Layout, too_small
from arena.tui.render.lines import Line, Span, joined, packed, rule, say, wrap, wrap_all
from arena.tui.render.map import prop_squares
from arena.tui.render.scene import ARRIVAL, Scene
from arena.tui.render.stains import Stains
from arena.tui.render.themes import Look
from arena.tui.render.viewport import Viewport
from arena.tui.render.win_chance import win_chance_line
from arena.tui.screens.base_app import BaseApp
from arena.tui.screens.page import PageScreen
from arena.tui.threads import in_daemon_thread
from arena.tui.widgets.board_view import BoardView

R = TypeVar("R")
T = TypeVar("T")

_LOG_KEPT = 60
FLICKER = 0.3
IDLE = 8.0
"""Seconds without a key or a click after which nothing moves by itself."""


class BoardScreen(Screen[R], inherit_bindings=False):
    """Subclasses give `scene` and `advance`, and answer `press` and `click`. It is drawn again after each input."""

    group: ClassVar[str]
    """The verbs that it takes, besides the shared ones."""
    more_verb: ClassVar[str]
    """The verb that shows all of a panel that was cut short."""
    banner_rows = 0
    """The rows to keep free for the banner."""
    AUTO_FOCUS = ""
    DEFAULT_CSS = "BoardScreen { overflow: hidden hidden; }"

    def __init__(self, saved: SavedFight, viewer: str | None) -> None:
        super().__init__()
        self.saved, self.viewer = saved, viewer
        self.shown = 0
        """The frame on screen, or being animated."""
        self.step: AnimationStep | None = None
        """Where the animation is, while there is one."""
        self.thinking = False
        self.notice: Line = ()
        """Shown in place of the prompt until the next key."""
        self.viewport = Viewport()
        self.picture: Picture = saved.frames[0].picture.through(viewer)
        self._view = BoardView()
        self._steps: deque[AnimationStep] = deque()
        self._timer: Timer | None = None
        self._pace = 1.0
        self._log: list[log.LogLine] = []
        self._recent, self._stains = log.RecentLog(saved, viewer), Stains(saved, viewer)
        self._zoom: int | None = None
        """What the player has chosen here, over the setting."""
        self._flicker = 0
        self._flicker_timer: Timer | None = None
        self._last_input = monotonic()
        self._described: tuple[object, list[Line]] = None, []

    @property
    def game(self) -> BaseApp:
        return cast(BaseApp, self.app)

    def compose(self) -> ComposeResult:
        yield self._view

    def close(self, result: R | None = None) -> None:
        """Dismiss, unless a key that came just before has already done so."""
        if self.is_active:
            self.dismiss(result)

    # For subclasses

    def scene(self, width: int) -> Scene:
        """What to draw over the map and in a panel of that width."""
        raise NotImplementedError

    def advance(self) -> None:
        """Start whatever comes next. It is called when an animation or a thought ends, or the screen comes back."""
        raise NotImplementedError

    def banner(self) -> Line:
        """Something that must stay in sight, under the log."""
        return ()

    def win_chances(self) -> Sequence[float]:
        """The viewer's, turn by turn, if they are to be shown."""
        return ()

    def news_since(self) -> int:
        """The frame from which the short log should pick what matters, rather than show what is newest."""
        return self.shown + 1

    def save_warning(self, fight: Fight) -> Line:
        return say(f"! {self.game.home.unlocated(fight.problem)}", "bad") if fight.problem else ()

    # Animation

    def jump(self, index: int) -> None:
        """Show a frame at once."""
        if self._timer is not None:
            self._timer.stop()
        self._steps.clear()
        self.shown, self.step, self._timer = index, None, None
        self._show(self.saved.frames[index].picture.through(self.viewer), None)

    def play_next(self, pace: float) -> bool:
        """Begin to animate the next frame. False if it has nothing to show, and so is simply there."""
        before, frame = self.saved.frames[self.shown], self.saved.frames[self.shown + 1]
        self._steps = deque(animation_steps(before.picture, frame.entries, frame.picture, self.viewer) if pace else ())
        if not self._steps:
            self.jump(self.shown + 1)
            return False
        self.shown, self._pace = self.shown + 1, pace
        self._next_step()
        return True

    def _next_step(self) -> None:
        if self._steps:
            self.step = step = self._steps.popleft()
            self._show(step.picture, step.entries_shown)
            self._timer = self.set_timer(step.seconds * self._pace, self._step_over)
        else:
            self.jump(self.shown)
            self.advance()

    def _step_over(self) -> None:
        if self.step is not None:
            self._next_step()
            self.redraw()

    def _show(self, picture: Picture, entries_shown: int | None) -> None:
        self.picture = picture
        if (self._recent.saved, self._recent.viewer) != (self.saved, self.viewer):
            self._recent, self._stains = log.RecentLog(self.saved, self.viewer), Stains(self.saved, self.viewer)
        self._log = self._recent.lines(self.shown, entries_shown, _LOG_KEPT)

    # Thinking

    def think(self, slow: Callable[[], T], done: Callable[[T], None]) -> None:
        """Do slow work in a worker, so that the screen still answers, and then go on."""

        async def work() -> None:
            result = await in_daemon_thread(slow)
            self.thinking = False
            done(result)
            self.advance()
            self.redraw()

        self.thinking = True
        self.run_worker(work, "thinking")  # type: ignore[arg-type]

    def ask_ai(self, session: FightSession) -> None:
        """Have the waiting AI make its decision. If it forfeits, a page says why."""

        def answered(answer: Choice | Forfeit) -> None:
            fight, team = session.fight, session.fight.decision.team
            session.apply_answer(answer)
            self.game.recent_input.clear()
            if isinstance(answer, Forfeit):
                text = [f"{fight.controls[team]}, playing {team}, {answer.reason}.", f"The seed is {fight.seed}.", ""]
                text += [] if self.game.hosted else answer.detail.splitlines()
                self.app.push_screen(PageScreen("A bot forfeits", lambda width: wrap_all(map(say, text), width, 2)))

        self.think(session.think, answered)

    # Drawing

    def layout_for(self, width: int, height: int) -> Layout:
        rows = self.picture.rows
        return Layout(width, height, self.banner_rows, (len(rows[0]), len(rows)), self._zoom or self.game.settings.zoom)

    def look(self, zoom: int = 1) -> Look:
        return Look(self.saved.terms.theme, zoom, self.game.ascii, self.game.palette.colours > 16)

    @property
    def cramped(self) -> bool:
        """Whether the terminal is too small to play in."""
        return not Layout(*self.app.size).fits

    def redraw(self) -> None:
        if self.is_attached and self.is_active:
            layout = self.layout_for(*self.app.size)
            lines = self.draw(*self.app.size) if layout.fits else too_small(*self.app.size)
            self._view.show(lines, layout.rectangles(), self.game.palette)
            self._keep_flickering()

    def _keep_flickering(self) -> None:
        """Only while there are flames, and someone has lately been there to see them."""
        wanted = self.game.settings.flicker and self.game.pace and monotonic() - self._last_input < IDLE
        if wanted and self._flicker_timer is None and prop_squares(self.picture, PropKind.FIRE):
            self._flicker_timer = self.set_timer(FLICKER, self._flickered)

    def _flickered(self) -> None:
        self._flicker, self._flicker_timer = self._flicker + 1, None
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        """Every line of the screen."""
        layout, picture, terms = self.layout_for(width, height), self.picture, self.saved.terms
        scene, keymap, old = self.scene(layout.panel_width), self.game.keymap, self.viewport
        scene.prompt = self.notice or scene.prompt
        scene.stains = self._stains.after(self.shown - 1 if self.step else self.shown)
        scene.flicker += self._flicker
        scene.layers.append((self._arrivals(), ARRIVAL))
        subject = scene.subject or next(iter(scene.targets), picture.active)
        focus = scene.focus if scene.focus or layout.room == (old.columns, old.rows) else self.occupied_squares()
        self.viewport = old.following(focus, (picture.grid.width, picture.grid.height), layout.room)
        hints = [key_hint(keymap, *hint) for hint in scene.hints]
        banner, since = self.banner(), self.news_since()
        brief = [say(" ".join(terms.brief.split()), "italic dim")] if terms.brief and len(self._log) < _LOG_KEPT else []
        chrome = Chrome(
            title=terms.name,
            terms=joined([say(terms.ruleset), say("practice", "warn") if self.saved.practice else ()]),
            help=key_hint(keymap, "help", "help"),
            past=[*brief, *(one.line for one in self._log if one.frame < since)],
            news=[one for one in self._log if one.frame >= since],
            whole_log=key_hint(keymap, "log", "log"),
            banner=wrap(banner, width) if banner else [],
            keys=packed(hints, width),
            more=[Span("… ", "warn"), *key_hint(keymap, self.more_verb, "more")],
            win_chance=win_chance_line(chances, layout.tall) if (chances := self.win_chances()) else (),
            sheet=self._sheet_lines(subject, layout.panel_width) if layout.tall else (),
        )
        return layout.draw(picture, scene, self.viewport, self.look(layout.zoom), chrome)

    def _arrivals(self) -> list[Square]:
        """Where each side's next announced reinforcements come."""
        waves = {(side.name, side.waves[0]) for side in self.picture.sides.values() if side.waves}
        return [one.square for one in self._recruits if (one.team, one.arrives) in waves] if waves else []

    @property
    def _recruits(self) -> Sequence[Recruit]:
        try:
            return self.saved.setup.recruits
        except ArenaError:  # An old replay outlives its sheets' format.
            return ()

    def sheets(self) -> Mapping[str, Any]:
        return {recruit.id: recruit.sheet for recruit in self._recruits}

    def _sheet_lines(self, who: str, width: int) -> list[Line]:
        figure, sheet = self.picture.figures.get(who), self.sheets().get(who)
        if figure is None or sheet is None:
            return []
        if self._described[0] != (who, id(sheet), width):
            rules, heading = load_ruleset(self.saved.terms.ruleset), rule(width, named(self.picture, who))
            lines = [heading, *relic_lines(figure, width), *sheet_lines(rules, sheet, width)]
            self._described = (who, id(sheet), width), lines
        return self._described[1]

    def occupied_squares(self) -> list[Square]:
        """Where a few creatures are: the acting one first, then those in sight."""
        active = self.picture.active
        figures = sorted(self.picture.figures.values(), key=lambda one: (one.id != active, not one.visible))
        return [one.square for one in figures if one.square and not one.fate][:8]

    def square_at(self, x: int, y: int) -> Square | None:
        return self.layout_for(*self.app.size).square_at(self.viewport, x, y)

    def on_screen_resume(self) -> None:
        self.advance()
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    # Input

    def take_key(self, event: events.Key) -> None:
        """The app calls this for each key. Bindings would not do: any key at all skips an animation."""
        key = key_name(event.key, event.character)
        if not is_modifier(key) and (not self.cramped or self.game.keymap.verb(key) == "quit"):
            self.game.recent_input.append(key)
            self._last_input = monotonic()
            self.key_pressed(key)
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if self.is_active and not self.cramped:
            x, y = event.screen_offset
            self.game.recent_input.append(f"(click {x},{y})")
            self._last_input = monotonic()
            self.click("cancel" if event.button == 3 else self._view.link_at(x, y), x, y)
            self.redraw()

    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def _wheel_turned(self, event: events.MouseEvent) -> None:
        if self.is_active and not self.cramped:
            self.wheel(up=isinstance(event, events.MouseScrollUp))
            self.redraw()

    def key_pressed(self, key: str) -> None:
        """A key, before it is read as a verb."""
        if verb := self.game.keymap.verb(key, self.group):
            self.press(verb)

    def wheel(self, up: bool) -> None:
        self.press("north" if up else "south")

    def click(self, link: Hashable, x: int, y: int) -> None:
        """A click on a span with that link, or on the map."""
        self.notice = ()
        match link:
            case ("rule", str(number)):
                self._open_rule(number)
            case ("creature", str(who)):
                self.open_sheet(who)
            case str(verb):
                self.press(verb)
            case _ if square := self.square_at(x, y):
                self.click_square(square)

    def click_square(self, square: Square) -> None:
        raise NotImplementedError

    # Pages, each imported when it is first opened, for a quicker launch

    def press(self, verb: str) -> None:
        """Act on a verb. Here, those that open a page or change the zoom."""
        ruleset = self.saved.terms.ruleset
        if verb == "zoom":
            self._zoom = self.layout_for(*self.app.size).zoom % len(ZOOMS) + 1
        elif verb == "help":
            from arena.tui.screens.help import help_screen

            self.app.push_screen(help_screen(self.game.keymap, self.group, self.look(), self.saved.terms.ground_acts))
        elif verb == "log":
            from arena.tui.screens.log import LogScreen

            self.app.push_screen(LogScreen(self.saved.frames, self.shown, self.viewer, ruleset))
        elif verb == "goals":
            from arena.tui.screens.fight_pages import brief_page

            self.app.push_screen(brief_page(self.saved, self.picture))
        elif verb == "rulebook":
            self._open_rule("")

    def _open_rule(self, number: str) -> None:
        from arena.tui.screens.rulebook import RulebookScreen

        self.app.push_screen(RulebookScreen(self.saved.terms.ruleset, number))

    def open_sheet(self, who: str) -> None:
        from arena.tui.screens.fight_pages import SheetScreen

        self.app.push_screen(SheetScreen(self.picture, who, self.saved.terms.ruleset, dict(self.sheets()), None))
