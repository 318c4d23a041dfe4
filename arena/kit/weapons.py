"""Drawing, reloading and dropping weapons. A ruleset says only how its own components change."""

from arena.engine.actions.action import Purpose
from arena.engine.actions.edges import edge_of
from arena.engine.actions.forecast import Forecast
from arena.engine.actions.slots import Picks
from arena.engine.features.main_action import MainAction
from arena.engine.map.squares import Square, gap
from arena.engine.state.arrivals import add_prop
from arena.engine.state.battle import Battle
from arena.engine.state.components import Component, Prop, PropKind
from arena.engine.state.events import Did

__all__ = ["Draw", "Reload", "WeaponAction", "drop_weapon", "weapons_beside"]


class WeaponAction(MainAction):
    """Spends the turn's action on a change to the actor's weapons, which `rearm` makes."""

    group = "Weapons"
    purpose = Purpose.PREPARE
    turns_of_use = 3
    """How long the change is reckoned to matter."""

    def phrase(self, battle: Battle, actor: str, picks: Picks) -> str:
        """What the log says, asked before the change."""
        raise NotImplementedError

    def rearm(self, battle: Battle, actor: str, picks: Picks) -> None:
        raise NotImplementedError

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        """Measured on a copy of the battle. A ruleset that can tell it from cached numbers overrides this."""
        edge = edge_of(battle, actor, lambda after: self.rearm(after, actor, picks), self.turns_of_use, 1, self.variant)
        return Forecast((edge,))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.emit(Did(actor, self.phrase(battle, actor, picks), rule=self.rule))
        self.rearm(battle, actor, picks)


class Draw(WeaponAction):
    """Takes a weapon in hand (GR-7)."""

    id = "draw"
    rule = "GR-7"

    def __init__(self, weapon: str, help: str) -> None:
        self.variant, self.label, self.help = weapon, f"Draw {weapon}", help

    def phrase(self, battle: Battle, actor: str, picks: Picks) -> str:
        return f"draws the {self.variant}"


class Reload(WeaponAction):
    """One action's work on an empty weapon."""

    id = "reload"
    loaded = "it is loaded"
    """Why it is blocked when there is no work left."""

    def __init__(self, weapon: str, help: str) -> None:
        self.variant, self.label, self.help = weapon, f"Reload {weapon}", help

    def work_left(self, battle: Battle, actor: str) -> int:
        """The actions that it still takes, this one included."""
        return 1

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return super().blocked(battle, actor) if self.work_left(battle, actor) else self.loaded

    def phrase(self, battle: Battle, actor: str, picks: Picks) -> str:
        return f"{'is reloading' if self.work_left(battle, actor) > 1 else 'reloads'} the {self.variant}"


def drop_weapon(battle: Battle, name: str, square: Square, weapon: Component) -> None:
    """Lay a weapon on the map, as an item that carries the ruleset's own component."""
    battle.put(add_prop(battle, Prop(PropKind.ITEM, name, ")", (square,))), weapon)


def weapons_beside(battle: Battle, who: str, kind: type[Component]) -> list[str]:
    """The items with that component on the creature's square or next to it."""
    square, size, items = battle.squares[who], battle.units[who].size, battle.all(Prop)
    return [item for item in battle.all(kind) if gap(square, size, items[item].squares[0], 1) <= 1]
