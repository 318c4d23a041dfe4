import pytest

from arena.testing.conformance import check_ends, check_offers, check_twin
from arena.testing.stage import setup_from
from tests.rulesets.srd5.table import SWORD, sheet

INSIDE = {"conditions": ["grappled", "swallowed", "blinded", "restrained"], "expels": [3, 15]}
RUST = {"conditions": [{"name": "rusted", "ac": -1}], "stacks": 3}
GAZE = {"on": "gaze", "radius": 30, "effects": [{"save": "con", "dc": 12, "conditions": ["confused"], "rounds": 1}]}
CLING = {"conditions": ["clung to"], "ends_on": ["leaving", "user's fall"], "escape": 1, "rescue": True}
MONSTERS = {
    "leech": sheet(SWORD | {"effects": [CLING]}),
    "swallower": sheet(SWORD | {"effects": [INSIDE]}),
    "ooze": sheet(SWORD | {"effects": [RUST]}, size="large", traits=[{"name": "split", "splits_on": ["slashing"]}]),
    "hydra": sheet(traits=[{"name": "heads", "heads": 3, "head_hp": 6}]),
    "ghost": sheet(traits=[{"name": "dread", "flags": ["phasing"], "triggers": [GAZE]}]),
}


@pytest.mark.parametrize("monster", MONSTERS.values(), ids=MONSTERS)
def test_a_random_fight_offers_only_what_is_legal_survives_saving_and_ends(monster):
    setup = setup_from("@g..#.\nA.....\n......", "srd5", {"hero": sheet(), "A": sheet(), "g": monster})
    check_offers(setup, 1, 60)
    check_twin(setup, 1, 60)
    check_ends(setup, 1)
