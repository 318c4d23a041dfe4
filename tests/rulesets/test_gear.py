"""Gear that changes how a hero fights, and not only a number."""

import pytest

from arena.engine import schema
from arena.engine.rules.registry import load_ruleset
from arena.engine.state.events import Shoved
from arena.scenario.model.creature import roster
from arena.testing.stage import stage


@pytest.mark.parametrize("ruleset", ["dragoncry", "stride", "temperament", "ubiquity", "srd5"])
def test_a_thunderstone_lets_a_plain_blow_drive_an_enemy_back(ruleset):
    plain = roster()["fighter"].sheet(ruleset)
    runed = next(one.sheet for one in load_ruleset(ruleset).improvements(plain) if one.name == "Thunderstone")

    def shoves(sheet):
        count = 0
        for seed in range(20):
            fight = stage("@z....", ruleset, hero=schema.write(sheet), z="zombie", seed=seed)
            blow = fight.decision.offers[0]
            fight.apply(blow.command("z"))
            while not fight.battle.over and fight.decision.reaction:
                fight.apply(fight.decision.default)
            count += len(fight.happened(Shoved))
        return count

    assert shoves(runed) > shoves(plain) + 2
