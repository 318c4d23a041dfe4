import pickle

import pytest

import arena
from arena.engine.rules.registry import ruleset_names
from tests.standin import STANDIN


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_listed_commands_are_legal_and_cover_every_open_offer_and_the_best_option_is_the_tacticians(ruleset):
    game = arena.load("sorcerer, knight v 2 goblin in small active forest", ruleset)
    for _ in range(12):
        decision, commands = game.decision, game.decision.commands()
        offered = {(one.action, one.variant) for one in decision.offers if not one.blocked}
        assert {(one.action, one.variant) for one in commands} == offered
        assert all(map(decision.check, commands))
        assert arena.tactician_options(decision)[0].commands[0] == game.ask("tactician")
        game.apply(game.ask("greedy"))
        if game.over:
            break


def test_a_key_is_the_same_by_any_way_there_and_with_any_dice():
    game = arena.position("@....#g\n.....#.", STANDIN, hero={"speed": 9}, g={})
    one, two, other = game.clone(), game.clone(seed=5), game.clone()
    for clone, squares in ((one, [(2, 0)]), (two, [(1, 1), (2, 0)]), (other, [(2, 1)])):
        for square in squares:
            clone.apply(arena.Command("move", picks=[square]))
    assert one.key() == two.key() == pickle.loads(pickle.dumps(one)).key()
    assert len({game.key(), one.key(), other.key()}) == 3


def test_a_path_goes_round_walls_and_pays_for_shallows():
    view = arena.position("@#.#.\n.~.#g", STANDIN, hero={}, g={}).view("red")
    assert (view.path("hero", (2, 0)), view.walking_distance("hero", (2, 0))) == (((1, 1), (2, 0)), 3)
    assert [view.walking_distance("hero", square) for square in ((0, 0), (1, 0), (4, 0), (9, 9))] == [0, *[None] * 3]


def test_events_are_those_that_the_side_perceived_since_it_last_chose():
    game = arena.position("@..g#h.", STANDIN, hero={}, g={}, h={})
    for command in (("end",), ("move", "", [(1, 0)]), ("attack", "", ["hero"]), ("move", "", [(6, 0)]), ("end",)):
        offer = game.decision.offer(command[0])
        game.apply(offer.command(*command[2]) if command[1:] else offer.command())
        if game.decision.actor == "g" and command[0] == "attack":
            game.apply(game.decision.default)
    events = game.decision.events
    assert [(one.who, one.square) for one in events if one.kind == "moved"] == [("g", (2, 0)), ("g", (1, 0))]
    assert [(one.who, one.target) for one in events if one.kind == "attacked"] == [("g", "hero")]
    assert "h" not in [one.who for one in events]
    assert pickle.loads(pickle.dumps(game)).decision.events == events
    assert not game.decision.view.known.perceived
    game.apply(game.decision.offer("attack").command("g"))
    while game.decision.team != "red":
        game.apply(game.decision.default)
    assert [one.who for one in game.decision.events if one.kind == "attacked"] == ["hero"]


def test_a_tournament_from_python_is_the_commands_document():
    report = arena.tournament(["greedy", "random"], "duel", "stride", fights=4)
    assert (report["battles"], report["pairings"][0]["wins"]) == (4, 4)
