import pytest

from arena.engine import schema
from arena.engine.errors import ArenaError
from arena.rulesets.stride import Stride
from arena.rulesets.stride.sheet import Sheet
from tests.rulesets.stride.sheets import BOW, STAFF, SWORD, sheet

RULES = Stride()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"spells": ["firebal"]}, r"spells\[1\].*did you mean 'fireball'"),
        ({"spells": "flame"}, "spells: expected a list"),
        ({"weapons": [SWORD, SWORD]}, r"weapons\[2\].name: 'sword' is given twice"),
        ({"weapons": [{**BOW, "range": [9, 2]}]}, r"weapons\[1\].range: must be \[nearest"),
        ({"weapons": [{**BOW, "range": 9}]}, r"weapons\[1\].range: expected a list"),
        ({"weapons": [{**SWORD, "damage": "101d6"}]}, r"weapons\[1\].damage"),
        ({"weapons": [{**STAFF, "multiplier": 0}]}, r"weapons\[1\].multiplier"),
        ({"skills": {"blades": {"score": 4}}}, "skills.blades.level: is missing"),
        ({"walk": 1000}, "walk: must be from 0"),
    ],
)
def test_a_faulty_sheet_is_refused_with_the_place_and_the_cause(change, message):
    with pytest.raises(ArenaError, match=message):
        schema.read(Sheet, sheet(**change))


@pytest.mark.parametrize("hero", ["knight", "archer", "sorcerer", "bard"])
def test_a_hero_can_be_improved_again_and_again(hero):
    current = schema.read(Sheet, RULES.bestiary[hero])
    kinds = [one.kind for one in RULES.improvements(current)]
    assert min(kinds.count("gear"), kinds.count("training")) >= 3
    for pick in range(30):
        offered = list(RULES.improvements(current))
        written = schema.write(offered[pick % len(offered)].sheet)
        assert written != schema.write(current)
        current = schema.read(Sheet, written)


def test_dice_too_large_for_exact_odds_are_refused():
    with pytest.raises(ArenaError, match="can come to more than 10,000"):
        schema.read(Sheet, sheet(weapons=[{**SWORD, "damage": "100d1000"}]))
