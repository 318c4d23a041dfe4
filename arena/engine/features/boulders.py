"""Pushing a boulder: the same on every map, on each ruleset's own dice (GR-6)."""

from arena.engine.actions.action import Action
from arena.engine.actions.forecast import Forecast
from arena.engine.actions.movement import reshape
from arena.engine.actions.slots import Picks, Slot, SlotKind
from arena.engine.map.squares import Square, distance, heading, ring, shifted
from arena.engine.map.terrain import BOULDER, CHASM, FLOOR
from arena.engine.state.battle import Battle
from arena.engine.state.events import Did
from arena.engine.state.occupancy import taken
from arena.engine.vocabulary import vocabulary_of


class PushBoulder(Action):
    """Takes the turn's action and a hard check of might. A ruleset lists it among its actions."""

    id = "push_boulder"
    label = "Push a boulder"
    help = "Roll it one square away from you. It fills a chasm that it drops into."
    rule = "GR-6"

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return vocabulary_of(battle).action_blocked(battle, actor)

    def chance(self, battle: Battle, actor: str) -> float:
        return vocabulary_of(battle).check_chance(battle, actor, "might", "hard")

    def attempt(self, battle: Battle, actor: str) -> bool:
        """Pay for the action, roll, and tell of it."""
        vocabulary = vocabulary_of(battle)
        vocabulary.spend_action(battle, actor)
        return vocabulary.check(battle, actor, "might", "hard", "push the boulder", self.rule)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        around = ring(battle.squares[actor], battle.units[actor].size)
        boulders = [square for square in around if battle.grid[square] is BOULDER and _landing(battle, actor, square)]
        return Slot(SlotKind.SQUARE, "Boulder", boulders, "no boulder beside you has room to roll")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        landing = _landing(battle, actor, picks[0]) or picks[0]
        return Forecast(notes=(f"moves {self.chance(battle, actor):.0%}",), area=(landing,))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        if not self.attempt(battle, actor):
            return
        landing = _landing(battle, actor, picks[0])
        if landing is None:
            battle.emit(Did(actor, "finds the boulder wedged against something", rule=self.rule))
            return
        if battle.grid[landing] is CHASM:
            battle.emit(Did(actor, "fills a square of the chasm with the boulder", rule=self.rule))
        reshape(battle, picks[0], FLOOR)
        reshape(battle, landing, FLOOR if battle.grid[landing] is CHASM else BOULDER)


def _landing(battle: Battle, actor: str, boulder: Square) -> Square | None:
    shoulder = min(battle.body(actor), key=lambda square: distance(square, boulder))
    landing = shifted(boulder, heading(shoulder, boulder))
    if battle.grid[landing] not in (FLOOR, CHASM) or taken(battle) & battle.grid.bit(landing):
        return None
    return None if any(landing in battle.body(who) for who in battle.squares) else landing
