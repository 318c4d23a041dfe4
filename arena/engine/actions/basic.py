"""The actions of every turn under every ruleset: move, leave and end."""

from arena.engine.actions.action import Action
from arena.engine.actions.forecast import Forecast, Remove, Shift
from arena.engine.actions.movement import Walk
from arena.engine.actions.slots import Picks, Slot, SlotKind
from arena.engine.map.terrain import EXIT
from arena.engine.state.battle import Battle
from arena.engine.state.components import Fate
from arena.engine.state.health import retire
from arena.engine.state.objectives import should_escape


class Move(Action):
    id = "move"
    label = "Move"
    group = "Movement"
    help = "Walk to a square, stopping if an enemy comes into sight."
    cost = "movement"
    rule = "GR-2"

    def blocked(self, battle: Battle, actor: str) -> str | None:
        movement = battle.movement_left(actor)
        return None if movement.points > 0 else movement.why

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None if picks else Slot(SlotKind.SQUARE, "Move to", battle.reach(actor), "nowhere to go")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        reach = battle.reach(actor)
        path = reach.path(picks[0])
        cost = reach.cost(path)
        rules = battle.rules.move_forecast(battle, actor, picks[0], cost) or Forecast()
        return Forecast(
            (Shift(actor, picks[0]), *rules.effects), rules.checks, rules.notes, (), path, reach.risks(path)
        )

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.push(Walk(actor, battle.known().reach(actor).path(picks[0])))


class Leave(Action):
    id = "leave"
    label = "Leave by the exit"
    group = "Movement"
    help = "Step off the map and out of the fight."
    cost = "1 step"
    rule = "GR-7"

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if not any(battle.grid[square] is EXIT for square in battle.body(actor)):
            return "not on an exit"
        return MOVE.blocked(battle, actor)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast((Remove(actor, 1.0, "escapes" if should_escape(battle, actor) else "flees"),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        retire(battle, actor, Fate.ESCAPED if should_escape(battle, actor) else Fate.FLED, rule=self.rule)


class End(Action):
    id = "end"
    label = "End turn"
    group = "Movement"
    help = "Do nothing more in this turn."
    cost = "free"

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.pending.pop()


MOVE, LEAVE, END = Move(), Leave(), End()
