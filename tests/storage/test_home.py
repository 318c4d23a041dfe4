import os

import attrs
import pytest

from arena.engine.errors import ArenaError
from arena.storage import Home, InUse, Meta, Records, RunRecord, ScenarioResult, Settings
from tests.storage.fights import SETUP, disk_full_at, play, rewrite


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "player")


def fought(home, commands=10_000, age=0, **keywords):
    with home.begin(SETUP, 1, **keywords) as fight:
        play(fight, commands)
    os.utime(fight.path, (1000 - age, 1000 - age))
    return fight


def test_the_local_home_follows_the_environment(tmp_path):
    assert (Home.local().folder, Home.local().saves) == (tmp_path / "home", tmp_path / "saves")


def test_a_fights_name_cannot_steer_its_file(home):
    setup = attrs.evolve(SETUP, terms=attrs.evolve(SETUP.terms, name="../../\x1b[1m 漢/x" * 50))
    with home.begin(setup, 1) as one, home.begin(setup, 1) as other:
        assert one.path.parent == other.path.parent == home.saves
        assert one.path != other.path


def test_bad_files_are_listed_with_their_fault_and_do_not_hide_the_latest_good_fight(home):
    fought(home, 2, age=6)
    wanted, torn = fought(home, 30, age=5), fought(home, 9, age=4)
    finished, newer = fought(home, age=3), fought(home, 1)
    rewrite(newer.path, 0, lambda header: header.update(format=7))
    rewrite(torn.path, 4, dict.clear)
    os.utime(torn.path, (996, 996))
    listed = list(home.list_saves())
    assert [one.unfinished for one in listed] == [False, False, True, True, True]
    assert (listed[1].outcome, listed[3].round) == (finished.outcome, wanted.picture.round)
    fight, skipped = home.resume_latest()
    fight.close()
    assert fight.path == wanted.path
    assert ["newer version" in skipped[0], "damaged at line 5" in skipped[1]] == [True, True]


def test_a_home_with_nothing_in_it_has_nothing_to_resume(home):
    assert (home.latest_unfinished(), home.resume_latest()) == (None, (None, []))
    assert (home.settings, home.records, home.problems) == (Settings(), Records(), [])


def test_a_full_home_refuses_a_new_fight_until_one_is_deleted(home):
    old = fought(home)
    home.quota = home.used()
    with pytest.raises(ArenaError, match="delete some"):
        home.begin(SETUP, 1)
    home.delete(old.path)
    with home.begin(SETUP, 1) as fight, pytest.raises(InUse):
        home.delete(fight.path)


def test_two_games_keep_each_others_settings(home):
    other = Home(home.folder)
    home.change_settings(theme="light", keys={"undo": ("u", "backspace")})
    other.change_settings(cards_seen=("srd5",))
    assert home.settings == Settings(theme="light", keys={"undo": ("u", "backspace")}, cards_seen=("srd5",))


@pytest.mark.parametrize("content", ["{", '{"arena": "settings", "format": 2}', "[" * 99_999, '{"format": 1}'])
def test_unreadable_settings_are_reported_and_never_written_over(home, content):
    home.folder.mkdir()
    (home.folder / "settings.json").write_text(content)
    assert home.settings == Settings()
    home.change_settings(ascii=True)
    assert home.settings.ascii
    assert home.unlocated(home.problems[0]).startswith("settings.json is ")
    assert (home.folder / "settings.json").read_text() == content


def test_a_full_disk_keeps_the_old_settings_whole_and_the_new_for_later(home):
    home.change_settings(theme="light")
    with disk_full_at(10):
        home.change_settings(ascii=True)
    assert "cannot be saved" in home.problems[0]
    assert Home(home.folder).settings == Settings(theme="light")
    home.change_settings(tutorial_done=True)
    assert (Home(home.folder).settings, home.problems) == (Settings("light", True, tutorial_done=True), [])


def test_a_result_states_the_enemy_and_the_help_taken(home):
    with home.begin(SETUP, 1, meta=Meta("ford")) as fight:
        fight.take_help("hint")
        assert home.record(fight) is None
        fight.concede("blue", "gives up")
    result = Home(home.folder).records.best("ford", "standin")
    assert (result.verdict, result.strength, result.help, result.losses) == ("victory", "random", {"hint": 1}, 0)
    assert home.record(fight) == result
    with home.begin(SETUP, 1, meta=Meta("ford")) as worse:
        worse.concede("red", "gives up")
    assert home.record(worse) is None


def test_the_fight_that_was_opened_last_is_the_one_left_open(home):
    older, _ = fought(home, 1, age=9), fought(home, 1)
    assert home.left_open() is None
    with home.resume(older.path):
        assert home.left_open().path == older.path


@pytest.mark.parametrize(
    "keywords",
    [
        {"meta": Meta("ford", practice=True)},
        {"meta": Meta("ford", run="one")},
        {"meta": Meta()},
        {"meta": Meta("ford"), "controls": {"red": "greedy"}},
        {"meta": Meta("ford"), "controls": {"blue": "player"}},
    ],
)
def test_only_a_real_fight_against_an_ai_is_recorded(home, keywords):
    with home.begin(SETUP, 1, **keywords) as fight:
        fight.concede("blue", "gives up")
    assert (home.record(fight), home.records) == (None, Records())


def test_a_better_result_replaces_a_worse_and_never_the_reverse():
    ladder = [ScenarioResult("ford", "srd5", "defeat", 3, 4, "search")]
    for change in [
        {"rounds": 9},
        {"verdict": "victory", "strength": "greedy", "help": {"hint": 1}},
        {"strength": "tactician:cautious"},
        {"help": {}},
        {"losses": 0},
        {"rounds": 5},
    ]:
        ladder.append(attrs.evolve(ladder[-1], **change))
        for first, second in [ladder[-2:], ladder[:-3:-1]]:
            assert Records().with_result(first).with_result(second).results == (ladder[-1],)


def test_runs_are_kept_once_each_and_best_first(home):
    for run in [RunRecord("a", "srd5", 1, 3), RunRecord("b", "srd5", 2, 10), RunRecord("a", "srd5", 1, 3)]:
        home.record_run(run)
    assert [run.id for run in Home(home.folder).records.runs] == ["b", "a"]


def test_a_slip_in_settings_edited_by_hand_is_reported_with_its_line(tmp_path):
    (tmp_path / "settings.json").write_text('{\n "arena": "settings",\n "format": 1,\n "theme": light\n}')
    home = Home(tmp_path)
    assert home.settings == Settings() and "from line 4" in home.problems[0]
