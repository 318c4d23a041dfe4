from random import Random

import pytest

from arena.storage import Home
from arena.tui.input_modes.tutor import LESSONS, TEXTS, Tutor
from arena.tui.keys import Keymap
from arena.tui.render.lines import text_of, wrap
from arena.tui.screens.menus.tutorial import TutorialScreen
from tests.tui.menus.visiting import choose, fight_to_the_end, home, showing
from tests.tui.table import on_screen, table


def tutor_says(seat):
    return seat.screen.banner()


async def obey(seat):
    """Press the first key that the tutor names, or step if it names none; put away any page that opens."""
    verb = next((span.link for span in tutor_says(seat) if span.link), "east")
    await seat.press(seat.app.keymap.keys[verb][0])
    if showing(seat) not in ("FightScreen", "EndingScreen"):
        await seat.press("escape")


async def obey_to_the_end(seat):
    for _ in range(150):
        if showing(seat) == "EndingScreen":
            return
        await obey(seat)
    raise AssertionError(f"the tutorial is stuck:\n{seat.text}")


@on_screen
async def test_doing_as_told_learns_every_lesson_in_order_and_wins():
    async with table(None, home=home(cards_seen=(), keys={"undo": ("f5",)})) as seat:
        await choose(seat, "Tutorial")
        tutor = seat.screen.coach
        await obey_to_the_end(seat)
        assert tutor.learnt[:5] == list(LESSONS)[:5]
        assert len(tutor.learnt) == len(LESSONS)
        assert "Victory" in seat.text
        await seat.press("enter")
        assert "[f5] takes a step back" in seat.text
        await seat.press("enter")
        assert "▸ Scenarios" in seat.text
    assert Home.local().settings.tutorial_done
    assert list(Home.local().list_saves()) == []


@pytest.mark.parametrize("seed", range(2))
@on_screen
async def test_after_any_mischief_doing_as_told_still_reaches_the_end(seed):
    chance = Random(seed)
    async with table(TutorialScreen, home=home()) as seat:
        for _ in range(15):
            if showing(seat) == "FightScreen":
                await seat.press(chance.choice([*"hjklyubnLxsdw", "space", "enter", "enter", "tab", "backspace"]))
        await obey_to_the_end(seat)


@on_screen
async def test_the_goblins_wait_until_they_are_attacked():
    async with table(TutorialScreen, home=home()) as seat:
        squares = dict(seat.screen.fight.battle.squares)
        await seat.press(*["space"] * 4)
        assert (seat.screen.fight.battle.round, seat.screen.fight.battle.squares) == (3, squares)
        assert "Take a step" in text_of(tutor_says(seat))
        await fight_to_the_end(seat)


@on_screen
async def test_leaving_midway_goes_back_to_the_title_with_the_tutorial_still_to_do():
    async with table(None) as seat:
        await seat.press("enter", "Q")
        assert "▸ Tutorial  start here" in seat.text


def test_all_that_the_tutor_says_fits_the_narrowest_screen():
    texts = [*(one["text"] for one in LESSONS.values()), *TEXTS["modes"].values()]
    texts += [text for text in TEXTS.values() if isinstance(text, str)]
    tutor = Tutor(Keymap())
    assert [text for text in texts if len(wrap(tutor._banner("Lesson 1/8", text), 40)) > 3] == []
