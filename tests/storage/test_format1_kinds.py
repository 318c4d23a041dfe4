"""Every saved kind as the first release wrote it, alone and in the middle of fights. The files are never made again."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

import arena
from arena.ai.random_player import random_picks
from arena.engine.rules.registry import load_ruleset
from arena.engine.serial.codec import decode, encode
from arena.engine.serial.snapshot import snapshot
from arena.engine.state.events import Event
from arena.engine.state.saved import Saved
from arena.storage import Fight, Replay
from tests.storage.fights import play
from tests.storage.saved_fields import RULESETS

FOLDER = Path(__file__).with_name("format1")
VALUES = [json.loads(line) for path in sorted(FOLDER.glob("kinds/*")) for line in path.read_text().splitlines()]
SAVES = sorted(FOLDER.glob("midway/*.jsonl"))


def holds(now, stored):
    """Whether all that was stored is still there. Later releases may add keys."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


@pytest.mark.parametrize("tag", sorted({value["$"] for value in VALUES}))
def test_a_kind_is_read_with_every_field_and_written_back_the_same(tag):
    for ruleset in RULESETS:
        load_ruleset(ruleset)
    for stored in (value for value in VALUES if value["$"] == tag):
        value = decode(stored, Saved)
        assert json.loads(json.dumps(encode(value))) == stored
        if isinstance(value, Event):
            assert isinstance(value.words(str.title), str | None)


@pytest.mark.parametrize("save", SAVES, ids=lambda path: path.stem)
def test_a_fight_saved_midway_resumes_whole_and_is_played_on(save, tmp_path):
    replay = Replay.open(save)
    with Fight.resume(Path(shutil.copy(save, tmp_path))) as fight:
        assert (len(fight.frames), fight.persons_turn) == (len(replay.frames), True)
        assert holds(json.loads(json.dumps(snapshot(fight.battle))), replay.frames.state(len(replay.frames) - 1).battle)
        later = play(fight, 25)
    assert Replay.open(fight.path).frames[-len(later) :] == later


@pytest.mark.parametrize("save", SAVES, ids=lambda path: path.stem)
def test_every_open_offer_of_a_fight_saved_midway_can_be_taken(save, tmp_path):
    with Fight.resume(Path(shutil.copy(save, tmp_path))) as fight:
        offers = [offer for offer in fight.decision.offers if not offer.blocked]
        assert len(offers) > 1
        for offer in offers:
            assert fight.battle.clone().apply(offer.command(*random_picks(offer, Random(0))))


def test_a_position_exported_at_a_reaction_waits_on_it_and_is_played_out():
    game = arena.load_position(FOLDER / "position-1.json")
    assert game.decision.reaction
    assert game.decision.offer("cast", "shield") is not None
    game.play_out("greedy")
    assert game.over
