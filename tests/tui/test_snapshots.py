"""The screens as pictures. They use the stand-in ruleset, so that balancing the real ones leaves them alone.

After a change that is meant, run this file with `--snapshot-update` and look at the result.
"""

import pytest

from arena.ai.player import Choice, Weighed
from arena.engine.actions.slots import Command
from arena.storage import Home, Replay
from arena.tui.app import ArenaApp
from arena.tui.screens.fight import FightScreen
from arena.tui.screens.viewer import ViewerScreen
from tests.tui.table import fight_on, quiet_home

FORD = """
    ####################
    #.......~~.....#...#
    #.A.=...~~..%%.#.s.#
    #...=...~~..%g.#...#
    #.@.....~~.....+...#
    #.......~~.o...#####
    #..0..::~~.....|..>#
    ####################
"""
SHEETS = {
    "hero": {"speed": 5, "hp": 22, "range": 12, "damage": "2d6+1", "knows": ["blast", "charge", "sweep", "ready"]},
    "o": {"size": 2, "hp": 30},
    "g": {"hp": 9},
    "s": {},
    "A": {},
}


def ford(**settings):
    return fight_on(FORD, home=quiet_home(**settings), **SHEETS)


@pytest.fixture(autouse=True)
def colour(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("COLORTERM", "truecolor")


@pytest.mark.parametrize(
    ("keys", "size", "settings"),
    [
        pytest.param(["tab"], (80, 24), {}, id="turn"),
        pytest.param(["a"], (80, 24), {}, id="actions"),
        pytest.param(["a", "b", "enter"], (80, 24), {"theme": "light"}, id="area-light"),
        pytest.param(["d"], (40, 20), {"theme": "colour-blind", "ascii": True}, id="phone-ascii"),
        pytest.param(["question_mark"], (80, 24), {}, id="help"),
    ],
)
def test_the_fight_looks_as_it_did(snap_compare, keys, size, settings):
    fight = ford(**settings)
    assert snap_compare(ArenaApp(Home.local(), opening=lambda: FightScreen(fight)), press=keys, terminal_size=size)


def test_the_end_looks_as_it_did(snap_compare):
    fight = fight_on("@g", hero={"speed": 5, "damage": "7"})
    while not fight.over:
        attack = fight.decision.offer("attack")
        enemy = "g" if fight.decision.actor == "hero" else "hero"
        fight.apply(fight.decision.default if attack.blocked else attack.command(enemy))
    assert snap_compare(ArenaApp(Home.local(), opening=lambda: FightScreen(fight)))


def test_an_opened_decision_looks_as_it_did(snap_compare):
    with ford() as fight:
        scores = [Weighed(f"Move to {x},4", x - 3, {"damage": x, "danger": -3}, (x, 4)) for x in range(7, 2, -1)]
        command = Command("move", "", [(7, 4)])
        fight.apply(command, Choice(command, scores, "it is nearest"))
    app = ArenaApp(Home.local(), opening=lambda: ViewerScreen(Replay.open(fight.path)))
    assert snap_compare(app, press=["less_than_sign", "w"])
