import pytest

from tests.rulesets.srd5.blocks import PLAIN, bite, entry, having, understood
from tests.rulesets.srd5.table import MISS, SWORD, caster, chance, conditions, end, fight, harm, sheet

pytestmark = pytest.mark.rule("S5-28")
GRIP = bite(f"{PLAIN}, and the target is grappled (escape DC 12).")
TWICE = entry("Multiattack", "The newt makes two bite attacks.")


def test_corrosion_adds_up_on_armour():
    text = f"{PLAIN}. Nonmagical armor worn by the target takes a -1 penalty to the AC it offers."
    scene = fight("@g", hero=understood(TWICE, bite(text)), g=sheet(armour="metal"))
    scene.do("attack", "g", dice=[15, 1])
    scene.do("attack", "g", dice=[15, 1])
    scene.skip_to("g")
    scene.skip_to("hero")
    assert chance(scene, "g") == 0.6


@pytest.mark.parametrize(("properties", "most"), [([], 13), (["magical"], 14)])
def test_a_weapon_that_strikes_it_corrodes_unless_it_is_magical(properties, most):
    rust = (
        "Any nonmagical weapon made of metal that hits the newt corrodes. After dealing damage, the weapon takes a"
        " permanent and cumulative -1 penalty to damage rolls."
    )
    scene = fight("@g", hero=sheet(SWORD | {"properties": properties}, features=["extra attack"]), g=having(rust))
    scene.do("attack", "g", dice=[15, 1])
    assert max(harm(scene, "g").odds.damage) == most


def test_a_web_is_cut_by_a_blow_of_its_hit_points():
    web = "The target is restrained by webbing. The webbing can also be attacked and destroyed (AC 10; hp 5)."
    scene = fight("@gh", hero=understood(bite(web, "Web")))
    scene.do("attack", "g", dice=[15])
    scene.skip_to("h")
    assert scene.offer("cut_free").forecast("g").notes == ("needs 5 damage: works 52%",)
    scene.do("cut_free", "g", dice=[6, 3])
    assert conditions(scene, "g") == set()


def test_half_of_the_damage_to_a_smothering_creature_falls_on_its_captive():
    text = (
        "While it is grappling a creature, the newt takes only half the damage dealt to it, and the"
        " creature grappled by"
        " the newt takes the other half."
    )
    scene = fight("g@h", hero=having(text, GRIP))
    scene.do("attack", "g", dice=[15, 1])
    scene.skip_to("h")
    scene.do("attack", "hero", dice=[15, 5])
    assert (scene.hp("hero"), scene.hp("g")) == (47, 43)


@pytest.mark.parametrize(("dice", "hp"), [([5], 50), ([6, 15, 7], 43)])
def test_a_reflective_hide_turns_a_ray_aside_or_back(dice, hp):
    scene = fight("@..g", hero=caster("fire bolt"), g=sheet(traits=[{"name": "shell", "flags": ["reflective"]}]))
    assert not scene.offer("cast").forecast("g").harms
    scene.do("cast", "g", dice=dice)
    assert (scene.hp("hero"), scene.hp("g")) == (hp, 50)


def test_a_pounce_is_a_move_and_then_an_attack():
    pounce = entry("Pounce", "The newt moves up to half its Speed, and it makes one Bite attack.")
    scene = fight("@...g", g=understood(legendary_actions=[pounce]))
    end(scene)
    assert harm(scene, (1, 0), action="use").odds.hit == pytest.approx(0.5)
    scene.do("use", (1, 0))
    scene.do("attack", "hero", dice=[15, 4])
    assert scene.hp("hero") == 44


def test_the_second_hit_of_a_turn_can_seize():
    both = (
        "The newt makes two bite attacks. If both attacks hit a Medium or smaller target, the target is grappled"
        " (escape DC 14), and the newt uses its Engulf on it."
    )
    engulf = entry("Engulf", "The newt engulfs a Medium or smaller creature grappled by it.")
    scene = fight("@g", hero=understood(entry("Multiattack", both), bite(), engulf))
    scene.do("attack", "g", dice=[15, 1])
    assert conditions(scene, "g") == set()
    scene.do("attack", "g", dice=[15, 1])
    scene.do("use", "g")
    assert conditions(scene, "g") == {"grappled", "engulfed"}


def test_a_second_failure_brings_worse_with_its_own_ending():
    text = (
        "Constitution Saving Throw: DC 12, each creature in a 15-foot Cone. Failure: The target has the Incapacitated"
        " condition until the end of its next turn, at which point it repeats the save. Second Failure: The target has"
        " the Unconscious condition for 1 minute. This effect ends for the target if it takes damage or a creature"
        " within 5 feet of it takes an action to wake it."
    )
    scene = fight("@g", hero=understood(bite(), entry("Sleep Breath", text)))
    scene.do("use", (1, 0), dice=[MISS])
    end(scene)
    end(scene, MISS)
    assert "unconscious" in conditions(scene, "g")
    scene.do("attack", "g", dice=[15, 15, 2, 2])
    assert conditions(scene, "g") == {"prone"}


def test_water_hurts_a_creature_of_fire_at_each_step():
    text = (
        "For every 5 feet the newt moves in water, or for every gallon of water splashed on it, it takes 1 cold damage."
    )
    scene = fight("@~~...g", hero=having(text))
    scene.do("move", (3, 0))
    assert scene.hp("hero") == 48


def test_a_specter_is_raised_only_from_a_corpse_and_once_from_each():
    text = (
        "The newt targets a humanoid within 10 feet of it that has been dead for no longer than 1 minute. The target's"
        " spirit rises as a specter in the space of its corpse or in the nearest unoccupied space. The newt can have no"
        " more than seven specters under its control at one time."
    )
    scene = fight(".@g..h", hero=understood(bite(), entry("Create Specter", text)), g=sheet(hp=1))
    assert scene.offer("use").blocked
    scene.do("attack", "g", dice=[15, 1])
    scene.skip_to("hero")
    scene.do("use", dice=[1, 1])
    scene.skip_to("hero")
    assert "specter-1" in scene.battle.squares and scene.offer("use").blocked


def test_one_save_decides_both_the_damage_and_a_grapple_of_the_small():
    text = (
        "Each creature in the newt's space must make a DC 15 Strength saving throw. On a failure, a target takes"
        " 3 (1d6) bludgeoning damage. If it is Large or smaller, it is also grappled (escape DC 14)."
    )
    for roll, held in ((15, set()), (14, {"grappled"})):
        scene = fight("@g", hero=understood(entry("Whelm", text)))
        scene.do("use", (1, 0), dice=[3, roll])
        assert conditions(scene, "g") == held


@pytest.mark.parametrize(("armour", "rusted"), [("metal", "corroded armour"), ("leather", "corroded weapon")])
def test_a_rusting_touch_goes_for_metal_armour_or_else_the_weapon(armour, rusted):
    text = (
        "The newt corrodes a nonmagical ferrous metal object it can see within 5 feet of it. If the object is being"
        " worn or carried by a creature, the creature can make a DC 11 Dexterity saving throw to avoid the newt's"
        " touch. If the object touched is either metal armor or a metal shield being worn or carried, it takes a"
        " cumulative -1 penalty to the AC it offers. If the object touched is a held metal weapon, it rusts as"
        " described in the Rust trait."
    )
    scene = fight("@g", hero=understood(entry("Antennae", text)), g=sheet(armour=armour))
    scene.do("use", "g", dice=[MISS])
    assert conditions(scene, "g") == {rusted}
