"""The one action of a turn, and when it can be taken (DC-7, DC-11)."""

from arena.kit import Action, Battle, Did, Picks
from arena.rulesets.dragoncry.data import SPELLS
from arena.rulesets.dragoncry.state import Casting, braking, stats_of


def break_casting(battle: Battle, who: str) -> None:
    if casting := battle.find(who, Casting):
        battle.drop(who, Casting)
        battle.emit(Did(who, f"loses the thread of {SPELLS[casting.spell].title}", rule="DC-21"))


class TurnAction(Action):
    """The one action of a turn. Taking it ends any casting."""

    def blocked(self, battle: Battle, actor: str) -> str | None:
        turn = battle.turn
        if turn.acted:
            return "already acted"
        if braking(battle, actor):
            return "braking after a run (DC-11)"
        if turn.spent and turn.spent > stats_of(battle, actor).half_move:
            return "moved too far to act (DC-7)"
        return self.barred(battle, actor)

    def barred(self, battle: Battle, actor: str) -> str | None:
        """Why this action in particular cannot be taken."""
        return None

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.act()
        break_casting(battle, actor)
        self.carry_out(battle, actor, picks)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        raise NotImplementedError
