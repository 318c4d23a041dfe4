import attrs
import pytest

from arena.engine.actions.slots import Command
from arena.engine.errors import IllegalCommand
from arena.engine.map.squares import EAST
from arena.engine.serial.snapshot import restore, snapshot
from arena.engine.state.arrivals import summon
from arena.engine.state.components import Condition, Hidden
from arena.engine.state.conditions import afflict, condition
from arena.engine.state.events import Attacked
from arena.engine.state.knowledge import look
from arena.engine.state.objectives import describe
from arena.engine.state.terms import Goal, Objective, Team
from arena.engine.turns.loop import MOST_COMMANDS
from arena.engine.turns.start import start
from arena.testing.stage import Staged, setup_from
from tests.engine.staging import staged
from tests.standin import STANDIN


def aiming(*objectives):
    return Team("red", objectives=objectives), Team("blue")


def idle(fight):
    while not fight.battle.over:
        fight.apply(fight.decision.default)
    return fight.battle.outcome.winner, fight.battle.round


@pytest.mark.rule("GR-5")
def test_the_last_side_standing_wins():
    fight = staged("@g", g={"hp": 3})
    fight.do("attack", "g", dice=[6, 3])
    assert fight.battle.outcome.winner == "red"
    with pytest.raises(IllegalCommand, match="over"):
        fight.apply(Command("end"))


@pytest.mark.rule("GR-5")
def test_the_round_limit_is_a_draw():
    assert idle(staged("@.g")) == (None, 100)
    assert idle(staged("@.g", round_limit=3)) == (None, 3)


@pytest.mark.rule("GR-5")
def test_no_turn_goes_on_for_ever():
    fight = staged("@..g", hero={"speed": 1000})
    for step in range(MOST_COMMANDS):
        fight.do("move", ((step + 1) % 2, 0))
    assert fight.actor == "g"


@pytest.mark.rule("GR-7")
def test_tied_initiative_is_rolled_off():
    assert {staged("@.g", order=None, seed=seed).actor for seed in range(12)} == {"hero", "g"}
    assert {staged("@.g", order=None, seed=seed, g={"speed": 5}).actor for seed in range(12)} == {"g"}


@pytest.mark.rule("GR-7")
def test_only_enemies_can_be_aimed_at():
    assert list(staged("A@g").offer("attack").slot().options) == ["g"]


def test_surviving_wins_when_the_round_ends():
    assert idle(staged("@.g", teams=aiming(Objective(Goal.SURVIVE, rounds=4)))) == ("red", 4)


def test_ground_is_held_only_while_no_enemy_is_on_it():
    hold = Objective(Goal.HOLD, rounds=2, squares=((0, 0), (1, 0)))
    assert idle(staged("@.g", teams=aiming(hold))) == ("red", 2)
    assert idle(staged("@g.", teams=aiming(hold), round_limit=5)) == (None, 5)


def test_felling_the_named_enemy_wins_with_others_standing():
    fight = staged("h@g", g={"hp": 1}, teams=aiming(Objective(Goal.DEFEAT, units=("g",))))
    fight.do("attack", "g", dice=[6, 1])
    assert fight.battle.outcome.winner == "red"


@pytest.mark.parametrize("objective", [Objective(Goal.PROTECT, units=("A",)), Objective(Goal.ESCAPE, count=2)])
def test_losing_someone_who_is_needed_loses(objective):
    fight = staged("@Ag>", A={"hp": 1}, order=["g"], teams=aiming(objective))
    fight.do("attack", "A", dice=[6, 1])
    assert fight.battle.outcome.winner == "blue"


def test_the_last_one_out_wins_an_escape():
    fight = staged("@>.g", teams=aiming(Objective(Goal.ESCAPE)))
    fight.step(EAST)
    fight.do("leave")
    assert fight.battle.outcome.winner == "red"


def test_reinforcements_are_unknown_until_they_come_and_keep_their_side_in_the_fight():
    setup = setup_from("@g..h", STANDIN, {"hero": {"speed": 9}, "g": {"hp": 1}, "h": {}})
    late = attrs.evolve(setup.recruits[2], arrives=3)
    fight = Staged(start(attrs.evolve(setup, recruits=(*setup.recruits[:2], late)), 0))
    assert [one.id for one in fight.decision.view.creatures] == ["hero", "g"]
    assert not fight.decision.view.known.waiting
    fight.do("attack", "g", dice=[6, 1])
    fight.roll(1)
    fight.skip_to("h")
    assert (fight.battle.round, fight.square("h")) == (3, (4, 0))


def test_a_summoned_creature_stands_beside_its_summoner_and_takes_turns():
    fight = staged("@..g")
    who = summon(fight.battle, "hero", "imp", fight.battle.sheets["hero"])
    fight.skip_to(who)
    assert (fight.square(who), fight.decision.team) == ((1, 0), "red")


@pytest.mark.parametrize(("until", "during_next_turn"), [("start", False), ("end", True)])
def test_a_condition_lasts_to_the_start_or_end_of_the_next_turn(until, during_next_turn):
    fight = staged("@.g")
    afflict(fight.battle, "hero", Condition("wary", 1, until))
    fight.skip_to("g")
    assert condition(fight.battle, "hero", "wary")
    fight.skip_to("hero")
    assert bool(condition(fight.battle, "hero", "wary")) is during_next_turn
    fight.skip_to("g")
    assert not condition(fight.battle, "hero", "wary")


def test_a_fight_saved_inside_a_reaction_goes_on_with_the_interrupted_move():
    fight = staged(
        """
        .@...
        ...g.
        .....
    """,
        hero={"knows": ["ready"]},
    )
    fight.do("ready")
    fight.do("end")
    fight.do("move", (0, 1))
    assert fight.decision.reaction
    twin = Staged(restore(snapshot(fight.battle)))
    twin.do("riposte", dice=[6, 2])
    assert (twin.hp("g"), twin.square("g"), twin.actor) == (10, (0, 1), "g")


def test_a_third_side_is_told_of_an_attack_only_if_it_sees_both_parties():
    setup = setup_from("@.g.h", STANDIN, {"hero": {}, "g": {}, "h": {}}, teams=tuple(map(Team, "abc")))
    third = attrs.evolve(setup.recruits[2], team="c")
    battle = start(attrs.evolve(setup, recruits=(*setup.recruits[:2], third)), 0)
    blow = Attacked("hero", "g", "sword", (0, 0), True, 0.5)
    battle.emit(blow)
    battle.put("hero", Hidden())
    look(battle)
    battle.emit(blow)
    assert [entry.seen_by for entry in battle.news[-2:]] == [("a", "b", "c"), ("a", "b")]


def test_an_objective_lists_three_names_with_a_comma():
    fight = staged("@.ghi", teams=aiming(Objective(Goal.DEFEAT, units=("g", "h", "i"))))
    assert describe(fight.battle, "red") == ("Defeat g, h and i",)


def test_a_side_that_concedes_loses_or_among_three_just_leaves():
    battle = staged("@.g").battle
    battle.concede("red", "gave up")
    assert (battle.outcome.winner, battle.outcome.reason) == ("blue", "gave up")
    setup = setup_from("@.g.h", STANDIN, {"hero": {}, "g": {}, "h": {}}, teams=tuple(map(Team, "abc")))
    third = attrs.evolve(setup.recruits[2], team="c")
    battle = start(attrs.evolve(setup, recruits=(*setup.recruits[:2], third)), 0)
    battle.concede("a", "gave up")
    assert (battle.over, list(battle.squares)) == (False, ["g", "h"])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (Command("atack", picks=("g",)), "did you mean 'attack'"),
        (Command("attack"), "no creature was picked"),
        (Command("attack", picks=("hero",)), "not an option"),
        (Command("attack", picks=("g", "g")), "one pick too many"),
        (Command("move", picks=((1.0, 1.0),)), "not an option"),
        (Command("move", picks=({},)), "not an option"),
        ("end", "expected a Command"),
    ],
)
def test_an_illegal_command_names_its_fault(command, cause):
    with pytest.raises(IllegalCommand, match=cause):
        staged("@g\n..").apply(command)
