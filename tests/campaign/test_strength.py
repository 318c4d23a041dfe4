"""The policy's judgement of growth and relics, under a real ruleset."""

import attrs

from arena.campaign.appraisal import TURNS, appraise
from arena.campaign.growth import grown, growth_for
from arena.campaign.heroes import new_hero
from arena.campaign.policy import best_option
from arena.campaign.run import Choice, Option
from arena.campaign.start import new_run
from arena.campaign.strength import combinations_of


def party(**relics):
    run = new_run("dragoncry", 1, "greedy", ("knight", "archer", "sorcerer"))
    return attrs.evolve(run, heroes=tuple(attrs.evolve(one, relics=relics.get(one.creature, ())) for one in run.heroes))


def chosen(run, *options):
    return best_option(attrs.evolve(run, choices=(Choice("", options),)))


def test_spells_count_towards_a_casters_output():
    sorcerer = appraise("dragoncry", party().hero("sorcerer"))
    assert sorcerer.output > 2 * sorcerer.stats.deals


def test_a_rune_counts_though_it_changes_no_damage():
    archer = party().hero("archer")
    plain = appraise("dragoncry", archer)
    runed = appraise("dragoncry", grown(archer, growth_for("dragoncry", archer)["Frost rune"]))
    assert (runed.stats.deals, runed.abilities - plain.abilities) == (plain.stats.deals, {"hinders"})
    assert runed.output > plain.output


def test_a_relic_for_blows_goes_to_the_hero_who_fights_up_close():
    bearers = (Option(who, hero=who, relic="Whirling chain") for who in ("archer", "sorcerer", "knight"))
    assert chosen(party(), *bearers).hero == "knight"


def test_a_relic_is_preferred_once_another_sets_it_off():
    options = [Option(name, hero="archer", relic=name) for name in ("Ember gauntlets", "Smoke pellets")]
    pushing = party(archer=("Gale quiver",))
    assert (chosen(party(), *options).relic, chosen(pushing, *options).relic) == ("Smoke pellets", "Ember gauntlets")
    archer = pushing.hero("archer")
    assert combinations_of(pushing, archer, "Ember gauntlets") == [(archer, "pushes")]


def gain(ruleset, creature, growth):
    hero = attrs.evolve(new_hero(creature, ruleset), experience=999)
    return appraise(ruleset, hero), appraise(ruleset, grown(hero, growth_for(ruleset, hero)[growth]))


def test_quicker_reloading_counts_though_each_shot_is_weaker():
    before, after = gain("stride", "hunter", "Quick reloading")
    assert after.output > before.output


def test_regeneration_counts_as_healing():
    before, after = gain("stride", "knight", "Second wind")
    assert after.healing - before.healing == 3 * TURNS
