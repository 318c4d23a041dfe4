from hashlib import sha256
from random import Random

import numpy as np
import pytest
import tcod.path

from arena.engine.map.grid import Grid
from arena.engine.map.squares import footprint, gap
from arena.engine.map.terrain import BY_GLYPH
from arena.scenario.generate.maps.layout import GENERATORS, lay_out

SIDES = [([1], [1]), ([1] * 4, [1] * 4), ([1, 1], [2, 1, 1, 1]), ([3], [1] * 9), ([1] * 40, [2, 4] * 10)]


def fields(landscape):
    """Plain, active, and small and active, in turn."""
    for seed in range(45):
        left, right = SIDES[seed % len(SIDES)]
        apart = (2, 6, 7, 9, 12, 35, 8)[seed % 7]
        yield (
            lay_out(landscape, left, right, apart, Random(seed), active=seed % 3 > 0, small=seed % 3 > 1),
            left,
            right,
            apart,
        )


def linked(costs, one, other):
    return bool(
        len(tcod.path.path2d(costs, start_points=[one[::-1]], end_points=[other[::-1]], cardinal=1, diagonal=1))
    )


@pytest.mark.parametrize("landscape", GENERATORS)
def test_a_map_is_fair_connected_and_has_cover(landscape):
    for field, *_ in fields(landscape):
        ground, text = Grid(field.rows, None).grounds[1, False], "".join(field.rows)
        assert text == text[::-1]
        assert ground.regions[field.left[0]] == ground.open
        assert sum(map(text.count, "=%*!$")) >= 6


@pytest.mark.parametrize("landscape", GENERATORS)
def test_everyone_has_room_and_the_fronts_are_as_far_apart_as_asked(landscape):
    for field, left, right, apart in fields(landscape):
        red, blue = list(zip(field.left, left, strict=True)), list(zip(field.right, right, strict=True))
        squares = [square for body in red + blue for square in footprint(*body)]
        assert len(set(squares)) == len(squares)
        assert all(BY_GLYPH[field.rows[y][x]].cost and field.rows[y][x] not in "+^" for x, y in squares)
        assert min(gap(*one, *other) for one in red for other in blue) == apart


@pytest.mark.parametrize("landscape", GENERATORS)
def test_the_largest_creature_can_cross_by_either_half_of_the_map_with_every_plank_burnt(landscape):
    for field, left, right, _ in fields(landscape):
        size, middle = max(left + right), len(field.rows) // 2
        burnt = tuple(row.replace("-", ":") for row in field.rows)
        costs = Grid(burnt, None).grounds[size, False].costs
        squares = field.left if size in left else field.right
        x, y = squares[(left if size in left else right).index(size)]
        across = (costs.shape[1] - size - x, costs.shape[0] - size - y)
        for closed in (slice(middle - size + 1, None), slice(None, middle + 1)):
            halved = np.array(costs)
            halved[closed, (costs.shape[1] - size) // 2] = 0
            assert linked(halved, (x, y), across)


def test_rooms_and_mazes_have_doors():
    for landscape in ("rooms", "maze"):
        assert all("+" in "".join(lay_out(landscape, [1] * 4, [1] * 4, 8, Random(seed)).rows) for seed in range(20))


def test_a_seed_makes_the_same_maps_on_every_machine():
    rows = [lay_out(name, [1] * 4, [2, 1], 9, Random(seed)).rows for name in [*GENERATORS][:6] for seed in range(5)]
    assert sha256(repr(rows).encode()).hexdigest()[:16] == "2a22b088f7306547"


@pytest.mark.parametrize("landscape", GENERATORS)
def test_an_active_map_has_features_but_no_keg_beside_anyone(landscape):
    for seed in range(20):
        field = lay_out(landscape, [1] * 3, [1] * 5, 4 + seed % 4, Random(seed), active=True, small=seed % 2)
        assert sum(map("".join(field.rows).count, '";-_*!$')) >= 4
        assert not any(
            "!" in row[x - 1 : x + 2] for x, y in field.left + field.right for row in field.rows[y - 1 : y + 2]
        )


def test_a_small_map_for_a_party_is_at_most_19_by_11():
    rows = lay_out("forest", [1] * 3, [1] * 4, 6, Random(1), small=True).rows
    assert len(rows[0]) <= 19 and len(rows) == 11
