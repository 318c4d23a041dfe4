"""Fights under the stand-in rules, for the tests of saves."""

import json
import resource
from contextlib import contextmanager

from arena.ai.player import command_of
from arena.ai.random_player import RandomPlayer
from arena.engine.state.terms import Team
from arena.storage import Fight
from arena.testing.stage import setup_from
from tests.standin import STANDIN

ALL = ["sweep", "blast", "charge", "ready"]
SETUP = setup_from(
    """
    @..#..%.a.
    A..+.=..b.
    ...#.^....
    """,
    STANDIN,
    {"hero": {"knows": ALL}, "A": {"range": 6}, "a": {"knows": ALL}, "b": {"range": 6}},
    teams=(Team("red"), Team("blue", "random")),
    round_limit=12,
)
WALK = setup_from("@....#a", STANDIN, {"hero": {}, "a": {}}, teams=(Team("red"), Team("blue", "random")))


def walking(path):
    fight = Fight.begin(WALK, 1, path=path)
    while not fight.persons_turn:
        fight.apply(fight.decision.default)
    return fight


def step(fight):
    return fight.apply(command_of(RandomPlayer(), fight.decision))


def play(fight, commands=10_000):
    return [step(fight) for _ in range(commands) if not fight.over]


def begin(path, seed=1, **keywords):
    return Fight.begin(SETUP, seed, path=path, **keywords)


def saved(path, commands=10_000, seed=1, **keywords):
    with begin(path, seed, **keywords) as fight:
        play(fight, commands)
    return fight


def rewrite(path, number, change):
    """Change the JSON of one line in place."""
    lines = path.read_bytes().splitlines()
    data = json.loads(lines[number])
    change(data)
    lines[number] = json.dumps(data, separators=(",", ":")).encode()
    path.write_bytes(b"\n".join(lines) + b"\n")


@contextmanager
def disk_full_at(size):
    """The system itself then writes part of a line and refuses the rest."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
