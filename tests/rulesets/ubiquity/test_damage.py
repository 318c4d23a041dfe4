import pytest

from arena.engine.actions.forecast import Deny
from arena.engine.state.components import Health
from arena.engine.state.events import Downed
from tests.rulesets.ubiquity.sheets import (
    RIFLE,
    SABRE,
    dummy,
    effects,
    farthest_step,
    fight,
    harm,
    pools,
    sheet,
    state,
    tags,
)


@pytest.mark.rule("UB-5")
def test_health_is_body_willpower_and_size():
    assert fight("@g", g=dummy(body=3, willpower=2, size=1)).hp("g") == 6


@pytest.mark.rule("UB-5")
@pytest.mark.parametrize(("damage", "stunned"), [(4, False), (5, True), (8, True)])
def test_damage_above_body_costs_the_next_manoeuvre_but_not_the_move(damage, stunned):
    staged = fight("@g......")
    staged.do("attack", "g", dice=[damage, 0])
    staged.skip_to("g")
    assert (bool(staged.offer("attack").blocked), farthest_step(staged)) == (stunned, 5)


@pytest.mark.rule("UB-5")
def test_nobody_loses_two_manoeuvres_running_to_blows():
    staged, lost = fight("@g.", g=dummy(willpower=30)), []
    for _ in range(3):
        staged.do("attack", "g", dice=[5, 0])
        staged.skip_to("g")
        lost.append(bool(staged.offer("attack").blocked))
        staged.skip_to("hero")
    assert lost == [True, False, True]


@pytest.mark.rule("UB-5")
@pytest.mark.parametrize(
    ("weapon", "body", "damage", "expected"),
    [
        ("rifle", 2, 5, "unconscious"),
        ("rifle", 5, 5, "standing"),
        ("rifle", 5, 6, "dying"),
        ("rifle", 5, 9, "dying"),
        ("rifle", 5, 10, "gone"),
        ("unarmed", 5, 5, "standing"),
        ("unarmed", 5, 6, "unconscious"),
        ("unarmed", 5, 12, "unconscious"),
    ],
)
def test_what_a_blow_does_at_health_five(weapon, body, damage, expected):
    staged = fight("@g", sheet(RIFLE, skills={"brawl": 12}), dummy(body=body, willpower=5 - body))
    staged.do("attack", "g", variant=weapon, dice=[damage, 0])
    assert state(staged, "g") == expected


@pytest.mark.rule("UB-5")
def test_both_kinds_of_damage_together_knock_out_without_killing():
    staged = fight("@g", g=dummy(willpower=2))
    staged.do("attack", "g", variant="unarmed", dice=[4, 0])
    assert "4 non-lethal" in tags(staged, "g")
    staged.skip_to("hero")
    staged.do("attack", "g", dice=[3, 0])
    assert state(staged, "g") == "unconscious"


@pytest.mark.rule("UB-5")
def test_at_health_zero_a_creature_moves_or_acts():
    for first, picks, then in (("move", [(1, 1)], "attack"), ("total_defence", [], "move")):
        staged = fight(".g\n@.")
        staged.battle.health["hero"] = Health(0, 10)
        staged.skip_to("hero")
        assert staged.offer("run").blocked
        staged.do(first, *picks)
        assert staged.actor != "hero" or "Health 0" in staged.offer(then).blocked


@pytest.mark.rule("UB-5")
def test_the_chance_of_defeat_counts_knockouts_blow_by_blow():
    staged = fight("@g", sheet(RIFLE), dummy(body=2, willpower=30))
    plain = harm(staged, "attack")
    assert plain.defeat == pytest.approx(plain.odds.at_least(5))
    assert effects(staged, Deny, "attack", "g")[0].chance == pytest.approx(plain.odds.at_least(3) - plain.defeat)
    one = harm(staged, "cautious_attack").odds
    assert harm(staged, "rapid_fire").defeat == pytest.approx(1 - (1 - one.at_least(5)) ** 2)


@pytest.mark.rule("UB-30")
@pytest.mark.parametrize(("endured", "expected"), [(3, ["g"]), (2, []), (0, [])])
def test_a_vital_shot_that_is_not_endured_costs_the_turn(endured, expected):
    staged = fight("@g")
    staged.do("vital_shot", "g", dice=[3, endured])
    assert state(staged, "g") == ("standing" if endured else "unconscious")
    assert ("prone" in tags(staged, "g")) == (endured == 2)
    staged.do("end")
    assert [staged.actor] == (expected or ["z"])


@pytest.mark.rule("UB-30")
def test_the_house_rule_can_be_switched_off():
    on, off = (fight("@g", options=options) for options in ({}, {"vital_collapse": False}))
    assert harm(on, "vital_shot").defeat == pytest.approx(15 / 16 / 2**8)
    assert harm(off, "vital_shot").defeat == 0
    off.do("vital_shot", "g", dice=[3])
    assert (off.hp("g"), tags(off, "g")) == (7, ["unarmed"])


@pytest.mark.rule("UB-20")
def test_only_the_fallen_can_be_finished_and_they_have_no_defence():
    staged = fight("@g", g=dummy(willpower=1))
    assert staged.offer("finish").blocked
    staged.do("attack", "g", dice=[6, 0])
    staged.skip_to("hero")
    finishing = harm(staged, "finish")
    assert (finishing.odds.mean, finishing.defeat) == pytest.approx((5.5, finishing.odds.at_least(4)))
    staged.do("finish", "g", dice=[3])
    assert (staged.hp("g"), len(staged.happened(Downed))) == (-4, 1)
    staged.skip_to("hero")
    staged.do("finish", "g", dice=[1])
    assert state(staged, "g") == "gone"


@pytest.mark.rule("UB-20")
def test_the_paralysed_are_helpless_until_they_have_lost_a_turn():
    staged = fight("@gA", sheet(SABRE | {"effect": "paralyse"}), A=sheet(SABRE), order=("hero", "A"))
    staged.do("attack", "g", dice=[2, 0])
    staged.skip_to("A")
    assert not staged.offer("finish").blocked
    staged.do("end")
    assert staged.actor == "z"
    staged.skip_to("hero")
    assert staged.offer("finish").blocked


@pytest.mark.rule("UB-5")
@pytest.mark.parametrize(("damage", "expected"), [(6, "standing"), (9, "dying")])
def test_regeneration_raises_the_dying_but_a_knockout_lasts(damage, expected):
    staged = fight("@g", g=dummy(willpower=1, regeneration=5))
    staged.do("attack", "g", dice=[damage, 0])
    staged.skip_to("hero")
    assert state(staged, "g") == expected


@pytest.mark.rule("GR-6")
def test_a_rockfall_is_ten_dice_against_the_defence_pool():
    staged = fight("@^.g")
    staged.do("move", (1, 0), dice=[10, 7])
    assert staged.hp("hero") == 7


@pytest.mark.rule("UB-5")
def test_a_stun_during_the_move_costs_the_manoeuvre_of_that_very_turn():
    staged = fight("@^g", dummy(willpower=30), sheet(SABRE))
    staged.do("move", (1, 0), dice=[5, 0])
    assert staged.offer("attack").blocked == "this turn's manoeuvre is lost"
    staged.skip_to("g")
    staged.do("attack", "hero", dice=[5, 0])
    staged.skip_to("hero")
    assert not staged.offer("attack").blocked


@pytest.mark.rule("UB-31")
def test_the_blinded_attack_at_4_dice_less():
    staged = fight("@g", g=dummy(SABRE | {"damage": 9}))
    staged.do("eye_shot", "g", dice=[2, 0])
    staged.skip_to("g")
    assert pools(staged, "attack", "hero")[0] == 9 - 4


@pytest.mark.rule("UB-20")
def test_the_paralysed_stay_helpless_until_their_lost_turn_is_over():
    staged = fight("@gA", sheet(SABRE | {"effect": "paralyse"}), A=sheet(SABRE), order=["hero", "z", "A", "g"])
    staged.do("attack", "g", dice=[2, 0])
    staged.skip_to("A")
    assert not staged.offer("finish").blocked
    staged.skip_to("hero")
    assert staged.offer("finish").blocked
