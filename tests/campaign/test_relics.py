"""Each relic does what its text says, and what its forecast says, under the stand-in and every ruleset."""

from random import Random

import attrs
import pytest

from arena.campaign.relics import shipped
from arena.engine.actions.forecast import Deny, Heal, Shift
from arena.engine.dice.rolling import SeededDice
from arena.engine.rules.registry import ruleset_names
from arena.engine.state.components import Health
from arena.engine.state.events import Hurt, RelicWorked
from arena.engine.state.picture import picture_of
from arena.engine.state.relics import Relics
from arena.scenario.feats import Feat
from arena.scenario.loading import load_scenario
from arena.testing import conformance
from arena.testing.stage import stage
from tests.engine.staging import effects, ground, hurt_by, staged

ALL = shipped("relics") | shipped("traits")
STURDY = {"hp": 40}


def give(fight, who, *names):
    fight.battle.put(who, Relics(tuple(ALL[name] for name in names)))
    fight.battle.advance()
    return fight


def bearing(drawing, *names, **given):
    return give(staged(drawing, ground_acts=True, **{"g": STURDY, **given}), "hero", *names)


def test_there_are_forty_relics_and_each_does_something():
    assert len(shipped("relics")) >= 40
    assert all(relic.effects and len(relic.text) < 100 for relic in ALL.values())


def test_a_bonus_is_in_the_odds_by_name_and_only_in_its_circumstances():
    assert not bearing("@g.", "Anvil").offer("attack").forecast("g").relics
    fight = bearing("@g#", "Anvil")
    forecast = fight.offer("attack").forecast("g")
    assert forecast.relics == ("Anvil",)
    assert "Anvil 67%" in forecast.notes[0]
    assert sorted(forecast.harms[0].odds.damage) == [0, 2, 4, 6, 8, 10, 12]
    fight.do("attack", "g", dice=[6, 4])
    assert fight.hp("g") == 32


def test_a_miss_sets_nothing_off():
    fight = bearing("@g#", "Anvil", "Viper's fang")
    fight.do("attack", "g", dice=[1])
    assert not fight.happened(RelicWorked)


def test_a_shove_burns():
    fight = bearing("@g..", "Ember gauntlets")
    assert fight.offer("shove").forecast("g").harms[0].odds.mean == 8
    fight.do("shove", "g", dice=[6])
    assert (fight.hp("g"), ground(fight)) == (24, "..&.")


def test_one_relics_push_sets_off_anothers_shove():
    fight = bearing("@..g..", "Gale quiver", "Bell clapper", hero={"range": 5})
    forecast = fight.offer("attack").forecast("g")
    assert forecast.relics == ("Gale quiver", "Bell clapper")
    assert effects(forecast, Shift) == [Shift("g", (5, 0), pytest.approx(4 / 6))]
    assert effects(forecast, Deny)[0].label == "stunned"
    fight.do("attack", "g", dice=[6, 1])
    assert fight.square("g") == (5, 0)
    assert fight.battle.has_status("g", "stunned")


def test_a_kill_gives_a_step():
    fight = bearing("...@ag", "Dancer's bells", a={"hp": 1})
    fight.do("attack", "a", dice=[6, 6])
    fight.do("relic_step", (0, 0))
    assert fight.square("hero") == (0, 0)


def test_cover_heals_three_times_and_the_danger_names_it():
    fight = bearing("@.=#g", "Moss cloak", hero={"hp": 100})
    fight.battle.health["hero"] = Health(1, 100)
    fight.battle.advance()
    assert [fight.decision.danger((x, 0)).relics for x in (0, 1)] == [(), ("Moss cloak",)]
    fight.do("move", (1, 0))
    for _ in range(5):
        fight.skip_to("hero")
        fight.battle.health["hero"] = Health(min(fight.hp("hero"), 30), 100)
    assert len(fight.happened(RelicWorked)) == 3


def test_a_relic_that_heals_is_not_spent_on_the_unhurt():
    fight = bearing("@=#g", "Moss cloak")
    fight.skip_to("hero")
    assert not fight.happened(RelicWorked)


def test_a_relic_is_used_up():
    fight = bearing("@...g", "Grappling hook")
    fight.do("relic", "g")
    assert (fight.square("g"), fight.hp("g"), fight.battle.turn.acted) == ((1, 0), 40, False)
    fight.do("relic", "g")
    assert fight.offer("relic").blocked == "used up for this fight"


def test_a_relic_moves_nobody_larger_than_its_bearer():
    fight = bearing("@.:g.\n.....", "Grappling hook", g={"size": 2})
    assert not fight.offer("relic").forecast("g").effects[:-1]
    fight.do("relic", "g")
    assert fight.square("g") == (3, 0)


def test_a_kill_heals_as_forecast():
    fight = bearing("@ag", "Leech blade", a={"hp": 1}, hero={"hp": 50})
    fight.battle.health["hero"] = Health(5, 50)
    fight.battle.advance()
    assert effects(fight.offer("attack").forecast("a"), Heal) == [Heal("hero", pytest.approx(16 * 4 / 6))]
    fight.do("attack", "a", dice=[6, 6])
    assert fight.hp("hero") == 21


def test_fire_cannot_hurt_the_immune():
    fight = bearing('@"..g', "Salamander skin")
    fight.do("ignite", (1, 0))
    assert not fight.offer("move").forecast((1, 0)).risks
    fight.do("move", (1, 0))
    assert not hurt_by(fight, "the flames")


def test_an_elites_trait_is_in_the_odds_of_attacking_it():
    fight = give(staged("@g", ground_acts=True, g=STURDY, hero={"hp": 30}), "g", "Spiny")
    harms = fight.offer("attack").forecast("g").harms
    assert [(harm.target, round(harm.odds.mean, 2)) for harm in harms] == [("g", 2.33), ("hero", 4)]
    fight.do("attack", "g", dice=[6, 1])
    assert fight.hp("hero") == 24


def test_an_elites_trait_is_in_the_danger_by_name():
    fight = give(staged("@.g", ground_acts=True), "g", "Stalker")
    source = fight.decision.danger((0, 0)).sources["g"]
    assert (source.attack, source.mean) == ("Attack + Stalker", pytest.approx(7 * 4 / 6))


def test_a_volatile_enemy_explodes_once():
    fight = give(staged("@ag", ground_acts=True, a={"hp": 1}), "a", "Volatile")
    fight.do("attack", "a", dice=[6, 6])
    assert hurt_by(fight, "Volatile") == ["hero", "g"]


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_under_every_ruleset_relics_deal_what_they_forecast(ruleset):
    fight = give(
        stage("@g#\n.h.", ruleset, ground_acts=True, hero="fighter", g="barbarian", h="orc"),
        "hero",
        "Anvil",
        "Whirling chain",
    )
    attack = next(offer for offer in fight.decision.offers if not offer.blocked)
    harms, command, samples = attack.forecast("g").harms, attack.command("g"), 250
    lost = dict.fromkeys(("g", "h"), 0)
    for seed in range(samples):
        trial = fight.battle.clone()
        trial.dice = SeededDice(seed * 7919)
        trial.apply(command)
        while not trial.over and trial.decision.reaction:
            trial.apply(trial.decision.default)
        for who in lost:
            lost[who] += min(fight.hp(who), fight.hp(who) - trial.health[who].hp) / samples
    assert lost == {harm.target: pytest.approx(harm.odds.mean_up_to(fight.hp(harm.target)), rel=0.2) for harm in harms}


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_a_fight_in_which_every_relic_is_carried_conforms(ruleset):
    setup = load_scenario("fighter, archer, cleric v orc, goblin-archer, wolf in ruins").setup(ruleset, seed=1)
    relics = Random(ruleset).sample(list(ALL.values()), len(ALL))
    recruits = [attrs.evolve(one, carried=(Relics(tuple(relics[n::6])),)) for n, one in enumerate(setup.recruits)]
    setup = attrs.evolve(setup, terms=attrs.evolve(setup.terms, ground_acts=True), recruits=tuple(recruits))
    conformance.check_offers(setup, 1, 50)
    conformance.check_twin(setup, 2, 60)
    conformance.check_ends(setup, 3)


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_under_every_ruleset_a_collision_is_no_hit_and_fells_by_the_ground(ruleset):
    def shoved(seed, health):
        fight = give(stage("@g#", ruleset, ground_acts=True, hero="barbarian", g="goblin"), "hero", "Viper's fang")
        battle = fight.battle
        battle.dice, battle.health["g"] = SeededDice(seed), Health(health, 99)
        battle.advance()
        offers = (one for one in battle.decision.offers if one.action == "shove" and not one.blocked)
        history = [battle.apply(next(one for one in offers if one.forecast("g").harms).command("g"))]
        return [entry.event for entry in history[0]], Feat("", by_ground=1).met("red", history, picture_of(battle))

    events = [event for seed in range(20) for event in shoved(seed, 99)[0]]
    assert any(isinstance(one, Hurt) for one in events) and not any(isinstance(one, RelicWorked) for one in events)
    assert any(shoved(seed, 1)[1] for seed in range(20))
