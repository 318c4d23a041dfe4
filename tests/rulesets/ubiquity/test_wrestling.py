import pytest

from arena.engine.actions.forecast import Deny, Edge, Remove
from arena.engine.state.components import Fate, Out, Prop
from tests.rulesets.ubiquity.sheets import DAGGER, SABRE, defence_of_hero, dummy, effects, fight, pools, sheet, tags


@pytest.mark.rule("UB-7")
def test_a_touch_is_brawl_against_active_defence_and_wounds_nobody():
    assert pools(fight("@g", g=dummy(armour=5, size=1)), "trip") == (6, 2, 3)
    staged = fight("@g", g=dummy(legs=4))
    assert pools(staged, "trip") == (4, 3, 3)
    staged.do("trip", "g", dice=[4, 0])
    assert (staged.hp("g"), pools(staged, "grapple")) == (10, (4, 0))


@pytest.mark.rule("UB-15")
@pytest.mark.parametrize(("net", "x"), [(2, 3), (3, 6)])
def test_a_push_above_strength_drives_back_a_square_per_net_success(net, x):
    staged = fight("@..g......")
    assert pools(staged, "push") == (6, 3, 3)
    staged.do("push", "g", dice=[net + 1, 1])
    assert (staged.square("hero"), staged.square("g"), staged.hp("g")) == ((2, 0), (x, 0), 10)
    assert "Passive" in tags(staged, "hero")


@pytest.mark.rule("UB-15", "GR-6")
def test_a_push_can_end_in_a_chasm():
    staged = fight("@..g.:")
    assert effects(staged, Remove, "push", "g")[0].chance == pytest.approx(130 / 512)
    staged.do("push", "g", dice=[3, 0])
    assert staged.battle.find("g", Out).fate is Fate.PLUNGED


@pytest.mark.rule("UB-16")
@pytest.mark.parametrize(("net", "prone"), [(2, False), (3, True)])
def test_a_trip_must_beat_strength(net, prone):
    staged = fight("@g")
    assert effects(staged, Deny, "trip", "g")[0].chance == pytest.approx(130 / 512)
    staged.do("trip", "g", dice=[net, 0])
    assert ("prone" in tags(staged, "g")) == prone


@pytest.mark.rule("UB-16", "UB-17")
def test_one_that_has_just_stood_up_cannot_be_tripped_or_thrown():
    staged = fight("@g")
    staged.do("trip", "g", dice=[3, 0])
    staged.skip_to("g")
    staged.do("stand")
    staged.skip_to("hero")
    assert all(staged.offer(action).blocked for action in ("trip", "throw"))
    staged.skip_to("hero")
    assert not any(staged.offer(action).blocked for action in ("trip", "throw"))


@pytest.mark.rule("UB-17")
@pytest.mark.parametrize(("drawing", "net", "x", "hp"), [("@g....", 2, 1, 10), ("@g....", 4, 5, 10), ("@g.#", 4, 2, 7)])
def test_a_throw_cut_short_does_non_lethal_damage(drawing, net, x, hp):
    staged = fight(drawing)
    staged.do("throw", "g", dice=[net, 0])
    assert (staged.square("g"), staged.hp("g")) == ((x, 0), hp)
    assert ("prone" in tags(staged, "g"), "3 non-lethal" in tags(staged, "g")) == (net > 2, hp < 10)


def grappled(net):
    staged = fight(".@g.")
    staged.do("grapple", "g", dice=[net, 0])
    return staged


@pytest.mark.rule("UB-18")
@pytest.mark.parametrize(
    ("net", "hold", "defence"), [(0, [], 7), (1, ["held"], 7), (4, ["held"], 7), (5, ["pinned"], 4)]
)
def test_a_grapple_holds_and_above_twice_strength_pins(net, hold, defence):
    staged = grappled(net)
    assert tags(staged, "g")[:-1] == hold
    staged.skip_to("g")
    assert (bool(staged.offer("move").blocked), bool(staged.offer("attack").blocked)) == (net > 0, net > 4)
    staged.skip_to("hero")
    assert pools(staged, "attack")[1] == defence
    assert staged.offer("finish").blocked


@pytest.mark.rule("UB-18")
@pytest.mark.parametrize(("dice", "free"), [([2, 2], False), ([3, 2], True)])
def test_escaping_takes_winning_a_test_of_strength(dice, free):
    staged = grappled(5)
    staged.skip_to("g")
    staged.do("escape", dice=dice)
    assert ("pinned" not in tags(staged, "g")) == free


@pytest.mark.rule("UB-18")
@pytest.mark.parametrize(
    ("action", "picks", "dice", "holds"),
    [("move", [(0, 0)], [], False), ("total_defence", [], [], False), ("grapple", ["g"], [0, 1], True)],
)
def test_a_hold_ends_when_the_holder_does_anything_else(action, picks, dice, holds):
    staged = grappled(1)
    staged.skip_to("hero")
    staged.do(action, *picks, dice=dice)
    assert ("held" in tags(staged, "g")) == holds


@pytest.mark.rule("UB-18")
def test_a_hold_ends_when_the_holder_falls():
    staged = fight("@g", g=dummy(skills={"brawl": 6}))
    staged.do("grapple", "g", dice=[1, 0])
    staged.skip_to("g")
    staged.do("trip", "hero", dice=[3, 0])
    assert "held" not in tags(staged, "g")


@pytest.mark.rule("UB-18")
def test_a_creature_two_sizes_larger_cannot_be_grappled():
    assert [bool(fight("@g", g=dummy(size=size)).offer("grapple").blocked) for size in (1, 2)] == [False, True]


@pytest.mark.rule("UB-19")
def test_a_disarmed_weapon_flies_and_can_be_fetched():
    assert pools(fight("@g", g=dummy(SABRE | {"two_handed": True})), "disarm") == (4, 7)
    staged = fight("@g.....", g=dummy(SABRE))
    assert pools(staged, "disarm") == (6, 7)
    staged.do("disarm", "g", dice=[4, 1])
    ((item, prop),) = staged.battle.all(Prop).items()
    assert (prop.squares, staged.hp("g"), tags(staged, "g")) == (((4, 0),), 10, ["unarmed"])
    staged.skip_to("g")
    assert effects(staged, Edge, "pick_up", item)[0].attack > 0
    staged.do("pick_up", item)
    assert (staged.square("g"), tags(staged, "g"), staged.battle.all(Prop)) == ((3, 0), ["sabre"], {})


@pytest.mark.rule("UB-19")
def test_a_brawler_may_seize_the_weapon_even_if_it_has_one_like_it():
    staged = fight("@g", sheet(SABRE), dummy(SABRE))
    staged.do("disarm", "g", "seize", variant="unarmed", dice=[2, 1])
    assert (tags(staged, "hero"), tags(staged, "g")) == (["other sabre"], ["unarmed"])
    assert defence_of_hero(staged) == 7


@pytest.mark.rule("UB-19")
def test_claws_cannot_be_taken_away():
    assert fight("@g", g="wolf").offer("disarm").blocked == "no enemy in reach holds a weapon"


@pytest.mark.parametrize(("own", "gains"), [([], True), ([SABRE | {"damage": 5}], False)])
def test_the_forecast_tells_whether_a_seized_weapon_is_the_better_one(own, gains):
    forecast = fight("@g", sheet(*own), dummy(SABRE)).offer("disarm", "unarmed").forecast("g", "seize")
    assert [edge.attack > 0 for edge in forecast.effects if edge.target == "hero"] == [gains]


@pytest.mark.rule("UB-18")
def test_a_new_hold_ends_the_one_before():
    pincers = SABRE | {"effect": "hold"}, DAGGER | {"effect": "hold"}
    staged = fight("g@h", sheet(*pincers), h=dummy())
    staged.do("dual_wield", "g", "h", dice=[3, 0, 3, 0])
    assert ["held" in tags(staged, who) for who in "gh"] == [False, True]


@pytest.mark.rule("UB-19")
def test_a_weapon_knocked_away_does_not_fly_through_a_wall():
    staged = fight("@g.#...", g=dummy(SABRE))
    staged.do("disarm", "g", variant="sabre", dice=[5, 0])
    assert [prop.squares for prop in staged.battle.all(Prop).values()] == [((2, 0),)]
