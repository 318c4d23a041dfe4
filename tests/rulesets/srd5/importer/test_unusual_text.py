"""Stat blocks that are worded or shaped otherwise than most: each is read rightly, or reported."""

import pytest

from tests.rulesets.srd5.blocks import MELEE, PLAIN, bite, entry, imported, understood

SAVE = "DC 12 Constitution saving throw"
CON = f"must succeed on a {SAVE} or"
FIRE = {"damage": "2d6", "type": "fire"}
BREATH = f"The newt exhales fire in a 15-foot cone. Each creature in that area {CON} take 7 (2d6) fire damage."
CLAW = bite(name="Claw")


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        (f"{MELEE}2 (1d6 \u2013 1) piercing damage.", {"damage": "1d6-1"}),
        (f"{MELEE}1d6 + 2 piercing damage.", {"damage": "1d6+2"}),
        (f"{MELEE}9 (1d6 + 1d8 + 1) piercing damage.", {"damage": "1d6+1d8+1"}),
        (f"_Melee Attack_ +4 to hit, reach 10 ft., one target. _Hit:_ {PLAIN}.", {"reach": 10}),
        (f"Ranged Weapon Attack: +4 to hit, range 20 ft./60 ft., one target. Hit: {PLAIN}.", {"range": [20, 60]}),
        (f"Ranged Weapon Attack: +4 to hit, reach 20/60 ft., one target. Hit: {PLAIN}.", {"range": [20, 60]}),
        (
            f"Melee Weapon Attack: +4 to hit, reach 5 ft., one creature grappled by the newt. Hit: {PLAIN}.",
            {"only": {"conditions": ["grappled"]}},
        ),
    ],
)
def test_an_attack_line_is_read_however_it_is_set(text, keys):
    (attack,) = understood(entry("Bite", text))["attacks"]
    assert {key: attack.get(key) for key in keys} == keys


def test_an_attack_whose_prose_fails_is_made_from_its_fields_and_reported():
    listed = [{"damage_type": {"index": "fire"}, "damage_dice": "2d6"}]
    found = imported(entry("Slam", "It lashes out.", attack_bonus=5, damage=listed))
    assert found["attacks"] == [{"name": "slam", "bonus": 5, **FIRE}]
    assert found["unsupported"] == ["Slam: It lashes out"]


@pytest.mark.parametrize(
    ("rider", "effects"),
    [
        (" plus 7 (2d6) fire damage if the target is undead.", [{**FIRE, "only": {"types": ["undead"]}}]),
        (
            ", and the target is grappled (escape DC 12) if it is Large or smaller.",
            [{"conditions": ["grappled"], "escape": 12, "only": {"size": "large"}}],
        ),
        (
            ", and the target is grappled (escape DC 12). While grappled, the target is frightened and poisoned.",
            [{"conditions": ["grappled", "frightened", "poisoned"], "escape": 12}],
        ),
        (
            f". If the target is Small or smaller, it is knocked prone and {CON} be stunned and blinded.",
            [
                {"only": {"size": "small"}, "conditions": ["prone"]},
                {"only": {"size": "small"}, "save": "con", "dc": 12, "conditions": ["stunned", "blinded"]},
            ],
        ),
        (
            f". The target {CON} be poisoned. The poisoned target is blinded.",
            [{"save": "con", "dc": 12, "conditions": ["poisoned", "blinded"]}],
        ),
        (
            f". The target must make a {SAVE}. If it fails, it takes 7 (2d6) fire damage."
            " On a success, it takes half damage.",
            [{"save": "con", "dc": 12, "half": True, **FIRE}],
        ),
    ],
)
def test_an_effect_keeps_the_terms_that_it_hangs_on(rider, effects):
    (attack,) = understood(bite(PLAIN + rider))["attacks"]
    assert (attack["effects"], attack.get("plus")) == (effects, None)


@pytest.mark.parametrize(
    "rider",
    [
        " plus 7 (2d6) fire damage on a Tuesday.",
        f". The target {CON} take 7 (2d6) fire damage and take 3 (1d6) acid damage.",
        f". The target {CON} be poisoned for 1 minute and be stunned until the end of its next turn.",
        f". The target {CON} be poisoned and {CON} be stunned.",
        f". The target must succeed on a {SAVE}.",
        ". The target must answer a riddle. It takes 7 (2d6) fire damage.",
        ". The target ignites.",
        f". Each creature within 10 feet of the newt {CON} take 7 (2d6) fire damage.",
        ". The newt can then fly up to half its flying speed.",
    ],
)
def test_a_rider_that_cannot_be_played_as_written_is_reported_and_leaves_the_plain_attack(rider):
    found = imported(bite(PLAIN + rider))
    assert found["unsupported"]
    assert found["attacks"] == understood()["attacks"]


def test_what_follows_an_unread_save_is_not_hung_on_an_earlier_one():
    text = f"{PLAIN}. The target {CON} be poisoned. It {CON} be hexed. On a failed save, it takes 7 (2d6) fire damage."
    found = imported(bite(text))
    assert found["attacks"][0]["effects"] == [{"save": "con", "dc": 12, "conditions": ["poisoned"]}]
    assert len(found["unsupported"]) == 2


def test_a_choice_of_breaths_needs_no_line_breaks_and_its_preamble_is_read():
    text = (
        f"The newt uses one of the following breath weapons. It sneezes. Hot Breath. {BREATH} Hotter Breath. {BREATH}"
    )
    found = imported(entry("Breath Weapons", text))
    assert [power["name"] for power in found["powers"]] == ["hot breath", "hotter breath"]
    assert found["unsupported"] == ["Breath Weapons: It sneezes"]


def test_a_harmless_name_does_not_hide_a_harmful_text():
    assert understood(entry("Shriek", BREATH))["powers"][0]["name"] == "shriek"


@pytest.mark.parametrize(
    ("note", "uses", "unsupported"),
    [("Recharges after a Short or Long Rest", 1, 0), ("2/Day", 2, 0), ("Only While Flying", None, 1)],
)
def test_a_limit_in_a_name_is_kept_or_reported(note, uses, unsupported):
    found = imported(entry(f"Blast ({note})", BREATH))
    assert (found["powers"][0].get("uses"), len(found.get("unsupported", ()))) == (uses, unsupported)


@pytest.mark.parametrize(
    "text",
    [
        "If the newt takes any damage other than fire, this trait doesn't function at the start of its next turn.",
        "When the newt dies, it explodes. A creature that touches the newt or hits it with a melee attack while within"
        " 5 feet of it takes 3 (1d6) fire damage.",
    ],
)
def test_a_trait_is_not_taken_for_one_that_it_resembles(text):
    found = imported(traits=[entry("Knack", text)])
    assert (found["unsupported"], found.get("traits")) == (["Knack"], None)


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("The newt makes two claw attacks. It hisses after each.", None),
        ("The newt makes a flurry of attacks.", [{"action_name": "Claw", "count": 2}]),
        ("The newt makes three attacks: each with its claws.", [{"action_name": "Claw", "count": 2}]),
    ],
)
def test_a_multiattack_whose_prose_says_more_than_its_routines_is_reported(text, listed):
    found = imported(bite(), CLAW, entry("Multiattack", text, actions=listed))
    assert found["multiattack"] == [["claw", "claw"]]
    assert len(found["unsupported"]) == 1


def test_no_second_weapon_goes_with_one_in_two_hands():
    sword = bite(f"{PLAIN}, or 6 (1d8 + 2) piercing damage if used with two hands.", "Sword")
    both = entry("Multiattack", "The newt makes two sword attacks and one dagger attack.")
    routines = understood(sword, bite(name="Dagger"), both)["multiattack"]
    assert [routine for routine in routines if "dagger" in routine] == [["sword", "sword", "dagger"]]


def test_resistances_can_share_a_line():
    found = understood(damage_resistances=["cold; acid, and piercing and slashing from nonmagical weapons"])
    assert found["resistances"] == ["cold", "acid", "nonmagical piercing", "nonmagical slashing"]


@pytest.mark.parametrize(("usage", "uses"), [({"type": "per day", "times": 2}, [2]), (None, [])])
def test_a_spell_with_no_slot_has_the_uses_of_its_trait_or_is_reported(usage, uses):
    found = imported(
        traits=[entry("Innate Spellcasting", "", usage=usage, spellcasting={"spells": [{"name": "Blur"}]})]
    )
    assert [spell["uses"] for spell in found.get("spells", ())] == uses
    assert ("unsupported" in found) == (not uses)


@pytest.mark.parametrize(
    "keys",
    [
        {"reactions": [None]},
        {"legendary_actions": [{"desc": "The newt sneezes."}]},
        {"proficiencies": [{"value": None, "proficiency": {"index": "skill-stealth"}}]},
        {"condition_immunities": [{}]},
        {"traits": [entry("Spellcasting", None, spellcasting={"spells": [None]})]},
    ],
)
def test_a_misshapen_entry_costs_only_itself(keys):
    found = imported(**keys)
    assert (len(found["attacks"]), len(found["unsupported"])) == (1, 1)


def test_a_multiattack_with_countless_ways_keeps_the_first_few():
    text = "The newt makes two attacks. " + "It then makes two attacks. " * 8
    assert len(understood(bite(), CLAW, bite(name="Horn"), entry("Multiattack", text))["multiattack"]) == 24
