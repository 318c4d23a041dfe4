import pytest

from tests.rulesets.srd5.table import caster, fight, harm

pytestmark = pytest.mark.rule("S5-27")
TIERS = [(1, 1), (4, 1), (5, 2), (10, 2), (11, 3), (16, 3), (17, 4), (20, 4)]


@pytest.mark.parametrize(("level", "dice"), TIERS)
def test_a_cantrip_gains_a_die_at_levels_5_11_and_17(level, dice):
    game = fight("@.g", hero=caster("poison spray", level=level))
    damage = harm(game, "g", action="cast").odds.damage
    assert (min(set(damage) - {0}), max(damage)) == (dice, 12 * dice)


@pytest.mark.parametrize(("level", "beams"), TIERS)
def test_eldritch_blast_gains_a_beam_at_the_same_levels(level, beams):
    assert fight("@.g", hero=caster("eldritch blast", level=level)).offer("cast").slot().most == beams
