"""The 2024 books' kinds of phrase."""

import pytest

from tests.rulesets.srd5.blocks import entry, having, imported, understood
from tests.rulesets.srd5.table import conditions, fight, harm

BITE = "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage"
SAVE = {"save": "con", "dc": 12}


@pytest.mark.parametrize(
    ("rider", "effect"),
    [
        (
            ". If the target is a Large or smaller creature, it has the Grappled condition (escape DC 13) from one of"
            " two claws, and it has the Restrained condition until the grapple ends.",
            {"only": {"size": "large"}, "conditions": ["grappled", "restrained"], "escape": 13, "holds": 2},
        ),
        (
            ", and the target has the Poisoned condition until the start of the newt's next turn.",
            {"conditions": ["poisoned"], "rounds": 1, "until": "user's start"},
        ),
        (
            ". If the target is a creature that isn't an Undead, it is subjected to the following effect."
            " Constitution Saving Throw: DC 12. Failure: The target has the Paralyzed condition for 1 minute.",
            {"only": {"not_types": ["undead"]}, **SAVE, "conditions": ["paralysed"], "rounds": 10},
        ),
        (", and the target is pushed up to 15 feet straight away from the newt.", {"push": 15}),
    ],
)
def test_what_follows_a_hit(rider, effect):
    assert understood(entry("Bite", BITE + rider))["attacks"][0]["effects"] == [effect]


@pytest.mark.parametrize(
    ("whom", "keys", "only"),
    [
        ("each creature in a 30-foot-long, 10-foot-wide Line", {"area": "line", "size": 30, "width": 10}, None),
        (
            "each enemy in a 20-foot-radius Sphere centered on a point the newt can see within 90 feet",
            {"area": "sphere", "size": 20, "range": 90, "target": "enemy"},
            None,
        ),
        ("each Humanoid in a 15-foot Emanation originating from the newt", {"area": "around"}, {"types": ["humanoid"]}),
        ("one creature within 5 feet that has the Prone condition", {"range": 5}, {"conditions": ["prone"]}),
        ("one creature Grappled by the dragon", {}, {"conditions": ["grappled"]}),
    ],
)
def test_whom_a_save_is_for(whom, keys, only):
    text = f"Constitution Saving Throw: DC 12, {whom}. Failure: 7 (2d6) Fire damage. Success: Half damage."
    (power,) = understood(entry("Blast", text))["powers"]
    effect = {**SAVE, "damage": "2d6", "type": "fire", "half": True} | ({"only": only} if only else {})
    assert power.items() >= keys.items() and power["effects"] == [effect]


def test_open5e_leaves_out_the_word_hit():
    assert understood(entry("Bite", BITE.replace("Hit: ", ""))) == understood()


def test_a_charge_is_part_of_its_attack():
    text = (
        f"{BITE}. If the target is a Large or smaller creature and the newt moved 20+ feet straight toward it"
        " immediately before the hit, the target takes an extra 3 (1d6) Piercing damage and has the Prone condition."
    )
    newt = understood(entry("Gore", text))
    assert max(harm(fight("@g", hero=newt), "g").odds.damage) == 14
    scene = fight("@....g", hero=newt)
    scene.do("move", (4, 0))
    scene.do("attack", "g", dice=[15, 1, 1])
    assert (scene.hp("g"), conditions(scene, "g")) == (46, {"prone"})


def test_greater_damage_with_advantage_comes_only_then():
    text = f"{BITE}, or 9 (2d6 + 2) Piercing damage if the newt had Advantage on the attack roll."
    newt = understood(entry("Bite", text))
    reckless = newt | {"features": [{"name": "keen", "advantage": ["always"]}]}
    assert [max(harm(fight("@g", hero=one), "g").odds.damage) for one in (newt, reckless)] == [14, 26]


def test_a_bloodied_target_is_not_taken_for_a_bloodied_attacker():
    found = imported(entry("Bite", f"{BITE}, or 9 (2d6 + 2) Piercing damage if the target is Bloodied."))
    assert "bloodied" not in found["attacks"][0] and found["unsupported"]


def test_an_aura_can_begin_with_its_save():
    text = (
        "Constitution Saving Throw: DC 12, any creature that starts its turn in a 10-foot Emanation originating from"
        " the newt. Failure: The target has the Poisoned condition."
    )
    (aura,) = having(text)["traits"][0]["triggers"]
    assert aura == {"on": "aura", "radius": 10, "effects": [{**SAVE, "conditions": ["poisoned"]}]}
