import pytest

from arena.engine.actions.forecast import Edge, Harm, Remove, Shift
from arena.engine.dice.modifiers import Modifier
from arena.engine.state.events import Attacked
from arena.rulesets.stride.attack_rolls import to_beat
from tests.rulesets.stride.sheets import BOW, HIT, MISS, SWORD, difficulty, effect, fight_on, sheet

ARCHER = sheet(weapons=[BOW, SWORD])


@pytest.mark.rule("ST-5")
@pytest.mark.parametrize(("score", "of_36"), [(0, 36), (2, 35), (10, 3), (11, 1), (20, 1)])
def test_the_roll_must_be_above_the_difficulty_or_double_6(score, of_36):
    forecast = fight_on("@g", hero=sheet(score)).offer("attack").forecast("g")
    assert effect(forecast, Harm).odds.hit == pytest.approx(of_36 / 36)


@pytest.mark.rule("ST-7")
def test_a_weapon_above_ones_level_can_be_neither_used_nor_drawn():
    weapons = [{**SWORD, "level": 3}, {**BOW, "level": 2}]
    fight = fight_on("@g", hero=sheet(levels={"blades": 2}, weapons=weapons))
    assert fight.offer("attack", "sword").blocked == "needs blades level 3, has 2"
    assert fight.offer("draw", "bow").blocked == "needs bows level 2, has 1"
    assert not fight_on("@g", hero=sheet(levels={"blades": 3}, weapons=weapons)).offer("attack", "sword").blocked


@pytest.mark.rule("ST-8")
@pytest.mark.parametrize(("dice", "hp"), [([4, 5], 35), ([1, 2], 40)])
def test_armour_comes_off_the_damage_down_to_0(dice, hp):
    fight = fight_on("@g", g=sheet(armour=4))
    fight.do("attack", "g", dice=[*HIT, *dice])
    assert (fight.hp("g"), fight.happened(Attacked)[0].damage) == (hp, 40 - hp)


@pytest.mark.rule("ST-9")
def test_a_bow_shoots_only_within_its_band_which_is_drawn():
    bow = fight_on("@ggggggg", hero=ARCHER).offer("attack", "bow")
    assert list(bow.slot().options) == ["g2", "g3", "g4", "g5"]
    assert bow.overlays()[0].squares == ((2, 0), (3, 0), (4, 0), (5, 0))


@pytest.mark.rule("ST-10")
@pytest.mark.parametrize(
    ("reload", "level", "turns"), [(1, 2, 1), (1, 3, 1), (1, 4, 0), (3, 3, 3), (3, 4, 1), (4, 5, 2)]
)
def test_reloading_takes_turns_halved_at_twice_the_level(reload, level, turns):
    fight = fight_on("@..g", hero=sheet(levels={"bows": level}, weapons=[{**BOW, "level": 2, "reload": reload}]))
    fight.do("attack", "g", dice=MISS)
    for _ in range(turns):
        fight.skip_to("hero")
        assert fight.offer("attack", "bow").blocked
        assert effect(fight.offer("reload").forecast(), Edge).attack > 0
        fight.do("reload")
        assert fight.actor == "g"
    fight.skip_to("hero")
    assert not fight.offer("attack", "bow").blocked


@pytest.mark.rule("ST-10")
def test_a_bow_does_not_reload_itself_and_reloading_allows_a_move():
    fight = fight_on("@...g", hero=ARCHER)
    fight.do("attack", "g", dice=MISS)
    fight.skip_to("hero")
    fight.skip_to("hero")
    fight.do("move", (1, 0))
    assert fight.offer("attack", "bow").blocked == "needs 1 turn of reloading"
    assert not fight.offer("reload").blocked


@pytest.mark.rule("ST-11")
@pytest.mark.parametrize(("between", "expected"), [(".", 4), ("=", 6), ("|", 8)])
def test_cover_adds_2_or_4_to_a_shot(between, expected):
    assert difficulty(fight_on(f"@.{between}g", hero=ARCHER)) == expected


@pytest.mark.rule("ST-12")
def test_a_shield_counts_against_blows_and_shots_but_not_spells():
    shielded = sheet(shield=3)
    assert difficulty(fight_on("@g", g=shielded)) == 7
    assert difficulty(fight_on("@.g", hero=ARCHER, g=shielded)) == 7
    assert difficulty(fight_on("@.g", hero=sheet(levels={"fire": 1}), g=shielded), "cast") == 4


def test_the_log_names_each_modifier_and_its_rule():
    fight = fight_on("@.=g", hero=ARCHER, g=sheet(shield=1, armour=2))
    fight.do("attack", "g", dice=[4, 4, 5])
    (shot,) = fight.happened(Attacked)
    assert fight.log[-1] == "hero shoots g: rolls 8 (needs 8), 3 damage."
    assert [(one.label, one.amount, one.rule) for check in shot.checks for one in check.modifiers] == [
        ("bows score", 4, "ST-5"),
        ("shield", 1, "ST-12"),
        ("half cover", 2, "ST-11"),
        ("armour", -2, "ST-8"),
    ]


@pytest.mark.rule("GR-7")
def test_drawing_is_an_action_and_bare_hands_need_none():
    fight = fight_on("@g", hero=ARCHER)
    assert effect(fight.offer("attack", "unarmed").forecast("g"), Harm).odds.mean == pytest.approx(3.5 * 15 / 36)
    fight.do("draw", variant="sword")
    assert fight.actor == "g"
    fight.skip_to("hero")
    assert not fight.offer("attack", "sword").blocked


def test_each_of_several_blows_is_rolled_and_meets_the_armour():
    fight = fight_on("@g", hero=sheet(weapons=[{**SWORD, "damage": "5", "blows": 2}]), g=sheet(armour=2))
    damage = effect(fight.offer("attack").forecast("g"), Harm).odds.damage
    assert damage == pytest.approx({0: 1 / 36, 3: 10 / 36, 6: 25 / 36})
    fight.do("attack", "g", dice=[*HIT, *HIT])
    assert fight.hp("g") == 34


@pytest.mark.rule("GR-6")
def test_a_heavy_blow_drives_its_target_into_a_chasm():
    fight = fight_on("@g.:", hero=sheet(weapons=[{**SWORD, "push": 2}]))
    assert effect(fight.offer("attack").forecast("g"), Remove).chance == pytest.approx(30 / 36)
    fight.do("attack", "g", dice=[*HIT, 1, 1])
    assert "g plunges into the chasm." in fight.log


def test_a_creature_slowed_to_walk_0_cannot_move_for_that_turn():
    claws = {**SWORD, "leaves": {"state": "slowed", "strength": 5}}
    fight = fight_on("@g..", hero=sheet(weapons=[claws]), g=sheet(run_level=2))
    fight.do("attack", "g", dice=[*HIT, 1, 1])
    assert fight.offer("move").blocked
    assert fight.offer("weave").blocked
    fight.skip_to("g")
    assert not fight.offer("move").blocked


def test_regeneration_comes_at_the_start_of_the_turn():
    fight = fight_on("@g", g=sheet(regeneration=3))
    fight.do("attack", "g", dice=[*HIT, 4, 4])
    assert fight.hp("g") == 35


@pytest.mark.rule("ST-5")
@pytest.mark.parametrize(("difficulty", "needs"), [(-3, 2), (7, 8), (11, 12), (15, 12)])
def test_the_odds_name_the_roll_that_the_log_will_say_was_needed(difficulty, needs):
    assert str(to_beat(Modifier(difficulty, "score"))) == f"difficulty {difficulty}: 2d6 needs {needs}"


@pytest.mark.rule("ST-14")
@pytest.mark.parametrize(("own", "targets", "moves"), [(1, 1, True), (1, 2, False), (2, 2, True), (2, 1, True)])
def test_a_push_moves_nobody_larger_than_the_attacker(own, targets, moves):
    hero = sheet(weapons=[{**SWORD, "push": 1}], size=own)
    fight = fight_on(f"{'@.'[:own]}g...\n......", hero=hero, g=sheet(size=targets))
    shifts = [one.square for one in fight.offer("attack").forecast("g").effects if isinstance(one, Shift)]
    assert shifts == ([(own + 1, 0)] if moves else [])
    fight.do("attack", "g", dice=[*HIT, 1, 1])
    assert fight.square("g") == (own + moves, 0)


def test_a_large_creature_pushes_straight_away_from_its_nearest_square():
    fight = fight_on("@....\n..g..\n.....\n.....", hero=sheet(weapons=[{**SWORD, "push": 2}], size=2))
    fight.do("attack", "g", dice=[*HIT, 1, 1])
    assert fight.square("g") == (4, 1)
