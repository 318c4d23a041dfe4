from enum import StrEnum
from typing import Annotated

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine import schema
from arena.engine.dice.distributions import Formula
from arena.engine.schema import Between, Keyword, Within


class Grip(StrEnum):
    ONE_HAND = "one hand"
    TWO_HANDS = "two hands"


@attrs.frozen
class Blade:
    name: Annotated[str, Within(10)]
    damage: Formula
    grip: Grip = Grip.ONE_HAND


@attrs.frozen
class Swordsman:
    physical_defence: Annotated[int, Between(0, 9)]
    blades: tuple[Blade, ...] = ()
    skills: dict[Keyword, int] = attrs.field(factory=dict)
    brave: bool = False


TYPED = {
    " Physical Defense": "3",
    "BLADES": [{"name": " long  sword ", "damage": "2D6 + 3", "grip": "Two-Hands"}],
    "skills": {"Light Armor": 2.0},
    "brave": "Yes",
}


def test_a_table_is_read_as_people_type_it_and_written_back():
    read = schema.read(Swordsman, TYPED)
    blade = Blade("long sword", Formula(((2, 6),), 3), Grip.TWO_HANDS)
    assert read == Swordsman(3, (blade,), {"light_armour": 2}, brave=True)
    assert schema.read(Swordsman, schema.write(read)) == read


def test_every_fault_is_reported_with_its_place():
    with pytest.raises(schema.Faults) as caught:
        schema.read(Swordsman, {"physical_defence": 10, "blades": [{"name": "x" * 11, "grip": "teeth"}], "brav": 1})
    assert sorted(str(caught.value).splitlines()) == [
        "blades[1].damage: is missing",
        "blades[1].grip: 'teeth' is not known; choose from one hand, two hands",
        "blades[1].name: is longer than 10 characters",
        "brav: unknown key; did you mean 'brave'?",
        "physical_defence: must be from 0 to 9",
    ]


@pytest.mark.parametrize("value", [True, 1.5, "1,5", "", [1], float("inf"), float("nan")])
def test_what_is_not_a_whole_number_is_not_rounded_into_one(value):
    with pytest.raises(schema.Faults, match="expected a whole number"):
        schema.read(int, value)


KEYS = st.sampled_from(["blades", "skills", "name", "damage", "grip", "brave"])
SCALARS = st.integers() | st.floats() | st.booleans() | st.text(max_size=5)


@given(
    st.dictionaries(
        KEYS, st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=5)
    )
)
def test_any_table_is_read_or_faulted_in_our_own_words(table):
    try:
        assert schema.read(Swordsman, {"physical_defence": 1, **table}).physical_defence == 1
    except schema.Faults as error:
        assert all(fault.place and "object" not in fault.cause for fault in error.faults)
