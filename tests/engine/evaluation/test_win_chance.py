"""Under the stand-in rules, on which nothing was fitted."""

import attrs
import pytest

from arena.engine.evaluation.strength import extra_damage, plain_damage
from arena.engine.state.components import Health
from arena.engine.state.terms import Goal, Objective, Team
from arena.engine.turns.start import start
from arena.testing.stage import setup_from
from tests.ai.playing import play_out
from tests.engine.staging import staged
from tests.standin import STANDIN


def chance(drawing, *objectives, **given):
    teams = Team("red", objectives=objectives), Team("blue")
    return staged(drawing, teams=teams, **given).battle.view("red").win_chance()


def test_equals_far_apart_are_about_even():
    assert chance("@...............g") == pytest.approx(0.5, abs=0.02)


def test_the_first_blow_is_an_advantage():
    assert chance("@g") > 0.52 > 0.48 > chance("@g", order=["g"])


def test_the_chances_of_two_sides_that_see_all_add_up_to_one():
    battle = staged("@A..g", g={"hp": 30, "range": 5}).battle
    assert battle.view("red").win_chance() + battle.view("blue").win_chance() == pytest.approx(1)


@pytest.mark.parametrize("better", [{"hp": 24}, {"damage": "2d6"}, {"range": 12}, {"knows": ["blast"]}], ids=str)
def test_a_better_sheet_has_a_better_chance(better):
    assert chance("@..........g", hero=better) > chance("@..........g") + 0.02


def test_two_against_one_is_all_but_won():
    assert chance("@A..g") > 0.85


def test_an_ally_counts_as_one_of_the_side():
    teams = Team("red"), Team("blue"), Team("green", allies=("red",))
    setup = setup_from("@A..g", STANDIN, {"hero": {}, "A": {}, "g": {}}, teams=teams)
    hero, friend, foe = setup.recruits
    battle = start(attrs.evolve(setup, recruits=(hero, attrs.evolve(friend, team="green"), foe)), 1)
    assert battle.view("red").win_chance() == battle.view("green").win_chance() > 0.85


def test_enemies_still_to_come_count_for_less_the_later_they_come():
    def with_arrival(arrives):
        setup = setup_from("@A..gh", STANDIN, {"hero": {}, "A": {}, "g": {}, "h": {}})
        late = attrs.evolve(setup.recruits[-1], arrives=arrives)
        return start(attrs.evolve(setup, recruits=(*setup.recruits[:-1], late)), 1).view("red").win_chance()

    assert with_arrival(2) < with_arrival(12) < chance("@A..g")


def test_the_wounds_of_an_unseen_enemy_are_not_known():
    fight = staged("@.#.g")
    before = fight.battle.view("red").win_chance()
    fight.battle.health["g"] = Health(1, 12)
    assert fight.battle.view("red").win_chance() == before < fight.battle.win_chance("red")


def test_an_objective_near_at_hand_outweighs_a_stronger_enemy():
    ogre = {"g": {"hp": 60}}
    escape, hold = Objective(Goal.ESCAPE), Objective(Goal.HOLD, rounds=1, squares=((1, 0),))
    assert chance(">@..........g", **ogre) < 0.1
    assert chance(">@..........g", escape, **ogre) > 0.75
    assert chance(">@..........g", hold, **ogre) > 0.6
    assert chance(">@..........g", Objective(Goal.SURVIVE, rounds=1), **ogre) > 0.75


def test_an_objective_counts_for_less_the_further_off_it_is():
    ogre, escape = {"g": {"hp": 60}}, Objective(Goal.ESCAPE)
    assert chance(">@g", escape, **ogre) > chance("@g" + "." * 30 + ">", escape, **ogre) + 0.1
    short, long = (chance("@g", Objective(Goal.SURVIVE, rounds=rounds), **ogre) for rounds in (3, 30))
    assert short > long + 0.3


def test_a_weak_creature_on_which_an_objective_hangs_decides_the_chance():
    weak = {"hp": 2}
    assert chance("g@h", Objective(Goal.DEFEAT, ("g",)), g=weak) > chance("g@h", g=weak) + 0.15
    assert chance("@Ag", Objective(Goal.PROTECT, ("A",)), A=weak) < chance("@Ag", A=weak) - 0.15


def test_a_fight_that_is_over_is_won_lost_or_drawn():
    won, drawn = staged("@g"), staged("@#g", round_limit=1)
    play_out(won, red="greedy")
    play_out(drawn)
    assert [fight.battle.view(team).win_chance() for fight in (won, drawn) for team in ("red", "blue")] == [
        1,
        0,
        0.5,
        0.5,
    ]


def test_a_spell_counts_for_what_it_deals_beyond_the_plain_attack():
    sheets = staged("@Ag", hero={"knows": ["blast"]}).battle.sheets
    assert plain_damage(STANDIN, sheets["hero"], sheets["g"]) == pytest.approx(3.5 * 4 / 6)
    assert (
        extra_damage(STANDIN, sheets["hero"], sheets["g"])
        > 0
        == round(extra_damage(STANDIN, sheets["A"], sheets["g"]), 9)
    )
