"""The real program on a real pty."""

import os
import pty
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic

import pexpect
import pyte
import pytest

from arena.cli import main
from arena.scenario.loading import load_scenario
from arena.storage import Home, Replay
from tests.tui.table import quiet_home

PIT = """
name = "The [/bold] pit \\u001b[31m 竜"
rulesets = ["srd5"]
map = '''
##############
#............#
#............#
#............#
##############
'''
[[teams]]
name = "red"
control = "player"
[[teams]]
name = "blue"
control = "greedy"
[[units]]
id = "ada"
creature = "knight"
team = "red"
at = [2, 2]
srd5 = { hp = 900 }
[[units]]
id = "g1"
creature = "goblin"
team = "blue"
at = [12, 2]
"""
PATIENCE = 60


class Terminal:
    def __init__(self, child):
        self.child, self.raw = child, b""
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self, seconds=0.05):
        try:
            chunk = self.child.read_nonblocking(1 << 16, seconds)
        except pexpect.TIMEOUT:
            return b""
        self.raw += chunk
        self.stream.feed(re.sub(rb"\x1b\[[<>]\d*u", b"", chunk))  # pyte does not know the kitty keyboard's codes.
        return chunk

    def until(self, wanted):
        deadline = monotonic() + PATIENCE
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert monotonic() < deadline, self.text
            self.read()

    def press(self, keys, wanted):
        self.child.send(keys)
        self.until(wanted)

    def rest(self):
        while self.read(0.3):
            pass

    def exit_status(self):
        self.child.expect(pexpect.EOF, timeout=PATIENCE)
        self.raw += self.child.before
        self.child.close()
        return self.child.exitstatus


@contextmanager
def terminal(*arguments, program=(sys.executable, "-m", "arena"), **variables):
    kept = {name: os.environ[name] for name in ("PATH", "ARENA_HOME", "ARENA_SAVES")}
    environment = {**kept, "TERM": "xterm-256color", "LANG": "C.UTF-8", **variables}
    child = pexpect.spawn(program[0], [*program[1:], *arguments], env=environment, dimensions=(24, 80))
    child.delaybeforesend = None
    try:
        yield Terminal(child)
    finally:
        child.close(force=True)


@pytest.fixture
def pit(tmp_path):
    quiet_home()
    (tmp_path / "pit.toml").write_text(PIT, "utf-8")
    return "play", str(tmp_path / "pit.toml"), "--seed", "1"


def saved():
    return Replay.open(next(Home.local().list_saves()).path)


def ada_at(square):
    return lambda: saved().picture.figures["ada"].square == square


def test_a_fight_survives_kill_9_and_is_played_to_victory(pit):
    with terminal(*pit) as game:
        game.until("arrows step")
        assert "The [/bold] pit ?[31m 竜" in game.text
        x, y = saved().picture.figures["ada"].square
        game.press("\x1bOx", ada_at((x, y - 1)))  # The number pad's 8, in application mode.
        game.press("\x08", ada_at((x, y)))  # Backspace, sent as Ctrl+H.
        game.press("\x1b[B", ada_at((x, y + 1)))
        game.rest()
        before = game.text
        game.child.kill(signal.SIGKILL)
    with terminal("resume") as game:
        game.until(lambda: game.text == before)
        while saved().outcome is None:
            decisions = len(saved().frames)
            game.press("\r" if "enter " in game.screen.display[-1] else " ", lambda: len(saved().frames) > decisions)  # noqa: B023
            game.rest()
        game.until("Victory")
        game.child.send("Q")
        assert game.exit_status() == 0
    assert main(["replay", str(saved().path), "--verify"]) == 0


def test_a_cursor_step_is_under_a_kilobyte_resizing_loses_nothing_and_a_hang_up_ends_it(pit):
    with terminal(*pit, COLORTERM="truecolor") as game:
        game.until("arrows step")
        game.press("xj", lambda: "Floor" in game.text and "fells" not in game.text)
        for key in "hkkl":
            game.rest()
            start = len(game.raw)
            game.press(key, lambda: len(game.raw) > start)  # noqa: B023
            game.rest()
            assert len(game.raw) - start < 1024
        before = game.text
        for rows, columns in ((1, 1), (10, 30)):
            game.child.setwinsize(rows, columns)
            game.rest()
        game.until("Terminal too small")
        game.child.setwinsize(24, 80)
        game.until(lambda: game.text == before)
        game.rest()
        game.child.kill(signal.SIGHUP)
        start = len(game.raw)
        assert game.exit_status() == 128 + signal.SIGHUP
        assert game.raw[start:] == b""


@pytest.mark.parametrize(
    ("variables", "forbidden"),
    [
        ({"LANG": "C", "TERM": "xterm"}, rb"[\x80-\xff]|[34]8;[25];"),
        ({"NO_COLOR": "1"}, rb"[\[;](3[0-8]|4[0-8]|9[0-7]|10[0-7])(;\d+)*m"),
    ],
)
def test_a_plain_terminal_gets_only_what_it_can_show_and_ctrl_c_leaves(pit, variables, forbidden):
    with terminal(*pit, **variables) as game:
        game.until("arrows step")
        game.child.sendcontrol("c")
        assert game.exit_status() == 0
        assert re.search(forbidden, game.raw.replace(b"?[31m", b"")) is None
        assert b"arena resume" in game.raw


def test_ctrl_z_gives_the_shell_its_terminal_and_fg_brings_the_fight_back(pit):
    with terminal(program=("bash", "--norc", "-i"), PS1="shell> ") as game:
        game.press(f"{sys.executable} -m arena {' '.join(pit)}\n", "arrows step")
        game.press("\x1a", "Stopped")
        game.press("clear\n", lambda: "arrows step" not in game.text)
        game.press("fg\n", "arrows step")
        game.press("x", "Look around")


def test_keys_typed_ahead_reach_the_screen_that_the_first_one_opens_and_a_stray_byte_harms_nothing(pit):
    with terminal(*pit) as game:
        game.until("arrows step")
        game.child.send(b"\xe9\xff")
        game.rest()
        game.press("aend tu\r", lambda: any(f.actor == "ada" and f.command.action == "end" for f in saved().frames))


@pytest.mark.parametrize("marks", [(b"\x1b[200~", b"\x1b[201~"), (b"", b"")], ids=["marked", "unmarked"])
def test_a_long_paste_plays_nothing_and_kitty_keys_then_open_help_and_leave(pit, marks):
    with terminal(*pit) as game:
        game.until("arrows step")
        frames = len(saved().frames)
        game.child.send(marks[0] + b"hjkl e" * 50_000 + marks[1])
        game.rest()
        game.press("\x1b[47:63;2u", "Help")
        game.child.send("\x1b[1089::99;5u")
        assert game.exit_status() == 0
    assert len(saved().frames) == frames


@pytest.mark.parametrize("broken", ["tui.terminal_input.InputDecoder.feed", "play.session.FightSession.think"])
def test_a_fault_on_another_thread_is_reported_and_does_not_exit_0(pit, broken):
    faulty = (
        "import sys, arena.cli, arena.tui.terminal_input, arena.play.session\n"
        f"arena.{broken} = lambda *_: 1 / 0\n"
        "sys.exit(arena.cli.main())"
    )
    with terminal(*pit, program=(sys.executable, "-c", faulty)) as game:
        with suppress(pexpect.EOF):  # The enemy may go first.
            game.until("arrows step")
            game.child.send(" ")
        assert game.exit_status() == 1
    assert b"internal error: ZeroDivisionError" in game.raw


def test_a_terminal_that_closes_without_a_signal_ends_the_game(pit):
    master, slave = pty.openpty()
    variables = {**os.environ, "TERM": "xterm"}
    streams = {"stdin": slave, "stdout": slave, "stderr": slave}
    with subprocess.Popen(
        [sys.executable, "-m", "arena", *pit], env=variables, start_new_session=True, **streams
    ) as game:
        try:
            os.close(slave)
            while b"help" not in os.read(master, 1 << 16):
                pass
            os.close(master)
            assert game.wait(PATIENCE) == 128 + signal.SIGHUP
        finally:
            game.kill()


def test_an_internal_error_restores_the_terminal_and_leaves_a_report_that_reproduces_it(pit):
    faulty = (
        "import sys, arena.cli, arena.tui.input_modes.cursor as cursor\n"
        "cursor.CursorMode.scene = lambda *_: 1 / 0\n"
        "sys.exit(arena.cli.main())"
    )
    with terminal(*pit, program=(sys.executable, "-c", faulty)) as game:
        game.until("arrows step")
        game.child.send("jdx")
        assert game.exit_status() == 1
        after = game.raw.rpartition(b"\x1b[?1049l")[2].decode()
    assert "\x1b[?25h" in after and "Traceback" not in after and "`arena resume`" in after
    report = Path(re.search(r"is in (\S+)", after)[1]).read_text()
    assert "ZeroDivisionError" in report and "Then press: d x\n" in report
    assert Replay.open(Path(re.search(r"arena resume (\S+)", report)[1])).picture == saved().picture
    assert Home.local().latest_unfinished() is not None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "needs a terminal"),
        (["play", "duel"], "needs a terminal"),
        (["watch", "duel"], "needs a terminal"),
        (["play", "duel", "--ai", "blue=nobody"], "there is no AI 'nobody'"),
        (["play", "duel", "--ruleset", "chess"], "chess"),
        (["watch", "duel", "--ai", "red=player"], "nobody plays"),
        (["resume"], "no unfinished fight"),
        (["replay", "missing.jsonl"], "missing.jsonl"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_no_save(arguments, cause, capsys):
    assert main(arguments) == 2
    assert cause in capsys.readouterr().err
    assert not list(Home.local().list_saves())


def test_resuming_a_fight_that_needs_a_bot_says_which_flag_to_pass(capsys):
    Home.local().begin(load_scenario("duel").setup(), 1, {"blue": "bots/mine.py:Bot"}).close()
    assert main(["resume"]) == 2
    assert "--ai blue=bots/mine.py:Bot" in capsys.readouterr().err
