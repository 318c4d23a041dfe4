"""What the commands that open a fight on the screen share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, NoReturn

from typer import Exit

from arena.ai.bots.forfeit import check_time_limit

if TYPE_CHECKING:
    from textual.screen import Screen

    from arena.ai.bots.seats import Seat
    from arena.storage import Home


@contextmanager
def open_ais(ais: Mapping[str, str], time_limit: float) -> Iterator[dict[str, Seat]]:
    """The AIs that `--ai` names, loaded before the screen opens so that a bad one is plain bad input."""
    from arena.storage import PERSON

    check_time_limit(time_limit)
    with ExitStack() as stack:
        seats = {}
        for team, name in ais.items():
            if name != PERSON:
                from arena.ai.bots.seats import open_seat

                seats[team] = stack.enter_context(open_seat(name, time_limit=time_limit))
        yield seats


def run_screen(home: Home, screen: Callable[[], Screen[Any]]) -> NoReturn:
    from arena.tui import terminal
    from arena.tui.app import ArenaApp

    app = ArenaApp(home, opening=screen)
    status = terminal.run(app)
    fight = app.fight
    if not status and fight is not None and fight.people and not fight.over and not fight.problem:
        print("Saved. `arena resume` goes on with the fight.")
    raise Exit(status)
