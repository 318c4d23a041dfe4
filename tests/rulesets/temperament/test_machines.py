import pytest

from arena.ai.registry import make_player
from arena.engine.map.squares import EAST
from arena.engine.state.components import Prop, PropKind
from arena.engine.state.setup import Placed
from arena.rulesets.temperament.sheet import Machine
from tests.rulesets.temperament.sheets import HIT, fight_on, sheet, totals


def ballista(*square, **numbers):
    machine = Machine(**{"precision": 3, "attack": 12, "range": 20, **numbers})
    return Placed(f"ballista{square}", Prop(PropKind.FIXTURE, "ballista", "}", (square,)), machine)


@pytest.mark.rule("TE-3", "TE-8")
def test_a_machine_is_fired_from_beside_it_with_the_crews_traits():
    fight = fight_on("@......g", hero=sheet(non_emotivity=1, strength=5), g=sheet(shield=7), props=(ballista(2, 0),))
    assert fight.offer("machine").blocked == "you are not beside it"
    assert fight.decision.view.threat("hero", "g") == 0
    fight.step(EAST)
    assert totals(fight, "machine") == (9, 0, 12, 0)
    assert fight.offer("machine").forecast("g").origin == (2, 0)
    assert fight.decision.view.threat("hero", "g") == pytest.approx(12)
    fight.do("machine", "g", dice=[*HIT, 1, 1])
    assert fight.hp("g") == 8


def test_a_machine_is_named_by_its_square_only_if_there_is_another_of_its_name():
    assert fight_on("@...g", props=(ballista(1, 0),)).offer("machine").label == "Fire ballista"
    assert fight_on("@...g", props=(ballista(1, 0), ballista(3, 0))).offer("machine").label == "Fire ballista 1,0"


@pytest.mark.rule("TE-3")
def test_range_is_measured_from_the_machine():
    fight = fight_on("@.gggg", props=(ballista(1, 0, range=3, min_range=2),))
    assert fight.offer("machine").slot().options == ["g2", "g3"]


@pytest.mark.rule("TE-3", "TE-10")
def test_sight_and_cover_are_the_machines():
    assert totals(fight_on("..@..g", props=(ballista(1, 0),)), "machine")[1] == 0
    assert totals(fight_on(".@|..g", props=(ballista(0, 0),)), "machine")[1] == 2
    hidden_from_it = """
        @.....g
        .######
    """
    assert fight_on(hidden_from_it, props=(ballista(0, 1),)).offer("machine").blocked == "no enemy in its line of fire"


@pytest.mark.rule("TE-3")
def test_either_side_can_fire_a_machine_but_no_beast():
    fight = fight_on("@.g", hero=sheet(beast=True), props=(ballista(1, 0),))
    assert fight.decision.offer("machine") is None
    fight.skip_to("g")
    assert not fight.offer("machine").blocked


def test_two_machines_of_one_name_are_offered_apart():
    fight = fight_on(".@..g", props=(ballista(0, 0), ballista(2, 0, attack=5)))
    assert [totals(fight, "machine", f"ballista@{x},0")[2] for x in (0, 2)] == [12, 5]


@pytest.mark.parametrize("ai", ["greedy", "tactician"])
def test_an_ai_walks_to_a_machine_and_fires_it(ai):
    drawing = """
        ........:......
        @.......:.....g
    """
    fight, player = fight_on(drawing, props=(ballista(3, 0),)), make_player(ai)
    while not fight.battle.over and fight.actor == "hero":
        fight.apply(player.choose(fight.decision.view, fight.decision))
    assert any(line.startswith("hero fires the ballista at g") for line in fight.log)
