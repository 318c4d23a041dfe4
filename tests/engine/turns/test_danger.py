"""`decision.danger`, against enemies that really take their turns."""

import pytest

from arena.ai.picks import candidate_picks
from arena.ai.registry import make_player
from arena.engine.actions.action import Purpose
from arena.engine.actions.slots import Command
from arena.engine.dice.rolling import SeededDice
from arena.engine.errors import ArenaError
from arena.engine.rules.registry import ruleset_names
from arena.engine.state.hazard import Hazard
from arena.engine.state.triggers import Strike, Trigger, Warn, When
from arena.engine.vocabulary import vocabulary_of
from arena.testing.stage import stage
from tests.engine.staging import staged

everywhere = pytest.mark.parametrize("ruleset", ruleset_names())
ENEMIES = ["goblin", "goblin-archer", "goblin-shaman", "wolf"]


def after_ending_on(fight, square, seed=0):
    battle = fight.battle.clone()
    battle.dice = SeededDice(seed)
    if square != battle.squares["hero"]:
        battle.apply(Command("move", picks=(square,)))
    while battle.decision.actor == "hero":
        battle.apply(battle.decision.default)
    return battle


def best_attack(decision):
    """By trying every attack from every square."""
    means = [0.0]
    for moved in (decision, *map(decision.after_moving, decision.reach)):
        for offer in moved.offers:
            if offer.purpose is Purpose.ATTACK and not offer.blocked:
                forecasts = (offer.forecast(*picks) for picks in candidate_picks(offer.source, moved.view.known, "g"))
                means += [
                    harm.odds.mean for one in forecasts if not one.delay for harm in one.harms if harm.target != "g"
                ]
    return max(means)


@everywhere
@pytest.mark.parametrize("enemy", ENEMIES)
def test_against_one_enemy_the_mean_is_that_of_its_best_attack(ruleset, enemy):
    fight = stage("..=.........\n.@=.......g.\n..%.........", ruleset, hero="fighter", g=enemy)
    for square in [(1, 1), (2, 2), (3, 1)]:
        battle = after_ending_on(fight, square)
        assert fight.decision.danger(square).mean == pytest.approx(best_attack(battle.decision)), square


@everywhere
@pytest.mark.parametrize("enemy", [*ENEMIES, "orc", "sorcerer"])
def test_a_square_that_is_called_harmless_never_does_harm(ruleset, enemy):
    fight = stage("##.#...........\n.@.#...........\n..............g", ruleset, hero="fighter", g=enemy)
    fight.do("move", (2, 2))
    decision, player = fight.decision, make_player("tactician")
    for square in [square for square in decision.reach if not decision.danger(square).sources]:
        for seed in range(3):
            battle = after_ending_on(fight, square, seed)
            while not battle.over and battle.decision.actor != "hero":
                battle.apply(player.choose(battle.decision.view, battle.decision))
            assert battle.health["hero"] == fight.battle.health["hero"], square


def test_a_square_just_out_of_reach_is_harmless_and_the_next_is_not():
    decision = staged("@.......g").decision
    assert not decision.danger((2, 0)).sources
    danger = decision.danger((3, 0))
    assert (danger.mean, list(danger.sources)) == (pytest.approx(3.5 * 4 / 6), ["g"])


def test_the_chance_of_going_down_counts_every_enemy_together():
    decision = staged("a.@.b", hero={"hp": 12}).decision
    assert decision.danger((2, 0)).down == pytest.approx((4 / 6) ** 2 / 36)


def test_a_friend_in_a_corridor_keeps_an_enemy_away():
    assert not staged("@A.g").decision.danger((0, 0)).sources


def test_only_one_enemy_can_strike_through_a_doorway():
    assert list(staged("@.ab").decision.danger((0, 0)).sources) == ["a"]


def test_an_enemy_that_will_lose_its_turn_is_no_danger():
    fight = staged("@.g")
    vocabulary_of(fight.battle).give_status(fight.battle, "g", "stunned", 1)
    fight.battle.advance()
    assert not fight.decision.danger((0, 0)).sources


def test_an_enemy_that_was_never_seen_is_not_counted_and_one_out_of_sight_is():
    fight = staged("@#..\n.#.g\n....", g={"speed": 8})
    assert not fight.decision.danger((0, 0)).sources
    fight.do("move", (1, 2))
    fight.do("move", (0, 1))
    assert not fight.decision.view.enemies
    assert not fight.decision.danger((0, 1)).sources["g"].seen


@everywhere
def test_the_edge_of_a_chasm_shows_the_chance_of_a_shove(ruleset):
    decision = stage(":@.g..\n:.....", ruleset, ground_acts=True, hero="fighter", g="orc").decision
    edge = decision.danger((1, 0))
    assert edge.forced > 0
    assert edge.sources["g"].fate == "into the chasm"
    assert decision.danger((2, 1)).forced < edge.forced


def test_an_archer_can_shoot_the_keg_beside_a_square():
    decision = staged("!@.......g", hero={"hp": 30}, g={"range": 9}).decision
    assert decision.danger((1, 0)).sources["g"].attack == "Attack an object"
    assert decision.danger((2, 0)).sources["g"].attack == "Attack"


def test_a_keg_is_counted_only_once():
    sources = staged("!@......ab", hero={"hp": 30}, a={"range": 9}, b={"range": 9}).decision.danger((1, 0)).sources
    assert [source.attack for source in sources.values()] == ["Attack an object", "Attack"]


def test_marked_squares_are_a_danger_of_their_own():
    warn = Warn(Strike(Hazard("the slam", avoidable=False)), ((1, 0),))
    decision = staged("@.#g", hero={"hp": 20}, triggers=(Trigger(When(round=1), warn=(warn,)),)).decision
    assert decision.danger((1, 0)).sources["the slam"].mean == 4
    assert not decision.danger((0, 0)).sources


@pytest.mark.parametrize("square", [(1, 0), (9, 9)])
def test_a_square_that_nobody_can_stand_on_is_refused(square):
    with pytest.raises(ArenaError, match="cannot stand"):
        staged("@#g").decision.danger(square)
