from arena.server.player_lock import PlayerLock, online_players
from arena.server.players import Players, Profile


def test_an_earlier_connection_never_takes_over_from_a_later(tmp_path):
    players = Players(tmp_path)
    ada = players.of_key("ada")
    later = PlayerLock(players, ada, Profile(arrived=2))
    assert later.acquire()
    assert not PlayerLock(players, ada, Profile(arrived=1)).acquire()
    assert (later.messages(0), online_players(players)) == ([], [ada])
