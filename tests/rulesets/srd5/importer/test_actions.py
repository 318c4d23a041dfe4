import pytest

from tests.rulesets.srd5.blocks import bite, entry, imported, understood
from tests.rulesets.srd5.table import MISS, conditions, end, fight, gauges, sheet, tags

CON = "must succeed on a DC 12 Constitution saving throw or"
BLAST = (
    "Each creature in that area must make a DC 12 Dexterity saving throw, taking 7 (2d6) fire damage"
    " on a failed save, or half as much damage on a successful one."
)
RECHARGE = {"type": "recharge on roll", "dice": "1d6", "min_value": 5}


def usable(scene, action="attack"):
    return [offer.variant for offer in scene.decision.offers if offer.action == action and not offer.blocked]


def test_breaths_that_are_options_share_one_recharge():
    text = (
        "The newt uses one of the following breath weapons.\nFire Breath. The newt exhales fire in a"
        f" 15-foot cone. {BLAST}\nSleep Breath. The newt exhales sleep gas in a 30-foot line that is 5 feet"
        f" wide. Each creature in that line {CON} fall unconscious for 1 minute. This effect ends for a"
        " creature if the creature takes damage or someone uses an action to wake it."
    )
    scene = fight("@..g\n...h", hero=understood(entry("Breath Weapons", text, usage=RECHARGE)))
    scene.do("use", (3, 0), variant="sleep breath", dice=[MISS])
    end(scene)
    scene.do("help", "g", variant="wake")
    assert conditions(scene, "g") == {"prone"}
    end(scene, 4)
    assert usable(scene, "use") == []
    end(scene)
    end(scene)
    end(scene, 5)
    scene.do("use", (3, 0), variant="fire breath", dice=[3, 3, 11, 12])
    assert (scene.hp("g"), scene.hp("h")) == (44, 47)


def test_the_prose_of_a_save_wins_over_its_success_type():
    wrong = {"dc_type": {"index": "dex"}, "dc_value": 12, "success_type": "none"}
    breath = entry("Fire Breath", f"The newt exhales a 15-foot cone of fire. {BLAST}", dc=wrong)
    assert understood(breath)["powers"][0]["effects"][0]["half"]


def test_a_frightful_presence_is_part_of_a_multiattack_and_works_once_on_each():
    dread = (
        "Each creature of the newt's choice that is within 60 feet of the newt and aware of it must"
        " succeed on a DC 12 Wisdom saving throw or become frightened for 1 minute. If a creature's saving"
        " throw is successful or the effect ends for it, the creature is immune to the newt's Dread for"
        " the next 24 hours."
    )
    listed = [{"action_name": "Dread", "count": 1}, {"action_name": "Bites", "count": "2"}]
    routine = entry("Multiattack", "The newt can use its Dread. It then makes two bite attacks.", actions=listed)
    scene = fight("A@gh", hero=understood(routine, bite(), entry("Dread", dread)))
    scene.do("use", dice=[11, 12])
    scene.do("attack", "g", dice=[MISS])
    scene.do("attack", "g", dice=[MISS])
    assert (usable(scene), conditions(scene, "g"), conditions(scene, "h")) == ([], {"frightened"}, set())
    scene.skip_to("hero")
    scene.do("use", dice=[MISS])


@pytest.mark.parametrize(
    ("text", "routines"),
    [
        ("The newt makes three attacks: one with its bite and two with its claws.", [["bite", "claw", "claw"]]),
        ("The newt makes two claw attacks or two bite attacks.", [["claw", "claw"], ["bite", "bite"]]),
        ("The newt makes two melee attacks.", [["bite", "bite"], ["bite", "claw"], ["claw", "claw"]]),
        ("The newt makes two attacks, only one of which can be a bite.", [["bite", "claw"], ["claw", "claw"]]),
        ("The newt makes two melee attacks, each one with a different weapon.", [["bite", "claw"]]),
        ("The newt makes two claw attacks. It can replace one with a bite attack.", [["claw"] * 2, ["claw", "bite"]]),
        (
            "The newt makes two claw attacks. If it is hungry, it can also make a bite attack.",
            [["claw", "claw", "bite"]],
        ),
        ("The newt uses Bite if it can. It then makes two attacks with its claws.", [["bite", "claw", "claw"]]),
        (
            "The newt makes two attacks, using Bite or Claw in any combination.",
            [["bite", "bite"], ["bite", "claw"], ["claw", "claw"]],
        ),
        (
            "In newt form, it makes two bite attacks. In hybrid form, it can attack like a newt or"
            " make two claw attacks.",
            [["bite", "bite"], ["claw", "claw"]],
        ),
    ],
)
def test_a_multiattack_without_a_list_is_read_from_its_prose(text, routines):
    assert understood(entry("Multiattack", text), bite(), bite(name="Claw"))["multiattack"] == routines


def test_a_choice_of_multiattacks_with_odd_counts_and_names_is_kept_and_reported():
    pair = {
        "option_type": "multiple",
        "items": [{"action_name": "Bite", "count": 2}, {"action_name": "Sting", "count": 1}],
    }
    options = {"from": {"options": [pair, {"action_name": "Bite", "count": "1d6"}]}}
    found = imported(
        entry("Multiattack", "The newt makes 1d6 bite attacks, unless it is raining.", action_options=options), bite()
    )
    assert found["multiattack"] == [["bite"] * 2, ["bite"] * 3]
    assert found["unsupported"] == [
        "Multiattack: always 3 attacks, not 1d6",
        "Multiattack: sting is left out of it",
        "Multiattack: The newt makes 1d6 bite attacks, unless it is raining",
    ]


def test_two_attacks_can_be_bound_to_two_targets():
    text = "The newt makes two bite attacks. It can't make both attacks against the same target."
    scene = fight("g@h", hero=understood(entry("Multiattack", text), bite()))
    scene.do("attack", "g", dice=[MISS])
    assert list(scene.offer("attack").slot().options) == ["h"]


def test_legendary_actions_attack_search_and_beat_their_wings():
    wings = (
        "The newt beats its wings. Each creature within 10 ft. of the newt must succeed on a DC 12"
        " Dexterity saving throw or take 3 (1d6) bludgeoning damage and be knocked prone. The newt can"
        " then fly up to half its flying speed."
    )
    legends = [
        entry("Detect", "The newt makes a Wisdom (Perception) check."),
        entry("Snap", "The newt makes one attack with its bite."),
        entry("Wing Attack (Costs 2 Actions)", wings),
    ]
    scene = fight("@.g.....", g=understood(legendary_actions=legends, speed={"walk": "10 ft.", "fly": "40 ft."}))
    end(scene)
    assert [offer.action for offer in scene.decision.offers] == ["attack", "use", "search", "pass"]
    scene.do("use", dice=[4, MISS])
    assert (scene.hp("hero"), conditions(scene, "hero"), gauges(scene, "g")["legendary"]) == (46, {"prone"}, 1)
    assert max(scene.offer("reposition").slot().options) == (6, 0)


def test_a_parry_a_healing_touch_a_teleport_and_invisibility_are_played():
    parry = entry(
        "Parry",
        (
            "The newt adds 3 to its AC against one melee attack that would hit it. To do so, the newt must see"
            " the attacker and be wielding a melee weapon."
        ),
    )
    newt = understood(
        entry(
            "Touch",
            "The newt touches another creature. The target magically regains 5 (1d6 + 2) hit points.",
            usage={"type": "per day", "times": 1},
        ),
        entry(
            "Blink",
            (
                "The newt magically teleports, along with any equipment it is wearing or carrying, up to 40 feet"
                " to an unoccupied space it can see."
            ),
        ),
        entry(
            "Fade",
            (
                "The newt magically turns invisible until it attacks, or until its concentration ends (as if"
                " concentrating on a spell). Any equipment the newt wears or carries is invisible with it."
            ),
        ),
        reactions=[parry],
    )
    scene = fight("@gA.\nB...", hero=newt, order=["g", "hero"], g=sheet(features=["extra attack"]))
    scene.do("attack", "hero", dice=[13])
    scene.do("use", dice=[])
    scene.do("attack", "B", dice=[15, 6])
    end(scene)
    assert usable(scene, "use") == ["touch", "blink", "fade"]
    scene.do("use", "B", variant="touch", dice=[1])
    scene.skip_to("hero")
    scene.do("use", variant="fade")
    assert (scene.hp("hero"), scene.hp("B"), tags(scene, "hero")) == (50, 45, ["conc: fade", "invisible"])


def test_leadership_lasts_while_the_leader_does():
    text = (
        "For 1 minute, the newt can utter a special command or warning whenever a nonhostile creature that"
        " it can see within 30 ft. of it makes an attack roll or a saving throw. The creature can add a d4"
        " to its roll provided it can hear and understand the newt. This effect ends if the newt is"
        " incapacitated."
    )
    scene = fight("A@g", hero=understood(entry("Leadership", text), hit_points=1), order=["hero", "g"])
    scene.do("use")
    assert conditions(scene, "A") == {"rallied"}
    end(scene)
    scene.do("attack", "hero", dice=[15, 1])
    assert not conditions(scene, "A")
