import pytest

from arena.ai.player import command_of
from arena.ai.registry import make_player
from arena.testing.stage import stage


def test_with_movement_left_it_brings_its_sword_rather_than_throw_a_javelin():
    sword = {"name": "sword", "bonus": 4, "damage": "2d6+4", "type": "slashing"}
    javelin = {"name": "javelin", "bonus": 4, "damage": "1d6", "type": "piercing", "range": [30, 120]}
    scores = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10)
    sheet = {"abilities": scores, "ac": 15, "hp": 50, "speed": 30, "attacks": [sword, javelin]}
    fight = stage("@....g", "srd5", hero=sheet, g=sheet)
    fight.do("move", (1, 0))
    assert command_of(make_player("greedy"), fight.decision).picks == ((4, 0),)


@pytest.mark.parametrize(
    ("hero", "drawing"), [("knight", "@g"), ("rogue", "@g"), ("archer", "@....g"), ("gunner", "@....g")]
)
def test_the_attacks_that_it_passes_over_as_milder_never_deal_most(hero, drawing):
    fight = stage(drawing, "ubiquity", hero=hero, g="fighter")
    means = {True: [], False: []}
    for offer in fight.decision.offers:
        if offer.purpose == "attack" and not offer.blocked and offer.slot("g") is None:
            means[offer.source.milder].append(offer.forecast("g").harms[0].odds.mean)
    assert max(means[True]) < max(means[False])
