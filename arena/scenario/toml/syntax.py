"""Parses TOML within limits, forgiving what editors and people do to it."""

import re
import tomllib
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import Any

from arena.scenario.errors import Diagnostic, ValidationError
from arena.scenario.limits import MAX_DEPTH, MAX_DOTS, MAX_ERRORS, MAX_KEYS, MAX_UNITS, MAX_VALUES
from arena.scenario.text import without_fences

_LONG_STRING = r"'{3}(?:[^']++|'(?!''))*+'{3,5}" + r'|"{3}(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{3,5}'
_SHORT_STRING = r"'[^'\n]*+'" + r'|"(?:[^"\\\n]++|\\.)*+"'
STRING = f"{_LONG_STRING}|{_SHORT_STRING}"
# A string that is never closed takes the rest of the file or line, or it would be tried again at each quote in it.
_QUOTED = re.compile(rf"""({_LONG_STRING}|(?:'{{3}}|"{{3}})[\s\S]*|{_SHORT_STRING}|\#[^\n]*|["'][^\n]*)""")
_NOT_PLAIN = re.compile(r"\x00|^\{\\rtf|^[^\x00-\x7f]+$")
"""Binary data, RTF, or binary data that happens to be valid UTF-16."""
_CURLY = {**dict.fromkeys("“”„″«»", '"'), **dict.fromkeys("‘’‚′´`", "'")}
_ODD_SPACES = dict.fromkeys("\u00a0\u2009\u202f\u3000", " ") | dict.fromkeys("\ufeff\u200b\x1a", "")
_ASCII_FORMS = str.maketrans(_ODD_SPACES | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_SPACED_KEY = re.compile(r"(?<=[a-z]) {1,4}(?=[a-z][\w ]{0,30}=)")
_PLAIN_KEY = re.compile(r"\n[ \t]*+[\w\x00-]++[ \t]*+=")
_PLAIN_HEADER = re.compile(r"\n[ \t]*+\[++[\w\x00 -]++\]")
_ADVICE: dict[str | tuple[str, ...], str] = {
    "Invalid value": 'this value cannot be read; text goes in straight quotes, as in "2d6"',
    "Expected newline or end": 'the line should end sooner; text goes in straight quotes, as in "2d6"',
    "Cannot overwrite": "this key is given twice",
    "Duplicate inline": "a key is given twice",
    "Cannot declare": "this table is given twice; teams and units take two brackets, as in [[units]]",
    ("Illegal character '\\n'", "Found invalid character '\\n'", "Unterminated string"): "a quote is not closed",
    ("Unescaped '\\'", "Invalid hex value"): "a backslash in double quotes must be doubled; or use single quotes",
    "Expected '=' after": "expected key = value",
    "Expected \"'''\"": "a ''' is not closed",
}


def parse(source: str, text: str) -> tuple[str, dict[str, Any], list[Diagnostic]]:
    """Returns the text as it was understood, line for line; its data; and the errors that did not stop parsing."""
    if _NOT_PLAIN.search(text):
        raise ValidationError([Diagnostic(source, 0, "this is not a plain text file")])
    text, curly = _straightened(without_fences(text))
    errors = [Diagnostic(source, line, "curly quotes; use straight ones, \" or '") for line in curly]
    parts = _QUOTED.split(text)
    # Outside strings there are only keys, numbers and truths, in none of which case matters to us.
    code = _SPACED_KEY.sub("_", "\x00".join(parts[::2]).lower().translate(_ASCII_FORMS))
    parts[::2] = code.split("\x00")
    text = "".join(parts)
    if excess := next(_limit_errors(code), None):
        raise ValidationError([Diagnostic(source, 0, excess)])
    try:
        return text, tomllib.loads(text), errors
    except tomllib.TOMLDecodeError as error:
        raise ValidationError([*errors, _explain(source, text, str(error))]) from None


def _straightened(text: str) -> tuple[str, list[int]]:
    """Straighten the curly quotes that stand for TOML's own. Also returns their line numbers."""
    if not any(quote in text for quote in _CURLY):
        return text, []
    lines = text.split("\n")
    found = list(islice(_curly_lines(text), MAX_ERRORS))
    for number in found:
        lines[number - 1] = lines[number - 1].translate(str.maketrans(_CURLY))
    return "\n".join(lines), found


def _curly_lines(text: str) -> Iterator[int]:
    line, last = 1, 0
    for index, part in enumerate(_QUOTED.split(text)):
        if index % 2 == 0 or not (part.startswith("#") or re.fullmatch(STRING, part)):
            for offset, piece in enumerate(part.split("\n")):
                if line + offset != last and not _CURLY.keys().isdisjoint(piece):
                    yield (last := line + offset)
        line += part.count("\n")


def _limit_errors(code: str) -> Iterator[str]:
    """What would make the TOML parser take minutes or run out of memory. Strings are single NULs here."""
    if (units := code.count("[[units]]")) > MAX_UNITS:
        yield f"{units:,} units is over the limit of {MAX_UNITS}"
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", code))
    if any(depth > MAX_DEPTH for depth in depths) or re.search(rf"(?:\.[\w\x00 \t-]++){{{MAX_DEPTH}}}", code):
        yield f"the file is nested more than {MAX_DEPTH} deep"
    if sum(map(code.count, ",=[{")) > MAX_VALUES or code.count(".") > MAX_DOTS:
        yield f"the file is over the limit of {MAX_VALUES:,} keys and values, or of {MAX_DOTS:,} dotted keys"
    lines = "\n" + code
    keys = (len(_PLAIN_KEY.findall(table)) for table in re.split(r"(?=\n[ \t]*+\[)", lines) if len(table) > MAX_KEYS)
    if max(len(_PLAIN_HEADER.findall(lines)), *keys, 0) > MAX_KEYS:
        yield f"a table is over the limit of {MAX_KEYS:,} keys"
    if re.search(r"(?<!\w)\w{200}", code):
        yield "the file has a key or a number of 200 characters or more"


def _explain(source: str, text: str, message: str) -> Diagnostic:
    problem, _, place = message.partition(" (at ")
    line = int(found[1]) if (found := re.match(r"line (\d+)", place)) else text.rstrip().count("\n") + 1
    cause = next((hint for start, hint in _ADVICE.items() if problem.startswith(start)), f"not TOML: {problem:.100}")
    written = text.split("\n")[line - 1].strip()
    if re.search(r"= *(?:\(|-?\d+ *, *-?\d+\s*$)", written):
        cause = "a square or a list goes in square brackets, as in [2, 3]"
    elif '"""' in written and written.startswith("#") and re.search('map *= *"""', text):
        cause = "dry grass ends a map that is in double quotes; put the map between two '''"
    return Diagnostic(source, line, f"{cause}: {written:.70}")
