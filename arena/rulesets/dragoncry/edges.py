"""What a change of form is worth to a creature. The same few cases come up all fight long, so they are kept."""

from functools import lru_cache

from arena.kit import Battle, Cover, Edge
from arena.kit.forecasts import closing, gains, nearest_foe
from arena.rulesets.dragoncry.form import Form, form_of
from arena.rulesets.dragoncry.plans import expected_damage
from arena.rulesets.dragoncry.turn import braking

_Fighter = tuple[Form, bool]
"""With whether it is braking."""


def _firepower(attacker: _Fighter, target: _Fighter, apart: int) -> float:
    fought_at, turns = closing(attacker[0].menaces[attacker[1]], apart)
    return expected_damage(attacker[0], target[0].bearing, fought_at, Cover.NONE) / turns


_gains = lru_cache(maxsize=8192)(gains)


def edge_towards(battle: Battle, who: str, after: Form, turns: float, chance: float = 1.0, label: str = "") -> Edge:
    attack = defence = 0.0
    if nearest := nearest_foe(battle, who):
        slowed, foe = braking(battle, who), (form_of(battle, nearest[0]), braking(battle, nearest[0]))
        attack, defence = _gains(_firepower, (form_of(battle, who), slowed), (after, slowed), foe, nearest[1])
    return Edge(who, attack, defence, turns, chance, label)
