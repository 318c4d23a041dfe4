"""The tutorial's fight, and the enemy that waits for the learner."""

from collections.abc import Callable
from pathlib import Path

from arena.ai.player import Choice
from arena.ai.registry import make_player
from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command
from arena.engine.state.view import View
from arena.engine.turns.start import start
from arena.scenario.loading import load_scenario
from arena.scenario.model.creature import FIRST_RULESET
from arena.storage import Fight, Meta

ARCHER, KNIGHT = "archer", "knight"
_SEEDS_TRIED = 100


def tutorial_fight() -> Fight:
    """The archer goes before the knight. It is not saved, so that Continue never leads to it."""
    setup = load_scenario(Path(__file__).with_suffix(".toml")).setup(FIRST_RULESET)
    seed = next((seed for seed in range(_SEEDS_TRIED) if start(setup, seed).decision.actor == ARCHER), 0)
    return Fight.begin(setup, seed, meta=Meta(practice=True))


class WaitingPlayer:
    """Stands still until `attacked()`, so that a learner can take all the time they like."""

    def __init__(self, attacked: Callable[[], bool]) -> None:
        self._attacked, self._player = attacked, make_player("greedy")

    def choose(self, view: View, decision: Decision) -> Command | Choice:
        return self._player.choose(view, decision) if self._attacked() else decision.default
