"""From a terminal's bytes to Textual's events. No bytes raise, and no amount of them queues much work."""

import re
import sys
from codecs import getincrementaldecoder
from collections.abc import Callable
from itertools import zip_longest
from time import monotonic

from textual import events
from textual._xterm_parser import XTermParser  # Textual offers no public way to parse input.
from textual.geometry import Size
from textual.message import Message

QUIET = 0.1
"""Seconds without input after which `InputDecoder.quiet` is due."""
MAX_EVENTS = 500
"""Keys and clicks in a second. More are a paste that the terminal did not mark as one."""
MAX_PASTE = 1000
"""Characters kept of a paste."""
MAX_SIZE = Size(1000, 500)

_ESC, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
_IGNORED = "\x1b[G"
"""Stands in for what is taken out, so that the parser does not join the text on either side into a sequence."""
_PASTE_TIMEOUT = 0.5
_UNFINISHED = re.compile(r"\x1b(\[[0-?]{0,64})?\Z")
_KITTY_KEY = re.compile(r"\x1b\[([0-9:;]*)([u~ABCDEFHPQRS])")
_CTRL_C = re.compile(r"\x03|\x1b\[99;(5|69|133|197)u")
"""The larger numbers add Caps Lock and Num Lock."""
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_SHIFT, _CTRL, _CHORD, _RELEASE = 0b1, 0b100, 0b111110, 3
_ON_A_LATIN_LAYOUT = {ord("с"): ord("c"), ord("я"): ord("z")}
"""For a terminal that does not say which key of the standard layout was pressed."""


def _plain_kitty_key(match: re.Match[str]) -> str:
    """The sequence without the sub-fields that Textual cannot read. See sw.kovidgoyal.net/kitty/keyboard-protocol."""
    if len(match[0]) > 64:
        return _IGNORED
    keys, state, text, *_ = ([int(one or 0) for one in field.split(":")] for field in f"{match[1]};;".split(";"))
    (code, shifted, base, *_), (modifiers, event, *_) = [*keys, 0, 0], [*state, 0]
    if event == _RELEASE or max(keys + text) > sys.maxunicode:
        return _IGNORED
    if match[2] != "u" and ":" not in match[1]:
        return match[0]
    held = max(0, modifiers - 1)
    if held & _CTRL and code > 0x7F:
        code, text = base or _ON_A_LATIN_LAYOUT.get(code, code), [0]
    elif held & _SHIFT and not held & _CHORD and not any(text):
        text = [shifted]
    fields = [str(code or ""), str(modifiers or ""), ":".join(str(one) for one in text if one)]
    return f"\x1b[{';'.join(fields).rstrip(';')}{match[2]}"


class InputDecoder:
    """Stands before Textual's parser, which raises on some sequences and makes an event of every character."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock, self._parser = clock, XTermParser()
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        self._unfinished = ""
        """The start of a sequence whose rest has yet to come."""
        self._paste: str | None = None
        self._last_input = self._counting_since = clock()
        self._count = 0

    def feed(self, data: bytes) -> list[Message]:
        """The events that these bytes complete."""
        text, self._last_input = self._unfinished + self._decode(data), self._clock()
        end = found.start() if (found := _UNFINISHED.search(text)) else len(text)
        text, self._unfinished = _KITTY_KEY.sub(_plain_kitty_key, text[:end]), text[end:]
        if self._count <= MAX_EVENTS and self._last_input - self._counting_since > 1:
            self._count, self._counting_since = 0, self._last_input
        messages: list[Message] = []
        while text:
            if self._paste is None:
                typed, started, text = text.partition(_PASTE_START)
                messages += self._typed(typed + _IGNORED if started else typed)
                self._paste = "" if started else None
            else:
                pasted, ended, text = text.partition(_PASTE_END)
                self._paste = (self._paste + pasted)[:MAX_PASTE]
                messages += self._end_paste() if ended else []
        return messages

    def quiet(self) -> list[Message]:
        """The events that a pause completes: a lone Escape, or a paste whose end never came."""
        self._count = 0
        if self._paste is not None:
            return self._end_paste() if self._clock() - self._last_input > _PASTE_TIMEOUT else []
        unfinished, self._unfinished = self._unfinished, ""
        return [*self._parser.tick(), *([events.Key("escape", _ESC)] if unfinished == _ESC else [])]

    def _end_paste(self) -> list[Message]:
        text, self._paste = self._paste or "", None
        self._count += 1
        return [events.Paste(text.replace("\0", ""))] if self._count <= MAX_EVENTS else []

    def _typed(self, text: str) -> list[Message]:
        """A flood is dropped until it pauses, but for Ctrl+C. Of a run of mouse moves, the last is enough."""
        if self._count <= MAX_EVENTS:
            parsed = [message for part in re.split("(?=\x1b)", text) if part for message in self._parse(part)]
            self._count += sum(not isinstance(message, events.MouseMove) for message in parsed)
            if self._count <= MAX_EVENTS:
                moved = events.MouseMove
                return [a for a, b in zip_longest(parsed, parsed[1:]) if not (type(a) is moved and type(b) is moved)]
        return [events.Key("ctrl+c", "\x03")] if _CTRL_C.search(text) else []

    def _parse(self, text: str) -> list[Message]:
        parser = self._parser
        try:
            messages = list(parser.feed(text))
        except (ValueError, OverflowError):  # A malformed sequence, after which a parser takes nothing more.
            self._parser = XTermParser()
            self._parser.mouse_pixels = parser.mouse_pixels
            self._parser.terminal_size = parser.terminal_size
            self._parser.terminal_pixel_size = parser.terminal_pixel_size
            return []
        for resize in (message for message in messages if isinstance(message, events.Resize)):
            # A terminal that does not know its size in pixels reports 0, which the parser would divide by.
            parser.mouse_pixels = all((*resize.size, *(resize.pixel_size or (0,))))
            size = Size(*(max(1, min(reported, most)) for reported, most in zip(resize.size, MAX_SIZE, strict=True)))
            resize.size = resize.virtual_size = resize.container_size = size
        return [one for one in messages if not (isinstance(one, events.Key) and _SURROGATE.search(one.character or ""))]
