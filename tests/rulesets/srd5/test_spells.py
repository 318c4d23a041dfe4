import pytest

from arena.engine.actions.forecast import Deny
from arena.rulesets.srd5.effects import Spell
from arena.rulesets.srd5.shipped import shipped_entries
from arena.testing.conformance import check_odds, check_offers, check_twin
from arena.testing.stage import setup_from
from tests.rulesets.srd5.table import (
    MISS,
    SWORD,
    caster,
    chance,
    conditions,
    end,
    fight,
    gauges,
    harm,
    inflicting,
    sheet,
    state,
    tags,
)

SPELLS = [entry["name"] for entry in shipped_entries(Spell.file).values()]


def castable(scene):
    return [offer.variant for offer in scene.decision.offers if offer.action == "cast" and not offer.blocked]


@pytest.mark.rule("S5-7")
def test_after_a_bonus_action_spell_only_a_one_action_cantrip_can_be_cast():
    scene = fight("@.g", hero=caster("fire bolt", "burning hands", "shield of faith", slots=[2]))
    scene.do("cast", "hero", variant="shield of faith")
    assert castable(scene) == ["fire bolt"]


@pytest.mark.rule("S5-7")
@pytest.mark.parametrize(("first", "then"), [("fire bolt", ["shield of faith"]), ("guiding bolt", [])])
def test_the_limit_holds_in_the_other_order_too(first, then):
    scene = fight("@.g", hero=caster("fire bolt", "guiding bolt", "shield of faith", slots=[2]))
    scene.do("cast", "g", variant=first, dice=[MISS])
    assert castable(scene) == then


@pytest.mark.rule("S5-7")
def test_a_quickened_spell_is_a_bonus_action_spell():
    scene = fight("@.g", hero=caster("fire bolt", "guiding bolt", slots=[2], level=3, features=["quickened spell"]))
    scene.do("quicken", "g", variant="fire bolt", dice=[MISS])
    assert (castable(scene), gauges(scene, "hero")["sorcery"]) == (["fire bolt"], 1)


@pytest.mark.rule("S5-7")
def test_action_surge_allows_two_full_spells():
    scene = fight("@.g", hero=caster("guiding bolt", slots=[2], features=["action surge"]))
    scene.do("cast", "g", dice=[MISS])
    assert castable(scene) == []
    scene.do("use")
    assert castable(scene) == ["guiding bolt"]


def blessed(drawing="A@g", **keys):
    scene = fight(drawing, order=["hero", "g"], hero=caster("bless", "shield of faith", slots=[2]), **keys)
    scene.do("cast", ("hero", "A"), variant="bless")
    return scene


@pytest.mark.rule("S5-8")
def test_concentration_survives_moving_and_attacking_but_not_another_such_spell():
    scene = blessed("A@g\n...")
    scene.do("move", (1, 1))
    scene.skip_to("hero")
    assert chance(scene, "g") == 0.625
    scene.do("attack", "g", dice=[9, 2, 1])
    assert (scene.hp("g"), conditions(scene, "A")) == (47, {"blessed"})
    scene.do("cast", "A", variant="shield of faith")
    assert (conditions(scene, "A"), tags(scene, "hero")) == ({"warded"}, ["conc: shield of faith"])


@pytest.mark.rule("S5-8")
def test_concentration_ends_on_being_incapacitated_or_killed():
    stunned, killed = blessed(g=inflicting("incapacitated")), blessed(g=sheet({**SWORD, "damage": "60"}))
    end(stunned)
    stunned.do("use", "hero")
    end(killed)
    killed.do("attack", "hero", dice=[15])
    assert not conditions(stunned, "A") and not conditions(killed, "A")


@pytest.mark.rule("S5-8")
def test_a_spell_runs_out_after_its_minute():
    scene = blessed()
    for _ in range(10):
        assert conditions(scene, "A")
        scene.skip_to("hero")
    assert not conditions(scene, "A")


@pytest.mark.rule("S5-9")
@pytest.mark.parametrize(("damage", "dc"), [(21, 10), (22, 11), (9, 10)])
@pytest.mark.parametrize("short", [0, 1])
def test_damage_forces_a_save_of_ten_or_half_of_it(damage, dc, short):
    scene = blessed(g=sheet({**SWORD, "damage": str(damage)}))
    end(scene)
    scene.do("attack", "hero", dice=[15, dc - 1 - short, 1])
    assert bool(conditions(scene, "A")) == (not short)


@pytest.mark.rule("S5-9")
def test_each_dart_is_a_save_of_its_own():
    scene = blessed(g=caster("magic missile", slots=[1]))
    end(scene)
    scene.do("cast", ("hero",), dice=[1, 15, 1, 1, 15, 1, 1, MISS, 1])
    assert (scene.hp("hero"), conditions(scene, "A")) == (44, set())


@pytest.mark.rule("S5-9", "GR-6")
def test_a_rockfall_shakes_concentration_even_before_it_hurts():
    scene = blessed("A@^..g")
    scene.do("move", (2, 0), dice=[8, 1, 3, 4, 13])
    assert (scene.hp("hero"), conditions(scene, "A")) == (47, set())


@pytest.mark.rule("S5-27")
def test_a_higher_slot_adds_dice_and_slots_run_out_but_cantrips_do_not():
    scene = fight("@.g", hero=caster("burning hands", "fire bolt", slots=[0, 1, 1], level=5, proficiency=2))
    assert list(scene.offer("cast", "burning hands").slot().options) == ["2nd", "3rd"]
    scene.do("cast", "3rd", (2, 0), dice=[1] * 5 + [MISS])
    scene.skip_to("hero")
    scene.do("cast", (2, 0), dice=[1] * 4 + [13])
    scene.skip_to("hero")
    assert (scene.hp("g"), castable(scene)) == (43, ["fire bolt"])
    scene.do("cast", "g", dice=[10, 1, 1])
    assert scene.hp("g") == 41


@pytest.mark.rule("S5-27")
def test_a_fireball_previews_everyone_caught_and_rolls_its_damage_once():
    scene = fight("@......A.g.#h", hero=caster("fireball"), A=sheet(dex=18))
    harms = scene.offer("cast").forecast((9, 0)).harms
    assert [(one.target, round(one.odds.hit, 2), one.landing) for one in harms] == [
        ("g", 0.6, "fails save"),
        ("A", 0.4, "fails save"),
    ]
    scene.do("cast", (9, 0), dice=[3] * 7 + [4, 12, 9])
    assert [scene.hp(who) for who in ("g", "A", "h", "hero")] == [25, 38, 50, 50]


@pytest.mark.rule("S5-27")
@pytest.mark.parametrize(("spell", "caught"), [("burning hands", {"a", "b"}), ("lightning bolt", {"a", "c"})])
def test_cones_widen_lines_do_not_and_walls_stop_both(spell, caught):
    scene = fight("@.a..c#d\n...b..##", hero=caster(spell, slots=[0, 0, 1]))
    assert {one.target for one in scene.offer("cast").forecast((2, 0)).harms} == caught


@pytest.mark.rule("S5-21")
@pytest.mark.parametrize(("drawing", "fails"), [("@...g", 0.6), ("@.=.g", 0.5), ("@.|.g", 0.35)])
def test_cover_adds_to_dexterity_saves(drawing, fails):
    scene = fight(drawing, hero=caster("lightning bolt", "sacred flame"))
    assert harm(scene, (4, 0), action="cast").odds.hit == pytest.approx(fails)
    assert harm(scene, "g", action="cast", variant="sacred flame").odds.hit == pytest.approx(0.6)


@pytest.mark.rule("S5-27")
def test_hold_person_holds_a_humanoid_until_it_saves():
    scene = fight("@.g.w", hero=caster("hold person", slots=[0, 1]), w=sheet(type="beast"))
    offer = scene.offer("cast")
    assert list(offer.slot().options) == ["g"]
    assert [round(one.chance, 2) for one in offer.forecast("g").effects if isinstance(one, Deny)] == [0.6]
    scene.do("cast", "g", dice=[12])
    end(scene, 12)
    end(scene)
    assert conditions(scene, "g") == {"paralysed"}
    end(scene, 13)
    assert (conditions(scene, "g"), tags(scene, "hero")) == (set(), [])


@pytest.mark.rule("S5-27")
def test_a_web_slows_catches_and_goes_with_concentration():
    scene = fight("@........g", hero=caster("web", "bless", slots=[1, 1]))
    scene.do("cast", (6, 0), variant="web")
    end(scene)
    assert scene.decision.reach[6, 0] == 5
    scene.do("move", (6, 0), dice=[12])
    assert (scene.square("g"), conditions(scene, "g")) == ((7, 0), {"restrained"})
    scene.do("escape", dice=[12])
    scene.skip_to("hero")
    scene.do("cast", ("hero",), variant="bless")
    assert not conditions(scene, "g")


@pytest.mark.rule("S5-27")
def test_rays_are_shared_among_the_targets_picked():
    scene = fight("@.g\n..h", hero=caster("scorching ray", slots=[0, 1]))
    scene.do("cast", ("g", "h"), dice=[15, 1, 1] * 3)
    assert (scene.hp("g"), scene.hp("h")) == (46, 48)


@pytest.mark.rule("S5-27")
def test_spiritual_weapon_strikes_again_and_spirit_guardians_wear_enemies_down():
    scene = fight("@.g", hero=caster("spiritual weapon", "spirit guardians", slots=[0, 1, 1]))
    scene.do("cast", "2nd", "g", variant="spiritual weapon", dice=[15, 1])
    scene.skip_to("hero")
    scene.do("use", "g", variant="spectral blow", dice=[15, 1])
    scene.do("cast", variant="spirit guardians")
    end(scene, 2, 2, 2, 13)
    assert (scene.hp("g"), gauges(scene, "g")["feet"]) == (50 - 4 - 4 - 3, 15)


@pytest.mark.rule("S5-27")
def test_a_new_spell_is_only_data():
    frost = {"name": "frost nova", "level": 1, "area": "around", "size": 10}
    frost["effects"] = [
        {"save": "con", "half": True, "damage": "2d8", "type": "cold", "conditions": ["slowed"], "rounds": 1}
    ]
    scene = fight("@.g", hero=caster(frost))
    scene.do("cast", dice=[4, 4, MISS])
    end(scene)
    assert (scene.hp("g"), gauges(scene, "g")["feet"], gauges(scene, "g")["reaction"]) == (42, 15, 0)


@pytest.mark.rule("S5-27")
@pytest.mark.parametrize("first", range(4))
def test_every_listed_spell_can_be_forecast_cast_and_saved(first):
    assert len(SPELLS) >= 16
    mage = caster(*SPELLS[first::4], slots=[3] * 9, hp=200, level=11)
    setup = setup_from("@....g\nA.....", "srd5", {"hero": mage, "A": sheet(), "g": mage})
    check_offers(setup, first, 10)
    check_twin(setup, first, 30)
    assert check_odds(setup, first, samples=40, attacks=3)


def test_the_invisible_reappear_when_they_attack():
    scene = fight("@g", hero=caster("invisibility", slots=[0, 1]))
    scene.do("cast", "hero")
    scene.skip_to("hero")
    scene.do("attack", "g", dice=[MISS, MISS])
    assert (tags(scene, "hero"), state(scene, "g")) == ([], "standing")


def test_a_web_is_saved_against_once_and_left_behind_by_a_teleport():
    scene = fight("@....g......", hero=caster("web", slots=[0, 1]), g=caster("misty step", slots=[0, 1]))
    scene.do("cast", (5, 0), dice=[])
    end(scene, MISS)
    assert conditions(scene, "g") == {"restrained"}
    scene.do("cast", (11, 0))
    assert not conditions(scene, "g")


def test_faerie_fire_shows_up_the_invisible():
    scene = fight(
        "@g....", hero=caster("faerie fire", slots=[1]), g=sheet(traits=[{"name": "unseen", "flags": ["invisible"]}])
    )
    scene.do("cast", (3, 0), dice=[MISS])
    scene.skip_to("hero")
    assert chance(scene, "g") == 0.75


@pytest.mark.rule("S5-27")
def test_a_magic_missile_is_no_attack_so_is_not_dodged_and_leaves_a_guiding_bolts_glow():
    glow = {"conditions": [{"name": "glowing", "exposed": ["always"]}], "ends_on": ["attacked"]}
    hero = caster("magic missile", slots=[1], powers=[{"name": "mark", "cost": "free", "range": 30, "effects": [glow]}])
    scene = fight("@.g", hero=hero, g=sheet(features=["uncanny dodge"]))
    scene.do("use", "g")
    scene.do("cast", ("g",), dice=[3, 3, 3])
    assert (scene.hp("g"), conditions(scene, "g")) == (38, {"glowing"})


@pytest.mark.rule("S5-27")
def test_two_blessings_on_one_creature_add_one_die():
    scene = fight("A@g", order=["hero", "A"], hero=caster("bless", slots=[1]), A=caster("bless", slots=[1]))
    scene.do("cast", ("hero",))
    end(scene)
    scene.do("cast", ("hero",))
    scene.skip_to("hero")
    assert chance(scene, "g") == 0.625


@pytest.mark.parametrize("spell", ["cure wounds", "healing word", "mass healing word"])
@pytest.mark.parametrize("kind", ["undead", "construct"])
def test_healing_spells_do_nothing_for_the_undead_or_constructs(spell, kind):
    scene = fight("@Ag", order=["g", "hero"], hero=caster(spell), A=sheet(type=kind))
    scene.do("attack", "A", dice=[15, 1])
    end(scene)
    assert castable(scene) == []


@pytest.mark.parametrize(("keys", "ac"), [({"ac": 12}, 15), ({"ac": 16}, 16)])
def test_mage_armour_takes_the_place_of_a_lower_armour_class(keys, ac):
    scene = fight("@g", hero=caster("mage armor", dex=14, **keys))
    scene.do("cast", "hero")
    end(scene)
    assert chance(scene, "hero") == pytest.approx((21 + 4 - ac) / 20)


def test_mage_armour_cannot_be_put_on_over_armour():
    assert castable(fight("@g", hero=caster("mage armour", armour="leather"))) == []


def test_harm_leaves_one_hit_point():
    scene = fight("@.g", hero=caster("harm", slots=[0, 0, 0, 0, 0, 1]))
    scene.do("cast", "g", dice=[6] * 14 + [MISS])
    assert scene.hp("g") == 1


@pytest.mark.parametrize(("armour", "hits"), [("leather", 0.55), ("metal", 0.7975)])
def test_shocking_grasp_has_advantage_against_metal_armour(armour, hits):
    scene = fight("@g", hero=caster("shocking grasp"), g=sheet(armour=armour))
    assert harm(scene, "g", action="cast").odds.hit == pytest.approx(hits)


@pytest.mark.parametrize(("blindsight", "hits"), [(0, 0.25), (10, 0.5)])
def test_blur_does_not_fool_blindsight(blindsight, hits):
    scene = fight("@g", hero=caster("blur"), g=sheet(blindsight=blindsight))
    scene.do("cast")
    end(scene)
    assert chance(scene, "hero") == hits
