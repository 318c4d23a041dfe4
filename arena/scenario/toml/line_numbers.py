"""Finds the line of each key in a TOML text, which the parser does not say."""

import re
from collections import Counter
from collections.abc import Iterator

from arena.engine.schema import Place, keyword
from arena.scenario.toml.syntax import STRING

_TOKEN = re.compile(rf"""{STRING}|\#[^\n]*|[][{{}}=,\n]|[^][{{}}=,\n\s."'\#]+""")
_MAX_TOKENS = 100_000
"""In a larger file, faults go without their lines: a refusal must be quick."""


def line_numbers(text: str) -> dict[Place, int]:
    """For a text that parses: the first line of each table, key, and table in a list."""
    lines: dict[Place, int] = {}
    listed: Counter[Place] = Counter()
    table: Place = ()
    tokens = _TOKEN.findall(text + "\n")
    for statement in _statements(tokens if len(tokens) <= _MAX_TOKENS else []):
        first, line = statement[0]
        if first == "[":
            table = _header([token for token, _ in statement], listed)
            _note(lines, table, line)
        else:
            _assignments(statement, table, lines)
    return lines


def _statements(tokens: list[str]) -> Iterator[list[tuple[str, int]]]:
    """The tokens of each header or assignment, with their lines."""
    statement: list[tuple[str, int]] = []
    line, depth = 1, 0
    for token in tokens:
        if token == "\n":
            if statement and not depth:
                yield statement
                statement = []
        elif not token.startswith("#"):
            statement.append((token, line))
            depth += (token in ("[", "{")) - (token in ("]", "}"))
        line += token.count("\n")


def _header(tokens: list[str], listed: Counter[Place]) -> Place:
    keys = [_key(token) for token in tokens if token not in ("[", "]")]
    place: Place = ()
    for index, key in enumerate(keys, 1):
        place = (*place, key)
        if index == len(keys) and tokens[1] == "[":
            listed[place] += 1
        if listed[place]:
            place = (*place, listed[place] - 1)
    return place


def _assignments(statement: list[tuple[str, int]], table: Place, lines: dict[Place, int]) -> None:
    # For each open bracket: its place, and for a list the position reached.
    inside: list[tuple[Place, int | None]] = [(table, None)]
    words: list[str] = []
    place = table
    for token, line in statement:
        parent, position = inside[-1]
        if token == "=":
            place = (*parent, *map(_key, words))
            _note(lines, place, line)
        elif token in ("[", "{"):
            place = place if position is None else (*parent, position)
            lines.setdefault(place, line)
            inside.append((place, 0 if token == "[" else None))
        elif token in ("]", "}"):
            inside.pop()
        elif token != ",":
            words.append(token)
            continue
        elif position is not None:
            inside[-1] = parent, position + 1
        words = []


def _key(token: str) -> str:
    return keyword(token.strip("\"'"))


def _note(lines: dict[Place, int], place: Place, line: int) -> None:
    while place and place not in lines:
        lines[place] = line
        place = place[:-1]
