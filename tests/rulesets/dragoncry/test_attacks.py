import pytest

from arena.engine.map.squares import DIRECTIONS, EAST, WEST
from arena.engine.state.components import Prop
from arena.engine.state.conditions import condition
from arena.engine.state.events import Attacked
from arena.kit import Shift
from arena.rulesets.dragoncry.data import TABLES, Discipline
from arena.rulesets.dragoncry.state import Equipment
from tests.rulesets.dragoncry.sheets import BITE, GREATSWORD, LONGBOW, SWORD, cited, needs, sheet, stage, tags

WOLF = sheet(BITE, armour=1, agility=8)
EASTWARD, WESTWARD = DIRECTIONS.index(EAST) + 1, DIRECTIONS.index(WEST) + 1


def items(fight):
    return {prop.name: prop.squares[0] for prop in fight.battle.all(Prop).values()}


@pytest.mark.rule("DC-13")
def test_a_greatsword_needs_5_against_armour_8_and_adds_strength():
    fight = stage("@g", hero=sheet(GREATSWORD), g=sheet(armour=8))
    fight.do("attack", "g", dice=[7, 4, 4, 4, 3])
    assert fight.hp("g") == 15
    assert fight.log[-1] == "hero attacks g: hit 7 (needs 5), 25 damage."


@pytest.mark.rule("DC-13", "DC-4")
@pytest.mark.parametrize(("dice", "left"), [([4, 2], 38), ([3], 40)])
def test_a_blow_lands_on_equalling_its_difficulty(dice, left):
    fight = stage("@g")
    fight.do("attack", "g", dice=dice)
    assert fight.hp("g") == left


@pytest.mark.rule("DC-13")
def test_melee_needs_an_adjacent_target():
    assert stage("@.g").offer("attack").blocked == "no enemy in reach"


@pytest.mark.rule("DC-13")
def test_damage_is_never_negative():
    fight = stage("@g", hero=sheet({**SWORD, "damage": "1d6-3"}))
    fight.do("attack", "g", dice=[8, 1])
    assert fight.hp("g") == 40


@pytest.mark.rule("DC-14")
@pytest.mark.parametrize(
    ("apart", "dice", "told"),
    [
        (12, [2], "aim 2 (needs 6), goes wide"),
        (5, [5, 4, 4], "aim 5 (needs 3), hit 4 (needs 0), 4 damage"),
        (2, [11, 5, 3], "aim 11 (needs 10), hit 5 (needs 0), 3 damage"),
    ],
)
def test_a_longbow_shoots_at_a_wolf(apart, dice, told):
    fight = stage(f"@{'.' * (apart - 1)}w", hero=sheet(LONGBOW), w=WOLF)
    fight.do("attack", "w", dice=dice)
    assert fight.log[-1] == f"hero shoots at w: {told}."


@pytest.mark.rule("DC-14", "GR-6")
@pytest.mark.parametrize(
    ("between", "aim"),
    [("", 10), ("..", 10), ("...", 3), ("." * 9, 3), ("." * 10, 6), ("..=.", 5), ("..|.", 7), ("..A.", 5)],
)
def test_distance_and_cover_set_the_aim(between, aim):
    assert needs(stage(f"@{between}w", hero=sheet(LONGBOW), w=WOLF), "w", "aim") == aim


@pytest.mark.rule("DC-14")
def test_a_12_always_passes_the_aim_roll():
    fight = stage("@.w", hero=sheet({**LONGBOW, "aim": 20}), w=WOLF)
    fight.do("attack", "w", dice=[12, 5, 3])
    assert fight.hp("w") == 37


@pytest.mark.rule("DC-15")
@pytest.mark.parametrize(
    ("dice", "left"),
    [([2, 3, 1, 8, 5], (35, 40)), ([2, 3, 2, 8, 5], (40, 35)), ([2, 3, 1, 2], (40, 40)), ([2, 4], (40, 40))],
)
def test_a_wide_shot_into_a_melee_strays_half_of_the_time(dice, left):
    fight = stage("@....gA\n......B", hero=sheet(LONGBOW))
    fight.do("attack", "g", dice=dice)
    assert (fight.hp("A"), fight.hp("B"), fight.hp("g")) == (*left, 40)
    assert "DC-15" in cited(fight)


@pytest.mark.rule("DC-15")
@pytest.mark.parametrize(("drawing", "dice"), [("@....gA", [1, 1]), ("@g", [2]), ("@....gh", [2])])
def test_no_shot_strays_on_a_fumble_or_at_the_shooter_or_the_targets_friend(drawing, dice):
    fight = stage(drawing, hero=sheet(LONGBOW))
    fight.do("attack", "g", dice=dice)
    assert len(fight.happened(Attacked)) == 1


@pytest.mark.rule("DC-15")
def test_the_forecast_shows_the_danger_to_a_friend():
    _, friend = stage("@....gA", hero=sheet(LONGBOW)).offer("attack").forecast("g").harms
    assert (friend.target, friend.odds.hit) == ("A", pytest.approx(1 / 12 * 1 / 2 * 10 / 12))


@pytest.mark.rule("DC-16")
@pytest.mark.parametrize(("floor", "lands"), [("...", 4), (".#.", 2), (".:.", 4), (".::", 2), ("#..", 1)])
def test_a_wounded_archer_drops_the_bow_on_the_last_walkable_square(floor, lands):
    fight = stage(f"@g{floor}", g=sheet(LONGBOW))
    fight.do("attack", "g", dice=[8, 2, 3, EASTWARD])
    assert items(fight) == {"longbow": (lands, 0)}
    assert [offer.variant for offer in fight.decision.offers if offer.action == "attack"] == ["unarmed"]


@pytest.mark.rule("DC-16")
@pytest.mark.parametrize(
    ("attacker", "held", "dice"),
    [(SWORD, {**LONGBOW, "natural": True}, [8, 2]), (LONGBOW, LONGBOW, [11, 8, 2]), (SWORD, LONGBOW, [2])],
)
def test_nothing_drops_if_it_is_natural_or_the_holder_is_shot_or_missed(attacker, held, dice):
    fight = stage("@g", hero=sheet(attacker), g=sheet(held))
    fight.do("attack", "g", dice=dice)
    assert not items(fight)


@pytest.mark.rule("DC-8", "DC-16")
def test_picking_up_is_an_action_from_beside_the_weapon():
    fight = stage("@g...", g=sheet(LONGBOW))
    fight.do("attack", "g", dice=[8, 2, 2, EASTWARD])
    assert fight.offer("pick_up").blocked
    fight.step(EAST)
    fight.do("pick_up", *fight.offer("pick_up").slot().options)
    assert (fight.actor, items(fight), tags(fight, "g")) == ("hero", {}, ["longbow"])


@pytest.mark.rule("DC-8")
def test_a_captured_weapon_is_harder_to_use_and_goes_back_to_its_owner_unchanged():
    fight = stage(".@g", g=sheet(LONGBOW))
    fight.do("attack", "g", dice=[8, 2, 2, WESTWARD])
    fight.skip_to("hero")
    fight.do("pick_up", *fight.offer("pick_up").slot().options)
    fight.skip_to("hero")
    assert (fight.offer("attack").variant, needs(fight, "g")) == ("captured longbow", 5)
    fight.do("end")
    fight.do("attack", "hero", dice=[8, 2, 1, EASTWARD])
    fight.skip_to("g")
    fight.do("pick_up", *fight.offer("pick_up").slot().options)
    assert tags(fight, "g") == ["longbow"]


@pytest.mark.rule("GR-7")
def test_changing_weapons_and_reloading_each_take_the_action():
    fight = stage("@....g", hero=sheet(SWORD, {**LONGBOW, "reloads": True}))
    fight.do("draw", variant="longbow")
    fight.skip_to("hero")
    fight.do("attack", "g", dice=[2])
    fight.skip_to("hero")
    assert fight.offer("attack", "longbow").blocked == "not loaded"
    assert fight.offer("reload").forecast().effects[0].attack == pytest.approx(10 / 12 * 10 / 12 * 3.5)
    assert fight.battle.rules.menace(fight.battle, "hero").farthest > 1
    fight.do("reload")
    fight.skip_to("hero")
    assert (fight.battle.round, fight.offer("attack", "longbow").blocked) == (4, None)


@pytest.mark.rule("DC-17")
@pytest.mark.parametrize(("weapon", "variant", "damage"), [(BITE, "bite", 10), (SWORD, "unarmed", 8)])
def test_a_natural_or_unarmed_critical_doubles_the_whole_total(weapon, variant, damage):
    fight = stage("@g", hero=sheet(weapon))
    fight.do("attack", "g", variant=variant, dice=[12, 3])
    assert fight.hp("g") == 40 - damage


@pytest.mark.rule("DC-17", "DC-20")
def test_a_weapons_critical_deals_normal_damage_and_rolls_on_the_table():
    fight = stage("@g")
    fight.do("attack", "g", dice=[12, 3, 1])
    assert fight.happened(Attacked)[0].damage == 3
    for _ in range(4):
        fight.skip_to("g")
    assert fight.hp("g") == 40 - 3 - 3 * 2


@pytest.mark.rule("DC-18")
def test_a_natural_weapons_fumble_loses_the_next_turn():
    fight = stage("@g", hero=sheet(BITE))
    fight.do("attack", "g", dice=[1])
    fight.skip_to("hero")
    assert fight.battle.round == 3


@pytest.mark.rule("DC-18")
def test_a_shot_fumbles_on_its_aim_roll_and_not_on_its_roll_to_hit():
    fight = stage("@....w", hero=sheet(LONGBOW), w=WOLF)
    fight.do("attack", "w", dice=[8, 1, 4])
    assert fight.hp("w") == 36
    fight.skip_to("hero")
    fight.do("attack", "w", dice=[1, 2])
    assert condition(fight.battle, "hero", "shaken")


@pytest.mark.rule("DC-19", "DC-17")
@pytest.mark.parametrize(
    ("armour", "dice", "damage"), [(12, [12, 10, 3], 5), (12, [12, 11, 3], 10), (30, [12, 1, 3], 5), (11, [12, 3], 10)]
)
def test_where_only_a_12_hits_the_critical_must_be_confirmed(armour, dice, damage):
    fight = stage("@g", hero=sheet(BITE), g=sheet(armour=armour))
    fight.do("attack", "g", dice=dice)
    assert fight.hp("g") == 40 - damage


@pytest.mark.rule("DC-19", "DC-18")
@pytest.mark.parametrize(
    ("weapon", "armour", "dice", "fumbled"),
    [
        (BITE, 2, [1, 3], False),
        (BITE, -5, [1, 2], True),
        (BITE, 3, [1], True),
        ({**BITE, "aim": -1}, 9, [1, 3], False),
        ({**BITE, "aim": 0}, 0, [1], True),
    ],
)
def test_where_only_a_1_fails_the_fumble_must_be_confirmed(weapon, armour, dice, fumbled):
    fight = stage("@g", hero=sheet(weapon), g=sheet(armour=armour))
    fight.do("attack", "g", dice=dice)
    assert (fight.hp("g"), bool(condition(fight.battle, "hero", "reeling"))) == (40, fumbled)


@pytest.mark.rule("DC-20")
@pytest.mark.parametrize("discipline", Discipline)
@pytest.mark.parametrize(("rows", "opening", "victim"), [("criticals", [12, 1], "g"), ("fumbles", [1], "hero")])
def test_every_row_of_every_table_does_what_it_says(discipline, rows, opening, victim):
    for number, row in enumerate(getattr(TABLES[discipline], rows), 1):
        rider = row.rider
        fight = stage("....@g....", hero=sheet({**SWORD, "discipline": discipline}), order=["hero", "A"])
        start = fight.square(victim)[0]
        fight.do("attack", "g", dice=[*opening, number, *[1, EASTWARD] * (rider.weapon == "dropped")])
        assert any(line.startswith(f"{victim} {row.text}") for line in fight.log)
        assert abs(fight.square(victim)[0] - start) == rider.knockback
        assert bool(fight.battle.get(victim, Equipment).lost) == (rider.weapon != "kept")
        assert bool(items(fight)) == (rider.weapon == "dropped")
        assert any(line.startswith(f"{victim} is {rider.inflicts} for") for line in fight.log) == bool(rider.inflicts)


def test_a_fumble_with_the_first_blow_does_not_spoil_the_second():
    fight = stage("@g", hero=sheet({**SWORD, "blows": 2}))
    fight.do("attack", "g", dice=[1, 8, 4, 5, 1, WESTWARD])
    assert (fight.hp("g"), list(items(fight))) == (36, ["sword"])


@pytest.mark.rule("GR-7")
def test_a_stowed_weapon_named_unarmed_leaves_a_disarmed_creature_its_fists():
    hook = {**SWORD, "rider": {"weapon": "broken"}}
    fight = stage("@g", hero=sheet(hook), g=sheet(SWORD, {**SWORD, "name": "unarmed"}))
    fight.do("attack", "g", dice=[8, 1])
    assert not fight.offer("attack", "unarmed").blocked


@pytest.mark.rule("DC-2")
def test_a_rider_is_forecast_for_the_hits_whose_save_fails():
    def pushed(**save):
        hero = sheet({**SWORD, "rider": {"knockback": 1, **save}})
        effects = stage("@g.", hero=hero, g=sheet(strength=7)).offer("attack").forecast("g").effects
        return next(one.chance for one in effects if isinstance(one, Shift))

    assert pushed(save="strength", difficulty=14) == pytest.approx(pushed() * 15 / 36)
