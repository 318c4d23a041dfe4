import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.map.areas import cone, line, sphere
from arena.engine.map.grid import grid_of
from arena.engine.map.terrain import Cover
from arena.engine.serial.snapshot import snapshot
from arena.engine.state.picture import picture_of
from arena.engine.turns.imagine import imagine
from tests.engine.staging import staged


def scattered(seed, glyphs=".......#", side=40):
    cells = np.random.default_rng(seed).choice(list(glyphs), (side, side))
    return grid_of(tuple("".join(row) for row in cells))


@pytest.mark.rule("GR-3")
def test_sight_runs_both_ways_even_where_the_shadowcasting_does_not():
    grid = scattered(1, "." * 24 + "#", 60)
    floor = list(grid.squares(grid.grounds[1, False].open))
    one_way = [
        (a, b)
        for a in floor[::12]
        for b in grid.squares(grid.looks[a, 1][0] & grid.grounds[1, False].open)
        if not grid.looks[b, 1][0] & grid.bit(a)
    ]
    assert one_way
    assert all(grid.sees(a, b) and grid.sees(b, a) for a, b in one_way)


@pytest.mark.rule("GR-3")
@given(st.integers(0, 50), st.data())
def test_two_creatures_see_each_other_or_neither_does(seed, data):
    grid = scattered(seed, side=14)
    floor = list(grid.squares(grid.grounds[1, False].open))
    a, b = data.draw(st.lists(st.sampled_from(floor), min_size=2, max_size=2, unique=True))
    cells = [list(row) for row in grid.rows]
    cells[a[1]][a[0]], cells[b[1]][b[0]] = "@", "g"
    battle = staged("\n".join(map("".join, cells))).battle
    assert bool(battle.view("red").enemies) == bool(battle.view("blue").enemies) == grid.sees(a, b)


def test_a_scenario_can_limit_sight():
    grid = grid_of(("......",), 3)
    assert grid.sees((0, 0), (3, 0))
    assert not grid.sees((0, 0), (4, 0))


@pytest.mark.rule("GR-3")
def test_a_side_shares_its_sight_and_remembers_where_it_last_saw_an_enemy():
    fight = staged(
        """
        @#A..g
        #####.
        ......
    """,
        order=["g"],
    )
    assert [enemy.square for enemy in fight.battle.view("red").enemies] == [(5, 0)]
    fight.do("move", (3, 2))
    remembered = fight.battle.view("red").creature("g")
    assert not remembered.visible
    assert remembered.square in ((5, 0), (5, 1))
    assert picture_of(fight.battle).through("red").figures["g"].square == remembered.square


def test_a_door_opened_out_of_sight_stays_shut_on_the_other_sides_map():
    fight = staged("@#.+g", order=["g"])
    fight.do("move", (2, 0))
    assert fight.battle.view("red").map == picture_of(fight.battle).through("red").rows == (".#.+.",)
    assert fight.battle.view("blue").map == (".#./.",)
    assert all("red" not in entry.seen_by for entry in fight.battle.news)


def test_an_imagined_battle_owes_nothing_to_where_the_unseen_really_are():
    worlds = [snapshot(imagine(staged(drawing).decision.view, 5)) for drawing in ("@.#g....", "@.#....g")]
    assert worlds[0] == worlds[1]
    assert dict(map(tuple, worlds[0]["squares"]))["g"][0] > 2


@pytest.mark.rule("GR-4")
@pytest.mark.parametrize(
    ("drawing", "cover"),
    [
        ("@....g", Cover.NONE),
        ("@=...g", Cover.NONE),
        ("@...=g", Cover.HALF),
        ("@.=.|g", Cover.THREE_QUARTERS),
        ("@.A..g", Cover.HALF),
        ("@A...g", Cover.NONE),
        ("@..%.g", Cover.NONE),
    ],
)
def test_the_best_cover_on_the_line_counts_except_beside_the_attacker(drawing, cover):
    assert staged(drawing).battle.cover("hero", "g") is cover


@pytest.mark.rule("GR-4")
def test_undergrowth_covers_whoever_stands_in_it():
    grid = grid_of(("...%",))
    assert (grid.cover((0, 0), (3, 0)), grid.cover((3, 0), (0, 0))) == (Cover.HALF, Cover.NONE)


@pytest.mark.rule("GR-4")
@given(st.integers(0, 20), *[st.integers(0, 11)] * 4)
def test_cover_is_the_same_on_a_mirrored_map(seed, ax, ay, bx, by):
    grid = scattered(seed, "....=|#", 12)
    mirrored = grid_of(tuple(row[::-1] for row in grid.rows))
    assert grid.cover((ax, ay), (bx, by)) == mirrored.cover((11 - ax, ay), (11 - bx, by))


def test_walls_stop_areas():
    grid = grid_of(("...#...",) * 5)
    assert set(sphere(grid, (2, 2), 2)) == {(x, y) for x in range(3) for y in range(5)}
    assert line(grid, (0, 2), 1, (1, 2), 6) == ((1, 2), (2, 2))


def test_a_cone_widens_and_leaves_out_its_caster():
    covered = cone(grid_of((".......",) * 7), (0, 3), 1, (1, 3), 3)
    assert set(covered) == {(1, 3), *((x, y) for x in (2, 3) for y in (2, 3, 4))}
