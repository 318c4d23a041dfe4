import pytest

from arena.engine.map.squares import EAST, WEST
from arena.rulesets.dragoncry.conditions import apply_condition
from arena.rulesets.dragoncry.state import Experience
from tests.rulesets.dragoncry.sheets import cited, sheet, stage

TRACK = "@" + "." * 40 + "g"
GATE = """
    .g.
    @..
    .g.
"""


@pytest.mark.rule("DC-5")
def test_turns_go_by_agility_after_armour():
    sheets = {"hero": sheet(agility=9, burden=5), "g": sheet(agility=5), "h": sheet(agility=12)}
    for seed in range(5):
        assert stage("@.g.h", order=None, seed=seed, **sheets).battle.order == ("h", "g", "hero")


@pytest.mark.rule("DC-5")
def test_a_tie_is_rolled_off_once():
    fights = [stage("@.g", order=None, seed=seed) for seed in range(12)]
    assert {fight.actor for fight in fights} == {"hero", "g"}
    for fight in fights:
        first = fight.actor
        fight.do("end")
        fight.do("end")
        assert (fight.battle.round, fight.actor) == (2, first)


@pytest.mark.rule("DC-6")
@pytest.mark.parametrize(("damage", "over"), [(5, False), (6, True)])
def test_a_creature_falls_only_below_zero(damage, over):
    fight = stage("@g", g=sheet(hp=5))
    fight.do("attack", "g", dice=[8, damage])
    assert fight.battle.over is over
    assert "DC-6" in cited(fight)


@pytest.mark.rule("DC-6")
def test_experience_is_split_among_the_whole_side_and_none_is_lost():
    fight = stage("AB@g.h", g=sheet(hp=1, experience=20))
    fight.do("attack", "g", dice=[8, 6])
    assert [fight.battle.get(who, Experience).points for who in ("hero", "A", "B", "h")] == [7, 7, 6, 0]
    assert "g was worth 20 experience, split 3 ways." in fight.log


@pytest.mark.rule("DC-6")
def test_a_foe_that_flees_loses_the_fight_and_is_worth_nothing():
    fight = stage("@.g>", order=["g"])
    fight.step(EAST)
    fight.do("leave")
    assert (fight.battle.outcome.winner, fight.battle.get("hero", Experience).points) == ("red", 0)


@pytest.mark.rule("DC-7")
@pytest.mark.parametrize(
    ("agility", "burden", "full", "half"),
    [(1, 0, 3, 1), (3, 0, 3, 1), (4, 0, 4, 2), (7, 0, 4, 2), (8, 0, 5, 2), (12, 0, 6, 3), (15, 0, 6, 3), (8, 5, 3, 1)],
)
def test_a_creature_moves_in_full_or_by_half_and_acts(agility, burden, full, half):
    fight = stage(TRACK, hero=sheet(agility=agility, burden=burden))
    assert max(fight.decision.reach) == (full, 0)
    fight.do("move", (half, 0))
    assert fight.offer("search").blocked is None
    fight.step(EAST)
    assert fight.offer("search").blocked == "moved too far to act (DC-7)"


@pytest.mark.rule("DC-7")
def test_the_action_ends_the_turn():
    fight = stage("..@g")
    fight.do("attack", "g", dice=[2])
    assert fight.actor == "g"


@pytest.mark.rule("DC-9")
def test_a_nimble_creature_slips_between_two_guards():
    fight = stage(GATE, hero=sheet(agility=10))
    fight.do("move", (1, 1), dice=[1, 4, 3, 4, 2, 4])
    assert fight.square("hero") == (1, 1)
    assert fight.log[-1] == "hero slips past g1 and g2: Agility 15 against 13, 12."


@pytest.mark.rule("DC-9")
def test_a_slow_creature_is_stopped_between_two_guards_but_can_still_strike():
    fight = stage(GATE, hero=sheet(agility=3))
    fight.do("move", (1, 1), dice=[5, 3, 5, 4, 2, 1])
    assert fight.square("hero") == (0, 1)
    assert "DC-9" in fight.offer("move").blocked
    assert fight.offer("run").blocked and not fight.offer("attack").blocked
    fight.skip_to("hero")
    assert not fight.offer("move").blocked


@pytest.mark.rule("DC-9")
def test_the_mover_wins_a_tie_and_a_guard_beside_only_the_destination_rolls_too():
    fight = stage("g..\n@.h")
    fight.do("move", (1, 1), dice=[3, 4, 3, 4, 3, 4])
    assert fight.square("hero") == (1, 1)


@pytest.mark.rule("DC-9")
def test_entering_leaving_and_passing_from_one_zone_to_another_are_free():
    fight = stage("g.@..h", hero=sheet(agility=12), dice=[])
    fight.step(WEST)
    fight.do("move", (4, 0))
    assert fight.square("hero") == (4, 0)
    fight = stage("g@.h", dice=[])
    fight.step(EAST)
    assert fight.square("hero") == (2, 0)


@pytest.mark.rule("DC-9", "DC-2")
def test_a_stunned_guard_stops_no_one():
    fight = stage("g.\n@.", dice=[])
    apply_condition(fight.battle, "g", "stunned", 1, None, "")
    fight.step(EAST)
    assert fight.square("hero") == (1, 1)


@pytest.mark.rule("DC-9")
def test_the_risk_of_a_step_is_exact():
    def rank(a, b, agility):
        return (a == b == 6) - (a == b == 1), a + b + agility

    throws = [(a, b) for a in range(1, 7) for b in range(1, 7)]
    passing = sum((sum(rank(*g, 6) <= rank(*m, 10) for g in throws) / 36) ** 2 for m in throws) / 36
    (risk,) = stage(GATE, hero=sheet(agility=10)).offer("move").forecast((1, 1)).risks
    assert risk.stop == pytest.approx(1 - passing)


@pytest.mark.rule("DC-10")
@pytest.mark.parametrize(
    ("drawing", "end"), [(TRACK, 6), ("@...#...g", 3), ("@...g....", 3), ("@.~~.....g", 4), ("@..:....g", 2)]
)
def test_agility_4_runs_six_squares_unless_something_is_in_the_way(drawing, end):
    fight = stage(drawing, hero=sheet(agility=4))
    fight.do("run", EAST, dice=[2, 6])
    assert (fight.square("hero"), fight.actor) == ((end, 0), "g")


@pytest.mark.rule("DC-10")
def test_a_run_needs_the_whole_turn():
    fight = stage(TRACK)
    fight.step(EAST)
    assert fight.offer("run").blocked == "needs the whole turn (DC-10)"


@pytest.mark.rule("DC-10", "DC-9")
def test_a_zone_of_control_ends_a_run():
    fight = stage("@........\n...g.....")
    fight.do("run", EAST, dice=[4, 4, 1, 2, 5, 5])
    assert fight.square("hero") == (2, 0)


@pytest.mark.rule("DC-11")
def test_the_turn_after_a_run_has_a_move_or_a_run_but_no_action():
    fight = stage(TRACK)
    fight.do("run", EAST, dice=[2, 2])
    fight.skip_to("hero")
    assert {offer.action for offer in fight.decision.offers if not offer.blocked} == {"run", "move", "end"}
    assert max(fight.decision.reach) == (9, 0)
    fight.skip_to("hero")
    assert fight.offer("search").blocked is None
    assert "hero spends the turn braking." in fight.log


@pytest.mark.rule("DC-12")
@pytest.mark.parametrize("pause", [0, 2])
def test_a_creature_runs_its_constitution_in_turns_and_then_rests_three(pause):
    fight = stage(TRACK, hero=sheet(constitution=2))
    fight.do("run", EAST)
    for _ in range(pause + 1):
        fight.skip_to("hero")
    fight.do("run", EAST)
    for left in ("3 turns", "2 turns", "1 turn"):
        fight.skip_to("hero")
        assert fight.offer("run").blocked == f"winded for {left} (DC-12)"
    assert fight.offer("search").blocked is None
    fight.skip_to("hero")
    assert fight.offer("run").blocked is None
    assert "DC-12" in cited(fight)


@pytest.mark.rule("DC-10")
def test_the_path_of_a_run_ends_before_an_enemy():
    assert stage("@..g......").offer("run").forecast((1, 0)).path == ((1, 0), (2, 0))
