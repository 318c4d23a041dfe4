"""The exact odds of one unit's attacks on another, as a scenario places them."""

from collections.abc import Iterable, Iterator

import attrs

from arena.engine.actions.action import Purpose
from arena.engine.actions.decision import Offer
from arena.engine.actions.forecast import Forecast, Harm
from arena.engine.actions.slots import Pick, Picks, SlotKind
from arena.engine.errors import ArenaError, nearest
from arena.engine.map.squares import Square, distance, heading
from arena.engine.state.components import Turn
from arena.engine.state.knowledge import look
from arena.engine.state.setup import Recruit, Setup
from arena.engine.turns.loop import TakeTurn
from arena.engine.turns.playable import PlayableBattle
from arena.engine.turns.start import deploy
from arena.scenario.text import slug


@attrs.frozen
class AttackOdds:
    """An attack on offer, its forecast, and the part of that which concerns the target."""

    offer: Offer
    forecast: Forecast
    harm: Harm


def find_unit(setup: Setup, word: str) -> Recruit:
    """The unit with that id, or else that label, name or creature."""
    arriving = {who for trigger in setup.triggers for who in trigger.arrive}
    recruits, wanted = [*setup.recruits, *(one for one in setup.reserves if one.id in arriving)], slug(word)
    for found in (
        [one for one in recruits if slug(one.id) == wanted],
        [one for one in recruits if one.label == word],
        [one for one in recruits if wanted in (slug(one.name), one.creature)],
    ):
        if len(found) == 1:
            return found[0]
        if found:
            raise ArenaError(f"{word!r} could be any of {', '.join(one.id for one in found)}")
    raise ArenaError(f"there is no unit {word[:60]!r}{nearest(wanted, [one.id for one in recruits])}")


def first_turn(setup: Setup, attacker: str) -> PlayableBattle:
    """The attacker's turn with nothing rolled: nobody is hidden or surprised, and nobody has moved."""
    battle = deploy(setup, 0)
    battle.order = (attacker, *(who for who in battle.units if who != attacker))
    battle.initiative = {who: (-index,) for index, who in enumerate(battle.order)}
    battle.round, battle.turn = 1, Turn(attacker, battle.squares[attacker])
    battle.pending.append(TakeTurn(attacker))
    look(battle)
    return battle


def attacks_on(battle: PlayableBattle, target: str) -> Iterator[AttackOdds]:
    """Each attack that the creature whose turn it is could make on the target."""
    for offer in battle.decision.offers:
        if offer.purpose is Purpose.ATTACK and not offer.blocked:
            forecasts = (offer.forecast(*picks) for picks in _aims(battle, offer, target, ()))
            found = (AttackOdds(offer, one, harm) for one in forecasts for harm in one.harms if harm.target == target)
            if attack := next(found, None):
                yield attack


def _aims(battle: PlayableBattle, offer: Offer, target: str, picks: Picks) -> Iterator[Picks]:
    """Ways to fill an offer's slots that may harm the target, the most direct first."""
    slot = offer.slot(*picks)
    if slot is None:
        yield picks
        return
    here, there = battle.squares[battle.turn.actor], battle.squares[target]
    choices: list[Pick]
    match slot.kind:
        case SlotKind.CREATURE:
            choices = [target] if target in slot.options or not picks else list(slot.options)[:1]
        case SlotKind.CREATURES:
            others = [who for who in slot.options if who != target][: max(0, slot.least - 1)]
            choices = [(target,) * slot.most if slot.repeats else (target, *others)]
        case SlotKind.AREA:
            choices = [*battle.body(target), *_nearest(slot.options, there)]
        case SlotKind.SQUARE:
            choices = [*battle.body(target), *_nearest(slot.options, here)]
        case SlotKind.DIRECTION:
            choices = [heading(here, there), *slot.options]
        case _:
            choices = list(slot.options)
    for choice in choices:
        if slot.accepts(choice):
            yield from _aims(battle, offer, target, (*picks, choice))


def _nearest(squares: Iterable[Square], to: Square) -> list[Square]:
    return sorted(squares, key=lambda square: distance(square, to))[:25]
