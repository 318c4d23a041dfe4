import json

import pytest

from arena.engine.errors import ArenaError
from arena.rulesets.srd5.importer import read_monsters
from tests.rulesets.srd5.blocks import SCORES, bite, entry, monster

MUNDANE = "cold; bludgeoning, piercing, and slashing from nonmagical attacks"
BREATH = "Dexterity Saving Throw: DC 12, each creature in a 15-foot Cone. Failure: 7 (2d6) Acid damage."
LASH = "The newt makes one bite attack."
NUMBERS = {"name": "Mud Newt", "armor_class": 15, "hit_points": 50.0}
V1 = {
    **NUMBERS,
    **SCORES,
    "slug": "mud-newt",
    "size": "Medium",
    "type": "Beast",
    "subtype": "",
    "speed": {"walk": 30, "hover": False},
    "challenge_rating": "1/4",
    "dexterity_save": 3,
    "wisdom_save": None,
    "skills": {"stealth": "4"},
    "damage_resistances": MUNDANE,
    "damage_immunities": "",
    "condition_immunities": "charmed, prone",
    "senses": "blindsight 10 ft., passive Perception 10",
    "special_abilities": None,
    "reactions": "",
    "actions": [bite(), entry("Spit (Recharge 5-6)", BREATH)],
    "legendary_actions": [entry("Lash (Costs 2 Actions)", LASH)],
}
ACTIONS = [
    entry("Lash", LASH, action_type="LEGENDARY_ACTION", legendary_action_cost=2, order_in_statblock=0),
    entry("Spit", BREATH, action_type="ACTION", order_in_statblock=1),
    {**bite(), "action_type": "ACTION", "order_in_statblock": 0, "attacks": [{"damage_type": {"key": "thunder"}}]},
]
WARDS = {"damage_resistances_display": MUNDANE, "condition_immunities": [{"key": "charmed"}, {"key": "prone"}]}
V2 = {
    **NUMBERS,
    "key": "srd_mud-newt",
    "size": {"key": "medium"},
    "type": {"key": "beast"},
    "ability_scores": SCORES,
    "speed": {"unit": "feet", "walk": 30.0},
    "challenge_rating": 0.25,
    "blindsight_range": 10.0,
    "saving_throws": {"dexterity": 3},
    "skill_bonuses": {"stealth": 4},
    "resistances_and_immunities": WARDS,
    "actions": [ACTIONS[0], ACTIONS[1] | {"usage_limits": {"type": "RECHARGE_ON_ROLL", "param": 5}}, ACTIONS[2]],
}
CREATURE = {
    **NUMBERS,
    **WARDS,
    **{f"ability_score_{name}": score for name, score in SCORES.items()},
    "size": "medium",
    "type": "beast",
    "walk": 30.0,
    "challenge_rating": "0.250",
    "blindsight_range": 10,
    "saving_throw_dexterity": 3,
    "saving_throw_wisdom": None,
    "skill_bonus_stealth": 4,
}
CREATURE_ROWS = [{"model": "api_v2.creature", "pk": "srd_mud-newt", "fields": CREATURE}]
ACTION_ROWS = [
    {"model": "api_v2.creatureaction", "pk": "a", "fields": {**action, "parent": "srd_mud-newt"}}
    for action in (ACTIONS[0], ACTIONS[1] | {"uses_type": "RECHARGE", "uses_param": 5}, ACTIONS[2])
]
DATABASE = monster(
    bite(),
    entry("Spit", BREATH, usage={"type": "recharge on roll", "min_value": 5}),
    challenge_rating=0.25,
    senses={"blindsight": "10 ft."},
    damage_resistances=[MUNDANE],
    proficiencies=[
        {"value": 3, "proficiency": {"index": "saving-throw-dex"}},
        {"value": 4, "proficiency": {"index": "skill-stealth"}},
    ],
    condition_immunities=[{"index": "charmed"}, {"index": "prone"}],
    legendary_actions=V1["legendary_actions"],
)


@pytest.mark.parametrize(
    "data", [V1, [V1], {"count": 1, "results": [V1]}, V2, {"creatures": [V2]}, CREATURE_ROWS + ACTION_ROWS]
)
def test_an_answer_of_open5e_is_the_same_monster_as_in_the_database(data):
    (newt,), (expected,) = read_monsters(json.dumps(data)), read_monsters(json.dumps(DATABASE))
    assert newt == expected and not newt.unsupported
    assert (newt.sheet["legendary"], newt.sheet["powers"][0]["recharge"]) == ({"bite": 2}, 5)


def test_a_table_of_creatures_takes_its_actions_from_the_file_beside_it():
    files = {"CreatureAction.json": json.dumps(ACTION_ROWS)}
    assert read_monsters(json.dumps(CREATURE_ROWS), files.get) == read_monsters(json.dumps(V2))
    with pytest.raises(ArenaError, match=r"CreatureAction\.json"):
        read_monsters(json.dumps(CREATURE_ROWS))


def test_one_monster_from_two_books_is_named_by_its_keys():
    page = {"results": [V2, V2 | {"key": "srd-2024_mud-newt"}]}
    assert [one.index for one in read_monsters(json.dumps(page))] == ["srd_mud-newt", "srd-2024_mud-newt"]


def test_saves_padded_with_zeros_are_not_taken_for_bonuses():
    (newt,) = read_monsters(json.dumps(V2 | {"saving_throws": dict.fromkeys(SCORES, 0) | {"dexterity": 3}}))
    assert newt.sheet["saves"] == {"dex": 3}


def test_json_can_be_pasted_in_a_code_fence():
    assert read_monsters(f"```json\n{json.dumps(V2)}\n```\n") == read_monsters(json.dumps(V2))
