"""What a battle keeps to save time must never differ from what it would work out afresh."""

import attrs
import numpy as np
import pytest
import tcod.path
from hypothesis import given
from hypothesis import strategies as st

from arena.ai.player import command_of
from arena.ai.registry import make_player
from arena.engine.map.grid import grid_of
from arena.engine.map.squares import distance
from arena.engine.map.terrain import UNDERGROWTH, Cover
from arena.engine.rules.registry import ruleset_names
from arena.engine.serial.snapshot import restore, snapshot
from arena.engine.state.battle import Battle
from arena.engine.turns.start import start
from arena.kit.state import per_creature, per_state
from arena.scenario.loading import load_scenario
from tests.engine.staging import staged
from tests.standin import Poised

SIDE = 9
squares = st.tuples(st.integers(0, SIDE - 1), st.integers(0, SIDE - 1))


def scattered(seed, glyphs):
    cells = np.random.default_rng(seed).choice(list(glyphs), (SIDE, SIDE))
    return grid_of(tuple("".join(row) for row in cells))


@given(st.integers(0, 30), squares, st.sampled_from([0, 1, 4, 7, 60]), st.lists(squares, max_size=4), st.data())
def test_a_flood_and_its_paths_cost_what_a_search_of_the_whole_map_finds(seed, origin, points, bars, data):
    grid, rough = scattered(seed, "......%#"), data.draw(st.lists(squares, max_size=4))
    toll, factor = data.draw(st.integers(0, 1)), data.draw(st.integers(1, 2))
    costs = np.array([[grid[x, y].cost for y in range(SIDE)] for x in range(SIDE)])
    for square in rough:
        costs[square] = 2 * bool(costs[square])
    for square in bars:
        costs[square] = 0
    costs = np.where(costs, (costs + toll) * factor, 0)
    field = tcod.path.maxarray(costs.shape)
    field[origin] = 0
    tcod.path.dijkstra2d(field, costs, 1, 1, out=field)
    flood = grid.grounds[1, False].floods[origin, points, grid.mask(bars), grid.mask(rough), toll, factor]
    assert flood.costs == {square: cost for square, cost in np.ndenumerate(field) if cost <= points}
    for square, cost in flood.costs.items():
        path = flood.path(square)
        assert flood.nearest(grid.bit(square)) == (cost, grid.bit(square))
        assert sum(costs[step] for step in path) == cost
        assert all(distance(a, b) == 1 for a, b in zip((origin, *path), path, strict=False))


@given(st.integers(0, 30), squares, squares, st.lists(squares, max_size=6))
def test_cover_is_that_of_the_line_itself_wherever_on_the_map_it_lies(seed, attacker, target, bodies):
    grid = scattered(seed, ".......%=|")

    def along(line):
        between = [max(grid[at].cover, Cover.HALF if at in bodies else Cover.NONE) for at in line[2:-1]]
        return max([*between, Cover.HALF if grid[target] is UNDERGROWTH else Cover.NONE])

    lesser = min(along(grid.line(attacker, target)), along(grid.line(target, attacker)[::-1]))
    assert grid.cover(attacker, target, grid.mask(bodies)) is lesser


def readings(battle: Battle):
    rules, present = battle.rules, [who for who in battle.squares if battle.standing(who)]
    return [
        (rules.menace(battle, who), dict(battle.ranges(who)), battle.enemies_within(who, 1, 8), battle.bodies())
        for who in present
    ] + [
        (rules.threat(battle, who, other, 1, Cover.NONE), battle.cover(who, other))
        for who in present
        for other in battle.enemies(who)
    ]


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_a_battle_and_its_views_answer_as_if_they_had_just_been_loaded(ruleset):
    scenario = load_scenario("fighter, hunter, sorcerer v ogre, goblin-archer, zombie in rooms")
    battle, player = start(scenario.setup(ruleset, seed=2), 2), make_player("tactician")
    while not battle.over and battle.round < 8:
        for state in (battle, battle.decision.view.known):
            assert readings(state) == readings(restore(snapshot(state)))
        battle.apply(command_of(player, battle.decision))


@per_creature
def poise_and_speed(battle, who):
    return battle.find(who, Poised) is not None, battle.sheets[who].speed


def test_a_view_keeps_nothing_of_an_enemy_who_is_unseen_or_has_a_secret():
    battle = staged("@.g#i").battle
    for who in "gi":
        battle.put(who, Poised())
        assert poise_and_speed(battle, who)[0]
    assert [poise_and_speed(battle.view("red").known, who)[0] for who in "gi"] == [False, False]


def test_a_change_to_a_clone_is_not_mixed_up_with_the_original():
    battle = staged("@.g").battle
    twin = battle.clone()
    twin.put("g", Poised())
    assert [poise_and_speed(one, "g")[0] for one in (battle, twin, battle)] == [False, True, False]


def test_the_caches_follow_a_creature_whose_sheet_and_size_are_replaced():
    battle = staged("@...g\n.....").battle
    speed_now = per_state(lambda battle: battle.sheets["hero"].speed)
    before = poise_and_speed(battle, "hero")[1], speed_now(battle), battle.ranges("hero")["g"]
    battle.set_creature(attrs.evolve(battle.units["hero"], size=2), attrs.evolve(battle.sheets["hero"], speed=9))
    assert before[0] != 9
    assert (poise_and_speed(battle, "hero")[1], speed_now(battle), battle.ranges("hero")["g"]) == (9, 9, before[2] - 1)
