from tests.rulesets.srd5.blocks import bite, entry, understood
from tests.rulesets.srd5.table import fight

CHANGE = (
    "The newt magically polymorphs into a humanoid or beast that has a challenge rating no higher than its own, or back"
    " into its true form. It reverts to its true form if it dies."
)


def attacks(scene):
    return [offer.variant for offer in scene.decision.offers if offer.action == "attack"]


def test_it_takes_a_beasts_attacks_and_size_but_keeps_its_hit_points():
    newt = understood(bite(name="Horn"), entry("Change Shape", CHANGE), challenge_rating=1)
    assert [power["name"] for power in newt["powers"]] == ["become a dire wolf", "become a guard"]
    scene = fight("@....g\n......", hero=newt)
    scene.do("use", variant="become a dire wolf")
    assert (attacks(scene)[0], scene.battle.units["hero"].size, scene.hp("hero")) == ("bite", 2, 50)
    scene.skip_to("hero")
    scene.do("use", variant="take its true shape")
    assert (attacks(scene)[0], scene.battle.units["hero"].size) == ("horn", 1)
