"""`arena` alone: the title screen."""

from arena.tui.launch import hasten, require_terminal


def command() -> int:
    """The title screen."""
    hasten()
    require_terminal()
    from arena.storage import Home
    from arena.tui import terminal
    from arena.tui.app import ArenaApp

    return terminal.run(ArenaApp(Home.local()))
