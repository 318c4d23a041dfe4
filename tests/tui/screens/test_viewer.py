"""Replays, fights between AIs, and fights that someone else is playing."""

from functools import partial

import arena
from arena.ai.player import choice_of
from arena.ai.registry import make_player
from arena.engine.actions.slots import Command
from arena.engine.state.terms import Team
from arena.storage import Replay
from arena.tui.screens.viewer import ViewerScreen
from tests.tui.table import STILL, fight_on, on_screen, table

AIS = (Team("red", "greedy"), Team("blue", "greedy"))
CORNER = """
    @.....#..g
    ......#...
    ..........
"""


def replay():
    with fight_on(CORNER, teams=AIS, hero={"speed": 5, "hp": 20}, g={"hp": 20}) as fight:
        while not fight.over:
            choice = choice_of(make_player("greedy"), fight.decision)
            fight.apply(choice.command, choice)
    return Replay.open(fight.path)


def field(seat):
    return "\n".join(line[:50] for line in seat.lines[1:16])


@on_screen
async def test_stepping_back_shows_what_stepping_on_did():
    async with table(partial(ViewerScreen, replay())) as seat:
        await seat.press("<")
        forwards = [seat.text]
        for _ in range(6):
            await seat.press("right")
            forwards.append(seat.text)
        assert len(set(forwards)) == 7
        for earlier in forwards[-2::-1]:
            await seat.press("left")
            assert seat.text == earlier


@on_screen
async def test_a_decision_that_a_player_left_to_the_ai_is_not_shown_as_their_own():
    with fight_on(CORNER, hero={"speed": 5}) as fight:
        choice = choice_of(make_player("greedy"), fight.decision)
        fight.apply(choice.command, choice)
    async with table(partial(ViewerScreen, Replay.open(fight.path))) as seat:
        await seat.press("<", "right")
        assert "last: @1 the AI, helping" in seat.text


@on_screen
async def test_rounds_are_sought_by_number_and_one_at_a_time():
    async with table(partial(ViewerScreen, replay())) as seat:
        for keys, wanted in ((["#", "3", "enter"], 3), ("]", 4), ("[[", 2), ("<", 1)):
            await seat.press(*keys)
            assert f"round {wanted} " in seat.lines[0]
        await seat.press(">")
        assert "Victory for" in seat.text


@on_screen
async def test_each_sides_eyes_hide_what_it_cannot_see():
    async with table(partial(ViewerScreen, replay())) as seat:
        await seat.press("<")
        for visible in (["@1", "g1"], ["@1"], ["g1"], ["@1", "g1"]):
            assert [label for label in ("@1", "g1") if label in field(seat)] == visible
            await seat.press("v")


@on_screen
async def test_a_decision_opens_to_its_options_their_parts_and_a_heat_map():
    fought = replay()
    index = next(f.index for f in fought.frames[1:] if len({one.square for one in f.choice.options}) > 3)
    best = fought.frames[index].choice.options[0]
    async with table(lambda: ViewerScreen(fought)) as seat:
        seat.screen.go(index - 1)
        await seat.press("w")
        assert f"chose {fought.frames[index].command.action}" in seat.text
        assert all(part in seat.text for part in best.parts)
        assert any(digit + " " in field(seat) for digit in "023456789")
        await seat.press("enter")
        assert best.label in seat.text


@on_screen
async def test_an_exported_position_loads_at_the_same_decision(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fought = replay()
    async with table(lambda: ViewerScreen(fought)) as seat:
        await seat.press("#", "2", "enter", "e")
        assert 'arena.load_position("position-1.json")' in seat.text
        assert arena.load_position("position-1.json").decision.actor == seat.screen.coming.actor


@on_screen
async def test_taking_over_is_practice_from_that_moment_and_leaves_the_replay_alone():
    fought = replay()
    before = fought.path.read_bytes()
    async with table(lambda: ViewerScreen(fought)) as seat:
        await seat.press("#", "2", "enter", "o")
        fight = seat.screen.fight
        assert (fight.practice, fight.people, fight.battle.round) == (True, ("red",), 2)
        assert "practice" in seat.lines[0]
        await seat.press("space", "Q")
        assert "paused" in seat.text
    assert fought.path.read_bytes() == before


@on_screen
async def test_watching_waits_for_the_ais_to_reach_the_end_and_can_be_taken_over():
    fight = fight_on(CORNER, teams=AIS)
    async with table(lambda: ViewerScreen(fight)) as seat:
        await seat.press("space")
        assert not fight.over, "a paused fight is not played on"
        await seat.press(">")
        assert "the end" in seat.text
        await seat.press("<", "o")
        assert seat.screen.fight.practice


@on_screen
async def test_a_hosted_player_cannot_lift_the_fog_by_replaying_their_unfinished_fight():
    with fight_on("@..#g", g=STILL) as fight:
        async with table(partial(ViewerScreen, Replay.open(fight.path)), hosted=True) as seat:
            await seat.press("v", "v")
            assert "red's eyes" in seat.text
            assert "g1" not in field(seat)


@on_screen
async def test_a_spectator_follows_moves_and_undo_through_the_players_eyes_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with fight_on("@..#g", g=STILL) as fight:
        async with table(lambda: ViewerScreen(Replay.open(fight.path), follow=True, eyes="red"), hosted=True) as seat:
            fight.apply(Command("move", "", [(2, 0)]))
            seat.screen._poll()
            assert "· · @1" in field(seat)
            fight.undo()
            seat.screen._poll()
            assert "@1· ·" in field(seat)
            await seat.press("v", "w", "e", "o")
            assert "g1" not in field(seat)
            assert isinstance(seat.screen, ViewerScreen)
            assert seat.screen.option is None
    assert not list(tmp_path.glob("position*"))
