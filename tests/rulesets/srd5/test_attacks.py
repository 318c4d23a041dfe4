import pytest

from arena.engine.actions.forecast import Edge
from arena.engine.dice.odds import outcomes
from arena.rulesets.srd5.d20 import AttackResult, AttackRoll, D20Test, to_hit
from tests.rulesets.srd5.table import BOW, MISS, SWORD, chance, end, fight, harm, inflicting, sheet


@pytest.mark.rule("S5-20")
@pytest.mark.parametrize(
    ("states", "hit"),
    [
        (["incapacitated"], 0.5),
        (["restrained"], 0.75),
        (["invisible"], 0.25),
        (["restrained", "prone"], 0.75),
        (["restrained", "prone", "invisible"], 0.5),
    ],
)
def test_advantage_and_disadvantage_do_not_stack_and_cancel(states, hit):
    scene = fight("@g", hero=inflicting(*states))
    scene.do("use", "g")
    assert chance(scene, "g") == hit


@pytest.mark.rule("S5-20")
def test_a_critical_with_advantage_comes_up_9_75_percent_of_the_time():
    assert outcomes(to_hit, AttackRoll(D20Test(4, 15, net_advantage=1)))[AttackResult.CRITICAL] == pytest.approx(0.0975)


@pytest.mark.rule("S5-20")
@pytest.mark.parametrize(("ac", "dice", "damage"), [(15, [10], 0), (15, [11, 3], 5), (2, [1], 0), (40, [20, 3, 4], 9)])
def test_a_one_misses_and_a_twenty_hits_with_twice_the_dice(ac, dice, damage):
    scene = fight("@g", g=sheet(ac=ac))
    scene.do("attack", "g", dice=dice)
    assert scene.hp("g") == 50 - damage


def test_a_maximised_critical_adds_the_most_that_the_dice_could_roll():
    scene = fight("@g", options={"maximised_criticals": True})
    assert max(harm(scene, "g").odds.damage) == 14
    scene.do("attack", "g", dice=[20, 1])
    assert scene.hp("g") == 41


@pytest.mark.parametrize(
    ("drawing", "on", "hit"),
    [("@gA", True, 0.75), ("@gA", False, 0.5), ("@g.\n..A", True, 0.5), ("@..\n.g.\n..A", True, 0.75)],
)
def test_flanking_needs_the_option_and_the_opposite_side(drawing, on, hit):
    assert chance(fight(drawing, options={"flanking": on}), "g") == hit


@pytest.mark.rule("S5-21")
@pytest.mark.parametrize(
    ("drawing", "hit"),
    [
        ("@...g", 0.5),
        ("@....g", 0.25),
        ("@...........g", 0.25),
        ("@g", 0.25),
        ("h@..g", 0.25),
        ("@.=.g", 0.4),
        ("@.A.g", 0.4),
        ("@.|.g", 0.25),
        ("@=..g", 0.5),
    ],
)
def test_range_neighbours_and_cover_bear_on_a_shot(drawing, hit):
    assert chance(fight(drawing, hero=sheet(BOW)), "g") == hit


@pytest.mark.rule("S5-21")
@pytest.mark.parametrize("drawing", ["@............g", "@.#.g"])
def test_nothing_can_be_shot_beyond_long_range_or_behind_a_wall(drawing):
    assert fight(drawing, hero=sheet(BOW)).offer("attack", "bow").blocked == "no enemy in range"


@pytest.mark.rule("S5-21")
@pytest.mark.parametrize("condition", ["incapacitated", "blinded"])
def test_a_neighbour_who_is_not_able_or_cannot_see_does_not_spoil_a_shot(condition):
    scene = fight("h@..g", hero=inflicting(condition))
    scene.do("use", "h")
    assert chance(scene, "g", "bow") == 0.5


@pytest.mark.rule("S5-21")
def test_a_thrown_weapon_is_a_melee_weapon_within_reach():
    scene = fight("@g\n..\n..\n..\n..\nh.", hero=sheet({**BOW, "reach": 5}))
    assert (chance(scene, "g"), chance(scene, "h")) == (0.5, 0.25)


def test_every_modifier_is_named_with_its_rule():
    check = fight("@..=..g", hero=sheet(BOW)).offer("attack").forecast("g").checks[0]
    assert str(check) == "attack needs 13 on d20"
    assert [(one.amount, one.label, one.rule) for one in check.modifiers] == [
        (15, "Armour Class", "S5-20"),
        (2, "half cover", "S5-21"),
        (-4, "attack bonus", "S5-20"),
        (0, "disadvantage: long range", "S5-21"),
    ]


@pytest.mark.rule("S5-24")
@pytest.mark.parametrize(
    ("wards", "damage"),
    [
        ({"resistances": ["slashing"]}, 3),
        ({"vulnerabilities": ["slashing"]}, 14),
        ({"resistances": ["slashing"], "vulnerabilities": ["slashing"]}, 6),
        ({"immunities": ["slashing"]}, 0),
        ({"resistances": ["fire"]}, 7),
        ({"resistances": ["slashing", "nonmagical slashing"]}, 3),
    ],
)
def test_resistance_halves_before_vulnerability_doubles(wards, damage):
    scene = fight("@g", g=sheet(**wards))
    scene.do("attack", "g", dice=[15, 5])
    assert scene.hp("g") == 50 - damage


@pytest.mark.rule("S5-24")
@pytest.mark.parametrize(
    ("ward", "made", "damage"),
    [
        ("nonmagical", "silvered", 0),
        ("nonmagical", "magical", 7),
        ("unsilvered", "silvered", 7),
        ("unsilvered", "adamantine", 0),
        ("nonadamantine", "adamantine", 7),
    ],
)
def test_magic_silver_and_adamantine_get_past_their_wards(ward, made, damage):
    scene = fight("@g", hero=sheet({**SWORD, "properties": [made]}), g=sheet(immunities=[f"{ward} slashing"]))
    scene.do("attack", "g", dice=[15, 5])
    assert scene.hp("g") == 50 - damage


@pytest.mark.rule("S5-24")
def test_each_type_in_a_blow_is_resisted_alone_and_none_goes_below_zero():
    brand = {**SWORD, "damage": "1d6-4", "plus": [{"damage": "1d8", "type": "fire"}]}
    scene = fight("@g", hero=sheet(brand), g=sheet(resistances=["fire"]))
    assert min(harm(scene, "g").odds.damage) == 0
    scene.do("attack", "g", dice=[15, 1, 7])
    assert scene.hp("g") == 47


@pytest.mark.rule("S5-26")
def test_a_multiattack_allows_its_own_attacks_in_any_order_and_no_others():
    claw, bite, tail = ({**SWORD, "name": name} for name in ("claw", "bite", "tail"))
    scene = fight("@g", hero=sheet(claw, bite, tail, multiattack=[["bite", "claw", "claw"]]))
    assert [edge.label for edge in scene.offer("attack").forecast("g").effects if isinstance(edge, Edge)] == [
        "2 more attacks"
    ]
    for name, still in (("claw", ["claw", "bite"]), ("bite", ["claw"]), ("claw", [])):
        scene.do("attack", "g", variant=name, dice=[MISS])
        assert [
            offer.variant for offer in scene.decision.offers if offer.action == "attack" and not offer.blocked
        ] == still


@pytest.mark.rule("S5-26")
@pytest.mark.parametrize(("features", "damage"), [([], 4), (["two-weapon fighting"], 6)])
def test_an_off_hand_attack_follows_a_light_weapon_and_lacks_the_modifier(features, damage):
    blades = [{**SWORD, "name": name, "properties": ["light"]} for name in ("sword", "dagger")]
    scene = fight("@g", hero=sheet(*blades, str=14, features=features))
    assert scene.offer("offhand", "dagger").blocked
    scene.do("attack", "g", variant="sword", dice=[MISS])
    assert scene.offer("offhand", "sword").blocked
    scene.do("offhand", "g", variant="dagger", dice=[15, 4])
    assert scene.hp("g") == 50 - damage
    assert scene.offer("offhand", "dagger").blocked == "bonus action already used"


@pytest.mark.rule("S5-26")
def test_a_spent_ability_recharges_on_its_roll():
    scene = fight("@g", hero=sheet({**SWORD, "recharge": 5}))
    scene.do("attack", "g", dice=[MISS])
    end(scene)
    end(scene, 4)
    assert scene.offer("attack", "sword").blocked == "recharges on 5+"
    end(scene)
    end(scene, 5)
    assert not scene.offer("attack", "sword").blocked


@pytest.mark.rule("GR-7")
def test_anyone_can_strike_unarmed():
    scene = fight("@g", hero={**sheet(str=16), "attacks": []})
    scene.do("attack", "g", dice=[10])
    assert scene.hp("g") == 46


@pytest.mark.rule("S5-12")
def test_dodging_hinders_attackers_in_sight_until_the_next_turn():
    scene = fight("@g")
    scene.do("dodge")
    end(scene)
    assert chance(scene, "hero") == 0.25
    scene.skip_to("g")
    assert chance(scene, "hero") == 0.5


@pytest.mark.rule("S5-12")
@pytest.mark.parametrize(
    ("condition", "hit"), [("grappled", 0.5), ("incapacitated", 0.5), ("blinded", 0.75), ("poisoned", 0.25)]
)
def test_dodging_needs_speed_wits_and_sight(condition, hit):
    scene = fight("@g", g=inflicting(condition))
    scene.do("dodge")
    end(scene)
    scene.do("use", "hero")
    assert chance(scene, "hero") == hit


@pytest.mark.rule("S5-13")
def test_help_gives_advantage_on_the_first_attack_at_that_enemy():
    scene = fight("@gAh", order=["hero", "A"], A=sheet(features=["extra attack"]))
    assert list(scene.offer("help", "attack").slot().options) == ["g"]
    scene.do("help", "g", "A", variant="attack")
    end(scene)
    assert (chance(scene, "g"), chance(scene, "h")) == (0.75, 0.5)
    scene.do("attack", "g", dice=[MISS, MISS])
    assert chance(scene, "g") == 0.5


@pytest.mark.rule("S5-13")
def test_help_lapses_at_the_helpers_next_turn():
    scene = fight("@gA")
    scene.do("help", "g", "A", variant="attack")
    scene.skip_to("hero")
    scene.skip_to("A")
    assert chance(scene, "g") == 0.5


@pytest.mark.rule("S5-13")
def test_help_gives_advantage_on_one_check():
    scene = fight("@Ag", A=sheet(features=["extra attack"]))
    scene.do("help", "A", variant="check")
    end(scene)
    scene.do("shove", "g", variant="prone", dice=[2, 3, 15])
    scene.do("shove", "g", variant="prone", dice=[2, 15])
    assert [roll.dice for event in scene.events for roll in getattr(event, "rolls", ())] == [
        "best of 2d20",
        *["d20"] * 3,
    ]


def test_a_weapon_that_has_run_out_is_no_longer_a_threat():
    scene = fight("@..g", hero=sheet(SWORD, {**BOW, "uses": 1}))
    assert scene.decision.view.threat("hero", "g") > 0
    scene.do("attack", "g", variant="bow", dice=[MISS])
    assert (scene.decision.view.threat("hero", "g"), scene.battle.rules.menace(scene.battle, "hero").farthest) == (0, 1)


@pytest.mark.rule("S5-20")
@pytest.mark.parametrize(
    ("only", "dealt"),
    [({"conditions": ["prone"]}, 13), ({"conditions": ["grappled"]}, 3), ({"hp": 20}, 3), ({"hp": 60}, 13)],
)
def test_further_damage_is_only_for_the_targets_that_it_names(only, dealt):
    hero = inflicting("prone") | {"attacks": [{**SWORD, "effects": [{"damage": "10", "only": only}]}]}
    scene = fight("@g", hero=hero)
    scene.do("use", "g")
    scene.do("attack", "g", variant="sword", dice=[15, 15, 1])
    assert scene.hp("g") == 50 - dealt


@pytest.mark.rule("S5-24")
def test_further_damage_behind_a_save_is_of_the_weapons_type():
    sword = {**SWORD, "effects": [{"save": "con", "dc": 12, "damage": "10"}]}
    assert harm(fight("@g", hero=sheet(sword), g=sheet(immunities=["slashing"])), "g", variant="sword").odds.mean == 0


@pytest.mark.rule("S5-26")
def test_a_light_ranged_weapon_allows_no_off_hand_attack():
    light = [{**one, "properties": ["light"]} for one in (BOW, SWORD, {**SWORD, "name": "knife"})]
    scene = fight("@g", hero=sheet(*light))
    scene.do("attack", "g", variant="bow", dice=[MISS, MISS])
    assert scene.offer("offhand", "knife").blocked
