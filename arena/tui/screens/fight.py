"""The fight as a person plays it. Keys and clicks go to the input mode, and its orders to the FightSession."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from time import monotonic
from typing import Any

from textual import events

from arena.ai.advice import follow_up
from arena.ai.bots.seats import PlainSeat, Seat
from arena.ai.player import Choice
from arena.engine.actions.slots import Command
from arena.engine.errors import ArenaError
from arena.engine.map.squares import Square
from arena.engine.state.components import Outcome
from arena.engine.state.events import Chose, Moved
from arena.play.session import FightSession, TurnId
from arena.play.start import SetupSource
from arena.play.tutorial import WaitingPlayer, tutorial_fight
from arena.storage import Fight
from arena.tui.input_modes.cursor import CursorMode
from arena.tui.input_modes.hint import HintMode
from arena.tui.input_modes.mode import Concede, ConcedeMode, Mode, Reply
from arena.tui.input_modes.pickers import ChoicePicker
from arena.tui.input_modes.reaction import ReactionMode
from arena.tui.input_modes.situation import LastChoices, Situation
from arena.tui.input_modes.turn import TurnMode
from arena.tui.input_modes.tutor import Tutor
from arena.tui.keys import Keymap
from arena.tui.render.lines import Line, say, sentence
from arena.tui.render.log import last_action_frame
from arena.tui.render.scene import Scene
from arena.tui.screens.board import BoardScreen
from arena.tui.screens.danger_display import DangerDisplay
from arena.tui.screens.ruleset_card import card_for

GRACE = 0.3
"""Seconds after an animation in which a key is taken as meant for skipping it."""
RETRY_SAVING = 1.0
"""Seconds between tries, while the fight waits for the disk."""
_TUTOR_ROWS = 3
_CHOICES = "choices"
"""The note in the save that holds the last target and the chosen attacks."""


class FightScreen(BoardScreen[Outcome]):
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
        super().__init__(fight, next(iter(fight.people), None))
        self.rematch, self.coach, self.staging, self._bots = rematch, coach, staging, seats
        self.banner_rows = _TUTOR_ROWS if coach else 0
        self._pointed: Square | None = None
        self._open(fight)

    @classmethod
    def tutorial(cls, keymap: Keymap) -> FightScreen:
        """The tutorial's fight, with its tutor."""
        tutor = Tutor(keymap)
        goblins = PlainSeat(WaitingPlayer(lambda: "attacking" in tutor.learnt))
        return cls(tutorial_fight(), rematch=False, coach=tutor, seats={"goblins": goblins})

    def open_session(self, fight: Fight) -> FightSession:
        return FightSession(fight, self._bots)

    def _open(self, fight: Fight) -> None:
        self.session = self.open_session(fight)
        self.saved = self.fight = fight
        self.viewer = self.session.viewer
        self.mode: Mode | None = None
        """There is one exactly when the screen has caught up and the player is to choose."""
        self.autopilot = False
        """The AI plays every turn, until a key is pressed."""
        self._last_choices = LastChoices.from_note(fight.notes.get(_CHOICES))
        self._situation: Situation | None = None
        self._win_chances: dict[str, dict[TurnId, float]] = {}
        self._own_turn: TurnId | None = None
        """The turn in which the player last gave orders, for as long as no AI has had a say in it."""
        self._open_turn: TurnId | None = None
        """The turn of the player's last orders, unless those ended it."""
        self._turn_ended_itself = False
        """And no key has been pressed since, so one that ends a turn may be meant for that one."""
        self._card_due = self.coach is None
        self._skipping = self._animated = self._ended = False
        self._ignore_until = 0.0
        self.jump(self.session.last_frame)

    def on_mount(self) -> None:
        self.game.fight = self.fight
        self._retry = self.set_interval(RETRY_SAVING, self._retry_saving, pause=True)
        self.advance()

    def on_unmount(self) -> None:
        self._close_session()

    def _keep_choices(self) -> None:
        if not self.fight.over and self._last_choices != LastChoices():
            self.fight.note(_CHOICES, self._last_choices.to_note())

    def _close_session(self) -> None:
        self._keep_choices()
        self.session.close()
        if self.fight.problem:
            self.game.farewell.append("The last decisions of the fight could not be saved.")

    # Between the player's decisions

    def advance(self) -> None:
        """Let the fight run ahead as far as it can without the player, and the screen catch up with it."""
        if self._card_due and self.is_active:
            self._card_due = False
            if card := card_for(self.game, self.fight.terms.ruleset):
                self.app.push_screen(card, lambda begun: None if begun else self._leave())
        if not self.is_active or self._ended:
            return
        session = self.session
        if session.waiting_for_disk:
            self._retry.resume()
        if not session.ready_for_player:
            self.mode = self._own_turn = None
        if session.waiting_for_ai and not self.thinking:
            self.ask_ai(session)
        while self.step is None and self.shown < session.last_frame:
            if self._skipping:
                self.jump(session.last_frame)
            elif self.play_next(0 if self._is_one_step(self.shown + 1) else self.game.pace):
                self._animated = True
        if self.step is None and self.mode is None and not self.thinking and session.ready_for_player:
            if self.autopilot and not self.fight.over:
                self._let_ai_play(autopilot=True)
            else:
                self._hand_back()

    def _leave(self) -> None:
        """From a screen over this one, which is about to close."""
        self._ended = True
        self.call_later(self.close)

    def _retry_saving(self) -> None:
        self._retry.pause()
        self.session.retry_saving()
        self.advance()
        self.redraw()

    def _is_one_step(self, index: int) -> bool:
        """The player's own, to the next square, and nothing more."""
        frame = self.fight.frames[index]
        return frame.choice is None and [type(entry.event) for entry in frame.entries] == [Chose, Moved]

    @property
    def _still_own_turn(self) -> bool:
        session = self.session
        return bool(session.waiting_for_person) and not self.fight.decision.reaction and self._own_turn == session.turn

    def _hand_back(self) -> None:
        fight, session = self.fight, self.session
        if self._skipping or (self._animated and not self._still_own_turn):
            self._ignore_until = monotonic() + GRACE
        self._skipping = self._animated = False
        if session.finished:
            self._ended = True
            self.show_ending()
            return
        decision = fight.decision
        if self.viewer != decision.team:
            self.viewer = decision.team
            self.jump(self.shown)
        if session.attack_held:
            session.attack_held = False
            self.notice = say("An enemy came into view, so the blow is held. Choose again.", "warn")
        self._turn_ended_itself = self._open_turn not in (None, session.turn)
        frame, last = fight.frames[-1], self._situation  # After an undo, the frame can be from before this turn.
        walked = frame.actor != decision.actor or (frame.command and frame.command.action == "move")
        earlier = last.dangers if last and walked and last.same_but_for_steps(decision, self.picture) else None
        self._situation = situation = Situation(decision, self.picture, self._last_choices, earlier)
        if self.game.settings.win_chance and session.help_allowed:
            self._win_chances.setdefault(decision.team, {})[session.turn] = decision.view.win_chance()
        self.mode = ReactionMode(situation) if decision.reaction else TurnMode(situation)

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

    def _skip_or_accept(self) -> bool:
        """Whether a key or click is a command now. If it is not, it skips ahead."""
        self.notice, self.autopilot = (), False
        if self.mode is not None:
            return monotonic() >= self._ignore_until
        own = self._still_own_turn and not self.thinking
        self._skipping = not own
        self.jump(self.session.last_frame)
        self.advance()
        return own and self.mode is not None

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
        elif verb == "end" and ended_itself and self.mode is not None:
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

    @property
    def _team(self) -> str:
        """People at one keyboard speak for whichever of their teams is to choose."""
        return self.fight.decision.team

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

    def _let_ai_play(self, autopilot: bool) -> None:
        self.session.let_ai_play(self._team)
        self.autopilot = autopilot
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

    # Drawing

    def sheets(self) -> Mapping[str, Any]:
        return {**super().sheets(), **(self._situation.known.sheets if self._situation else {})}

    def win_chances(self) -> Sequence[float]:
        return list(self._win_chances.get(self.viewer or "", {}).values())

    def news_since(self) -> int:
        if self.mode is None:
            return super().news_since()
        return last_action_frame(self.fight, self.shown, self.picture, self.viewer)

    def banner(self) -> Line:
        return self.save_warning(self.fight) or (self.coach.line(self.fight, self.mode) if self.coach else ())

    def scene(self, width: int) -> Scene:
        if self.mode is None:
            return self._waiting_scene(width)
        scene = self.mode.scene(width)
        hidden = ([] if self.fight.can_undo else ["undo"]) + ([] if self.session.help_allowed else ["hint", "auto"])
        scene.hints = [hint for hint in scene.hints if hint[0] not in hidden]
        scene.chooser = self.mode.situation.actor
        scene.subject = self.mode.subject
        self._danger.add_to(scene, self.mode, width, roomy=self.layout_for(*self.app.size).tall)
        return scene

    @cached_property
    def _danger(self) -> DangerDisplay:
        return DangerDisplay(self, self.game.settings.danger, lambda: self.mode, self.redraw)

    @property
    def busy(self) -> bool:
        """Whether more is about to be shown without a key being pressed."""
        return self.thinking or self._danger.busy

    def _waiting_scene(self, width: int) -> Scene:
        if self.step is None and self.session.waiting_for_disk:
            return Scene(prompt=say("This fight counts, so it waits to be saved.", "warn"), hints=[("quit", "leave")])
        scene, active = self.step.scene_with_odds(width) if self.step else Scene(), self.picture.active
        scene.prompt = say(f"{sentence(self.picture.name(active))}'s turn…" if active else "Something stirs…", "dim")
        scene.hints = [("any key", "takes back control" if self.autopilot else "skips ahead")]
        return scene
