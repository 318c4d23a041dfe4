"""Fights under the stand-in rules, for the tests of saves."""

from arena.ai.chance import RandomPlayer
from arena.ai.player import command_of
from arena.engine.setup import Team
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


def step(fight):
    return fight.apply(command_of(RandomPlayer(), fight.decision))


def play(fight, commands=10_000):
    return [step(fight) for _ in range(commands) if not fight.over]
