"""The fight as a person plays it: keys and clicks go to the mode they are in, and its scene is drawn."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, Protocol

from arena.engine.map.squares import Square
from arena.play.start import SetupSource
from arena.storage import Fight
from arena.tui.input_modes import reaction
from arena.tui.input_modes.concede import ConcedeMode
from arena.tui.input_modes.cursor import CursorMode
from arena.tui.input_modes.mode import Mode, Orders, Reply
from arena.tui.input_modes.pickers import ChoicePicker
from arena.tui.render.layout import Layout
from arena.tui.render.lines import Line, say, sentence
from arena.tui.render.log import last_action_frame
from arena.tui.render.scene import DANGER, EXPOSED, Scene
from arena.tui.screens.bout import Bout
from arena.tui.screens.ruleset_card import card_for

if TYPE_CHECKING:
    from arena.ai.bots.seats import Seat

_COACH_ROWS = 3


class Coach(Protocol):
    """Teaches during a fight."""

    def line(self, fight: Fight, mode: Mode | None) -> Line:
        """Shown under the log, in up to three rows. There is no mode while others act."""

    def saw(self, verb: str, fight: Fight, mode: Mode | None) -> None:
        """After each of the player's verbs has been acted on; a click on the map is "click"."""


class FightScreen(Bout):
    """Dismissed with the outcome, or with None if the player leaves before the end. It closes the fight."""

    group = "fight"

    def __init__(
        self,
        fight: Fight,
        *,
        rematch: bool = True,
        coach: Coach | None = None,
        staging: SetupSource | None = None,
        seats: Mapping[str, Seat] | None = None,
    ) -> None:
        """`staging` offers other rulesets at the end; a fight from `match.begin` needs none.

        `seats` are the bots that the command line named. Raises ArenaError if the fight needs another.
        """
        super().__init__(fight, rematch, staging, seats or {})
        self.coach, self.danger = coach, False
        self._pointed: Square | None = None
        self._introduced: Fight | None = None

    def proceed(self) -> None:
        """The card for a ruleset that is new to the player comes before anything moves."""
        if self.is_active and self.coach is None and self._introduced is not self.fight:
            self._introduced = self.fight
            if card := card_for(self.game, self.fight.terms.ruleset):
                self.app.push_screen(card)
        super().proceed()

    def hear(self, key: str) -> None:
        verb = self.game.keymap.verb(key, self.group)
        if verb == "quit" or self.listening():
            if verb:
                self.press(verb)
            else:
                self.notice = say(
                    f"That key does nothing here; {self.game.keymap.label('help')} lists the keys.", "dim"
                )

    def click(self, link: Hashable, x: int, y: int) -> None:
        if not self.listening():
            return
        if isinstance(link, tuple) and link[0] == "option" and isinstance(self.mode, ChoicePicker):
            self._take(self.mode.press("confirm") if self.mode.current == link[1] else None)
            if isinstance(self.mode, ChoicePicker) and link[1] in self.mode.slot.options:
                self.mode.current = link[1]
        else:
            super().click(link, x, y)

    def click_square(self, square: Square) -> None:
        if self.mode is not None:
            self._take(self.mode.click(square))
            self._coached("click")

    def hover(self, x: int, y: int) -> bool:
        square, mode = self.square_at(x, y), self.mode
        if square == self._pointed:
            return False
        self._pointed = square
        if mode is not None and square is not None:
            self._take(mode.point(square))
        elif isinstance(mode, CursorMode) and mode.passing:
            self.mode = mode.under
        return mode is not None

    def wheel(self, lines: int) -> None:
        if lines < 0 and self.mode is not None:
            self.press("log")

    def press(self, verb: str) -> None:
        overrun, self.overrun = self.overrun, False
        if verb == "quit":
            self.close()
        elif verb == "end" and overrun and self.mode is not None:
            name = self.picture.name(self.mode.situation.actor)
            self.notice = say(f"That turn had ended by itself. Press again if {name} is to do nothing.", "warn")
        elif (mode := self.mode) is not None:
            own: dict[str, Callable[[Mode], Reply]] = {
                "actions": self._list_actions,
                "sheet": lambda mode: self.open_sheet(mode.subject),
                "odds": self._show_odds,
                "danger": self._toggle_danger,
                "undo": self._undo,
                "hint": self.ask_for_hint,
                "auto": lambda _: self.let_the_ai(),
                "autopilot": lambda _: self.let_the_ai(for_good=True),
                "always": self._ask_again,
                "concede": ConcedeMode,
            }
            if verb in ("help", "log", "goals", "rulebook"):
                super().press(verb)
            else:
                self._take(own[verb](mode) if verb in own else mode.press(verb))
            self._coached(verb)

    def _coached(self, verb: str) -> None:
        if self.coach is not None:
            self.coach.saw(verb, self.fight, self.mode)

    def _take(self, reply: Reply) -> None:
        if isinstance(reply, Mode):
            self.mode = reply
        elif isinstance(reply, str):
            self.notice = say(reply, "warn")
        elif isinstance(reply, Orders):
            self.give(reply)

    def _list_actions(self, mode: Mode) -> Reply:
        from arena.tui.screens.actions import ActionsScreen

        situation, root = mode.situation, mode
        while root.back is not None:
            root = root.back
        target = next(
            (who for who in (mode.subject, root.subject, *situation.enemies) if who in situation.enemies), None
        )
        self.app.push_screen(ActionsScreen(situation, target), lambda entry: self._take(entry and entry.take(root)))
        return None

    def open_sheet(self, who: str) -> None:
        from arena.tui.screens.fight_pages import SheetScreen

        if self.mode is not None:
            known, actor = self.mode.situation.known, self.mode.situation.actor
            self.app.push_screen(
                SheetScreen(self.picture, who, known.terms.ruleset, dict(known.sheets), (known, actor))
            )

    def _show_odds(self, mode: Mode) -> Reply:
        from arena.tui.screens.fight_pages import odds_page

        self.app.push_screen(odds_page(mode))
        return None

    def _toggle_danger(self, mode: Mode) -> Reply:
        self.danger = not self.danger
        return "Next turn, enemies in sight could strike at ! or shoot at '." if self.danger else None

    def _undo(self, mode: Mode) -> Reply:
        if mode.back is not None and not isinstance(mode, CursorMode):
            return mode.press("cancel")
        if not self.fight.can_undo:
            return "Only a move that rolled no dice and revealed nothing can be taken back."
        self.mode = None
        self.jump(self.fight.undo().index)
        self.proceed()
        return None

    def _ask_again(self, mode: Mode) -> Reply:
        if mode.situation.decision.reaction:
            return mode.press("always")
        return "You will be asked about every reaction again." if reaction.forget_answers(self.fight) else None

    # Drawing

    def layout_for(self, width: int, height: int) -> Layout:
        return Layout(width, height, _COACH_ROWS if self.coach else 0)

    def news_since(self) -> int:
        if self.mode is None:
            return super().news_since()
        return last_action_frame(self.fight, self.shown, self.picture, self.viewer)

    def banner(self) -> Line:
        return self.disk_trouble(self.fight) or (self.coach.line(self.fight, self.mode) if self.coach else ())

    def scene(self, width: int) -> Scene:
        if self.mode is None:
            scene = self.beat.told_in(width) if self.beat else Scene()
            active = self.picture.active
            scene.prompt = say(
                f"{sentence(self.picture.name(active))}'s turn…" if active else "Something stirs…", "dim"
            )
            scene.hints = [("any key", "takes back control" if self.piloted else "skips ahead")]
            return scene
        scene = self.mode.scene(width)
        scene.hints = [hint for hint in scene.hints if hint[0] != "undo" or self.fight.can_undo]
        scene.chooser = self.mode.situation.actor
        if self.danger:
            shot_at, struck = self.mode.situation.threatened
            scene.layers += [(shot_at, EXPOSED), (struck, DANGER)]
        return scene
