"""Effects of forecasts, as the features make and join them."""

from collections.abc import Sequence

import attrs

from arena.engine.actions.edges import edge_of
from arena.engine.actions.forecast import Alter, Deny, Edge, Effect, Endanger, Harm, Heal, Remove, Shift
from arena.engine.dice.odds import Odds
from arena.engine.state.battle import Battle
from arena.engine.state.components import Status
from arena.engine.vocabulary import vocabulary_of

_TURNS_LOST = {"stunned": 1.0, "held": 0.4, "slowed": 0.2, "hastened": -0.2}
"""What each round of a status is reckoned to be worth."""


def share_of_health(battle: Battle, who: str, percent: int) -> int:
    return max(1, battle.health[who].maximum * percent // 100)


def forecast_status(battle: Battle, who: str, status: Status, rounds: int) -> Effect:
    if status in _TURNS_LOST:
        return Deny(who, _TURNS_LOST[status] * rounds, label=status)
    if status == "regenerating":
        return Heal(
            who, min(share_of_health(battle, who, 10) * rounds, battle.health[who].maximum - battle.health[who].hp)
        )
    return edge_of(
        battle, who, lambda after: vocabulary_of(after).give_status(after, who, status, rounds), rounds, 1, status
    )


def both(battle: Battle, first: Harm, second: Harm) -> Harm:
    """Two separate harms to one creature, as one."""
    odds = first.odds.then(second.odds)
    defeat = max(first.defeat, vocabulary_of(battle).defeat_chance(battle, first.target, odds))
    return Harm(first.target, odds, defeat, "caught")


def merged(battle: Battle, effects: Sequence[Effect]) -> tuple[Effect, ...]:
    """With one harm for each creature."""
    harms: dict[str, Harm] = {}
    for harm in (effect for effect in effects if isinstance(effect, Harm)):
        harms[harm.target] = both(battle, harms[harm.target], harm) if harm.target in harms else harm
    return (*harms.values(), *(effect for effect in effects if not isinstance(effect, Harm)))


def with_chance(effect: Effect, chance: float) -> Effect:
    """An effect that was certain, as one that comes with that chance."""
    match effect:
        case Harm(target, odds, defeat, landing):
            damage = {amount: share * chance for amount, share in odds.damage.items()}
            damage[0] = damage.get(0, 0) + 1 - chance
            return Harm(target, Odds(odds.hit * chance, damage), defeat * chance, landing)
        case Heal(target, amount, revives):
            return Heal(target, amount * chance, revives)
        case Remove() | Shift() | Alter() | Endanger() | Deny() | Edge():
            return attrs.evolve(effect, chance=chance)
    return effect
