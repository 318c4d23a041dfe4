import pytest

from arena.testing import conformance
from arena.testing.stage import setup_from
from tests.standin import STANDIN

ALL = ["sweep", "blast", "charge", "ready"]
SETUP = setup_from(
    """
    @..#....%%..a.
    A..+..=.~~..b.
    ...#..^.....c.
    B..#.0..::....
    ...........>..
    """,
    STANDIN,
    {"hero": {"knows": ALL}, "A": {"range": 6}, "B": {"size": 2}, "a": {"knows": ALL}, "b": {"range": 6}, "c": {}},
)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "check", [conformance.check_offers, conformance.check_ends, conformance.check_twin, conformance.check_ground]
)
def test_the_stand_in_conforms(check, seed):
    check(SETUP, seed)


def test_the_stand_in_keeps_secrets():
    assert conformance.check_secrets(SETUP, 1) > 0


def test_the_stand_in_rolls_what_it_forecasts():
    assert conformance.check_odds(SETUP, 1) > 0
