"""A ruleset written against the first release goes on working. `kit.txt` and `plugin.py` are never changed."""

from pathlib import Path

import pytest

import arena
from arena import kit
from arena.testing.conformance import check_ends, check_odds, check_offers, check_secrets, check_twin
from arena.testing.stage import setup_from
from tests.released.kit_members import holders, member, parameters
from tests.released.plugin import STANDIN

RELEASED = [line.split() for line in Path(__file__).with_name("kit.txt").read_text().splitlines() if line[0] != "#"]
EVERYTHING = {"knows": ["sweep", "blast", "charge", "ready"]}
DRAWING = """
    @.0#..%.a.
    A.^+.=..b.
    ...#.^.0..
"""
SHEETS = {"hero": EVERYTHING, "A": {"range": 6}, "a": EVERYTHING, "b": {"range": 6}}


@pytest.fixture(scope="module")
def reachable():
    return holders()


def accepts(now, released):
    """Whether every call that the released parameters allowed still means the same."""
    ordered, ordered_now = ([one for one in each if one[0] not in ":*"] for each in (released, now))
    return (
        all(new == old or new.startswith(f"{old}=") for old, new in zip(ordered, ordered_now, strict=False))
        and all({old, old.lstrip(":")} & {*now, *(new.partition("=")[0] for new in now)} for old in released)
        and all("=" in new or new[0] == "*" or new in released or f":{new}" in released for new in now)
    )


@pytest.mark.parametrize("name", sorted({row[0] for row in RELEASED}))
def test_released_members_are_there_and_take_the_same_arguments(reachable, name):
    holder = reachable[name]
    for _, part, *released in (row for row in RELEASED if row[0] == name):
        if part == "abstract":
            assert set(holder.__abstractmethods__) <= set(released), "a plug-in would have more to supply"
        elif part == "bases":
            assert [base for base in released if not issubclass(holder, getattr(kit, base))] == []
        elif part == "()":
            assert accepts(parameters(holder), released), f"{name} took {released}"
        elif part.endswith("()"):
            assert accepts(parameters(getattr(holder, part[1:-2])), released), f"{name}{part} took {released}"
        else:
            assert member(holder, part[1:]) == (released or None), f"{name}{part}"


def test_a_hook_is_given_the_kits_battle(reachable):
    assert isinstance(reachable["battle"], kit.Battle)


@pytest.mark.parametrize(
    "now", [["b", "a"], ["a"], ["a", "b=2"], ["a", "b=1", "c"], ["a", "c=1", "b=1"], ["a", ":b=1"]]
)
def test_a_signature_that_breaks_a_released_call_is_noticed(now):
    assert not accepts(now, ["a", "b=1"])
    assert accepts(["a=0", "b=1", "c=2", ":d=3"], ["a", "b=1"])


@pytest.mark.parametrize("check", [check_offers, check_ends, check_twin, check_secrets, check_odds])
def test_a_released_plugin_passes_conformance(check):
    check(setup_from(DRAWING, STANDIN, SHEETS, round_limit=12), 1)


@pytest.mark.parametrize("ai", ["greedy", "tactician"])
def test_the_ais_beat_random_play_under_a_released_plugin(ai):
    games = [arena.position("@A....ab", STANDIN, seed=seed, **SHEETS) for seed in range(6)]
    assert [game.play_out({"red": ai, "blue": "random"}) for game in games].count("red") >= 5
