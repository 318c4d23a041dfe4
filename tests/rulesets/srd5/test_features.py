import pytest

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
RAPIER = {**SWORD, "properties": ["finesse"]}


def wounded(scene, who, hp):
    scene.battle.health[who] = type(scene.battle.health[who])(hp, scene.battle.health[who].maximum)
    scene.battle.advance()


def test_a_fifth_level_fighter_attacks_four_times_with_a_surge_and_is_critical_on_19():
    scene = fight("@g", hero="fighter-5")
    scene.do("attack", "g", dice=[19, 1, 2, 3, 4])
    scene.do("attack", "g", dice=[MISS])
    scene.do("use", variant="action surge")
    scene.do("attack", "g", dice=[MISS])
    scene.do("attack", "g", dice=[MISS])
    assert scene.hp("g") == 36
    assert scene.offer("attack").blocked and scene.offer("use", "action surge").blocked == "no uses left"


def test_second_wind_heals_a_d10_and_the_level():
    scene = fight("@g", hero="fighter-3")
    wounded(scene, "hero", 10)
    scene.do("use", variant="second wind", dice=[4])
    assert (scene.hp("hero"), gauges(scene, "hero")["action"]) == (17, 1)


def test_great_weapon_fighting_raises_2d6_from_7_to_8_and_a_third():
    axe = {**SWORD, "damage": "2d6", "properties": ["two-handed"]}
    scene = fight("@g", hero=sheet(axe, features=["great weapon fighting"]))
    assert harm(scene, "g").odds.mean == pytest.approx(0.55 * 25 / 3)


@pytest.mark.parametrize(
    ("drawing", "weapon", "dice"),
    [("@g.", RAPIER, 0), ("@gA", RAPIER, 3), ("@gA", SWORD, 0), ("@.gA", BOW, 3), ("@.....gA", BOW, 0)],
)
def test_sneak_attack_needs_a_deft_weapon_an_ally_and_no_disadvantage(drawing, weapon, dice):
    scene = fight(drawing, hero=sheet(weapon, level=5, features=["sneak attack"]))
    assert max(harm(scene, "g").odds.damage) == 14 + 12 * dice


def test_sneak_attack_is_once_in_each_turn_anyones():
    scene = fight("@g..\nA...", order=["hero", "g"], hero=sheet(RAPIER, features=["sneak attack", "extra attack"]))
    scene.do("attack", "g", dice=[15, 1, 1])
    scene.do("attack", "g", dice=[15, 1])
    end(scene)
    scene.do("move", (3, 0))
    scene.do("opportunity_attack", dice=[15, 1, 1])
    assert scene.hp("g") == 50 - 4 - 3 - 4


def test_a_life_cleric_heals_more():
    scene = fight("@A.g", hero="cleric-1")
    wounded(scene, "A", 10)
    scene.do("cast", "A", variant="cure wounds", dice=[1])
    assert scene.hp("A") == 10 + 1 + 3 + 3


def test_preserve_life_goes_to_the_worst_hurt_and_stops_at_half():
    scene = fight("@AB.g", hero="cleric-3", B=sheet(hp=12))
    wounded(scene, "A", 10)
    wounded(scene, "B", 1)
    scene.do("use", variant="preserve life")
    assert (scene.hp("A"), scene.hp("B")) == (20, 6)
    scene.skip_to("hero")
    assert scene.offer("use", "turn undead").blocked == "no uses left"


def test_a_fifth_level_cleric_destroys_weak_undead_and_turns_the_rest_until_they_are_hurt():
    scene = fight("u@.s.g", hero="cleric-5", s="skeleton", u="ghoul")
    scene.do("use", variant="destroy undead", dice=[MISS, MISS])
    assert (state(scene, "s"), conditions(scene, "u"), conditions(scene, "g")) == ("dead", {"turned"}, set())
    scene.skip_to("hero")
    scene.do("attack", "u", dice=[15, 1])
    assert not conditions(scene, "u")


def test_a_sorcerer_twins_a_spell_and_turns_points_into_a_slot():
    scene = fight("@.g\n..h", hero="sorcerer-3")
    assert scene.offer("use", "create 1st-level slot").blocked == "no 1st-level slot is spent"
    scene.do("twin", ("g", "h"), variant="fire bolt", dice=[15, 3, 15, 4])
    assert (scene.hp("g"), scene.hp("h")) == (47, 46)
    scene.skip_to("hero")
    scene.do("cast", "1st", (1, 0), variant="burning hands", dice=[1, 1, 1, MISS, MISS])
    scene.do("use", variant="create 1st-level slot")
    assert (gauges(scene, "hero")["1st"], gauges(scene, "hero")["sorcery"]) == (4, 0)


def test_a_smite_is_chosen_after_the_hit_and_doubled_by_a_critical():
    scene = fight("@g", hero=caster(features=["divine smite"], slots=[1, 1]), g=sheet(type="undead"))
    scene.do("attack", "g", dice=[20])
    scene.do("use", "2nd", dice=[1, 1] + [2] * 8)
    assert (scene.hp("g"), gauges(scene, "hero")["2nd"], gauges(scene, "hero")["reaction"]) == (30, 0, 1)


def test_lay_on_hands_spends_only_what_it_heals():
    scene = fight("@Ag", hero=sheet(level=2, features=["lay on hands"]))
    wounded(scene, "A", 43)
    scene.do("use", "A")
    assert (scene.hp("A"), gauges(scene, "hero")["lay on hands"]) == (50, 3)


@pytest.mark.parametrize(("drawing", "fails"), [("@..g.h", 0.45), ("@..g..h", 0.6)])
def test_an_aura_of_protection_reaches_ten_feet(drawing, fails):
    scene = fight(drawing, hero=caster("sacred flame"), h=sheet(cha=16, features=["aura of protection"]))
    assert harm(scene, "g", action="cast").odds.hit == pytest.approx(fails)


@pytest.mark.parametrize(("save", "damage"), [(MISS, 3), (15, 0)])
def test_evasion_takes_half_or_nothing(save, damage):
    scene = fight("@g", hero=caster("burning hands", slots=[1]), g=sheet(features=["evasion"]))
    scene.do("cast", (1, 0), dice=[2, 2, 2, save])
    assert scene.hp("g") == 50 - damage


def test_a_raging_reckless_barbarian_hits_harder_and_takes_half():
    scene = fight("@g", hero=sheet(features=["rage", "reckless"]))
    scene.do("use", variant="rage")
    scene.do("use", variant="reckless attack")
    scene.do("attack", "g", dice=[MISS, 15, 1])
    end(scene)
    assert (scene.hp("g"), chance(scene, "hero")) == (45, 0.75)
    scene.do("attack", "hero", dice=[MISS, 15, 4])
    assert scene.hp("hero") == 47


def test_a_necromancer_raises_skeletons_and_a_hunter_aims_only_when_still():
    scene = fight("@...g", hero="necromancer")
    scene.do("use", variant="raise skeleton", dice=[10, 1])
    assert scene.battle.allies("hero") == ["skeleton-1"]
    hunt = fight("@...g", hero="hunter")
    assert not hunt.offer("use", "take aim").blocked
    hunt.do("move", (1, 0))
    assert hunt.offer("use", "take aim").blocked


def test_a_sneak_attack_that_ends_an_enemys_turn_is_back_for_the_next():
    scene = fight("h@g..\n.A...", order=["g", "hero"], hero=sheet(RAPIER, features=["sneak attack"]), g=sheet(hp=1))
    scene.do("move", (4, 0))
    scene.do("opportunity_attack", dice=[15, 1, 1])
    assert max(harm(scene, "h").odds.damage) == 26


def test_a_rage_ends_with_falling_unconscious():
    scene = fight("A@g", order=["hero", "g"], hero=sheet(hp=2, character=True, features=["rage"]))
    scene.do("use")
    scene.do("attack", "g", dice=[MISS])
    end(scene)
    scene.do("attack", "hero", dice=[15, 3])
    assert conditions(scene, "hero") == {"unconscious", "prone"}


def test_a_rage_ends_after_a_turn_without_attacking_or_being_hurt():
    scene = fight("@.g", hero=sheet(features=["rage"]))
    scene.do("use")
    end(scene)
    assert not conditions(scene, "hero")


def test_a_rage_stops_spells_and_is_no_use_in_heavy_armour():
    scene = fight("@.g", hero=caster("fire bolt", features=["rage"]))
    scene.do("use")
    assert scene.offer("cast").blocked == "no spells while raging"
    assert fight("@.g", hero=sheet(features=["rage"], armour="heavy")).offer("use").blocked


def test_rage_and_reckless_attack_help_only_melee_with_strength():
    rapier = {**SWORD, "name": "rapier", "properties": ["finesse"]}
    scene = fight("@g", hero=sheet(SWORD, rapier, dex=16, features=["rage", "reckless attack"]))
    scene.do("use", variant="rage")
    scene.do("use", variant="reckless attack")
    assert (chance(scene, "g", "sword"), chance(scene, "g", "rapier")) == (0.75, 0.5)
    assert [max(harm(scene, "g", variant=name).odds.damage) for name in ("sword", "rapier")] == [16, 14]


def test_reckless_attack_is_chosen_before_the_first_attack():
    scene = fight("@g", hero=sheet(features=["reckless attack"]))
    scene.do("attack", "g", dice=[MISS])
    assert scene.offer("use").blocked == "only before the turn's first attack"


@pytest.mark.parametrize(("slots", "dice"), [([1], 2), ([0, 0, 0, 1], 5), ([0, 0, 0, 0, 0, 1], 5)])
def test_a_smite_is_five_dice_at_most(slots, dice):
    scene = fight("@g", hero=sheet(features=["divine smite"], slots=slots))
    scene.do("attack", "g", dice=[15])
    assert max(harm(scene, action="use").odds.damage) == 8 + 8 * dice


def test_bardic_inspiration_is_good_for_one_roll():
    scene = fight("@Ag", order=["hero", "A"], hero=sheet(features=["bardic inspiration"]))
    scene.do("use", "A")
    end(scene)
    scene.do("attack", "g", dice=[MISS, 1])
    assert not conditions(scene, "A")


def test_the_turned_spend_their_turn_running():
    scene = fight("@u..............", hero=caster(features=["turn undead"]), u=sheet(type="undead"))
    scene.do("use", dice=[MISS])
    end(scene)
    assert scene.offer("attack", "sword").blocked == "turned: it must run"
    end(scene)
    scene.do("pass")
    assert scene.square("u") == (13, 0)


def test_wild_shape_has_the_beasts_attacks_and_hit_points_and_damage_carries_over():
    scene = fight("@g", hero=caster("bless", features=["wild shape"], level=2), g=sheet({**SWORD, "damage": "15"}))
    scene.do("use")
    assert (scene.hp("hero"), scene.decision.actions[0].variant, scene.decision.offer("cast")) == (61, "bite", None)
    end(scene)
    scene.do("attack", "hero", dice=[15])
    assert (scene.hp("hero"), scene.battle.health["hero"].maximum, conditions(scene, "hero")) == (46, 50, set())


def test_leaving_a_wild_shape_gives_up_its_hit_points():
    scene = fight("@g", hero=sheet(features=["wild shape"], level=4))
    scene.do("use", variant="wild shape (bear)")
    scene.do("use", variant="leave the shape")
    assert (scene.hp("hero"), gauges(scene, "hero")["wild shape"]) == (50, 1)


def test_a_flurry_of_blows_takes_a_ki_point_and_comes_after_an_attack():
    scene = fight("@g", hero="monk-2")
    assert scene.offer("use", "flurry of blows").blocked == "attack with your action first"
    scene.do("attack", "g", dice=[MISS])
    scene.do("use", ("g", "g"), variant="flurry of blows", dice=[15, 1, 15, 4])
    assert (scene.hp("g"), gauges(scene, "hero")["ki"]) == (50 - 4 - 7, 1)


def test_a_stunning_strike_is_added_to_a_hit():
    scene = fight("@g", hero="monk-5")
    scene.do("attack", "g", dice=[15])
    scene.do("use", dice=[1, MISS])
    assert conditions(scene, "g") == {"stunned"}


def test_deflect_missiles_takes_a_die_dexterity_and_level_off_an_arrow():
    scene = fight("@..g", order=["g"], hero="monk-3", g=sheet({**BOW, "damage": "10"}))
    scene.do("attack", "hero", dice=[15])
    scene.do("use", dice=[1])
    assert scene.hp("hero") == 24 - 3


@pytest.mark.parametrize(("dice", "hp"), [([2], 50), ([1, 1], 47)])
def test_cutting_words_can_turn_a_hit_on_an_ally_into_a_miss(dice, hp):
    scene = fight("@.Ag", order=["g"], hero="bard-3")
    scene.do("attack", "A", dice=[12])
    scene.do("use", dice=dice)
    assert (scene.hp("A"), gauges(scene, "hero")["inspire"]) == (hp, 2)


def test_a_frenzy_is_open_only_in_a_rage():
    scene = fight("@g", hero="barbarian-3")
    assert scene.decision.offer("use", "frenzy") is None
    scene.do("use", variant="rage")
    scene.do("attack", "g", dice=[MISS])
    scene.skip_to("hero")
    assert not scene.offer("use", "frenzy").blocked


def test_a_warlock_casts_from_pact_slots_and_its_blast_has_its_invocations():
    scene = fight("@..g...", hero="warlock-3")
    assert max(harm(scene, (3, 0), action="cast", variant="burning hands").odds.damage) == 24
    scene.do("cast", "g", variant="eldritch blast", dice=[15, 1])
    assert (scene.hp("g"), scene.square("g")) == (46, (5, 0))


def test_sculpt_spells_spares_allies():
    scene = fight("@Ag", hero="wizard-2")
    assert [one.target for one in scene.offer("cast", "burning hands").forecast((2, 0)).harms] == ["g"]


def test_an_invocation_can_change_a_cantrip_that_the_sheet_has():
    scene = fight("@" + "." * 40 + "g", hero=caster("eldritch blast", features=["eldritch spear"]))
    assert not scene.offer("cast").blocked


@pytest.mark.parametrize("dice", [[MISS], [15, 1]])
def test_a_giant_killer_strikes_back_at_a_large_creature_hit_or_miss(dice):
    scene = fight("@g.\n...", order=["g"], hero=sheet(features=["giant killer"]), g=sheet(size="large"))
    scene.do("attack", "hero", dice=dice)
    scene.do("use", "g", dice=[15, 4])
    assert scene.hp("g") == 44


def test_a_giant_killer_has_no_answer_to_a_medium_creature():
    scene = fight("@g", order=["g"], hero=sheet(features=["giant killer"]))
    scene.do("attack", "hero", dice=[MISS])
    assert scene.actor == "g"


@pytest.mark.parametrize("hp", [1, 50])
def test_a_horde_breaker_attacks_once_more_beside_its_target_even_a_dead_one(hp):
    scene = fight("i@g\n..h", hero=sheet(features=["horde breaker"]), g=sheet(hp=hp))
    scene.do("attack", "g", dice=[15, 1])
    assert list(scene.offer("use").slot().options) == ["h"]
    scene.do("use", "h", dice=[15, 4])
    assert (scene.hp("h"), scene.offer("use").blocked) == (44, "only once a turn")


def test_cutting_words_do_nothing_to_one_that_cannot_be_charmed():
    scene = fight("@.Ag", order=["g"], hero="bard-3", g=sheet(condition_immunities=["charmed"]))
    scene.do("attack", "A", dice=[12, 1])
    assert scene.hp("A") == 47


def test_an_invocation_that_gives_a_spell_once_a_day_takes_a_slot_too():
    scene = fight("@g", hero=caster(slots=[2], features=["thief of five fates"]))
    scene.do("cast", ("g",), dice=[15])
    scene.skip_to("g")
    scene.skip_to("hero")
    assert (gauges(scene, "hero")["1st"], scene.offer("cast").blocked) == (1, "no uses left")
