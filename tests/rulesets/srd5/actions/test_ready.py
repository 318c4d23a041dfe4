import json

import pytest

from arena.engine.dice.rolling import SeededDice
from arena.engine.serial.snapshot import restore, snapshot
from tests.rulesets.srd5.table import BOW, MISS, caster, conditions, end, fight, gauges, sheet, tags


def readied(drawing, *picks, **keys):
    scene = fight(drawing, **keys)
    scene.do("ready", *picks)
    end(scene)
    return scene


@pytest.mark.rule("S5-15")
def test_a_readied_attack_is_one_attack_when_an_enemy_comes_into_reach():
    scene = readied("@...g", "sword", "reach", hero=sheet(features=["extra attack"]))
    scene.do("move", (1, 0))
    assert scene.decision.prompt == "g comes into reach; hero is ready."
    scene.do("attack", "g", dice=[15, 4])
    assert (scene.hp("g"), scene.actor, gauges(scene, "hero")["reaction"]) == (44, "g", 0)
    end(scene)
    assert gauges(scene, "hero")["reaction"] == 1


@pytest.mark.rule("S5-15")
def test_a_trigger_can_be_let_pass_and_what_is_readied_lapses_at_the_next_turn():
    scene = readied("@g\n.h", "sword", "attacks")
    scene.do("attack", "hero", dice=[MISS])
    scene.do("pass")
    end(scene)
    scene.do("attack", "hero", dice=[MISS])
    assert (scene.actor, list(scene.offer("attack").slot().options)) == ("hero", ["h", "g"])
    scene.skip_to("hero")
    end(scene)
    scene.do("attack", "hero", dice=[MISS])
    assert not scene.decision.reaction


@pytest.mark.rule("S5-15")
def test_an_enemy_coming_through_a_door_comes_into_view_and_one_in_view_already_does_not():
    scene = readied("@....+g\n...h.##", "bow", "view", order=["hero", "h"], hero=sheet(BOW))
    scene.do("move", (2, 1))
    end(scene)
    scene.do("move", (5, 0))
    assert scene.decision.prompt == "g comes into view; hero is ready."


@pytest.mark.rule("S5-15")
def test_a_readied_move_answers_an_enemy_entering_a_chosen_square():
    scene = readied("...@....g", "(move)", "square", (6, 0))
    scene.do("move", (4, 0))
    assert (scene.actor, scene.square("g")) == ("hero", (6, 0))
    scene.do("reposition", (0, 0))
    assert (scene.square("hero"), scene.square("g")) == ((0, 0), (4, 0))


def test_what_is_readied_is_kept_from_the_enemy():
    scene = readied("@...g", "sword", "reach")
    assert "Readied" not in json.dumps(snapshot(scene.decision.view.known))


@pytest.mark.rule("S5-16")
def test_a_readied_spell_is_paid_for_at_once_and_held_by_concentration():
    scene = readied("@.....g", "burning hands", "reach", hero=caster("burning hands", "healing word", slots=[1]))
    assert (gauges(scene, "hero")["1st"], "conc: readied spell" in tags(scene, "hero")) == (0, True)
    scene.do("move", (3, 0))
    scene.do("cast", (3, 0), dice=[2, 2, 2, MISS])
    assert (scene.hp("g"), tags(scene, "hero")) == (44, [])


@pytest.mark.rule("S5-16")
def test_only_a_one_action_spell_can_be_readied():
    scene = fight("@.g", hero=caster("fire bolt", "healing word", "shield"))
    assert list(scene.offer("ready").slot().options) == ["sword", "unarmed strike", "fire bolt", "(move)"]


@pytest.mark.rule("S5-16")
def test_a_readied_spell_is_lost_with_concentration():
    scene = readied("@g", "fire bolt", "attacks", hero=caster("fire bolt"))
    scene.do("attack", "hero", dice=[15, 1, 9])
    assert (scene.actor, tags(scene, "hero")) == ("g", [])


@pytest.mark.rule("S5-27")
def test_shield_is_offered_only_when_it_would_turn_the_blow_and_lasts_the_round():
    scene = fight("@g", order=["g"], hero=caster("shield", slots=[1]), g=sheet(features=["extra attack"]))
    scene.do("attack", "hero", dice=[16, 1])
    scene.do("attack", "hero", dice=[15])
    scene.do("cast", dice=[])
    assert (scene.hp("hero"), conditions(scene, "hero")) == (47, {"shielded"})
    end(scene)
    assert not conditions(scene, "hero")


@pytest.mark.rule("S5-27")
def test_shield_stops_every_magic_missile():
    scene = fight("@.g", hero=caster("magic missile", slots=[1]), g=caster("shield", slots=[1]))
    scene.do("cast", ("g",))
    scene.do("cast", dice=[])
    assert (scene.hp("g"), scene.actor) == (50, "hero")


@pytest.mark.rule("S5-22", "S5-27")
def test_a_step_provokes_an_attack_that_meets_a_shield_and_all_of_it_survives_a_save():
    scene = fight("g@...", hero=caster("shield", slots=[1]))
    scene.do("move", (4, 0))
    scene.do("opportunity_attack", dice=[12])
    scene.battle.dice = SeededDice(1)
    scene.battle = restore(json.loads(json.dumps(snapshot(scene.battle))))
    assert scene.decision.prompt == "g is about to hit hero with sword: 16 to hit."
    scene.do("cast")
    assert (scene.hp("hero"), scene.square("hero"), scene.actor) == (50, (4, 0), "hero")


@pytest.mark.rule("S5-27")
def test_uncanny_dodge_halves_one_hit():
    scene = fight("@g", order=["g"], hero=sheet(features=["uncanny dodge"]), g=sheet(features=["extra attack"]))
    scene.do("attack", "hero", dice=[15])
    scene.do("use", dice=[5])
    scene.do("attack", "hero", dice=[15, 5])
    assert scene.hp("hero") == 50 - 3 - 7


def test_a_parry_is_good_against_one_melee_attack():
    scene = fight("@g", order=["g"], hero=sheet(features=["parry"]), g=sheet(features=["extra attack"]))
    scene.do("attack", "hero", dice=[12])
    scene.do("use", dice=[])
    scene.do("attack", "hero", dice=[12, 1])
    assert scene.hp("hero") == 47
    shot = fight("@.g", order=["g"], hero=sheet(features=["parry"]), g=sheet(BOW))
    shot.do("attack", "hero", dice=[12, 1])
    assert shot.actor == "g"


def test_legendary_actions_come_after_others_turns_and_return_at_its_own():
    scene = fight("@gA", order=["hero", "A"], g=sheet(legendary_actions=3, legendary={"sword": 2}))
    end(scene)
    scene.do("attack", "A", dice=[MISS])
    end(scene)
    assert (scene.actor, scene.decision.reaction, gauges(scene, "g")["legendary"]) == ("g", False, 3)


@pytest.mark.rule("S5-15")
def test_an_attack_can_be_readied_for_a_door_that_is_still_closed():
    scene = fight("@+.g")
    scene.do("ready", "sword", "door", (1, 0))
    end(scene)
    scene.do("move", (1, 0))
    assert (scene.actor, scene.decision.reaction) == ("hero", True)
