import pytest

from arena.engine.actions.forecast import Remove
from arena.engine.map.squares import EAST, WEST
from arena.engine.state.events import Attacked
from tests.rulesets.temperament.sheets import HIT, MISS, A, B, fight_on, sheet, totals, weapon

PRECISION, ATTACK, DEFENCE = 70, 80, 90
TOUGHNESS = B["physical_defence"] + B["resistance"] + B["armour"]
MUSCLE = A["physical_attack"] + A["strength"]
DODGE = B["activity"] + B["agility"]


def unequal(kind):
    mine = weapon(kind, precision=PRECISION, attack=ATTACK, defence=60)
    return fight_on("@g", hero=sheet(mine, **A), g=sheet(weapon(precision=65, attack=75, defence=DEFENCE), **B))


@pytest.mark.rule("TE-1")
def test_initiative_adds_activity_emotivity_and_a_d6():
    fight = fight_on("@g", hero=sheet(**A), g=sheet(**B), order=None, dice=[5, 1, 2, 1])
    assert fight.battle.order == ("g", "hero")
    assert [fight.battle.initiative[who][0] for who in ("hero", "g")] == [1 + 2 + 3 + 5, 54 + 52 + 50 + 2]


@pytest.mark.rule("TE-2")
def test_the_whole_move_can_follow_the_one_action():
    fight = fight_on("......@g")
    fight.do("direct", "g", dice=MISS)
    assert fight.offer("feint").blocked == "already acted"
    fight.step(WEST)
    assert min(fight.decision.reach) == (2, 0)


@pytest.mark.rule("TE-2")
@pytest.mark.parametrize("command", [("direct", "g"), ("argue", "g"), ("draw",), ("push_boulder", (3, 1))])
def test_a_move_is_not_split_around_the_action(command):
    drawing = """
        .@.g
        ...0.
        .....
    """
    fight = fight_on(drawing, hero=sheet(weapon(), weapon("shot")))
    fight.step(EAST)
    fight.do(*command)
    assert fight.actor == "g"


@pytest.mark.rule("TE-2")
def test_reloading_ends_a_move_that_has_begun():
    fight = fight_on("@....g", hero=sheet(weapon("mechanical", reload=1)))
    fight.do("mechanical", "g", dice=MISS)
    fight.skip_to("hero")
    fight.step(EAST)
    fight.do("reload")
    assert fight.actor == "g"


@pytest.mark.rule("TE-2")
@pytest.mark.parametrize(("hp", "stands"), [(5, False), (6, True)])
def test_a_creature_falls_at_0(hp, stands):
    fight = fight_on("@g", g=sheet(hp=hp))
    fight.do("direct", "g", dice=[*HIT, 6, 1])
    assert fight.battle.standing("g") == stands


@pytest.mark.rule("TE-3")
@pytest.mark.parametrize("kind", ["melee", "shot", "mechanical", "machine"])
def test_the_weapon_decides_the_kinds_of_attack(kind):
    offered = [offer.action for offer in unequal(kind).decision.offers if offer.variant == kind]
    assert offered == (["direct", "feint"] if kind == "melee" else [kind])


@pytest.mark.rule("TE-4", "TE-11")
def test_a_direct_blow_is_emotivity_and_agility():
    attack, defence = PRECISION + A["emotivity"] + A["agility"], DEFENCE + B["emotivity"] + B["agility"]
    assert totals(unequal("melee"), "direct") == (attack, defence, MUSCLE + ATTACK, TOUGHNESS)


@pytest.mark.rule("TE-5", "TE-11")
def test_a_feint_is_primarity_and_flexibility():
    attack, defence = PRECISION + A["primarity"] + A["flexibility"], DEFENCE + B["primarity"] + B["flexibility"]
    assert totals(unequal("melee"), "feint") == (attack, defence, MUSCLE + ATTACK, TOUGHNESS)


@pytest.mark.rule("TE-6", "TE-12")
def test_a_shot_adds_strength_and_vision_against_a_shield():
    attack = PRECISION + A["non_emotivity"] + A["strength"] + 2
    assert totals(unequal("shot"), "shot") == (attack, DODGE + B["shield"], ATTACK, TOUGHNESS)


@pytest.mark.rule("TE-7", "TE-12")
def test_a_mechanical_shot_leaves_out_strength():
    attack = PRECISION + A["non_emotivity"] + 2
    assert totals(unequal("mechanical"), "mechanical") == (attack, DODGE + B["shield"], ATTACK, TOUGHNESS)


@pytest.mark.rule("TE-8", "TE-12")
def test_a_machine_shot_leaves_out_vision_and_the_shield():
    attack = PRECISION + A["non_emotivity"] + A["strength"]
    assert totals(unequal("machine"), "machine") == (attack, DODGE, ATTACK, TOUGHNESS)


@pytest.mark.rule("TE-4", "TE-11")
@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ([3, 4], "attack 5, defence 5, misses"),
        ([4, 4, 5, 2], "attack 6, defence 5, force 8, toughness 4, 4 damage"),
        ([4, 4, 1, 6], "attack 6, defence 5, force 4, toughness 8, no damage"),
    ],
)
def test_a_tie_misses_and_damage_is_the_difference_or_0(dice, told):
    fight = fight_on("@g", hero=sheet(agility=2, strength=3), g=sheet(emotivity=1, armour=2))
    fight.do("direct", "g", dice=dice)
    assert fight.log[-1] == f"hero strikes g: {told}."
    assert fight.hp("g") == 20 - fight.happened(Attacked)[0].damage <= 20


@pytest.mark.rule("TE-4")
def test_only_the_weapon_in_hand_defends():
    fight = fight_on("@g", g=sheet(weapon("shot", defence=1), weapon(defence=3)))
    assert totals(fight, "direct")[1] == 1
    fight.skip_to("g")
    fight.do("draw")
    fight.skip_to("hero")
    assert totals(fight, "direct")[1] == 3


@pytest.mark.rule("TE-9")
@pytest.mark.parametrize("kind", ["shot", "mechanical"])
def test_vision_is_plus_2_inside_0_on_the_ring_and_minus_2_beyond(kind):
    fight = fight_on("@...ggg....g", hero=sheet(weapon(kind)))
    assert [totals(fight, kind, target=who)[0] for who in fight.offer(kind).slot().options] == [2, 0, -2]


@pytest.mark.rule("TE-9")
def test_the_vision_area_and_its_ring_are_drawn_as_far_as_it_can_see():
    area, ring = fight_on("..#.@....g", hero=sheet(weapon("shot"), vision=3)).offer("shot").overlays()
    assert (area.squares, area.edge) == (((3, 0), (4, 0), (5, 0), (6, 0)), False)
    assert (ring.squares, ring.edge) == (((7, 0),), True)


@pytest.mark.rule("TE-10")
@pytest.mark.parametrize("kind", ["shot", "mechanical", "machine"])
def test_cover_adds_1_or_2_against_every_shot(kind):
    fights = (fight_on(f"@.{between}g", hero=sheet(weapon(kind))) for between in ".=|")
    assert [totals(fight, kind)[1] for fight in fights] == [0, 1, 2]


@pytest.mark.rule("TE-10")
def test_cover_does_nothing_against_a_blow():
    assert totals(fight_on("@.|g", hero=sheet(weapon(range=3))), "direct")[1] == 0


def test_a_slow_weapon_takes_actions_to_reload():
    fight = fight_on("@.g", hero=sheet(weapon("shot", reload=2)))
    fight.do("shot", "g", dice=MISS)
    for _ in range(2):
        fight.skip_to("hero")
        assert fight.offer("shot").blocked == "needs reloading"
        assert fight.offer("reload").forecast().effects[0].attack > 0
        fight.do("reload")
    fight.skip_to("hero")
    assert not fight.offer("shot").blocked


def test_a_burst_attacks_the_targets_neighbours_and_blows_repeat():
    fight = fight_on("@..Ag", hero=sheet(weapon("shot", burst=1, blows=2)), A=sheet())
    fight.do("shot", "g", dice=[*HIT, 3, 1, *HIT, 4, 1, *MISS, *HIT, 2, 1])
    assert (fight.hp("g"), fight.hp("A")) == (15, 19)


@pytest.mark.parametrize(("damage_dice", "pinned"), [([2, 1], True), ([1, 1], False)])
def test_only_a_wound_pins_and_only_for_a_turn(damage_dice, pinned):
    fight = fight_on("@g.", hero=sheet(weapon(leaves="pinned")))
    fight.do("direct", "g", dice=[*HIT, *damage_dice])
    fight.skip_to("g")
    assert bool(fight.offer("move").blocked) == pinned
    fight.skip_to("g")
    assert not fight.offer("move").blocked


def test_the_shaken_attack_and_defend_at_1_less():
    fight = fight_on("@g", hero=sheet(weapon(leaves="shaken")))
    fight.do("direct", "g", dice=[*HIT, 2, 1])
    assert totals(fight, "direct")[:2] == (0, -1)
    fight.skip_to("g")
    assert totals(fight, "direct", target="hero")[:2] == (-1, 0)


@pytest.mark.rule("GR-6")
def test_a_heavy_blow_drives_the_wounded_into_a_chasm():
    fight = fight_on("@g:", hero=sheet(weapon(push=1)))
    assert fight.offer("direct").forecast("g").effects[1] == Remove(
        "g", pytest.approx((15 / 36) ** 2), "into the chasm"
    )
    fight.do("direct", "g", dice=[*HIT, 2, 1])
    assert "g plunges into the chasm." in fight.log


@pytest.mark.rule("GR-6")
@pytest.mark.parametrize(("dice", "hp"), [([1, 3], 20), ([2, 3, 1, 1], 14)])
def test_a_rockfall_is_dodged_and_borne_like_a_machines_shot(dice, hp):
    fight = fight_on("^@.g", hero=sheet(activity=2, agility=3, armour=4, shield=9))
    fight.roll(*dice)
    fight.step(WEST)
    assert fight.hp("hero") == hp


@pytest.mark.rule("GR-6")
@pytest.mark.parametrize(("dice", "row"), [([3, 2], ".0..."), ([4, 2], "..0..")])
def test_a_boulder_moves_if_strength_beats_its_weight(dice, row):
    fight = fight_on("@0..g", hero=sheet(strength=3))
    fight.do("push_boulder", (1, 0), dice=dice)
    assert fight.battle.grid.rows == (row,)


def test_a_large_creature_pushes_straight_away_from_its_nearest_square():
    fight = fight_on("@....\n..g..\n.....\n.....", hero=sheet(weapon(push=2), size=2))
    fight.do("direct", "g", dice=[*HIT, *HIT])
    assert fight.square("g") == (4, 1)
