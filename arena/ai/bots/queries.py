"""What an `exec:` bot can ask about the fight, beyond its offers. These are worked out only on request."""

from typing import Any

from arena.ai.bots.answers import read_square, write_command
from arena.ai.bots.forfeit import Forfeit
from arena.ai.tactician import tactician_options
from arena.engine.actions.decision import Decision
from arena.engine.errors import ArenaError, nearest
from arena.engine.map.squares import Square
from arena.engine.serial.snapshot import Json

_QUERIES = ("after_moving", "commands", "cover", "danger", "in_sight", "options", "path", "sees", "threat")


def keys_of(value: object, *names: str) -> Json:
    return {name: getattr(value, name) for name in names}


def answer_query(decision: Decision, asked: Json) -> Json:
    """Raises ArenaError for a mistake."""
    view = decision.view
    match asked["query"]:
        case "commands":
            return {"commands": [write_command(command) for command in decision.commands()]}
        case "options":
            return {
                "options": [
                    keys_of(one, "label", "score", "parts", "square")
                    | {"commands": [*map(write_command, one.commands)]}
                    for one in tactician_options(decision)
                ]
            }
        case "danger":
            danger, facts = decision.danger(square_in(asked, "square")), ("mean", "down", "forced")
            sources = {name: keys_of(one, "attack", *facts, "forced_by") for name, one in danger.sources.items()}
            return keys_of(danger, *facts) | {"sources": sources}
        case "path":
            walk = str(asked.get("who", decision.actor)), square_in(asked, "square")
            return {"path": view.path(*walk), "distance": view.walking_distance(*walk)}
        case "sees":
            return {"sees": view.sees(square_in(asked, "origin"), square_in(asked, "at"))}
        case "in_sight":
            return {"squares": view.in_sight}
        case "threat":
            return {"threat": view.threat(*_line_of_fire(decision, asked))}
        case "cover":
            return {"cover": view.cover(*_line_of_fire(decision, asked))}
    raise ArenaError(f"there is no query {asked['query']!r:.40}{nearest(str(asked['query']), _QUERIES)}")


def square_in(asked: Json, key: str) -> Square:
    try:
        return read_square(asked.get(key))
    except Forfeit:
        raise ArenaError(f"{key} is a square [x, y], not {asked.get(key)!r:.40}") from None


def _line_of_fire(decision: Decision, asked: Json) -> tuple[Any, Any, Square | None, Square | None]:
    origin, at = (None if asked.get(key) is None else square_in(asked, key) for key in ("origin", "at"))
    if any(square and square not in decision.view.known.grid for square in (origin, at)):
        raise ArenaError("that square is not on the map")
    return str(asked.get("attacker", decision.actor)), str(asked.get("target")), origin, at
