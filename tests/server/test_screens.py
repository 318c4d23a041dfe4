import asyncio
import re
import webbrowser

import pytest

from arena.server.app import HostedApp
from arena.server.limits import Limits
from arena.server.login import Login
from arena.server.player_lock import PlayerLock
from arena.server.players import Players, Profile
from arena.server.presence import leaders
from arena.storage import RunRecord
from arena.tui.screens.viewer import ViewerScreen
from tests.server.visitors import skirmish


@pytest.fixture
def players(tmp_path):
    return Players(tmp_path / "data")


def text_of(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def opened(players, entry, script, key="me", size=(80, 24)):
    """Runs a script on the screen that a title entry opens."""
    app = HostedApp(Login(players.data, Limits(), players.of_key(key), Profile(key), key))

    async def run():
        async with app.run_test(size=size) as pilot:
            await app.push_screen(next(one for one in app.entries if one.label == entry).screen())
            await pilot.pause()
            return await script(app, pilot)

    return app, asyncio.run(run())


@pytest.mark.parametrize("size", [(80, 24), (40, 20)])
def test_the_lobby_lists_those_in_a_fight_and_watches_through_their_eyes(players, size):
    ada, gone = players.of_key("ada"), players.of_key("gone")
    seat = PlayerLock(players, ada, Profile("[/bold]ada"))
    seat.acquire()
    players.profile(gone).write(Profile("gone"))

    async def watch(app, pilot):
        assert "[/bold]ada" in text_of(app)
        assert "gone" not in text_of(app)
        await pilot.press("enter")
        assert isinstance(app.screen, ViewerScreen)
        fight.apply(fight.decision.default)
        written = fight.path.read_bytes()
        await pilot.press("v", "o", "z", "e")
        async with asyncio.timeout(30):
            while len(app.screen.source.frames) < 2:
                await pilot.pause(0.05)
        assert (app.screen.picture.viewer, fight.path.read_bytes()) == ("red", written)
        assert not list(app.home.list_saves())

    with players.home(ada).begin(skirmish(), 1) as fight, players.home(gone).begin(skirmish(), 1):
        opened(players, "Lobby", watch, size=size)


def test_the_table_has_each_players_best_run_under_each_ruleset(players):
    runs = {"[red]ada": [("srd5", 4), ("srd5", 9), ("stride", 2)], "bo": [("srd5", 10)]}
    for name, results in runs.items():
        players.profile(players.of_key(name)).write(Profile(name))
        for index, (ruleset, cleared) in enumerate(results):
            players.home(players.of_key(name)).record_run(RunRecord(str(index), ruleset, 77, cleared))
    players.home(players.of_key("damaged")).document("records", RunRecord).write(RunRecord("", "", 0, 0))
    assert [(one.name, one.run.cleared) for one in leaders(players)] == [("bo", 10), ("[red]ada", 9), ("[red]ada", 2)]

    async def read(app, pilot):
        assert "[red]ada" in text_of(app)
        assert "srd5  9/10" in text_of(app)
        assert "77" in text_of(app)

    opened(players, "Best runs", read)


def test_a_code_shown_to_one_key_and_typed_by_another_makes_them_one_player(players):
    async def offer(app, pilot):
        await pilot.press("enter")
        return re.search(r"\w{4}-\w{4}-\w{4}", text_of(app))[0]

    async def enter(app, pilot):
        await pilot.press("down", "enter", *code.replace("-", ""), "enter")

    _, code = opened(players, "Account", offer, "laptop")
    phone, _ = opened(players, "Account", enter, "phone")
    assert phone.next_login.player == players.of_key("phone") == players.of_key("laptop")


def test_finished_fights_are_deleted_only_when_asked_twice(players):
    home = players.home(players.of_key("me"))
    with home.begin(skirmish(), 1) as finished, home.begin(skirmish(), 1) as unfinished:
        finished.concede("blue", "gives up")

    async def delete(app, pilot):
        await pilot.press("down", "down", "enter")
        assert finished.path.exists()
        await pilot.press("enter")

    opened(players, "Account", delete)
    assert (finished.path.exists(), unfinished.path.exists()) == (False, True)


def test_nothing_in_the_app_reaches_the_host(players, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", pytest.fail)

    async def try_keys(app, pilot):
        screen = app.screen
        await pilot.press("ctrl+p", "ctrl+z", "ctrl+s")
        app.open_url("about:blank")
        assert app.screen is screen

    opened(players, "Lobby", try_keys)
