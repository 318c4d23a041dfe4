import pytest

from arena.engine.actions.forecast import Edge, Heal
from arena.rulesets.stride import Stride
from arena.rulesets.stride.data import SPELLS
from tests.rulesets.stride.sheets import HIT, MISS, STAFF, SWORD, difficulty, effect, fight_on, sheet


def mage(*weapons, **levels):
    return sheet(levels=levels, weapons=list(weapons))


@pytest.mark.rule("ST-13")
@pytest.mark.parametrize(("levels", "expected"), [({"fire": 2}, 6), ({"frost": 2}, 4)])
def test_a_target_resists_with_its_level_in_the_same_school(levels, expected):
    fight = fight_on("@..g", hero=mage(fire=1), g=sheet(score=9, levels=levels))
    assert difficulty(fight, "cast", "flame") == expected


@pytest.mark.rule("ST-13")
def test_running_cover_and_the_targets_movement_count_against_a_spell():
    fight = fight_on("@........=g....", hero=mage(fire=1), order=["g"])
    fight.do("move", (14, 0))
    fight.skip_to("hero")
    assert fight.offer("cast", "flame").blocked == "no enemy in reach"
    fight.do("move", (6, 0))
    assert difficulty(fight, "cast", "flame") == 4 + 2 + 2 + 2


@pytest.mark.rule("ST-13")
def test_a_spell_must_be_recovered_even_after_a_miss_but_others_stay_ready():
    fight = fight_on("@..g", hero=mage(fire=1, frost=1))
    fight.do("cast", "g", variant="flame", dice=MISS)
    fight.skip_to("hero")
    assert fight.offer("cast", "flame").blocked == "needs 1 turn of recovery"
    assert not fight.offer("cast", "ice shard").blocked
    fight.do("recover", variant="flame")
    fight.skip_to("hero")
    assert not fight.offer("cast", "flame").blocked


@pytest.mark.rule("ST-14")
@pytest.mark.parametrize(("weapons", "damage"), [([STAFF], 7), ([SWORD, STAFF], 5), ([{**STAFF, "level": 2}], 5)])
def test_only_a_usable_staff_in_hand_multiplies_damage_and_armour_is_ignored(weapons, damage):
    fight = fight_on("@..g", hero=mage(*weapons, fire=1), g=sheet(armour=3))
    fight.do("cast", "g", variant="flame", dice=[*HIT, 4])
    assert fight.hp("g") == 40 - damage


@pytest.mark.rule("ST-14")
@pytest.mark.parametrize(("weapon", "expected"), [(SWORD, 6), (STAFF, 7)])
def test_a_staff_multiplies_the_strength_of_a_hex(weapon, expected):
    fight = fight_on("@g", hero=mage(weapon, shadow=1))
    assert effect(fight.offer("cast", "hex").forecast("g"), Edge).attack < 0
    fight.do("cast", "g", variant="hex", dice=HIT)
    assert difficulty(fight, target="hero") == expected


@pytest.mark.rule("ST-14")
def test_a_staff_multiplies_healing():
    fight = fight_on("@g", hero=mage(STAFF, life=1), order=["g"])
    fight.do("attack", "hero", dice=[*HIT, 6, 6])
    assert 0 < effect(fight.offer("cast", "mend").forecast("hero"), Heal).amount < 10.5 * 30 / 36
    fight.do("cast", "hero", variant="mend", dice=[2, 3, 3, 4])
    assert fight.hp("hero") == 28 + 10


def test_a_resisted_hex_leaves_nothing():
    fight = fight_on("@g", hero=mage(shadow=1))
    fight.do("cast", "g", variant="hex", dice=[2, 2])
    assert difficulty(fight, target="hero") == 4


def test_a_fireball_is_rolled_against_everyone_in_it():
    fight = fight_on("@..Ag.g", hero=mage(fire=2), A=sheet())
    assert [harm.target for harm in fight.offer("cast", "fireball").forecast("g1").harms] == ["g1", "A"]
    fight.do("cast", "g1", variant="fireball", dice=[*HIT, 3, 3, *HIT, 1, 1])
    assert (fight.hp("g1"), fight.hp("A"), fight.hp("g2")) == (34, 38, 40)


def test_a_friend_does_not_resist_being_quickened():
    fight = fight_on("@A" + "." * 16 + "g", hero=mage(life=1), A=mage(life=3))
    fight.do("cast", "A", variant="quicken", dice=[2, 3])
    assert max(fight.decision.reach.values()) == 14


def test_no_more_than_three_dead_are_raised():
    fight = fight_on("....@....g", hero=mage(shadow=3))
    for _ in range(3):
        fight.do("cast", variant="raise dead", dice=[*HIT, 1, 1, 1])
        fight.skip_to("hero")
        fight.do("recover", variant="raise dead")
        fight.skip_to("hero")
    assert len(fight.battle.allies("hero")) == 3
    assert fight.offer("cast", "raise dead").blocked == "no more dead will answer"


@pytest.mark.parametrize("spell", SPELLS.values(), ids=SPELLS)
def test_the_rulebook_lists_each_spell_as_it_is_played(spell):
    (nearest, farthest), rulebook = spell.range, Stride().rulebook
    row = f"| {spell.name} | {spell.school} {spell.level} | {nearest}-{farthest} | {spell.recovery} |"
    assert f"{row} {spell.damage or ''}" in rulebook


def test_a_weaker_chill_does_not_replace_a_stronger():
    fight = fight_on("@A..g", order=["hero", "A"], hero=sheet(levels={"frost": 2}), A=sheet(levels={"frost": 1}))
    fight.do("cast", "g", variant="frostbind", dice=HIT)
    fight.do("cast", "g", variant="ice shard", dice=[*HIT, 1])
    assert max(fight.decision.reach.values()) == 2


@pytest.mark.rule("ST-14")
def test_the_odds_name_the_staff_without_adding_to_the_damage():
    fight = fight_on("@.g", hero=sheet(weapons=[STAFF], levels={"fire": 1}))
    damage = fight.offer("cast", "flame").forecast("g").checks[1]
    assert [(one.amount, one.label) for one in damage.modifiers] == [(0, "staff x1.5")]
