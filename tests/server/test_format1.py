"""A server's data folder as the first release wrote it. It is never made again."""

import json
import shutil
import sys
from contextlib import closing
from pathlib import Path

import asyncssh
import pytest

from arena.campaign.gauntlet import Gauntlet
from arena.server.bench.local_server import LocalServer, wait_for
from arena.server.host import Host
from arena.server.player_lock import online_players
from arena.server.players import Players
from arena.server.presence import leaders
from tests.server.visitors import IN_FIGHT
from tests.storage.fights import play

FOLDER = Path(__file__).parents[1] / "storage" / "format1"
LOGINS = json.loads((FOLDER / "server-logins.json").read_text())


@pytest.fixture
def players(tmp_path):
    return Players(shutil.copytree(FOLDER / "server", tmp_path / "server"), 20)


def of_key(players, login):
    return players.of_key(asyncssh.import_public_key(LOGINS[login]).get_fingerprint())


def test_keys_names_and_guest_codes_lead_to_the_same_players(players):
    keys = of_key(players, "ada"), of_key(players, "ada's linked key"), players.of_key("named:bo")
    found = *keys, players.redeem(LOGINS["gus's code"], None)
    assert [players.name(player) for player in found] == ["ada", "ada", "bo", "gus"]


def test_a_player_known_by_a_certificate_keeps_their_games_when_it_is_renewed(players, visit, tmp_path):
    (cy,) = (player for player in players.all() if players.name(player) == "cy")
    key, authority = asyncssh.import_public_key(LOGINS["cy's key"]), asyncssh.generate_private_key("ssh-ed25519")
    renewed = authority.generate_user_certificate(key, "cy", serial=2).export_certificate().decode()
    for certificate in (LOGINS["cy's certificate"], renewed):
        (tmp_path / "auth").write_text(f"publickey {certificate}")
        forced = [sys.executable, "-m", "arena", "serve", "--forced", "--data", str(players.data)]
        visit(forced, SSH_USER_AUTH=str(tmp_path / "auth")).playing()
        assert online_players(players) == [cy]


def test_every_player_keeps_their_settings_and_plays_on(players):
    players.sweep()
    assert len(players.all()) == 4
    for home in map(players.home, players.all()):
        fight, skipped = home.resume_latest()
        with fight:
            assert (home.settings.cards_seen, skipped, fight.persons_turn) == (("stride",), [], True)
            assert play(fight, 5)


def test_a_run_goes_on_and_the_best_runs_are_listed(players):
    gauntlet = Gauntlet(players.home(of_key(players, "ada")))
    with gauntlet.enter() as fight:
        assert (fight.path.name, fight.persons_turn) == (gauntlet.run.save, True)
    assert [(leader.name, leader.run.cleared) for leader in leaders(players)] == [("ada", 4)]


def test_it_is_served_with_every_game_intact_and_its_names_kept_from_newcomers(tmp_path, visit):
    def games():
        files = (path for path in data.glob("players/*/**/[!.]*.json*") if path.name != "profile.json")
        return {path: path.read_bytes() for path in files}

    data = shutil.copytree(FOLDER / "server", tmp_path / "data")
    before = games()
    with closing(LocalServer(tmp_path)) as server:
        wait_for(lambda: len(list(data.glob("names/[!.]*"))) == 4, "the names to be claimed")
        guest = visit(server.ssh(None, user="ADA")).sees("Enter a code").press("j\r").sees("Your guest code")
        assert Host(data).who()[0].name.startswith("ADA#")
        guest.press(LOGINS["gus's code"] + "\r").sees("Continue").press("\r").sees(IN_FIGHT)
    assert len(before) == 10
    assert games() == before
