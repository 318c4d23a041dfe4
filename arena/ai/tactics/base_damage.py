"""The damage that one creature deals another in a turn, from their sheets alone."""

from functools import lru_cache
from typing import Any

from arena.engine.map.terrain import FLOOR, Cover
from arena.engine.state.battle import Battle
from arena.engine.state.setup import Recruit, Setup
from arena.engine.state.terms import Team, Terms
from arena.engine.turns.start import deploy

_USUAL_RANGE = 6
_FIELD = 24


def base_damage(known: Battle, attacker: str, target: str) -> float:
    return _output(known.terms.ruleset, known.sheets[attacker], known.sheets[target])


@lru_cache(maxsize=4096)
def _output(ruleset: str, attacker: Any, target: Any) -> float:
    """At the range that suits it best, with the two alone on an empty field."""
    recruits = Recruit("a", "a", "a", "a", (0, 0), attacker), Recruit("b", "b", "b", "b", (_FIELD // 2, 0), target)
    battle = deploy(Setup(Terms("", ruleset, (Team("a"), Team("b"))), (FLOOR.glyph * _FIELD,) * _FIELD, recruits), 0)
    menace = battle.rules.menace(battle, "a")
    spans = menace.nearest, max(menace.nearest, min(menace.farthest, _USUAL_RANGE))
    return max(battle.rules.threat(battle, "a", "b", apart, Cover.NONE) for apart in spans)
