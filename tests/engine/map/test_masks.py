"""Squares kept as a mask, which bots meet as a slot's options."""

import pytest

from arena.engine.map.masks import Squares

TOP_ROW = Squares(0b11, 2, 2)


@pytest.mark.parametrize("other", [("a", "b"), (0, 0, 0), (0.5, 0), "g1", None, (2, 0), (-1, 0), (0, 1)])
def test_whatever_is_not_one_of_the_squares_is_simply_not_among_them(other):
    assert other not in TOP_ROW


def test_a_square_read_from_json_is_found_as_a_list():
    assert [1, 0] in TOP_ROW
