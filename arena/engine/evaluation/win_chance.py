"""A side's chance to win: the ways to win compete, each with odds that are fitted on self-play."""

import tomllib
from collections.abc import Mapping
from decimal import Context, Decimal
from functools import cache
from math import fsum
from pathlib import Path

from arena.engine.evaluation.features import ways_to_win
from arena.engine.state.battle import Battle

WEIGHTS = Path(__file__).with_name("weights.toml")
_exp = Context(prec=15).exp
"""Unlike `math.exp`, it rounds alike on every machine."""


@cache
def shipped_weights() -> Mapping[str, float]:
    tables = tomllib.loads(WEIGHTS.read_text("utf-8"))
    return {f"{goal}.{name}": weight for goal, table in tables.items() for name, weight in table.items()}


def win_chance(battle: Battle, team: str) -> float:
    """From 0 to 1, with a draw as a half. Given a view's battle it knows what that side does, and else everything."""
    if battle.outcome is not None:
        return 0.5 if battle.outcome.winner is None else float(battle.outcome.won(team))
    weights, ways, leader = shipped_weights(), ways_to_win(battle, team), battle.terms.leader(team)
    if not ways:
        return 0.5
    scores = [fsum([weights[name] * value for name, value in way.features.items()]) for way in ways]
    odds = [float(_exp(Decimal(score - max(scores)))) for score in scores]
    return fsum([one for one, way in zip(odds, ways, strict=True) if way.leader == leader]) / fsum(odds)
