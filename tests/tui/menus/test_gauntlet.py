from datetime import date

import attrs
import pytest

from arena.campaign.gauntlet import Gauntlet
from arena.storage import Home
from arena.tui.screens.menus import resume as resuming
from arena.tui.screens.menus.gauntlet.screen import GauntletScreen
from tests.campaign.sparring import run_after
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
        assert "Gave up at arena 1" in seat.text
        await choose(seat, "Another run")
        assert "sparring, daily" in seat.text
        await choose(seat, "Set out!")
        assert (stored().day, stored().over) == ("", False)


@on_screen
async def test_a_chosen_party_is_three_heroes_and_is_not_the_days():
    async with table(gate, home=home()) as seat:
        await choose(seat, "Party")
        await seat.press("d", "home", "enter", "down", "enter", "escape")
        assert "Choose 1 more" in seat.text
        await seat.press("end", "enter", "up", "enter")
        assert "room for only 3" in seat.text
        await seat.press("escape")
        await choose(seat, "Set out!")
    assert (sorted(hero.creature for hero in stored().party), stored().day) == (["archer", "bard", "knight"], "")


@on_screen
async def test_after_a_victory_the_next_enemies_are_shown_and_gear_is_handed_out():
    async with table(begun(run_after())) as seat:
        await choose(seat, "Enter arena 1")
        await fight_to_the_end(seat)
        await seat.press("enter")
        assert "Next: orc, 2 wolf" in seat.text
        await choose(seat, "Gear")
        await seat.press("enter", "escape", "escape")
        assert stored().choosing
        await seat.press("enter", "enter", "enter", "enter")
        assert "▸ Enter arena 2" in seat.text
    assert [len(hero.gear) for hero in stored().party] == [1, 1, 1]


@pytest.mark.parametrize(("label", "boon"), [("Rest", "rest"), ("Training", "training"), ("Recruit", "recruit")])
@on_screen
async def test_each_choice_takes_a_second_key_and_is_kept(label, boon):
    async with table(begun(run_after(3, wounds=9, experience=5))) as seat:
        await choose(seat, label)
        assert stored().choosing
        await seat.press("enter")
        assert "Enter arena 4" in seat.text
    assert stored().bouts[-1].boon == boon


@on_screen
async def test_a_choice_that_is_closed_says_why_and_the_dead_are_named():
    async with table(begun(run_after(1, died=1))) as seat:
        await point_at(seat, "Training")
        assert "nobody has the experience" in words(seat)
        assert "Kestrel died in the last arena" in seat.text


@on_screen
async def test_the_last_victory_ends_in_a_record_that_is_kept_and_can_be_copied():
    async with table(begun(run_after(9))) as seat:
        await choose(seat, "Rest")
        await seat.press("enter", "enter")
        await fight_to_the_end(seat)
        await seat.press("enter")
        assert "The gauntlet is yours" in seat.text
        await seat.press("enter", "enter")
        (kept,) = Home.local().records.runs
        assert seat.app.clipboard == kept.text == "\n".join(seat.app.farewell)
    assert (kept.cleared, list(kept.help)) == (10, ["auto"])


@on_screen
async def test_a_reconnection_leads_into_the_runs_fight_and_from_it_to_the_camp():
    begun(run_after())
    Gauntlet(Home.local()).enter().close()
    async with table(None, resume=True) as seat:
        assert showing(seat) == "FightScreen"
        await seat.press("Q")
        assert "Go on with the fight" in seat.text


@on_screen
async def test_a_fight_that_its_run_has_left_behind_is_only_practice():
    begun(run_after())
    gauntlet = Gauntlet(Home.local())
    with gauntlet.enter() as fight:
        gauntlet.advance(attrs.evolve(run_after(1), save=""))
    async with table(lambda: resuming.screen_for(gauntlet.home, gauntlet.home.resume(fight.path))) as seat:
        assert seat.screen.fight.practice
        await fight_to_the_end(seat)
    assert stored().cleared == 1


@on_screen
async def test_an_unreadable_run_is_reported_without_the_hosts_folders_and_can_be_set_aside():
    (home().folder / "gauntlet.json").write_text("[")
    async with table(gate, hosted=True) as seat:
        assert words(seat).startswith("gauntlet.json is damaged")
        await seat.press("enter", "enter", "enter")
        assert "Enter arena 1" in seat.text
