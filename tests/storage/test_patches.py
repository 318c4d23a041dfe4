import copy
import json

from hypothesis import given
from hypothesis import strategies as st

from arena.storage.patches import difference, patched

VALUES = st.recursive(
    st.none() | st.integers(2, 5) | st.text("ab", max_size=2) | st.text("ab", min_size=41, max_size=45),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("0xyz"), inner, max_size=4),
    max_leaves=12,
)


@given(VALUES, VALUES)
def test_a_patch_makes_the_new_value_and_leaves_the_old_alone(old, new):
    kept = copy.deepcopy(old)
    assert patched(old, json.loads(json.dumps(difference(old, new)))) == new
    assert old == kept


@given(st.permutations("abcd"), st.permutations("bcde"))
def test_members_keep_their_order(before, after):
    old, new = dict.fromkeys(before, 1), dict.fromkeys(after, 1)
    assert list(patched(old, difference(old, new))) == after


def test_a_small_change_to_a_large_value_is_a_small_patch():
    old = {"rows": ["." * 250] * 250, "order": list(range(200))}
    new = {"rows": [*old["rows"][:9], "." * 99 + "#" + "." * 150, *old["rows"][10:]], "order": old["order"][1:]}
    assert difference(old, new) == {"rows": {"9": [99, 100, "#"]}, "order": [0, 1, []]}
