import pytest

from arena.engine.actions.forecast import Alter, Remove, Shift
from arena.engine.dice.rolling import SeededDice
from arena.engine.rules.registry import ruleset_names
from arena.engine.state.components import Fate, Out, Prop, PropKind
from arena.engine.state.setup import Placed
from arena.testing.stage import stage
from tests.engine.staging import caught_in, effects, ground, hurt_by, staged

pytestmark = pytest.mark.rule("GR-10")
ARCHER = {"range": 9}


@pytest.mark.parametrize(("thing", "blows", "left"), [("$", 1, "."), ("+", 2, "."), ("-", 2, ":")])
def test_things_break_after_their_blows(thing, blows, left):
    fight = staged(f"@{thing}.g", ground_acts=True)
    for _ in range(blows):
        assert ground(fight) == f".{thing}.."
        fight.do("break", (1, 0))
        fight.skip_to("hero")
    assert ground(fight) == f".{left}.."


def test_a_prop_with_health_is_destroyed():
    idol = Placed("idol", Prop(PropKind.FIXTURE, "idol", "I", ((1, 0),), health=2))
    fight = staged("@..g", props=(idol,), ground_acts=True)
    fight.do("break", (1, 0))
    assert fight.battle.all(Prop)["idol"].health == 1
    fight.skip_to("hero")
    fight.do("break", (1, 0))
    assert "idol" not in fight.battle.all(Prop)


def test_an_area_breaks_a_crate_that_it_lies_against():
    fight = staged("@....$.g", hero={"knows": ["blast"]})
    assert Alter("break", ((5, 0),)) in fight.offer("blast").forecast((4, 0)).effects
    fight.do("blast", (4, 0))
    assert ground(fight) == "........"


def test_a_keg_blasts_throws_lights_and_sets_off_the_next_just_as_forecast():
    fight = staged(
        """
        @...!!a...
        ..b"......
        """,
        hero=ARCHER,
    )
    forecast = fight.offer("break").forecast((4, 0))
    fight.do("break", (4, 0))
    assert [harm.target for harm in forecast.harms] == caught_in(fight, "the blast") == ["a"]
    assert effects(forecast, Shift) == [Shift("a", (7, 0))]
    assert fight.square("a") == (7, 0)
    assert ground(fight) == "..........\n...&......"


@pytest.mark.rule("GR-9")
def test_a_blast_leaves_smoke():
    fight = staged("@...!...g", hero=ARCHER)
    fight.do("break", (4, 0))
    assert not fight.decision.view.enemies


def test_a_blast_throws_a_creature_into_a_chasm():
    fight = staged("@...!a:.b", hero=ARCHER)
    assert effects(fight.offer("break").forecast((4, 0)), Remove) == [Remove("a", 1.0, "into the chasm")]
    fight.do("break", (4, 0))
    assert fight.battle.find("a", Out).fate is Fate.PLUNGED


def test_fire_sets_off_the_keg_beside_it_as_the_round_ends():
    fight = staged('@.."!g...')
    fight.do("ignite", (3, 0))
    assert not caught_in(fight, "the blast")
    fight.skip_to("hero")
    assert caught_in(fight, "the blast") == ["g"]


@pytest.mark.parametrize(("drawing", "hurt"), [("@a#", ["a"]), ("@ab", ["a", "b"]), ("@a.", [])])
def test_a_collision_hurts_both(drawing, hurt):
    fight = staged(drawing, ground_acts=True)
    assert [harm.target for harm in fight.offer("shove").forecast("a").harms] == hurt
    fight.do("shove", "a", dice=[6])
    assert hurt_by(fight, "the collision") == hurt


def test_whoever_is_forced_onto_ice_slides_until_it_ends():
    fight = staged("@a___...")
    assert effects(fight.offer("shove").forecast("a"), Shift) == [Shift("a", (5, 0), 0.5)]
    fight.do("shove", "a", dice=[4])
    assert fight.square("a") == (5, 0)


def test_a_failed_shove_moves_nobody():
    fight = staged("@a___...")
    fight.do("shove", "a", dice=[3])
    assert fight.square("a") == (1, 0)


@pytest.mark.parametrize(("before", "after"), [("!..", ".!."), ("$_.", "._$"), ("$:.", ".:."), ('!".', ".!.")], ids=str)
def test_kegs_and_crates_are_pushed(before, after):
    fight = staged(f"@{before}#g")
    fight.do("push_object", (1, 0))
    assert ground(fight) == f".{after}#."


def test_what_a_crate_stood_on_comes_back():
    fight = staged("@$~.#g")
    fight.do("push_object", (1, 0))
    fight.do("move", (1, 0))
    fight.skip_to("hero")
    fight.do("push_object", (2, 0))
    assert ground(fight) == "..~$#."


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_under_every_ruleset_a_chain_does_what_it_forecasts(ruleset):
    fight = stage("@..!g!#\n.......", ruleset, hero="archer", g="orc")
    command, full = fight.offer("ignite").command((3, 0)), fight.hp("g")
    (harm,) = fight.offer("ignite").forecast((3, 0)).harms
    lost = felled = 0
    for seed in range(200):
        trial = fight.battle.clone()
        trial.dice = SeededDice(seed * 7919)
        trial.apply(command)
        lost += min(full, full - trial.health["g"].hp)
        felled += not trial.standing("g")
    assert lost / 200 == pytest.approx(harm.odds.mean_up_to(full), rel=0.12)
    assert felled / 200 == pytest.approx(harm.defeat, abs=0.1)


@pytest.mark.parametrize("ruleset", ruleset_names())
@pytest.mark.parametrize("hero", ["fighter", "archer", "goblin"])
def test_under_every_ruleset_anyone_can_shove_and_start_a_fire(ruleset, hero):
    fight = stage('"@g.', ruleset, hero=hero, g="goblin")
    assert not fight.offer("shove").blocked
    assert not fight.offer("ignite").blocked
