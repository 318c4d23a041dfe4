"""The fight as a person plays it. Keys and clicks go to the input mode, and its orders to the FightSession."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping

from textual import events

from arena.ai.advice import follow_up
from arena.ai.bots.seats import PlainSeat, Seat
from arena.ai.player import Choice
from arena.engine.actions.slots import Command
from arena.engine.errors import ArenaError
from arena.engine.map.squares import Square
from arena.play.start import SetupSource
from arena.play.tutorial import WaitingPlayer, tutorial_fight
from arena.storage import Fight
from arena.tui.input_modes.cursor import CursorMode
from arena.tui.input_modes.hint import HintMode
from arena.tui.input_modes.mode import Concede, ConcedeMode, Mode, Reply
from arena.tui.input_modes.pickers import ChoicePicker
from arena.tui.input_modes.tutor import Tutor
from arena.tui.keys import Keymap
from arena.tui.render.lines import Line, say
from arena.tui.screens.fight_loop import FightLoopScreen

_TUTOR_ROWS = 3


class FightScreen(FightLoopScreen):
    """Dismissed with the outcome, or with None if the player leaves before the end. It closes the fight."""

    group, more_verb = "fight", "odds"

    def __init__(
        self,
        fight: Fight,
        *,
        rematch: bool = True,
        coach: Tutor | None = None,
        staging: SetupSource | None = None,
        seats: Mapping[str, Seat] | None = None,
    ) -> None:
        """`staging` offers other rulesets at the end; a fight from `play.start.begin` needs none.

        `seats` are the bots that the command line named. Raises ArenaError if the fight cannot be played.
        """
        super().__init__(fight, seats, shows_cards=coach is None)
        self.rematch, self.coach, self.staging = rematch, coach, staging
        self.banner_rows = _TUTOR_ROWS if coach else 0
        self._pointed: Square | None = None

    @classmethod
    def tutorial(cls, keymap: Keymap) -> FightScreen:
        """The tutorial's fight, with its tutor."""
        tutor = Tutor(keymap)
        goblins = PlainSeat(WaitingPlayer(lambda: "attacking" in tutor.learnt))
        return cls(tutorial_fight(), rematch=False, coach=tutor, seats={"goblins": goblins})

    def banner(self) -> Line:
        return super().banner() or (self.coach.line(self.fight, self.mode) if self.coach else ())

    def show_ending(self) -> None:
        from arena.tui.screens.ending import EndingScreen

        ending = EndingScreen(self.fight, self.rematch, self.staging, self.session.record(self.game.home))
        self.app.push_screen(ending, self._after_ending)

    def _after_ending(self, another: Fight | None) -> None:
        if another is None:
            self.call_later(self.close, self.fight.outcome)
        else:
            self._close_session()
            self.game.fight = another
            self._open(another)
            self.call_later(self.on_screen_resume)  # After a dialog, the screen is resumed before this is called.

    # Input

    def key_pressed(self, key: str) -> None:
        keymap = self.game.keymap
        verb = keymap.verb(key, self.group)
        if verb == "quit" or self._skip_or_accept():
            if verb:
                self.press(verb)
            else:
                self.notice = say(f"That key does nothing here; {keymap.label('help')} lists the keys.", "dim")

    def click(self, link: Hashable, x: int, y: int) -> None:
        if link != "quit" and not self._skip_or_accept():
            return
        if isinstance(link, tuple) and link[0] == "option" and isinstance(self.mode, ChoicePicker):
            self._act_on(self.mode.click_option(link[1]))
        else:
            super().click(link, x, y)

    def click_square(self, square: Square) -> None:
        if self.mode is not None:
            self._act_on(self.mode.click(square))
            self._tell_coach("click")

    def on_mouse_move(self, event: events.MouseMove) -> None:
        square, mode = self.square_at(*event.screen_offset), self.mode
        if not self.is_active or self.cramped or square == self._pointed:
            return
        self._pointed = square
        if mode is not None:
            self._act_on(mode.point(square) if square else mode.point_away())
            self.redraw()

    def wheel(self, up: bool) -> None:
        if up and self.mode is not None:
            self.press("log")

    def press(self, verb: str) -> None:
        ended_itself, self._turn_ended_itself = self._turn_ended_itself, False
        self._open_turn = None if ended_itself else self._open_turn
        if verb == "quit":
            self.close()
        elif verb == "end" and ended_itself and self.mode and not self.mode.situation.decision.reaction:
            name = self.picture.name(self.mode.situation.actor)
            self.notice = say(f"The last turn had ended by itself. Press again if {name} is to do nothing now.", "warn")
        elif (mode := self.mode) is not None:
            own: dict[str, Callable[[Mode], Reply]] = {
                "actions": self._list_actions,
                "sheet": lambda mode: self.open_sheet(mode.subject),
                "odds": self._show_odds,
                "danger": lambda _: self._danger.next_view(),
                "undo": self._undo,
                "hint": self._hint,
                "auto": lambda _: self._let_ai_play(autopilot=False),
                "autopilot": lambda _: self._let_ai_play(autopilot=True),
                "always": self._always,
                "concede": lambda mode: ConcedeMode(mode.situation, mode.root),
            }
            if verb in ("help", "log", "goals", "rulebook", "zoom"):
                super().press(verb)
            else:
                self._act_on(own[verb](mode) if verb in own else mode.press(verb))
            self._tell_coach(verb)

    def _tell_coach(self, verb: str) -> None:
        if self.coach is not None:
            self.coach.saw(verb, self.fight, self.mode)

    def _act_on(self, reply: Reply) -> None:
        if isinstance(reply, Mode):
            self.mode = reply
        elif isinstance(reply, str):
            self.notice = say(reply, "warn")
        elif reply is not None:
            self.mode = None
            if not self.fight.decision.reaction:
                self._own_turn = self.session.turn
                ends = isinstance(reply, Concede) or reply.commands[-1] == self.fight.decision.default
                self._open_turn = None if ends else self._own_turn
            else:
                self._open_turn = self._open_turn if self._open_turn == self.session.turn else None
            if isinstance(reply, Concede):
                self.session.concede(self._team)
            else:
                self.session.give(self._team, reply)
            self._keep_choices()
            self.game.recent_input.clear()
            self.advance()

    # Verbs that every mode shares

    def _undo(self, mode: Mode) -> Reply:
        if mode.back is not None and not isinstance(mode, CursorMode):
            return mode.press("cancel")
        if not self.fight.can_undo:
            return "Only a move or an idle turn that rolled no dice and revealed nothing can be taken back."
        self.mode = None
        self._open_turn = None
        self.session.undo(self._team)
        self.jump(self.session.last_frame)
        self.advance()
        return None

    def _hint(self, mode: Mode) -> None:
        def found(plan: tuple[Choice, Command | None]) -> None:
            self._skipping = False
            self.mode = HintMode(mode.back if isinstance(mode, HintMode) and mode.back else mode, *plan)

        self.mode = None
        try:
            hint = self.session.request_hint(self._team)
            self.think(lambda: (choice := hint(), follow_up(mode.situation.decision, choice.command)), found)
        except ArenaError:  # The fight now waits for the disk, which the banner says.
            self.advance()

    def _always(self, mode: Mode) -> Reply:
        if mode.situation.decision.reaction:
            return mode.press("always")
        forgotten = self.session.forget_answers(self._team)
        self.advance()
        return "You will be asked about every reaction again." if forgotten else None

    def _list_actions(self, mode: Mode) -> None:
        from arena.tui.screens.actions import ActionsScreen

        situation, root = mode.situation, mode.root
        likely = (mode.subject, root.subject, *situation.enemies)
        target = next((who for who in likely if who in situation.enemies), None)
        self.app.push_screen(ActionsScreen(situation, target), lambda row: self._act_on(row and row.take(root)))

    def _show_odds(self, mode: Mode) -> None:
        from arena.tui.screens.fight_pages import odds_page

        self.app.push_screen(odds_page(mode))

    def open_sheet(self, who: str) -> None:
        from arena.tui.screens.fight_pages import SheetScreen

        if self.mode is not None:
            known, actor = self.mode.situation.known, self.mode.situation.actor
            sheet = SheetScreen(self.picture, who, known.terms.ruleset, dict(known.sheets), (known, actor))
            self.app.push_screen(sheet)
