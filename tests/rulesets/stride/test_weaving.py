import pytest

from arena.kit import Avert
from tests.rulesets.stride.sheets import BOW, MISS, difficulty, effect, fight_on, sheet


def struck_at(**given):
    """`g` has declared a blow at the hero, who is asked."""
    fight = fight_on("..@g", hero=sheet(run_level=2), order=["g"], reacting=True, **given)
    fight.do("attack", "hero")
    return fight


@pytest.mark.rule("ST-6")
@pytest.mark.parametrize(("answer", "dice", "hp"), [("weave", [5, 6], 40), ("pass", [5, 6, 1, 1], 38)])
def test_declared_when_attacked_it_makes_that_very_blow_11(answer, dice, hp):
    fight = struck_at()
    assert (fight.actor, fight.decision.prompt) == ("hero", "g strikes at hero (sword).")
    assert effect(fight.offer("weave").forecast(), Avert).amount == pytest.approx(7 * (30 - 1) / 36)
    fight.do(answer, dice=dice)
    assert fight.hp("hero") == hp


@pytest.mark.rule("ST-6")
def test_declared_when_attacked_it_takes_the_next_move_and_makes_the_next_attack_2_harder():
    fight = struck_at()
    fight.do("weave", dice=MISS)
    assert fight.offer("move").blocked and fight.offer("weave").blocked
    assert difficulty(fight) == 6
    fight.skip_to("g")
    assert difficulty(fight, target="hero") == 4
    fight.skip_to("hero")
    assert not fight.offer("move").blocked
    assert difficulty(fight) == 6
    fight.do("attack", "g")
    fight.do("pass", dice=MISS)
    fight.skip_to("hero")
    assert difficulty(fight) == 4


@pytest.mark.rule("ST-6")
@pytest.mark.parametrize("tiring", [True, False])
def test_tiring_forbids_it_in_answer_to_attacks_two_turns_in_a_row(tiring):
    fight = struck_at(options={"tiring": tiring})
    fight.do("weave", dice=MISS)
    fight.skip_to("g")
    fight.roll(*MISS)
    fight.do("attack", "hero")
    assert fight.decision.reaction is not tiring


@pytest.mark.rule("ST-6")
@pytest.mark.parametrize("tiring", [True, False])
def test_tiring_forbids_it_in_the_turn_after_one_whose_movement_it_took(tiring):
    own, answered = fight_on("@g", options={"tiring": tiring}), struck_at(options={"tiring": tiring})
    own.do("weave")
    answered.do("weave", dice=MISS)
    for fight in (own, answered):
        fight.skip_to("hero")
        assert bool(fight.offer("weave").blocked) is tiring


@pytest.mark.rule("ST-6", "ST-4")
def test_a_charge_can_be_met_on_the_move():
    fight = fight_on("@.........g", reacting=True)
    fight.do("charge", "g")
    assert fight.offer("weave").forecast().checks[0].value == 4 + 2 + 5
    fight.do("weave", dice=[5, 6])
    assert fight.hp("g") == 40


@pytest.mark.rule("ST-6", "ST-12")
@pytest.mark.parametrize(("drawing", "given"), [("@.g", {"hero": sheet(weapons=[BOW])}), ("@g", {"g": sheet(walk=0)})])
def test_nobody_is_asked_when_shot_at_or_unable_to_move(drawing, given):
    fight = fight_on(drawing, reacting=True, **given)
    fight.do("attack", "g", dice=MISS)
    assert not fight.decision.reaction


def test_a_blows_odds_say_what_they_fall_to_if_the_target_reacts():
    fight = fight_on("..@g", g=sheet(run_level=2))
    assert fight.offer("attack").forecast("g").notes == ("3% if it dodges (ST-6)",)
