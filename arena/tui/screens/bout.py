"""The flow of a fight with a person in it: their orders, the AIs' decisions in between, and the end."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from arena.ai import advice
from arena.ai.bots.forfeit import Forfeit
from arena.ai.player import Choice
from arena.engine.actions.slots import Command
from arena.engine.errors import ArenaError, IllegalCommand
from arena.engine.state.components import Outcome
from arena.engine.state.events import Chose, Moved, Spotted
from arena.play.start import Seats, SetupSource
from arena.storage import Fight
from arena.tui.input_modes import reaction
from arena.tui.input_modes.hint import HintMode
from arena.tui.input_modes.mode import Mode, Orders
from arena.tui.input_modes.situation import LastChoices, Situation
from arena.tui.input_modes.turn import TurnMode
from arena.tui.render.lines import say
from arena.tui.screens.board import BoardScreen
from arena.tui.thinking import carry_out, think

if TYPE_CHECKING:
    from arena.ai.bots.seats import Seat

GRACE = 0.3
"""Seconds after an animation in which a key is taken as meant for skipping it."""


class Bout(BoardScreen[Outcome]):
    """It has a `mode` exactly when the screen has caught up and the player is to choose."""

    def __init__(self, fight: Fight, rematch: bool, staging: SetupSource | None, seats: Mapping[str, Seat]) -> None:
        super().__init__(fight, next(iter(fight.people), None))
        self.rematch, self.staging, self._given = rematch, staging, seats
        self._take_up(fight)

    def _take_up(self, fight: Fight) -> None:
        try:
            self.seats = Seats(fight.controls, self._given)
        except ArenaError:
            fight.close()
            raise
        self.chronicle = self.fight = fight
        self.mode: Mode | None = None
        self.last_choices = LastChoices()
        self._plan: list[Command] = []
        """What is left of the player's orders."""
        self._turn: Hashable = None
        """The turn in which those were given, for as long as nobody else has had a say in it."""
        self._planned_in: Hashable = None
        self._auto: Hashable = None
        self.piloted = False
        """The AI plays every turn, until a key is pressed."""
        self.overrun = False
        """The last turn ended by itself and this one followed at once, so a key to end it may be meant for that."""
        self._thinking = self._skipping = self._watched = self._ended = False
        self._deaf_until = 0.0
        self.jump(len(fight.frames) - 1)

    def on_mount(self) -> None:
        self.game.fight = self.fight
        self.proceed()

    def on_unmount(self) -> None:
        self._let_go()

    def _let_go(self) -> None:
        self.seats.close()
        self.fight.close()
        if self.fight.problem:
            self.game.farewell.append("The last decisions of the fight could not be saved.")

    def on_screen_resume(self) -> None:
        self.proceed()

    def _this_turn(self) -> Hashable:
        return self.fight.battle.round, self.fight.battle.turn.actor

    def proceed(self) -> None:
        """Let the fight run ahead as far as it can without the player, and the screen catch up with it."""
        fight = self.fight
        if not self.is_active or self._ended:
            return
        while not self._thinking and fight.persons_turn and (command := self._settled_answer()):
            self._apply(command)
        if not self._thinking and not fight.over and (not fight.persons_turn or self._auto == self._this_turn()):
            self._think()
        while self.beat is None and self.shown < len(fight.frames) - 1:
            if self._skipping:
                self.jump(len(fight.frames) - 1)
            elif self.play_next(0 if self._is_a_step(self.shown + 1) else self.game.pace):
                self._watched = True
        if self.beat is None and not self._thinking and self.mode is None:
            self.let_the_ai() if self.piloted and not fight.over else self._hand_back()

    def settled(self) -> None:
        self.proceed()

    def _is_a_step(self, index: int) -> bool:
        """The player's own, to the next square, and nothing more."""
        frame = self.fight.frames[index]
        return frame.choice is None and [type(entry.event) for entry in frame.entries] == [Chose, Moved]

    def _settled_answer(self) -> Command | None:
        """A standing answer to a reaction, or the next of the player's orders if it still makes sense."""
        decision = self.fight.decision
        if decision.reaction:
            return reaction.standing_answer(self.fight)
        if not self._plan:
            return None
        (walk, command), self._plan = self._plan, []
        battle, last = self.fight.battle, self.fight.frames[-1]
        surprised = any(isinstance(entry.event, Spotted) for entry in last.entries)
        if surprised:
            self.notice = say("An enemy came into view, so the blow is held. Choose again.", "warn")
        if surprised or self._planned_in != self._this_turn() or battle.squares[decision.actor] != walk.picks[0]:
            return None
        try:
            decision.check(command)
        except IllegalCommand:
            return None
        return command

    def _apply(self, command: Command) -> None:
        self.mode = None
        self.fight.apply(command)
        self.game.recent_input.clear()

    def _think(self) -> None:
        self._thinking, self.mode, self._turn = True, None, None
        self.off_thread(partial(think, self.fight, self.seats), self._thought)

    def _thought(self, answer: Choice | Forfeit) -> None:
        self._thinking = False
        if page := carry_out(self.fight, answer, self.game.hosted):
            self.app.push_screen(page)
        self.game.recent_input.clear()
        self.proceed()

    def _hand_back(self) -> None:
        fight = self.fight
        if self._skipping or (self._watched and not self._still_own_turn):
            self._deaf_until = monotonic() + GRACE
        self._skipping = self._watched = False
        if fight.over:
            self._end()
            return
        if self.viewer != fight.decision.team:
            self.viewer = fight.decision.team
            self.jump(self.shown)
        last = fight.frames[-1].command
        passed_on = self._turn not in (None, self._this_turn()) and not fight.decision.reaction
        self.overrun = passed_on and last is not None and last != fight.decision.default
        situation = Situation(fight.decision, self.picture, self.last_choices)
        self.mode = reaction.ReactionMode(situation) if fight.decision.reaction else TurnMode(situation)

    @property
    def _still_own_turn(self) -> bool:
        return self.fight.persons_turn and not self.fight.decision.reaction and self._turn == self._this_turn()

    def _end(self) -> None:
        from arena.tui.screens.ending import EndingScreen

        self._ended = True
        ending = EndingScreen(self.fight, self.rematch, self.staging, self.game.home.record(self.fight) is not None)
        self.app.push_screen(ending, self._after_the_end)

    def _after_the_end(self, another: Fight | None) -> None:
        if another is None:
            self.call_later(self.close, self.fight.outcome)
            return
        self._let_go()
        self.game.fight, self.viewer = another, next(iter(another.people), None)
        self._take_up(another)

    # The player's part

    def listening(self) -> bool:
        """Whether a key or click is a command now, rather than a wish to skip ahead."""
        self.notice, self.piloted = (), False
        if self.mode is None:
            own = self._still_own_turn and not self._thinking
            self._skipping = not own
            self.jump(len(self.fight.frames) - 1)
            self.proceed()
            return own and self.mode is not None
        return monotonic() >= self._deaf_until

    def give(self, orders: Orders) -> None:
        if orders.standing:
            reaction.keep_answer(self.fight, orders.commands[0])
        if not self.fight.decision.reaction:
            self._plan = list(orders.commands) if len(orders.commands) > 1 else []
            self._turn = self._planned_in = self._this_turn()
        self._apply(orders.commands[0])
        self.proceed()

    def ask_for_hint(self, mode: Mode) -> None:
        def hinted(choice: Choice) -> None:
            self._thinking = self._skipping = False
            self.fight.take_help("hint")
            self.mode = HintMode(mode.back if isinstance(mode, HintMode) and mode.back else mode, choice)

        self._thinking, self.mode = True, None
        self.off_thread(partial(advice.hint, self.fight.decision), hinted)

    def let_the_ai(self, for_good: bool = False) -> None:
        self.fight.take_help("auto")
        self.piloted |= for_good
        self._auto = None if self.fight.decision.reaction else self._this_turn()
        self._think()
