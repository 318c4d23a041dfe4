"""The neutral terms, under every ruleset and under one that knows nothing of them."""

from typing import get_args

import pytest

from arena.engine.dice.rolling import SeededDice
from arena.engine.map.squares import EAST
from arena.engine.rules.registry import ruleset_names
from arena.engine.state.hazard import DamageKind, Hazard, Severity
from arena.engine.vocabulary import Ability, Difficulty, vocabulary_of
from arena.testing.stage import stage
from tests.engine.staging import staged

everywhere = pytest.mark.parametrize("ruleset", [*ruleset_names(), None])
SAMPLES = 300


def fight_under(ruleset):
    drawing = "@.......g"
    return stage(drawing, ruleset, hero="fighter", g="orc") if ruleset else staged(drawing, hero={"hp": 20})


def trials(battle):
    for seed in range(SAMPLES):
        trial = battle.clone()
        trial.dice = SeededDice(seed * 7919)
        yield trial


@everywhere
@pytest.mark.parametrize("kind", get_args(DamageKind))
@pytest.mark.parametrize("avoidable", [True, False])
def test_a_hazard_does_what_its_forecast_says(ruleset, kind, avoidable):
    battle, hazard = fight_under(ruleset).battle, Hazard("trouble", "heavy", kind, avoidable)
    vocabulary, full = vocabulary_of(battle), battle.health["hero"].hp
    harm, lost, felled = vocabulary.hazard_harm(battle, "hero", hazard), 0, 0
    for trial in trials(battle):
        vocabulary.suffer(trial, "hero", hazard)
        lost += min(full, full - trial.health["hero"].hp)
        felled += not trial.standing("hero")
    assert lost / SAMPLES == pytest.approx(harm.odds.mean_up_to(full), rel=0.15)
    assert felled / SAMPLES == pytest.approx(harm.defeat, abs=0.08)


@everywhere
@pytest.mark.parametrize("kind", get_args(DamageKind))
def test_a_worse_hazard_does_more_harm(ruleset, kind):
    battle = fight_under(ruleset).battle
    harms = [vocabulary_of(battle).hazard_harm(battle, "hero", Hazard("it", one, kind)) for one in get_args(Severity)]
    light, heavy, deadly = (harm.odds.mean for harm in harms)
    assert 0 < 1.4 * light < heavy < deadly / 1.4


@everywhere
@pytest.mark.parametrize("ability", get_args(Ability))
def test_a_check_passes_as_often_as_its_chance_and_a_harder_one_less(ruleset, ability):
    battle = fight_under(ruleset).battle
    vocabulary = vocabulary_of(battle)
    easy, fair, hard = (vocabulary.check_chance(battle, "hero", ability, one) for one in get_args(Difficulty))
    passed = sum(vocabulary.check(trial, "hero", ability, "fair", "do it", "GR-6") for trial in trials(battle))
    assert easy > fair > hard
    assert passed / SAMPLES == pytest.approx(fair, abs=0.09)


def given(status, ruleset):
    """The hero's next turn, with that status or none."""
    fight = fight_under(ruleset)
    fight.skip_to("g")
    if status:
        vocabulary_of(fight.battle).give_status(fight.battle, "hero", status, 1)
    fight.skip_to("hero")
    return fight


@everywhere
def test_held_slowed_and_hastened_change_how_far_it_walks(ruleset):
    held, slowed, plain, hastened = (
        max(given(status, ruleset).decision.reach, default=(0, 0))[0] for status in ("held", "slowed", None, "hastened")
    )
    assert 0 == held < slowed < plain <= hastened
    assert given("hastened", ruleset).battle.movement_left("hero").points > (
        given(None, ruleset).battle.movement_left("hero").points
    )


@everywhere
def test_a_stunned_creature_cannot_strike_in_its_next_turn(ruleset):
    fight = fight_under(ruleset)
    fight.step(EAST)
    vocabulary = vocabulary_of(fight.battle)
    vocabulary.give_status(fight.battle, "g", "stunned", 1)
    fight.apply(fight.decision.default)
    assert fight.actor == "hero" or vocabulary.action_blocked(fight.battle, "g")


@everywhere
def test_a_regenerating_creature_heals_as_its_turn_starts(ruleset):
    fight = fight_under(ruleset)
    vocabulary, full = vocabulary_of(fight.battle), fight.hp("g")
    vocabulary.damage(fight.battle, "g", 2, None, "a test")
    vocabulary.give_status(fight.battle, "g", "regenerating", 2)
    assert fight.hp("g") == full - 2
    fight.skip_to("g")
    assert fight.hp("g") > full - 2
