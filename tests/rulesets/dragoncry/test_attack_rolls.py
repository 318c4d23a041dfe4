"""The odds that the stages give, against the rulebook worked out on paper."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rulesets.dragoncry.sheets import sheet, stage


@pytest.mark.rule("DC-6", "DC-13", "DC-14", "DC-17", "DC-18", "DC-19")
@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    aim=st.none() | st.integers(-2, 14),
    to_hit=st.integers(-6, 6),
    armour=st.integers(0, 12),
    agility=st.integers(0, 15),
    apart=st.integers(1, 13),
    hp=st.integers(1, 20),
    natural=st.booleans(),
)
def test_the_forecast_is_the_exact_distribution(aim, to_hit, armour, agility, apart, hp, natural):
    weapon = {"name": "it", "to_hit": to_hit, "damage": "1d6", "adds_strength": True, "natural": natural}
    needs, on_target, lowest = to_hit + armour, 1.0, 2
    if aim is None:
        apart = 1
    else:
        weapon["aim"], lowest = aim, 1
        difficulty = aim + (agility // 2 if apart <= 3 else -3 if apart <= 10 else 0)
        on_target = (13 - min(12, max(2, difficulty))) / 12
    hit = on_target * (13 - min(12, max(lowest, needs))) / 12
    doubled = natural * on_target / 12 * (2 / 12 if needs >= 12 else 1)
    damage = dict.fromkeys(range(21), 0.0) | {0: 1 - hit}
    for amount in range(5, 11):
        damage[amount] += (hit - doubled) / 6
        damage[2 * amount] += doubled / 6

    target = sheet(armour=armour, agility=agility, hp=hp)
    fight = stage(f"@{'.' * (apart - 1)}g", hero=sheet(weapon, strength=4), g=target)
    (harm,) = fight.offer("attack", "it").forecast("g").harms
    assert harm.odds.hit == pytest.approx(hit)
    assert harm.odds.damage == pytest.approx({amount: share for amount, share in damage.items() if share})
    assert harm.defeat == pytest.approx(sum(share for amount, share in damage.items() if amount > hp))
