"""Rulebooks as lines for the screen, and single rules by their numbers."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.resources import files

from arena.engine.rules.registry import load_ruleset
from arena.tui.render.lines import Line, Span, fit, rule, say, width_of, wrap

GRID = "grid"
"""The book of rules that every ruleset shares."""

_INLINE = re.compile(r"\*\*(?P<key>.+?)\*\*|\*(?P<italic>[^* ][^*]*)\*|`(?P<step>[^`]+)`|\[(?P<under>[^]]+)\]\([^)]+\)")
_NUMBER = re.compile(r"[A-Z][A-Z0-9]{1,3}-\d+")
_STARTS_A_BLOCK = re.compile(r"\s*([-*] |\d+\. |#|\||```|$)")


def book(name: str) -> str:
    return (files("arena.engine") / "rulebook.md").read_text("utf-8") if name == GRID else load_ruleset(name).rulebook


def _blocks(markdown: str) -> Iterator[str]:
    """Its lines, with each paragraph or item joined into one, and code indented."""
    block, fenced = "", False
    for line in markdown.splitlines():
        if line.startswith("```"):
            fenced = not fenced
        elif not fenced and block and not _STARTS_A_BLOCK.match(line) and not block.startswith(("#", "|")):
            block += " " + line.strip()
        else:
            yield from [block] if block else []
            block = "" if fenced else line
            yield from ["\t" + line] if fenced else [] if line else [""]
    yield block


def _inline(text: str, role: str = "") -> Line:
    line, at = [], 0
    for found in _INLINE.finditer(text):
        kind = found.lastgroup or ""
        mark = "title" if kind == "key" and not _NUMBER.fullmatch(found[kind]) else kind
        line += [Span(text[at : found.start()], role), Span(found[kind], f"{role} {mark}")]
        at = found.end()
    return [*line, Span(text[at:], role)]


def _cells(row: str) -> list[str]:
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", row.strip())[1:-1]]


def _table(rows: list[str], width: int) -> Iterator[Line]:
    """The widest columns give way, and wrap."""
    table = [
        [_inline(cell, "dim" * (not index)) for cell in _cells(row)] for index, row in enumerate(rows) if index != 1
    ]
    widths = [max(1, *map(width_of, column)) for column in zip(*table, strict=False)]
    while widths and sum(widths) + 2 * (len(widths) - 1) > width and max(widths) > 3:
        widths[widths.index(max(widths))] -= 1
    for row in table:
        cells = [wrap(cell, room) for cell, room in zip(row, widths, strict=False)]
        for y in range(max(map(len, cells), default=0)):
            parts = [fit(cell[y] if y < len(cell) else (), room) for cell, room in zip(cells, widths, strict=False)]
            yield [span for index, part in enumerate(parts) for span in (Span("  " * bool(index)), *part)]


@lru_cache(maxsize=8)
def book_lines(name: str, width: int) -> list[Line]:
    lines: list[Line] = []
    table: list[str] = []
    for block in (*_blocks(book(name)), ""):
        if block.startswith("|"):
            table.append(block)
            continue
        lines += _table(table, width)
        table = []
        if block.startswith("#"):
            lines.append(rule(width, _inline(block.lstrip("# "), "title")))
        elif block.startswith("\t"):
            lines += wrap(say("  " + block[1:], "step"), width, 4)
        elif block.lstrip().startswith(("- ", "* ")):
            depth = len(block) - len(block.lstrip())
            text = block.lstrip()[2:]
            lines += wrap(_inline(" " * depth + ("" if text.startswith("**") else "- ") + text), width, depth + 2)
        else:
            lines += wrap(_inline(block), width)
    return lines


@lru_cache(maxsize=8)
def _rules_of(name: str) -> dict[str, str]:
    rules: dict[str, str] = {}
    header: list[str] = []
    for block in _blocks(book(name)):
        text = block.lstrip("-* ") if block.startswith("|") else re.sub(r"^\s*[-*] ", "", block)
        header = (header or _cells(block)) if block.startswith("|") else []
        if header and (cells := _cells(block)):
            told = (f"{title}: {cell}" for title, cell in zip(header[1:], cells[1:], strict=False) if cell)
            text = f"{cells[0]} {'; '.join(told)}"
        if text.startswith("**") and (number := _NUMBER.match(text, 2)):
            rules.setdefault(number[0], text)
    return rules


def rule_lines(ruleset: str, numbers: Iterable[str], width: int) -> list[Line]:
    rules = {**_rules_of(GRID), **_rules_of(ruleset)}
    found = (rules[number] for number in dict.fromkeys(numbers) if number in rules)
    return [row for text in found for row in wrap(_inline(text), width, 2)]
