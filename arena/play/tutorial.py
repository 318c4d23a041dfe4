"""The tutorial's fight, and the enemy that waits for the learner."""

from collections.abc import Callable

from arena.ai.player import Choice
from arena.ai.registry import make_player
from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command
from arena.engine.state.setup import Recruit, Setup
from arena.engine.state.terms import Team, Terms
from arena.engine.state.view import View
from arena.engine.turns.start import start
from arena.scenario.model.creature import FIRST_RULESET, roster
from arena.storage import PERSON, Fight, Meta

ARCHER, KNIGHT = "archer", "knight"
_MAP = (
    "###################",
    "#.................#",
    "#...........=.....#",
    "#...........=.....#",
    "#...........=.....#",
    "#.................#",
    "#.................#",
    "#%%...............#",
    "###################",
)
_CREATURES = (
    (ARCHER, "archer", "@A", "you", (4, 4), "archer"),
    (KNIGHT, "knight", "@K", "you", (3, 6), "knight"),
    ("g1", "goblin 1", "g1", "goblins", (11, 7), "goblin"),
    ("g2", "goblin 2", "g2", "goblins", (13, 3), "goblin"),
    ("g3", "goblin 3", "g3", "goblins", (14, 6), "goblin"),
    ("g4", "goblin 4", "g4", "goblins", (17, 7), "goblin"),
)
_SEEDS_TRIED = 100


def tutorial_fight() -> Fight:
    """The archer goes before the knight. It is not saved, so that Continue never leads to it."""
    teams = (Team("you", PERSON), Team("goblins", "greedy"))
    recruits = tuple(
        Recruit(who, name, label, team, square, roster()[kind].sheet(FIRST_RULESET), kind)
        for who, name, label, team, square, kind in _CREATURES
    )
    setup = Setup(Terms("Tutorial", FIRST_RULESET, teams, "Learn the game by clearing the yard."), _MAP, recruits)
    seed = next((seed for seed in range(_SEEDS_TRIED) if start(setup, seed).decision.actor == ARCHER), 0)
    return Fight.begin(setup, seed, meta=Meta(practice=True))


class WaitingPlayer:
    """Stands still until `attacked()`, so that a learner can take all the time they like."""

    def __init__(self, attacked: Callable[[], bool]) -> None:
        self._attacked, self._player = attacked, make_player("greedy")

    def choose(self, view: View, decision: Decision) -> Command | Choice:
        return self._player.choose(view, decision) if self._attacked() else decision.default
