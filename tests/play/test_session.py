"""The flow of a fight, without a screen."""

import errno
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from arena.ai.bots.forfeit import Forfeit
from arena.ai.bots.seats import Seat
from arena.engine.actions.slots import Command
from arena.engine.errors import ArenaError, IllegalCommand
from arena.engine.state.terms import Team
from arena.play.session import FightSession, Orders
from arena.storage import PERSON, Fight, Home, Meta, Replay
from arena.storage.journal import Journal
from arena.testing.stage import setup_from
from tests.standin import STANDIN

PERSON_AND_AI = (Team("red", PERSON), Team("blue", "greedy"))
PEOPLE = (Team("red", PERSON), Team("blue", PERSON))
STILL = {"speed": 0, "hp": 500}
GAUNTLET, SCENARIO = Meta(run="run"), Meta("pit")


def fight_on(drawing, teams=PERSON_AND_AI, meta=None, home=None, **sheets):
    sheets = {"hero": {"speed": 5, "hp": 500}, "g": STILL, **sheets}
    return (home or Home.local()).begin(setup_from(drawing, STANDIN, sheets, teams=teams), 1, meta=meta)


def move(x, y=0):
    return Command("move", "", [(x, y)])


def attack(target="g"):
    return Command("attack", "", [target])


def give(session, team, *commands, standing=False):
    session.give(team, Orders(commands, standing))


def end_turn(session, team):
    give(session, team, session.fight.decision.default)


def actions(session, actor="hero"):
    return [frame.command.action for frame in session.fight.frames if frame.command and frame.actor == actor]


def test_it_waits_for_the_person_then_for_the_ai_then_for_the_person():
    session = FightSession(fight_on("@...g"))
    assert (session.waiting_for_person, session.waiting_for_ai) == ("red", False)
    end_turn(session, "red")
    assert (session.waiting_for_person, session.waiting_for_ai) == (None, True)
    session.run_ais()
    assert (session.waiting_for_person, session.turn) == ("red", (2, "hero"))


@pytest.mark.parametrize("method", ["undo", "concede", "request_hint", "let_ai_play", "forget_answers"])
def test_one_of_two_people_can_do_nothing_in_the_others_turn(method):
    session = FightSession(fight_on("@...g", PEOPLE))
    give(session, "red", move(1))
    saved = session.fight.path.read_bytes()
    for act in (lambda: getattr(session, method)("blue"), lambda: give(session, "blue", move(2))):
        with pytest.raises(ArenaError, match="not for blue"):
            act()
    assert session.fight.path.read_bytes() == saved


def test_a_move_is_followed_by_its_attack():
    session = FightSession(fight_on("@..g"))
    give(session, "red", move(2), attack())
    assert actions(session) == ["move", "attack"]


def test_an_attack_is_held_when_the_move_before_it_reveals_an_enemy():
    session = FightSession(fight_on("@....g\n####.#\n####h#", h=STILL))
    give(session, "red", move(4), attack())
    assert (actions(session), session.attack_held) == (["move"], True)


def test_an_illegal_order_changes_nothing_and_is_not_followed_up_later():
    session = FightSession(fight_on("@..g"))
    with pytest.raises(IllegalCommand):
        give(session, "red", move(3), attack())
    give(session, "red", move(2))
    assert actions(session) == ["move"]


def test_a_move_can_be_undone_and_an_attack_cannot():
    session = FightSession(fight_on("@..g"))
    give(session, "red", move(1))
    session.undo("red")
    assert (session.last_frame, session.fight.battle.squares["hero"]) == (0, (0, 0))
    give(session, "red", move(2), attack())
    with pytest.raises(ArenaError, match="rolled no dice"):
        session.undo("red")


def test_a_standing_answer_is_given_without_asking_until_its_own_team_withdraws_it():
    session = FightSession(fight_on("@..g", PEOPLE, hero={"speed": 5, "knows": ["ready"]}, g={"speed": 4, "hp": 500}))

    def provoke():
        """The hero makes ready, and the goblin comes beside it."""
        give(session, "red", Command("ready"))
        if session.turn[1] == "hero":
            end_turn(session, "red")
        give(session, "blue", move(3 if session.fight.battle.squares["g"] == (1, 0) else 2))
        give(session, "blue", move(1))

    provoke()
    give(session, "red", session.fight.decision.default, standing=True)
    assert session.forget_answers("blue") == 0
    end_turn(session, "blue")
    provoke()
    assert actions(session).count("pass") == 2
    end_turn(session, "blue")
    assert session.forget_answers("red") == 1
    provoke()
    assert session.fight.decision.reaction


def test_hints_and_turns_left_to_the_ai_are_counted_and_the_ai_plays_one_turn():
    session = FightSession(fight_on("@g"))
    assert session.request_hint("red")().command == attack()
    session.let_ai_play("red")
    session.run_ais()
    assert (session.waiting_for_person, session.turn) == ("red", (2, "hero"))
    assert Replay.open(session.fight.path).help_taken == {"hint": 1, "auto": 1}


def test_conceding_is_a_recorded_defeat():
    home = Home.local()
    session = FightSession(fight_on("@g", meta=SCENARIO, home=home))
    session.concede("red")
    assert (session.waiting_for_person, session.waiting_for_ai, session.record(home)) == (None, False, True)
    assert home.records.best("pit").verdict == "defeat"


def test_a_bot_that_forfeits_loses():
    class Broken(Seat):
        def _answer(self, decision):
            raise Forfeit("raised KeyError")

    session = FightSession(fight_on("@..g"), {"blue": Broken()})
    end_turn(session, "red")
    session.run_ais()
    assert session.fight.outcome.winner == "red"


def test_a_save_cannot_name_a_bot_and_the_refusal_gives_the_flag_and_closes_the_save():
    fight = fight_on("@g", (Team("red", PERSON), Team("blue", "exec:./my bot")))
    with pytest.raises(ArenaError, match=r"pass --ai 'blue=exec:\./my bot'"):
        FightSession(fight)
    Fight.resume(fight.path).close()


# A disk that refuses


@contextmanager
def full_disk():
    with patch.object(Journal, "_write", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        yield


def nearly_full(drawing, meta):
    """A session whose quota has room for nothing more, and its home."""
    with fight_on(drawing, meta=meta) as fight:
        home = Home.local()
    home.quota = home.used()
    return FightSession(home.resume(fight.path)), home


@pytest.mark.parametrize("meta", [GAUNTLET, SCENARIO])
def test_in_a_fight_that_counts_no_die_is_shown_before_it_is_saved(meta):
    session, _ = nearly_full("@g", meta)
    give(session, "red", attack())
    assert session.last_frame == len(Replay.open(session.fight.path).frames) - 1 == 0
    assert (session.waiting_for_disk, session.waiting_for_ai, session.waiting_for_person) == (True, False, None)
    with pytest.raises(ArenaError, match="not being saved"):
        end_turn(session, "red")


def test_filling_the_quota_with_steps_and_undos_gains_no_look_at_the_dice():
    with fight_on("@..g", meta=GAUNTLET) as fight:
        home = Home.local()
    home.quota = home.used() + 20_000
    session = FightSession(home.resume(fight.path))
    with pytest.raises(ArenaError, match="not being saved"):
        for _ in range(1000):
            give(session, "red", move(1))
            session.undo("red")
    with pytest.raises(ArenaError, match="not being saved"):
        give(session, "red", move(2), attack())
    assert session.last_frame < len(Replay.open(fight.path).frames)


def test_a_hint_that_could_not_be_counted_is_not_given():
    session, _ = nearly_full("@g", GAUNTLET)
    with pytest.raises(ArenaError, match="not being saved"):
        session.request_hint("red")


def test_orders_go_on_when_the_disk_has_room_again():
    session = FightSession(fight_on("@..g", meta=GAUNTLET))
    with full_disk():
        give(session, "red", move(2), attack())
        session.retry_saving()
        assert (session.last_frame, actions(session)) == (0, ["move"])
    session.retry_saving()
    assert (session.last_frame, actions(session)) == (2, ["move", "attack"])


@pytest.mark.parametrize("meta", [Meta(), Meta("pit", practice=True)])
def test_a_fight_that_does_not_count_goes_on_unsaved(meta):
    session, _ = nearly_full("@g", meta)
    give(session, "red", attack())
    assert session.fight.problem and session.last_frame == 1


def test_with_no_save_at_all_a_scenario_is_played_and_a_gauntlet_fight_is_refused():
    with full_disk():
        assert FightSession(fight_on("@g", meta=SCENARIO)).waiting_for_person == "red"
        with pytest.raises(ArenaError, match="cannot begin unsaved"):
            FightSession(fight_on("@g", meta=GAUNTLET))
