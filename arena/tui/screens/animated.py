"""Which moment of a fight is on screen: its frames are animated through one side's eyes while the AIs think."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import TypeVar, cast

from textual.screen import Screen
from textual.timer import Timer, TimerCallback

from arena.ai.bots.forfeit import Forfeit
from arena.ai.player import Choice
from arena.engine.map.squares import Square
from arena.engine.state.picture import Picture
from arena.play.session import FightSession
from arena.storage.saved_fight import SavedFight
from arena.tui.render import log
from arena.tui.render.animation import AnimationStep, animation_steps
from arena.tui.render.lines import say, wrap_all
from arena.tui.render.stains import Stains
from arena.tui.screens.base_app import BaseApp
from arena.tui.threads import in_daemon_thread

R = TypeVar("R")
T = TypeVar("T")

LOG_KEPT = 60


class AnimatedScreen(Screen[R], inherit_bindings=False):
    """It draws nothing itself: BoardScreen does."""

    def __init__(self, saved: SavedFight, viewer: str | None) -> None:
        super().__init__()
        self.saved, self.viewer = saved, viewer
        self.shown = 0
        """The frame on screen, or being animated."""
        self.step: AnimationStep | None = None
        """Where the animation is, while there is one."""
        self.picture: Picture = saved.frames[0].picture.through(viewer)
        self.log_lines: list[log.LogLine] = []
        self.thinking = False
        self._steps: deque[AnimationStep] = deque()
        self._timer: Timer | None = None
        self._pace = 1.0
        self._recent, self._stains = log.RecentLog(saved, viewer), Stains(saved, viewer)

    @property
    def game(self) -> BaseApp:
        return cast(BaseApp, self.app)

    @property
    def stains(self) -> Mapping[Square, str]:
        return self._stains.after(self.shown - 1 if self.step else self.shown)

    def advance(self) -> None:
        """Start whatever comes next. It is called when an animation or a thought ends, or the screen comes back."""
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError

    # Animation

    def set_timer(
        self, delay: float, callback: TimerCallback | None = None, *, name: str | None = None, pause: bool = False
    ) -> Timer:
        """Textual's own never fires if the process is held up for longer than the delay just as it starts."""

        def once() -> None:
            timer.stop()
            if callback is not None:
                self.call_next(callback)

        timer = self.set_interval(delay, once, name=name, pause=pause)
        return timer

    def jump(self, index: int) -> None:
        """Show a frame at once."""
        if self._timer is not None:
            self._timer.stop()
        self._steps.clear()
        self.shown, self.step, self._timer = index, None, None
        self._show(self.saved.frames[index].picture.through(self.viewer), None)

    def play_next(self, pace: float) -> bool:
        """Begin to animate the next frame. False if it has nothing to show, and so is simply there."""
        before, frame = self.saved.frames[self.shown], self.saved.frames[self.shown + 1]
        self._steps = deque(animation_steps(before.picture, frame.entries, frame.picture, self.viewer) if pace else ())
        if not self._steps:
            self.jump(self.shown + 1)
            return False
        self.shown, self._pace = self.shown + 1, pace
        self._next_step()
        return True

    def _next_step(self) -> None:
        if self._steps:
            self.step = step = self._steps.popleft()
            self._show(step.picture, step.entries_shown)
            self._timer = self.set_timer(step.seconds * self._pace, self._step_over)
        else:
            self.jump(self.shown)
            self.advance()

    def _step_over(self) -> None:
        if self.step is not None:
            self._next_step()
            self.redraw()

    def _show(self, picture: Picture, entries_shown: int | None) -> None:
        self.picture = picture
        if (self._recent.saved, self._recent.viewer) != (self.saved, self.viewer):
            self._recent, self._stains = log.RecentLog(self.saved, self.viewer), Stains(self.saved, self.viewer)
        self.log_lines = self._recent.lines(self.shown, entries_shown, LOG_KEPT)

    # Thinking

    def think(self, slow: Callable[[], T], done: Callable[[T], None]) -> None:
        """Do slow work in a worker, so that the screen still answers, and then go on."""

        async def work() -> None:
            result = await in_daemon_thread(slow)
            self.thinking = False
            done(result)
            self.advance()
            self.redraw()

        self.thinking = True
        self.run_worker(work, "thinking")  # type: ignore[arg-type]

    def ask_ai(self, session: FightSession) -> None:
        """Have the waiting AI make its decision. If it forfeits, a page says why."""

        def answered(answer: Choice | Forfeit) -> None:
            fight, team = session.fight, session.fight.decision.team
            session.apply_answer(answer)
            self.game.recent_input.clear()
            if isinstance(answer, Forfeit):
                from arena.tui.screens.page import PageScreen

                text = [f"{fight.controls[team]}, playing {team}, {answer.reason}.", f"The seed is {fight.seed}.", ""]
                text += [] if self.game.hosted else answer.detail.splitlines()
                self.app.push_screen(PageScreen("A bot forfeits", lambda width: wrap_all(map(say, text), width, 2)))

        self.think(session.think, answered)
