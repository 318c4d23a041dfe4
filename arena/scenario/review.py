"""Everything that is wrong with a file, under every ruleset at once."""

from collections.abc import Sequence
from pathlib import Path

import attrs

from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset
from arena.scenario.bestiary import Bestiary
from arena.scenario.complaints import Complaint, Refused
from arena.scenario.creatures import Creature
from arena.scenario.document import Document, read_document
from arena.scenario.places import user_bestiary
from arena.scenario.reading import is_scenario, read_plan
from arena.scenario.sides import AiFault
from arena.scenario.written import Written


@attrs.frozen
class Review:
    subject: Written | Creature | None
    """As much of it as could be read."""
    faults: Sequence[Complaint]


def review(path: Path, bestiaries: Sequence[Path] = (), ai_fault: AiFault | None = None) -> Review:
    """Of a scenario or a creature, whichever the file is. Raises only if it cannot be opened."""
    try:
        document = read_document(path)
        if not document.data:
            return Review(None, [document.complaint((), "the file is empty")])
        if is_scenario(document):
            return _scenario(document, bestiaries, ai_fault)
        creature, document = Bestiary([*bestiaries, path.parent, user_bestiary()], first=path).open(path)
    except Refused as error:
        return Review(None, error.complaints)
    return Review(creature, Refused([*document.complaints, *sheet_faults(creature)]).complaints)


def sheet_faults(creature: Creature) -> list[Complaint]:
    faults = []
    for ruleset in creature.rulesets:
        try:
            creature.sheet(ruleset)
        except Refused as error:
            faults += error.complaints
    return faults


def _scenario(document: Document, bestiaries: Sequence[Path], ai_fault: AiFault | None) -> Review:
    scenario = Written.of(read_plan(document, bestiaries, ai_fault))
    faults = list(document.complaints)
    if not scenario.rulesets:
        faults.append(document.complaint((), scenario.unplayable()))
    for ruleset in dict.fromkeys([*scenario.rulesets, *scenario.plan.mentioned()]):
        try:
            faults += scenario.faults(load_ruleset(ruleset), offered=ruleset in scenario.rulesets)
        except ArenaError as error:
            faults.append(document.complaint((), str(error)))
    return Review(scenario, Refused(faults).complaints)
