import pytest

from arena.kit import Odds
from arena.kit.state import conditions_of
from arena.kit.vocabulary import Hazard
from arena.rulesets.dragoncry import Dragoncry
from tests.rulesets.dragoncry.sheets import sheet, stage

VOCABULARY = Dragoncry.vocabulary
pytestmark = pytest.mark.rule("GR-6")


@pytest.mark.parametrize(
    ("hazard", "immune", "hit", "damage"),
    [
        (Hazard("it", "light", "impact"), [], 9 / 12, 10.5),
        (Hazard("it", "light", "impact", avoidable=False), [], 1, 10.5),
        (Hazard("it", "light", "fire"), ["poisoned"], 21 / 36, 10.5),
        (Hazard("it", "heavy", "fire"), [], 35 / 36, 21),
        (Hazard("it", "heavy", "fire", avoidable=False), [], 1, 21),
        (Hazard("it", "deadly", "poison"), [], 35 / 36, 42),
        (Hazard("it", "deadly", "poison", avoidable=False), ["poisoned"], 0, 0),
    ],
)
def test_armour_stops_an_impact_and_a_save_or_an_immunity_stops_fire_and_poison(hazard, immune, hit, damage):
    odds = VOCABULARY.hazard_harm(stage("@g", hero=sheet(immune=immune)).battle, "hero", hazard).odds
    assert (odds.hit, odds.mean) == pytest.approx((hit, hit * damage))


@pytest.mark.parametrize(("damage", "stands"), [(40, True), (41, False)])
def test_damage_from_shared_code_fells_only_below_zero(damage, stands):
    battle = stage("@g").battle
    assert VOCABULARY.defeat_chance(battle, "hero", Odds(1, {damage: 1})) == (not stands)
    VOCABULARY.damage(battle, "hero", damage, None)
    assert battle.standing("hero") == stands


@pytest.mark.parametrize(
    ("ability", "level", "of_36"),
    [("might", "hard", 15), ("agility", "fair", 6), ("wits", "easy", 21), ("will", "easy", 30)],
)
def test_a_check_uses_the_matching_attribute(ability, level, of_36):
    battle = stage("@g", hero=sheet(intelligence=7, charisma=9)).battle
    assert VOCABULARY.check_chance(battle, "hero", ability, level) == pytest.approx(of_36 / 36)


@pytest.mark.parametrize(
    ("status", "name"),
    [("held", "pinned"), ("weakened", "hexed"), ("guarded", "warded"), ("regenerating", "regenerating")],
)
def test_a_status_is_the_rulesets_own_condition_where_it_has_one(status, name):
    battle = stage("@g").battle
    VOCABULARY.give_status(battle, "hero", status, 3)
    assert [(one.name, one.turns) for one in conditions_of(battle, "hero")] == [(name, 3)]
