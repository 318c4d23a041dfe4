"""A server's data folder as the first release wrote it. It is never made again."""

import json
import shutil
from pathlib import Path

import asyncssh
import pytest

from arena.campaign.gauntlet import Gauntlet
from arena.server.players import Players
from arena.server.presence import leaders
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
