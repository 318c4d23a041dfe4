from arena.lab.puzzles.progress import progress_of
from arena.lab.puzzles.puzzle import shipped_puzzles, unpack
from arena.play.session import Orders
from arena.storage import Home
from arena.tui.screens.menus.puzzles import PuzzlesScreen
from tests.tui.table import first_to_act, on_screen, quiet_home, table

KEG = ".....a.\n@...b!.\n.....c."


@on_screen
async def test_a_review_shows_the_wasted_turn_keeps_it_as_a_puzzle_and_plays_on_from_it():
    fight = first_to_act(KEG, "stride", hero="archer", a="orc", b="orc", c="orc")
    async with table(fight) as seat:
        await seat.press("space")
        while not fight.over:
            await seat.press("space")
        await seat.press("v")
        assert "accuracy" in seat.text
        assert "Played: End turn" in seat.text
        await seat.press("p")
        assert len(progress_of(Home.local()).own) == 1
        await seat.press("enter")
        assert "practice" in seat.text
        assert not seat.screen.fight.over


@on_screen
async def test_a_puzzle_is_judged_as_soon_as_it_is_answered_and_progress_is_kept():
    quiet_home()
    first, second = shipped_puzzles()[:2]
    async with table(PuzzlesScreen) as seat:
        await seat.press("enter")
        for command in unpack(first.best):
            seat.screen._act_on(Orders((command,)))
            await seat.settle()
        assert seat.lines[0].strip() == "Solved"
        await seat.press("enter", "enter", "space")
        assert seat.lines[0].strip() == "Not quite"
        assert "The idea: " in seat.text
    assert progress_of(Home.local()).results == {first.name: "solved", second.name: "missed"}
