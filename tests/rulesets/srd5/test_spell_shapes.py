"""A spell for each shape of effect."""

import pytest

from arena.engine.actions.forecast import Avert, Deny, Edge
from arena.rulesets.srd5.effects import Spell
from arena.rulesets.srd5.state import Zone
from tests.rulesets.srd5.table import (
    BOW,
    MISS,
    SWORD,
    caster,
    chance,
    conditions,
    end,
    fight,
    gauges,
    harm,
    sheet,
    state,
)

pytestmark = pytest.mark.rule("S5-27")


def only(spell, **keys):
    """A caster with that spell, and just one slot for it."""
    found = Spell.from_data(spell)
    level = (found.modes[0] if found.modes else found).level
    return caster(spell, slots=[0] * (level - 1) + [1] if level else [], **keys)


def effects(scene, kind, *picks, action="cast", variant=None):
    return [one for one in scene.offer(action, variant).forecast(*picks).effects if isinstance(one, kind)]


def test_sleep_takes_the_weakest_first_while_its_roll_lasts_and_spares_the_undead():
    foes = {"a": sheet(hp=9), "b": sheet(hp=5), "c": sheet(hp=10), "u": sheet(hp=1, type="undead")}
    scene = fight("@.......abcu", hero=only("sleep"), **foes)
    odds = {one.target: round(one.chance, 3) for one in effects(scene, Deny, (9, 0))}
    scene.do("cast", (9, 0), dice=[4] * 5)
    assert odds == {"b": 1.0, "a": 0.961, "c": 0.425}
    assert [who for who in foes if "unconscious" in conditions(scene, who)] == ["a", "b"]


@pytest.mark.parametrize(
    ("spell", "features", "hits"),
    [
        ("fog cloud", [], 0.5),
        ("darkness", [], 0.5),
        ("darkness", ["devil's sight"], 0.75),
        ("fog cloud", ["devil's sight"], 0.5),
    ],
)
def test_in_fog_and_darkness_neither_sees_the_other_unless_it_has_devils_sight(spell, features, hits):
    scene = fight("@g.......", hero=only(spell, features=features))
    scene.do("cast", (0, 0))
    scene.skip_to("hero")
    assert chance(scene, "g") == hits


def test_fog_between_two_creatures_stops_spells_that_need_sight():
    scene = fight("A@...........g", order=["hero", "A"], hero=only("fog cloud"), A=only("magic missile"))
    scene.do("cast", (7, 0))
    end(scene)
    assert scene.offer("cast").blocked


def test_grease_trips_whoever_enters_it_for_a_minute_without_concentration():
    scene = fight("@......g", hero=only("grease"))
    scene.do("cast", (4, 0))
    scene.skip_to("hero")
    scene.skip_to("g")
    scene.do("move", (4, 0), dice=[MISS])
    assert conditions(scene, "g") == {"prone"}


def test_spike_growth_hurts_at_every_step_and_its_paths_say_so():
    scene = fight("@...........g", hero=only("spike growth"))
    scene.do("cast", (7, 0))
    end(scene)
    assert [risk.damage for risk in scene.offer("move").forecast((9, 0)).risks] == [5, 5]
    scene.do("move", (9, 0), dice=[1, 1, 2, 2])
    assert scene.hp("g") == 44


def test_moonbeam_strikes_as_a_turn_starts_and_can_be_moved():
    scene = fight("@...g...h", order=["hero", "g", "h"], hero=only("moonbeam"))
    scene.do("cast", (4, 0), dice=[])
    end(scene, 3, 3, MISS)
    scene.skip_to("hero")
    scene.do("use", (8, 0), variant="move the beam")
    end(scene)
    end(scene, 1, 1, MISS)
    assert (scene.hp("g"), scene.hp("h")) == (44, 48)


def test_a_flaming_sphere_burns_whoever_it_is_rolled_onto():
    scene = fight("@.....gh", hero=only("flaming sphere"))
    scene.do("cast", (3, 0), dice=[])
    scene.do("use", (6, 0), dice=[3, 3, MISS])
    assert (scene.hp("g"), scene.hp("h")) == (44, 50)


def test_silence_stops_spells_only_inside_it():
    scene = fight("@......g......", hero=only("silence"), g=only("fire bolt"))
    scene.do("cast", (7, 0))
    end(scene)
    assert scene.offer("cast").blocked == "no spells while silenced"
    scene.do("move", (12, 0))
    assert not scene.offer("cast").blocked


def test_a_stinking_cloud_takes_the_action_of_whoever_fails():
    scene = fight("@......g", hero=only("stinking cloud"))
    scene.do("cast", (7, 0))
    end(scene, MISS)
    assert scene.offer("dash").blocked == "retching: no action"


def test_haste_doubles_speed_adds_one_attack_and_costs_a_turn_when_it_ends():
    scene = fight("@g", hero=caster("haste", "blur", slots=[0, 1, 1]))
    scene.do("cast", "hero", variant="haste")
    scene.do("use", "g", dice=[15, 1])
    assert (gauges(scene, "hero")["feet"], scene.hp("g"), scene.offer("use").blocked) == (60, 47, "only once a turn")
    scene.skip_to("hero")
    scene.do("cast", variant="blur")
    scene.skip_to("hero")
    assert scene.offer("attack", "sword").blocked == "lethargic: no action"


def test_slow_lowers_armour_class_and_leaves_one_attack():
    scene = fight("@g", hero=only("slow"), g=sheet(multiattack=[["sword", "sword"]]))
    scene.do("cast", ("g",), dice=[MISS])
    end(scene)
    scene.do("attack", "hero", dice=[MISS])
    assert scene.offer("attack", "sword").blocked
    end(scene, MISS)
    assert chance(scene, "g") == 0.6


def test_counterspell_wastes_the_spell_and_its_slot():
    scene = fight("@.........g", hero=only("fireball"), g=only("counterspell"))
    scene.do("cast", (10, 0), dice=[])
    assert effects(scene, Avert)[0].amount > 20
    scene.do("cast", dice=[])
    assert (scene.hp("g"), gauges(scene, "hero")["3rd"]) == (50, 0)


@pytest.mark.parametrize(("dice", "hp"), [([12], 50), ([11, *[1] * 8, MISS], 42)])
def test_a_higher_spell_is_countered_only_on_a_check(dice, hp):
    scene = fight("@..g", hero=only("cone of cold"), g=only("counterspell"))
    scene.do("cast", (3, 0))
    scene.do("cast", dice=dice)
    assert scene.hp("g") == hp


def test_dispel_magic_ends_spells_but_not_other_conditions():
    scene = fight("@.g", order=["g"], hero=only("dispel magic"), g=only("mirror image"))
    scene.do("cast")
    scene.do("drop_prone")
    end(scene)
    scene.do("cast", "g")
    assert conditions(scene, "g") == {"prone"}


def test_mirror_images_draw_attacks_until_they_are_hit():
    scene = fight("@g", order=["g"], g=only("mirror image"))
    scene.do("cast")
    odds = []
    for _ in range(3):
        scene.skip_to("hero")
        odds.append(chance(scene, "g"))
        scene.do("attack", "g", dice=[MISS, 10])
    assert (odds, scene.hp("g"), conditions(scene, "g")) == ([0.125, 0.175, 0.25], 50, set())


def test_an_attack_on_a_sanctuary_needs_a_wisdom_save():
    scene = fight("@g", order=["g"], g=only("sanctuary"))
    scene.do("cast", "g")
    end(scene)
    assert chance(scene, "g") == 0.4 * 0.5
    scene.do("attack", "g", dice=[12])
    assert scene.hp("g") == 50


def test_an_acid_arrow_deals_half_on_a_miss_and_nothing_later():
    scene = fight("@.g", hero=only("acid arrow"))
    assert min(harm(scene, "g", action="cast").odds.damage) == 2
    scene.do("cast", "g", dice=[MISS, 4, 4, 4, 4])
    end(scene)
    assert scene.hp("g") == 42


def test_hunters_mark_helps_only_its_caster_and_moves_once_its_bearer_falls():
    scene = fight("g@Ah", order=["hero", "A"], hero=only("hunter's mark"), A=sheet(BOW), g=sheet(hp=9))
    scene.do("cast", "g")
    end(scene)
    assert max(harm(scene, "g").odds.damage) == 14
    scene.skip_to("hero")
    assert scene.offer("use").blocked == "g still bears it"
    scene.do("attack", "g", dice=[15, 4, 4])
    scene.do("use", "h")
    assert (state(scene, "g"), conditions(scene, "h")) == ("dead", {"marked"})


def test_hideous_laughter_is_saved_against_with_advantage_on_being_hurt():
    scene = fight("A@g", hero=only("hideous laughter", features=["action surge"]))
    scene.do("cast", "g", dice=[MISS])
    scene.do("use")
    scene.do("attack", "g", dice=[15, 15, 1, MISS, 13])
    assert conditions(scene, "g") == {"prone"}


def test_a_warding_bond_shares_damage():
    scene = fight("@Ag", order=["hero", "g"], hero=only("warding bond"))
    scene.do("cast", "A")
    end(scene)
    scene.do("attack", "A", dice=[15, 6])
    assert (scene.hp("A"), scene.hp("hero")) == (46, 46)


def test_aid_raises_the_maximum_once():
    scene = fight("@.g", hero=caster("aid", slots=[0, 2]))
    scene.do("cast", ("hero",))
    scene.skip_to("hero")
    assert (scene.battle.health["hero"].maximum, scene.hp("hero"), bool(scene.offer("cast").blocked)) == (55, 55, True)


def test_a_ray_of_enfeeblement_halves_damage_until_a_save():
    scene = fight("@g", hero=only("ray of enfeeblement"))
    scene.do("cast", "g", dice=[15, 15])
    end(scene)
    assert max(harm(scene, "hero").odds.damage) == 7
    end(scene, 13)
    assert not conditions(scene, "g")


def test_conjured_animals_go_with_concentration_and_its_loss_is_forecast():
    scene = fight("@.....g\n.......\n.......", hero=caster("conjure animals", "blur", slots=[0, 1, 1]), dice=None)
    scene.do("cast", variant="conjure animals (bears)")
    scene.skip_to("hero")
    assert len(scene.battle.allies("hero")) == 4
    scene.do("cast", variant="blur")
    assert not scene.battle.allies("hero")


def test_ending_a_hold_for_another_spell_is_forecast_as_the_enemys_gain():
    scene = fight("@g", hero=caster("hold person", "blur", slots=[0, 2]))
    scene.do("cast", "g", variant="hold person", dice=[MISS])
    end(scene, MISS)
    assert [one.attack > 0 for one in effects(scene, Edge, variant="blur") if one.target == "g"] == [True]


def test_a_flier_falls_when_its_spell_ends_over_a_chasm():
    scene = fight("A@:..g", hero=caster("fly", "blur", slots=[0, 1, 1]))
    scene.do("cast", "hero", variant="fly")
    scene.do("move", (2, 0))
    scene.skip_to("hero")
    scene.do("cast", variant="blur")
    assert state(scene, "hero") == "plunged"


def test_a_form_can_be_some_keys_laid_over_its_own_sheet():
    form = {"size": "large", "attacks": [{**SWORD, "name": "claw"}]}
    change = {"name": "change", "target": "self", "effects": [{"conditions": [{"name": "huge", "form": form}]}]}
    scene = fight("@..g\n....", hero=sheet(powers=[change]))
    scene.do("use")
    assert (len(scene.battle.body("hero")), scene.hp("hero"), scene.decision.actions[0].variant) == (4, 50, "claw")


def test_hot_armour_cannot_be_dropped_so_no_save_avoids_its_disadvantage():
    scene = fight("@..g", hero=only("heat metal"), g=sheet(armour="metal"))
    scene.do("cast", "g", dice=[1, 1])
    assert "seared" in conditions(scene, "g")


@pytest.mark.parametrize(
    ("murk", "answer", "dice", "clears"),
    [
        ("darkness", "daylight", [], True),
        ("fog cloud", "daylight", [], False),
        ("fog cloud", "gust of wind", [20], True),
        ("darkness", "gust of wind", [20], False),
    ],
)
def test_daylight_ends_darkness_and_a_gust_ends_fog(murk, answer, dice, clears):
    scene = fight("@......g", order=["g"], hero=only(answer), g=only(murk))
    scene.do("cast", (7, 0))
    end(scene)
    assert (f"ends {murk}" in scene.offer("cast").forecast((2, 0)).notes) == clears
    scene.do("cast", (2, 0), dice=dice)
    assert bool(scene.battle.all(Zone)) != clears
