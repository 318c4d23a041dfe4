"""The scenario picker, the quick fight, the bestiary and the saves."""

import pytest

from arena.campaign.gauntlet import Gauntlet
from arena.play import start as match
from arena.scenario.generate.random_sides import might_of
from arena.scenario.loading import load_scenario
from arena.storage import Home
from arena.tui.render.lines import text_of, width_of
from arena.tui.render.preview import Preview
from arena.tui.screens.menus.bestiary import BestiaryScreen
from arena.tui.screens.menus.quick_fight import DIFFICULTIES, QuickFight, QuickFightScreen
from arena.tui.screens.menus.saves import SavesScreen
from arena.tui.screens.menus.scenarios import ScenariosScreen
from tests.campaign.sparring import play_out, run_at
from tests.tui.menus.visiting import choose, fight_to_the_end, home, point_at, showing, words
from tests.tui.table import on_screen, table


@on_screen
async def test_a_scenario_shows_its_brief_goal_sides_difficulty_and_then_the_best_result(own_files):
    async with table(ScenariosScreen, home=home()) as seat:
        await point_at(seat, "The [b]yard")
        for told in ("Clear it.", "Defeat every enemy", "goblin, orc", "wins 62%", "none yet", "Wooden swords", "@A"):
            assert told in seat.text
        await seat.press("enter", "space")
        await fight_to_the_end(seat)
        await seat.press("escape")
        assert "☆ The [b]yard" in seat.text
        assert "against greedy, none lost, with auto" in words(seat)
        await seat.press("tab")
        assert "none yet" in seat.text
        assert "62%" not in seat.text


@on_screen
async def test_a_faulty_scenario_is_listed_with_its_error(own_files):
    async with table(ScenariosScreen) as seat:
        await choose(seat, "broken")
        assert showing(seat) == "ScenariosScreen"
        assert "did you mean 'goblin'" in words(seat)


@on_screen
async def test_house_rules_are_switched_for_the_fight_and_the_card_is_shown_once(own_files):
    async with table(ScenariosScreen, home=home(cards_seen=())) as seat:
        await point_at(seat, "yard")
        await seat.press("o", "enter", "down", "right", "right", "escape")
        assert "House rules: mud on" in seat.text
        await seat.press("enter")
        assert "Nobody is really hurt." in seat.text
        await seat.press("enter")
        assert seat.screen.fight.terms.options == {"mud": True}
        await seat.press("Q", "enter")
        assert showing(seat) == "FightScreen"
        await seat.press("Q", "tab", "o")
        assert "no house rules" in seat.text


@on_screen
async def test_a_full_quota_is_told_and_nothing_breaks(own_files, tmp_path):
    async with table(ScenariosScreen, home=Home(tmp_path / "full", quota=0)) as seat:
        await choose(seat, "yard")
        assert "delete some" in seat.text


@on_screen
async def test_a_hosted_player_sees_none_of_the_hosts_scenarios_or_creatures(own_files):
    async with table(ScenariosScreen, hosted=True) as seat:
        assert "There are no scenarios" in seat.text
    async with table(BestiaryScreen, hosted=True) as seat:
        assert not {"medusa", "blob"} & {listing.name for listing in seat.screen.listings}


@pytest.mark.parametrize(("width", "room"), [(80, 20), (15, 20), (4, 2), (10, 2)])
def test_a_preview_fits_its_room_and_shows_only_enemies_in_sight(own_files, width, room):
    lines = Preview(load_scenario("yard").setup("sparring"), "heroes").map(width, room)
    drawn = "".join(map(text_of, lines))
    assert len(lines) <= room
    assert max(map(width_of, lines)) <= width
    assert ("@" in drawn, "g" in drawn, "o" in drawn) == (True, True, False)


@on_screen
async def test_every_shipped_scenario_can_be_looked_at():
    async with table(ScenariosScreen) as seat:
        for _ in seat.screen.listings:
            assert "Goal: " in seat.text
            await seat.press("down")
        assert len(seat.screen.listings) >= 16


def test_rolled_enemies_follow_the_difficulty_and_the_seed_fixes_everything():
    mights = [might_of(QuickFight(4, "dragoncry", difficulty=name).enemies) for name in DIFFICULTIES]
    assert mights == sorted(set(mights))
    assert [len(QuickFight(4, "dragoncry", size).party) for size in range(1, 7)] == [1, 2, 3, 4, 5, 6]
    assert QuickFight(4, "dragoncry").setup() == QuickFight(4, "dragoncry").setup()


@on_screen
async def test_a_quick_fight_is_fought_as_it_was_chosen(own_files):
    async with table(QuickFightScreen, home=home(strength="random")) as seat:
        await choose(seat, "Party")
        await seat.press("d")
        await choose(seat, "medusa")
        await seat.press("right", "escape")
        await choose(seat, "Enemies")
        await seat.press("d", "pagedown")
        await choose(seat, "kobold")
        await seat.press("escape", "o", "enter", "escape")
        await choose(seat, "Seed")
        await seat.press("4", "2", "7", "backspace", "enter")
        await choose(seat, "Fight!")
        fight = seat.screen.fight
        assert [one.creature for one in fight.setup.recruits] == ["medusa", "medusa", "kobold"]
        assert (fight.seed, fight.controls["foes"], fight.terms.options) == (42, "random", {"mud": True})
        await seat.press("Q")
        await choose(seat, "Ruleset")
        await choose(seat, "Fight!")
        assert "no sheet for wrestling" in seat.lines[-2]


@on_screen
async def test_the_bestiary_has_the_users_creatures_their_faults_and_what_is_unsupported(own_files):
    async with table(BestiaryScreen) as seat:
        await seat.press("end")
        await point_at(seat, "blob")
        assert "blob.toml" in words(seat)
        await point_at(seat, "medusa")
        assert "Unsupported Hates mirrors" in seat.text
        await seat.click(*seat.find("wrestling"))
        assert "no sheet for wrestling" in words(seat)


@on_screen
async def test_saves_are_resumed_watched_and_deleted_and_a_damaged_one_is_reported(own_files):
    with match.begin(home(), load_scenario("yard"), "sparring") as won:
        play_out(won)
    match.begin(Home.local(), load_scenario("yard"), "wrestling").close()
    (damaged := won.path.with_name("junk.jsonl")).write_text("junk")
    async with table(SavesScreen, hosted=True) as seat:
        await choose(seat, "junk.jsonl")
        assert words(seat).startswith("junk.jsonl is not a saved fight")
        await choose(seat, "unfinished")
        assert showing(seat) == "FightScreen"
        await seat.press("Q")
        await choose(seat, "victory")
        assert showing(seat) == "ViewerScreen"
        await seat.press("Q", "d", "escape")
        assert won.path.exists()
        await seat.press("d", "enter")
        assert (won.path.exists(), damaged.exists(), len(seat.screen.saves)) == (False, True, 2)


@on_screen
async def test_the_fight_that_a_run_waits_on_can_only_be_gone_on_with(world):
    gauntlet = Gauntlet(home())
    gauntlet.begin(run_at())
    gauntlet.enter().close()
    async with table(SavesScreen) as seat:
        for key in "dw":
            await seat.press(key)
            assert "waiting on this fight" in seat.lines[-3] + seat.lines[-2]
        await seat.press("enter")
        await fight_to_the_end(seat)
        await seat.press("enter")
        assert "Choose a reward" in seat.text
