"""The menus as pictures, in a fixed world. After a change that is meant, run this with `--snapshot-update` and look."""

from datetime import date

import attrs
import pytest

from arena.campaign.gauntlet import Gauntlet
from arena.campaign.results import abandoned
from arena.engine.serial.codec import encode
from arena.scenario.listings import creature_listings
from arena.scenario.model.creature import roster
from arena.storage import Home
from arena.tui.app import ArenaApp
from arena.tui.screens.menus.bestiary import BestiaryScreen
from arena.tui.screens.menus.gauntlet.screen import GauntletScreen
from arena.tui.screens.menus.quick_fight import QuickFightScreen
from arena.tui.screens.menus.scenarios import ScenariosScreen
from arena.tui.screens.menus.settings import SettingsScreen
from tests.campaign.sparring import CAMP, ELITE, Arrows, run_at
from tests.tui.menus.visiting import home


@pytest.fixture(autouse=True)
def colour(monkeypatch, own_files):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("COLORTERM", "truecolor")


def bestiary():
    return BestiaryScreen([one for one in creature_listings() if one.name in ("knight", "goblin", "medusa")])


def quick_fight():
    screen = QuickFightScreen(5)
    sides = {"chosen_party": (roster()["knight"],), "chosen_enemies": (roster()["goblin"],) * 3}
    screen.choices = attrs.evolve(screen.choices, **sides)
    return screen


def gauntlet(stop=CAMP, ended=False):
    run = run_at(stop, wounds=25, maimed=True, relics=("Anvil",), carried=(encode(Arrows(4)),))
    Gauntlet(Home.local()).advance(abandoned(run, {"hint": 2}) if ended else run)
    return GauntletScreen(resume=True, day=date(2031, 2, 3))


def test_the_title_looks_as_it_did(snap_compare):
    assert snap_compare(ArenaApp(Home.local()))


@pytest.mark.parametrize(
    ("screen", "keys", "size", "settings"),
    [
        pytest.param(ScenariosScreen, ["down"], (80, 24), {}, id="scenarios"),
        pytest.param(quick_fight, [], (80, 24), {}, id="quick-fight"),
        pytest.param(bestiary, ["end"], (80, 24), {"theme": "light"}, id="bestiary-light"),
        pytest.param(SettingsScreen, [], (80, 24), {"theme": "colour-blind"}, id="settings"),
        pytest.param(gauntlet, [], (80, 24), {}, id="camp"),
        pytest.param(gauntlet, ["enter"], (80, 24), {}, id="route"),
        pytest.param(lambda: gauntlet(ELITE), ["enter"], (80, 24), {}, id="placement"),
        pytest.param(gauntlet, ["enter"], (40, 20), {"ascii": True}, id="route-phone-ascii"),
        pytest.param(lambda: gauntlet(ended=True), [], (80, 24), {}, id="record"),
    ],
)
def test_a_menu_looks_as_it_did(snap_compare, screen, keys, size, settings):
    assert snap_compare(ArenaApp(home(**settings), opening=screen), press=keys, terminal_size=size)
