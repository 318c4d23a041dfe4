"""Going on with whatever was left: a fight, or a gauntlet run between two of them."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from arena.campaign.run import Run
from arena.campaign.run_file import run_file
from arena.engine.errors import ArenaError
from arena.storage import Home

if TYPE_CHECKING:
    from arena.ai.bots.seats import Seat
    from arena.storage import Fight


def _latest_run(home: Home) -> Run | None:
    """The run in progress, unless another fight was left unfinished after it."""
    document, save = run_file(home), home.latest_unfinished()
    run = document.read()
    if run is None or run.over:
        return None
    if save is not None and save.header is not None and save.header.meta.run != run.id:
        with suppress(OSError):
            if document.path.stat().st_mtime < save.modified:
                return None
    return run


def run_is_latest(home: Home) -> bool:
    return _latest_run(home) is not None


def describe_latest(home: Home) -> str:
    """What `latest_screen` would go on with, in words. Empty if there is nothing."""
    if run := _latest_run(home):
        return f"The gauntlet, fight {run.number}, under {run.ruleset}."
    save = home.latest_unfinished()
    if save is None or save.header is None:
        return ""
    return f"{save.header.terms.name}, round {save.round}, under {save.header.terms.ruleset}."


def latest_screen(home: Home) -> Screen[Any]:
    if run_is_latest(home):
        return gauntlet_screen()
    fight, skipped = home.resume_latest()
    if fight is None:
        raise ArenaError(skipped[0] if skipped else "there is no unfinished fight")
    return screen_for(home, fight)


def gauntlet_screen() -> Screen[Any]:
    """Straight into the run's fight, if one has begun."""
    from arena.tui.screens.menus.gauntlet.screen import GauntletScreen

    return GauntletScreen(resume=True)


def screen_for(home: Home, fight: Fight, seats: Mapping[str, Seat] | None = None) -> Screen[Any]:
    """Call it inside the app. A fight that its run has left behind goes on as practice."""
    from arena.tui.screens.fight import FightScreen
    from arena.tui.screens.viewer import ViewerScreen

    if fight.meta.run:
        run = run_file(home).read()
        if run is not None and run.waits_on(fight.meta):
            fight.close()
            return gauntlet_screen()
        fight.note("practice", True)
    return FightScreen(fight, seats=seats) if fight.people else ViewerScreen(fight, seats=seats)
