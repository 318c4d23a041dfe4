from pathlib import Path

import pytest

import arena
from arena.cli import main
from arena.scenario.paths import shipped_scenarios
from arena.storage.home import Home
from tests.scenario.importers.maps import TWO_ROOMS

TESTS = Path(__file__).parents[1]
FILES = {
    "a saved fight": TESTS / "storage/format1/stride.jsonl",
    "an exported position": TESTS / "storage/format1/position-1.json",
    "a file of settings": TESTS / "storage/format1/settings.json",
    "a file of records": TESTS / "storage/format1/records.json",
    "a gauntlet run": TESTS / "campaign/format1/stride.json",
    "a scenario or a creature": shipped_scenarios() / "duel.toml",
}
COMMANDS = {
    "replay": "a saved fight",
    "resume": "a saved fight",
    "sim": "a scenario or a creature",
    "check": "a scenario or a creature",
    "import": "a list of SRD monsters",
}


@pytest.fixture(params=FILES)
def given(request, tmp_path):
    path = tmp_path / f"mine{FILES[request.param].suffix}"
    path.write_bytes(FILES[request.param].read_bytes())
    return path, request.param


def test_each_command_says_what_a_file_of_another_kind_is(given, capsys):
    path, kind = given
    for command, wanted in COMMANDS.items():
        if wanted != kind:
            assert main([command, str(path)]) == 2
            assert f"{path} is {kind}, not {wanted}" in "".join(capsys.readouterr())


def test_load_position_opens_a_position_and_says_what_any_other_file_is(given):
    path, kind = given
    if kind == "an exported position":
        assert not arena.load_position(path).over
    else:
        with pytest.raises(arena.ArenaError, match=f"is {kind}, not an exported position"):
            arena.load_position(path)


def test_a_save_in_place_of_the_settings_is_named():
    home = Home.local()
    home.folder.mkdir(parents=True)
    (home.folder / "settings.json").write_bytes(FILES["a saved fight"].read_bytes())
    assert home.settings
    assert "is a saved fight, not a file of settings" in " ".join(home.problems)


@pytest.mark.parametrize("command", ["check", "sim"])
def test_a_map_given_as_a_scenario_is_pointed_to_import(tmp_path, capsys, command):
    (tmp_path / "inn.dd2vtt").write_bytes(TWO_ROOMS)
    assert main([command, str(tmp_path / "inn.dd2vtt")]) == 2 and "arena import" in capsys.readouterr().err
