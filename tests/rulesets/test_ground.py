"""How the rulesets' own attacks meet ground that acts."""

import pytest

from arena.engine.actions.forecast import Alter, Remove
from arena.engine.state.components import PropKind
from arena.engine.state.conditions import condition
from arena.engine.state.occupancy import prop_squares
from arena.rulesets.dragoncry.conditions import apply_condition
from arena.testing.stage import stage
from tests.rulesets.dragoncry import sheets as dragoncry
from tests.rulesets.ubiquity import sheets as ubiquity


def burning(fight):
    return set(fight.battle.grid.squares(prop_squares(fight.battle, PropKind.FIRE)))


def let_it_come(fight):
    while fight.decision.reaction:
        fight.do("pass")


@pytest.mark.rule("GR-8")
@pytest.mark.parametrize(
    ("ruleset", "action", "variant", "pick"),
    [
        ("dragoncry", "cast", "flame_fan", (3, 0)),
        ("stride", "cast", "fireball", "g"),
        ("temperament", "mechanical", "fire staff", "g"),
        ("ubiquity", "attack", "fireball", "g"),
    ],
)
def test_a_sorcerers_area_of_fire_lights_the_grass_as_forecast(ruleset, action, variant, pick):
    fight = stage('@..g"....h', ruleset, hero="sorcerer", g="zombie", h="zombie")
    assert Alter("fire", ((4, 0),)) in fight.offer(action, variant).forecast(pick).effects
    fight.do(action, pick, variant=variant)
    let_it_come(fight)
    assert burning(fight) == {(4, 0)}


@pytest.mark.rule("GR-10")
def test_lightning_breaks_a_crate_and_lights_nothing():
    fight = stage('@g"$..h', "dragoncry", hero=dragoncry.sheet(mana=5, spells=["lightning"]), g="zombie", h="zombie")
    fight.do("cast", (2, 0), variant="lightning")
    assert (fight.battle.grid.rows, burning(fight)) == (('.."....',), set())


@pytest.mark.rule("GR-10")
@pytest.mark.parametrize("ruleset", ["dragoncry", "stride", "temperament", "ubiquity"])
def test_a_shot_at_a_keg_empties_a_crossbow(ruleset):
    fight = stage("@...!\n.....\n.....\n....!\n####g", ruleset, hero="crossbowman", g="zombie")
    fight.do("break", (4, 0))
    fight.skip_to("hero")
    assert fight.offer("break").blocked == "nothing to break in range"
    assert not fight.offer("reload").blocked


@pytest.mark.rule("GR-8")
def test_fire_frees_whoever_is_in_a_dragoncry_web():
    fight = stage("@.A.g", "dragoncry", ground_acts=True, hero="knight", A="knight", g="spider")
    apply_condition(fight.battle, "A", "webbed", 3, "g", "DC-22")
    fight.battle.advance()
    fight.do("ignite", (2, 0))
    assert (fight.actor, condition(fight.battle, "A", "webbed"), burning(fight)) == ("A", None, {(2, 0)})


@pytest.mark.rule("GR-10", "UB-17")
def test_a_ubiquity_throw_is_forecast_to_slide_over_ice_into_a_chasm():
    fight = ubiquity.fight("@g_________:")
    plunges = ubiquity.effects(fight, Remove, "throw", "g")
    assert [one.chance for one in plunges] == [pytest.approx(130 / 512)]
    fight.do("throw", "g", dice=[3, 0])
    assert fight.square("g") is None


def test_a_ubiquity_knock_back_into_a_chasm_is_forecast():
    fight = ubiquity.fight("@g.:", ubiquity.sheet(ubiquity.SABRE | {"effect": "knock_back"}))
    harm, (plunge,) = ubiquity.harm(fight, "attack"), ubiquity.effects(fight, Remove, "attack", "g")
    assert plunge.chance == pytest.approx(harm.odds.at_least(2) - harm.defeat)
