"""What a change of form is worth to a creature. The same few cases come up all fight long, so they are kept."""

from arena.engine.battle import Battle
from arena.engine.conditions import Condition, Conditions
from arena.engine.forecast import Edge
from arena.engine.weighing import edge_of, nearest_foe
from arena.rulesets.dragoncry.form import Form, form_of
from arena.rulesets.dragoncry.turn import braking

_MOST_KEPT = 20_000
_kept: dict[tuple[Form, Form, Form, int, bool, bool], Edge] = {}
"""By all that `threat` and `menace` read."""


def edge_towards(battle: Battle, who: str, after: Form, turns: float, chance: float = 1.0, label: str = "") -> Edge:
    nearest = nearest_foe(battle, who)
    if nearest is None:
        return Edge(who, 0.0, 0.0, turns, chance, label)
    foe, apart = nearest
    key = form_of(battle, who), after, form_of(battle, foe), apart, braking(battle, who), braking(battle, foe)
    edge = _kept.get(key)
    if edge is None:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        edge = _kept[key] = edge_of(battle, who, lambda changed: _assume(changed, who, after), turns)
    return Edge(who, edge.attack, edge.defence, turns, chance, label)


def _assume(battle: Battle, who: str, form: Form) -> None:
    battle.put(who, form.arms)
    battle.put(who, Conditions(tuple(map(Condition, form.conditions))))
