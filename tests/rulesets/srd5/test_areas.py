import pytest

from tests.rulesets.srd5.table import caster, fight

pytestmark = pytest.mark.rule("S5-27")


def sizes(spell, side, aims):
    """How many squares it covers, from the corner of an open field."""
    rows = ["@" + "." * (side - 2) + "g", *["." * side] * (side - 1)]
    offer = fight("\n".join(rows), hero=caster(spell, slots=[0, 0, 1])).offer("cast")
    return {len(offer.forecast(aim).area) for aim in aims}


@pytest.mark.parametrize(("spell", "squares"), [("web", 16), ("shatter", 16), ("fireball", 64)])
def test_a_placed_area_is_as_large_as_its_text_says(spell, squares):
    assert sizes(spell, 14, [(7, 7), (6, 8)]) == {squares}


@pytest.mark.parametrize(("spell", "squares"), [("lightning bolt", 20), ("burning hands", 6), ("thunderwave", 9)])
def test_an_area_from_the_caster_is_that_large_at_any_angle(spell, squares):
    field = ["." * 43] * 21
    drawing = "\n".join([*field, "g" + "." * 20 + "@" + "." * 21, *field])
    offer = fight(drawing, hero=caster(spell, slots=[0, 0, 1])).offer("cast")
    aims = [(21 + x, 21 + y) for x in range(-3, 4) for y in range(-3, 4) if x or y]
    assert {len(offer.forecast(aim).area) for aim in aims} == {squares}


@pytest.mark.parametrize(
    ("spell", "caught"), [("fireball", {"g"}), ({"based_on": "fireball", "spreads": False}, set())]
)
def test_a_fireball_spreads_round_a_corner_but_not_through_a_wall(spell, caught):
    drawing = """
        @........
        ########.
        ####s#g..
    """
    scene = fight(drawing, hero=caster(spell))
    scene.do("cast", (7, 0), dice=[1] * 9 if caught else [])
    assert {who for who in "gs" if scene.hp(who) < 50} == caught
