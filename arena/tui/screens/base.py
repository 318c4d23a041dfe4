"""The frame that all screens but the board share: a heading, a body, a notice and the keys to press."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.containers import Container
from textual.screen import Screen
from textual.widgets import Static

from arena.engine.errors import ArenaError
from arena.tui.keys import VERBS, bind, is_modifier, key_name
from arena.tui.render.lines import Line, Span, packed, say, sentence
from arena.tui.screens.base_app import BaseApp
from arena.tui.widgets.text_view import TextView

R = TypeVar("R")
KeyHint = tuple[str, str]
"""A verb, or keys as they are to be shown, and what it does here."""

MIN_WIDTH, MIN_HEIGHT = 40, 20
WIDE = 68
"""From this many columns, panels stand side by side."""
TYPING_BINDINGS = [bind("confirm", "answer"), Binding("enter", "answer"), Binding("escape", "back")]
"""For a screen that `takes_text`: Enter and Escape work there even if the player has bound letters in their place."""
_FIXED_LABELS = {"confirm": "enter", "cancel": "esc"}


def too_small_overlay() -> Static:
    return Static(f"[b]Terminal too small[/]\nThe game goes on at {MIN_WIDTH} x {MIN_HEIGHT}.", id="too-small")


class BaseScreen(Screen[R], inherit_bindings=False):
    """Subclasses give `compose_body`, and BINDINGS made with `bind`: those with a description are on the bottom line.

    An action may raise ArenaError, which is shown. After each action the screen is brought up to date by `redraw`.
    """

    BINDINGS = [bind("cancel", "back"), bind("quit", "back")]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]

    heading = ""
    back_label = "back"
    """What Escape is said to do."""
    takes_text: ClassVar[bool] = False
    """Letters are typed here, so Enter and Escape are the keys to show, whatever else has been bound."""

    def __init__(self) -> None:
        super().__init__()
        self.notice: Line = ()
        """Shown above the keys until the next one is pressed."""

    @property
    def game(self) -> BaseApp:
        return cast(BaseApp, self.app)

    @property
    def too_small(self) -> bool:
        return self.app.size.width < MIN_WIDTH or self.app.size.height < MIN_HEIGHT

    # What is shown

    def compose(self) -> ComposeResult:
        yield from self.compose_header()
        with Container(id="body"):
            yield from self.compose_body()
        yield TextView(lambda _: [self.notice] if self.notice else [], id="notice")
        yield TextView(self.key_lines, id="keys")
        yield too_small_overlay()

    def compose_header(self) -> ComposeResult:
        yield TextView(self.header, id="header")

    def compose_body(self) -> ComposeResult:
        return ()

    def header(self, width: int) -> Sequence[Line]:
        return [say(self.heading, "title")]

    def key_hints(self) -> list[KeyHint]:
        shown = {one.binding.id: one.binding.description for one in self.active_bindings.values() if one.binding.show}
        return [*((verb, text) for verb, text in shown.items() if verb), ("cancel", self.back_label)]

    def key_lines(self, width: int) -> list[Line]:
        return packed([self.hint(*hint) for hint in self.key_hints()], width)

    def hint(self, verb: str, text: str) -> Line:
        """A key and what it does. It can be clicked."""
        if verb not in VERBS:
            return [Span(verb, "key"), Span(f" {text}", "dim")]
        label = _FIXED_LABELS[verb] if self.takes_text and verb in _FIXED_LABELS else self.game.keymap.label(verb)
        return [Span(label, "key", verb), Span(f" {text}", "dim", verb)]

    def redraw(self) -> None:
        """Show the screen's state as it is now."""
        self.redraw_text()

    def redraw_text(self) -> None:
        for view in self.query(TextView):
            view.refresh(layout=True)

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.redraw()

    def on_resize(self) -> None:
        self.set_class(self.too_small, "-too-small")

    # Errors, and other screens

    def error_line(self, message: str) -> Line:
        """A hosted player is not told the host's folders."""
        message = self.game.home.unlocated(message) if self.game.hosted else message
        starts_with_a_file = not message.partition(" ")[0].isalpha()
        return say(message if starts_with_a_file else sentence(message), "bad")

    def report_storage_problem(self) -> None:
        if problems := self.game.home.problems:
            self.notice = self.error_line(problems[0])

    @contextmanager
    def updating(self) -> Iterator[None]:
        """Around a change of the screen's state: an ArenaError becomes the notice, and the screen is redrawn."""
        try:
            yield
        except ArenaError as error:
            self.notice = self.error_line(str(error))
        if self.is_active:
            self.redraw()

    def open(self, screen: Screen[Any], then: Callable[[Any], object] = lambda _: None) -> None:
        """Push a screen. `then` gets its result, and may raise ArenaError."""

        def returned(result: Any) -> None:
            with self.updating():
                then(result)

        self.app.push_screen(screen, returned)

    def close(self, result: R | None = None) -> None:
        """Dismiss, unless a click that came just before has already done so."""
        if self.is_active:
            self.dismiss(result)

    def action_back(self) -> None:
        self.close()

    # Keys and clicks

    def take_key(self, event: events.Key) -> None:
        """The app hands keys over one at a time. Left to bubble, a bound key would fall behind those typed after it."""
        key = key_name(event.key, event.character)
        if is_modifier(key) or (self.too_small and self.game.keymap.verb(key) != "quit"):
            return
        self.game.recent_input.append(key)
        focused = self.focused or self.focus_next()
        if focused is not None and focused.check_consume_key(event.key, event.character):
            focused.post_message(event)
        elif binding := self.active_bindings.get(key) or self.active_bindings.get(event.key):
            self.call_later(self._run_binding, binding)

    async def action_verb(self, verb: str) -> None:
        """As if the verb's key had been pressed."""
        if binding := next((one for one in self.active_bindings.values() if one.binding.id == verb), None):
            await self._run_binding(binding)

    async def _run_binding(self, active: ActiveBinding) -> None:
        if self.notice:
            self.notice = ()
            self.redraw_text()
        if active.node is not self:
            await self.app.run_action(active.binding.action, active.node)
        elif self.is_active:
            with self.updating():
                await self.run_action(active.binding.action)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.game.recent_input.append(f"(click {event.screen_x},{event.screen_y})")

    async def on_click(self, event: events.Click) -> None:
        if event.button == 3 and not self.too_small:
            await self.action_verb("cancel")
