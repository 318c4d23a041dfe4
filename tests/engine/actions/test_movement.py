import pytest

from arena.engine.actions.movement import shove
from arena.engine.actions.slots import Command
from arena.engine.errors import IllegalCommand
from arena.engine.map.squares import EAST, SOUTH_EAST, gap
from arena.engine.state.components import Fate, Hidden, Out, Prop, PropKind
from arena.engine.state.events import Spotted
from arena.engine.state.health import lay_down, raise_up
from arena.engine.state.knowledge import look
from arena.engine.state.setup import Placed
from arena.engine.turns.undo import reversible
from tests.engine.staging import staged


@pytest.mark.rule("GR-1")
def test_a_diagonal_step_costs_one_and_passes_corners():
    fight = staged("""
        @#..
        #..g
    """)
    fight.step(SOUTH_EAST)
    assert (fight.square("hero"), fight.battle.turn.spent) == ((1, 1), 1)


@pytest.mark.rule("GR-1")
def test_a_large_creature_is_placed_by_its_top_left_and_measured_from_its_edge():
    fight = staged(
        """
        g....
        ....@
    """,
        g={"size": 2},
    )
    assert set(fight.battle.body("g")) == {(0, 0), (1, 0), (0, 1), (1, 1)}
    assert fight.battle.distance("g", "hero") == gap((4, 1), 1, (0, 0), 2) == 3


def test_a_large_creature_does_not_fit_through_a_narrow_gap():
    fight = staged(
        """
        @..#....
        ........
        ...#...g
    """,
        hero={"size": 2, "speed": 9},
    )
    assert max(x for x, _ in fight.decision.reach) == 1


@pytest.mark.rule("GR-2")
def test_allies_are_passed_through_but_not_stopped_on_and_enemies_block():
    fight = staged("@A.g.")
    assert fight.decision.reach == {(2, 0): 2}


def test_someone_who_is_down_blocks_no_one_and_rises_beside_whoever_stands_there():
    fight = staged("@A..g")
    lay_down(fight.battle, "A", "dying")
    fight.battle.advance()
    fight.step(EAST)
    raise_up(fight.battle, "A")
    assert (fight.square("hero"), fight.square("A")) == ((1, 0), (0, 0))


@pytest.mark.rule("GR-6")
@pytest.mark.parametrize(
    ("glyph", "cost"), [*zip(".+/^>%~", [1, 1, 1, 1, 1, 2, 2], strict=True), *((g, None) for g in "#=|:0")]
)
def test_each_terrain_has_its_cost(glyph, cost):
    assert staged(f"@{glyph}.g").decision.reach.get((1, 0)) == cost


def test_a_door_opens_when_stepped_into_and_the_walk_stops_at_what_it_shows():
    fight = staged("@.+...g")
    fight.do("move", (4, 0))
    assert fight.square("hero") == (2, 0)
    assert fight.battle.grid.rows == ("../....",)
    assert fight.happened(Spotted) == [Spotted("hero", "g")]


def test_a_walk_ends_against_a_hidden_enemy_and_finds_it():
    fight = staged("@A.g.")
    fight.battle.put("g", Hidden())
    look(fight.battle)
    fight.battle.advance()
    fight.do("move", (4, 0))
    assert fight.square("hero") == (2, 0)
    assert [enemy.id for enemy in fight.decision.view.enemies] == ["g"]


def test_a_walk_stopped_on_an_ally_falls_back_to_a_free_square():
    fight = staged("@.Ag.")
    fight.battle.put("g", Hidden())
    look(fight.battle)
    fight.battle.advance()
    fight.do("move", (4, 0))
    assert fight.square("hero") == (1, 0)


@pytest.mark.rule("GR-6")
def test_a_rockfall_is_unseen_until_it_falls_and_falls_once():
    fight = staged("@^..g")
    assert not fight.decision.view.known.all(Prop)
    fight.do("move", (3, 0))
    assert (fight.square("hero"), fight.hp("hero")) == ((1, 0), 9)
    assert not fight.battle.all(Prop)


def test_a_path_goes_round_a_trap_that_the_side_has_found():
    trap = Placed("t", Prop(PropKind.TRAP, "rockfall", "^", ((1, 0),), found_by=("red",)))
    fight = staged(
        """
        @...g
        .....
    """,
        props=(trap,),
    )
    assert fight.offer("move").forecast((2, 0)).path == ((1, 1), (2, 0))
    assert fight.offer("move").forecast((1, 0)).risks


@pytest.mark.rule("GR-6")
def test_a_shove_stops_at_a_wall_and_ends_in_a_chasm():
    fight = staged("""
        @g.#
        .h.:
    """)
    assert shove(fight.battle, "g", EAST, 5, "hero").path == ((2, 0),)
    shove(fight.battle, "h", EAST, 2, "hero")
    assert fight.battle.get("h", Out).fate is Fate.PLUNGED


@pytest.mark.rule("GR-7")
def test_whoever_flees_by_an_exit_is_out_of_the_fight():
    fight = staged("@>.g")
    with pytest.raises(IllegalCommand, match="not on an exit"):
        fight.do("leave")
    fight.step(EAST)
    fight.do("leave")
    assert (fight.battle.get("hero", Out).fate, fight.battle.outcome.winner) == (Fate.FLED, "blue")


@pytest.mark.parametrize(("drawing", "undoable"), [("@...g", True), ("@+..g", False), ("@^..g", False)])
def test_only_a_move_that_reveals_nothing_can_be_taken_back(drawing, undoable):
    battle = staged(drawing).battle
    before, command = battle.clone(), Command("move", picks=((1, 0),))
    battle.apply(command)
    assert reversible(before, battle, command) is undoable
