"""`arena` alone: the title screen."""


def command() -> int:
    """The title screen."""
    from arena.storage import Home
    from arena.tui import terminal
    from arena.tui.app import ArenaApp

    terminal.require_terminal()
    return terminal.run(ArenaApp(Home.local()))
