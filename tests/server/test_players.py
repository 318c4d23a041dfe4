import os
import time

import pytest

from arena.engine.errors import ArenaError
from arena.server.bench.local_server import leave_in_fight
from arena.server.players import Players, Profile, new_code
from tests.server.visitors import skirmish


@pytest.fixture
def players(tmp_path):
    return Players(tmp_path)


def test_a_link_code_joins_one_key_once(players):
    ada = players.of_key("laptop")
    code = players.offer_link(ada)
    assert players.of_key("phone") != ada
    assert players.redeem(code.lower().replace("-", " "), "phone") == ada == players.of_key("phone")
    with pytest.raises(ArenaError, match="No such code"):
        players.redeem(code, "thief")


def test_a_link_code_lapses_with_time_or_a_newer_one(players, monkeypatch):
    old, new = (players.offer_link(players.of_key("laptop")) for _ in range(2))
    with pytest.raises(ArenaError):
        players.redeem(old, "phone")
    later = time.time() + 601
    monkeypatch.setattr(time, "time", lambda: later)
    with pytest.raises(ArenaError):
        players.redeem(new, "phone")


def test_a_guest_cannot_spend_a_link_code(players):
    code = players.offer_link(players.of_key("laptop"))
    with pytest.raises(ArenaError, match="without one"):
        players.redeem(code, None)
    assert players.redeem(code, "phone") == players.of_key("laptop")


def test_a_guest_who_gets_a_key_keeps_their_games_and_no_code_is_stored(players, tmp_path):
    code = new_code()
    guest = players.of_guest(code)
    players.profile(guest).write(Profile("gus"))
    assert players.redeem(code, None) == players.redeem(code, "new key") == players.of_key("new key") == guest
    codes = code, players.offer_link(guest)
    assert not any(one in f"{path}{path.read_text()}" for path in tmp_path.rglob("*.json") for one in codes)


def test_only_visitors_who_left_nothing_are_forgotten(players):
    idle, recent, keen = map(players.of_key, "abc")
    for player in (idle, recent, keen):
        players.profile(player).write(Profile())
    players.home(keen).change_settings(ascii=True)
    for player in (idle, keen):
        os.utime(players.home(player).folder, (0, 0))
    players.sweep()
    assert players.all() == sorted([recent, keen])


def test_only_those_who_have_played_count_against_the_limit(players):
    looked, fussed, played, new = map(players.of_key, "abcd")
    players.profile(looked).write(Profile())
    players.home(fussed).change_settings(ascii=True)
    leave_in_fight(players.home(played), skirmish())
    assert players.make_room(new, 2, ())
    assert [players.make_room(one, 1, ()) for one in (looked, fussed, played, new)] == [False, False, True, False]


def test_of_those_who_never_played_only_the_latest_and_the_online_are_kept(players, monkeypatch):
    monkeypatch.setattr("arena.server.players.MOST_UNPLAYED", 2)
    played, online, *others = everyone = list(map(players.of_key, "abcdefg"))
    leave_in_fight(players.home(played), skirmish())
    for when, player in enumerate(everyone):
        players.profile(player).write(Profile())
        os.utime(players.home(player).folder, (when, when))
    assert players.make_room(players.of_key("new"), 2, [online])
    assert players.all() == sorted([played, online, *others[-2:]])
