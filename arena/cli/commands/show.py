"""`arena show`."""

from typing import Annotated, Any

import tomlkit
from typer import Argument, Option

from arena.cli.options import BestiaryFlags
from arena.engine.errors import ArenaError
from arena.scenario.model.sheets import merge_layers
from arena.scenario.parse.bestiary import open_bestiary
from arena.scenario.parse.strikes import write_warned_attack
from arena.scenario.toml.document import find_ruleset, unknown_ruleset

_WIDTH = 110


def command(
    name: Annotated[str, Argument(metavar="CREATURE", help="A name from arena list.")],
    ruleset: Annotated[str | None, Option("--ruleset", metavar="NAME", help="Only its sheet for these rules.")] = None,
    bestiary: BestiaryFlags = None,
) -> None:
    """Print a creature's file, to copy and edit. It stands alone: whatever it is based on is written out."""
    creature = open_bestiary(bestiary or ()).creature(name)
    only = None if ruleset is None else find_ruleset(ruleset)
    if ruleset is not None and only is None:
        raise ArenaError(unknown_ruleset(ruleset))
    # A name that follows from the file's own is left out, so that a copy is called after its new file.
    own_name = creature.title if creature.path and creature.title != creature.name.replace("-", " ") else ""
    attacks = [write_warned_attack(attack) for attack in creature.warned_attacks]
    head: dict[str, object]
    head = {"format": 2 if attacks else 1, "name": own_name, "about": creature.about, "glyph": creature.glyph}
    head |= {"hero": creature.hero, "might": creature.might, "warned_attacks": _compact(attacks)}
    document: dict[str, Any] = {key: value for key, value in head.items() if value}
    for rules in [only] if only else creature.rulesets:
        creature.sheet(rules)  # What is printed must load again.
        document[rules] = _compact(merge_layers(creature.layers(rules)))
    print(tomlkit.dumps(document), end="")


def _compact(value: Any) -> Any:
    """Lay out a list of short tables, such as weapons, with one to a line."""
    if isinstance(value, dict):
        return {key: _compact(inner) for key, inner in value.items()}
    if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
        return value
    lines = tomlkit.array().multiline(True)
    for entry in value:
        lines.append(table := tomlkit.inline_table())
        table.update(entry)
    return lines if all(len(line) <= _WIDTH for line in lines.as_string().splitlines()) else list(map(_compact, value))
