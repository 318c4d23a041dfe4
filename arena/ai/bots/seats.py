"""From an AI's name on the command line to a player for one side."""

import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, redirect_stdout
from pathlib import Path
from types import MappingProxyType

from arena.ai.bots import protocol
from arena.ai.bots.answers import read_answer
from arena.ai.bots.forfeit import TIME_LIMIT, Forfeit, stuck_at
from arena.ai.bots.json_process import JsonProcess
from arena.ai.bots.log import BotLog
from arena.ai.bots.names import command_in, runs_code
from arena.ai.bots.python_bot import PythonBot
from arena.ai.parameters import Parameters, check_parameters, split_parameters
from arena.ai.player import Choice, Player, choice_of
from arena.ai.registry import ai_names, is_built_in, make_player
from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command
from arena.engine.errors import ArenaError, IllegalCommand, nearest
from arena.engine.serial.codec import encode
from arena.engine.serial.snapshot import Json, snapshot
from arena.engine.state.view import View

_LOADING_TIME = 60.0
_STARTING_TIME = 5.0
"""Added to the first decision of a bot's process, for starting up and for imports."""


def open_seat(name: str, *, time_limit: float = TIME_LIMIT, debug: bool = False, folder: Path | None = None) -> "Seat":
    """Raises ArenaError if there is no such AI or it cannot be loaded. Close the seat when done with it.

    A bot's process starts in `folder`, if that is not the current one.
    """
    if is_built_in(name):
        return PlainSeat(make_player(name))
    bot, parameters = split_parameters(name)
    seat = _open_bot(bot, time_limit, debug, folder)
    try:
        seat.set_parameters(bot, parameters)
    except ArenaError:
        seat.close()
        raise
    return seat


def _open_bot(name: str, time_limit: float, debug: bool, folder: Path | None) -> "Seat":
    if not runs_code(name) and name not in ai_names():
        hint = nearest(name, ai_names())
        raise ArenaError(f"there is no AI {name!r}{hint} (your own is file.py:Class or exec:COMMAND)")
    if command := command_in(name):
        return _ProgramSeat(name, command, None if debug else time_limit, folder)
    if debug:
        return _DebugSeat(name)
    return _PythonSeat(name, [sys.executable, "-P", "-m", "arena.ai.bots.host", name], time_limit, folder)


class Seat(AbstractContextManager["Seat"]):
    """A player for one side, for one fight after another. A bot's seat gives a legal answer or raises `Forfeit`."""

    parameters: Parameters = MappingProxyType({})
    takes: Mapping[str, bool] | None = None
    """As `parameters_of` gives it."""

    def set_parameters(self, bot: str, parameters: Parameters) -> None:
        """For the fights to come."""
        check_parameters(bot, parameters, self.takes)
        self.parameters = parameters

    def choose(self, view: View, decision: Decision) -> Command | Choice:
        return self.explain(view, decision)

    def explain(self, view: View, decision: Decision) -> Choice:
        choice = self._answer(decision)
        try:
            decision.check(choice.command)
        except IllegalCommand as error:
            raise Forfeit(f"answered illegally: {error}") from error
        return choice

    def new_fight(self, heading: str = "") -> None:
        """Call it between fights. The heading goes above the fight's prints in the log."""

    def close(self) -> None:
        """End the bot's process, if it has one."""

    def _answer(self, decision: Decision) -> Choice:
        raise NotImplementedError

    def __exit__(self, *_: object) -> None:
        self.close()


class PlainSeat(Seat):
    """A player that is trusted: whatever it raises is a fault of the program."""

    def __init__(self, player: Player) -> None:
        self._player = player

    def choose(self, view: View, decision: Decision) -> Command | Choice:
        return self._player.choose(view, decision)

    def explain(self, view: View, decision: Decision) -> Choice:
        return choice_of(self._player, decision)


class _DebugSeat(Seat):
    """Prints go to standard error, where the debugger can be seen and JSON is not spoiled."""

    def __init__(self, name: str) -> None:
        with redirect_stdout(sys.stderr):
            self._bot = PythonBot(name)
        self.takes = self._bot.takes

    def new_fight(self, heading: str = "") -> None:
        self._bot.new_fight()

    def _answer(self, decision: Decision) -> Choice:
        with redirect_stdout(sys.stderr):
            return self._bot.answer(decision, self.parameters)


class _ProgramSeat(Seat):
    """An `exec:` bot. Its process lasts from fight to fight, and is replaced if it dies or falls out of step."""

    def __init__(self, name: str, command: Sequence[str], time_limit: float | None, folder: Path | None) -> None:
        self._command, self._time_limit, self._log = command, time_limit, BotLog(name)
        self._folder, self._first = folder, True
        self._process: JsonProcess | None = None
        self._start()

    def new_fight(self, heading: str = "") -> None:
        self._first = True
        self._log.begin(heading)

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.close()

    def _start(self) -> JsonProcess:
        self._process, self._extra_time = JsonProcess(self._command, self._log, self._folder), _STARTING_TIME
        return self._process

    def _answer(self, decision: Decision) -> Choice:
        try:
            return self._read(self._reply(decision))
        finally:
            self._first = False

    def _reply(self, decision: Decision) -> Json:
        try:
            process = self._process or self._start()
            self._send(process, decision)
            extra, self._extra_time = self._extra_time, 0.0
            deadline = None if self._time_limit is None else time.monotonic() + self._time_limit + extra
            while "lookup" in (reply := process.receive(deadline)):
                process.send(protocol.write_lookup(decision, reply["lookup"]))
        except TimeoutError:
            raise Forfeit(f"took over {self._time_limit:g} s to decide", self._end_overrun()) from None
        except BaseException as error:
            self.close()
            if isinstance(error, ArenaError):
                raise Forfeit(f"could not be started again: {error}") from error
            raise
        return reply

    def _end_overrun(self) -> str:
        """End a process that has overrun, and say what is known of why it did."""
        if self._process is not None:
            self._process.terminate()
        self.close()
        return self._log.tail

    def _send(self, process: JsonProcess, decision: Decision) -> None:
        process.send(protocol.write_decision(decision, self._first, self.parameters))

    def _read(self, reply: Json) -> Choice:
        return read_answer(reply)


class _PythonSeat(_ProgramSeat):
    """A Python bot, in a process that runs `host`."""

    def _start(self) -> JsonProcess:
        process, name = super()._start(), self._command[-1]
        try:
            loaded = process.receive(time.monotonic() + _LOADING_TIME)
            if "error" in loaded:
                raise ArenaError(loaded["error"])
            self.takes = loaded["takes"]
        except BaseException as error:
            self.close()
            if isinstance(error, TimeoutError | Forfeit):
                why = error.reason if isinstance(error, Forfeit) else f"took over {_LOADING_TIME:g} s"
                raise ArenaError(f"{name} could not be loaded: it {why}") from error
            raise
        return process

    def _send(self, process: JsonProcess, decision: Decision) -> None:
        process.send(
            {
                "known": snapshot(decision.view.known),
                "team": decision.team,
                "side_seed": decision.side_seed,
                "perceived": [encode(event) for event in decision.perceived],
                "first": self._first,
                "parameters": dict(self.parameters),
            }
        )
        if self._first:
            process.receive(time.monotonic() + _LOADING_TIME)  # It says when it has loaded the ruleset.

    def _end_overrun(self) -> str:
        return stuck_at(super()._end_overrun())

    def _read(self, reply: Json) -> Choice:
        if "forfeit" in reply:
            raise Forfeit(reply["forfeit"], reply["detail"])
        return read_answer(reply)
