"""The route of a new run, and the fights on it."""

from collections import Counter
from datetime import date
from random import Random

import attrs
import pytest

from arena.campaign.content import content, numbers_at
from arena.campaign.fights import party_team, setup_of
from arena.campaign.route import ahead_of, lay_out_route
from arena.campaign.run import Encounter
from arena.campaign.sites import ANCHORS, draw_site, floor_near
from arena.campaign.start import new_run, seed_of
from arena.engine.errors import ArenaError
from arena.engine.map.squares import COMPASS, distance, footprint, shifted
from arena.engine.map.terrain import BY_GLYPH
from arena.engine.rules.registry import load_ruleset, ruleset_names
from arena.engine.state.terms import Goal
from arena.engine.turns.start import start
from arena.scenario.generate.random_sides import might_of
from arena.scenario.model.creature import roster
from tests.campaign.sparring import GOBLINS, ROUTE, run_at


def test_one_seed_lays_out_one_run():
    first, second, other = (new_run("dragoncry", seed, "greedy") for seed in (5, 5, 6))
    assert first.id != second.id
    assert attrs.evolve(first, id=second.id) == second
    assert first.route != other.route


def test_the_seed_of_the_day_is_its_date():
    assert seed_of(date(2031, 2, 3)) == 20310203


@pytest.mark.parametrize("seed", range(5))
def test_a_route_branches_and_every_way_through_it_meets_three_bosses(seed):
    route = lay_out_route("stride", seed, 1)
    bosses = [index for index, stop in enumerate(route) if stop.kind == "boss"]
    assert sorted(ahead_of(route, 0)) == list(range(len(route)))
    assert [route[index].act for index in bosses] == [0, 1, 2]
    assert [index for index, stop in enumerate(route) if not stop.leads_to] == bosses[-1:]
    assert all(route[to].act == stop.act or stop.kind == "boss" for stop in route for to in stop.leads_to)
    assert sum(len(stop.leads_to) > 1 for stop in route) > len(route) / 3
    assert {stop.kind for stop in route} == {"fight", "elite", "boss", "camp", "trader", "event"}


def test_fewer_than_half_of_the_fights_are_plain_and_every_elite_has_a_trait():
    stops = [stop for seed in range(5) for stop in lay_out_route("stride", seed, 1) if stop.encounter]
    goals = Counter(stop.encounter.goal for stop in stops)
    assert set(goals) == set(content().goals)
    assert goals["defeat"] < len(stops) / 2
    assert all(bool(stop.encounter.traits) == (stop.kind == "elite") for stop in stops)


def test_each_level_after_the_first_changes_something_and_the_last_has_mightier_enemies():
    def might(level):
        fights = (stop.encounter for stop in lay_out_route("stride", 1, level) if stop.encounter)
        return might_of(roster()[name] for fight in fights for name in fight.enemies)

    assert len(content().levels) == 10
    assert all(numbers_at(level) != numbers_at(level - 1) for level in range(2, 11))
    assert might(10) > might(1)


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("site", content().sites)
def test_a_set_piece_can_be_crossed_by_way_of_its_middle(site, size):
    for seed in range(8):
        rows = draw_site(site, Random(seed), exits=False)
        reached = [ANCHORS["west"]]
        for at in reached:
            steps = (shifted(at, direction) for direction in COMPASS)
            fits = (
                to
                for to in steps
                if all(BY_GLYPH[rows[y][x]].cost for x, y in footprint(to, size) if y < len(rows) and x < len(rows[0]))
            )
            reached += [to for to in fits if to not in reached and min(to) > 0]
        assert ANCHORS["east"] in reached
        ground = [at for at in floor_near(rows, ANCHORS["middle"]) if distance(at, ANCHORS["middle"]) <= 1]
        assert size > 1 or (len(ground) >= 3 and set(ground) <= set(reached))


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_under_every_ruleset_every_fight_of_a_route_begins_with_everyone_labelled_apart(ruleset):
    run = new_run(ruleset, len(ruleset), "greedy", level=10)
    for index in (index for index, stop in enumerate(run.route) if stop.encounter):
        setup = setup_of(run, index)
        labels = [one.label for one in setup.recruits]
        assert len(set(labels)) == len(labels)
        assert not start(setup, 1).over


@pytest.mark.parametrize("boss", content().bosses)
def test_a_boss_is_fought_by_the_runs_own_heroes_with_its_escort(boss):
    route = (attrs.evolve(ROUTE[0], encounter=Encounter(("wolf",), goal="leader", scenario=boss)),)
    setup = setup_of(attrs.evolve(run_at(ruleset="stride", wounds=3), route=route))
    own = [(one.name, one.wounds) for one in setup.recruits if one.team == party_team(setup.terms)]
    assert own == [("Kestrel", 3), ("Alder", 0), ("Corin", 0)]
    assert (setup.recruits[-1].creature, setup.terms.teams[1].control) == ("wolf", "greedy")
    assert setup.terms.teams[0].objectives[0].goal is Goal.DEFEAT


def test_a_fight_in_which_nobody_strikes_still_has_a_winner(world):
    battle = start(setup_of(run_at()), 1)
    while not battle.over:
        battle.apply(battle.decision.default)
    assert battle.outcome.winner
    assert battle.round < 20


def test_a_lone_hero_need_only_get_through_alone(world):
    route = (attrs.evolve(ROUTE[0], encounter=attrs.evolve(GOBLINS, goal="escape", waves=((),))),)
    run = run_at()
    assert setup_of(attrs.evolve(run, route=route, heroes=run.heroes[:1])).terms.teams[0].objectives[0].count == 1


def test_every_hero_has_a_name_with_its_own_initial():
    names = content().names
    assert set(names) == {name for name, one in roster().items() if one.hero and not one.variant_of}
    assert len({name[0] for name in names.values()}) == len(names)


@pytest.mark.parametrize("party", [["knight"], ["knight", "knight", "archer"]])
def test_a_party_is_three_different_heroes(party):
    with pytest.raises(ArenaError, match="3 different heroes"):
        new_run("dragoncry", 1, "greedy", party)


def test_a_ruleset_that_lacks_a_creature_is_refused(world):
    del load_ruleset("wrestling").bestiary["troll"]
    with pytest.raises(ArenaError, match="wrestling has no sheet for: troll"):
        new_run("wrestling", 1, "greedy")


def test_no_ambush_begins_beside_a_drop():
    routes = (lay_out_route("stride", seed, 1) for seed in range(10))
    fights = [stop.encounter for route in routes for stop in route if stop.encounter]
    maps = [content().sites[fight.site].map for fight in fights if fight.goal == "survive"]
    assert maps and not any(":" in one for one in maps)
