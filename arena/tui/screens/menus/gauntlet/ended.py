"""A run that is over, or that cannot go on."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from arena.campaign.gauntlet import Gauntlet
from arena.campaign.progress import keep_morgue, morgue_path, progress_of
from arena.campaign.record import morgue_text, record_text, whereabouts
from arena.campaign.regret import awaits_review, costliest_decision, last_fight
from arena.campaign.run import Run
from arena.engine.errors import ArenaError
from arena.tui.render.lines import Line, centred, say
from arena.tui.render.text import paragraphs
from arena.tui.screens.menu import MenuItem
from arena.tui.screens.menus.gauntlet.menu import GauntletMenu
from arena.tui.threads import in_daemon_thread


class RunOverScreen(GauntletMenu):
    """The morgue file of the run that has just ended."""

    DEFAULT_CLASSES = "stacked"

    def __init__(self, gauntlet: Gauntlet, run: Run) -> None:
        super().__init__(gauntlet)
        self.run, self.past = run, progress_of(gauntlet.home).past(run)
        self.thinking = awaits_review(gauntlet.home, run)

    def on_mount(self) -> None:
        if self.thinking:
            self.run_worker(self._review_last_fight())

    async def _review_last_fight(self) -> None:
        """A decision at a time, so that leaving the screen ends the work."""
        home, run = self.gauntlet.home, self.run
        with suppress(ArenaError):  # Without the fight's save, the morgue stays as it is.
            review = await in_daemon_thread(partial(last_fight, home, run))
            judgements = review.judgements()
            while await in_daemon_thread(lambda: next(judgements, None)):
                pass
            keep_morgue(home, run, morgue_text(run, regret := costliest_decision(run, review)))
            self.past, self.notice = progress_of(home).past(run), say(regret, "warn")
        self.thinking = False
        self.redraw()

    def header(self, width: int) -> Sequence[Line]:
        won = self.run.ending == "victory"
        word = "The gauntlet is yours" if won else f"The run ends in {whereabouts(self.run)}"
        lines = [say(f"  {word}  ", f"bold {'good' if won else 'warn'} chosen")]
        lines += [say(f"Now open: {what}", "key") for what in (self.past.opened if self.past else ())]
        lines += [say("Reviewing the last fight…", "dim")] if self.thinking else []
        return [centred(line, width) for line in lines]

    def items(self) -> Sequence[MenuItem]:
        text, path = record_text(self.run), morgue_path(self.gauntlet.home, self.run)
        kept = [say(f"Kept in {path}", "dim")] if path and not self.game.hosted else []
        morgue = [*paragraphs(self.past.morgue if self.past else morgue_text(self.run)), *kept]
        return [
            MenuItem("The morgue", morgue, self.action_read, "read"),
            MenuItem("Copy the record", text, partial(self.copy_record, text), "copy"),
            MenuItem("Another run", text, partial(self.close, ())),
        ]


class UnplayableRunScreen(GauntletMenu):
    """Says why the saved run cannot be read or played."""

    def items(self) -> Sequence[MenuItem]:
        advice = "The file is left as it is. Setting it aside keeps it under another name, and lets a new run begin."
        ask = partial(self.confirm, "Set the run aside?", "set aside", self._set_aside)
        return [MenuItem("Set the run aside", [self.error_line(self.gauntlet.problem), (), advice], ask)]

    def _set_aside(self) -> None:
        self.gauntlet.set_aside()
        self.move_on()
