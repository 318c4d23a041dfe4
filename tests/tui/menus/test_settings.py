import pytest

from arena.engine.errors import ArenaError
from arena.storage import Home
from arena.tui.keys import Keymap
from arena.tui.screens.menus.key_bindings import KeyBindingsScreen, restored, with_key
from arena.tui.screens.menus.settings import SettingsScreen
from tests.tui.menus.visiting import choose, point_at
from tests.tui.table import on_screen, table


@on_screen
async def test_settings_apply_at_once_and_last():
    async with table(SettingsScreen) as seat:
        await seat.click(*seat.find(" ▸ │"))
        assert seat.app.palette.name == "light"
        assert not seat.shown.isascii()
        await choose(seat, "Plain ASCII")
        assert seat.shown.isascii()
        await seat.press("down", "left", "down", "right", "right")
    kept = Home.local().settings
    assert (kept.theme, kept.ascii, kept.animation, kept.strength) == ("light", True, "fast", "greedy")


@on_screen
async def test_a_setting_that_cannot_be_kept_says_so_and_still_applies(tmp_path):
    (tmp_path / "file").write_text("")
    async with table(SettingsScreen, home=Home(tmp_path / "file" / "home"), hosted=True) as seat:
        await seat.press("right")
        assert "settings.json cannot be saved" in seat.text
        assert seat.app.palette.name == "light"


@on_screen
async def test_a_key_is_rebound_at_once_and_a_conflict_is_refused():
    async with table(KeyBindingsScreen) as seat:
        await point_at(seat, "Undo")
        await seat.press("enter", "k")
        assert 'taken by "north"' in seat.text
        await seat.press("enter", "escape", "enter", "f5")
        assert seat.app.keymap.verb("f5", "fight") == "undo"
        assert Home.local().settings.keys == {"undo": ("f5", "backspace", "-")}
        await seat.press("end", "enter", "enter")
        assert Home.local().settings.keys == {}


def test_a_key_can_be_moved_from_one_command_to_another_and_back():
    rebound = with_key(with_key({}, "end", "e"), "undo", "e")
    assert Keymap(rebound).verb("e", "fight") == "undo"
    with pytest.raises(ArenaError, match='taken by "undo"'):
        restored(rebound, "end")
    assert restored(with_key(rebound, "undo", "e"), "end") == {}


def test_commands_that_are_never_heard_together_may_share_a_key():
    assert Keymap(with_key({}, "undo", "v")).verb("v", "viewer") == "eyes"


@pytest.mark.parametrize(("verb", "key", "told"), [("look", "x", "only one"), ("look", "ctrl+c", "cannot be rebound")])
def test_no_command_is_left_without_a_key_and_none_takes_ctrl_c(verb, key, told):
    with pytest.raises(ArenaError, match=told):
        with_key({}, verb, key)
