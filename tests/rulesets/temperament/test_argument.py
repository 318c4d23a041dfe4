import pytest

from arena.engine.actions.forecast import Deny, Remove
from arena.engine.state.components import Fate, Health, Out
from tests.rulesets.temperament.sheets import A, B, fight_on, sheet, totals

ORATOR = sheet(ideological_attack=1)


@pytest.mark.rule("TE-13")
def test_an_ideological_argument_adds_emotivity():
    fight = fight_on("@g", hero=sheet(**A), g=sheet(**B))
    expected = A["emotivity"] + A["ideological_attack"], B["emotivity"] + B["ideological_defence"]
    assert totals(fight, "argue", "ideological") == expected


@pytest.mark.rule("TE-14")
def test_an_intellectual_argument_adds_non_emotivity():
    fight = fight_on("@g", hero=sheet(**B), g=sheet(**A))
    expected = B["non_emotivity"] + B["intellectual_attack"], A["non_emotivity"] + A["intellectual_defence"]
    assert totals(fight, "argue", "intellectual") == expected


@pytest.mark.rule("TE-15")
def test_the_listener_answers_on_the_other_ground_at_3_less_if_that_is_better():
    scholar = sheet(emotivity=1, ideological_defence=2, non_emotivity=4, intellectual_defence=5)
    zealot = sheet(emotivity=6, ideological_defence=2, non_emotivity=1)
    assert totals(fight_on("@g", g=scholar), "argue", "ideological")[1] == 4 + 5 - 3
    assert totals(fight_on("@g", g=zealot), "argue", "intellectual")[1] == 6 + 2 - 3


@pytest.mark.rule("TE-13", "TE-16")
def test_a_listener_holds_on_a_tie_and_hears_each_speaker_once():
    fight = fight_on("@g", hero=ORATOR, g=sheet(emotivity=1))
    assert fight.offer("argue", "ideological").forecast("g").effects == ()
    fight.do("argue", "g", variant="ideological", dice=[])
    assert fight.log[-1] == "hero argues with g: ideological 1 against 1, in vain."
    assert fight.offer("direct").blocked == "already acted"
    fight.do("end")
    assert fight.actor == "g"
    fight.skip_to("hero")
    assert fight.offer("argue", "intellectual").blocked == "nobody within vision will hear you"


@pytest.mark.rule("TE-16")
def test_a_healthy_listener_loses_one_turn_once_in_a_fight():
    fight = fight_on("@gA", hero=ORATOR, A=ORATOR)
    fight.battle.health["g"] = Health(11, 20)
    fight.battle.advance()
    assert Deny("g", 1, 1.0, "falters") in fight.offer("argue", "ideological").forecast("g").effects
    fight.do("argue", "g", variant="ideological")
    fight.do("end")
    assert fight.actor == "A"
    assert fight.offer("argue", "ideological").forecast("g").effects == ()
    fight.do("argue", "g", variant="ideological")
    fight.do("end")
    fight.do("end")
    assert fight.actor == "g"


@pytest.mark.rule("TE-16")
def test_a_listener_at_half_health_surrenders():
    fight = fight_on("@g", hero=ORATOR)
    fight.battle.health["g"] = Health(10, 20)
    fight.battle.advance()
    assert fight.offer("argue", "ideological").forecast("g").effects == (Remove("g", 1.0, "surrenders"),)
    fight.do("argue", "g", variant="ideological")
    assert (fight.battle.find("g", Out).fate, fight.battle.outcome.winner) == (Fate.SURRENDERED, "red")


@pytest.mark.rule("TE-16")
def test_heroes_beasts_and_those_beyond_vision_do_not_listen():
    fight = fight_on("@hb..gg", h=sheet(hero=True), b=sheet(beast=True))
    assert fight.offer("argue").slot().options == ("g1",)
    fight.skip_to("b")
    assert fight.decision.offer("argue") is None
