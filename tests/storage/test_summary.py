import pytest

from arena.engine.state.components import Fate
from arena.engine.state.events import Attacked, Downed, Entry, Fell, Healed, Hurt, Moved
from arena.storage import Luck
from arena.storage.summary import summarise
from tests.storage.fights import begin


def test_each_creature_is_credited_with_what_it_did():
    events = [
        Moved("hero", (1, 0)),
        Attacked("hero", "a", "sword", (1, 0), True, 0.25, 7),
        Hurt("a", 7, 0, "hero"),
        Downed("a", "dying"),
        Fell("a", Fate.DEAD, "A"),
        Attacked("hero", "b", "sword", (1, 0), False, 0.5),
        Hurt("A", 2, 5, "hero", "a stray blow"),
        Healed("A", 1, 6, "hero"),
        Fell("b", Fate.ESCAPED, "hero"),
    ]
    summary = summarise([[Entry(event, ()) for event in events]], begin(None).picture)
    tallies = {one.figure.id: (one.dealt, one.taken, one.healed, one.felled, one.steps) for one in summary.creatures}
    assert tallies == {"hero": (7, 0, 1, 1, 1), "A": (0, 2, 0, 0, 0), "a": (0, 7, 0, 0, 0), "b": (0, 0, 0, 0, 0)}
    assert summary.luck == {"red": Luck((0.25, 0.5), 1), "blue": Luck()}


@pytest.mark.parametrize(
    ("luck", "percentile", "verdict"),
    [
        (Luck(), 0.5, "fair"),
        (Luck((1.0, 1.0), 2), 0.5, "fair"),
        (Luck((0.5, 0.5), 2), 0.875, "lucky"),
        (Luck((0.5,) * 4, 0), 1 / 32, "very unlucky"),
    ],
)
def test_luck_is_the_exact_share_of_fights_that_would_go_worse(luck, percentile, verdict):
    assert (luck.percentile, luck.verdict) == (pytest.approx(percentile), verdict)
