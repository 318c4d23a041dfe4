from random import Random

import pytest

from arena.engine.errors import ArenaError
from arena.play.duel import draft
from arena.play.duel.record import SEATS, Duellist, DuelTerms
from arena.play.duel.setup import commander, new_duel, setup_of
from arena.scenario.generate.random_sides import might_of
from arena.scenario.model.creature import roster

PLAYERS = Duellist("a", "ada"), Duellist("b", "bo")


def after(*names, together=False):
    duel = new_duel(DuelTerms("stride", together=together), PLAYERS)
    for name in names:
        duel = draft.with_pick(duel, duel.waiting_for, roster()[name])
    return duel


def test_whoever_has_spent_less_picks_and_between_equals_the_last_goes_again():
    duel = after("ogre", "orc", "archer", "goblin", "goblin")
    assert [seat for seat, _ in duel.picks] == [0, 1, 1, 1, 0]


@pytest.mark.parametrize(
    ("picks", "seat", "name", "why"),
    [
        ((), 1, "knight", "not your pick"),
        (("knight",), 1, "knight", "only one of each hero"),
        (("troll", "tyrannosaur"), 0, "ogre", "costs 6, and 5 is left"),
    ],
)
def test_a_pick_is_refused_with_its_reason(picks, seat, name, why):
    with pytest.raises(ArenaError, match=why):
        draft.with_pick(after(*picks), seat, roster()[name])


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_any_draft_ends_within_budget_and_each_commands_their_own_picks(seed, together):
    duel, random = after(together=together), Random(seed)
    while (seat := duel.waiting_for) is not None:
        allowed = [one for one in draft.pool(duel) if not draft.refusal(duel, seat, one)]
        duel = draft.with_pick(duel, seat, random.choice(allowed))
    setup = setup_of(duel)
    for seat in SEATS:
        assert 0 < might_of(draft.party(duel, seat)) <= draft.budget(duel)
        own = [one.creature for one in setup.recruits if commander(duel, setup, one.team, one.id) == seat]
        assert own == [one.name for one in draft.party(duel, seat)]


def test_the_map_is_the_same_from_either_end():
    rows = setup_of(after("dragon", "dragon")).rows
    assert rows == tuple(row[::-1] for row in reversed(rows))
