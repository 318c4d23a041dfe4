"""The scenarios that are built round an idea, and the bosses."""

import pytest

from arena.engine.state.components import Fate, Out
from arena.engine.state.triggers import WarnedAttacks
from arena.engine.turns.start import start
from arena.engine.vocabulary import vocabulary_of
from tests.scenarios.ideas import ORDERS, Planned, Straight, fight, scenario

RULESETS = ("dragoncry", "srd5", "stride", "temperament", "ubiquity")
BOSSES = ("brood-mother", "powder-king", "lich", "sexton", "ice-bull", "wyrm")


@pytest.mark.parametrize("name", [*ORDERS, *BOSSES])
def test_it_has_a_theme_and_every_ruleset(name):
    assert (bool(scenario(name).setup().terms.theme), tuple(sorted(scenario(name).rulesets))) == (True, RULESETS)


@pytest.mark.parametrize("name", [name for name, orders in ORDERS.items() if orders])
def test_the_orders_for_an_idea_can_be_carried_out(name):
    def carried_out(seed):
        heroes = Planned(ORDERS[name])
        fight(name, "temperament", heroes, seed)
        return not heroes.orders

    assert any(map(carried_out, range(1, 6)))


def test_the_lake_takes_the_raiders_only_if_they_are_shoved():
    def plunged(heroes):
        gone = fight("frozen-lake", "srd5", heroes, 1).all(Out)
        return sum(gone[who].fate is Fate.PLUNGED for who in ("ulgar", "b1", "b2", "b3") if who in gone)

    assert plunged(Planned([])) > plunged(Straight())


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("name", BOSSES)
def test_a_boss_has_another_warned_attack_in_its_second_phase(name, ruleset):
    battle = start(scenario(name).setup(ruleset), 1)
    (boss,) = battle.terms.teams[0].objectives[0].units
    first = battle.get(boss, WarnedAttacks).attacks
    while battle.get(boss, WarnedAttacks).attacks == first:
        vocabulary_of(battle).damage(battle, boss, 4, None)
        battle.advance()
    assert first and battle.get(boss, WarnedAttacks).attacks
    assert battle.standing(boss) and not battle.over
