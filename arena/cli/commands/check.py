"""`arena check`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from arena.cli.options import BestiaryFlags, check_ai
from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset
from arena.scenario.ascii_map import draw_map
from arena.scenario.check import CheckResult, check_file
from arena.scenario.errors import ValidationError
from arena.scenario.from_file import FileScenario
from arena.scenario.loading import scenario_file
from arena.scenario.model.creature import CreatureSpec
from arena.scenario.parse.bestiary import bestiary_folders
from arena.scenario.paths import is_folder, toml_files
from arena.scenario.text import counted, plain_lines
from arena.scenario.toml.document import CannotOpen
from arena.scenario.validate.warnings import find_warnings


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
    warnings = _unsupported(subject) if isinstance(subject, CreatureSpec) else _scenario_warnings(subject)
    yield from (f"{path}: warning: {warning}" for warning in warnings)
    tail = f", with {counted(len(warnings), 'warning')}" if warnings else ""
    yield f"{path}: fine under {', '.join(subject.rulesets)}{tail}"


def _scenario_warnings(scenario: FileScenario) -> list[str]:
    """Each once, naming its rulesets unless it holds under all."""
    under: dict[str, list[str]] = {}
    for ruleset in scenario.rulesets:
        for warning in find_warnings(scenario.setup(ruleset)):
            under.setdefault(warning, []).append(ruleset)
    everywhere = list(scenario.rulesets)
    return [
        warning if names == everywhere else f"under {', '.join(names)}, {warning}" for warning, names in under.items()
    ]


def _unsupported(creature: CreatureSpec) -> list[str]:
    return [
        f"{ruleset} does not play this: {trait}"
        for ruleset in creature.rulesets
        for trait in load_ruleset(ruleset).unsupported(creature.sheet(ruleset))
    ]
