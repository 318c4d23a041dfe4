"""With its modules, all that a ruleset imports. These names are kept for good; the modules behind them may move."""

from typing import TYPE_CHECKING

from arena.engine.actions.action import Action, Aimed, Purpose
from arena.engine.actions.asks import Reaction
from arena.engine.actions.edges import edge_of
from arena.engine.actions.forecast import (
    Allies,
    Avert,
    Deny,
    Edge,
    Forecast,
    Harm,
    Hasten,
    Heal,
    Overlay,
    Remove,
    Shift,
    Slip,
    Spend,
)
from arena.engine.actions.movement import Walk, shove
from arena.engine.actions.slots import Picks, Slot, SlotKind
from arena.engine.dice.distributions import Formula, d, successes
from arena.engine.dice.modifiers import Check, Modifier
from arena.engine.dice.odds import Odds, chance, odds_of, resolve
from arena.engine.dice.rolling import Dice
from arena.engine.features.boulders import PushBoulder
from arena.engine.map.squares import Square, ring
from arena.engine.map.terrain import Cover
from arena.engine.rules.ruleset import Improvement, Option, Ruleset
from arena.engine.schema import Between
from arena.engine.state.arrivals import summon
from arena.engine.state.battle import Battle, Step
from arena.engine.state.components import Component, Condition, Fate
from arena.engine.state.conditions import afflict, condition, cure
from arena.engine.state.events import Attacked, Burst, Did, Names, Tried
from arena.engine.state.health import announce, heal, lay_down, raise_up, retire, wound
from arena.engine.state.reach import Reach
from arena.engine.state.summaries import Build, Gauge, Menace, Movement, Risk, Tag
from arena.kit import areas

if TYPE_CHECKING:
    from arena.testing.conformance import check_conformance
else:

    def __getattr__(name: str) -> object:
        """The conformance suite brings in the scenario reader and the AIs, which a fight should not wait for."""
        if name != "check_conformance":
            raise AttributeError(f"module 'arena.kit' has no attribute {name!r}")
        from arena.testing.conformance import check_conformance

        return check_conformance


__all__ = [
    "Action",
    "Aimed",
    "Allies",
    "Attacked",
    "Avert",
    "Battle",
    "Between",
    "Build",
    "Burst",
    "Check",
    "Component",
    "Condition",
    "Cover",
    "Deny",
    "Dice",
    "Did",
    "Edge",
    "Fate",
    "Forecast",
    "Formula",
    "Gauge",
    "Harm",
    "Hasten",
    "Heal",
    "Improvement",
    "Menace",
    "Modifier",
    "Movement",
    "Names",
    "Odds",
    "Option",
    "Overlay",
    "Picks",
    "Purpose",
    "PushBoulder",
    "Reach",
    "Reaction",
    "Remove",
    "Risk",
    "Ruleset",
    "Shift",
    "Slip",
    "Slot",
    "SlotKind",
    "Spend",
    "Square",
    "Step",
    "Tag",
    "Tried",
    "Walk",
    "afflict",
    "announce",
    "areas",
    "chance",
    "check_conformance",
    "condition",
    "cure",
    "d",
    "edge_of",
    "heal",
    "lay_down",
    "odds_of",
    "raise_up",
    "resolve",
    "retire",
    "ring",
    "shove",
    "successes",
    "summon",
    "wound",
]
