import pytest

import arena
from arena.lab.match_setup import fight_seed
from tests.lab.running import QUICK, document
from tests.standin import STANDIN


def test_a_clone_rolls_the_same_dice_unless_given_a_seed_and_leaves_the_original_alone():
    game = arena.load("duel", "stride", seed=3)
    before, endings = str(game), []
    for seed in (None, None, 1, 2, 3):
        twin = game.clone(seed)
        twin.play_out("greedy")
        endings.append(str(twin))
    assert endings[0] == endings[1]
    assert len(set(endings)) > 2
    assert (str(game), game.over, game.winner) == (before, False, None)


def test_an_illegal_command_raises_and_changes_nothing():
    game = arena.position("@.g", STANDIN, hero={}, g={})
    with pytest.raises(arena.IllegalCommand):
        game.apply(arena.Command("attack", picks=["g"]))
    assert (game.decision.actor, game.hp("g")) == ("hero", 12)


def test_a_loaded_seed_is_the_fight_that_a_simulation_had(capsys):
    simulated = arena.simulate("duel", "stride", ais={"red": "greedy", "blue": "greedy"}, fights=6)
    assert simulated | {"seconds": 0} == document(capsys, "sim", "duel", *QUICK, "-n", 6) | {"seconds": 0}
    winners = [arena.load("duel", "stride", seed=fight_seed(1, n)).play_out("greedy") for n in range(1, 7)]
    assert [n + 1 for n, winner in enumerate(winners) if winner == "blue"] == simulated["lost"]["red"]


def test_an_imagined_fight_can_be_played_out_without_touching_the_real_one():
    game = arena.position("@..g", STANDIN, hero={"hp": 99}, g={"hp": 1})
    assert arena.imagine(game.decision.view, 1).play_out("greedy") == "red"
    assert game.hp("g") == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: game.hp("heor"), "did you mean 'hero'"),
        (lambda game: game.view("green"), "no team 'green'"),
        (lambda game: game.play_out({"red": "greedy"}), "no player was given for 'blue'"),
        (lambda game: game.ask(dict), "not the class"),
        (lambda game: arena.load("duel", sets="knight.hp=3"), "are lists"),
        (lambda game: arena.simulate("duel", ais={"green": "greedy"}), "no team 'green'"),
        (lambda game: arena.simulate("duel", ais={"red": object()}), "name each AI"),
    ],
)
def test_a_mistake_in_a_call_is_named(call, message):
    with pytest.raises(arena.ArenaError, match=message):
        call(arena.position("@.g", STANDIN, hero={}, g={}))
