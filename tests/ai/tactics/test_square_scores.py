import pytest

from arena.ai.registry import make_player
from arena.ai.tactics.planning import Planner
from tests.engine.staging import staged

STEADY, TURN = make_player("tactician").temper, 3.5 * 4 / 6


def scorer(drawing, **sheets):
    return Planner(staged(drawing, **sheets).decision, STEADY).scorer


def test_a_danger_costs_in_full_alone_and_little_where_the_enemy_has_as_good_a_target():
    def costs(damage, values):
        return pytest.approx(damage / (1 + damage / (2 * values.kill_value("hero"))))

    alone, with_friend = scorer("@g"), scorer("@gA")
    assert alone.danger_map.at((0, 0)) == (pytest.approx(TURN), costs(TURN, alone.values))
    assert with_friend.danger_map.at((0, 0)) == (pytest.approx(TURN / 2), costs(STEADY.shared * TURN, alone.values))


def test_a_square_is_worth_an_attack_only_within_range():
    archer = scorer("@.......g", hero={"range": 5})
    assert [archer.attack_score((x, 0), x) for x in (2, 3)] == [0, pytest.approx(TURN)]


def test_no_square_is_worth_more_than_its_upper_bound():
    walker = scorer("@............g")
    assert all(walker.score((x, 0), 0) <= walker.upper_bound((x, 0)) for x in range(13))
