"""Tags and fields are the save format, so `saved_fields.json` may only grow."""

import json

import pytest

from tests.storage.saved_fields import LISTING, REQUIRED, class_at, roots, shape

LISTED = json.loads(LISTING.read_text())


@pytest.mark.parametrize("path", LISTED)
def test_a_stored_class_keeps_its_fields_and_gains_only_ones_with_defaults(path):
    listed, now = LISTED[path], shape(class_at(path))
    assert [name for name in listed if name not in now] == []
    assert [name for name in now if name not in listed and now[name] == REQUIRED] == []
    # A value that equals its default is left out of a file, so another default would change what old files say.
    defaults = {name: default for name, default in listed.items() if default != REQUIRED}
    assert {name: now[name] for name in defaults} == defaults


def test_every_tag_is_listed():
    assert [tag for tag in roots() if tag not in LISTED] == [], "run: python -m tests.storage.saved_fields"
