import random
import re

import pytest

from arena.engine.actions.slots import Command
from arena.engine.errors import ArenaError
from arena.engine.serial.snapshot import snapshot
from arena.storage import Divergence, Fight, Meta, Replay
from tests.storage.fights import begin, play, rewrite, saved, walking


@pytest.fixture
def path(tmp_path):
    return tmp_path / "fight.jsonl"


def test_frames_come_back_in_any_order_without_running_the_rules(path, monkeypatch):
    with begin(path) as fight:
        frames = [fight.frames[0], *play(fight)]
    monkeypatch.delattr("arena.engine.state.battle.Battle.__init__")
    replay = Replay.open(path)
    assert len(frames) > 64
    for index in [*reversed(range(len(frames))), *random.Random(1).sample(range(len(frames)), 30)]:
        assert replay.frames[index] == frames[index]


def test_a_round_is_found_by_its_first_frame(path):
    saved(path)
    frames = Replay.open(path).frames
    index = frames.start_of_round(3)
    assert (frames[index - 1].picture.round, frames[index].picture.round) == (2, 3)
    assert frames.start_of_round(999) == len(frames) - 1


def test_a_follower_takes_only_whole_lines(path, tmp_path):
    fight = saved(tmp_path / "whole", 20)
    whole = fight.path.read_bytes()
    path.write_bytes(whole[:-900])
    replay = Replay.open(path)
    assert not replay.follow()
    path.write_bytes(whole[:-1])
    assert replay.follow()
    assert len(replay.frames) == 20
    path.write_bytes(whole)
    assert replay.follow()
    assert list(replay.frames) == list(fight.frames)


def test_a_follower_sees_an_undo(path):
    with walking(path) as fight:
        fight.apply(Command("move", "", ((1, 0),)))
        replay = Replay.open(path)
        fight.undo()
        fight.apply(Command("move", "", ((2, 0),)))
        assert replay.follow()
        assert (replay.rewinds, list(replay.frames)) == (1, list(fight.frames))


def test_verifying_names_the_first_command_that_differs(path):
    fight = saved(path)
    assert Replay.open(path).verify() is None
    index = next(one.index for one in fight.frames if any(hasattr(entry.event, "hit") for entry in one.entries))
    rewrite(path, index + 1, lambda line: next(one for one in line["events"] if "hit" in one).update(damage=99))
    replay = Replay.open(path)
    assert replay.verify().index == index
    assert replay.battle_at(index - 1).round == fight.frames[index - 1].picture.round
    with pytest.raises(Divergence, match=f"at command {index} "):
        Fight.take_over(replay, index + 1, {})


def test_another_seed_does_not_verify(path):
    saved(path)
    rewrite(path, 0, lambda header: header.update(seed=2))
    assert Replay.open(path).verify() is not None


def test_taking_over_is_practice_with_the_same_past(path, tmp_path):
    saved(path, meta=Meta("ford", run="run-1"))
    before, replay = path.read_bytes(), Replay.open(path)
    with Fight.take_over(replay, 20, {"blue": "player"}, tmp_path / "practice") as fight:
        assert snapshot(fight.battle) == snapshot(saved(None, 20).battle)
        assert (fight.meta, fight.people) == (Meta("ford", practice=True), ("red", "blue"))
        assert list(fight.frames) == replay.frames[:21]
    assert path.read_bytes() == before
    with pytest.raises(ArenaError, match="over by then"):
        Fight.take_over(replay, -1, {})


@pytest.mark.parametrize(("error", "verifies"), [(1e-15, True), (1e-6, False)])
def test_verifying_overlooks_only_the_last_digits_of_a_chance(path, error, verifies):
    saved(path)
    text, count = re.subn(r'(?<="chance":)[\d.]+', lambda found: repr(float(found[0]) + error), path.read_text())
    path.write_text(text)
    assert count
    assert (Replay.open(path).verify() is None) is verifies
