import pytest

from arena.testing.conformance import check_offers, check_twin
from arena.testing.stage import setup_from
from tests.rulesets.srd5.table import sheet

METAMAGIC = ["careful spell", "distant spell", "heightened spell", "subtle spell"]
HEROES = {
    "protector": {"class": "fighter", "features": ["protection"], "gear": ["shield", "mace", "potion of healing"]},
    "giant killer": {"class": "ranger", "features": ["giant killer"], "gear": ["heavy crossbow", "spear"]},
    "horde breaker": {"class": "ranger", "features": ["horde breaker"]},
    "sorcerer": {"class": "sorcerer", "features": METAMAGIC, "gear": ["wand of magic missiles"]},
}


@pytest.mark.parametrize("hero", HEROES.values(), ids=HEROES)
def test_choices_that_no_ready_made_hero_has_offer_only_what_is_legal_and_survive_saving(hero):
    hero = hero | {"level": 5}
    sheets = {"hero": hero, "A": hero, "g": sheet(size="large"), "h": "wizard-5"}
    setup = setup_from("@g.#\nA..#\n.h.#", "srd5", sheets)
    check_offers(setup, 1, 60)
    check_twin(setup, 1, 60)
