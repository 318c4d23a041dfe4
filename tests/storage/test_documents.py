"""One of each small file, at format 1. Those in `documents` must open for good, so they are never made again."""

import json
import shutil
import time
from pathlib import Path

import attrs
import pytest

from arena.campaign import progress as gauntlet
from arena.lab.puzzles import progress as puzzles
from arena.lab.puzzles.puzzle import unpack
from arena.play.duel.record import DuelTerms, TimeControl
from arena.server.challenges import Challenges
from arena.server.duels import Duels
from arena.server.host import Host
from arena.server.ladder import Ladder
from arena.server.limits import Limits
from arena.server.login import Login
from arena.server.players import Players, Profile
from arena.storage import Home
from tests.lab.running import document


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).with_name("documents"), tmp_path / "documents")


@pytest.fixture
def players(folder):
    return Players(folder / "server")


def test_puzzles_keep_their_results_and_a_players_own_can_be_played(folder):
    progress = puzzles.progress_of(Home(folder))
    assert progress.results == {"dragoncry-1": "solved", "srd5-1": "solved later", "stride-1": "missed"}
    (own,) = progress.own
    battle, move = own.battle(), unpack(own.best)[0]
    actor = battle.decision.actor
    battle.apply(move)
    assert battle.squares[actor] == (10, 5)


def test_the_gauntlets_levels_parties_and_history_stay_open(folder):
    progress = gauntlet.progress_of(Home(folder))
    assert (progress.level, progress.is_open("the coven"), progress.is_open("the raiders")) == (2, True, False)
    (past,) = progress.history
    assert (past.record.ruleset, past.record.seed, past.opened[0]) == ("stride", 7, "level 2")
    assert "Won the gauntlet!" in past.morgue


def test_a_file_of_results_is_read_back_and_extended(folder, capsys):
    path = folder / "results.jsonl"
    run, written = ("sim", folder / "results.toml", "--resume", path, "-n"), path.read_bytes()
    report = document(capsys, *run, 3)
    assert (report["wins"], report["digest"]) == ({"red": 0, "blue": 3}, "9f1ce30bf46cc534ffefe5b6bdfab17d")
    assert path.read_bytes() == written
    assert document(capsys, *run, 4)["battles"] == 4
    assert path.read_bytes().removeprefix(written).count(b"\n") == 1


def test_a_duel_goes_on_with_its_clock_and_its_offer_of_a_draw(players):
    ada, bo = (Duels(players, players.of_key(name)) for name in ("ada", "bo"))
    duel = ada.on_screen()
    assert (duel.title, duel.terms.clock, bo.all()) == ("ada v bo", TimeControl(3, 20), [duel])
    ada.files(duel.id).write(attrs.evolve(duel, since=time.time()))  # A copy loses the heartbeat that stops the clock.
    session = bo.session(duel.id)
    assert (session.fight.over, session.duel.waiting_for) == (False, 0)
    session.offer_draw()
    assert (session.fight.over, session.duel.outcome.reason) == (True, "the players agreed")


def test_a_challenge_still_stands_within_its_day(players, monkeypatch):
    (stored,) = json.loads((players.data / "challenges.json").read_text())["challenges"]
    monkeypatch.setattr(time, "time", lambda: stored["made"] + 3600)
    (challenge,) = Challenges(Login(players.data, Limits(), players.of_key("bo"), Profile("bo"), "bo")).incoming()
    assert (challenge.by.name, challenge.terms) == ("ada", DuelTerms("srd5"))


def test_the_ladder_keeps_its_ratings(players):
    ratings = Ladder(players.data).ratings()
    assert [(players.name(player), one.points, one.wins) for player, one in ratings.items()] == [
        ("ada", 1069, 1),
        ("bo", 963, 0),
    ]


def test_a_name_stays_its_first_owners(players):
    players.profile(newcomer := players.of_key("another")).write(Profile("ADA"))
    assert players.name(newcomer).startswith("ADA#")


def test_bans_and_refusals_hold(players):
    host, gus = Host(players.data), players.of_key("gus")
    assert Duels(players, players.of_key("ada")).listed.refused == (gus,)
    assert host.keeps_out(gus, Profile("gus"))
    assert host.keeps_out("a new guest", Profile(address="127.0.0.1", guest=True))
    assert not host.keeps_out(players.of_key("ada"), Profile("ada", address="127.0.0.1"))
