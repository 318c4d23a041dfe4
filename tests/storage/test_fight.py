import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from arena.ai.player import Choice, Weighed
from arena.engine.actions.slots import Command
from arena.engine.errors import ArenaError, IllegalCommand
from arena.engine.serial.snapshot import snapshot
from arena.engine.turns.start import start
from arena.storage import Fight, InUse, Replay, UnreadableFile
from arena.testing.stage import setup_from
from tests.standin import STANDIN
from tests.storage.fights import SETUP, WALK, begin, disk_full_at, play, rewrite, saved, step, walking

AIS = {"red": "random", "blue": "random"}

AMBUSH = setup_from("@..a", STANDIN, {"hero": {"knows": ["ready"]}, "a": {}}, teams=SETUP.terms.teams)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "fight.jsonl"


@pytest.mark.parametrize("controls", [{}, AIS], ids=["person", "ais"])
def test_a_file_cut_at_any_command_resumes_at_that_decision(path, controls):
    with Fight.begin(AMBUSH, 1, controls, path=path) as fight:
        moments = [(path.stat().st_size, snapshot(fight.battle), False)]
        while not fight.over and (len(moments) < 40 or not any(reaction for *_, reaction in moments)):
            ready = fight.decision.offer("ready")
            fight.apply(ready.command()) if ready and not ready.blocked else step(fight)
            moments.append((path.stat().st_size, snapshot(fight.battle), not fight.over and fight.decision.reaction))
    assert any(reaction for *_, reaction in moments)
    content = path.read_bytes()
    for number, (size, battle, _) in enumerate(moments):
        path.write_bytes(content[: size + number % 3 * 20])
        with Fight.resume(path) as resumed:
            assert snapshot(resumed.battle) == battle
            assert resumed.history == fight.history[: number + 1]


def test_a_fight_resumed_after_a_torn_line_ends_in_the_same_file_as_one_never_stopped(path, tmp_path):
    saved(tmp_path / "whole")
    whole = (tmp_path / "whole").read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    assert not path.read_bytes().endswith(b"\n")
    with Fight.resume(path) as fight:
        play(fight)
    assert path.read_bytes() == whole


def test_a_killed_game_frees_its_lock_and_loses_nothing(path, tmp_path):
    script = "import os, sys, pathlib; from tests.storage.fights import *; fight = begin(pathlib.Path(sys.argv[1]))"
    killed = subprocess.run(
        [sys.executable, "-c", f"{script}; play(fight, 17); os.kill(os.getpid(), 9)", path],
        cwd=Path(__file__).parents[2],
    )
    assert killed.returncode == -signal.SIGKILL
    with Fight.resume(path) as fight:
        assert snapshot(fight.battle) == snapshot(saved(None, 17).battle)


def test_two_games_cannot_share_a_save_by_any_name(path, tmp_path):
    (tmp_path / "link").symlink_to(path)
    with begin(path):
        for name in (path, tmp_path / "link"):
            with pytest.raises(InUse, match="open in another game"):
                Fight.resume(name)
    Fight.resume(path).close()
    assert sorted(one.name for one in tmp_path.iterdir()) == ["fight.jsonl", "link"]


def test_a_new_fight_never_replaces_a_file(path):
    path.write_text("precious")
    with pytest.raises(ArenaError, match="already exists"):
        begin(path)
    assert path.read_text() == "precious"


def test_an_illegal_command_writes_nothing(path):
    with begin(path) as fight:
        before = path.read_bytes()
        with pytest.raises(IllegalCommand):
            fight.apply(Command("fly"))
        assert (path.read_bytes(), len(fight.frames)) == (before, 1)


def test_a_fault_in_the_rules_leaves_the_fight_at_its_decision(path, monkeypatch):
    with begin(path) as fight:
        before = snapshot(fight.battle)
        monkeypatch.setattr("arena.engine.turns.loop.advance", lambda battle: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            step(fight)
        assert snapshot(fight.battle) == before


def test_undo_is_appended_and_works_after_a_resume(path):
    with walking(path) as fight:
        before = snapshot(fight.battle)
        assert not fight.can_undo
        fight.apply(Command("move", "", ((1, 0),)))
        fight.apply(Command("move", "", ((2, 0),)))
        written = path.read_bytes()
        assert fight.undo().picture.figures["hero"].square == (1, 0)
    assert path.read_bytes().startswith(written)
    with Fight.resume(path) as fight:
        fight.undo()
        assert snapshot(fight.battle) == before
        with pytest.raises(ArenaError, match="can be taken back"):
            fight.undo()
        play(fight, 40)
    assert Replay.open(path).verify() is None


def test_the_end_of_a_turn_cannot_be_undone(path):
    with walking(path) as fight:
        fight.apply(fight.decision.default)
        assert not fight.can_undo


def test_notes_and_help_outlast_undo_and_resume(path):
    with walking(path) as fight:
        fight.apply(Command("move", "", ((1, 0),)))
        fight.note("shield", "always")
        fight.take_help("hint")
        fight.take_help("hint")
        fight.undo()
    with Fight.resume(path) as fight:
        assert (fight.notes["shield"], fight.help_taken) == ("always", {"hint": 2})


def test_a_full_disk_is_told_and_caught_up_with(path, tmp_path):
    saved(tmp_path / "whole", 30)
    with begin(path) as fight:
        play(fight, 5)
        with disk_full_at(path.stat().st_size + 700):
            play(fight, 20)
            assert "not being saved" in fight.problem
            assert 5 < len(Replay.open(path).frames) < 20
        play(fight, 5)
        assert fight.problem is None
    assert path.read_bytes() == (tmp_path / "whole").read_bytes()


def test_a_fight_begun_where_nothing_can_be_written_is_saved_once_it_can(tmp_path):
    (tmp_path / "folder").write_text("in the way")
    path = tmp_path / "folder" / "fight.jsonl"
    with begin(path) as fight:
        play(fight, 5)
        assert "not being saved" in fight.problem
        (tmp_path / "folder").unlink()
        fight.flush()
        assert fight.problem is None
    assert len(Replay.open(path).frames) == 6


def test_a_save_deleted_midway_is_written_again(path):
    with begin(path) as fight:
        path.unlink()
        play(fight, 3)
    assert len(Replay.open(path).frames) == 4


def test_a_save_that_something_else_changed_is_not_written_to(path):
    with begin(path) as fight:
        path.write_text("mine now")
        step(fight)
        assert "something else" in fight.problem
    assert path.read_text() == "mine now"


def test_a_save_stops_growing_while_it_can_still_be_opened(path):
    with begin(path, room=20_000) as fight:
        play(fight)
        assert "share of the disk" in fight.problem
    assert path.stat().st_size <= 20_000
    assert len(Replay.open(path).frames) > 10


def test_a_fight_with_no_file_plays_the_same(path):
    assert list(saved(None).frames) == list(saved(path).frames)


def test_resuming_under_changed_rules_goes_back_to_where_they_agree(path):
    with begin(path) as fight:
        while len(fight.frames) < 5 or fight.frames.state(len(fight.frames) - 1).snapshot_frame > len(fight.frames) - 3:
            step(fight)
    rewrite(path, -1, lambda line: line.update(command=["renamed", ""]))
    with Fight.resume(path) as resumed:
        assert snapshot(resumed.battle) == snapshot(saved(None, len(fight.frames) - 2).battle)
        step(resumed)
    assert list(Replay.open(path).frames) == list(fight.frames)


def test_a_command_that_runs_but_ends_otherwise_is_rolled_back_on_resuming(path):
    with begin(path) as fight:
        while fight.frames.state(len(fight.frames) - 1).snapshot_frame > len(fight.frames) - 3 or not (
            fight.frames[-1].entries
        ):
            step(fight)
    rewrite(path, -1, lambda line: line.update(events=[]))
    before = saved(None, len(fight.frames) - 2)
    with Fight.resume(path) as resumed:
        assert snapshot(resumed.battle) == snapshot(before.battle) != snapshot(fight.battle)
        assert list(resumed.frames) == list(before.frames)
    assert list(Replay.open(path).frames) == list(before.frames)


def test_changing_who_plays_a_team_is_kept_and_makes_it_practice(path):
    saved(path, 3)
    with Fight.resume(path, {"blue": "random"}) as fight:
        assert not fight.practice
    with pytest.raises(ArenaError, match="did you mean 'blue'"):
        Fight.resume(path, {"blu": "greedy"})
    Fight.resume(path, {"blue": "greedy"}).close()
    replay = Replay.open(path)
    assert (replay.controls, replay.practice) == ({"red": "player", "blue": "greedy"}, True)


def test_a_bots_name_in_a_save_is_only_a_label(path, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    controls = {"red": f"{bot}:Bot", "blue": f"exec:{sys.executable} {bot}"}
    saved(path, 9, controls=controls)
    with Fight.resume(path) as fight:
        assert fight.controls == controls
    assert Replay.open(path).verify() is None
    assert not (tmp_path / "ran").exists()


def test_an_ais_reasons_are_kept_as_strict_json(path):
    with begin(path) as fight:
        command = fight.decision.default
        options = [Weighed("wait", 1.23456, {"safety": 1.0}, (1, 2)), Weighed("never", float("-inf"))]
        fight.apply(command, Choice(command, options, "why not"))
    json.loads(path.read_text().splitlines()[-1], parse_constant=pytest.fail)
    kept = [Weighed("wait", 1.235, {"safety": 1.0}, (1, 2)), Weighed("never", -1e12)]
    assert Replay.open(path).frames[1].choice == Choice(command, kept, "why not")


def test_a_concession_is_replayed_and_verified(path):
    with begin(path) as fight:
        play(fight, 4)
        fight.concede("blue", "its bot crashed")
    replay = Replay.open(path)
    assert (replay.outcome.winner, replay.verify()) == ("red", None)


def test_a_snapshot_of_another_position_is_damage(path):
    saved(path, 0)
    rewrite(path, 1, lambda line: line.update(battle=[snapshot(start(WALK, 1))]))
    with pytest.raises(UnreadableFile, match="another position"):
        Fight.resume(path)


def test_a_step_is_far_smaller_than_a_snapshot(path):
    fight = saved(path)
    assert path.stat().st_size / len(fight.frames) < len(json.dumps(snapshot(start(SETUP, 1)))) / 3
