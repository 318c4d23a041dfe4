"""Finds every error and likely mistake in a scenario or creature file, under all rulesets at once."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import attrs

from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset
from arena.scenario.controls import AiCheck
from arena.scenario.errors import Diagnostic, ValidationError
from arena.scenario.from_file import FileScenario
from arena.scenario.model.creature import CreatureSpec
from arena.scenario.parse.bestiary import Bestiary
from arena.scenario.parse.scenario_file import is_scenario, read_spec
from arena.scenario.paths import user_bestiary
from arena.scenario.toml.document import Document, read_document
from arena.scenario.validate.prospect import Prospect
from arena.scenario.validate.structure import check_structure
from arena.scenario.validate.unused import unused_keys
from arena.scenario.validate.warnings import find_warnings


class CheckResult(NamedTuple):
    subject: FileScenario | CreatureSpec | None
    """As much of what the file holds as could be read."""
    errors: Sequence[Diagnostic]


def check_file(path: Path, bestiaries: Sequence[Path] = (), check_ai: AiCheck | None = None) -> CheckResult:
    """Check a scenario or a creature, whichever the file is. Raises only if it cannot be opened."""
    try:
        document = read_document(path)
        if not document.data:
            return CheckResult(None, [document.error_at((), "the file is empty")])
        if is_scenario(document):
            return _scenario(document, bestiaries, check_ai)
        creature, document = Bestiary([*bestiaries, path.parent, user_bestiary()], first=path).open(path)
    except ValidationError as error:
        return CheckResult(None, error.errors)
    return CheckResult(creature, ValidationError([*document.errors, *sheet_errors(creature)]).errors)


def sheet_errors(creature: CreatureSpec) -> list[Diagnostic]:
    errors = []
    for ruleset in creature.rulesets:
        try:
            creature.sheet(ruleset)
        except ValidationError as error:
            errors += error.errors
    return errors


def _scenario(document: Document, bestiaries: Sequence[Path], check_ai: AiCheck | None) -> CheckResult:
    scenario = FileScenario.of(check_structure(read_spec(document, bestiaries, check_ai)))
    errors = list(document.errors)
    if not scenario.rulesets:
        errors.append(document.error_at((), scenario.unplayable()))
    for ruleset in dict.fromkeys([*scenario.rulesets, *scenario.spec.mentioned()]):
        try:
            errors += scenario.errors(load_ruleset(ruleset), offered=ruleset in scenario.rulesets)
        except ArenaError as error:
            errors.append(document.error_at((), str(error)))
    return CheckResult(scenario, ValidationError(errors).errors)


def warnings_of(subject: FileScenario | CreatureSpec) -> list[Diagnostic]:
    """The likely mistakes in a file that has no errors. Each names its rulesets, unless it holds under all."""
    source = str(subject.path)
    if isinstance(subject, CreatureSpec):
        return [
            Diagnostic(source, 0, f"{ruleset} does not play this: {trait}")
            for ruleset in subject.rulesets
            for trait in load_ruleset(ruleset).unsupported(subject.sheet(ruleset))
        ]
    error_at, under = subject.spec.document.error_at, defaultdict[Diagnostic, list[str]](list)
    for ruleset in subject.rulesets:
        setup = subject.setup(ruleset)
        found = [Diagnostic(source, 0, warning) for warning in find_warnings(setup)]
        for index in Prospect(setup).unfired if setup.triggers else ():
            found.append(error_at(("triggers", index, "when"), "can never fire: nobody can get there to set it off"))
        for warning in dict.fromkeys(found):
            under[warning].append(ruleset)
    warnings = [error_at(*unused) for unused in unused_keys(subject.spec, subject.rulesets)]
    for warning, names in under.items():
        only = f"under {', '.join(names)}, " if len(names) < len(subject.rulesets) else ""
        warnings.append(attrs.evolve(warning, cause=only + warning.cause))
    return warnings
