"""`arena` alone: the title screen."""

from arena.tui.launch import require_terminal, tune_for_imports


def command() -> int:
    """The title screen."""
    tune_for_imports()
    require_terminal()
    from arena.storage import Home
    from arena.tui import terminal
    from arena.tui.app import ArenaApp

    return terminal.run(ArenaApp(Home.local()))
