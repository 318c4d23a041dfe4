import pytest

from tests.rulesets.dragoncry.table import needs, sheet, stage


@pytest.mark.rule("DC-25")
@pytest.mark.parametrize("drawing", ["@gs\n.f.", "@gf\n.s."])
def test_the_best_neighbour_counts_whichever_of_them_came_first(drawing):
    wall = sheet(shield=True, stances=["shield_wall"], stance="shield_wall")
    guard = sheet(stances=["full_guard"], stance="full_guard")
    assert needs(stage(drawing, s=wall, f=guard), "g") == 8
