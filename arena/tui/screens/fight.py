"""A fight with a person in it: their decisions, the AIs' in between, and what comes after the end."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Protocol

import attrs

from arena.ai import advice
from arena.ai.bots.forfeit import Forfeit
from arena.ai.player import Choice
from arena.engine.actions import Command
from arena.engine.components import Outcome
from arena.engine.errors import ArenaError, IllegalCommand
from arena.engine.events import Spotted
from arena.engine.squares import Square
from arena.storage import Fight
from arena.tui.board.layout import Layout
from arena.tui.board.marks import DANGER, Scene
from arena.tui.lines import Line, say, sentence
from arena.tui.match import Seats, Staging
from arena.tui.orders import reaction
from arena.tui.orders.advice import Advised
from arena.tui.orders.mode import Mode, Orders, Reply
from arena.tui.orders.pickers import ChoicePicker
from arena.tui.orders.situation import Habits, Situation
from arena.tui.orders.turn import Cursor, Turn
from arena.tui.screens.stage import Stage
from arena.tui.thinking import carry_out, think

if TYPE_CHECKING:
    from arena.ai.bots.seats import Seat

GRACE = 0.3
"""Seconds after an animation in which a key is taken as meant for skipping it."""
_COACH_ROWS = 3


class Coach(Protocol):
    """Teaches during a fight."""

    def line(self, fight: Fight, mode: Mode | None) -> Line:
        """Shown under the log, in up to three rows. There is no mode while others act."""

    def saw(self, verb: str, fight: Fight, mode: Mode | None) -> None:
        """After each of the player's verbs has been acted on; a click on the map is "click"."""


class FightScreen(Stage[Outcome]):
    """Dismissed with the outcome, or with None if the player leaves before the end. It closes the fight."""

    group = "fight"

    def __init__(
        self,
        fight: Fight,
        *,
        rematch: bool = True,
        coach: Coach | None = None,
        staging: Staging | None = None,
        seats: Mapping[str, Seat] | None = None,
    ) -> None:
        """`staging` offers other rulesets at the end; a fight from `match.begin` needs none.

        `seats` are the bots that the command line named. Raises ArenaError if the fight needs another.
        """
        super().__init__(fight, fight.people[0] if fight.people else None)
        self.rematch, self.coach, self.staging, self._given = rematch, coach, staging, seats or {}
        self.danger = False
        self._take_up(fight)

    def _take_up(self, fight: Fight) -> None:
        try:
            self.seats = Seats(fight.controls, self._given)
        except ArenaError:
            fight.close()
            raise
        self.chronicle = self.fight = fight
        self.mode: Mode | None = None
        self.habits = Habits()
        self._plan: list[Command] = []
        """What is left of the player's orders."""
        self._turn: Hashable = None
        """The turn in which those were given, for as long as nobody else has had a say in it."""
        self._planned_in: Hashable = None
        self._auto: Hashable = None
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
            self.game.farewell.append(f"The end of the fight was not saved: {self.fight.problem}")

    def on_screen_resume(self) -> None:
        self.proceed()

    # The flow of the fight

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
            elif self.play_next(self.game.pace, least=2 if self._is_a_step(self.shown + 1) else 1):
                self._watched = True
        if self.beat is None and not self._thinking and self.mode is None:
            self._hand_back()

    settled = proceed

    def _is_a_step(self, index: int) -> bool:
        frame = self.fight.frames[index]
        return frame.choice is None and frame.command is not None and frame.command.action == "move"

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
        situation = Situation(fight.decision, self.picture, self.habits)
        self.mode = reaction.Reacting(situation) if fight.decision.reaction else Turn(situation)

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

    # The player

    def _heard(self) -> bool:
        """Whether a key or click is a command now, rather than a wish to skip ahead."""
        self.notice = ()
        if self.mode is None:
            own = self._still_own_turn and not self._thinking
            self._skipping = not own
            self.jump(len(self.fight.frames) - 1)
            self.proceed()
            return own and self.mode is not None
        return monotonic() >= self._deaf_until

    def hear(self, key: str) -> None:
        verb = self.game.keymap.verb(key, self.group)
        if verb == "quit" or (self._heard() and verb):
            self.press(verb)
        elif verb is None and self.mode is not None and monotonic() >= self._deaf_until:
            self.notice = say(f"That key does nothing here; {self.game.keymap.label('help')} lists the keys.", "dim")

    def click(self, link: Hashable, x: int, y: int) -> None:
        if not self._heard():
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
        if mode is not None and square is not None:
            self._take(mode.point(square))
        elif isinstance(mode, Cursor) and mode.passing:
            self.mode = mode.under
        return mode is not None

    def wheel(self, lines: int) -> None:
        if lines < 0 and self.mode is not None:
            self.press("log")

    def press(self, verb: str) -> None:
        if verb == "quit":
            self.close()
        elif (mode := self.mode) is not None:
            own = {
                "actions": self._list_actions,
                "sheet": lambda mode: self.open_sheet(mode.subject),
                "odds": self._show_odds,
                "danger": self._toggle_danger,
                "undo": self._undo,
                "hint": self._ask_for_hint,
                "auto": self._let_the_ai,
                "always": self._ask_again,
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
            if reply.standing:
                reaction.keep_answer(self.fight, reply.commands[0])
            if not self.fight.decision.reaction:
                self._plan = list(reply.commands) if len(reply.commands) > 1 else []
                self._turn = self._planned_in = self._this_turn()
            self._apply(reply.commands[0])
            self.proceed()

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
        from arena.tui.screens.pages import SheetScreen

        if self.mode is not None:
            known, actor = self.mode.situation.known, self.mode.situation.actor
            self.app.push_screen(
                SheetScreen(self.picture, who, known.terms.ruleset, dict(known.sheets), (known, actor))
            )

    def _show_odds(self, mode: Mode) -> Reply:
        from arena.tui.screens.pages import odds_page

        self.app.push_screen(odds_page(mode))
        return None

    def _toggle_danger(self, mode: Mode) -> Reply:
        self.danger = not self.danger
        return "! marks where the enemies in sight could attack, moving first." if self.danger else None

    def _undo(self, mode: Mode) -> Reply:
        if mode.name == "aim":
            return mode.press("undo") or (None if getattr(mode, "chosen", None) else mode.back)
        if not self.fight.can_undo:
            return "Only a move that rolled no dice and revealed nothing can be taken back."
        self.mode = None
        self.jump(self.fight.undo().index)
        self.proceed()
        return None

    def _ask_for_hint(self, mode: Mode) -> Reply:
        def hinted(choice: Choice) -> None:
            self._thinking = self._skipping = False
            self.fight.take_help("hint")
            self.mode = Advised(mode.back if isinstance(mode, Advised) and mode.back else mode, choice)

        self._thinking, self.mode = True, None
        self.off_thread(partial(advice.hint, self.fight.decision), hinted)
        return None

    def _let_the_ai(self, mode: Mode) -> Reply:
        self.fight.take_help("auto")
        self._auto = None if mode.situation.decision.reaction else self._this_turn()
        self._think()
        return None

    def _ask_again(self, mode: Mode) -> Reply:
        if mode.situation.decision.reaction:
            return mode.press("always")
        return "You will be asked about every reaction again." if reaction.forget_answers(self.fight) else None

    # Drawing

    def layout_for(self, width: int, height: int) -> Layout:
        return Layout(width, height, _COACH_ROWS if self.coach else 0)

    def banner(self) -> Line:
        if problem := self.fight.problem:
            where = "the disk is full or cannot be written" if self.game.hosted else problem
            return say(f"! Not saved: {where}. Play on: saving resumes when it can.", "bad")
        return self.coach.line(self.fight, self.mode) if self.coach else ()

    def scene(self, width: int) -> Scene:
        if self.mode is None:
            scene = attrs.evolve(self.beat.scene) if self.beat else Scene()
            active = self.picture.active
            scene.prompt = say(
                f"{sentence(self.picture.name(active))}'s turn…" if active else "Something stirs…", "dim"
            )
            scene.hints = [("any key", "skips ahead")]
            return scene
        scene = self.mode.scene(width)
        scene.hints = [hint for hint in scene.hints if hint[0] != "undo" or self.fight.can_undo]
        if self.danger:
            scene.layers.append((self.mode.situation.threatened, DANGER))
        return scene
