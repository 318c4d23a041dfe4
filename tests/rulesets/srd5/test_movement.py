import pytest

from arena.engine.map.squares import EAST
from tests.rulesets.srd5.table import (
    MISS,
    SWORD,
    caster,
    chance,
    conditions,
    end,
    fight,
    gauges,
    inflicting,
    sheet,
    state,
)


def farthest(scene):
    return max((x for x, _ in scene.decision.reach), default=None)


@pytest.mark.rule("S5-5", "S5-26")
def test_movement_splits_around_and_between_attacks():
    scene = fight("@.a....\n......b", hero=sheet(features=["extra attack"]), a=sheet(hp=1))
    scene.step(EAST)
    scene.do("attack", "a", dice=[15, 1])
    scene.do("move", (5, 0))
    scene.do("attack", "b", dice=[MISS])
    assert gauges(scene, "hero")["feet"] == 5
    assert scene.offer("attack").blocked == "action already used"


@pytest.mark.rule("S5-6")
def test_dropping_is_free_crawling_is_double_and_standing_is_half():
    scene = fight("@..........g")
    scene.do("drop_prone")
    assert farthest(scene) == 3
    scene.do("move", (1, 0))
    scene.do("stand")
    assert (gauges(scene, "hero")["feet"], conditions(scene, "hero")) == (5, set())


@pytest.mark.rule("S5-6")
def test_standing_needs_speed_and_enough_movement():
    scene = fight("@..........g")
    scene.do("drop_prone")
    scene.do("move", (2, 0))
    assert scene.offer("stand").blocked == "needs 15 feet of movement"
    held = fight("@g", order=["g"], g=inflicting("restrained", "prone"))
    held.do("use", "hero")
    end(held)
    assert held.offer("stand").blocked == "speed is 0"


@pytest.mark.rule("S5-6", "S5-22")
def test_the_prone_can_teleport_and_neither_that_nor_standing_provokes():
    scene = fight("g@......", hero=caster("misty step"))
    scene.do("drop_prone")
    scene.do("stand")
    scene.do("drop_prone")
    scene.do("cast", (7, 0))
    assert (scene.square("hero"), scene.decision.reaction, conditions(scene, "hero")) == ((7, 0), False, {"prone"})


@pytest.mark.rule("S5-10")
def test_each_dash_adds_the_speed():
    scene = fight("@" + "." * 20 + "g", hero=sheet(features=["cunning action"]))
    scene.do("dash", variant="")
    assert farthest(scene) == 12
    scene.do("dash", variant="bonus")
    assert farthest(scene) == 18


@pytest.mark.rule("S5-11")
def test_disengaging_lasts_one_turn():
    scene = fight("g@...\n...h.")
    scene.do("disengage")
    scene.do("move", (2, 0))
    assert not scene.decision.reaction
    scene.skip_to("hero")
    scene.do("move", (1, 0))
    assert scene.actor == "h"


@pytest.mark.rule("S5-22")
def test_leaving_reach_provokes_before_the_step_and_takes_the_reaction():
    scene = fight("g@...\nA....")
    assert [risk.rule for risk in scene.offer("move").forecast((3, 0)).risks] == ["S5-22"]
    scene.do("move", (3, 0))
    assert (scene.actor, scene.square("hero")) == ("g", (1, 0))
    scene.do("opportunity_attack", dice=[15, 3])
    assert (scene.hp("hero"), scene.square("hero")) == (45, (3, 0))
    scene.battle.order = ("hero", "A", "g")
    end(scene)
    scene.do("move", (4, 1))
    assert scene.actor == "A"


@pytest.mark.rule("S5-22")
def test_moving_within_reach_or_being_pushed_or_unseen_provokes_nothing():
    scene = fight("..\ng@\n..")
    scene.do("move", (1, 0))
    assert not scene.decision.reaction
    pushed = fight("@g..\n.A..", hero=caster("thunderwave", slots=[1]))
    pushed.do("cast", (1, 0), dice=[1, 1, MISS, 20])
    assert (pushed.square("g"), pushed.decision.reaction) == ((3, 0), False)
    unseen = fight("g@...", hero=inflicting("blinded"))
    unseen.do("use", "g")
    unseen.do("move", (4, 0))
    assert not unseen.decision.reaction


@pytest.mark.rule("S5-22", "S5-26")
def test_a_reach_weapon_strikes_and_provokes_at_ten_feet():
    scene = fight("g@...", g=sheet({**SWORD, "reach": 10}))
    scene.step(EAST)
    assert not scene.decision.reaction
    scene.step(EAST)
    assert scene.offer("opportunity_attack").forecast().harms[0].target == "hero"


@pytest.mark.rule("S5-26")
def test_difficult_terrain_costs_double_and_large_creatures_fill_more_squares():
    scene = fight("@~~~~.g....\n#####......\n#####......\n#####......", g=sheet(size="large"))
    assert farthest(scene) == 3
    sides = [
        fight("@.g...\n" + "......\n" * 3, g=sheet(size=size)).battle.units["g"].size
        for size in ("medium", "large", "huge", "gargantuan")
    ]
    assert sides == [1, 2, 3, 4]


@pytest.mark.rule("S5-19")
def test_standing_up_and_then_dragging_leaves_one_square():
    scene = fight("g@......")
    scene.do("grapple", "g", dice=[15, 5])
    scene.do("drop_prone")
    scene.do("stand")
    assert farthest(scene) == 2
    scene.step(EAST)
    assert (scene.square("g"), scene.decision.reaction) == ((1, 0), False)
    assert "grappled" in conditions(scene, "g")


@pytest.mark.rule("S5-19")
@pytest.mark.parametrize(("size", "reached"), [("small", 4), ("tiny", 7)])
def test_a_captive_two_sizes_smaller_is_no_burden(size, reached):
    scene = fight("g@........", g=sheet(size=size))
    scene.do("grapple", "g", dice=[15, 5])
    assert farthest(scene) == reached
    scene.do("move", (reached, 0))
    assert scene.square("g") == (reached - 1, 0)


@pytest.mark.rule("S5-18")
def test_a_grapple_is_athletics_against_the_better_skill_and_a_tie_changes_nothing():
    nimble = sheet(skills={"acrobatics": 3})
    scene = fight("@g", hero=sheet(str=14, features=["extra attack"]), g=nimble)
    scene.do("grapple", "g", dice=[11, 10])
    assert not conditions(scene, "g")
    scene.do("grapple", "g", dice=[12, 10])
    assert scene.offer("attack").blocked
    end(scene)
    assert scene.offer("move").blocked == "grappled: speed 0"
    scene.do("escape", dice=[10, 11])
    scene.skip_to("g")
    scene.do("escape", dice=[11, 11])
    assert not conditions(scene, "g")


@pytest.mark.rule("S5-18")
def test_a_grapple_needs_a_hand_and_a_small_enough_target_and_letting_go_is_free():
    assert fight("@g", hero=sheet(free_hands=0, character=True)).offer("grapple").blocked == "needs a free hand"
    assert fight("@g..\n....\n....", g=sheet(size="huge")).offer("grapple").blocked
    scene = fight(
        "@g.\n...",
        hero=sheet({**SWORD, "properties": ["two-handed"]}, features=["extra attack"]),
        g=sheet(size="large"),
    )
    scene.do("grapple", "g", dice=[15, 5])
    assert scene.offer("attack", "sword").blocked == "needs both hands"
    scene.do("release", "g")
    assert not conditions(scene, "g") and not scene.offer("attack", "sword").blocked


@pytest.mark.rule("S5-18", "S5-23")
def test_a_grapple_ends_when_the_grappler_is_pushed_away_or_stunned():
    scene = fight("g@..", order=["hero", "g"])
    scene.do("grapple", "g", dice=[15, 5])
    end(scene)
    scene.do("shove", "hero", variant="away", dice=[15, 5])
    assert not conditions(scene, "g")
    scene = fight("g@", g=inflicting("stunned"))
    scene.do("grapple", "g", dice=[15, 5])
    end(scene)
    scene.do("use", "hero")
    assert not conditions(scene, "g")


@pytest.mark.rule("S5-26", "GR-6")
def test_a_shove_knocks_down_or_pushes_even_into_a_chasm():
    scene = fight("h@g:", hero=sheet(features=["extra attack"]))
    scene.do("shove", "h", variant="prone", dice=[15, 5])
    assert chance(scene, "h") == 0.75
    scene.do("shove", "g", variant="away", dice=[15, 5])
    assert state(scene, "g") == "plunged"


@pytest.mark.rule("GR-6")
@pytest.mark.parametrize(("features", "fate"), [([], "plunged"), (["hover"], "standing")])
def test_a_flier_crosses_a_chasm_and_drops_into_it_when_knocked_prone(features, fate):
    scene = fight("@:::g.h", order=["g"], hero=inflicting("prone"), g=sheet(fly=30, features=features))
    scene.do("move", (2, 0))
    end(scene)
    scene.do("use", "g")
    assert state(scene, "g") == fate


@pytest.mark.rule("GR-6")
def test_a_boulder_takes_an_athletics_check():
    scene = fight("@0..\n...g", hero=sheet(skills={"athletics": 5}))
    assert scene.offer("push_boulder").forecast((1, 0)).notes == ("moves 55%",)
    scene.do("push_boulder", (1, 0), dice=[10])
    assert scene.battle.grid.rows[0] == "..0."


@pytest.mark.rule("S5-19")
@pytest.mark.parametrize(
    ("drawing", "size"), [(".g@A...\n.......\n.......", "medium"), ("g.@....\n.......\n.......", "large")]
)
def test_a_captive_is_kept_past_an_ally_and_whatever_its_size(drawing, size):
    scene = fight(drawing, g=sheet(size=size))
    scene.do("grapple", "g", dice=[15, 5])
    scene.do("move", (5, 0))
    assert (scene.battle.distance("hero", "g"), conditions(scene, "g")) == (1, {"grappled"})


@pytest.mark.rule("S5-26")
def test_an_allys_square_is_difficult_terrain():
    assert fight("@A....g").decision.reach[2, 0] == fight("@~....g").decision.reach[2, 0] == 3


@pytest.mark.rule("S5-26")
def test_a_large_creature_squeezes_down_a_passage_at_double_cost_and_at_a_disadvantage():
    drawing = """
        @.#####..
        ......g..
        ..#####..
    """
    scene = fight(drawing, hero=sheet(size="large", speed=60))
    scene.do("move", (0, 1))
    assert scene.decision.reach[4, 1] - scene.decision.reach[3, 1] == 2
    scene.do("move", (5, 1))
    assert (conditions(scene, "hero"), scene.battle.body("hero"), chance(scene, "g")) == (
        {"squeezing"},
        ((5, 1),),
        0.25,
    )


@pytest.mark.rule("S5-26")
def test_it_is_its_whole_size_again_beyond_the_passage():
    scene = fight("..#....\n@.....g\n..#....", hero=sheet(size="large"))
    scene.do("move", (3, 1))
    assert (conditions(scene, "hero"), len(scene.battle.body("hero"))) == (set(), 4)
