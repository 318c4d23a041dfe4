"""As the forced command of an sshd, which gives it a pty and an environment."""

import json
import subprocess
import sys

import asyncssh
import pytest

from arena.engine.serial.codec import encode
from arena.server.bench.local_server import leave_in_fight
from arena.server.limits import Limits
from arena.server.login import Login
from arena.server.players import Players, Profile
from tests.server.visitors import IN_FIGHT, skirmish


@pytest.fixture
def forced(tmp_path):
    return [sys.executable, "-m", "arena", "serve", "--forced", "--data", str(tmp_path / "data")]


def test_a_key_is_the_same_player_under_sshd_with_the_same_takeover(forced, visit, tmp_path):
    key, players = asyncssh.generate_private_key("ssh-ed25519"), Players(tmp_path / "data")
    (tmp_path / "auth").write_bytes(b"publickey " + key.export_public_key())
    leave_in_fight(players.home(players.of_key(key.get_fingerprint())), skirmish())
    sshd = {"SSH_USER_AUTH": str(tmp_path / "auth"), "COLUMNS": "20", "TEXTUAL_LOG": str(tmp_path / "leak")}
    first = visit(forced, **sshd).sees(IN_FIGHT)
    assert "The arena is full" in visit([*forced, "--player=bo", "--max-connections=1"]).last_words()
    second = visit([*forced, "--max-connections=1"], **sshd)
    # Read at once, since a game whose terminal takes nothing for a second leaves without its last words.
    assert "connected from somewhere else" in first.last_words()
    second.sees(IN_FIGHT).cut_off()
    assert not (tmp_path / "leak").exists()


def test_a_renewed_certificate_is_the_same_player_as_its_key(forced, visit, tmp_path):
    authority, key = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    players = Players(tmp_path / "data")
    leave_in_fight(players.home(players.of_key(key.get_fingerprint())), skirmish())
    for serial in (1, 2):
        certificate = authority.generate_user_certificate(key, "Zoë", serial=serial, principals=["arena"])
        (tmp_path / "auth").write_bytes(b"publickey " + certificate.export_certificate())
        visit(forced, SSH_USER_AUTH=str(tmp_path / "auth")).sees(IN_FIGHT)


def test_it_refuses_what_the_server_would(forced, visit):
    named = [*forced, "--player", "ada"]
    done = subprocess.run(named, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (done.returncode, len(done.stdout.splitlines())) == (1, 1)
    assert "runs no commands" in visit(named, SSH_ORIGINAL_COMMAND="sh").last_words()
    assert "Make it smaller" in visit(named, size=(500, 24)).last_words()
    assert "Give --player" in visit(forced, SSH_USER_AUTH="").last_words()


def test_a_visitor_who_presses_nothing_is_sent_home(forced, visit):
    assert "0.5 seconds without a key" in visit([*forced, "--player=ada", "--idle-timeout=0.5"]).last_words()


def test_a_code_leads_on_to_the_other_player_in_the_same_connection(tmp_path, visit):
    players = Players(tmp_path)
    leave_in_fight(players.home(players.of_key("laptop")), skirmish())
    code = players.offer_link(players.of_key("laptop"))
    # As a newcomer, the visitor starts on the account screen.
    login = Login(tmp_path, Limits(), players.of_key("phone"), Profile(), "phone", new_guest=True)
    visitor = visit([sys.executable, "-m", "arena.server.forced", json.dumps(encode(login))])
    visitor.sees("Enter a code").press(f"j\r{code}\r").sees(IN_FIGHT)
