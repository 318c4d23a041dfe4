import pytest

from arena.engine.features.registry import ground_dangers
from arena.engine.state.hazard import Hazard
from arena.engine.state.triggers import Strike, Trigger, Warn, WarnedAttack, WarnedAttacks, When
from arena.engine.vocabulary import vocabulary_of
from tests.engine.staging import ground, hurt_by, staged

pytestmark = pytest.mark.rule("GR-13")
SLAM = Strike(Hazard("the slam", "light", avoidable=False))


def threatened(drawing, aim, strike=SLAM, **given):
    """The boss `b` has marked the squares round `aim`, and it is the hero's turn."""
    fight = staged(drawing, order=("x", "b", "hero"), ground_acts=True, **given)
    fight.battle.put("b", WarnedAttacks((WarnedAttack(strike),)))
    fight.battle.advance()
    fight.do("warned_attack", aim)
    return fight


def test_marked_squares_strike_friend_and_foe_a_round_later():
    fight = threatened("@a...b", (1, 0))
    (danger,) = ground_dangers(fight.decision.view.known)
    assert (fight.actor, danger.squares) == ("hero", 0b111)
    assert not hurt_by(fight, "the slam")
    fight.skip_to("b")
    assert hurt_by(fight, "the slam") == ["hero", "a"]
    assert fight.offer("warned_attack").blocked == "not before round 3"


def test_whoever_leaves_the_marked_squares_is_safe():
    fight = threatened("@.....b", (0, 0))
    fight.do("move", (2, 0))
    fight.skip_to("b")
    assert not hurt_by(fight, "the slam")


@pytest.mark.parametrize("answer", ["fell", "move", "stun"])
def test_felling_moving_or_stunning_the_marker_calls_it_off(answer):
    fight = threatened("@b..a", (0, 0), b={"hp": 1})
    if answer == "stun":
        vocabulary_of(fight.battle).give_status(fight.battle, "b", "stunned", 1)
        fight.battle.advance()
    else:
        fight.do(*{"fell": ("attack", "b"), "move": ("shove", "b")}[answer], dice=[6, 6][: 1 + (answer == "fell")])
    assert not ground_dangers(fight.battle)
    fight.skip_to("hero")
    assert not hurt_by(fight, "the slam")


def test_a_strike_pushes_burns_and_gives_its_status():
    fight = threatened('..."@..b', (4, 0), Strike(Hazard("the wave", kind="fire"), push=2, status="slowed"))
    fight.skip_to("b")
    assert (fight.square("hero"), ground(fight)) == ((2, 0), "...&....")
    assert fight.battle.has_status("hero", "slowed")


def test_a_trigger_marks_squares_round_a_team_and_strikes_a_round_later():
    fight = staged("@...g", triggers=(Trigger(When(round=1), warn=(Warn(SLAM, around=("red",), radius=1),)),))
    assert [danger.squares for danger in ground_dangers(fight.battle)] == [0b11]
    fight.skip_to("g")
    assert not hurt_by(fight, "the slam")
    fight.skip_to("hero")
    assert hurt_by(fight, "the slam") == ["hero"]


def test_marks_out_of_sight_are_not_known():
    fight = staged("@#..g", triggers=(Trigger(When(round=1), warn=(Warn(SLAM, ((2, 0),)),)),))
    assert not ground_dangers(fight.battle.view("red").known)
    assert ground_dangers(fight.battle.view("blue").known)


def test_standing_on_a_mark_does_not_hide_what_the_marker_can_do_after_it():
    fight = threatened("..@.b", (2, 0), hero={"hp": 1})
    fight.battle.put("b", WarnedAttacks(()))
    assert list(fight.decision.danger((2, 0)).sources) == ["b", "the slam"]
    assert "b" in fight.decision.danger((0, 0)).sources
