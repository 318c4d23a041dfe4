"""Two sessions on one duel's files, as two processes would have them."""

import errno
import time
from pathlib import Path

import attrs
import pytest

from arena.engine.actions.slots import Command
from arena.engine.errors import ArenaError
from arena.engine.state.terms import Team
from arena.play.duel.files import DuelFiles
from arena.play.duel.record import Duel, Duellist, DuelTerms, TimeControl
from arena.play.duel.session import DuelSession
from arena.play.duel.setup import new_duel, scenarios_for, setup_of
from arena.play.duel.spectating import SpectatedDuel
from arena.play.session import Orders
from arena.storage import Fight, Replay
from arena.testing.stage import setup_from
from tests.standin import STANDIN

PLAYERS = Duellist("a", "ada"), Duellist("b", "bo")
MINUTE = TimeControl(1, 10)


@pytest.fixture
def wait(monkeypatch):
    """Lets seconds pass, in each of which those sessions tick."""
    now = [1_000_000_000.0]
    monkeypatch.setattr(time, "time", lambda: now[0])

    def seconds(count, *sessions):
        for _ in range(count):
            now[0] += 1
            for session in sessions:
                session.tick()

    return seconds


@pytest.fixture
def staged(tmp_path):
    def stage(drawing, clock=None, **sheets):
        files, sheets = DuelFiles(tmp_path, "duel"), {"hero": {"speed": 5, "hp": 500}, "g": {"hp": 500}, **sheets}
        files.write(Duel("duel", DuelTerms(STANDIN.name, "staged", clock=clock), PLAYERS, ("red", "blue"), 1))
        setup = setup_from(drawing, STANDIN, sheets, teams=(Team("red"), Team("blue")))
        Fight.begin(setup, 1, path=files.save).close()
        return files

    return stage


def connect(files, player):
    return DuelSession(files, player, lambda before, after: None)


def both(files):
    ada, bo = connect(files, "a"), connect(files, "b")
    ada.refresh()
    return ada, bo


def give(session, *commands, standing=False):
    session.refresh()
    session.give(session.viewer, Orders(commands or (session.fight.decision.default,), standing))
    assert session.fight.problem is None


def move(x, y=0):
    return Command("move", "", [(x, y)])


ATTACK = Command("attack", "", ["g"])


def left(session):
    session.refresh()
    return [session.duel.time_left(seat, time.time()) for seat in (0, 1)]


def test_each_waits_for_the_other_and_cannot_play_their_turn(staged):
    ada, bo = both(files := staged("@..g"))
    assert (ada.waiting_for_person, bo.waiting_for_person, bo.ready_for_player) == ("red", None, False)
    give(ada, move(1))
    saved = files.save.read_bytes()
    bo.give("red", Orders((move(2),)))
    bo.undo("red")
    assert files.save.read_bytes() == saved
    give(ada)
    bo.refresh()
    assert (ada.waiting_for_person, bo.waiting_for_person, bo.fight.can_undo) == (None, "blue", False)


@pytest.mark.parametrize("ask", [DuelSession.request_hint, DuelSession.let_ai_play])
def test_the_ai_gives_no_help(staged, ask):
    with pytest.raises(ArenaError, match="no help"):
        ask(connect(staged("@g"), "a"), "red")


def test_a_line_torn_by_a_kill_is_dropped_and_the_same_dice_are_rolled(staged):
    files = staged("@g")
    ada, before = connect(files, "a"), files.save.read_bytes()
    give(ada, ATTACK)
    whole = files.save.read_bytes()
    files.save.write_bytes(whole[: len(before) + 50])
    give(connect(files, "a"), ATTACK)
    assert files.save.read_bytes() == whole


def test_a_kill_between_the_save_and_the_record_is_mended_by_the_other_player(staged, wait):
    ada, bo = both(files := staged("@..g", MINUTE))
    stale = files.read()
    give(ada)
    files.write(stale)
    wait(5, bo)
    assert (bo.waiting_for_person, files.read().waiting_for, left(bo)) == ("blue", 1, [59, 56])


def test_what_the_disk_refuses_is_never_seen_and_can_be_done_again(staged, monkeypatch):
    def full(path, mode="r", *arguments, **keywords):
        if mode == "ab":
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, mode, *arguments, **keywords)

    ada, real = connect(files := staged("@g"), "a"), Path.open
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", full)
        ada.give("red", Orders((ATTACK,)))
    assert "no space left" in ada.fight.problem
    assert (ada.last_frame, ada.fight.battle.health["g"].hp) == (0, 500)
    give(ada, ATTACK)
    assert Replay.open(files.save).frames[1].command == ATTACK


def test_only_the_chooser_is_charged_and_each_round_adds_the_increment(staged, wait):
    ada, bo = both(staged("@..g", MINUTE))
    wait(7, ada, bo)
    give(ada)
    wait(3, ada, bo)
    assert left(ada) == [53, 57]
    give(bo)
    assert left(ada) == [63, 67]


def test_a_dropped_player_loses_on_time_while_the_other_waits(staged, wait):
    _, bo = both(files := staged("@..g", MINUTE))
    wait(59, bo)
    assert bo.fight.outcome is None
    wait(1, bo)
    assert attrs.astuple(files.read().outcome)[:2] == ("blue", "ada ran out of time")


def test_downtime_is_on_no_clock(staged, wait):
    both(files := staged("@..g", MINUTE))
    wait(10, connect(files, "b"))
    wait(3600)
    assert left(connect(files, "b")) == [50, 60]


def test_no_clock_runs_for_one_who_has_yet_to_open_the_fight(staged, wait):
    bo = connect(files := staged("@..g", MINUTE), "b")
    wait(100, bo)
    wait(5, connect(files, "a"))
    assert left(bo) == [55, 60]


def test_either_can_resign_at_any_time_and_a_late_order_changes_nothing(staged):
    ada, bo = both(files := staged("@g"))
    bo.concede("blue")
    ada.give("red", Orders((ATTACK,)))
    assert (ada.fight.outcome.reason, len(Replay.open(files.save).frames)) == ("bo resigned", 2)


def test_a_draw_needs_both_and_an_offer_lapses_when_the_other_plays_on(staged):
    ada, bo = both(files := staged("@..g"))
    bo.offer_draw()
    give(ada, move(1))
    ada.offer_draw()
    give(ada)
    assert (files.read().outcome, files.read().draw_offer) == (None, 0)
    bo.offer_draw()
    replay = Replay.open(files.save)
    assert (replay.outcome.winner, replay.verify()) == (None, None)


def ready_for_the_goblin(staged):
    ada, bo = both(staged("@..g", hero={"speed": 5, "knows": ["ready"]}, g={"speed": 4, "hp": 500}))
    give(ada, Command("ready"))
    if ada.waiting_for_person:
        give(ada)
    return ada, bo


def test_what_set_off_a_reaction_is_held_back_until_it_is_answered_and_the_orders_then_go_on(staged):
    ada, bo = ready_for_the_goblin(staged)
    give(bo, move(1), Command("attack", "", ["hero"]))
    assert bo.fight.decision.reaction
    assert bo.fight.frames[bo.last_frame].picture.figures["g"].square == (3, 0)
    give(ada)
    bo.refresh()
    assert [frame.command.action for frame in bo.fight.frames[-3:]] == ["move", "pass", "attack"]
    assert bo.last_frame == len(bo.fight.frames) - 1


def test_a_standing_answer_makes_no_pause_even_while_its_player_is_away(staged):
    ada, bo = ready_for_the_goblin(staged)
    give(bo, move(1))
    give(ada, standing=True)
    give(bo, move(2))
    give(bo, move(1))
    assert bo.waiting_for_person == "blue"
    assert [frame.command.action for frame in bo.fight.frames[1:]].count("pass") == 2


def test_a_spectator_sees_a_creature_only_while_its_enemy_does_and_everything_at_the_end(staged):
    drawing = """
        @.#..
        ..#.g
        ..#..
        ..#..
        .....
    """
    ada, bo = both(files := staged(drawing))
    watched = SpectatedDuel.open(files.save)
    give(ada, move(0, 1))
    watched.follow()
    assert [one.square for one in watched.picture.figures.values()] == [None, None]
    assert (watched.history[-1], watched.frames[-1].command, watched.picture.active) == ((), None, "")
    give(ada, move(2, 4))
    watched.follow()
    assert watched.picture.figures["g"].square == (4, 1)
    bo.concede("blue")
    watched.follow()
    assert watched.frames[1].picture.figures["hero"].square == (0, 1)


def test_friends_split_the_heroes_and_the_ai_plays_once(tmp_path):
    duel = new_duel(DuelTerms("dragoncry", "mirror", together=True), PLAYERS)
    (files := DuelFiles(tmp_path, duel.id)).write(duel)
    sessions, played = both(files), {0: set(), 1: set()}
    while sessions[0].duel.round < 2:
        for session in sessions:
            session.play_ai()
            if session.waiting_for_person:
                played[session.seat].add(session.fight.decision.actor)
                give(session)
    assert played == {0: {"red-knight", "red-archer"}, 1: {"red-fighter", "red-hunter"}}
    assert Replay.open(files.save).verify() is None


@pytest.mark.parametrize("together", [False, True])
def test_every_scenario_on_offer_has_a_part_for_both_players_and_for_no_other_person(together):
    offered = scenarios_for(DuelTerms("stride", together=together))
    assert len(offered) > 10
    for name in offered:
        setup = setup_of(duel := new_duel(DuelTerms("stride", name, together), PLAYERS))
        assert {team.name for team in setup.terms.teams if team.control == "player"} <= set(duel.teams)
        assert " plays ;" not in setup.terms.brief and " plays ." not in setup.terms.brief
