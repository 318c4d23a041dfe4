"""Moving through a fight's frames, which AIs or another game may still be adding to."""

from collections.abc import Mapping

from arena.ai.bots.seats import Seat
from arena.engine.errors import ArenaError
from arena.engine.map.squares import Square
from arena.play.session import FightSession
from arena.storage import Fight, Frame, Replay
from arena.tui.render.lines import say
from arena.tui.screens.board import BoardScreen

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_POLL = 0.25
_DWELL = 0.25
"""Seconds for which a frame stays when animation is off."""
_AHEAD = 3
"""Decisions that the AIs make before the screen needs them."""


class PlaybackScreen(BoardScreen[None]):
    """Plays, pauses, steps and seeks. What else the viewer does is in ViewerScreen."""

    def __init__(self, source: Replay | Fight, follow: bool, eyes: str | None, seats: Mapping[str, Seat]) -> None:
        super().__init__(source, eyes)
        self.source, self.follow = source, follow and isinstance(source, Replay)
        self.live = FightSession(source, seats) if isinstance(source, Fight) and not source.over else None
        """A fight that its AIs are still to play."""
        self.playing, self.speed = True, 1.0
        self.cursor: Square | None = None
        self.option: int | None = None
        """Which of the coming decision's options is open."""
        self.round_typed: str | None = None
        self.wanted_round = 0
        """One that the AIs have yet to reach."""
        self._dwelling = self._stepping = False
        self.jump(len(source.frames) - 1 if follow or self.live else 0)

    def on_mount(self) -> None:
        if self.live:
            self.game.fight = self.live.fight
        if self.follow and self.source.outcome is None:
            self._poller = self.set_interval(_POLL, self._poll)

    def on_unmount(self) -> None:
        if self.live:
            self.live.close()

    @property
    def last(self) -> int:
        return len(self.source.frames) - 1

    @property
    def coming(self) -> Frame | None:
        """The frame after the one on screen."""
        return self.source.frames[self.shown + 1] if self.shown < self.last else None

    def advance(self) -> None:
        """Have the AIs think ahead, and go on playing if that is wanted."""
        if not self.is_active:
            return
        if self.wanted_round and (self.source.picture.round >= self.wanted_round or not self._unfinished):
            self.seek(self.wanted_round)
        while (self.playing or self._stepping) and self.step is None and not self._dwelling and self.shown < self.last:
            before = self.shown
            played = self.play_next(self.game.pace / self.speed)
            self._stepping = False
            if self.playing and not played and not self.game.pace and len(self.source.frames[before + 1].entries) > 1:
                self._dwelling = True
                self.set_timer(_DWELL / self.speed, self._dwelt)
        wanted = self.wanted_round or self.last - self.shown < _AHEAD
        if wanted and self.live and self.live.waiting_for_ai and not self.thinking:
            self.ask_ai(self.live)

    @property
    def _unfinished(self) -> bool:
        return self.live is not None and not self.live.fight.over

    def _dwelt(self) -> None:
        self._dwelling = False
        self.advance()
        self.redraw()

    def _poll(self) -> None:
        source, rewinds = self.source, self.source.rewinds
        try:
            if not isinstance(source, Replay) or not source.follow():
                return
        except ArenaError as error:
            self.notice = say("The fight can no longer be followed." if self.game.hosted else str(error), "bad")
            self._poller.stop()
        if source.outcome is not None:
            self._poller.stop()
        if source.rewinds != rewinds or (self.playing and self.last - self.shown > 20 * _AHEAD):
            self.option = None
            self.jump(self.last if self.playing else min(self.shown, self.last))
        self.advance()
        self.redraw()

    def go(self, index: int) -> None:
        """Pause at a frame."""
        self.playing = self._stepping = self._dwelling = False
        self.wanted_round = 0
        self.option = None if self.option is None else 0
        self.jump(max(0, min(self.last, index)))

    def seek(self, number: int) -> None:
        """A round that the AIs have yet to reach is waited for."""
        beyond = number > self.source.picture.round
        self.go(self.last if beyond else self.source.frames.start_of_round(max(1, number)))
        self.wanted_round = number if beyond and self._unfinished else 0

    def move_in_time(self, verb: str) -> bool:
        """Act on a verb of the timeline. False if it is not one."""
        frames, now = self.source.frames, self.source.frames[self.shown].picture.round
        match verb:
            case "pause":
                playing = not self.playing or (self.shown == self.last and self.picture.outcome is not None)
                self.go(0 if playing and self.picture.outcome else self.shown)
                self.playing, self.option, self.cursor = playing, None, None
            case "forward":
                self.go(self.shown + (self.option is not None))
                self._stepping = self.option is None and (self.shown < self.last or self._unfinished)
            case "back":
                self.go(self.shown - 1)
            case "next round":
                self.seek(now + 1)
            case "previous round":
                self.seek(now if frames.start_of_round(now) < self.shown else now - 1)
            case "first":
                self.go(0)
            case "last":
                self.seek(self.source.terms.round_limit + 1)
                self.playing = self.follow
            case "seek":
                self.round_typed = ""
            case "faster" | "slower":
                index = SPEEDS.index(self.speed) + (1 if verb == "faster" else -1)
                self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, index))]
            case _:
                return False
        return True
