"""`arena` alone: the title screen."""

from typer import Exit


def command() -> None:
    """The title screen."""
    from arena.storage import Home
    from arena.tui import terminal
    from arena.tui.app import ArenaApp

    terminal.require_terminal()
    raise Exit(terminal.run(ArenaApp(Home.local())))
