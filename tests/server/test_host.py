"""`arena host`, against a server on loopback."""

import json
from contextlib import closing

import pytest

from arena.cli import main
from arena.engine.errors import ArenaError
from arena.server.bench.local_server import LocalServer
from arena.server.host import Host
from arena.server.players import Players, Profile


def test_a_host_sees_tells_kicks_and_bans_and_the_ban_outlives_a_restart(tmp_path, visit, capsys):
    def host(*words):
        assert main(["host", *words, "--data", str(tmp_path / "data")]) == 0
        return capsys.readouterr().out

    with closing(LocalServer(tmp_path, "--no-guests")) as server:
        (server.players.data / "motd.txt").write_text("[/b]Café night\r\n", "utf-16")
        assert "Permission denied" in visit(server.ssh(None)).last_words()
        ada, bo = (visit(server.ssh(key)).sees("[/b]Café night") for key in ("ada", "bo"))
        assert [one["name"] for one in json.loads(host("who", "--json"))["online"]] == ["ada", "bo"]
        assert host("say", "[/i]Back", "at\x1b[2J noon") == "Told 2 players.\n"
        ada.sees("[/i]Back at?[2J noon")
        host("kick", "ADA")
        assert "The host has disconnected you" in ada.last_words()
        host("ban", "bo")
        assert "You are banned" in bo.last_words()
    with closing(LocalServer(tmp_path)) as server:
        assert "You are banned" in visit(server.ssh("bo", user="not bo")).last_words()
        visit(server.ssh("ada")).sees("Duel")
        assert "banned: bo" in host("who")
        host("unban", "bo")
        visit(server.ssh("bo")).sees("Duel")


def test_a_damaged_file_of_bans_is_reported_and_lifts_none(tmp_path):
    (tmp_path / "bans.json").write_text("{")
    with pytest.raises(ArenaError, match=r"bans\.json cannot be read"):
        Host(tmp_path).keeps_out("anyone", Profile())


def test_banning_a_guest_keeps_out_only_the_guests_from_their_address(tmp_path):
    players, guest = Players(tmp_path), Profile("gus", address="192.0.2.1", guest=True)
    players.profile(players.of_guest("AAAA")).write(guest)
    Host(tmp_path).ban("gus")
    visitors = guest, Profile(address="192.0.2.1"), Profile(address="192.0.2.2", guest=True)
    assert [Host(tmp_path).keeps_out("another", one) for one in visitors] == [True, False, False]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["kick", "adda"], "no player is called 'adda'"),
        (["kick", "ada"], "ada is not online"),
        (["unban", "ada"], "no one called 'ada' is banned"),
        (["ban"], "ban needs a name"),
        (["say", "x" * 401], "1 to 400 characters"),
        (["who", "--data", "missing"], "give the server's --data"),
        (["who", "--data", "."], "not a server's data folder"),
    ],
)
def test_a_mistake_gets_one_message(words, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    players = Players(tmp_path / "data")
    players.profile(players.of_key("ada")).write(Profile("ada"))
    assert main(["host", *words, *([] if "--data" in words else ["--data", "data"])]) == 2
    assert message in capsys.readouterr().err
