import numpy as np
import pytest

import arena

gymnasium = pytest.importorskip("gymnasium")
FIGHT = "knight, archer v 2 goblin in small any"


def attack_or_wait(seen, mask):
    return 2 if mask[2] else np.flatnonzero(mask)[0]


def test_it_passes_gymnasiums_check():
    from gymnasium.utils.env_checker import check_env

    check_env(arena.gym_env(FIGHT, "srd5", team="blue"), skip_render_check=True)


def test_one_vector_holds_fights_of_any_size_and_format():
    makers = [lambda name=name: arena.gym_env(name, "stride", team="red") for name in ("duel", "mirror", FIGHT + " ")]
    vector = gymnasium.vector.SyncVectorEnv([*makers, lambda: arena.gym_env("wyrm", "stride")])
    _, info = vector.reset(seed=1)
    for _ in range(40):
        seen, _, _, _, info = vector.step(vector.action_space.sample(tuple(info["action_mask"])))
        assert seen in vector.observation_space
        assert np.array_equal(vector.call("action_masks"), info["action_mask"])


def test_the_map_is_centred_on_the_actor_and_is_new_at_each_reset():
    env = arena.gym_env(FIGHT, "stride", team="red")
    planes = env.split(env.reset(seed=1)[0])["map"]
    first = env.game.view("red")
    x, y = env.game.square(env.game.decision.actor)
    assert np.argwhere(planes[13]).tolist() == [[12, 12]]
    assert (planes[1, 12 - y, 12 - x], first.map[0][0]) == (1, "#")
    env.reset()
    assert env.game.view("red").map != first.map


def test_a_policy_player_plays_the_fight_that_its_policy_does_in_the_environment():
    env, shown, again = arena.gym_env(FIGHT, "stride", team="red"), [], []
    seen, _ = env.reset(seed=3)
    while not env.game.over:
        shown.append(seen)
        seen, reward, *_ = env.step(attack_or_wait(seen, env.action_masks()))
    player = arena.PolicyPlayer(lambda seen, mask: again.append(seen) or attack_or_wait(seen, mask))
    winner = arena.load(FIGHT, "stride", seed=3).play_out({"red": player, "blue": "greedy"})
    assert np.array_equal(shown, again)
    assert reward == {"red": 1, "blue": -1}[winner]


def test_a_masked_action_ends_the_turn_and_says_so():
    env = arena.gym_env("duel", "stride", team="red")
    env.reset(seed=1)
    ended = env.game.clone()
    ended.apply(ended.decision.default)
    while ended.decision.team != "red":
        ended.apply(ended.ask("greedy"))
    assert env.step(env.action_space.n - 1)[4]["masked"]
    assert env.game.key() == ended.key()
