"""Loads a scenario from what was typed for it: a name, a path or a matchup."""

import os
import re
import shlex
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from arena.engine.errors import ArenaError, nearest
from arena.engine.rules.registry import load_ruleset, ruleset_names
from arena.scenario.controls import AiCheck
from arena.scenario.errors import raise_if_any
from arena.scenario.from_file import FileScenario
from arena.scenario.model.creature import ruleset_loads
from arena.scenario.model.scenario import Scenario
from arena.scenario.model.sheets import Override
from arena.scenario.parse.bestiary import bestiary_folders, open_bestiary
from arena.scenario.parse.scenario_file import is_scenario, read_spec
from arena.scenario.paths import is_file, is_shipped, shipped_scenarios, toml_files, user_scenarios
from arena.scenario.text import VERSUS, plain, slug, tidy
from arena.scenario.toml.document import read_document
from arena.scenario.validate.structure import check_structure

if TYPE_CHECKING:
    from arena.scenario.generate.maps.given import GivenMap


def load_scenario(
    source: str | Path, *, sets: Sequence[str] = (), bestiaries: Sequence[Path] = (), check_ai: AiCheck | None = None
) -> Scenario:
    """A shipped scenario or one of the user's by name, a file, or a matchup."""
    overrides = [Override.parse(typed) for typed in sets]
    path = source if isinstance(source, Path) else scenario_file(source)
    if path is None and (VERSUS.search(line := tidy(str(source))) or line.startswith(("mirror in ", "mirror on "))):
        return _matchup(str(source), bestiaries, overrides)
    if path is None:
        raise _unknown(str(source))
    return _from_file(path, bestiaries, check_ai, overrides)


def _from_file(
    path: Path, bestiaries: Sequence[Path], check_ai: AiCheck | None = None, overrides: Sequence[Override] = ()
) -> FileScenario:
    document = read_document(path)
    if not is_scenario(document) and any(key == "based_on" or key in ruleset_names() for key in document.data):
        fight = shlex.join([f"knight v {slug(path.stem)}", "--bestiary", str(path.parent)])
        raise ArenaError(f"{path} is a creature, not a scenario; to fight it, give a matchup: {fight}")
    spec = check_structure(read_spec(document, bestiary_folders(bestiaries), check_ai))
    # A mistyped stat is an error whichever ruleset is played. Only those that the file names are loaded.
    for ruleset in filter(ruleset_loads, () if is_shipped(path) else spec.mentioned()):
        document.errors += FileScenario.of(spec).errors(load_ruleset(ruleset), offered=False)
    raise_if_any(document.errors)
    return FileScenario.of(spec, overrides)


def _matchup(typed: str, bestiaries: Sequence[Path], overrides: Sequence[Override]) -> Scenario:
    """After `in` comes a landscape, or else a scenario or a file whose map is to be used."""
    from arena.scenario.generate.matchup import Matchup, names_landscape

    bestiary = open_bestiary(bestiaries)
    for word in () if names_landscape(typed) else islice(re.finditer(r"(?i)\s(?:in|on)\s", typed), 10):
        place = typed[word.end() :].strip().strip("\"'")
        if path := scenario_file(os.path.expanduser(place)):  # noqa: PTH111
            matchup = Matchup.parse(typed[: word.start()], bestiary, overrides, _map_of(path, bestiaries))
            matchup.name = matchup.title = f"{matchup.name} in {plain(path.stem)}"
            return matchup
        if Path(place).suffix or os.sep in place:
            raise _unknown(place)
    return Matchup.parse(typed, bestiary, overrides)


def _map_of(path: Path, bestiaries: Sequence[Path]) -> "GivenMap":
    from arena.scenario.generate.maps.given import GivenMap
    from arena.scenario.importers.map_file import KINDS, read_map_file

    if imported := read_map_file(path):
        return imported.given
    if path.suffix.lower() != ".toml" and not _is_toml(path):
        raise ArenaError(f"{path} is not a map: those that are read are scenarios, {KINDS}")
    return GivenMap.of(_from_file(path, bestiaries).spec)


def _is_toml(path: Path) -> bool:
    try:
        return is_scenario(read_document(path))
    except ArenaError:
        return False


def named_scenarios() -> dict[str, Path]:
    """Scenario files by name: the shipped ones, then those of the user's whose names are not taken."""
    named: dict[str, Path] = {}
    for path in [*toml_files(shipped_scenarios()), *toml_files(user_scenarios())]:
        named.setdefault(slug(path.stem), path)
    return named


def scenario_file(source: str) -> Path | None:
    """The file of a name or a path. A name wins over a local file without `.toml`; `./duel` means that file."""
    if named := named_scenarios().get(slug(source)):
        return named
    if source and os.path.exists(source):  # noqa: PTH110  Path.exists raises for a long matchup.
        return Path(source)
    return Path(f"{source}.toml") if is_file(Path(f"{source}.toml")) else None


def _unknown(source: str) -> ArenaError:
    path = Path(source)
    if path.suffix or os.sep in source:
        hint = nearest(source, [str(other) for other in toml_files(path.parent)])
        if slug(path.stem) in named_scenarios():
            hint = f"; did you mean {slug(path.stem)!r}?"
        return ArenaError(f"{source:.200}: there is no such file{hint if 'did you mean' in hint else ''}")
    titled = [name for name, path in named_scenarios().items() if slug(source) == _title_of(path)]
    hint = f"; did you mean {titled[0]!r}?" if titled else nearest(slug(source), named_scenarios())
    other = '; arena list names them, and a matchup is written "knight v 3 goblin"'
    return ArenaError(f"there is no scenario {source[:60]!r}{hint if 'did you mean' in hint else other}")


def _title_of(path: Path) -> str | None:
    """The menus show a scenario's title, which need not be its file's name."""
    try:
        return slug(str(read_document(path).data.get("name", path.stem)))
    except ArenaError:
        return None
