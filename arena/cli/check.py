"""`arena check`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from arena.cli.options import BestiaryFlags, ai_fault
from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset
from arena.scenario.bestiary import folders_of
from arena.scenario.complaints import Refused
from arena.scenario.creatures import Creature
from arena.scenario.document import Unreadable
from arena.scenario.doubts import doubts
from arena.scenario.drawing import draw
from arena.scenario.loading import scenario_file
from arena.scenario.places import is_folder, toml_files
from arena.scenario.review import Review, review
from arena.scenario.text import counted, plain_lines
from arena.scenario.written import Written


def command(
    files: Annotated[list[str], Argument(metavar="FILE...", help="Scenario or creature files, or folders of them.")],
    bestiary: BestiaryFlags = None,
) -> None:
    """Find all that is wrong with scenario or creature files, and draw each scenario's map.

    The exit status is 1 if a file has faults. Warnings do not change it.
    """
    folders, unreadable, faulty, shown = folders_of(bestiary or ()), [], False, False
    for path in [path for file in files for path in _paths(file)]:
        try:
            if is_folder(path):
                raise Unreadable(f"{path}: there is no .toml file in this folder")
            found = review(path, folders, ai_fault)
        except Unreadable as error:
            unreadable.append(str(error))
            continue
        faulty = faulty or bool(found.faults)
        gap = "\n" if shown and isinstance(found.subject, Written) else ""
        print(gap + plain_lines("\n".join(_report(path, found))))
        shown = True
    if unreadable:
        raise ArenaError("\n".join(unreadable))
    if faulty:
        raise Exit(1)


def _paths(file: str) -> list[Path]:
    path = scenario_file(file) or Path(file)
    return toml_files(path) or [path] if is_folder(path) else [path]


def _report(path: Path, found: Review) -> Iterator[str]:
    subject, faults = found.subject, found.faults
    if isinstance(subject, Written) and (drawing := draw(subject, None if faults else subject.default_ruleset)):
        yield from (subject.title, "", *drawing, "")
    if faults or subject is None:
        yield str(Refused(faults))
        yield f"{path}: {counted(len(faults), 'fault')}"
        return
    warnings = _unsupported(subject) if isinstance(subject, Creature) else _doubts(subject)
    yield from (f"{path}: warning: {warning}" for warning in warnings)
    tail = f", with {counted(len(warnings), 'warning')}" if warnings else ""
    yield f"{path}: fine under {', '.join(subject.rulesets)}{tail}"


def _doubts(scenario: Written) -> list[str]:
    """Each once, naming its rulesets unless it holds under all."""
    under: dict[str, list[str]] = {}
    for ruleset in scenario.rulesets:
        for doubt in doubts(scenario.setup(ruleset)):
            under.setdefault(doubt, []).append(ruleset)
    everywhere = list(scenario.rulesets)
    return [doubt if names == everywhere else f"under {', '.join(names)}, {doubt}" for doubt, names in under.items()]


def _unsupported(creature: Creature) -> list[str]:
    return [
        f"{ruleset} does not play this: {trait}"
        for ruleset in creature.rulesets
        for trait in load_ruleset(ruleset).unsupported(creature.sheet(ruleset))
    ]
