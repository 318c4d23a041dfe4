from arena.ai.rings import Rings
from arena.engine.map.distances import FAR
from arena.engine.map.grid import grid_of

GRID = grid_of(("..%..#.", ".....#."))
GROUND = GRID.grounds[1, False]


def test_a_walk_pays_for_the_squares_that_it_enters():
    rings = Rings(GROUND, GRID.bit((2, 0)))
    assert [rings[x] for x in range(7)] == [3, 2, 0, 2, 3, FAR, FAR]


def test_a_toll_is_paid_only_where_there_is_no_way_round():
    goal, narrow, wide = GRID.bit((4, 0)), GRID.bit((1, 0)), GRID.mask([(1, 0), (1, 1)])
    assert [Rings(GROUND, goal, ((squares, 30),))[0] for squares in (narrow, wide)] == [4, 34]
    assert list(Rings(GROUND, goal, ((narrow, 30),)).path_from((0, 0)))[:2] == [(1, 1), (2, 1)]
