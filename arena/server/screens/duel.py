"""A duel's fight: the ordinary screen, with clocks, and with things to do while the other player chooses."""

import time
from collections.abc import Hashable
from math import ceil

from arena.engine.errors import ArenaError
from arena.engine.map.squares import Square
from arena.play.duel.files import TICK
from arena.play.duel.record import Duel
from arena.play.duel.session import DuelSession
from arena.play.session import FightSession
from arena.server.challenges import Challenges
from arena.server.duels import PHRASES
from arena.server.screens.duel_ending import DuelEndingScreen
from arena.storage import Fight
from arena.tui.input_modes.pickers import moved_cursor
from arena.tui.render.creatures import describe_square, figure_at, occupied_squares
from arena.tui.render.key_hints import key_hint
from arena.tui.render.lines import Line, Span, joined, say, sentence
from arena.tui.render.scene import Scene
from arena.tui.screens.board import BoardScreen
from arena.tui.screens.dialogs import ChoiceDialog, ConfirmDialog
from arena.tui.screens.fight import FightScreen

_HELP = ("hint", "auto", "autopilot")
_OFFER, _ACCEPT, _RESIGN, _CALL_OFF = "Offer a draw", "Accept the draw", "Resign", "Call the duel off"
_LOW_ON_TIME = 30


class DuelScreen(FightScreen):
    """Raises ArenaError if the duel cannot be opened."""

    session: DuelSession

    def __init__(self, challenges: Challenges, duel_id: str) -> None:
        self._challenges, self._duels = challenges, challenges.duels
        self.session = self._duels.session(duel_id)
        self._cursor: Square | None = None
        """Where the player is looking while they wait."""
        self._rewinds, self._ending_shown = self.session.fight.rewinds, False
        super().__init__(self.session.fight)

    @property
    def duel(self) -> Duel:
        return self.session.duel

    def open_session(self, fight: Fight) -> FightSession:
        return self.session

    def on_mount(self) -> None:
        self.set_interval(TICK, self._tick)

    # Keeping up with the other player

    def on_duels_changed(self) -> None:
        if not self.fight.over:
            self.session.refresh()
            self._show_news()

    def _tick(self) -> None:
        if not self.fight.over and (self.session.tick() or self.duel.terms.clock):
            self._show_news()

    def _show_news(self) -> None:
        if self not in self.app.screen_stack:
            return
        if self.session.called_off:
            self.close()
        while self.fight.over and not self._ending_shown and not self.is_active and self.app.screen.is_mounted:
            self.app.pop_screen()  # A page of choices, which can no longer be made.
        self.advance()
        self.redraw()

    def advance(self) -> None:
        """A player who is looking around keeps the cursor when their turn comes, or its keys would move a hero."""
        if self.fight.over:
            self.mode = self._cursor = None
        held = self._cursor is not None and self.session.waiting_for_person
        if held or self.fight.rewinds != self._rewinds:
            self._rewinds = self.fight.rewinds
            self.jump(self.session.last_frame)
        if not held:
            super().advance()

    def ask_ai(self, session: FightSession) -> None:
        """It thinks under the duel's lock, so that only one of the two games does."""

        def play() -> None:
            self.thinking = False
            self.session.play_ai()
            self._show_news()

        self.thinking = True
        self.set_timer(TICK if self.fight.problem else 0.01, play)

    def show_ending(self) -> None:
        def leave(_: Fight | None) -> None:
            self.call_later(self.close)

        self._ending_shown = True
        self.app.push_screen(DuelEndingScreen(self._challenges, self.session), leave)

    # Input

    @property
    def _waiting(self) -> bool:
        return self._cursor is not None or not self.session.ready_for_player

    def key_pressed(self, key: str) -> None:
        if not self._waiting:
            super().key_pressed(key)
        elif verb := self.game.keymap.verb(key, self.group):
            self.click(verb, 0, 0)

    def click(self, link: Hashable, x: int, y: int) -> None:
        if self._waiting:
            self.jump(self.session.last_frame)
            BoardScreen.click(self, link, x, y)
            self.advance()
        else:
            super().click(link, x, y)

    def press(self, verb: str) -> None:
        if verb == "concede":
            self._open_options()
        elif verb in _HELP:
            self.notice = say("The AI gives no help in a duel.", "warn")
        elif self._waiting and verb != "quit":
            self._look_around(verb)
        else:
            super().press(verb)

    def _look_around(self, verb: str) -> None:
        picture, cursor = self.picture, self._cursor
        if cursor and (square := moved_cursor(cursor, verb, (picture.grid.width, picture.grid.height))):
            self._cursor = square
        elif verb in ("look", "cancel"):
            self._cursor = None if cursor or verb == "cancel" else next(iter(occupied_squares(self.picture)), (0, 0))
        elif verb == "sheet":
            pointed = figure_at(picture, cursor) if cursor else None
            self.open_sheet(pointed.id if pointed else picture.active or next(iter(picture.figures)))
        else:
            BoardScreen.press(self, verb)

    def click_square(self, square: Square) -> None:
        if not self._waiting:
            super().click_square(square)
        elif square in self.picture.grid:
            self._cursor = square

    def wheel(self, up: bool) -> None:
        if up:
            self.press("log")

    def open_sheet(self, who: str) -> None:
        (FightScreen if self.mode else BoardScreen).open_sheet(self, who)

    def _open_options(self) -> None:
        duel, other = self.duel, 1 - self.session.seat
        endings = [] if duel.terms.together else [_ACCEPT if duel.draw_offer == other else _OFFER]
        endings.append(_RESIGN if other in duel.joined else _CALL_OFF)
        self.app.push_screen(ChoiceDialog("Say or do:", "choose", [*PHRASES, *endings]), self._take_option)

    def _take_option(self, option: str | None, confirmed: bool = False) -> None:
        try:
            if option in (_RESIGN, _CALL_OFF) and not confirmed:
                dialog = ConfirmDialog(f"{option}? It cannot be taken back.", option.lower())
                self.app.push_screen(dialog, lambda agreed: self._take_option(option if agreed else None, True))
            elif option == _RESIGN:
                self.session.concede(self.session.viewer)
            elif option == _CALL_OFF:
                self._duels.call_off(self.duel.id)
                self.session.refresh()
            elif option in (_OFFER, _ACCEPT):
                self.session.offer_draw()
            elif option:
                self._duels.say(self.duel, option)
                self.notice = say(f"You: {option}", "dim")
        except ArenaError as error:
            self.notice = say(sentence(str(error)), "warn")
        self.call_later(self._show_news)

    # Drawing

    def banner(self) -> Line:
        duel, seat = self.duel, self.session.seat
        offer = {None: "", seat: "you offer a draw", 1 - seat: "a draw is offered"}[duel.draw_offer]
        options = key_hint(self.game.keymap, "concede", "talk, resign" if duel.terms.together else "talk, draw, resign")
        parts = [self._clock(seat), self._clock(1 - seat), *([say(offer, "warn")] if offer else []), options]
        return super().banner() or joined(parts)

    def _clock(self, seat: int) -> Line:
        duel = self.duel
        left, role = duel.time_left(seat, time.time()), "key" if duel.waiting_for == seat else "dim"
        name = Span(duel.players[seat].name + ("" if seat in duel.joined else " (not here yet)"), role)
        if left is None:
            return [name]
        minutes, seconds = divmod(max(0, ceil(left)), 60)
        return [name, Span(f" {minutes}:{seconds:02}", "bad" if left < _LOW_ON_TIME else role)]

    def scene(self, width: int) -> Scene:
        scene, cursor = super().scene(width), self._cursor
        scene.hints = [hint for hint in scene.hints if hint[0] not in _HELP]
        if not self._waiting:
            return scene
        if not self.session.waiting_for_ai:  # The same words whatever is being chosen, and for whichever creature.
            scene.prompt = say(f"Waiting for {self._duels.other(self.duel).name}…", "dim")
        scene.hints = [("look", "look"), ("sheet", "sheets"), ("log", "log"), ("goals", "goals"), ("quit", "leave")]
        if cursor is not None:
            scene.cursor, scene.focus, scene.panel = cursor, [cursor], describe_square(self.picture, cursor, width)
            scene.hints = [("arrows", "move"), ("sheet", "sheet"), ("cancel", "back")]
            if self.session.waiting_for_person:
                scene.prompt = say(f"It is your turn: {self.game.keymap.label('cancel')} to play it.", "key")
        return scene
