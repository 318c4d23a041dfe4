"""`arena check`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import attrs
from typer import Argument, Exit

from arena.cli.options import BestiaryFlags, check_ai
from arena.engine.errors import ArenaError
from arena.scenario.ascii_map import draw_map
from arena.scenario.check import CheckResult, check_file, warnings_of
from arena.scenario.errors import ValidationError
from arena.scenario.from_file import FileScenario
from arena.scenario.loading import scenario_file
from arena.scenario.parse.bestiary import bestiary_folders
from arena.scenario.paths import is_folder, toml_files
from arena.scenario.text import counted, plain_lines
from arena.scenario.toml.document import CannotOpen


def command(
    files: Annotated[list[str], Argument(metavar="FILE...", help="Scenario or creature files, or folders of them.")],
    bestiary: BestiaryFlags = None,
) -> None:
    """Find all that is wrong with scenario or creature files, and draw each scenario's map.

    The exit status is 1 if a file has faults. Warnings do not change it.
    """
    folders, unreadable, faulty, shown = bestiary_folders(bestiary or ()), [], False, False
    for path in [path for file in files for path in _paths(file)]:
        try:
            if is_folder(path):
                raise CannotOpen(f"{path}: there is no .toml file in this folder")
            found = check_file(path, folders, check_ai)
        except CannotOpen as error:
            unreadable.append(str(error))
            continue
        faulty = faulty or bool(found.errors)
        gap = "\n" if shown and isinstance(found.subject, FileScenario) else ""
        print(gap + plain_lines("\n".join(_report(path, found))))
        shown = True
    if unreadable:
        raise ArenaError("\n".join(unreadable))
    if faulty:
        raise Exit(1)


def _paths(file: str) -> list[Path]:
    path = scenario_file(file) or Path(file)
    return toml_files(path) or [path] if is_folder(path) else [path]


def _report(path: Path, found: CheckResult) -> Iterator[str]:
    subject, errors = found.subject, found.errors
    if isinstance(subject, FileScenario) and (
        drawing := draw_map(subject, None if errors else subject.default_ruleset)
    ):
        yield from (subject.title, "", *drawing, "")
    if errors or subject is None:
        yield str(ValidationError(errors))
        yield f"{path}: {counted(len(errors), 'fault')}"
        return
    warnings = warnings_of(subject)
    yield from (str(attrs.evolve(one, cause=f"warning: {one.cause}")) for one in warnings)
    tail = f", with {counted(len(warnings), 'warning')}" if warnings else ""
    yield f"{path}: fine under {', '.join(subject.rulesets)}{tail}"
