import pytest

from tests.rulesets.srd5.characters.test_short_file import RULES, SCORES, attacks, read
from tests.rulesets.srd5.table import MISS, fight, sheet

pytestmark = pytest.mark.rule("S5-27")


def fighter(*gear):
    return {"class": "fighter", "level": 5, "abilities": SCORES, "gear": list(gear)}


def test_a_potion_takes_the_action_and_can_be_given_to_a_fallen_ally():
    scene = fight("@Ag", order=["g", "hero"], hero=fighter("Potion of Healing"), A=sheet(hp=3, character=True))
    scene.do("attack", "A", dice=[15, 1])
    scene.do("end")
    scene.do("use", "A", variant="potion of healing", dice=[1, 1])
    assert (scene.hp("A"), scene.offer("dash").blocked) == (3, "action already used")


def test_potions_of_one_strength_add_up_however_they_are_written():
    powers = read(gear=["2 Potions of Greater Healing", "Potion of Healing (Greater)", "Potion of Healing"]).powers
    assert [(one.name, one.uses, str(one.effects[0].heal)) for one in powers] == [
        ("potion of greater healing", 3, "4d4+4"),
        ("potion of healing", 1, "2d4+2"),
    ]


def test_a_wand_of_magic_missiles_needs_no_slot():
    scene = fight("@..g", hero=fighter("Wand of Magic Missiles"))
    scene.do("cast", ("g",), dice=[1, 2, 3])
    assert (scene.hp("g"), RULES.unsupported(scene.battle.sheets["hero"])) == (41, ())


@pytest.mark.parametrize(
    ("line", "item", "weapons"),
    [
        ("Ring of Fire Resistance", "ring of resistance", []),
        ("Horn of Blasting", "horn of blasting", []),
        ("Spell Scroll (Fireball)", "spell scroll", []),
        ("Nine Lives Stealer (Greatsword)", "nine lives stealer", ["greatsword"]),
        ("Flame Tongue Longsword", "flame tongue", ["longsword"]),
    ],
)
def test_a_magic_item_that_is_not_played_is_warned_of_and_is_still_its_weapon(line, item, weapons):
    sheet = read(gear=[line])
    assert RULES.unsupported(sheet) == (f"{item}: it is in the SRD, but not in this game",)
    assert list(attacks(sheet)) == weapons


def test_a_magic_item_that_does_nothing_in_a_fight_is_accepted():
    assert RULES.unsupported(read(gear=["Bag of Holding", "Belt of Hill Giant Strength", "Scroll Case"])) == ()


def test_a_crossbow_shoots_once_an_action():
    scene = fight("@..g", hero=fighter("heavy crossbow", "javelin"))
    scene.do("attack", "g", variant="heavy crossbow", dice=[MISS])
    assert scene.offer("attack", "heavy crossbow").blocked == "not one of the attacks left"
    assert not scene.offer("attack", "javelin").blocked
    scene.do("use", variant="action surge")
    assert not scene.offer("attack", "heavy crossbow").blocked


@pytest.mark.parametrize(("strength", "race", "speed"), [(15, "human", 30), (14, "human", 20), (14, "dwarf", 25)])
def test_plate_slows_the_weak_unless_they_are_dwarves(strength, race, speed):
    assert read(abilities=SCORES | {"str": strength}, race=race, gear=["plate"]).speed == speed


@pytest.mark.parametrize("guard", ["shield", "leather"])
def test_a_monk_with_armour_or_a_shield_loses_its_martial_arts_and_its_speed(guard):
    monk = read("monk", abilities=SCORES | {"str": 10}, gear=["club", guard])
    assert (attacks(monk), monk.speed) == ({"club": (3, "1d4")}, 30)
    assert "martial arts" not in [one.name for one in monk.features]


def test_duelling_adds_nothing_to_a_pair_of_weapons():
    assert attacks(read(gear=["2 scimitars"], features=["Dueling"]))["scimitar"] == (6, "1d6+3")
    assert attacks(read(gear=["2 scimitars", "shield"], features=["Dueling"])) == {"scimitar": (6, "1d6+5")}


def test_a_shield_leaves_no_off_hand():
    assert fight("@g", hero=fighter("shortsword", "dagger", "shield")).decision.offer("offhand") is None
