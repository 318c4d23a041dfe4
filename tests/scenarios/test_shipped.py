"""The scenarios that ship with the game."""

from functools import cache
from itertools import product
from statistics import mean

import pytest

from arena.ai.player import command_of
from arena.ai.random_player import random_picks
from arena.ai.registry import make_player
from arena.engine.map.terrain import TERRAINS
from arena.engine.rules.registry import load_ruleset
from arena.engine.state.terms import Goal
from arena.engine.turns.start import start
from arena.scenario.loading import load_scenario
from arena.scenario.model.creature import roster
from arena.scenario.paths import shipped_scenarios, toml_files
from arena.scenario.validate.warnings import find_warnings
from arena.testing.conformance import eager_command

RULESETS = ("dragoncry", "stride", "temperament", "ubiquity", "srd5")
YARDSTICKS = ("duel", "mirror")
NAMES = [path.stem for path in toml_files(shipped_scenarios())]
DESIGNED = [name for name in NAMES if name not in YARDSTICKS]
scenario = cache(load_scenario)


def setups(name):
    return [scenario(name).setup(ruleset) for ruleset in scenario(name).rulesets]


def creatures_used():
    return {recruit.creature for name in DESIGNED for setup in setups(name) for recruit in setup.recruits}


@pytest.mark.parametrize("name", NAMES)
def test_a_scenario_is_fought_to_a_result_under_each_of_its_rulesets(name):
    greedy = make_player("greedy")
    for setup in setups(name):
        battle = start(setup, 1)
        while not battle.over:
            battle.apply(command_of(greedy, battle.decision))
        assert battle.outcome.winner, f"under {setup.terms.ruleset}, {battle.outcome.reason}"


@pytest.mark.parametrize("name", NAMES)
def test_a_scenario_draws_no_warning(name):
    assert [doubt for setup in setups(name) for doubt in find_warnings(setup)] == []


@pytest.mark.parametrize("name", NAMES)
def test_a_scenario_is_measured_and_neither_hopeless_nor_free_under_any_ruleset(name):
    difficulty = scenario(name).difficulty
    assert sorted(difficulty) == sorted(scenario(name).rulesets)
    if scenario(name).setup().terms.ground_acts:  # One idea decides these, and the AI either finds it or does not.
        difficulty = {"on average": mean(difficulty.values())}
    assert {ruleset: share for ruleset, share in difficulty.items() if not 0.15 <= share <= 0.97} == {}


def test_the_difficulties_run_from_hard_to_easy():
    usual = [scenario(name).difficulty[scenario(name).default_ruleset] for name in DESIGNED]
    assert min(usual) <= 0.3
    assert max(usual) >= 0.9


def test_there_are_sixteen_scenarios_and_a_dozen_under_every_ruleset():
    assert len(DESIGNED) >= 16
    assert sum(set(scenario(name).rulesets) >= set(RULESETS) for name in DESIGNED) >= 12


@pytest.mark.parametrize("name", DESIGNED)
def test_a_player_leads_a_small_party_on_a_map_that_fits_the_screen(name):
    assert [team.control for team in scenario(name).teams].count("player") == 1
    for setup in setups(name):
        party = [recruit for recruit in setup.recruits if recruit.team == setup.terms.teams[0].name]
        assert 1 <= len(party) <= 5
        assert len(setup.rows[0]) <= 25
        assert len(setup.rows) <= 15


@pytest.mark.parametrize(
    ("name", "ruleset"),
    list(zip(("shield-wall", "stampede", "parley", "big-game", "ambush"), RULESETS, strict=True)),
)
def test_each_ruleset_has_a_scenario_of_its_own(name, ruleset):
    assert scenario(name).default_ruleset == ruleset


def test_the_scenarios_use_every_goal_terrain_and_hero():
    teams = [team for name in DESIGNED for team in scenario(name).teams]
    assert {objective.goal for team in teams for objective in team.objectives} == set(Goal)
    drawn = {glyph for name in DESIGNED for row in scenario(name).setup().rows for glyph in row}
    assert drawn == {terrain.glyph for terrain in TERRAINS}
    assert {name for name, one in roster().items() if one.hero and not one.variant_of} <= creatures_used()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_random_play_over_the_scenarios_uses_every_action(ruleset):
    """The draw favours an action that has not been used yet, or the rare ones would take minutes to come up."""
    unused = set(load_ruleset(ruleset).action_ids)
    for seed, name in product(range(20), [name for name in NAMES if ruleset in scenario(name).rulesets]):
        battle = start(scenario(name).setup(ruleset), seed)
        while not battle.over and battle.round <= 12:
            decision = battle.decision
            fresh = [offer for offer in decision.offers if offer.action in unused and not offer.blocked]
            offer = decision.random().choice(fresh) if fresh else None
            command = offer.command(*random_picks(offer, decision.random())) if offer else eager_command(decision)
            battle.apply(command)
            unused.discard(command.action)
            if not unused:
                return
    pytest.fail(f"never used: {sorted(unused)}")


def test_six_heroes_and_two_dozen_monsters_have_a_sheet_under_every_ruleset():
    kinds = [one for one in roster().values() if not one.variant_of]
    assert sum(one.hero for one in kinds) >= 6
    assert sum(not one.hero for one in kinds) >= 24
    for one, ruleset in product(roster().values(), RULESETS):
        assert load_ruleset(ruleset).build(one.sheet(ruleset)).hp > 0, f"{one.name} under {ruleset}"
