import pytest

from arena.engine.state.picture import picture_of
from tests.rulesets.srd5.table import BOW, MISS, caster, chance, end, fight, inflicting, sees, sheet

LURKER = caster("fire bolt", "bless", attacks=[BOW], features=["cunning action"], slots=[1])


def hidden(roll=15, **keys):
    scene = fight("@%...g\n......", **{"hero": LURKER, **keys})
    scene.do("move", (1, 0))
    scene.do("hide", variant="bonus", dice=[roll])
    return scene


@pytest.mark.rule("S5-14")
@pytest.mark.parametrize(("drawing", "can"), [("@...g", False), ("@=..g", False), ("@|..g", True), ("@#..g", True)])
def test_hiding_needs_three_quarters_cover_or_no_line_of_sight(drawing, can):
    assert (not fight(drawing).offer("hide").blocked) == can


@pytest.mark.rule("S5-14")
@pytest.mark.parametrize(("roll", "seen"), [(12, True), (13, False)])
def test_stealth_must_beat_passive_perception(roll, seen):
    assert sees(hidden(roll, g=sheet(wis=14)), "blue", "hero") == seen


@pytest.mark.rule("S5-14")
def test_the_hidden_attack_with_advantage_and_give_themselves_away():
    scene = hidden()
    assert chance(scene, "g") == 0.75
    scene.do("attack", "g", dice=[MISS, MISS])
    assert sees(scene, "blue", "hero")


@pytest.mark.rule("S5-14")
def test_hiding_ends_on_casting_on_leaving_cover_and_when_an_enemy_comes_adjacent():
    casting, leaving, approached = hidden(), hidden(), hidden()
    casting.do("cast", ("hero",), variant="bless")
    leaving.do("move", (2, 0))
    end(approached)
    approached.do("move", (3, 0))
    assert not sees(approached, "blue", "hero")
    approached.do("move", (2, 0))
    assert all(sees(scene, "blue", "hero") for scene in (casting, leaving, approached))


@pytest.mark.rule("S5-14")
def test_an_attack_spell_from_hiding_has_advantage():
    scene = hidden()
    scene.do("cast", "g", variant="fire bolt", dice=[MISS, 15, 4])
    assert (scene.hp("g"), sees(scene, "blue", "hero")) == (46, True)


@pytest.mark.rule("S5-14")
def test_the_hidden_cannot_be_picked_but_their_square_can_be_shot_at_with_disadvantage():
    scene = hidden(g=sheet(BOW, features=["extra attack"]))
    end(scene)
    assert scene.offer("attack", "bow").blocked
    assert not picture_of(scene.battle).through("blue").figures["hero"].visible
    scene.do("attack", (2, 0), variant="bow (unseen)", dice=[])
    scene.do("attack", (1, 0), variant="bow (unseen)", dice=[20, 13, 1])
    assert (scene.hp("hero"), sees(scene, "blue", "hero")) == (47, False)


@pytest.mark.rule("S5-14")
def test_the_invisible_can_hide_in_the_open():
    scene = fight("@..g", order=["g"], g=inflicting("invisible"))
    scene.do("use", "hero")
    end(scene)
    assert not scene.offer("hide").blocked


@pytest.mark.rule("S5-17")
@pytest.mark.parametrize(("roll", "found"), [(11, False), (12, True)])
def test_a_search_finds_whoever_rolled_no_higher_with_the_better_skill(roll, found):
    scene = hidden(15, g=sheet(int=16))
    end(scene)
    scene.do("search", dice=[roll])
    assert sees(scene, "blue", "hero") == found


@pytest.mark.rule("S5-17")
@pytest.mark.parametrize(("roll", "known"), [(11, 0), (12, 1)])
def test_a_search_finds_the_traps_nearby(roll, known):
    scene = fight("@..^....^.g")
    scene.do("search", dice=[roll])
    assert len(picture_of(scene.battle).through("red").props) == known
