import subprocess
import sys

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from arena.engine.map.distances import FAR, from_goals, from_square

GROWTH = """
import resource, numpy as np
from arena.engine.map.distances import from_goals, from_square
costs = np.ones((5, 5), np.int8)
def peak_after(calls):
    for _ in range(calls):
        from_goals(costs, np.eye(5, dtype=bool)), from_square(costs, 2, 2)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak_after(100), peak_after(4000))
"""


@given(arrays(np.int8, array_shapes(min_dims=2, max_dims=2, max_side=9), elements=st.integers(0, 4)), st.data())
def test_both_searches_find_the_same_costs(costs, data):
    y, x = (data.draw(st.integers(0, side - 1)) for side in costs.shape)
    goal = np.zeros(costs.shape, bool)
    goal[y, x] = True
    assert np.minimum(from_square(costs, x, y), FAR).tolist() == from_goals(costs, goal).tolist()


def test_searching_leaks_no_memory():
    warm, later = map(int, subprocess.check_output([sys.executable, "-c", GROWTH]).split())
    assert later < 1.05 * warm
