import copy
import pickle
import subprocess
import sys
from random import Random

import pytest

import arena
from arena.ai.random_player import random_picks
from arena.engine.rules.registry import ruleset_names
from arena.testing.conformance import eager_command
from tests.standin import STANDIN

MATCHUP = "sorcerer, knight, archer v troll, 2 goblin in caves"
copiers = pytest.mark.parametrize(
    "copier", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))], ids=["deepcopy", "pickle"]
)


def play(game, commands):
    story = [game.news]
    while len(story) <= commands and not game.over:
        game.apply(eager_command(game.decision))
        story.append((game.news, str(game)))
    return story


def step(env, steps):
    story = []
    while len(story) < steps and env.agents:
        seen, reward, terminated, truncated, _ = env.last()
        story.append((env.agent_selection, reward, seen["observation"].tobytes(), seen["action_mask"].tobytes()))
        legal = seen["action_mask"].nonzero()[0]
        env.step(None if terminated or truncated else legal[len(story) * 7 % len(legal)])
    return story


def shown(offer):
    picks = None if offer.blocked else random_picks(offer, Random(1))
    return offer.label, offer.blocked, picks, picks is not None and offer.forecast(*picks)


@copiers
@pytest.mark.parametrize("ruleset", ruleset_names())
def test_a_game_copied_at_every_command_goes_on_like_one_that_never_was(copier, ruleset):
    game, twin = arena.load(MATCHUP, ruleset), arena.load(MATCHUP, ruleset)
    for _ in range(60):
        before, twin = twin, copier(twin)
        assert play(twin, 1) == play(before, 1) == play(game, 1)


@copiers
@pytest.mark.parametrize("ruleset", ruleset_names())
def test_a_copied_decision_has_the_same_view_offers_and_answer(copier, ruleset):
    game = arena.load(MATCHUP, ruleset)
    for _ in range(12):
        decision, tactician = game.decision, arena.make_player("tactician")
        twin, view, offers = copier(decision), copier(decision.view), copier(decision.offers)
        assert (twin.seed, twin.reach, view.creatures) == (decision.seed, decision.reach, decision.view.creatures)
        assert tactician.choose(twin.view, twin) == tactician.choose(decision.view, decision)
        assert [*map(shown, offers)] == [*map(shown, twin.offers)] == [*map(shown, decision.offers)]
        slots = [slot for offer in decision.offers if not offer.blocked and (slot := offer.slot())]
        assert [list(slot.options) for slot in copier(slots)] == [list(slot.options) for slot in slots]
        play(game, 3)


@copiers
@pytest.mark.parametrize("ruleset", ruleset_names())
def test_an_environment_copied_even_in_the_middle_of_a_command_goes_on_alike(copier, ruleset):
    pytest.importorskip("pettingzoo")
    env = arena.env(MATCHUP, ruleset)
    twin = copier(env)
    for seed in (1, None):
        env.reset(seed), twin.reset(seed)
        for _ in range(8):
            before, twin = twin, copier(twin)
            assert step(twin, 3) == step(before, 3) == step(env, 3)


def test_pickles_go_on_alike_in_a_process_that_has_loaded_no_ruleset():
    games = [arena.position("@..g", STANDIN, hero={}, g={}), *(arena.load("mirror", name) for name in ruleset_names())]
    for game in games:
        play(game, 5)
    code = """import pickle, sys
print([(d.seed, g.news, g.play_out('greedy'), str(g)) for g, d in pickle.load(sys.stdin.buffer)])"""
    sent = pickle.dumps([(game, game.decision) for game in games])
    there = subprocess.run([sys.executable, "-c", code], input=sent, capture_output=True, check=True).stdout
    here = [(game.decision.seed, game.news, game.play_out("greedy"), str(game)) for game in games]
    assert there.decode().strip() == str(here)
