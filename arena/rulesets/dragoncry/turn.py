"""What a turn allows: a full move, or half a move and then an action (DC-7, DC-11)."""

from functools import lru_cache

from arena.kit import Action, Battle, Did, Movement, Picks
from arena.rulesets.dragoncry.components import Casting, Halted, Wind
from arena.rulesets.dragoncry.form import form_of
from arena.rulesets.dragoncry.lore import SPELLS

_ACTED = Movement(0, 0, "no moving after the action (DC-7)")
_HALTED = Movement(0, 0, "stopped by a zone of control (DC-9)")
_movement = lru_cache(maxsize=256)(Movement)


def braking(battle: Battle, who: str) -> bool:
    winds = battle.stores.get(Wind)
    return who in winds and winds[who].rested <= 0 if winds else False


def movement_left(battle: Battle, actor: str) -> Movement:
    turn = battle.turn
    if turn.acted:
        return _ACTED
    if actor in battle.all(Halted):
        return _HALTED
    form = form_of(battle, actor)
    if form.rooted:
        return Movement(0, 0, f"{form.rooted}: cannot move")
    keeping = 0 if braking(battle, actor) else max(0, form.half_move - turn.spent)
    return _movement(max(0, form.full_move - turn.spent), keeping)


def break_casting(battle: Battle, who: str) -> None:
    if casting := battle.find(who, Casting):
        battle.drop(who, Casting)
        battle.emit(Did(who, f"loses the thread of {SPELLS[casting.spell].title}", rule="DC-21"))


class Act(Action):
    """The one action of a turn. Taking it ends any casting."""

    def blocked(self, battle: Battle, actor: str) -> str | None:
        turn = battle.turn
        if turn.acted:
            return "already acted"
        if braking(battle, actor):
            return "braking after a run (DC-11)"
        if turn.spent and turn.spent > form_of(battle, actor).half_move:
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
