"""A trained policy as a player."""

from collections.abc import Callable
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command
from arena.engine.rules.registry import load_ruleset
from arena.engine.state.view import View
from arena.lab.learning.action_space import CentredActionSpace, CommandBuilder
from arena.lab.learning.observations import Array, Observer


class PolicyPlayer:
    """Plays by a function from the observation and the mask of `gym_env` to an action's number."""

    def __init__(self, policy: Callable[[Array, NDArray[np.bool_]], Any]) -> None:
        self.policy = policy

    def choose(self, view: View, decision: Decision) -> Command:
        space = CentredActionSpace()
        builder, observer = CommandBuilder(decision, space), Observer(space, load_ruleset(view.ruleset), ground=True)
        while True:
            action = self.policy(observer.observe(view, builder.layout, builder), builder.mask().view(np.bool_))
            if command := builder.take(index(action)):
                return command
