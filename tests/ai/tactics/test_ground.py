"""The AIs on ground that acts, knowing it only from forecasts."""

import attrs
import pytest

from arena.ai.player import command_of
from arena.ai.registry import make_player
from arena.ai.tactics.square_scores import SquareScorer
from arena.ai.tactics.temper import tempers
from arena.ai.tactics.values import Values
from arena.engine.features.fields import add_field
from arena.engine.features.relics.effects import ExtraStep
from arena.engine.features.warned_attacks import mark
from arena.engine.state.components import Fate, Out, Prop, PropKind
from arena.engine.state.events import Attacked, Chose
from arena.engine.state.hazard import Hazard
from arena.engine.state.terms import Goal, Objective, Team
from arena.engine.state.triggers import Strike, TerrainChange, Trigger, WarnedAttack, WarnedAttacks, When
from arena.engine.turns.start import start
from arena.testing.stage import setup_from
from tests.ai.playing import play_out, play_turn
from tests.engine.staging import caught_in, ground, hurt_by, staged
from tests.standin import STANDIN

thinkers = pytest.mark.parametrize("ai", ["tactician", "search:60"])
every_ai = pytest.mark.parametrize("ai", ["greedy", "tactician", "search:60"])
SLAM = Strike(Hazard("the slam", "heavy", avoidable=False))
ESCAPE = Team("red", objectives=(Objective(Goal.ESCAPE),)), Team("blue")


def taken(fight):
    return [event.action for event in fight.happened(Chose) if event.who == "hero" and event.action != "end"]


def alight(fight, *squares, until=9):
    add_field(fight.battle, PropKind.FIRE, fight.battle.grid.mask(squares), until)
    fight.battle.advance()
    return fight


@thinkers
def test_it_shoots_a_keg_beside_enemies(ai):
    fight = staged(
        """
        @......g
        ......!h
    """,
        hero={"range": 9},
    )
    assert sorted(caught_in(play_turn(fight, ai), "the blast")) == ["g", "h"]


@thinkers
def test_it_spares_a_keg_beside_a_friend(ai):
    fight = staged(
        """
        @......g
        .....A!h
    """,
        hero={"range": 9},
    )
    play_turn(fight, ai)
    assert "!" in ground(fight)
    assert fight.happened(Attacked)


@thinkers
def test_it_walks_into_range_of_a_keg_and_throws_a_brand_from_outside_the_blast(ai):
    fight = staged(
        """
        @......:.g
        .......:!h
    """
    )
    assert sorted(caught_in(play_turn(fight, ai), "the blast")) == ["g", "h"]


@thinkers
def test_it_leaves_a_marked_square_and_still_strikes(ai):
    fight = staged(".....\n.@g..\n.....", ground_acts=True)
    mark(fight.battle, fight.battle.grid.near[(0, 1), 1, 1], SLAM, clock="g")
    fight.battle.advance()
    assert play_turn(fight, ai).square("hero")[0] > 1
    assert fight.happened(Attacked)


@thinkers
def test_it_leaves_a_burning_square(ai):
    fight = play_turn(alight(staged("...\n.@g\n...", ground_acts=True), (1, 1)), ai)
    assert not hurt_by(fight, "the flames")
    assert fight.happened(Attacked)


@thinkers
def test_it_goes_round_a_fire(ai):
    fight = staged(
        """
        @..............g
        .#############..
        ................
    """,
        ground_acts=True,
        hero={"hp": 99},
    )
    assert play_out(alight(fight, (6, 0), (7, 0), until=50), red=ai).winner == "red"
    assert not hurt_by(fight, "the flames")


@thinkers
def test_it_gets_off_planks_that_are_about_to_give_way_though_it_must_cross_fire(ai):
    fight = staged("...-@-::g", hero={"range": 9})
    fight.battle.set_grid(fight.battle.grid.changed((4, 0), fight.battle.grid[3, 0]))
    assert play_turn(alight(fight, (3, 0), (4, 0), (5, 0), until=1), ai).square("hero")[0] < 3


@thinkers
def test_it_burns_a_bridge_under_a_foe(ai):
    fight = staged("@.------g", g={"hp": 30, "speed": 3})
    fight.battle.place("g", (4, 0))
    fight.battle.advance()
    assert "ignite" in taken(play_turn(fight, ai))
    assert ground(fight)[4] == "&"


@thinkers
def test_it_keeps_a_bridge_that_it_must_cross(ai):
    fight = staged("@.------g>", teams=ESCAPE, g={"hp": 30, "speed": 3})
    fight.battle.place("g", (4, 0))
    fight.battle.advance()
    assert "&" not in ground(play_turn(fight, ai))


@thinkers
def test_it_lights_the_oil_that_enemies_stand_in_from_its_far_end(ai):
    fight = staged("@::;;;;;;;;gh", g={"speed": 1}, h={"speed": 1})
    fight.battle.place("g", (8, 0))
    fight.battle.place("h", (9, 0))
    fight.battle.advance()
    assert ground(play_turn(fight, ai)) == ".::&&&&&&&&.."


@thinkers
def test_it_makes_a_warned_attack_where_it_catches_enemies_and_no_friend(ai):
    fight = staged("@...gh..iA", ground_acts=True, hero={"range": 9})
    fight.battle.put("hero", WarnedAttacks((WarnedAttack(SLAM),)))
    fight.battle.advance()
    (marked,) = [one for one in play_turn(fight, ai).battle.all(Prop).values() if one.kind is PropKind.MARK]
    assert {(4, 0), (5, 0)} <= set(marked.squares)
    assert (9, 0) not in marked.squares


@thinkers
def test_it_walks_round_an_enemy_to_shove_it_into_a_chasm(ai):
    fight = staged(
        """
        @....
        ..g..
        :::::
    """,
        ground_acts=True,
        g={"hp": 40},
    )
    fight.roll(*[6] * 9)
    assert play_turn(fight, ai).battle.get("g", Out).fate is Fate.PLUNGED


@every_ai
def test_it_breaks_the_crate_that_bars_its_way_to_an_enemy_it_has_never_seen(ai):
    assert play_out(staged("@.....$$..g", hero={"hp": 99}, round_limit=20), red=ai).winner == "red"


@every_ai
def test_it_breaks_its_way_to_the_exit(ai):
    assert play_out(staged("g#@...$..>", teams=ESCAPE, round_limit=5), red=ai).winner == "red"


@thinkers
def test_it_goes_round_a_crate_where_that_is_quicker(ai):
    fight = staged("g#@...$..>\n##........", teams=ESCAPE)
    assert play_out(fight, red=ai).winner == "red"
    assert "$" in ground(fight)


@every_ai
def test_it_walks_to_the_lever_of_the_gate_that_bars_its_way_and_to_no_other(ai):
    fight = staged(
        """
        .......@...|.g
        .#####.#######
        .#####...|....
    """,
        triggers=(Trigger(When(lever=(0, 2)), gate=((11, 0),)), Trigger(When(lever=(6, 2)), gate=((9, 2),))),
        hero={"hp": 99},
        round_limit=20,
    )
    assert play_out(fight, red=ai).winner == "red"
    assert taken(fight).count("pull") == 1


@every_ai
def test_it_opens_one_gate_to_get_at_the_lever_of_another(ai):
    levers = Trigger(When(lever=(5, 0)), gate=((4, 0),)), Trigger(When(lever=(2, 0)), gate=((11, 0),))
    fight = staged("g#..|...@..|.>", teams=ESCAPE, triggers=levers, round_limit=12)
    assert play_out(fight, red=ai).winner == "red"


@every_ai
def test_it_pulls_a_lever_that_lowers_a_bridge(ai):
    lever = Trigger(When(lever=(0, 0)), terrain=(TerrainChange(((8, 0),), "-"),))
    fight = staged(".....@..:.g", triggers=(lever,), hero={"hp": 99}, round_limit=20)
    assert play_out(fight, red=ai).winner == "red"


@thinkers
def test_it_walks_to_a_lever_that_drops_an_enemy_and_leaves_one_that_would_drop_a_friend(ai):
    lever = (Trigger(When(lever=(0, 0)), terrain=(TerrainChange(((6, 0),), ":"),)),)
    assert play_turn(staged("...@..g", triggers=lever), ai).battle.outcome.winner == "red"
    assert "pull" not in taken(play_turn(staged(".@....Ag", triggers=lever), ai))


def test_it_takes_a_free_step_only_to_a_better_square():
    def answer(fight):
        fight.battle.push(ExtraStep("hero", 2, "Bells"))
        fight.battle.advance()
        return command_of(make_player("tactician"), fight.decision).action

    drawing, archer = "..@..:.g", {"hero": {"range": 9}, "ground_acts": True}
    assert answer(staged(drawing, **archer)) == "pass"
    assert answer(alight(staged(drawing, **archer), (2, 0))) == "relic_step"


@every_ai
def test_it_spares_an_allied_team_as_it_does_its_own(ai):
    teams = Team("red"), Team("blue"), Team("green", allies=("red",))
    sheets = {"hero": {"knows": ["blast"], "speed": 0}, "A": {"speed": 0}, "g": {"speed": 0}}
    setup = setup_from("@...AgA", STANDIN, sheets, teams=teams, ground_acts=True)
    recruits = tuple(attrs.evolve(one, team="green") if one.id[0] == "A" else one for one in setup.recruits)
    battle = start(attrs.evolve(setup, recruits=recruits), 1)
    while battle.decision.actor != "hero":
        battle.apply(battle.decision.default)
    assert command_of(make_player(ai), battle.decision).action != "blast"


@pytest.mark.parametrize(("edge", "ledge"), [("....:", (3, 1)), (".._:.", (1, 1))])
def test_it_does_not_wait_where_it_could_be_shoved_into_a_chasm(edge, ledge):
    def cost(temper, square):
        fight = staged(f"@....\n{edge}\n.....\n.g...", ground_acts=True)
        scorer = SquareScorer(Values(fight.battle, "hero", tempers()[temper]))
        return sum(price for squares, price in scorer.ground_costs if squares & fight.battle.grid.mask([square]))

    assert cost("steady", ledge) > 0 == cost("steady", (0, 2)) == cost("reckless", ledge)
