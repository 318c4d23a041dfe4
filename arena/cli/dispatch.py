"""The Typer group of all the commands."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from arena.cli.commands import COMMANDS
from arena.engine.errors import ArenaError, nearest
from arena.scenario.text import plain, slug

_MODULES = {"import": "import_", "list": "list_"}


class _LazyCommand(TyperCommand):
    """Has a command's name and summary, and imports its module only when it is run."""

    def make_context(self, info_name: Any, args: list[str], parent: Any = None, **extra: Any) -> Any:
        command = typer.Typer(add_completion=False, rich_markup_mode=None)
        command.command()(import_module(f"arena.cli.commands.{_MODULES.get(info_name, info_name)}").command)
        real, typed = typer.main.get_command(command), list(args)
        context = real.make_context(info_name, args, parent, **extra)
        for flag in _overridden(context, typed):
            print(f"arena: {plain(flag)} is given more than once, and only the last counts", file=sys.stderr)
        return context


def _overridden(context: Any, typed: list[str]) -> Iterator[str]:
    """Each flag that takes one value and is repeated, and each NAME that is repeated in a flag of NAME=VALUE."""
    values, _, given = context.command.make_parser(context).parse_args(typed)
    for flag in (flag for flag, times in Counter(given).items() if times > 1):
        if not flag.multiple and not flag.is_flag:
            yield flag.opts[0]
        elif "=" in (flag.metavar or ""):
            names = Counter(slug(value.partition("=")[0]) for value in values[flag.name])
            yield from (f"{flag.opts[0]} {name}" for name, times in names.items() if times > 1)


def _with_hyphens(word: str) -> str:
    """Undoes what a word processor makes of `--seed`, `-n` and `-3`."""
    return re.sub(r"^[–−](?=\d|[a-z]$)", "-", re.sub(r"^(?:—|–-|––)(?=[a-z])|^–(?=[a-z]{2})", "--", word))


class _LazyGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> TyperCommand:
        if cmd_name not in COMMANDS:
            raise ArenaError(f"there is no command {cmd_name!r}{nearest(cmd_name, COMMANDS) or '; see arena --help'}")
        return _LazyCommand(cmd_name, short_help=COMMANDS[cmd_name])


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"arena {version('tabletop-arena')}")
        raise typer.Exit


_app = typer.Typer(
    cls=_LazyGroup,
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="arena COMMAND --help explains one.",
)


@_app.callback()
def _arena(
    _: Annotated[bool, typer.Option("-V", "--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """A tactical arena under five tabletop rulesets. Without a command: the game."""


def dispatch(arguments: list[str]) -> int:
    """Run a command and return its exit status. A usage error is raised as `ArenaError`."""
    arguments = [_with_hyphens(word) for word in arguments]
    name = [word for word in arguments[:2] if word in COMMANDS][:1]
    group = typer.main.get_command(_app)
    try:
        # Not `group.main`, which would answer a closed pipe with status 1.
        with group.make_context("arena", [*name, "--help"] if arguments[0] == "help" else list(arguments)) as context:
            return group.invoke(context) or 0
    except typer.Exit as done:
        return done.exit_code
    except typer.TyperException as error:
        unquoted = 'a matchup goes in quotes, as in "knight v ogre"; ' if {"v", "vs"} & set(arguments) else ""
        raise ArenaError(f"{error.format_message()} ({unquoted}see {' '.join(['arena', *name])} --help)") from None
