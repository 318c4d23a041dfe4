"""What a fight and its replay have in common: the board, played out frame by frame through one side's eyes."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from threading import Thread
from typing import Any, TypeVar

from textual.geometry import Region
from textual.timer import Timer

from arena.engine.errors import ArenaError
from arena.engine.map.squares import Square
from arena.engine.state.picture import Picture
from arena.storage import Fight
from arena.storage.saved_fight import SavedFight
from arena.tui.canvas import Canvas
from arena.tui.render import log
from arena.tui.render.animation import AnimationStep, animation_steps
from arena.tui.render.layout import TILES, Chrome, Layout
from arena.tui.render.lines import Line, Span, joined, packed, say, wrap
from arena.tui.render.scene import Scene
from arena.tui.render.viewport import Viewport

R = TypeVar("R")
T = TypeVar("T")

_LOG_KEPT = 60


class BoardScreen(Canvas[R]):
    tile_count = TILES

    def __init__(self, chronicle: SavedFight, viewer: str | None) -> None:
        super().__init__()
        self.chronicle, self.viewer = chronicle, viewer
        self.shown = 0
        """The frame on screen, or being played out."""
        self.beat: AnimationStep | None = None
        self.notice: Line = ()
        """Shown in place of the prompt until the next key."""
        self.window = Viewport()
        self.picture: Picture = chronicle.frames[0].picture.through(viewer)
        self._beats: deque[AnimationStep] = deque()
        self._timer: Timer | None = None
        self._pace = 1.0
        self._log: list[log.LogLine] = []
        self._recent = log.RecentLog(chronicle, viewer)

    # For subclasses

    def scene(self, width: int) -> Scene:
        raise NotImplementedError

    def settled(self) -> None:
        """A frame has been played out."""

    def banner(self) -> Line:
        """Something that must stay in sight, under the log."""
        return ()

    def news_since(self) -> int:
        """The frame from which the short log should pick what matters, rather than show what is newest."""
        return self.shown + 1

    def disk_trouble(self, fight: Fight) -> Line:
        return say(f"! {self.game.home.unlocated(fight.problem)}", "bad") if fight.problem else ()

    def click_square(self, square: Square) -> None:
        return

    def open_sheet(self, who: str) -> None:
        from arena.tui.screens.fight_pages import SheetScreen

        self.app.push_screen(SheetScreen(self.picture, who, self.chronicle.terms.ruleset, self._sheets(), None))

    def _sheets(self) -> dict[str, Any]:
        try:
            return {recruit.id: recruit.sheet for recruit in self.chronicle.setup.recruits}
        except ArenaError:  # An old replay outlives its sheets' format.
            return {}

    # Playing frames

    def jump(self, index: int) -> None:
        """Show a frame at once."""
        if self._timer is not None:
            self._timer.stop()
        self._beats.clear()
        self.shown, self.beat, self._timer = index, None, None
        self._show(self.chronicle.frames[index].picture.through(self.viewer), None)

    def play_next(self, pace: float) -> bool:
        """Begin to play out the next frame. False if it has nothing to show, and so is simply there."""
        frames, index = self.chronicle.frames, self.shown + 1
        self._beats.clear()
        if pace:
            self._beats += animation_steps(
                frames[index - 1].picture, frames[index].entries, frames[index].picture, self.viewer
            )
        if not self._beats:
            self.jump(index)
            return False
        self.shown, self._pace = index, pace
        self._next_beat()
        return True

    def _next_beat(self) -> None:
        if self._beats:
            self.beat = beat = self._beats.popleft()
            self._show(beat.picture, beat.told)
            self._timer = self.set_timer(beat.seconds * self._pace, self._beat_over)
        else:
            self.jump(self.shown)
            self.settled()

    def _beat_over(self) -> None:
        if self.beat is not None:
            self._next_beat()
            self.redraw()

    def _show(self, picture: Picture, told: int | None) -> None:
        self.picture = picture
        if (self._recent.chronicle, self._recent.viewer) != (self.chronicle, self.viewer):
            self._recent = log.RecentLog(self.chronicle, self.viewer)
        self._log = self._recent.notes(self.shown, told, _LOG_KEPT)

    def off_thread(self, work: Callable[[], T], done: Callable[[T], None]) -> None:
        """A daemon, unlike a worker, does not keep the player waiting when they leave in the middle of a thought."""

        def fail(error: Exception) -> None:
            raise error

        def finish(result: T) -> None:
            done(result)
            self.redraw()

        def run() -> None:
            try:
                result = work()
            except Exception as error:
                self.call_later(fail, error)
            else:
                self.call_later(finish, result)

        Thread(target=run, daemon=True, name="thinking").start()

    # Drawing

    def layout_for(self, width: int, height: int) -> Layout:
        return Layout(width, height)

    def tiles(self, width: int, height: int) -> Sequence[Region]:
        return [Region(*rectangle) for rectangle in self.layout_for(width, height).rectangles()]

    def draw(self, width: int, height: int) -> Sequence[Line]:
        layout, picture, terms = self.layout_for(width, height), self.picture, self.chronicle.terms
        scene = self.scene(layout.panel_width)
        scene.prompt = self.notice or scene.prompt
        focus = scene.focus if scene.focus or layout.room == (self.window.columns, self.window.rows) else self._anyone()
        self.window = self.window.following(focus, (picture.grid.width, picture.grid.height), layout.room)
        keys = (
            packed([self.hint(*hint) for hint in scene.hints], width)
            if layout.stacked
            else [self.hints(scene.hints, width)]
        )
        banner = wrap(self.banner(), width) if self.banner() else []
        since = self.news_since()
        brief = [say(" ".join(terms.brief.split()), "italic dim")] if terms.brief and len(self._log) < _LOG_KEPT else []
        around = Chrome(
            terms.name,
            joined([say(terms.ruleset), say("practice", "warn") * self.chronicle.practice]),
            self.hint("help", "help"),
            [*brief, *(note.line for note in self._log if note.frame < since)],
            [note for note in self._log if note.frame >= since],
            self.hint("log", "log"),
            banner,
            keys,
            [Span("… ", "warn"), *self.hint("odds" if self.group == "fight" else "confirm", "more")],
        )
        return layout.draw(picture, scene, self.window, around)

    def _anyone(self) -> list[Square]:
        figures = sorted(
            self.picture.figures.values(), key=lambda one: (one.id != self.picture.active, not one.visible)
        )
        return [one.square for one in figures if one.square and not one.fate][:8]

    def square_at(self, x: int, y: int) -> Square | None:
        return self.layout_for(*self.app.size).square_at(self.window, x, y)

    # Pages

    def press(self, verb: str) -> None:
        ruleset = self.chronicle.terms.ruleset
        if verb == "help":
            from arena.tui.screens.help import help_screen

            self.app.push_screen(help_screen(self.game.keymap, self.group))
        elif verb == "log":
            from arena.tui.screens.log import LogScreen

            self.app.push_screen(LogScreen(self.chronicle.frames, self.shown, self.viewer, ruleset))
        elif verb == "goals":
            from arena.tui.screens.fight_pages import brief_page

            self.app.push_screen(brief_page(self.chronicle, self.picture))
        elif verb == "rulebook":
            self._open_rule("")

    def _open_rule(self, number: str) -> None:
        from arena.tui.screens.rulebook import RulebookScreen

        self.app.push_screen(RulebookScreen(self.chronicle.terms.ruleset, number))

    def click(self, link: Hashable, x: int, y: int) -> None:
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
