import pytest

from arena.engine.actions.forecast import Alter
from arena.engine.serial.snapshot import snapshot
from arena.engine.state.events import Said
from arena.engine.state.terms import Goal, Objective
from arena.engine.state.triggers import Affect, TerrainChange, Trigger, When
from arena.engine.turns.undo import reversible
from tests.engine.staging import ground, staged


def said(fight):
    return [event.text for event in fight.happened(Said)]


@pytest.mark.rule("GR-11")
def test_a_lever_opens_its_gate_and_shuts_it_again():
    fight = staged("@.|.g", triggers=(Trigger(When(lever=(1, 0)), gate=((2, 0),)),))
    (lever,) = fight.offer("pull").slot().options
    assert Alter("gate", ((2, 0),)) in fight.offer("pull").forecast(lever).effects
    fight.do("pull", lever)
    assert ground(fight) == "....."
    assert fight.offer("pull").blocked
    fight.skip_to("hero")
    fight.do("pull", lever)
    assert ground(fight) == "..|.."


@pytest.mark.rule("GR-11")
def test_a_lever_is_pulled_only_from_beside_it():
    assert staged("@..|g", triggers=(Trigger(When(lever=(2, 0)), gate=((3, 0),)),)).offer("pull").blocked


@pytest.mark.rule("GR-11")
def test_a_gate_does_not_shut_on_a_creature():
    fight = staged("@.g.", triggers=(Trigger(When(lever=(1, 0)), gate=((2, 0), (3, 0))),))
    fight.do("pull", *fight.offer("pull").slot().options)
    assert ground(fight) == "...|"


@pytest.mark.rule("GR-11")
def test_a_plate_holds_a_gate_open_while_it_is_pressed():
    fight = staged("@..|g", triggers=(Trigger(When(plate=(1, 0)), "Click.", gate=((3, 0),)),))
    fight.do("move", (1, 0))
    assert (ground(fight), said(fight)) == (".....", ["Click."])
    fight.do("move", (0, 0))
    assert ground(fight) == "...|."


@pytest.mark.rule("GR-11")
def test_a_crate_presses_a_plate():
    fight = staged("@$.|g", triggers=(Trigger(When(plate=(2, 0)), gate=((3, 0),)),))
    fight.do("push_object", (1, 0))
    assert ground(fight) == "..$.."


@pytest.mark.rule("GR-12")
def test_a_round_says_a_line_and_changes_terrain():
    opening = Trigger(When(round=2), "It opens.", (TerrainChange(((1, 0),), "."),))
    fight = staged("@#g", triggers=(opening,))
    assert (ground(fight), said(fight)) == (".#.", [])
    fight.skip_to("hero")
    assert (ground(fight), said(fight)) == ("...", ["It opens."])


@pytest.mark.rule("GR-12")
def test_a_trigger_repeats_only_if_it_says_so():
    fight = staged("@.g", triggers=(Trigger(When(round=1), "once"), Trigger(When(round=1, every=2), "again")))
    for _ in range(4):
        fight.skip_to("hero")
    assert said(fight) == ["once", "again", "again", "again"]


@pytest.mark.rule("GR-12")
def test_passing_through_squares_sets_a_trigger_off_for_those_it_names_and_is_not_undone():
    fight = staged("@...g", order=("g",), triggers=(Trigger(When(enters=((2, 0),), who=("red",))),))
    fight.do("move", (2, 0))
    fight.do("move", (4, 0))
    fight.skip_to("hero")
    before, command = fight.battle.clone(), fight.offer("move").command((3, 0))
    fight.apply(command)
    assert not reversible(before, fight.battle, command)


@pytest.mark.rule("GR-12")
def test_a_unit_that_a_fall_brings_in_keeps_the_fight_going_and_is_unknown_until_then():
    fight = staged("@c..a", c={"hp": 1}, reserves=("a",), triggers=(Trigger(When(falls=("c",)), arrive=("a",)),))
    assert "'a'" not in str(snapshot(fight.decision.view.known))
    fight.do("attack", "c")
    while fight.battle.standing("c"):
        fight.skip_to("hero")
        fight.do("attack", "c")
    assert not fight.battle.over
    assert fight.square("a") == (4, 0)


@pytest.mark.rule("GR-12")
def test_a_wounded_unit_turns_into_another_with_the_same_share_of_health():
    phase = Trigger(When(below="b", percent=75), transform=(("b", "w"),))
    fight = staged("@b.w", b={"hp": 10}, w={"hp": 40, "range": 5}, reserves=("w",), triggers=(phase,))
    fight.do("attack", "b", dice=[6, 2])
    assert fight.battle.sheets["b"].range == 1
    fight.skip_to("hero")
    fight.do("attack", "b", dice=[6, 3])
    assert (fight.hp("b"), fight.battle.sheets["b"].range, fight.square("b")) == (20, 5, (1, 0))


@pytest.mark.rule("GR-12")
def test_objectives_are_replaced():
    turn = Trigger(When(round=2), objectives=(("red", (Objective(Goal.SURVIVE, rounds=2),)),))
    fight = staged("@#g", triggers=(turn,))
    for _ in range(4):
        fight.do("end")
    assert fight.battle.outcome.winner == "red"


@pytest.mark.rule("GR-12")
def test_a_side_does_not_hear_what_an_unseen_unit_sets_off():
    fight = staged("@.#g", triggers=(Trigger(When(enters=((1, 0),)), "A creak."),))
    entries = fight.battle.apply(fight.offer("move").command((1, 0)))
    assert [entry.seen_by for entry in entries if isinstance(entry.event, Said)] == [("red",)]


@pytest.mark.rule("GR-12")
def test_triggers_that_set_each_other_off_come_to_an_end():
    def passes_the_crate(here, there):
        return Trigger(When(plate=here), "plate", (TerrainChange((here,), "."), TerrainChange((there,), "$")))

    fight = staged("@$.g", triggers=(passes_the_crate((1, 0), (2, 0)), passes_the_crate((2, 0), (1, 0))))
    assert fight.actor == "hero"
    assert 2 <= len(said(fight)) <= 4


@pytest.mark.rule("GR-12")
def test_a_trigger_wounds_heals_and_gives_statuses():
    wound = Trigger(When(round=1), affect=(Affect(("red", "g"), damage=50),))
    mend = Trigger(When(below="g", percent=60), affect=(Affect(("g",), "slowed", heal=25),))
    fight = staged("@..g", triggers=(wound, mend))
    assert (fight.hp("hero"), fight.hp("g")) == (6, 9)
    assert fight.battle.has_status("g", "slowed")
