from datetime import date

import pytest

from arena.campaign.gauntlet import Gauntlet
from arena.campaign.progress import progress_of
from arena.storage import Home
from arena.tui.screens.menus import resume as resuming
from arena.tui.screens.menus.gauntlet.screen import GauntletScreen
from tests.campaign.sparring import CAMP, ELITE, EVENT, LAST, TRADER, run_at
from tests.tui.menus.visiting import choose, fight_to_the_end, home, point_at, showing, words
from tests.tui.table import on_screen, table

pytestmark = pytest.mark.usefixtures("world")


def gate():
    return GauntletScreen(day=date(2031, 2, 3))


def stored():
    return Gauntlet(Home.local()).run


def begun(run):
    Gauntlet(home()).begin(run)
    return gate


@on_screen
async def test_a_run_begins_on_the_seed_of_the_day_and_its_second_attempt_on_another():
    async with table(gate, home=home(strength="greedy")) as seat:
        await choose(seat, "Set out!")
        assert (stored().seed, stored().day, stored().strength) == (20310203, "2031-02-03", "greedy")
        await choose(seat, "Give up")
        await seat.press("enter")
        assert "Gave up in act 1" in seat.text
        await choose(seat, "Another run")
        assert "sparring, daily" in seat.text
        await choose(seat, "Set out!")
        assert (stored().day, stored().over) == ("", False)


@on_screen
async def test_only_the_parties_and_levels_that_are_open_can_be_chosen():
    async with table(gate, home=home()) as seat:
        await point_at(seat, "Party")
        assert "To open the raiders: Beat three elites in one run." in words(seat)
        await seat.press("right", "down", "right")
        await choose(seat, "Set out!")
    assert ([hero.creature for hero in stored().party], stored().level, stored().day) == (
        ["knight", "archer", "cleric"],
        1,
        "",
    )


@on_screen
async def test_the_party_is_placed_by_keys_and_clicks_and_a_victory_leads_to_a_reward_and_the_route():
    async with table(begun(run_at())) as seat:
        await seat.press("enter", "right", "tab")
        left, top = seat.find("@K")
        await seat.click(left, top + 1)
        await seat.press("enter")
        figures = seat.screen.fight.frames[0].picture.figures
        assert (figures["knight"].square, figures["archer"].square) == ((3, 5), (3, 6))
        await fight_to_the_end(seat)
        await seat.press("enter")
        assert "Choose a reward" in seat.text
        while stored().choices:
            await seat.press("enter")
        assert "Which way?" in seat.text
        await choose(seat, "Trader")
    assert (stored().stop.kind, len(stored().visits[0].picks)) == ("trader", 1)


@on_screen
async def test_an_offer_shows_what_it_does_to_the_heros_numbers():
    async with table(begun(run_at(CAMP, wounds=20))) as seat:
        assert "Kestrel: health 40/60 → 60/60" in words(seat)
        await choose(seat, "Train")
        growth = words(seat)
        assert "health 60/60 → 6" in growth or "health 40/60 → 4" in growth or "moves 8 → 9" in growth


@on_screen
async def test_a_ware_that_is_too_dear_says_so_and_is_not_sold():
    async with table(begun(run_at(TRADER, gold=26))) as seat:
        await seat.press("enter")
        assert "it costs 50 gold, and you have 26" in words(seat)
        await choose(seat, "The surgeon")
    assert stored().gold == 1


@on_screen
async def test_a_gamble_shows_both_of_its_outcomes():
    async with table(begun(run_at(EVENT))) as seat:
        assert "55%: Choose a relic. 45%: Everyone loses 35% of full health." in words(seat)


@on_screen
async def test_the_last_victory_ends_in_a_morgue_and_opens_a_level():
    async with table(begun(run_at(LAST))) as seat:
        await seat.press("enter", "enter")
        await fight_to_the_end(seat)
        await seat.press("enter")
        assert "The gauntlet is yours" in seat.text
        assert "Now open: level 2" in seat.text
        assert "The route" in words(seat)
        await choose(seat, "Copy the record")
        (kept,) = Home.local().records.runs
        assert seat.app.clipboard == kept.text == "\n".join(seat.app.farewell)
        await choose(seat, "Another run")
        await choose(seat, "sparring, level 1")
        assert "1.1 fight: Goblin warband" in seat.text
        await seat.press("escape")
        await point_at(seat, "Level")
        await seat.press("right")
        await choose(seat, "Set out!")
    assert stored().level == 2
    assert (kept.cleared, list(kept.help)) == (kept.arenas, ["auto"])


@on_screen
async def test_a_new_player_can_choose_any_three_heroes():
    async with table(gate, home=home()) as seat:
        await point_at(seat, "Party")
        await seat.press("left", "enter", "d", "home", "enter", "down", "enter", "escape")
        assert "Choose 1 more" in seat.text
        await seat.press("end", "enter", "escape")
        await choose(seat, "Set out!")
    assert sorted(hero.creature for hero in stored().party) == ["archer", "bard", "knight"]


@on_screen
async def test_a_fight_shows_how_its_second_goal_stands():
    async with table(begun(run_at(ELITE))) as seat:
        await seat.press("enter", "enter")
        assert "not yet: smash the idol" in seat.text


@on_screen
async def test_after_a_defeat_the_review_of_the_last_fight_is_added_to_the_morgue():
    async with table(begun(run_at())) as seat:
        await seat.press("enter", "enter", "space", "C", "enter", "enter")
        assert "The run ends in act 1" in seat.text
    (path,) = (Home.local().folder / "morgue").glob("*.txt")
    assert "The costliest decision\n  " in path.read_text() == progress_of(Home.local()).history[0].morgue


@on_screen
async def test_a_reconnection_leads_into_the_runs_fight_and_from_it_to_the_run():
    begun(run_at())
    Gauntlet(Home.local()).enter().close()
    async with table(None, resume=True) as seat:
        assert showing(seat) == "FightScreen"
        await seat.press("Q")
        assert "Go on with the fight" in seat.text


@on_screen
async def test_a_fight_that_its_run_has_left_behind_is_only_practice():
    begun(run_at())
    gauntlet = Gauntlet(Home.local())
    with gauntlet.enter() as fight:
        gauntlet.advance(run_at(CAMP))
    async with table(lambda: resuming.screen_for(gauntlet.home, gauntlet.home.resume(fight.path))) as seat:
        assert seat.screen.fight.practice
        await fight_to_the_end(seat)
    assert stored() == run_at(CAMP)


@on_screen
async def test_an_unreadable_run_is_reported_without_the_hosts_folders_and_can_be_set_aside():
    (home().folder / "gauntlet.json").write_text("[")
    async with table(gate, hosted=True) as seat:
        assert words(seat).startswith("gauntlet.json is damaged")
        await seat.press("enter", "enter", "enter")
        assert "To the fight" in seat.text
