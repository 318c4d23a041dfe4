"""The `arena` command. Each subcommand is a module with a `command` function, imported only when it is run."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from arena.engine.errors import ArenaError, nearest
from arena.scenario.text import plain_lines

COMMANDS = {
    "play": "Go straight into a fight.",
    "watch": "Watch a fight with an AI on every side.",
    "resume": "Go on with the latest unfinished fight, or a save.",
    "replay": "Step through a saved fight, or verify it.",
    "odds": "Exact odds of one unit's attacks on another.",
    "sim": "Run many fights without a screen.",
    "compare": "Set rulesets, scenarios or values of a stat side by side.",
    "tournament": "Find which AI is stronger, and how sure that is.",
    "difficulty": "Measure how often the AI wins scenarios from the player's side.",
    "bench": "Measure how fast fights run.",
    "check": "Find what is wrong with scenario or creature files.",
    "show": "Print a creature's file, to copy and edit.",
    "list": "List rulesets, their options, AIs, scenarios and creatures.",
    "import": "Turn SRD monster JSON into creature files.",
    "serve": "Host the game over SSH.",
}
_MODULES = {"import": "import_", "list": "list_"}
"""A module named `list` would hide the built-in here, in its package."""
BAD_INPUT, INTERRUPTED, BROKEN_PIPE = 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name must not crash a terminal that cannot spell it.
    try:
        status = _dispatch(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except ArenaError as error:
        print(f"arena: {plain_lines(str(error))}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    return status


def _dispatch(arguments: list[str]) -> int:
    match arguments:
        case []:  # With no flags to parse, the game starts sooner without Typer.
            return int(import_module("arena.cli.commands.title").command())
        case ["help", name] if name in COMMANDS:
            return _dispatch([name, "--help"])
        case ["-h" | "--help" | "help", *_]:
            print(_help())
        case ["-V" | "--version"]:
            from importlib.metadata import version

            print(f"arena {version('tabletop-arena')}")
        case [name, *rest] if name in COMMANDS:
            return _run(_MODULES.get(name, name), f"arena {name}", rest)
        case [name, *_] if not name.startswith("-"):
            raise ArenaError(f"there is no command {name!r}{nearest(name, COMMANDS) or '; see arena --help'}")
        case _:
            return _run("title", "arena", arguments)
    return 0


def _run(module: str, program: str, typed: list[str]) -> int:
    import typer

    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(context_settings={"help_option_names": ["-h", "--help"]})(
        import_module(f"arena.cli.commands.{module}").command
    )
    command = typer.main.get_command(app)
    try:
        with command.make_context(program, list(typed)) as context:
            return command.invoke(context) or 0
    except typer.Exit as done:
        return done.exit_code
    except typer.TyperException as error:
        unquoted = 'a matchup goes in quotes, as in "knight v ogre"; ' if {"v", "vs"} & set(typed) else ""
        raise ArenaError(f"{error.format_message()} ({unquoted}see {program} --help)") from None


def _help() -> str:
    commands = "\n".join(f"  {name:<12}{summary}" for name, summary in COMMANDS.items())
    return (
        "Usage: arena [COMMAND] [OPTIONS]\n\n"
        "  A tactical arena under five tabletop rulesets. Without a command: the game.\n\n"
        f"Commands:\n{commands}\n\n"
        "arena COMMAND --help explains one; arena --version prints the version."
    )
