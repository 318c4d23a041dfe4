import subprocess
import sys

GROWTH = """
import resource, numpy as np
from arena.engine.map.distances import from_goals
costs = np.ones((5, 5), np.int8)
def peak_after(calls):
    for _ in range(calls):
        from_goals(costs, np.eye(5, dtype=bool))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak_after(100), peak_after(4000))
"""


def test_searching_leaks_no_memory():
    warm, later = map(int, subprocess.check_output([sys.executable, "-c", GROWTH]).split())
    assert later < 1.05 * warm
