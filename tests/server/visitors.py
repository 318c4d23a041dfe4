"""Commands on a pty whose screen can be read, as a visitor would."""

import os
import time
from threading import Thread

import pexpect
import pyte

from arena.engine.state.terms import Team
from arena.testing.stage import setup_from

IN_FIGHT = "a actions"


def skirmish():
    drawing = """
        @.....
        ....g.
    """
    teams = Team("red"), Team("blue", "greedy")
    return setup_from(drawing, "dragoncry", {"hero": "knight", "g": "goblin"}, teams=teams)


class Screen(pyte.Screen):
    def report_device_status(self, *arguments, **keywords):
        """A terminal that answers no questions."""


class Visitor:
    def __init__(self, command, size=(80, 24), **environment):
        self.screen, self.raw = Screen(*size), b""
        self._stream = pyte.ByteStream(self.screen)
        variables = {**os.environ, "TERM": "xterm-256color", **environment}
        self.process = pexpect.spawn(command[0], command[1:], dimensions=size[::-1], env=variables)
        self.process.delaybeforesend = None
        self.ended = False

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self, seconds=0.05):
        try:
            data = self.process.read_nonblocking(1 << 16, seconds)
        except pexpect.TIMEOUT:
            return
        except pexpect.EOF:
            self.ended = True
            time.sleep(seconds)
            return
        self.raw += data
        self._stream.feed(data.replace(b"\x1b[<u", b""))  # pyte would print the end of it.

    def until(self, condition, seconds=90):
        deadline = time.monotonic() + seconds
        while not (found := condition()):
            assert time.monotonic() < deadline, f"waited in vain at:\n{self.text}"
            self.read()
        return found

    def sees(self, text):
        self.until(lambda: text in " ".join(self.text.split()))
        return self

    def playing(self):
        self.until(lambda: b"\x1b[?1049h" in self.raw and self.text.strip())
        return self

    def press(self, keys):
        self.process.send(keys)
        return self

    def paste(self, text):
        """A terminal goes on reading meanwhile. Otherwise `ssh` would block on its output, and take no more input."""
        typist = Thread(target=self.process.send, args=(text,), daemon=True)
        typist.start()
        self.until(lambda: not typist.is_alive())
        return self

    def click(self, text):
        y, x = next((y, row.index(text) + 1) for y, row in enumerate(self.screen.display, 1) if text in row)
        return self.press(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.process.setwinsize(rows, columns)

    def last_words(self):
        """What is left on the ordinary screen once the connection has ended."""
        self.until(lambda: self.ended)
        self.process.wait()
        return self.raw.rpartition(b"\x1b[?1049l")[2].decode()

    def cut_off(self):
        if self.process.closed:
            return
        self.process.kill(9)
        self.process.ptyproc.delayafterclose = 0
        self.process.wait()
        self.process.close()
