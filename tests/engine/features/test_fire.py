import pytest

from arena.engine.actions.forecast import Alter, Endanger
from arena.engine.features.fire import catching
from arena.engine.features.registry import ground_dangers
from arena.engine.state.components import Fate, Out, Prop, PropKind
from arena.engine.state.picture import picture_of
from arena.engine.state.setup import Placed
from arena.engine.turns.undo import reversible
from tests.engine.staging import effects, ground, hurt_by, staged

pytestmark = pytest.mark.rule("GR-8")


def test_fire_spreads_one_square_a_round_and_burns_out_after_two():
    fight = staged('@"""""..g')
    fight.do("ignite", (1, 0))
    seen = [ground(fight)]
    for _ in range(3):
        fight.skip_to("hero")
        seen.append(ground(fight))
    assert seen == ['.&""""...', '.&&"""...', '..&&""...', '...&&"...']


def test_fire_does_not_spread_diagonally_or_over_shallows():
    fight = staged("""
        @"~"g
        .."..
    """)
    fight.do("ignite", (1, 0))
    fight.skip_to("hero")
    assert ground(fight) == '.&~".\n.."..'


@pytest.mark.parametrize(("fuel", "left"), zip('"%;-$+/', "...:...", strict=True))
def test_each_fuel_catches_from_beside_and_leaves_its_remains(fuel, left):
    fight = staged(f'@"{fuel}.g')
    fight.do("ignite", (1, 0))
    assert list(fight.battle.grid.squares(catching(fight.battle))) == [(2, 0)]
    fight.skip_to("hero")
    assert ground(fight) == ".&&.."
    fight.skip_to("hero")
    fight.skip_to("hero")
    assert ground(fight) == f"..{left}.."


def test_a_pool_of_oil_burns_all_at_once_as_forecast():
    fight = staged("@;;;.;g")
    assert effects(fight.offer("ignite").forecast((1, 0)), Alter) == [Alter("fire", ((1, 0), (2, 0), (3, 0)))]
    fight.do("ignite", (1, 0))
    assert ground(fight) == ".&&&.;."


def test_fire_melts_ice():
    fight = staged("@__g")
    fight.do("ignite", (1, 0))
    assert ground(fight) == ".~_."


def test_a_web_burns_away():
    web = Placed("web", Prop(PropKind.ZONE, "web", "#", ((1, 0), (2, 0)), burns=True))
    fight = staged("@..g", props=(web,), ground_acts=True)
    fight.do("ignite", (1, 0))
    assert fight.battle.all(Prop)["web"].squares == ((2, 0),)
    fight.skip_to("hero")
    assert "web" not in fight.battle.all(Prop)


def test_a_path_shows_the_fire_that_it_crosses_which_burns_once_a_turn():
    fight = staged("@;;;...g", hero={"hp": 20})
    fight.do("ignite", (1, 0))
    (risk,) = fight.offer("move").forecast((3, 0)).risks
    fight.do("move", (3, 0))
    fight.do("end")
    assert (risk.label, risk.damage) == ("crosses fire", 4)
    assert fight.hp("hero") == 16


def test_ending_a_turn_in_fire_burns():
    fight = staged('@".g')
    fight.do("move", (1, 0))
    fight.skip_to("g")
    assert effects(fight.offer("ignite").forecast((1, 0)), Endanger)[0].target == "hero"
    fight.do("ignite", (1, 0))
    fight.skip_to("hero")
    assert not hurt_by(fight, "the flames")
    fight.do("end")
    assert hurt_by(fight, "the flames") == ["hero"]


def test_a_path_goes_round_fire_where_it_can():
    fight = staged("""
        @"..g
        .....
    """)
    fight.do("ignite", (1, 0))
    assert fight.offer("move").forecast((2, 0)).path == ((1, 1), (2, 0))


def test_a_step_through_fire_cannot_be_taken_back():
    fight = staged('@"..g')
    fight.do("ignite", (1, 0))
    before, command = fight.battle.clone(), fight.offer("move").command((2, 0))
    fight.apply(command)
    assert not reversible(before, fight.battle, command)


def test_burnt_planks_drop_whoever_is_on_them_after_a_warning():
    fight = staged("@.-g", order=("g",), g={"hp": 50})
    fight.do("move", (2, 0))
    fight.skip_to("hero")
    fight.do("ignite", (2, 0))
    fight.skip_to("g")
    assert "burning planks" in [danger.label for danger in ground_dangers(fight.decision.view.known)]
    fight.do("end")
    fight.do("end")
    assert fight.battle.find("g", Out).fate is Fate.PLUNGED


def test_a_brazier_pushed_over_lights_the_square_beyond():
    fight = staged("@*..g")
    fight.do("push_object", (1, 0))
    assert ground(fight) == "..&.."


def test_a_side_does_not_know_of_a_fire_that_it_cannot_see():
    fight = staged('@"#.g')
    fight.do("ignite", (1, 0))
    assert not fight.battle.view("blue").known.all(Prop)
    assert not picture_of(fight.battle).through("blue").props
    assert fight.battle.view("red").known.all(Prop)


def test_where_the_ground_does_not_act_nothing_is_added():
    assert [offer.action for offer in staged("@%+g").decision.offers] == ["attack", "move", "end"]


@pytest.mark.rule("GR-9")
def test_burning_undergrowth_blocks_sight_for_two_rounds_but_not_from_the_next_square():
    fight = staged("@.%.g", ground_acts=True)
    fight.do("ignite", (2, 0))
    view = fight.decision.view
    assert not view.enemies
    assert view.sees((1, 0), (2, 0))
    assert not view.sees((0, 0), (2, 0))
    fight.skip_to("hero")
    assert not fight.decision.view.enemies
    fight.skip_to("hero")
    assert fight.decision.view.enemies
