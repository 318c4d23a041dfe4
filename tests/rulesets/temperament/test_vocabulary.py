import pytest

from arena.kit.vocabulary import Hazard
from arena.rulesets.temperament import Temperament
from tests.rulesets.temperament.sheets import HIT, MISS, fight_on, sheet, totals

pytestmark = pytest.mark.rule("GR-6")
VOCABULARY = Temperament.vocabulary


@pytest.mark.parametrize(("severity", "precision", "attack"), [("light", 7, 10), ("heavy", 8, 14), ("deadly", 9, 22)])
@pytest.mark.parametrize(("kind", "toughness"), [("impact", 5), ("fire", 5), ("poison", 1)])
def test_a_hazard_is_a_machines_shot_and_poison_ignores_armour(severity, precision, attack, kind, toughness):
    fight = fight_on("@g", g=sheet(activity=2, agility=precision - 2, resistance=1, armour=4, hp=50))
    fight.roll(3, 3, *HIT, 1, 1)
    for hp in (50, 50 - attack + toughness):
        VOCABULARY.suffer(fight.battle, "g", Hazard("it", severity, kind))
        assert fight.hp("g") == hp


def test_nobody_dodges_an_unavoidable_hazard():
    fight, gas = fight_on("@g", g=sheet(agility=50)), Hazard("gas", avoidable=False)
    odds = VOCABULARY.hazard_harm(fight.battle, "g", gas).odds
    assert (odds.hit, odds.mean) == pytest.approx((1, 10))
    fight.roll(2, 1)
    VOCABULARY.suffer(fight.battle, "g", gas)
    assert fight.hp("g") == 9


@pytest.mark.parametrize(
    ("ability", "trait"),
    [("might", "strength"), ("agility", "agility"), ("wits", "non_emotivity"), ("will", "emotivity")],
)
def test_a_check_opposes_a_trait_to_1_2_or_4(ability, trait):
    battle = fight_on("@g", g=sheet(**{trait: 3})).battle
    chances = [VOCABULARY.check_chance(battle, "g", ability, difficulty) for difficulty in ("easy", "fair", "hard")]
    assert chances == pytest.approx([26 / 36, 21 / 36, 10 / 36])


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        ("weakened", (-1, -1, 4)),
        ("guarded", (0, 2, 4)),
        ("held", (0, 0, 0)),
        ("slowed", (0, 0, 2)),
        ("hastened", (0, 0, 7)),
    ],
)
def test_a_status_changes_attack_defence_or_move_for_its_rounds(status, expected):
    def numbers():
        defence = totals(fight, "direct")[1]
        fight.skip_to("g")
        attack = totals(fight, "direct", target="hero")[0]
        fight.do("direct", "hero", dice=MISS)
        return attack, defence, max(fight.decision.reach)[0] - 1 if fight.actor == "g" else 0

    fight = fight_on("@g.........")
    VOCABULARY.give_status(fight.battle, "g", status, 1)
    fight.battle.advance()
    assert numbers() == expected
    if fight.actor == "g":
        fight.do("end")
    assert numbers() == (0, 0, 4)


def test_the_guarded_dodge_hazards_at_2_more():
    fight = fight_on("@g", g=sheet(agility=5))
    VOCABULARY.give_status(fight.battle, "g", "guarded", 1)
    assert VOCABULARY.hazard_harm(fight.battle, "g", Hazard("rocks")).odds.hit == pytest.approx(15 / 36)
