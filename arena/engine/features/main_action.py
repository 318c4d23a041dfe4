"""The base of the actions that cost a turn's action, whatever that is under the ruleset."""

from arena.engine.actions.action import Action
from arena.engine.actions.slots import Picks
from arena.engine.state.battle import Battle
from arena.engine.vocabulary import vocabulary_of


class MainAction(Action):
    """Pays as the ruleset's `Vocabulary` says, and then does `carry_out`."""

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return vocabulary_of(battle).action_blocked(battle, actor)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        vocabulary_of(battle).spend_action(battle, actor)
        self.carry_out(battle, actor, picks)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        raise NotImplementedError
