"""What both `greedy` and `tactician` must manage, knowing nothing of the stand-in rules."""

import attrs
import pytest

from arena.ai.player import choice_of, command_of
from arena.ai.registry import make_player
from arena.engine.errors import ArenaError
from arena.engine.serial.snapshot import restore, snapshot
from arena.engine.state.components import Hidden
from arena.engine.state.events import Attacked, Chose
from arena.engine.state.knowledge import look
from arena.engine.state.terms import Goal, Objective, Team
from arena.engine.turns.imagine import imagine
from tests.ai.playing import play_out, play_turn
from tests.engine.staging import staged

every_ai = pytest.mark.parametrize("ai", ["greedy", "tactician", "search:60"])


def struck(fight):
    return sorted(blow.target for blow in fight.happened(Attacked))


@every_ai
def test_it_walks_into_reach_and_strikes(ai):
    assert struck(play_turn(staged("@...g"), ai)) == ["g"]


@every_ai
def test_it_aims_an_area_at_a_group_and_spares_its_friend(ai):
    fight = staged(
        """
        @.....g.
        ......gg
        A.h.....
    """,
        hero={"knows": ["blast"]},
    )
    assert struck(play_turn(fight, ai)) == ["g1", "g2", "g3"]


@every_ai
def test_it_strikes_several_at_once(ai):
    assert struck(play_turn(staged("g@h", hero={"knows": ["sweep"]}), ai)) == ["g", "h"]


@every_ai
def test_it_charges_an_enemy_beyond_its_walk(ai):
    fight = play_turn(staged("@......g", hero={"knows": ["charge"]}), ai)
    assert (fight.square("hero"), struck(fight)) == ((6, 0), ["g"])


@every_ai
def test_it_uses_a_readied_blow(ai):
    fight = staged("@...g", hero={"knows": ["ready"]})
    fight.do("ready")
    fight.do("end")
    fight.do("move", (1, 0))
    assert command_of(make_player(ai), fight.decision).action == "riposte"


@every_ai
def test_a_large_creature_takes_the_wide_way_round(ai):
    fight = staged(
        """
        @..#...g
        ........
        ...#....
        ........
        ........
    """,
        hero={"size": 2, "hp": 99},
    )
    assert play_out(fight, red=ai).winner == "red"


@every_ai
def test_it_hunts_down_an_enemy_it_has_never_seen(ai):
    fight = staged("""
        @..+...#...
        ...#...+...
        ####+#####+
        .....#.#...
        .#####.###.
        ...g#......
    """)
    assert play_out(fight, red=ai).winner == "red"


@every_ai
def test_it_makes_for_the_exit_when_that_wins(ai):
    teams = Team("red", objectives=(Objective(Goal.ESCAPE),)), Team("blue")
    fight = staged(">.......@g", teams=teams, g={"hp": 99})
    assert play_out(fight, red=ai).winner == "red"
    assert fight.battle.round <= 3


@every_ai
def test_it_holds_the_ground_that_it_is_to_hold(ai):
    teams = Team("red", objectives=(Objective(Goal.HOLD, rounds=3, squares=((0, 0),)),)), Team("blue")
    fight = staged("......@#g", teams=teams)
    assert play_out(fight, red=ai).winner == "red"


@pytest.mark.parametrize("ai", ["random", "greedy", "tactician", "search:60"])
def test_a_resumed_fight_goes_on_alike_and_asking_why_changes_nothing(ai):
    fight = staged(
        """
        @..=..g
        A.....h
    """,
        hero={"knows": ["blast", "charge", "ready"]},
        h={"range": 5},
        round_limit=6,
    )
    while not fight.battle.over:
        command = command_of(make_player(ai), fight.decision)
        assert choice_of(make_player(ai), restore(snapshot(fight.battle)).decision).command == command
        fight.apply(command)
    assert len(fight.happened(Chose)) > 8


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gredy", "did you mean 'greedy'"),
        ("tactician:rekless", "'reckless'"),
        ("search:0", "budget"),
        ("tactician:kil=2", "did you mean 'kill'"),
        ("tactician:kill=lots", "a number"),
        ("tactician:kill=nan", "from 0 to 100"),
        ("tactician:patience=0", "from 0.1"),
        ("tactician:kill=1,kill=2", "kill twice"),
        ("search:focus=2", "from 0 to 1,"),
        ("exec:ls", "no AI"),
    ],
)
def test_a_wrong_name_is_explained(name, cause):
    with pytest.raises(ArenaError, match=cause):
        make_player(name)


def test_weights_are_set_by_name_over_a_temper_or_a_budget():
    cautious, changed = make_player("tactician:cautious").temper, make_player("tactician:cautious, kill=2.5").temper
    assert changed == attrs.evolve(cautious, kill=2.5) != cautious
    search = make_player("search:budget=30,kill=0")
    assert (search.budget, search.tactician.temper.kill) == (30, 0)


@pytest.mark.parametrize("seed", range(5))
def test_an_imagined_battle_offers_every_move_of_the_real_one_though_an_enemy_hides_in_the_open(seed):
    battle = staged("@....g").battle
    battle.put("g", Hidden())
    look(battle)
    view = battle.view("red")
    assert not view.enemies
    assert set(imagine(view, seed).decision.reach) == set(view.known.reach("hero"))
