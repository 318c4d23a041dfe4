"""Two parties, picked in turn to an equal budget of might."""

import attrs

from arena.engine.errors import ArenaError
from arena.play.duel.record import SEATS, Duel
from arena.scenario.generate.random_sides import might_of
from arena.scenario.model.creature import CreatureSpec, roster

_BUDGET, _LARGEST_PARTY = 16, 6
_LEAST_MIGHT = 1


def budget(duel: Duel) -> int:
    """For each player. Friends on one side have half each."""
    return _BUDGET // 2 if duel.terms.together else _BUDGET


def party(duel: Duel, seat: int) -> list[CreatureSpec]:
    return [roster()[name] for picker, name in duel.picks if picker == seat]


def pool(duel: Duel) -> list[CreatureSpec]:
    """All that the draft begins with."""
    return [
        one
        for one in roster().values()
        if not one.variant_of
        and _LEAST_MIGHT <= one.might <= budget(duel)
        and (one.hero or not duel.terms.together)
        and one.layers(duel.terms.ruleset)
    ]


def refusal(duel: Duel, seat: int, creature: CreatureSpec) -> str | None:
    """Why the seat cannot pick that creature, if it cannot."""
    own = party(duel, seat)
    if creature.hero and any(name == creature.name for _, name in duel.picks):
        return f"the {creature.title} is taken, and there is only one of each hero"
    if len(own) >= _LARGEST_PARTY:
        return f"a party has at most {_LARGEST_PARTY}"
    if might_of([*own, creature]) > budget(duel):
        return f"the {creature.title} costs {creature.might:g}, and {budget(duel) - might_of(own):g} is left"
    return None


def picker(duel: Duel) -> int | None:
    """Of those who can still afford someone, the one who has spent less. None when there is no more to draft."""
    if duel.terms.scenario or duel.round:
        return None
    able = [seat for seat in SEATS if any(refusal(duel, seat, one) is None for one in pool(duel))]
    # Between equals, whoever picked last goes again, which offsets the first pick.
    last = duel.picks[-1][0] if duel.picks else 0
    return min(able, key=lambda seat: (might_of(party(duel, seat)), seat != last), default=None)


def with_pick(duel: Duel, seat: int, creature: CreatureSpec) -> Duel:
    if picker(duel) != seat:
        raise ArenaError("it is not your pick")
    if why := refusal(duel, seat, creature):
        raise ArenaError(why)
    duel = attrs.evolve(duel, picks=(*duel.picks, (seat, creature.name)))
    return attrs.evolve(duel, waiting_for=picker(duel))
