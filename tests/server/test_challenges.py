"""From a challenge to the ladder, without screens."""

import time

import pytest

from arena.engine.errors import ArenaError
from arena.play.duel.record import DuelTerms, TimeControl
from arena.server.challenges import ANYONE, BY_CODE, PER_MINUTE, Challenges
from arena.server.duels import MOST_DUELS
from arena.server.ladder import Ladder
from arena.server.limits import Limits
from arena.server.login import Login
from arena.server.player_lock import PlayerLock
from arena.server.players import Players, Profile
from arena.storage import Replay

DAYS, TIMED = DuelTerms("stride", "duel"), DuelTerms("stride", "duel", clock=TimeControl(3, 20))


@pytest.fixture
def arrive(tmp_path):
    def arrive(name, *, guest=False, online=True):
        players, profile = Players(tmp_path), Profile(name, address="127.0.0.1", guest=guest)
        player = Challenges(Login(tmp_path, Limits(), players.of_key(name), profile, None if guest else name))
        player.id, player.lock = players.of_key(name), PlayerLock(players, players.of_key(name), profile)
        player.lock.acquire() if online else players.profile(player.id).write(profile)
        return player

    return arrive


def told(player):
    return [message.text for message in player.lock.messages(0) if message.text]


def resigned(maker, loser):
    duel = loser.accept(maker.make(loser.id, DAYS).code)
    loser.duels.session(duel.id).concede("")
    return loser.duels.files(duel.id).read()


def test_a_personal_challenge_reaches_only_its_player_and_gives_the_side_asked_for(arrive):
    ada, bo, cy = map(arrive, ("ada", "bo", "cy"))
    challenge = ada.make(bo.id, TIMED, seat=1)
    assert (bo.incoming(), cy.incoming(), ada.incoming()) == ([challenge], [], [])
    assert told(bo)[0].startswith("ada challenges you")
    with pytest.raises(ArenaError, match="no such challenge"):
        cy.accept(challenge.code)
    assert bo.accept(challenge.code).title == "bo v ada"
    assert told(ada) == ["Your duel with bo has begun."]


@pytest.mark.parametrize("to", [ANYONE, BY_CODE])
def test_an_open_challenge_or_a_code_is_taken_once_and_not_by_its_maker(arrive, to):
    ada, bo, cy = map(arrive, ("ada", "bo", "cy"))
    code = ada.make(to, DAYS).code
    assert bool(bo.incoming()) == (to == ANYONE)
    with pytest.raises(ArenaError, match="your own"):
        ada.accept(code)
    bo.accept(code.lower().replace("-", " "))
    with pytest.raises(ArenaError, match="no such challenge"):
        cy.accept(code)


def test_only_a_duel_without_a_clock_begins_while_its_maker_is_away(arrive):
    ada, bo = arrive("ada", online=False), arrive("bo")
    with pytest.raises(ArenaError, match="ada is not online"):
        bo.accept(ada.make(BY_CODE, TIMED).code)
    duel = bo.accept(ada.make(BY_CODE, DAYS).code)
    assert [one.id for one in ada.duels.all() if ada.duels.awaited_in(one)] == [duel.id]
    assert ada.duels.players.has_played(ada.id)


def test_challenges_are_limited_in_rate_even_for_a_guest_who_reconnects(arrive, monkeypatch):
    for number in range(PER_MINUTE):
        arrive(f"guest{number}", guest=True).make(ANYONE, DAYS)
    again = arrive("again", guest=True)
    with pytest.raises(ArenaError, match="a minute is the limit"):
        again.make(ANYONE, DAYS)
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert again.make(ANYONE, DAYS)


def test_one_who_is_refused_can_neither_challenge_nor_take_a_challenge_nor_be_heard(arrive):
    ada, bo = arrive("ada"), arrive("bo")
    duel = resigned(bo, ada)
    ada.duels.set_refused(bo.id, True)
    bo.make(ANYONE, DAYS)
    with pytest.raises(ArenaError, match="takes no challenges from you"):
        bo.rematch(duel)
    with pytest.raises(ArenaError, match="refused"):
        bo.accept(ada.make(ANYONE, DAYS).code)
    told(ada)
    bo.duels.say(duel, "Ouch!")
    assert (ada.incoming(), bo.incoming(), told(ada)) == ([], [], [])


def test_a_player_has_only_so_many_duels_at_once(arrive):
    ada = arrive("ada")
    for number in range(MOST_DUELS):
        ada.accept(arrive(f"rival{number}").make(ada.id, DAYS).code)
    with pytest.raises(ArenaError, match="at once is the limit"):
        ada.accept(arrive("last").make(ada.id, DAYS).code)


def test_a_rematch_needs_both_and_swaps_the_sides_and_the_dice(arrive):
    ada, bo = arrive("ada"), arrive("bo")
    first = resigned(ada, bo)
    assert ada.rematch(first) is None
    second = bo.rematch(first)
    assert (second.players, second.terms) == (first.players[::-1], first.terms)
    assert second.seed != first.seed


def test_a_duel_is_called_off_only_until_the_other_has_opened_it(arrive):
    ada, bo = arrive("ada"), arrive("bo")
    duel = bo.accept(ada.make(bo.id, DAYS).code)
    session = bo.duels.session(duel.id)
    with pytest.raises(ArenaError, match="only be resigned"):
        ada.duels.call_off(duel.id)
    bo.duels.call_off(duel.id)
    assert (ada.duels.all(), session.called_off) == ([], True)


def test_a_finished_duel_is_rated_once_and_becomes_a_replay_of_each_player(arrive, tmp_path):
    ada, bo = arrive("ada"), arrive("bo")
    duel = resigned(ada, bo)
    for player in (ada, bo):
        assert not list(player.duels.players.home(player.id).list_saves())
        player.duels.put_away(player.duels.session(duel.id))
        (save,) = player.duels.players.home(player.id).list_saves()
        assert (Replay.open(save.path).outcome.reason, player.duels.all()) == ("bo resigned", [])
    (first, winner), (_, loser) = Ladder(tmp_path).ratings().items()
    assert (first, winner.tally, loser.tally) == (ada.id, "1 won, 0 drawn, 0 lost", "0 won, 0 drawn, 1 lost")
    assert winner.points == 1000 + winner.change > 1000 > loser.points
    assert not ada.duels.files(duel.id).exists()


def test_a_guest_plays_unrated(arrive, tmp_path):
    assert resigned(arrive("ada"), arrive("gus", guest=True)).outcome
    assert Ladder(tmp_path).ratings() == {}
