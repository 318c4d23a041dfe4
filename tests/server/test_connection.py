"""With the real OpenSSH client, against a server on loopback."""

import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest

from arena.server.bench.local_server import children, leave_in_fight, wait_for
from arena.storage import Replay
from tests.server.visitors import IN_FIGHT, skirmish

CODE = re.compile(r"\w{4}-\w{4}-\w{4}")


def fight_on(visitor, replay, done):
    """Lets the AI play each turn. A key that comes during an animation is ignored, so it is pressed until it tells."""
    visitor.until(lambda: (replay.follow(), done())[1] or visitor.press("z").read(0.1))


def test_a_whole_fight_is_played_cut_off_midway_and_resumed(server, visit):
    server.home("ada").change_settings(animation="off")
    replay = Replay.open(leave_in_fight(server.home("ada"), skirmish()))
    first = visit(server.ssh("ada")).sees(IN_FIGHT).press("j")
    first.until(replay.follow)
    first.cut_off()
    wait_for(lambda: not server.games(), "the game to end with its connection")
    before = replay.path.read_bytes()
    second = visit(server.ssh("ada", user="another name")).sees(IN_FIGHT)
    assert (replay.picture.figures["hero"].square, replay.path.read_bytes()) == ((0, 1), before)
    fight_on(second, replay, lambda: replay.outcome)
    second.sees("Victory" if replay.outcome.winner == "red" else "Defeat")
    assert replay.verify() is None
    assert re.search(r"'ada' from 127.0.0.1 .* came\n(.|\n)*'ada' .* left after \d+ s: connection lost", server.log)


def test_a_second_connection_takes_over_and_the_first_gets_its_terminal_back(server, visit):
    leave_in_fight(server.home("bo"), skirmish())
    first = visit(server.ssh("bo")).sees(IN_FIGHT)
    visit(server.ssh("bo")).sees(IN_FIGHT)
    assert "connected from somewhere else" in first.last_words()
    assert first.raw.rfind(b"\x1b[?1003l") > first.raw.rfind(b"\x1b[?1003h")


def test_of_a_burst_of_connections_with_one_key_exactly_one_stays(server, visit):
    leave_in_fight(server.home("cy"), skirmish())
    burst = [visit(server.ssh("cy")) for _ in range(12)]
    burst[0].until(lambda: [one.read(0.005) for one in burst] and sum(one.ended for one in burst) >= 11)
    (winner,) = (one for one in burst if not one.ended)
    winner.sees(IN_FIGHT)
    assert all("somewhere else" in one.last_words() for one in burst if one.ended)
    assert len(server.games()) == 1


def test_the_mouse_and_resizing_reach_the_game_down_to_a_phones_size(server, visit):
    replay = Replay.open(leave_in_fight(server.home("di"), skirmish()))
    visitor = visit(server.ssh("di")).sees(IN_FIGHT)
    visitor.resize(30, 10)
    visitor.sees("too small")
    visitor.resize(40, 20)
    visitor.sees(IN_FIGHT)
    visitor.click("space").until(replay.follow)
    assert "end" in [frame.command.action for frame in replay.frames[1:] if frame.actor == "hero"]


@pytest.mark.parametrize("way", ["pty", "keys"])
def test_a_terminal_that_grows_past_the_limit_is_drawn_at_the_limit(server, visit, way):
    leave_in_fight(server.home(f"ed-{way}"), skirmish())
    visitor = visit(server.ssh(f"ed-{way}")).sees(IN_FIGHT)
    visitor.screen.resize(60, 200)
    visitor.resize(200, 60) if way == "pty" else visitor.press("\x1b[48;60;200;0;0t")
    visitor.until(lambda: IN_FIGHT in visitor.screen.display[39])
    assert max(len(row.rstrip()) for row in visitor.screen.display) <= 120


@pytest.mark.parametrize("text", ["lorem ipsum\n" * 25_000, "漢字" * 50_000], ids=["ascii", "wide"])
def test_the_game_goes_on_after_a_paste_of_300_kb(server, visit, text):
    replay = Replay.open(leave_in_fight(server.home(f"paster-{len(text)}"), skirmish()))
    visitor = visit(server.ssh(f"paster-{len(text)}")).sees(IN_FIGHT)
    visitor.paste(f"\x1b[200~{text}\x1b[201~").press("x").sees("Look around")
    assert not replay.follow()


def test_the_game_goes_on_after_a_paste_that_the_terminal_does_not_mark(server, visit):
    leave_in_fight(server.home("unmarked"), skirmish())
    visitor = visit(server.ssh("unmarked")).sees(IN_FIGHT).paste("=" * 300_000)
    visitor.until(lambda: "Look around" in visitor.text or visitor.press("x").read(1) or time.sleep(0.3), 30)


def test_only_the_terminal_and_colour_settings_cross_over(server, visit):
    leave_in_fight(server.home("fay"), skirmish())
    coloured = visit(server.ssh("fay", "-oSetEnv=COLUMNS=30 LINES=5 TEXTUAL_COLOR_SYSTEM=standard")).sees(IN_FIGHT)
    assert b"38;5;" in coloured.raw
    plain = visit(server.ssh("fay", "-oSetEnv=NO_COLOR=1")).sees(IN_FIGHT)
    assert not re.search(rb"[34]8;[25];", plain.raw)


def test_a_killed_game_touches_no_other_and_its_player_is_told(server, visit):
    for key in ("gil", "hal"):
        leave_in_fight(server.home(key), skirmish())
    victim = visit(server.ssh("gil")).sees(IN_FIGHT)
    (game,) = server.games()
    neighbour = visit(server.ssh("hal")).sees(IN_FIGHT)
    os.kill(game, signal.SIGKILL)
    assert "stopped unexpectedly" in victim.last_words()
    neighbour.press("x").sees("Look around")


def test_a_frozen_game_does_not_outlive_its_connection(server, visit):
    visitor = visit(server.ssh("ike")).playing()
    (game,) = server.games()
    os.kill(game, signal.SIGSTOP)
    visitor.cut_off()
    wait_for(lambda: not Path(f"/proc/{game}").exists(), "the game to be killed")


def test_the_template_has_no_thread_to_lose_in_a_fork_and_warmed_up_without_fault(server):
    (template,) = children(server.process.pid)
    assert len(list(Path(f"/proc/{template}/task").iterdir())) == 1
    assert "Traceback" not in server.log


def test_a_user_name_is_only_a_label(server, visit):
    visit(server.ssh("jo", user="../../[b]x")).playing()
    assert server.players.name(server.home("jo").folder.name) == "../../[b]x"
    assert all(re.fullmatch("[0-9a-f]{24}", path.name) for path in (server.players.data / "players").iterdir())


def test_a_guest_comes_back_by_code(server, visit):
    first = visit(server.ssh(None))
    code = first.until(lambda: CODE.search(first.text))[0]
    first.press("\x03")
    assert code in first.last_words()
    leave_in_fight(server.players.home(server.players.of_guest(code)), skirmish())
    second = visit(server.ssh(None)).sees("Enter a code").press("j\r").sees("Your guest code")
    second.press("wrong\r").sees("No such code")
    second.press("\x7f" * 5 + code.lower() + "\r").sees(IN_FIGHT)


def test_a_fight_is_watched_live_from_the_lobby(server, visit):
    server.home("max").change_settings(animation="off")
    replay = Replay.open(leave_in_fight(server.home("max"), skirmish()))
    player = visit(server.ssh("max", user="[/b]max")).sees(IN_FIGHT)
    watcher = visit(server.ssh("ned"), size=(40, 20)).sees("Lobby").click("Lobby").sees("[/b]max").press("\r")
    watcher.sees("live").resize(80, 24)
    fight_on(player, replay, lambda: replay.outcome)
    watcher.sees(f"Victory for {replay.outcome.winner}")


def run(command):
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=30)


def test_a_client_without_a_pty_gets_one_line(server):
    done = run(server.ssh("lu", "-T"))
    assert (done.returncode, len(done.stdout.splitlines())) == (1, 1)
    assert "needs a terminal" in done.stdout


def test_a_command_is_not_run(server, tmp_path):
    done = run([*server.ssh("lu", "-tt"), f"touch {tmp_path / 'ran'}"])
    assert (done.returncode, (tmp_path / "ran").exists()) == (1, False)
    assert "runs no commands" in done.stdout


def test_there_is_no_sftp_and_no_forwarding(server, tmp_path):
    loud = "-oExitOnForwardFailure=yes"
    assert "subsystem request failed" in run([*server.ssh("lu", "-s"), "sftp"]).stderr
    assert "forwarding failed" in run(server.ssh("lu", "-W", f"127.0.0.1:{server.port}")).stderr
    assert "forwarding failed" in run(server.ssh("lu", "-N", loud, "-R", "127.0.0.1:0:127.0.0.1:" + server.port)).stderr
    assert (
        "forwarding failed" in run(server.ssh("lu", "-N", loud, "-R", f"{tmp_path}/s:127.0.0.1:{server.port}")).stderr
    )


def test_a_terminal_over_the_limit_is_refused(server, visit):
    assert "the limit is 120 x 40" in visit(server.ssh("lu"), size=(121, 24)).last_words()
