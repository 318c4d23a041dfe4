"""Servers with other flags, each started by its test."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import asyncssh
import pytest

from arena.cli import main
from arena.server.bench.local_server import LocalServer, children, leave_in_fight, wait_for
from arena.server.players import new_code
from arena.storage import Replay
from tests.server.visitors import IN_FIGHT, skirmish


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    folder = tmp_path_factory.mktemp("strict")
    (folder / "keys").write_text("# No one yet.\n")
    flags = [f"--authorized-keys={folder / 'keys'}", "--max-connections=2"]
    with closing(LocalServer(folder, *flags)) as server:
        yield server


def authorize(server, *keys):
    (server.folder / "keys").write_bytes(b"".join(server.key(key).export_public_key() for key in keys))


def test_the_list_of_keys_is_read_again_when_it_changes(strict, visit):
    authorize(strict, "ada")
    for stranger in ("bo", None):
        assert "Permission denied (publickey)" in visit(strict.ssh(stranger)).last_words()
    authorize(strict, "bo")
    visit(strict.ssh("bo")).playing()
    assert "Permission denied" in visit(strict.ssh("ada")).last_words()


def test_a_full_server_refuses_a_newcomer_but_not_a_player_coming_back(strict, visit):
    authorize(strict, "ada", "bo", "cy")
    wait_for(lambda: not strict.games(), "the last test's games to end")
    seated = [visit(strict.ssh(key)).playing() for key in ("ada", "bo")]
    assert "The arena is full" in visit(strict.ssh("cy")).last_words()
    visit(strict.ssh("ada")).playing()
    seated[1].cut_off()
    wait_for(lambda: "'bo'" in strict.log.rpartition("The arena is full")[2], "the seat to be free")
    visit(strict.ssh("cy")).playing()


def test_a_certificate_logs_in_under_its_own_names_and_stays_one_player_when_renewed(strict, visit):
    authority = strict.key("authority")
    (strict.folder / "keys").write_bytes(b"cert-authority " + authority.export_public_key())

    def certified(key, user="eve", principals=("eve",), **terms):
        certificate = authority.generate_user_certificate(strict.key(key), key, principals=principals, **terms)
        certificate.write_certificate(strict.folder / f"{key}.key-cert.pub")
        return visit(strict.ssh(key, user=user))

    wait_for(lambda: not strict.games(), "the last test's games to end")
    first = certified("monday").playing()
    certified("tuesday").playing()
    assert "connected from somewhere else" in first.last_words()
    for refused in (certified("other", user="ada"), certified("old", valid_before=1), certified("any", principals=())):
        assert "Permission denied" in refused.last_words()
    assert "Permission denied" in visit(strict.ssh("authority")).last_words()


def test_guests_who_never_play_take_no_place_and_one_who_has_played_gets_into_a_full_server(tmp_path, visit):
    with closing(LocalServer(tmp_path, "--max-players=1")) as server:
        for _ in range(2):
            visit(server.ssh(None)).playing().cut_off()
        code = new_code()
        leave_in_fight(server.players.home(server.players.of_guest(code)), skirmish())
        assert "taking no new players" in visit(server.ssh("ada")).last_words()
        stranger = visit(server.ssh(None)).sees("guest code:").press("wrong\r")
        assert stranger.last_words().strip().endswith("taking no new players.")
        visit(server.ssh(None)).sees("guest code:").press(f"{code.lower()}\r").sees(IN_FIGHT)


def test_a_connection_that_begins_no_game_is_closed(tmp_path):
    with closing(LocalServer(tmp_path, "--login-timeout=1.5")) as server:
        lingering = subprocess.Popen(
            server.ssh("ada", "-N"), stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        )
        with socket.create_connection(("127.0.0.1", int(server.port)), 90) as silent, silent.makefile("rb") as received:
            assert b"1.5 seconds allowed for logging in" in received.read()
        assert "allowed for logging in" in lingering.communicate(timeout=90)[1]


def test_the_server_outlives_its_template_and_on_sigterm_tells_the_players(tmp_path, visit):
    with closing(LocalServer(tmp_path)) as server:
        replay = Replay.open(leave_in_fight(server.home("ada"), skirmish()))
        (template,) = children(server.process.pid)
        os.kill(template, signal.SIGKILL)
        visitor = visit(server.ssh("ada")).sees(IN_FIGHT).press("j")
        visitor.until(replay.follow)
        processes = [*children(server.process.pid), *server.games()]
        server.process.terminate()
        assert "The server is stopping" in visitor.last_words()
        assert server.process.wait(30) == 0
        assert not any(Path(f"/proc/{pid}").exists() for pid in processes)
        assert server.home("ada").left_open().path == replay.path
        key = asyncssh.read_private_key(server.players.data / "host_key")
        assert key.export_public_key().split()[1] in (tmp_path / "known_hosts").read_bytes()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--open", "--authorized-keys", "keys"], "contradict"),
        (["--authorized-keys", "missing"], "no such file"),
        (["--max-terminal", "wide"], "not a terminal size"),
        (["--idle-timeout", "nan"], "--idle-timeout"),
        (["--port", "65536"], "--port"),
        (["--player", "ada"], "goes with --forced"),
        (["--data", "file/data"], "cannot be used"),
    ],
)
def test_a_bad_flag_gets_one_message(flags, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    assert main(["serve", *flags]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("command", ["arena serve", "arena serve --forced", "arena.server.bench"])
def test_off_unix_it_says_so_in_a_line(command):
    module, *words = command.split()
    code = (
        "import asyncio, runpy, sys, typer, zoneinfo; sys.platform = 'win32';"
        "sys.modules.update(dict.fromkeys(['fcntl', 'resource', 'termios', 'tty', 'pty', 'pwd']));"
        f"runpy.run_module({module!r}, run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", code, *words], capture_output=True, text=True, timeout=90)
    assert (done.returncode, len(done.stderr.splitlines()), "needs Linux" in done.stderr) == (2, 1, True), done.stderr
