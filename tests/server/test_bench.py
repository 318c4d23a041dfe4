from math import inf

from arena.server.bench.clients import Press
from arena.server.bench.measure import slowest


def test_keys_that_get_no_answer_count_against_the_percentile():
    answered = [Press(0, seconds) for seconds in range(1, 20)]
    assert slowest([*answered, Press(0)]) == 19
    assert slowest([*answered[1:], Press(0), Press(0)]) == inf
