"""The `random` AI."""

from random import Random

from arena.engine.actions.decision import Decision, Offer
from arena.engine.actions.slots import Command, Pick, Slot, SlotKind
from arena.engine.state.view import View


class RandomPlayer:
    """Takes any offer that is open, with any picks."""

    def choose(self, view: View, decision: Decision) -> Command:
        rng = decision.random()
        offers = list(decision.offers)
        rng.shuffle(offers)
        offer = next(offer for offer in offers if not offer.blocked)
        return offer.command(*random_picks(offer, rng))


def random_picks(offer: Offer, rng: Random) -> list[Pick]:
    picks: list[Pick] = []
    while (slot := offer.slot(*picks)) is not None:
        picks.append(_random_pick(slot, rng))
    return picks


def _random_pick(slot: Slot, rng: Random) -> Pick:
    options: list[str] = list(slot.options)
    if slot.kind is not SlotKind.CREATURES:
        return rng.choice(options)
    if slot.repeats:
        return tuple(rng.choices(options, k=rng.randint(slot.least, slot.most)))
    return tuple(rng.sample(options, rng.randint(slot.least, min(slot.most, len(options)))))
