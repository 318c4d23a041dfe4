"""Between the player's decisions: animation, the end of a fight, and things going wrong."""

import asyncio
import threading
import time

import pytest

from arena.ai.bots.forfeit import Forfeit
from arena.ai.bots.seats import Seat
from arena.ai.player import Choice
from arena.engine.state.components import Hidden
from arena.play import start as match
from arena.scenario.loading import load_scenario
from arena.storage import Fight, Meta
from arena.storage.journal import Journal
from arena.tui.render.lines import say
from arena.tui.screens import animated, fight_loop
from arena.tui.screens.fight import FightScreen
from tests.standin import StandIn
from tests.tui.table import STILL, commands, fight_on, on_screen, quiet_home, table

DEADLY = {"speed": 5, "hp": 500, "damage": "50"}


async def fight_to_the_end(seat):
    while isinstance(seat.screen, FightScreen):
        await seat.press("z")


@pytest.fixture
def clock(monkeypatch):
    """Beats last until they are skipped, and the test says when time passes."""
    now = [0.0]
    monkeypatch.setattr(fight_loop, "monotonic", lambda: now[0])
    monkeypatch.setattr(animated.AnimatedScreen, "_step_over", lambda self: None)
    return now


@on_screen
async def test_a_key_skips_an_enemys_turn_and_neither_it_nor_a_late_one_is_a_command(clock):
    home = quiet_home(animation="normal")
    fight = fight_on("@...g", home=home, hero={"speed": 5, "hp": 500})
    async with table(fight, home=home) as seat:
        await seat.press("space")
        assert "any key skips ahead" in seat.text
        assert "@1· · g1" in seat.text, "the goblin is shown on its way"
        await seat.press("space", "space")
        assert "@1g1" in seat.text
        assert commands(fight) == [("end",)]
        clock[0] += fight_loop.GRACE
        await seat.press("right")
    assert commands(fight) == [("end",), ("attack", "g")]


@on_screen
async def test_the_players_own_moves_never_swallow_their_next_key(clock):
    home = quiet_home(animation="normal")
    fight = fight_on("@..g", home=home, g=STILL)
    async with table(fight, home=home) as seat:
        await seat.press("enter", "left")
    assert commands(fight) == [("move", (2, 0)), ("attack", "g"), ("move", (1, 0))]


class Lurking(StandIn):
    name = "lurking"

    def begin(self, battle):
        battle.put("g", Hidden())


@on_screen
async def test_an_attack_from_someone_unseen_shows_where_it_came_from():
    fight = fight_on("@.....g", ruleset=Lurking(), hero={"speed": 5, "hp": 500}, g={"speed": 0, "range": 9})
    async with table(fight) as seat:
        assert "g?" not in seat.text
        await seat.press("space")
        assert "It came from the east." in seat.text
        assert "g?" in seat.lines[8]


@on_screen
async def test_a_line_of_the_log_opens_its_dice_and_its_rule():
    async with table(fight_on("@g", g=STILL)) as seat:
        await seat.press("enter", "space", "m", "home", "down")
        assert "▸ @1 hero attacks g1 g" in seat.text
        assert "(needs 3) on d6" in seat.text
        assert "GR-4 Whatever is in sight" in seat.text


@pytest.mark.parametrize(
    ("heading", "hero", "goblin"), [("Victory", DEADLY, {}), ("Defeat", {"speed": 5, "hp": 1}, {**DEADLY, "speed": 1})]
)
@on_screen
async def test_a_fight_ends_on_its_heading_with_deeds_and_luck(heading, hero, goblin):
    fight = fight_on("@g", hero=hero, g=goblin)
    async with table(fight) as seat:
        await fight_to_the_end(seat)
        assert seat.lines[1].strip() == heading
        assert any(line.split()[2:3] == ["50"] for line in seat.lines), "the damage that the winner dealt"
        assert "where the odds promised" in seat.text


@on_screen
async def test_a_fight_that_nobody_wins_ends_on_draw():
    async with table(fight_on("@#g", g=STILL, round_limit=2)) as seat:
        await seat.press("space", "space")
        assert seat.lines[1].strip() == "Draw"


@pytest.mark.parametrize("practice", [False, True])
@on_screen
async def test_a_result_is_recorded_unless_it_is_practice(practice):
    home = quiet_home()
    fight = fight_on("@g", home=home, hero=DEADLY, meta=Meta("pit", practice))
    async with table(fight, home=home) as seat:
        await seat.press("space")
        await fight_to_the_end(seat)
        assert ("Your best result here!" in seat.text) is not practice
    assert (home.records.best("pit") is None) is practice


@on_screen
async def test_the_end_offers_new_dice_other_rules_and_the_replay():
    home = quiet_home(strength="greedy")
    matchup = "barbarian v goblin in open"
    first = match.begin(home, load_scenario(matchup), "stride", seed=5, origin=match.Origin(matchup))
    async with table(first, home=home) as seat:
        await fight_to_the_end(seat)
        await seat.press("w")
        assert "all in sight" in seat.text
        await seat.press("escape", "a")
        second = seat.screen.fight
        assert second.seed != first.seed
        assert second.setup.rows == first.setup.rows
        await fight_to_the_end(seat)
        await seat.press("o", "enter")
        assert seat.screen.fight.terms.ruleset == "dragoncry"
        assert seat.screen.mode is not None
    assert len(list(home.list_saves())) == 3


@on_screen
async def test_the_caller_gets_the_outcome_and_can_withhold_the_rematch_and_coach():
    class Coach:
        verbs = ()

        def line(self, fight, mode):
            return say(f"You have pressed {len(self.verbs)} keys.")

        def saw(self, verb, fight, mode):
            self.verbs += (verb,)

    results, coach = [], Coach()
    async with table(fight_on("@..g")) as seat:
        seat.app.push_screen(FightScreen(fight_on("@g", hero=DEADLY), rematch=False, coach=coach), results.append)
        await seat.settle()
        await seat.press("d")
        assert "You have pressed 1 keys." in seat.text
        await fight_to_the_end(seat)
        assert "new dice" not in seat.text
        await seat.press("a", "enter")
        await seat.pilot.pause()
    assert coach.verbs[:2] == ("danger", "auto")
    assert [outcome.winner for outcome in results] == ["red"]


class Bot(Seat):
    def __init__(self, answer):
        self._answer = answer


@on_screen
async def test_the_screen_answers_while_an_ai_thinks():
    may_answer = threading.Event()
    fight = fight_on("@..g", g={"speed": 9})
    seats = {"blue": Bot(lambda decision: may_answer.wait(20) and Choice(decision.default))}
    async with table(fight_on("@..g")) as seat:
        await seat.app.push_screen(FightScreen(fight, seats=seats))
        await seat.pilot.resize_terminal(50, 22)
        assert "g's turn" in seat.shown.lower()
        may_answer.set()
        await seat.settle()
        assert "enter strike" in seat.text


@on_screen
async def test_a_bot_that_forfeits_is_shown_with_its_traceback_and_the_seed():
    def give_up(decision):
        raise Forfeit("raised KeyError: [/bold]", 'File "bot.py", line 3\nKeyError')

    fight = fight_on("@..g", seed=77)
    async with table(lambda: FightScreen(fight, seats={"blue": Bot(give_up)})) as seat:
        await seat.press("space")
        assert "raised KeyError: [/bold]" in seat.text
        assert 'File "bot.py", line 3' in seat.text
        assert "The seed is 77." in seat.text
        await seat.press("enter")
        await asyncio.sleep(0)
        await seat.settle()
        assert seat.lines[1].strip() == "Victory"


@on_screen
async def test_a_full_disk_is_told_and_the_game_goes_on_and_saves_when_it_can(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    fight = fight_on("@......g", g=STILL)
    async with table(fight) as seat:
        with monkeypatch.context() as disk:
            disk.setattr(Journal, "_write", full)
            await seat.press("right", "right")
            assert "not being saved" in seat.text
        await seat.press("right")
        assert "not being saved" not in seat.text
    with Fight.resume(fight.path) as resumed:
        assert resumed.battle.squares["hero"] == (3, 0)


@on_screen
async def test_a_gauntlet_fight_shows_no_blow_until_the_disk_takes_it_and_then_goes_on_by_itself(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(fight_loop, "RETRY_SAVING", 0.01)
    fight = fight_on("@g", hero=DEADLY, meta=Meta(run="run"), seed=2)
    async with table(fight) as seat:
        roster = seat.lines[1:3]
        with monkeypatch.context() as disk:
            disk.setattr(Journal, "_write", full)
            await seat.press("enter", "enter", "m", "z", "s")
            assert "waits to be saved" in seat.text and "attacks" not in seat.text
            assert [line[-8:] for line in seat.lines[1:3]] == [line[-8:] for line in roster], "nobody is hurt"
            assert commands(fight) == [("attack", "g")]
        while "waits to be saved" in seat.text:
            await asyncio.sleep(0.01)
        await seat.settle()
        assert "hero attacks" in seat.text


@on_screen
async def test_a_terminal_too_small_gets_a_message_and_the_game_goes_on_when_it_grows():
    fight = fight_on("@..g", g=STILL)
    async with table(fight) as seat:
        await seat.resize(1, 1)
        await seat.resize(39, 24)
        assert "Terminal too small" in seat.shown
        await seat.press("right")
        await seat.resize(40, 20)
        assert "hit 67%" in seat.shown
        await seat.press("enter")
    assert commands(fight) == [("move", (2, 0)), ("attack", "g")]


@on_screen
async def test_a_timer_fires_even_if_the_process_is_held_up_as_it_starts(monkeypatch):
    fired = asyncio.Event()
    async with table(fight_on("@...g")) as seat:
        readings = iter([time.monotonic() - 1])
        monkeypatch.setattr("textual._time.get_time", lambda: next(readings, None) or time.monotonic())
        seat.screen.set_timer(0.01, fired.set)
        await asyncio.wait_for(fired.wait(), 30)
    assert fired.is_set()
