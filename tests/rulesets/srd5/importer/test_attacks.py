import pytest

from tests.rulesets.srd5.blocks import MELEE, PLAIN, bite, entry, imported, understood
from tests.rulesets.srd5.table import MISS, chance, conditions, end, fight, sheet, state

CON = "must succeed on a DC 12 Constitution saving throw or"
REPEAT = (
    "The target can repeat the saving throw at the end of each of its turns, ending the effect on itself on a success."
)
RECHARGE = {"type": "recharge on roll", "dice": "1d6", "min_value": 5}


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        (
            (
                "Melee Weapon Attack: +4 to hit, reach 15 ft., one creature. Hit: 1 piercing damage plus 7 (3d4)"
                " poison damage."
            ),
            [{"damage": "1", "reach": 15, "plus": [{"damage": "3d4", "type": "poison"}]}],
        ),
        (
            f"Ranged Weapon Attack: +4 to hit, range 100/200 feet, one target. Hit: {PLAIN}.",
            [{"range": [100, 200], "reach": None}],
        ),
        (
            f"Ranged Spell Attack: -1 to hit, range 150 ft., one target. Hit: {PLAIN}.",
            [{"bonus": -1, "range": [150, 150], "properties": ["spell"]}],
        ),
        (
            (
                "Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. and range 20/60 ft., one target. Hit:"
                f" {PLAIN}, or 6 (1d8 + 2) piercing damage if used with two hands to make a melee attack."
            ),
            [{"reach": 5, "range": [20, 60]}, {"damage": "1d8+2", "range": None}],
        ),
        (
            (
                "Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 30/120 ft., one target. Hit: 9"
                f" (2d6 + 2) piercing damage in melee or {PLAIN} at range."
            ),
            [{"damage": "2d6+2", "range": None}, {"damage": "1d6+2", "range": [30, 120]}],
        ),
        (
            f"{MELEE}{PLAIN} plus 3 (1d6) cold or thunder damage (newt's choice).",
            [{"plus": [{"damage": "1d6", "type": "cold"}]}, {"plus": [{"damage": "1d6", "type": "thunder"}]}],
        ),
        (f"{MELEE}12 (1d6 + 2) piercing damage.", [{"damage": "1d6+9"}]),
        (
            f"Melee Weapon Attack: +4 to hit, reach 5 ft., one prone creature. Hit: {PLAIN}.",
            [{"only": {"conditions": ["prone"]}}],
        ),
    ],
)
def test_reach_range_and_damage_come_from_the_prose(text, attacks):
    found = understood(entry("Bite", text))["attacks"]
    assert [{key: one.get(key) for key in wanted} for one, wanted in zip(found, attacks, strict=True)] == attacks


@pytest.mark.parametrize(("save", "hp"), [(11, 50 - 3 - 6), (12, 50 - 3 - 3)])
def test_poison_on_a_hit_is_halved_by_a_save(save, hp):
    venom = (
        ", and the target must make a DC 12 Constitution saving throw, taking 7 (2d6) poison damage on a"
        " failed save, or half as much damage on a successful one."
    )
    scene = fight("@g", hero=understood(bite(PLAIN + venom)))
    assert scene.offer("attack").forecast("g").harms[0].odds.mean == pytest.approx(
        0.5 * 5.5 + 0.05 * 3.5 + 0.5 * (0.55 * 7 + 0.45 * 3.25)
    )
    scene.do("attack", "g", dice=[15, 1, 3, 3, save])
    assert scene.hp("g") == hp


@pytest.mark.parametrize(
    ("rider", "roll", "left"),
    [
        (
            ". If the target is a creature, it must succeed on a DC 12 Strength saving throw or be knocked prone.",
            11,
            {"prone"},
        ),
        (
            f". If the target is a creature other than an elf or undead, it {CON} be paralyzed for 1 minute. {REPEAT}",
            11,
            {"paralysed"},
        ),
        (
            f", and the target {CON} be poisoned for 1 minute. Until this poison ends, the target is paralyzed.",
            11,
            {"poisoned", "paralysed"},
        ),
        (
            (
                f", and the target {CON} be poisoned for 1 hour. If the saving throw fails by 5 or more, the target"
                " is also unconscious while poisoned in this way. The target wakes up if it takes damage or if"
                " another creature takes an action to shake it awake."
            ),
            7,
            {"poisoned", "unconscious", "prone"},
        ),
        (
            (
                f", and the target {CON} be poisoned for 1 hour. If the saving throw fails by 5 or more, the target"
                " is also unconscious while poisoned in this way."
            ),
            8,
            {"poisoned"},
        ),
        (
            (
                f". The target {CON} become poisoned. While poisoned in this way, the target can't regain hit"
                " points, and it takes 3 (1d6) poison damage at the start of each of its turns."
            ),
            11,
            {"poisoned", "unhealing", "hurt by bite"},
        ),
        (f". If the target is a humanoid, it {CON} be cursed with newt lycanthropy.", None, set()),
        (
            f". If the target is Small or smaller, it {CON} be stunned until the end of the mud newt's next turn.",
            None,
            set(),
        ),
    ],
)
def test_a_failed_save_on_a_hit_leaves_its_conditions(rider, roll, left):
    scene = fight("@g", hero=understood(bite(PLAIN + rider)))
    scene.do("attack", "g", dice=[15, 1, *filter(None, [roll])])
    assert conditions(scene, "g") == left


def test_a_ghouls_touch_spares_elves():
    claws = bite(
        f"{PLAIN}. If the target is a creature other than an elf or undead, it {CON} be paralyzed for 1 minute."
    )
    scene = fight("@g", hero=understood(claws), g=sheet(subtype="elf"))
    scene.do("attack", "g", dice=[15, 1])
    assert not conditions(scene, "g")


@pytest.mark.parametrize(
    ("verb", "square"),
    [("pushed up to 10 feet away from the newt", (5, 0)), ("pulled up to 25 feet toward the newt", (1, 0))],
)
def test_a_hit_can_push_or_pull(verb, square):
    lash = entry("Lash", MELEE.replace("reach 5", "reach 15") + f"{PLAIN}, and the target {CON} be {verb}.")
    scene = fight("@..g....", hero=understood(lash))
    scene.do("attack", "g", dice=[15, 1, MISS])
    assert scene.square("g") == square


def test_a_grappling_bite_restrains_one_victim_until_it_makes_the_escape_dc():
    grip = (
        ", and the target is grappled (escape DC 14). Until this grapple ends, the target is restrained,"
        " and the newt can't bite another target."
    )
    scene = fight("g@h", hero=understood(bite(PLAIN + grip)), order=["hero", "g"])
    scene.do("attack", "g", dice=[15, 1])
    end(scene)
    scene.do("escape", dice=[13])
    scene.skip_to("hero")
    assert (list(scene.offer("attack", "bite").slot().options), chance(scene, "g")) == (["g"], 0.75)
    end(scene)
    scene.do("escape", dice=[14])
    assert not conditions(scene, "g")


def test_a_web_restrains_without_damage_and_flames_burn_until_doused():
    web = (
        "Ranged Weapon Attack: +4 to hit, range 30/60 ft., one creature. Hit: The target is restrained by"
        " webbing. As an action, the restrained target can make a DC 12 Strength check, bursting the"
        " webbing on a success."
    )
    scene = fight("@.g", hero=understood(entry("Web", web, usage=RECHARGE)))
    scene.do("attack", "g", dice=[15])
    assert (scene.hp("g"), conditions(scene, "g")) == (50, {"restrained"})
    flames = (
        ". If the target is a creature or a flammable object, it ignites. Until a creature takes an action"
        " to douse the fire, the target takes 3 (1d6) fire damage at the start of each of its turns."
    )
    scene = fight("@g", hero=understood(bite(PLAIN + flames)))
    scene.do("attack", "g", dice=[15, 1])
    end(scene, 4)
    scene.do("escape", dice=[])
    assert (scene.hp("g"), conditions(scene, "g")) == (43, set())


def test_a_second_failed_save_turns_the_victim_to_stone():
    stone = (
        ", and the target must succeed on a DC 12 Constitution saving throw against being magically"
        " petrified. On a failed save, the creature begins to turn to stone and is restrained. It must"
        " repeat the saving throw at the end of its next turn. On a success, the effect ends. On a"
        " failure, the creature is petrified for 24 hours."
    )
    scene = fight("@g", hero=understood(bite(PLAIN + stone)))
    scene.do("attack", "g", dice=[15, 1, MISS])
    end(scene)
    end(scene, MISS)
    assert conditions(scene, "g") == {"petrified"}


def test_a_draining_bite_lowers_the_maximum_and_feeds_the_biter():
    drain = (
        " plus 3 (1d6) necrotic damage. The target's hit point maximum is reduced by an amount equal to"
        " the necrotic damage taken, and the newt regains hit points equal to that amount. The reduction"
        " lasts until the target finishes a long rest."
    )
    scene = fight("@g", hero=understood(bite(PLAIN + drain)), order=["g"])
    scene.do("attack", "hero", dice=[15, 6])
    end(scene)
    scene.do("attack", "g", dice=[15, 1, 5])
    assert (scene.battle.health["g"].maximum, scene.hp("g"), scene.hp("hero")) == (45, 42, 47)


def test_a_spiders_poison_leaves_its_victim_stable_but_paralysed():
    venom = (
        f", and the target {CON} take 7 (2d6) poison damage. If the poison damage reduces the target to 0"
        " hit points, the target is stable but poisoned for 1 hour, even after regaining hit points, and"
        " is paralyzed while poisoned in this way."
    )
    scene = fight("@g.h", hero=understood(bite(PLAIN + venom)), g=sheet(hp=8, character=True))
    scene.do("attack", "g", dice=[15, 1, 3, 3, MISS])
    assert state(scene, "g") == "stable" and "paralysed" in conditions(scene, "g")


@pytest.mark.parametrize(
    ("action", "reports"),
    [
        (bite(f"{PLAIN}. The target forgets its own name."), ["Bite: The target forgets its own name"]),
        (bite(f"{PLAIN}, and the target sneezes."), ["Bite: the target sneezes"]),
        (
            bite(f"{PLAIN}. The target {CON} be poisoned unless it hums. {REPEAT}"),
            [f"Bite: The target {CON} be poisoned unless it hums", f"Bite: {REPEAT[:-1]}"],
        ),
        (
            bite(f"{PLAIN}, or 9 (2d6 + 2) piercing damage while enraged."),
            ["Bite: 9 (2d6 + 2) piercing damage while enraged"],
        ),
        (entry("Bite", MELEE.replace("one target", "two bald targets") + PLAIN), ["Bite: two bald targets"]),
        (bite("7 (200d6) piercing damage."), ["Bite: cannot be played ('200d6' is more than 100 dice)"]),
        (entry("Gulp", "The newt swallows the moon."), ["Gulp"]),
        (entry("Gulp", ""), ["Gulp"]),
    ],
)
def test_what_is_not_understood_is_reported_and_does_nothing(action, reports):
    found = imported(action)
    assert found["unsupported"] == reports
    assert not found.get("powers") and not any("effects" in attack for attack in found["attacks"])


@pytest.mark.parametrize(
    "text",
    [
        "Melee Weapon Attack: +4 to hit, reach 5ft., one target. Hit:5 (1d6+2) piercing damage.",
        "Melee Weapon Attack: + 4 to hit, reach 5 ft. One target. Hit: 5 (1d6 + 2) piercing damage",
        "Weapon Attack: +4 to hit, one target. Hit: 5 (1d6 + 2) piercing damage.",
    ],
)
def test_slips_of_typing_do_not_lose_an_attack(text):
    assert understood(entry("Bite", text))["attacks"] == [
        {"name": "bite", "bonus": 4, "damage": "1d6+2", "type": "piercing"}
    ]
