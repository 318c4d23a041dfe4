import json
import os
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from arena.storage import Fight, Replay, UnreadableFile
from arena.storage.listing import read_save_info
from tests.storage.fights import rewrite, saved

ODD = [None, -1, 10**9, 0.5, "", "x", [], [[]], {}, {"$": "os.system"}, [0, 9, "x"], True, float("inf")]
REUSING_PATH = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=120)


@pytest.fixture
def path(tmp_path):
    return saved(tmp_path / "fight.jsonl", 14).path


@cache
def sound(path):
    return path.read_bytes()


def opens_or_is_reported(path, content):
    path.write_bytes(content)
    read_save_info(path)
    try:
        replay = Replay.open(path)
        for frame in replay.frames:
            for team in frame.picture.sides:
                frame.picture.through(team).lit()
        replay.summary()
        replay.verify()
        Fight.resume(path).close()
    except UnreadableFile as error:
        assert str(path) in str(error)
        assert path.read_bytes() == content


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from places(data[key])


@REUSING_PATH
@given(st.randoms(use_true_random=True))
def test_a_save_with_any_value_changed_opens_or_is_reported(path, random):
    lines = [json.loads(line) for line in sound(path).splitlines()]
    holder, key = random.choice(list(places(lines)))
    if random.random() < 0.2:
        del holder[key]
    else:
        holder[key] = random.choice(ODD)
    opens_or_is_reported(path, "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines).encode())


@REUSING_PATH
@given(st.floats(0, 1), st.integers(0, 300), st.binary(max_size=4))
def test_a_save_with_any_bytes_changed_opens_or_is_reported(path, where, lost, gained):
    content = sound(path)
    at = int(where * len(content))
    opens_or_is_reported(path, content[:at] + gained + content[at + lost :])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_text("format = 1\n"), "not a saved fight"),
        (lambda path: path.write_text('{"a": 1}\n'), "not a fight file"),
        (lambda path: path.write_text('{"a":' + "[" * 100_000), "nested too deeply"),
        (lambda path: path.write_bytes(path.read_bytes() + b"[" * 100_000 + b"\n"), "line 17: it is nested"),
        (lambda path: path.write_bytes(path.read_bytes().partition(b"\n")[0] + b"\n"), "ends before the fight"),
        (lambda path: os.truncate(path, 50_000_001), "the limit is 50 MB"),
        (lambda path: rewrite(path, 0, lambda header: header.update(format=3)), "newer version"),
        (lambda path: rewrite(path, 0, lambda it: it["setup"]["terms"].update(ruleset="os")), "no ruleset 'os'"),
        (lambda path: rewrite(path, 4, lambda line: line.update(frame=9)), "line 5: frame 3 is missing"),
        (lambda path: rewrite(path, 4, lambda line: line.update(events=[{"$": "os.system"}])), "not a known kind"),
        (lambda path: rewrite(path, 1, lambda line: line["picture"][0].update(rows=["."] * 251)), "larger than 250"),
    ],
)
@pytest.mark.parametrize("opener", [Replay.open, Fight.resume])
def test_a_file_that_cannot_be_read_is_reported_and_left_alone(path, damage, message, opener):
    damage(path)
    before = path.stat()
    with pytest.raises(UnreadableFile, match=message):
        opener(path)
    assert (path.stat().st_size, path.stat().st_mtime_ns) == (before.st_size, before.st_mtime_ns)
    assert list(path.parent.iterdir()) == [path]


def test_what_is_not_a_file_is_refused_without_waiting_on_it(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, message in [("pipe", "not a file"), (".", "not a file"), ("no/such", "no such file")]:
        with pytest.raises(UnreadableFile, match=message):
            Fight.resume(tmp_path / name)
    assert not (tmp_path / "no").exists()


def test_a_save_that_went_through_a_windows_editor_still_opens(path):
    frames = list(Replay.open(path).frames)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    with Fight.resume(path) as fight:
        assert list(fight.frames) == frames
