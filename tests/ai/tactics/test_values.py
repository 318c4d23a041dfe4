"""Among equals at full health, a point of damage is worth 1 and a turn is worth `TURN`."""

import pytest

from arena.ai.player import command_of
from arena.ai.registry import make_player
from arena.ai.tactics.temper import tempers
from arena.ai.tactics.values import Values
from arena.engine.state.components import Health
from arena.engine.state.health import lay_down
from arena.engine.state.terms import Goal, Objective, Team
from arena.kit import Allies, Avert, Deny, Edge, Heal, Purpose, Remove, Spend
from tests.ai.claims import Claim, harm, offered

TURN = 3.5 * 4 / 6
"""A d6 that hits on 3 or more."""
STEADY = tempers()["steady"]
KILL = 13 + STEADY.kill * TURN


def worth(claim, fight=None, danger=0.0):
    known = (fight or offered()).battle.view("red").known
    return Values(known, "hero", STEADY).weigh(claim, claim.forecast(known, "hero", ()), danger)


def chosen(ai, *claims):
    return command_of(make_player(ai), offered(*claims).decision).action


@pytest.mark.parametrize(
    ("effect", "price"),
    [
        (harm("g", 5), 5),
        (harm("g", 50, defeat=1), KILL),
        (harm("g", 5, defeat=0.1), 5 + 0.1 * STEADY.kill * TURN),
        (harm("g", 1, defeat=0.5), KILL / 2),
        (harm("A", 5), -5 * STEADY.friendly_fire),
        (harm("hero", 5), -5 * STEADY.friendly_fire),
        (Heal("A", 10), 10 * STEADY.healing),
        (Heal("A", 10, revives=True), 10 * STEADY.healing + STEADY.revive * TURN),
        (Heal("g", 10), -10 * STEADY.healing),
        (Deny("g", 2, chance=0.25), 0.5 * TURN * STEADY.control),
        (Deny("g", 99), STEADY.horizon * TURN * STEADY.control),
        (Deny("A", 2), -2 * TURN),
        (Deny("A", -99), STEADY.horizon * TURN),
        (Avert("A", 4), 4),
        (Remove("g", 0.5), KILL / 2),
        (Remove("A", 0.5), -KILL / 2),
        (Spend("mana", 1, 0.5), -0.5 * STEADY.resource * TURN),
        (Edge("A", attack=2, turns=3, chance=0.5), 3 * STEADY.buff),
        (Edge("A", attack=1, turns=99), STEADY.horizon * STEADY.buff),
        (Edge("A", defence=0.5, turns=3), 0.75 * TURN * STEADY.guard),
        (Edge("g", attack=-2, defence=-0.25, turns=2), 4 + TURN / 2),
        (Allies(2, hp=5, attack=1, turns=3), 2 * (0.6 * 3 + 0.2 * 5)),
    ],
    ids=repr,
)
def test_each_effect_has_its_price(effect, price):
    assert worth(Claim("try", effect)) == pytest.approx(price)


def test_a_delay_divides_the_worth_among_the_turns():
    assert worth(Claim("slow", harm("g", 6), delay=2)) == pytest.approx(2)


def test_its_own_guard_is_priced_by_the_danger_that_it_stands_in():
    assert worth(Claim("dodge", Edge("hero", defence=0.5)), danger=8) == pytest.approx(4 * STEADY.guard)


def test_reloading_counts_for_a_few_turns_however_long_it_lasts():
    reload = Claim("reload", Edge("hero", attack=2, turns=99), purpose=Purpose.PREPARE)
    assert worth(reload) == pytest.approx(2 * STEADY.readiness)


def test_stunning_an_enemy_who_would_only_be_walking_is_worth_little():
    stun = Claim("stun", Deny("g", 1))
    assert worth(stun, offered(drawing="A@.g")) == pytest.approx(0.2 * worth(stun))


def test_healing_the_badly_wounded_is_worth_up_to_twice_as_much():
    fight, heal = offered(), Claim("heal", Heal("A", 5))
    fight.battle.health["A"] = Health(1, 12)
    assert worth(heal, fight) == pytest.approx(2 * worth(heal))


def test_a_fallen_friend_is_spared_and_a_fallen_enemy_is_ignored():
    fight = offered(drawing="A@g\n..h")
    for who in "Ah":
        lay_down(fight.battle, who, "dying")
    assert [worth(Claim("burn", harm(who, 5)), fight) for who in "Ah"] == [-5, 0]


def test_damage_to_the_enemy_that_it_is_to_defeat_counts_threefold():
    teams = Team("red", objectives=(Objective(Goal.DEFEAT, units=("g",)),)), Team("blue")
    fight = offered(drawing="h@g", teams=teams)
    assert [worth(Claim("hit", harm(who, 2)), fight) for who in "gh"] == pytest.approx([6, 2])


@pytest.mark.parametrize("ai", ["greedy", "tactician"])
@pytest.mark.parametrize(("splash", "taken"), [(0.5, "blast"), (3, "jab")])
def test_it_hits_a_friend_only_for_a_greater_gain(ai, splash, taken):
    assert chosen(ai, Claim("jab", harm("g", 4)), Claim("blast", harm("g", 6), harm("A", splash))) == taken


@pytest.mark.parametrize(("amount", "taken"), [(4, "jab"), (12, "heal")])
def test_the_tactician_heals_only_if_that_beats_attacking(amount, taken):
    heal = Claim("heal", Heal("A", amount), purpose=Purpose.SUPPORT)
    assert chosen("tactician", Claim("jab", harm("g", 4)), heal) == taken


@pytest.mark.parametrize(("chance", "taken"), [(0.5, "jab"), (0.9, "stun")])
def test_the_tactician_stuns_only_if_that_beats_attacking(chance, taken):
    stun = Claim("stun", Deny("g", 2, chance), purpose=Purpose.CONTROL)
    assert chosen("tactician", Claim("jab", harm("g", 3)), stun) == taken


def test_a_turn_of_its_own_costs_more_than_a_friends_so_that_it_does_not_block_for_ever():
    assert worth(Claim("block", Deny("hero", 1))) == pytest.approx(-TURN * (1 + STEADY.press))


def test_a_guard_is_worth_less_as_bloodless_rounds_go_by():
    fight, dodge = offered(), Claim("dodge", Edge("hero", defence=0.5))
    fight.battle.round += 2
    assert worth(dodge, fight, danger=8) == pytest.approx(worth(dodge, danger=8) * (1 - 2 / STEADY.patience))
