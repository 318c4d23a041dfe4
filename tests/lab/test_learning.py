import numpy as np
import pytest

import arena
from arena.engine.rules.registry import ruleset_names
from arena.engine.state.terms import Team
from arena.lab.learning import win_or_lose
from arena.testing.stage import setup_from
from tests.standin import STANDIN

pettingzoo_test = pytest.importorskip("pettingzoo.test")
pytestmark = pytest.mark.filterwarnings("ignore:We recommend agents", "ignore:.*[Oo]bservation")


def staged(drawing, reward=win_or_lose, round_limit=100, **sheets):
    from arena.lab.learning.environment import Environment

    setup = setup_from(drawing, STANDIN, sheets, teams=(Team("red"), Team("blue")), round_limit=round_limit)
    env = Environment(setup, reward, "ansi")
    env.reset(seed=1)
    return env


def legal(env):
    return np.flatnonzero(env.last()[0]["action_mask"]).tolist()


def offer(env, action):
    return [one.action for one in env.game.decision.offers].index(action)


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_it_passes_pettingzoos_api_test(ruleset):
    pettingzoo_test.api_test(arena.env("sorcerer, knight v 2 goblin in open", ruleset), num_cycles=40)


def test_it_passes_pettingzoos_seed_test():
    pettingzoo_test.seed_test(lambda: arena.env("duel"), num_cycles=40)


def test_a_slot_of_several_creatures_is_filled_a_creature_at_a_step():
    env = staged("a@b\n.c.", hero={"speed": 9, "knows": ["sweep"]}, a={}, b={}, c={})
    places, done = env.action_ranges["creature"], env.action_ranges["done"][0]
    env.step(offer(env, "sweep"))
    assert legal(env) == [places[0], places[2], places[3]]
    env.step(places[0])
    assert legal(env) == [places[2], places[3]]
    env.step(places[3])
    assert legal(env) == [places[2], done]
    env.step(done)
    assert [line.split(":")[0] for line in env.game.news] == ["hero attacks a", "hero attacks c"]


def test_a_masked_action_raises():
    env = staged("@..g", hero={"speed": 9}, g={})
    with pytest.raises(arena.IllegalCommand, match="masked"):
        env.step(offer(env, "attack"))


def test_a_win_terminates_with_one_and_minus_one():
    env = staged("@g", hero={"speed": 9}, g={"hp": 1})
    while not env.terminations["red"]:
        attacking = env.agent_selection == "red" and len(legal(env)) and legal(env)[0] != offer(env, "end")
        env.step(legal(env)[0] if attacking else offer(env, "end"))
    assert (env.rewards, env.truncations) == ({"red": 1, "blue": -1}, {"red": False, "blue": False})


def test_the_round_limit_truncates_and_the_reward_can_be_replaced():
    env = staged("@..g", reward=lambda game, team: game.hp("g"), round_limit=1, hero={}, g={"hp": 7})
    for _ in range(2):
        env.step(offer(env, "end"))
    assert (env.rewards["red"], env.truncations["red"], env.terminations["red"]) == (7, True, False)


def test_an_observation_shows_the_seen_and_does_not_depend_on_the_unseen():
    near, far = (staged(drawing, hero={"speed": 9}, g={}, h={}) for drawing in ("@g#h.", "@g#.h"))
    assert np.array_equal(near.observe("red")["observation"], far.observe("red")["observation"])
    parts = near.split(near.observe("red")["observation"])
    assert [part.shape[-1] for part in (parts["creatures"], parts["turn"])] == [13, 11]
    assert parts["map"].shape == (19, 1, 5)
    assert parts["map"][15].tolist() == [[0, 1, 0, 0, 0]]


def test_format_1_keeps_the_shapes_that_policies_were_trained_on():
    sizes = {"dragoncry": 12899, "srd5": 12995, "stride": 11555, "temperament": 11651, "ubiquity": 14435}
    assert {name: arena.env("mirror", name).observation_space("red")["observation"].shape[0] for name in sizes} == sizes


def test_where_the_ground_acts_it_has_planes_and_its_actions_have_ids():
    env = staged("@!.g", hero={"speed": 9}, g={})
    parts = env.split(env.observe("red")["observation"])
    assert (parts["map"].shape, parts["map"][24].tolist()) == ((33, 1, 4), [[0, 1, 0, 0]])
    assert parts["offers"][offer(env, "push_object"), 10:].sum() == 1
