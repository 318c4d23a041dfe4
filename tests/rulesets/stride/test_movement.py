import pytest

from arena.engine.actions.forecast import Edge
from arena.engine.map.squares import EAST, WEST
from tests.rulesets.stride.sheets import BOW, HIT, MISS, difficulty, effect, fight_on, sheet


def apart(squares, **given):
    return fight_on("@" + "." * (squares - 1) + "g", **given)


@pytest.mark.rule("ST-1")
def test_initiative_is_2d6_plus_walk():
    fight = fight_on("@g", hero=sheet(walk=3), g=sheet(walk=6), order=None, dice=[4, 4, 1, 3, 3, 1])
    assert [(who, fight.battle.initiative[who][0]) for who in fight.battle.order] == [("g", 12), ("hero", 11)]


@pytest.mark.rule("ST-1")
def test_acting_ends_the_turn_with_its_movement_unused():
    fight = fight_on("..@g")
    fight.do("attack", "g", dice=MISS)
    assert fight.actor == "g"


@pytest.mark.rule("ST-1")
@pytest.mark.parametrize(("hp", "stands"), [(7, False), (8, True)])
def test_a_creature_falls_at_0(hp, stands):
    fight = fight_on("@g", g=sheet(hp=hp))
    fight.do("attack", "g", dice=[*HIT, 3, 4])
    assert fight.battle.standing("g") == stands


@pytest.mark.rule("ST-2")
def test_walk_5_and_run_level_2_run_12():
    assert max(apart(20, hero=sheet(run_level=2)).decision.reach) == (12, 0)


@pytest.mark.rule("ST-3")
@pytest.mark.parametrize(("steps", "expected"), [(5, 4), (6, 6)])
def test_an_attack_is_2_harder_after_running(steps, expected):
    fight = apart(steps + 1)
    fight.do("move", (steps, 0))
    assert difficulty(fight) == expected


@pytest.mark.rule("ST-3", "ST-5")
def test_pacing_counts_as_running_but_is_no_defence():
    fight = fight_on(".@g")
    for direction in (WEST, EAST) * 3:
        fight.step(direction)
    assert difficulty(fight) == 6
    fight.skip_to("g")
    assert difficulty(fight, target="hero") == 4


@pytest.mark.rule("ST-5")
@pytest.mark.parametrize(("dice", "hp"), [([3, 4], 40), ([4, 4, 1, 1], 38)])
def test_score_5_must_beat_7_against_a_foe_who_walked_4(dice, hp):
    fight = apart(5, g=sheet(score=5))
    fight.do("move", (4, 0))
    fight.skip_to("g")
    assert difficulty(fight, target="hero") == 7
    fight.do("attack", "hero", dice=dice)
    assert fight.hp("hero") == hp


@pytest.mark.rule("ST-5")
def test_the_movement_term_rounds_down_and_lasts_one_round():
    fight = apart(4)
    fight.do("move", (3, 0))
    fight.skip_to("g")
    assert difficulty(fight, target="hero") == 5
    fight.skip_to("g")
    assert difficulty(fight, target="hero") == 4


@pytest.mark.rule("ST-3", "ST-5")
def test_a_path_tells_what_it_does_to_attack_and_defence():
    move = apart(12).offer("move")
    walk, run = move.forecast((4, 0)), move.forecast((8, 0))
    assert walk.notes == ("walk: attack no harder", "4 away: 2 harder to hit")
    assert run.notes == ("run: attack 2 harder", "8 away: 4 harder to hit")
    # Of 36 rolls, 30 beat 4, 21 beat 6 and 10 beat 8.
    assert (effect(walk, Edge).attack, effect(walk, Edge).defence) == pytest.approx((0, 1 - 21 / 30))
    assert (effect(run, Edge).attack, effect(run, Edge).defence) == pytest.approx((7 * (21 - 30) / 36, 1 - 10 / 30))


@pytest.mark.rule("ST-4", "ST-8")
def test_a_charge_of_10_squares_adds_physique_at_2_harder():
    fight = apart(10)
    assert difficulty(fight, "charge") == 6
    fight.do("charge", "g", dice=[3, 4, 1, 2])
    assert (fight.square("hero"), fight.hp("g")) == ((9, 0), 40 - 3 - 5)
    assert difficulty(fight, target="hero") == 4 + 9 // 2


@pytest.mark.rule("ST-4")
def test_only_a_foe_a_whole_run_away_can_be_charged():
    assert [far for far in range(1, 14) if not apart(far).offer("charge").blocked] == [10, 11]


@pytest.mark.rule("ST-4")
def test_a_charge_counts_points_not_squares():
    assert not fight_on("@.~~~..g").offer("charge").blocked


@pytest.mark.rule("ST-4")
def test_a_charge_cannot_go_round_to_the_far_side():
    fight = fight_on("""
        ...........
        @........g.
        ...........
    """)
    assert fight.offer("charge").blocked
    fight.do("move", (10, 1))
    assert fight.offer("charge").blocked


@pytest.mark.rule("ST-4")
@pytest.mark.parametrize("run_first", [4, 9])
def test_a_charge_can_be_declared_during_or_after_the_run(run_first):
    fight = apart(10)
    fight.do("move", (run_first, 0))
    fight.do("charge", "g", dice=[*HIT, 1, 1])
    assert fight.hp("g") == 33


@pytest.mark.rule("ST-4")
def test_wasted_steps_do_not_make_a_charge():
    fight = fight_on(".@.......g")
    fight.step(WEST)
    assert fight.offer("charge").blocked


@pytest.mark.rule("ST-4")
def test_a_charge_stopped_by_a_rockfall_keeps_the_action():
    fight = fight_on("@.^.......g")
    fight.do("charge", "g", dice=MISS)
    assert (fight.square("hero"), fight.actor, fight.hp("g")) == ((2, 0), "hero", 40)


@pytest.mark.rule("ST-6")
def test_fighting_on_the_move_makes_11_against_and_6_for():
    fight = fight_on(".@g", hero=sheet(run_level=2))
    edge = effect(fight.offer("weave").forecast(), Edge)
    assert (edge.attack, edge.defence) == pytest.approx((7 * (21 - 30) / 36, 1 - 1 / 30))
    fight.do("weave")
    assert fight.offer("move").blocked
    assert difficulty(fight) == 6
    fight.do("attack", "g", dice=MISS)
    assert difficulty(fight, target="hero") == 11


@pytest.mark.rule("ST-6")
def test_fighting_on_the_move_ends_at_the_next_turn_and_needs_a_turn_between():
    fight = fight_on("@g")
    fight.do("weave")
    fight.skip_to("hero")
    assert fight.offer("weave").blocked == "not two turns in a row"
    assert difficulty(fight) == 4
    fight.skip_to("g")
    assert difficulty(fight, target="hero") == 4
    fight.skip_to("hero")
    assert not fight.offer("weave").blocked


@pytest.mark.rule("ST-6")
def test_fighting_on_the_move_needs_a_foe_beside_and_no_step_taken():
    fight = fight_on("@.g")
    assert fight.offer("weave").blocked == "no enemy beside you"
    fight.step(EAST)
    assert fight.offer("weave").blocked == "already moved"


@pytest.mark.rule("ST-6", "ST-12", "ST-13")
def test_fighting_on_the_move_is_no_help_against_shots_or_spells():
    fight = fight_on("g@..a", a=sheet(weapons=[BOW], levels={"fire": 1}))
    fight.do("weave")
    fight.skip_to("a")
    assert (difficulty(fight, target="hero"), difficulty(fight, "cast", "flame", "hero")) == (4, 4)


@pytest.mark.rule("GR-6")
@pytest.mark.parametrize(("dice", "hp"), [([2, 3], 40), ([3, 3, 4, 4], 34)])
def test_a_rockfall_attacks_at_3_plus_the_movement_term(dice, hp):
    fight = fight_on("@...^..g", hero=sheet(armour=2))
    fight.do("move", (4, 0), dice=dice)
    assert fight.hp("hero") == hp


@pytest.mark.rule("GR-6")
@pytest.mark.parametrize(("dice", "row"), [([3, 4], ".0..."), ([4, 4], "..0..")])
def test_a_boulder_moves_above_12_less_physique(dice, row):
    fight = fight_on("@0..g")
    fight.do("push_boulder", (1, 0), dice=dice)
    assert fight.battle.grid.rows == (row,)
