import attrs
import pytest

from arena.engine.state.picture import picture_of
from arena.engine.state.terms import Goal, Objective, Team, Terms
from arena.engine.turns.start import start
from arena.testing import conformance
from arena.testing.stage import Staged, setup_from
from tests.standin import STANDIN

pytestmark = pytest.mark.rule("GR-14")


def allied(drawing, *objectives):
    """`A` is of a third team, green, which is allied with the hero's. They act in the order hero, A, g."""
    teams = (Team("red"), Team("blue"), Team("green", objectives=objectives, allies=("red",)))
    sheets = {"hero": {"speed": 6}, "A": {"speed": 5}, "g": {"hp": 1}}
    setup = setup_from(drawing, STANDIN, sheets, teams=teams, ground_acts=True)
    recruits = tuple(attrs.evolve(one, team="green") if one.id == "A" else one for one in setup.recruits)
    return attrs.evolve(setup, recruits=recruits)


def test_an_ally_is_no_target_and_can_be_walked_through():
    fight = Staged(start(allied("@A...g"), 1))
    assert fight.offer("attack").blocked
    assert (2, 0) in fight.decision.reach
    assert [one.id for one in fight.decision.view.allies] == ["hero", "A"]


def test_allies_share_what_they_see():
    fight = Staged(start(allied("@#A.g"), 1))
    assert [one.id for one in fight.decision.view.enemies] == ["g"]
    picture = picture_of(fight.battle).through("red")
    assert picture.figures["A"].visible
    assert (4, 0) in picture.lit()


def test_allies_win_together_when_the_enemy_is_beaten():
    fight = Staged(start(allied("@#Ag"), 1))
    fight.skip_to("A")
    fight.do("attack", "g", dice=[6, 6])
    assert [team for team in fight.battle.teams if fight.battle.outcome.won(team)] == ["red", "green"]


def test_one_ally_meets_the_objective_for_both():
    fight = Staged(start(allied("@#A#g", Objective(Goal.SURVIVE, rounds=1)), 1))
    for _ in range(3):
        fight.do("end")
    assert fight.log[-1] == "Victory for red and green: they lasted 1 rounds."


def test_allies_concede_together():
    battle = start(allied("@A.g"), 1)
    battle.concede("green", "they gave up")
    assert battle.outcome.winner == "blue"


def test_an_allys_ally_is_an_ally():
    teams = (Team("a"), Team("b", allies=("c",)), Team("c", allies=("a",)), Team("d"))
    assert Terms("", "", teams).alliances == {
        "a": ("a", "b", "c"),
        "b": ("a", "b", "c"),
        "c": ("a", "b", "c"),
        "d": ("d",),
    }


@pytest.mark.parametrize("check", [conformance.check_twin, conformance.check_secrets, conformance.check_ends])
def test_a_fight_with_allies_conforms(check):
    check(allied("@..#....\nA..+...g\n...#...."), 2)
