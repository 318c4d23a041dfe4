"""The fight between a person's decisions: it runs on, the screen catches up, and then the player is to choose."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from time import monotonic
from typing import Any

from arena.ai.bots.seats import Seat
from arena.engine.rules.registry import load_ruleset
from arena.engine.state.components import Outcome
from arena.engine.state.events import Chose, Moved
from arena.play.session import FightSession, TurnId
from arena.storage import Fight
from arena.tui.input_modes.mode import Mode
from arena.tui.input_modes.reaction import ReactionMode
from arena.tui.input_modes.situation import LastChoices, Situation
from arena.tui.input_modes.turn import TurnMode
from arena.tui.render.lines import Line, say, sentence
from arena.tui.render.log import last_action_frame
from arena.tui.render.scene import Scene
from arena.tui.screens.board import BoardScreen
from arena.tui.screens.danger_display import DangerDisplay

GRACE = 0.3
"""Seconds after an animation in which a key is taken as meant for skipping it."""
RETRY_SAVING = 1.0
"""Seconds between tries, while the fight waits for the disk."""
_CHOICES = "choices"
"""The note in the save that holds the last target and the chosen attacks."""


class FightLoopScreen(BoardScreen[Outcome]):
    """Holds the session and the input mode, and says what to draw. What the player's keys do is in FightScreen."""

    def __init__(self, fight: Fight, seats: Mapping[str, Seat] | None, shows_cards: bool) -> None:
        super().__init__(fight, next(iter(fight.people), None))
        self._bots, self._shows_cards = seats, shows_cards
        self._open(fight)

    def show_ending(self) -> None:
        raise NotImplementedError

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
        self._card_due = self._shows_cards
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
            self._show_card()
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

    def _show_card(self) -> None:
        rules = load_ruleset(self.fight.terms.ruleset)
        if rules.card and rules.name not in self.game.settings.cards_seen:
            from arena.tui.screens.ruleset_card import CardScreen

            self.app.push_screen(CardScreen(rules), lambda begun: None if begun else self._leave())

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

    def _let_ai_play(self, autopilot: bool) -> None:
        self.session.let_ai_play(self._team)
        self.autopilot = autopilot
        self.advance()

    @property
    def _team(self) -> str:
        """People at one keyboard speak for whichever of their teams is to choose."""
        return self.fight.decision.team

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
        return self.save_warning(self.fight)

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
        return DangerDisplay(self, self.game.settings.danger, lambda: self.mode, self.redraw, self.game.hosted)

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
