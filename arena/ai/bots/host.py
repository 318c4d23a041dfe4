"""The process that a Python bot runs in. It is sent its side's view and nothing else."""

import faulthandler
import json
import os
import signal
import sys
import threading
import time
from typing import TextIO

from arena.ai.bots.answers import write_answer
from arena.ai.bots.forfeit import Forfeit
from arena.ai.bots.python_bot import PythonBot
from arena.engine.errors import ArenaError
from arena.engine.serial.codec import decode
from arena.engine.serial.pickling import decision_in
from arena.engine.serial.snapshot import Json, restore
from arena.engine.state.events import Event
from arena.engine.state.view import View


def serve(name: str) -> None:
    requests, replies = _redirect_streams()
    faulthandler.register(signal.SIGTERM, all_threads=False, chain=True)  # Shows where an overrunning bot was.
    threading.Thread(target=_exit_with_parent, args=(os.getppid(),), daemon=True).start()

    def reply(message: Json) -> None:
        print(json.dumps(message), file=replies, flush=True)

    try:
        bot = PythonBot(name)
    except ArenaError as error:
        reply({"error": str(error)})
        return
    reply({"takes": bot.takes})
    for line in requests:
        request = json.loads(line)
        view = View(restore(request["known"]), request["team"])
        decision = decision_in(view, request["side_seed"], decode(request["perceived"], tuple[Event, ...]))
        if request["first"]:
            bot.new_fight()
            reply({})  # The clock starts here: loading the ruleset was not the bot's doing.
        try:
            reply(write_answer(bot.answer(decision, request["parameters"])))
        except Forfeit as forfeit:
            reply({"forfeit": forfeit.reason, "detail": forfeit.detail})


def _redirect_streams() -> tuple[TextIO, TextIO]:
    """Whatever the bot prints, from Python or from C, goes to standard error, and it reads nothing."""
    requests, replies = os.fdopen(os.dup(0), "r"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.breakpointhook = _no_breakpoint
    return requests, replies


def _no_breakpoint(*_: object, **__: object) -> None:
    raise RuntimeError("breakpoint() needs --debug")


def _exit_with_parent(parent: int) -> None:
    """A bot stuck in a loop would never notice that its input has closed."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    serve(sys.argv[1])
