import pytest

from arena.kit.vocabulary import Hazard
from arena.rulesets.stride import Stride
from tests.rulesets.stride.sheets import difficulty, fight_on, sheet

VOCABULARY = Stride.vocabulary
pytestmark = pytest.mark.rule("GR-6")


@pytest.mark.parametrize(
    ("hazard", "hit", "damage"),
    [
        (Hazard("it", "light", "impact"), 33 / 36, 7 - 2),
        (Hazard("it", "heavy", "fire"), 33 / 36, 14),
        (Hazard("it", "deadly", "poison", avoidable=False), 1, 24.5),
    ],
)
def test_a_hazard_attacks_with_score_3_and_armour_stops_only_an_impact(hazard, hit, damage):
    odds = VOCABULARY.hazard_harm(fight_on("@g", hero=sheet(armour=2)).battle, "hero", hazard).odds
    assert (odds.hit, odds.mean) == pytest.approx((hit, hit * damage))


@pytest.mark.parametrize(
    ("ability", "level", "of_36"),
    [("might", "hard", 15), ("agility", "fair", 21), ("wits", "easy", 35), ("will", "hard", 21)],
)
def test_a_check_takes_physique_walk_or_twice_the_best_level_off_its_difficulty(ability, level, of_36):
    battle = fight_on("@g", hero=sheet(walk=4, levels={"fire": 3})).battle
    assert VOCABULARY.check_chance(battle, "hero", ability, level) == pytest.approx(of_36 / 36)


def with_status(status):
    """In the hero's turn."""
    fight = fight_on("g@" + "." * 16, order=["g"], hero=sheet(run_level=1))
    VOCABULARY.give_status(fight.battle, "hero", status, 2)
    fight.skip_to("hero")
    return fight


@pytest.mark.parametrize(("status", "run"), [("slowed", 7), ("hastened", 15), ("regenerating", 11)])
def test_a_status_changes_walk_by_2(status, run):
    assert max(with_status(status).decision.reach.values()) == run


def test_the_held_can_neither_move_nor_fight_on_the_move():
    fight = with_status("held")
    assert fight.offer("move").blocked
    assert fight.offer("weave").blocked == "cannot move"


@pytest.mark.parametrize(("status", "own", "against"), [("weakened", 6, 4), ("guarded", 4, 6)])
def test_weakened_spoils_attacks_and_guarded_spoils_the_enemys(status, own, against):
    fight = with_status(status)
    assert difficulty(fight) == own
    fight.skip_to("g")
    assert difficulty(fight, target="hero") == against


def test_guarded_helps_against_a_hazard():
    harm = VOCABULARY.hazard_harm(with_status("guarded").battle, "hero", Hazard("it"))
    assert harm.odds.hit == pytest.approx(26 / 36)
