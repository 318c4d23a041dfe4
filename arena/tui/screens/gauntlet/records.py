"""A run's record, and passing it on."""

from functools import partial

from arena.storage import RunRecord
from arena.tui.render.lines import Span, say
from arena.tui.render.text import paragraphs
from arena.tui.screens.menu import Item, Menu, telling


def record_item(screen: Menu[None], run: RunRecord, section: str) -> Item:
    score = [Span(f"{run.cleared}/{run.arenas}", "good" if run.cleared == run.arenas else "")]
    page = telling(*paragraphs(run.text), (), say(run.day, "dim"))
    label = say(run.ruleset + ", daily" * run.daily)
    return Item(label, page, score, partial(share, screen, run.text), "copy", section=section)


def share(screen: Menu[None], text: str) -> None:
    """Not every terminal lets a program reach the clipboard, so it is also printed on the way out."""
    screen.app.copy_to_clipboard(text)
    if text not in "\n".join(screen.game.farewell):
        screen.game.farewell += text.splitlines()
    screen.notice = say("Copied, if your terminal allows it. It is also printed when you quit.", "good")
