import pytest

from arena.engine.dice.odds import outcomes
from arena.rulesets.srd5.d20 import D20Test
from arena.rulesets.srd5.damage import death_save
from arena.rulesets.srd5.state import DeathSaves
from tests.rulesets.srd5.table import (
    BOW,
    MISS,
    SWORD,
    caster,
    chance,
    conditions,
    end,
    fight,
    gauges,
    harm,
    inflicting,
    sees,
    sheet,
    state,
    tags,
)

MAUL = {**SWORD, "damage": "10"}


@pytest.mark.rule("S5-23")
@pytest.mark.parametrize(
    ("condition", "struck", "shot", "strikes", "feet"),
    [
        ("blinded", 0.75, 0.75, 0.25, 30),
        ("frightened", 0.5, 0.5, 0.25, 30),
        ("grappled", 0.5, 0.5, 0.5, 0),
        ("incapacitated", 0.5, 0.5, None, 30),
        ("invisible", 0.25, 0.25, 0.75, 30),
        ("paralysed", 0.75, 0.75, None, 0),
        ("petrified", 0.75, 0.75, None, 0),
        ("poisoned", 0.5, 0.5, 0.25, 30),
        ("prone", 0.75, 0.25, 0.25, 30),
        ("restrained", 0.75, 0.75, 0.25, 0),
        ("stunned", 0.75, 0.75, None, 0),
        ("unconscious", 0.75, 0.5, None, 0),
    ],
)
def test_a_condition_changes_attacks_and_speed(condition, struck, shot, strikes, feet):
    scene = fight("@g..A\nh....", order=["hero", "A", "g"], hero=inflicting(condition), A=sheet(BOW))
    scene.do("use", "g")
    assert (chance(scene, "g"), gauges(scene, "g")["feet"]) == (struck, feet)
    assert condition in tags(scene, "g")
    end(scene)
    assert chance(scene, "g") == shot
    end(scene)
    able = scene.actor == "g" and not scene.offer("attack").blocked
    assert (chance(scene, "hero") if able else None) == strikes
    assert gauges(scene, "g")["reaction"] == able


@pytest.mark.rule("S5-23")
@pytest.mark.parametrize(
    ("condition", "dice", "damage"),
    [("paralysed", [3, 3], 8), ("unconscious", [3, 3], 8), ("stunned", [3], 5), ("petrified", [3], 2)],
)
def test_a_hit_on_the_helpless_is_critical_and_stone_resists_it(condition, dice, damage):
    scene = fight("@g", hero=inflicting(condition))
    scene.do("use", "g")
    scene.do("attack", "g", dice=[12, 12, *dice])
    assert scene.hp("g") == 50 - damage


@pytest.mark.rule("S5-23", "S5-12")
@pytest.mark.parametrize(
    ("condition", "fails"),
    [("poisoned", 0.6), ("restrained", 0.84), ("stunned", 1), ("paralysed", 1), ("dodging", 0.36)],
)
def test_conditions_bear_on_dexterity_saves(condition, fails):
    scene = fight("@.g", hero=caster("sacred flame", powers=inflicting(condition)["powers"]))
    scene.do("use", "g")
    assert harm(scene, "g", action="cast").odds.hit == pytest.approx(fails)


@pytest.mark.rule("S5-23")
def test_the_frightened_cannot_come_closer_and_take_heart_out_of_sight():
    scene = fight("@..g..\n####..\n...A..", order=["hero", "g"], hero=inflicting("frightened"))
    scene.do("use", "g")
    end(scene)
    assert min(x for x, _ in scene.decision.reach) == 3
    scene.do("move", (4, 2))
    assert chance(scene, "A") == 0.5


@pytest.mark.rule("S5-23")
def test_the_poisoned_check_with_disadvantage_and_the_charmed_spare_the_charmer():
    scene = fight("@gA", order=["hero", "g"], hero=inflicting("poisoned", "charmed"))
    scene.do("use", "g")
    end(scene)
    assert list(scene.offer("attack").slot().options) == ["A"]
    scene.do("grapple", "A", dice=[20, 3, 10])
    assert not conditions(scene, "A")


@pytest.mark.rule("S5-23")
def test_the_blinded_show_their_side_only_what_is_beside_them():
    scene = fight("@..g", hero=inflicting("blinded", rounds=1))
    scene.do("use", "g")
    assert not sees(scene, "blue", "hero")
    scene.skip_to("hero")
    assert sees(scene, "blue", "hero")


@pytest.mark.rule("S5-23")
def test_immunity_to_the_first_condition_keeps_off_those_that_hang_on_it():
    scene = fight("@g", hero=inflicting("poisoned", "paralysed"), g=sheet(condition_immunities=["poisoned"]))
    scene.do("use", "g")
    assert not conditions(scene, "g")


@pytest.mark.rule("S5-23")
@pytest.mark.parametrize(("until", "turns_ended"), [("start", 1), ("end", 2), ("user's start", 2), ("user's end", 3)])
def test_a_condition_lasts_until_the_moment_that_it_names(until, turns_ended):
    scene = fight("@.g", hero=inflicting("poisoned", rounds=1, until=until))
    scene.do("use", "g")
    for _ in range(turns_ended):
        assert conditions(scene, "g")
        end(scene)
    assert not conditions(scene, "g")


@pytest.mark.rule("S5-24")
def test_temporary_hit_points_go_first_and_do_not_add_up():
    scene = fight("@g", hero=caster("false life", slots=[2], features=["action surge"]), g=sheet(MAUL))
    scene.do("cast", dice=[4])
    scene.do("use")
    scene.do("cast", dice=[1])
    assert "+8 temp hp" in tags(scene, "hero")
    end(scene)
    scene.do("attack", "hero", dice=[15])
    assert scene.hp("hero") == 48


@pytest.mark.rule("S5-24")
def test_healing_stops_at_the_maximum():
    scene = fight("@g", order=["g"], hero=caster("cure wounds", slots=[1]))
    scene.do("attack", "hero", dice=[15, 1])
    end(scene)
    scene.do("cast", "hero", dice=[8])
    assert scene.hp("hero") == 50


def felled(**keys):
    """The hero is dying, and it is still the enemy's turn."""
    scene = fight(
        "A@g",
        order=["g", "hero"],
        **{"hero": sheet(hp=8, character=True), "g": sheet(MAUL, features=["extra attack"]), **keys},
    )
    scene.do("attack", "hero", dice=[15])
    return scene


def round_of(scene, roll):
    end(scene, roll)
    scene.skip_to("g")


@pytest.mark.rule("S5-25")
@pytest.mark.parametrize(
    ("hero", "after"),
    [(sheet(hp=8), "dead"), (sheet(hp=6, character=True), "dying"), (sheet(hp=5, character=True), "dead")],
)
def test_a_monster_dies_at_zero_and_a_character_only_of_massive_damage(hero, after):
    assert state(felled(hero=hero), "hero") == after


@pytest.mark.rule("S5-25")
@pytest.mark.parametrize(
    ("rolls", "after"), [([10, 9, 19, 2], "dying"), ([10, 10, 10], "stable"), ([9, 9, 9], "dead"), ([1, 9], "dead")]
)
def test_three_death_saves_settle_it_and_a_one_counts_twice(rolls, after):
    scene = felled()
    for roll in rolls:
        round_of(scene, roll)
    assert state(scene, "hero") == after


@pytest.mark.rule("S5-25")
def test_a_twenty_brings_the_dying_round_in_time_to_act():
    scene = felled()
    end(scene, 20)
    assert (scene.actor, scene.hp("hero"), conditions(scene, "hero")) == ("hero", 1, {"prone"})


@pytest.mark.rule("S5-25")
def test_59_5125_percent_survive_unaided():
    def survives(saves):
        if saves is None or saves.successes == 3 or saves.failures == 3:
            return saves is None or saves.successes == 3
        return sum(share * survives(after) for after, share in outcomes(death_save, (saves, D20Test(0, 10))).items())

    assert survives(DeathSaves()) == pytest.approx(0.595125)


@pytest.mark.rule("S5-25")
def test_a_blow_on_the_fallen_is_two_failures_and_other_damage_one():
    scene = felled(
        hero=sheet(hp=10, character=True),
        g=sheet(MAUL, {**SWORD, "name": "pin", "damage": "1"}, features=["extra attack"]),
    )
    scene.do("finish", "hero", variant="pin", dice=[15, 15])
    assert tags(scene, "hero") == ["saved 0 failed 2"]
    burning = {
        "name": "flare",
        "cost": "free",
        "area": "around",
        "size": 5,
        "effects": [{"damage": "1", "type": "fire"}],
    }
    scene = felled(g=sheet(MAUL, powers=[burning]))
    scene.do("use")
    assert tags(scene, "hero") == ["saved 0 failed 1"]


@pytest.mark.rule("S5-25")
def test_healing_raises_the_dying_and_first_aid_steadies_them():
    scene = felled(A=caster("healing word", slots=[1]))
    end(scene, 5)
    scene.do("help", "hero", variant="stabilise", dice=[7])
    assert state(scene, "hero") == "stable"
    scene.do("cast", "hero", dice=[2])
    assert (state(scene, "hero"), scene.hp("hero"), conditions(scene, "hero")) == ("standing", 5, {"prone"})


@pytest.mark.rule("S5-25")
def test_a_side_with_everyone_at_zero_has_lost():
    scene = fight("@g", order=["g"], hero=sheet(hp=8, character=True), g=sheet(MAUL))
    scene.do("attack", "hero", dice=[15])
    assert scene.battle.outcome.winner == "blue"


def test_the_action_economy_is_on_show():
    scene = fight("@g.", hero=caster("bless", "healing word", features=["extra attack"], slots=[2]))
    assert gauges(scene, "hero") == {"action": 1, "bonus": 1, "reaction": 1, "feet": 30, "1st": 2}
    scene.do("attack", "g", dice=[MISS])
    assert gauges(scene, "hero") == {"action": 0, "attacks": 1, "bonus": 1, "reaction": 1, "feet": 30, "1st": 2}


@pytest.mark.rule("S5-25")
def test_a_blessing_adds_to_a_death_save():
    scene = fight(
        "A@g", order=["A", "g"], A=caster("bless", slots=[1]), hero=sheet(hp=8, character=True), g=sheet(MAUL)
    )
    scene.do("cast", ("hero",))
    end(scene)
    scene.do("attack", "hero", dice=[15])
    end(scene, 8, 2)
    assert tags(scene, "hero") == ["saved 1 failed 0"]


@pytest.mark.rule("S5-23")
@pytest.mark.parametrize(("given", "left"), [(("unconscious",), set()), (("poisoned", "unconscious"), {"poisoned"})])
def test_damage_wakes_a_sleeper_but_does_not_cure_the_poison_that_felled_it(given, left):
    scene = fight("@.g", hero=inflicting(*given, ends_on=["damage", "shaking"]))
    scene.do("use", "g")
    scene.do("attack", "g", variant="bow", dice=[15, 1])
    assert conditions(scene, "g") - {"prone"} == left


@pytest.mark.rule("S5-23")
def test_the_frightened_cannot_teleport_closer():
    scene = fight(
        "@..g..", order=["hero", "g"], hero=inflicting("frightened"), g=sheet(spells=["misty step"], slots=[0, 1])
    )
    scene.do("use", "g")
    end(scene)
    assert sorted(scene.offer("cast").slot().options) == [(4, 0), (5, 0)]


@pytest.mark.rule("S5-23")
def test_stone_is_immune_to_poison():
    hero = inflicting("petrified") | {"attacks": [{"name": "fang", "bonus": 4, "damage": "8", "type": "poison"}]}
    scene = fight("@g", hero=hero)
    scene.do("use", "g")
    assert scene.offer("attack", "fang").forecast("g").harms[0].odds.mean == 0
