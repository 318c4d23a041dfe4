import attrs
import pytest

from arena.campaign.growth import grown, growth_for
from arena.campaign.heroes import new_hero
from arena.campaign.results import _survivor
from arena.testing.stage import stage


@pytest.mark.rule("DC-6")
def test_experience_from_kills_is_kept_and_then_spent_on_training():
    fight = stage("@g..z", "dragoncry", hero="knight", g="kobold", z="zombie")
    fight.do("attack", "g", dice=[9, 1, 1])
    hero = _survivor(attrs.evolve(new_hero("knight", "dragoncry"), creature="hero", experience=73), fight.battle, 0)
    assert (hero.experience, hero.carried) == (79, ())
    assert "Flanker" not in growth_for("dragoncry", hero)
    assert grown(hero, growth_for("dragoncry", hero)["Footwork"]).experience == 9
