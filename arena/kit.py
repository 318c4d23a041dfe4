"""All that a ruleset in another package imports. These names are kept; the modules behind them may move."""

from arena.engine import areas
from arena.engine.actions import Action, Aimed, Picks, Purpose, Slot, SlotKind
from arena.engine.arrivals import summon
from arena.engine.battle import Battle
from arena.engine.boulders import PushBoulder
from arena.engine.components import Component, Fate
from arena.engine.conditions import Condition, afflict, condition, cure
from arena.engine.dice import Dice, Formula, d, successes
from arena.engine.events import Attacked, Burst, Did, Names, Tried
from arena.engine.forecast import (
    Allies,
    Avert,
    Check,
    Deny,
    Edge,
    Forecast,
    Harm,
    Hasten,
    Heal,
    Modifier,
    Overlay,
    Remove,
    Risk,
    Shift,
    Slip,
    Spend,
)
from arena.engine.movement import Walk, shove
from arena.engine.odds import Odds, chance, odds_of, resolve
from arena.engine.reach import Reach
from arena.engine.ruleset import Build, Gauge, Improvement, Menace, Movement, Option, Ruleset, Tag
from arena.engine.schema import Between
from arena.engine.squares import Square, ring
from arena.engine.steps import Reaction, Step
from arena.engine.terrain import Cover
from arena.engine.weighing import edge_of
from arena.engine.wounds import announce, heal, lay_down, raise_up, retire, wound
from arena.testing.conformance import check_conformance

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
