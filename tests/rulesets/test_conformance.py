"""One suite for every registered ruleset."""

import pytest

from arena.engine.rules.registry import load_ruleset, ruleset_names
from arena.scenario.loading import load_scenario
from arena.testing import conformance

FIGHTS = [
    "mirror",
    "fighter-5, rogue-5, cleric-5, sorcerer-5 v troll, warlock, spider, gunner in rooms",
    "necromancer, bard, barbarian, knight v dragon, duellist, ghoul, harpy, goblin-shaman in ruins",
]
pytestmark = [pytest.mark.parametrize("ruleset", ruleset_names())]
every_fight = pytest.mark.parametrize("fight", range(len(FIGHTS)))


def setup_of(fight, ruleset):
    return load_scenario(FIGHTS[fight]).setup(ruleset, seed=fight)


@every_fight
def test_every_offer_applies_and_an_illegal_command_changes_nothing(ruleset, fight):
    conformance.check_offers(setup_of(fight, ruleset), seed=1, limit=60)


@every_fight
def test_every_fight_ends(ruleset, fight):
    conformance.check_ends(setup_of(fight, ruleset), seed=2)


@every_fight
def test_a_twin_reloaded_after_each_command_stays_equal(ruleset, fight):
    conformance.check_twin(setup_of(fight, ruleset), seed=3, limit=80)


@every_fight
def test_all_of_it_holds_where_the_ground_acts(ruleset, fight):
    conformance.check_ground(setup_of(fight, ruleset), seed=6, limit=25)


def test_a_side_is_shown_nothing_that_it_cannot_know(ruleset):
    assert sum(conformance.check_secrets(setup_of(fight, ruleset), seed=4, limit=40) for fight in range(3)) > 10


def test_sampled_dice_agree_with_the_exact_odds(ruleset):
    assert sum(conformance.check_odds(setup_of(fight, ruleset), seed=5, attacks=4) for fight in range(3)) >= 4


def test_the_ruleset_introduces_itself(ruleset):
    rules = load_ruleset(ruleset)
    assert rules.name == ruleset
    assert rules.summary
    assert rules.card
    assert "-1**" in rules.rulebook
