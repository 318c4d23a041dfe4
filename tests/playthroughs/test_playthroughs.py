"""Any change of the rules, the AIs or the log's words shows here, and then as a diff of the recorded text."""

from difflib import unified_diff
from itertools import islice

import pytest

from tests.playthroughs.record import FIGHTS, fights, path_of, playthrough


@pytest.mark.parametrize("fight", [fight for ruleset in FIGHTS for fight in fights(ruleset)], ids="-".join)
def test_a_fight_goes_as_it_was_recorded(fight):
    recorded, played = path_of(*fight).read_text("utf-8").splitlines(), playthrough(*fight).splitlines()
    if played != recorded:
        start = "\n".join(islice(unified_diff(recorded, played, "recorded", "played", lineterm=""), 30))
        pytest.fail(f"{start}\nIf that is meant: python -m tests.playthroughs.record {fight[0]}", pytrace=False)
