"""`arena replay`: the viewer, or a check that a save still plays out as it was recorded."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from arena.cli.screen import run_screen
from arena.scenario.text import plain
from arena.tui.launch import require_terminal, tune_for_imports


def command(
    save: Annotated[Path, Argument(metavar="SAVE", help="A saved fight.")],
    verify: Annotated[bool, Option("--verify", help="Open no screen: run its commands again and compare.")] = False,
    text: Annotated[bool, Option("--text", help="Open no screen: print it all, with what each AI weighed.")] = False,
    follow: Annotated[bool, Option("--follow", help="Keep up with a fight that is still being played.")] = False,
) -> None:
    """Step through a saved fight, print it or verify it."""
    tune_for_imports()
    from arena.storage import Home, Replay

    replay = Replay.open(save)
    if text:
        from arena.lab.transcript import transcript

        for line in transcript(replay):
            print(plain(line))
        if not verify:
            return
    if verify:
        divergence = replay.verify()
        print(plain(f"{save}: {divergence or f'all {len(replay.frames) - 1} commands play out as recorded'}"))
        raise Exit(1 if divergence else 0)

    from arena.tui.screens.viewer import ViewerScreen

    require_terminal()
    run_screen(Home.local(), lambda: ViewerScreen(replay, follow=follow))
