"""Files as the first release wrote them. They must open for good, so they are never made again."""

import shutil
from pathlib import Path

import pytest

from arena.storage import Home, Replay, Settings
from tests.storage.fights import play


@pytest.fixture
def home(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("format1"), tmp_path / "format1")
    return Home(folder, saves=folder)


@pytest.mark.parametrize("ruleset", ["dragoncry", "srd5", "stride", "temperament", "ubiquity"])
def test_a_fight_is_replayed_and_played_on(home, ruleset):
    with home.resume(home.saves / f"{ruleset}.jsonl") as fight:
        assert (fight.terms.ruleset, fight.help_taken, len(fight.setup.recruits)) == (ruleset, {"hint": 1}, 8)
        assert (fight.persons_turn, fight.decision.reaction) == (True, ruleset == "srd5")
        assert len(fight.frames) > 30
        assert any(frame.choice and frame.choice.options for frame in fight.frames)
        later = play(fight, 10)
    assert Replay.open(fight.path).frames[-len(later) :] == later


def test_settings_and_records_are_read(home):
    assert home.settings == Settings("light", True, "fast", {"undo": ("u",)}, "greedy", ("srd5",), True)
    best, (run,) = home.records.best("duel", "srd5"), home.records.runs
    assert (best.verdict, best.rounds, best.strength, best.help) == ("victory", 6, "tactician", {"hint": 2})
    assert (run.ruleset, run.cleared, run.party, run.daily) == ("stride", 8, ("knight", "archer"), True)
