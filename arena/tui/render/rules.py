"""Rulebooks as lines for the screen, and single rules by their numbers."""

import re
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from typing import ClassVar

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Markdown, MarkdownElement, TableElement
from rich.padding import Padding
from rich.style import Style
from rich.table import Table
from rich.theme import Theme

from arena.engine.rules.registry import load_ruleset
from arena.tui.render.lines import Line, Span

GRID = "grid"
"""The book of rules that every ruleset shares."""

_RULE_START = re.compile(r"\*\*([A-Z][A-Z0-9]{1,3}-\d+)")
_ROLES = {
    "key": ("h1", "strong"),
    "title under": ("h2", "h3", "h4"),
    "italic": ("em",),
    "step": ("code", "code_block"),
    "dim": ("table.header", "item.bullet"),
    "rule": ("table.border",),
}
"""The palette's role for each of Rich's Markdown styles."""
_THEME = Theme({f"markdown.{name}": Style(meta={"role": role}) for role, names in _ROLES.items() for name in names})


class _WrappingTable(TableElement):
    """On a narrow screen, Rich would cut long words short."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            assert isinstance(table, Table)
            table.show_edge = False
            for column in table.columns:
                column.overflow = "fold"
            yield table


class _PlainCode(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        self.text.rstrip()
        yield Padding.indent(self.text, 2)


class _Markdown(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = {
        **Markdown.elements,
        "table_open": _WrappingTable,
        "fence": _PlainCode,
    }


def book(name: str) -> str:
    return (files("arena.engine") / "rulebook.md").read_text("utf-8") if name == GRID else load_ruleset(name).rulebook


@lru_cache(maxsize=64)
def markdown_lines(markdown: str, width: int) -> list[Line]:
    rows = Console(width=width, theme=_THEME).render_lines(_Markdown(markdown), pad=False)
    return [[Span(text, style.meta.get("role", "") if style else "") for text, style, _ in row] for row in rows]


@lru_cache(maxsize=8)
def _rules_of(name: str) -> dict[str, str]:
    """The Markdown of each paragraph, item or table row that begins with a rule's number."""
    source, rules = book(name).splitlines(), dict[str, str]()
    table_head: list[str] = []
    for token in Markdown(book(name)).parsed:
        line = token.map[0] if token.map else 0
        if token.tag == "table":
            table_head = source[line : line + 2] if token.type == "table_open" else []
        elif token.type == "inline" and (number := _RULE_START.match(token.content)):
            rules.setdefault(number[1], "\n".join([*table_head, source[line]]) if table_head else token.content)
    return rules


def rule_lines(ruleset: str, numbers: Iterable[str], width: int) -> list[Line]:
    rules = {**_rules_of(GRID), **_rules_of(ruleset)}
    found = (rules[number] for number in dict.fromkeys(numbers) if number in rules)
    return [line for text in found for line in markdown_lines(text, width)]
