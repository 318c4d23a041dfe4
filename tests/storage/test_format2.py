"""Fights where the ground acts. The files in `format2` must open for good, so they are never made again."""

import json
import shutil
from pathlib import Path

import pytest

import arena
from arena.engine.serial.snapshot import snapshot
from arena.engine.state.components import Outcome
from arena.scenario.loading import load_scenario
from arena.storage import Fight, Meta, Replay
from arena.storage.records import result_of
from arena.testing.position import export_position
from tests.storage.fights import play, rewrite, step

RULESETS = ("dragoncry", "srd5", "stride", "temperament", "ubiquity")
FIXTURES = Path(__file__).with_name("format2")
KEEP = Path(__file__).parents[1] / "scenario" / "keep.toml"


def begin(path, ruleset="stride", **keywords):
    return Fight.begin(load_scenario(KEEP).setup(ruleset), 1, path=path, **keywords)


def wait_until(fight, round):
    while fight.battle.round < round:
        fight.apply(fight.decision.default)


def kinds(picture):
    return {prop.kind.value for prop in picture.props.values()}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_fight_is_resumed_as_it_was_after_triggers_have_fired_and_verifies(tmp_path, ruleset):
    with begin(tmp_path / "keep.jsonl", ruleset) as fight:
        wait_until(fight, 3)
    assert fight.battle.terms != fight.terms  # Its objectives were replaced.
    with Fight.resume(fight.path) as resumed:
        assert snapshot(resumed.battle) == snapshot(fight.battle)
        play(resumed, 25)
    replay = Replay.open(fight.path)
    assert replay.verify() is None and list(replay.frames) == list(resumed.frames)
    assert set().union(*(kinds(frame.picture) for frame in replay.frames)) >= {"fire", "smoke", "mark", "lever"}


def test_a_save_whose_fire_is_elsewhere_does_not_verify(tmp_path):
    with begin(tmp_path / "keep.jsonl") as fight:
        wait_until(fight, 2)

    def move_the_fire(line):
        next(prop for (prop,) in line["picture"]["props"].values() if prop["kind"] == "fire")["squares"] = [[1, 4]]

    rewrite(fight.path, -1, move_the_fire)
    assert Replay.open(fight.path).verify().index == len(fight.frames) - 1


def test_a_step_is_taken_back_but_not_one_that_presses_a_plate(tmp_path):
    with begin(tmp_path / "keep.jsonl", "srd5") as fight:
        while not fight.persons_turn:
            fight.apply(fight.decision.default)
        before = snapshot(fight.battle)
        fight.apply(fight.decision.offer("move").command((1, 2)))
        fight.undo()
        assert snapshot(fight.battle) == before
        fight.apply(fight.decision.offer("move").command((2, 4)))
        assert fight.battle.grid.rows[4][8] == "." and not fight.can_undo


def test_only_a_fight_where_the_ground_acts_is_written_as_format_2(tmp_path):
    for number, source in ((1, "duel"), (2, KEEP)):
        with Fight.begin(load_scenario(source).setup(), 1, path=tmp_path / f"{number}.jsonl") as fight:
            step(fight)
        assert json.loads(fight.path.read_text().splitlines()[0])["format"] == number
        assert json.loads(export_position(fight.battle, tmp_path).read_text())["format"] == number


def test_the_win_of_an_ally_is_the_players_victory(tmp_path):
    fight = begin(None, controls={"heroes": "greedy", "captives": "player"}, meta=Meta("keep"))
    fight.concede("raiders", "they gave up")
    assert fight.outcome == Outcome("heroes", "they gave up", ("captives",))
    assert result_of(fight).verdict == "victory"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_stored_fight_is_replayed_and_played_on(tmp_path, ruleset):
    with Fight.resume(Path(shutil.copy(FIXTURES / f"{ruleset}.jsonl", tmp_path))) as fight:
        assert (len(fight.setup.triggers), len(fight.setup.reserves), fight.terms.theme) == (8, 2, "crypt")
        assert fight.persons_turn and kinds(fight.picture) >= {"fire", "smoke", "lever", "plate"}
        later = play(fight, 10)
    assert Replay.open(fight.path).frames[-len(later) :] == later


def test_a_stored_position_goes_on_with_its_fire_and_its_triggers():
    game = arena.load_position(FIXTURES / "position-1.json")
    assert '"' in str(game)
    news = []
    while game.round < 7:
        game.apply(game.decision.default)
        news += game.news
    assert '"' not in str(game) and any("falling stones" in line for line in news)
