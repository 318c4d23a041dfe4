"""What a fight and its replay have in common: the board, the keys and clicks on it, and the pages that they open."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from textual import events, on
from textual.app import ComposeResult

from arena.engine.map.squares import Square
from arena.storage import Fight
from arena.storage.saved_fight import SavedFight
from arena.tui.keys import is_modifier, key_name
from arena.tui.render.layout import ZOOMS, Layout, too_small
from arena.tui.render.lines import Line, say
from arena.tui.render.scene import Scene
from arena.tui.render.themes import Look
from arena.tui.screens.animated import AnimatedScreen
from arena.tui.screens.board_drawing import BoardDrawing, recruits_of
from arena.tui.screens.flicker import Flicker
from arena.tui.widgets.board_view import BoardView

R = TypeVar("R")


class BoardScreen(AnimatedScreen[R]):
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
        super().__init__(saved, viewer)
        self.notice: Line = ()
        """Shown in place of the prompt until the next key."""
        self.drawing, self.flicker = BoardDrawing(self, self.more_verb, self.sheets), Flicker(self)
        self._view = BoardView()
        self._zoom: int | None = None
        """What the player has chosen here, over the setting."""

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

    def banner(self) -> Line:
        """Something that must stay in sight, under the log."""
        return ()

    def win_chances(self) -> Sequence[float]:
        """The viewer's, turn by turn, if they are to be shown."""
        return ()

    def news_since(self) -> int:
        """The frame from which the short log should pick what matters, rather than show what is newest."""
        return self.shown + 1

    def sheets(self) -> Mapping[str, Any]:
        return {recruit.id: recruit.sheet for recruit in recruits_of(self.saved)}

    def save_warning(self, fight: Fight) -> Line:
        return say(f"! {self.game.home.unlocated(fight.problem)}", "bad") if fight.problem else ()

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
            self.flicker.keep_going()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        """Every line of the screen."""
        layout = self.layout_for(width, height)
        scene, look = self.scene(layout.panel_width), self.look(layout.zoom)
        scene.prompt = self.notice or scene.prompt
        scene.flicker += self.flicker.count
        return self.drawing.lines(layout, look, scene, self.banner(), self.news_since(), self.win_chances())

    def square_at(self, x: int, y: int) -> Square | None:
        return self.layout_for(*self.app.size).square_at(self.drawing.viewport, x, y)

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
            self.flicker.saw_input()
            self.key_pressed(key)
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if self.is_active and not self.cramped:
            x, y = event.screen_offset
            self.game.recent_input.append(f"(click {x},{y})")
            self.flicker.saw_input()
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
