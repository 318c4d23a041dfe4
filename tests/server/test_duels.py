"""Duels between two real `ssh` clients, on loopback."""

import os
import re
import signal
import time
from contextlib import closing

from arena.engine.state.terms import Team
from arena.play.duel.record import TimeControl
from arena.server.bench.local_server import LocalServer, leave_in_duel, wait_for
from arena.server.ladder import Ladder
from arena.storage import Replay
from arena.testing.stage import setup_from
from tests.server.visitors import IN_FIGHT

UP = "\x1b[A"


def staged(drawing):
    """The goblin goes first."""
    return setup_from(drawing, "dragoncry", {"hero": "knight", "g": "goblin"}, teams=(Team("red"), Team("blue")))


def plays(visitor, key, replay):
    visitor.sees(IN_FIGHT).press(key).until(replay.follow)


def test_a_duel_is_played_to_its_end_through_a_drop_a_second_login_a_kill_and_a_restart(tmp_path, visit):
    with closing(LocalServer(tmp_path)) as server:
        files = leave_in_duel(server, ("ada", "bo"), staged("@.....g"), TimeControl(20, 0))
        for key in ("ada", "bo"):
            server.home(key).change_settings(animation="off")
        replay = Replay.open(files.save)
        ada, bo = visit(server.ssh("ada")).sees("Waiting for bo"), visit(server.ssh("bo"))
        plays(bo, "h", replay)
        bo.cut_off()
        earlier = visit(server.ssh("bo")).sees(IN_FIGHT)
        bo = visit(server.ssh("bo"))
        assert "somewhere else" in earlier.last_words()
        ada.cut_off()
        plays(bo, " ", replay)
        wait_for(lambda: len(server.games()) == 1, "ada's game to end")
        os.kill(server.games()[0], signal.SIGKILL)
        assert "stopped unexpectedly" in bo.last_words()
        ada = visit(server.ssh("ada")).sees(IN_FIGHT)
        server.process.kill()
        ada.last_words()
        stopped, before = time.time(), files.save.read_bytes()
    with closing(LocalServer(tmp_path)) as server:
        downtime, clock_then = time.time() - stopped, files.read().time_left(0, stopped)
        began = time.time()
        visitors = [visit(server.ssh("ada")).sees(IN_FIGHT), visit(server.ssh("bo")).sees("Waiting for ada")]
        assert clock_then - files.read().time_left(0, time.time()) < time.time() - began + downtime / 2
        assert replay.picture.figures["g"].square == (5, 0)

        def fight_on():
            for visitor in visitors:
                visitor.read(0.05)
                if (keys := visitor.screen.display[-1]).startswith("enter ") or IN_FIGHT in keys:
                    visitor.press("\r" if keys.startswith("enter ") else " ").read(0.05)
            return (replay.follow(), replay.outcome)[1]

        visitors[0].until(fight_on)
        for visitor, team in zip(visitors, ("red", "blue"), strict=True):
            visitor.sees("Victory" if replay.outcome.winner == team else "Defeat").sees("Your rating")
    assert files.save.read_bytes().startswith(before)
    assert replay.verify() is None
    assert [one.wins + one.losses for one in Ladder(server.players.data).ratings().values()] == [1, 1]


def test_nothing_hidden_reaches_the_other_player_or_a_spectator(server, visit):
    drawing = """
        @.#...
        ..#...
        ..#..g
        ..#...
        ..#...
        ......
    """
    files = leave_in_duel(server, ("seeker", "hider"), staged(drawing), None)
    replay, hider = Replay.open(files.save), visit(server.ssh("hider")).sees(IN_FIGHT)
    seeker = visit(server.ssh("seeker")).sees("Waiting for hider").sees("m log")
    watcher = visit(server.ssh("watcher")).sees("Lobby").click("Lobby").sees("seeker v hider").press("\r")
    others = seeker, watcher.sees("what both sides see").sees("x look")

    def listen(seconds):
        until = time.monotonic() + seconds
        seeker.until(lambda: [one.read(0.02) for one in others] and time.monotonic() > until)
        return [len(one.raw) for one in others]

    quiet = seeker.until(lambda: (sizes := listen(0)) == listen(1) and sizes)
    for key in "k\x7fh":
        plays(hider, key, replay)
    assert listen(1.5) == quiet
    seeker.press("g").sees("Turn order").press("\x1b[F").sees("dragoncry").press("q").sees("Waiting for hider")
    seeker.press("i").sees("Attributes").press("q").sees("Waiting for hider").press("x").sees("arrows move").press("q")
    assert str(files.read().seed).encode() not in seeker.raw
    hider.press("C").sees("Resign").press(UP + "\r").sees("cannot be taken back").press("\r").sees("Defeat")
    watcher.sees("Victory for red").sees("all in sight")
    seeker.sees("hider resigned").sees(str(replay.seed))


def test_a_challenge_leads_to_a_draft_a_draw_and_a_rematch(server, visit):
    for key in ("pia", "quin"):
        server.home(key).change_settings(animation="off", cards_seen=("dragoncry",))
    pia, quin = (visit(server.ssh(key)).sees("Duel") for key in ("pia", "quin"))
    pia.click("Duel").sees("quin").press("\r")
    quin.sees("Duel a challenge").press("\x1b[F" + UP * 3 + "\r").sees("Challenging you").press("\r")
    pia.sees("to spend")
    first, second = (pia, quin) if "Your pick" in pia.sees("enter pick").text else (quin, pia)
    for visitor in (first, second):
        visitor.sees("Your pick").press("\x1b[F").sees("Dragon ·").press("\r")
    for visitor in (first, second):
        visitor.sees("talk, draw, resign")
    title = re.match(r"\w+ v \w+", first.text)[0]
    first.until(lambda: "Say or do" in first.text or first.press("C").read(0.5))
    first.press("\r").sees("You: Good luck!").press("C").sees("Offer a draw").press(UP * 2 + "\r")
    second.sees("Good luck!").sees("a draw is offered").press("C").sees("Accept the draw").press(UP * 2 + "\r")
    first.sees("The players agreed").press("a")
    second.sees("offers a rematch").press("a").sees("Your pick")
    first.sees("is picking")
    assert title == ("pia v quin" if first is pia else "quin v pia")
