"""What a fight leaves behind."""

import attrs
import pytest

from arena.campaign.choices import options_of
from arena.campaign.fights import FOES, PARTY, setup_of
from arena.campaign.heroes import health_of
from arena.campaign.record import morgue_text, record_of, record_text
from arena.campaign.results import after_fight
from arena.engine.state.components import Fate, Outcome
from arena.engine.state.health import lay_down, retire, wound
from arena.engine.turns.start import start
from tests.campaign.sparring import BOSS, ELITE, Arrows, run_at
from tests.standin import Blasts

pytestmark = pytest.mark.usefixtures("world")


def fought(run, happening=lambda battle: None, winner=PARTY, help_taken=None):
    battle = start(setup_of(run), 1)
    happening(battle)
    battle.outcome = Outcome(winner, "")
    return after_fight(run, battle, [battle.news], help_taken or {})


def worn(battle):
    wound(battle, "knight", 40, None)
    battle.put("knight", Arrows(4))
    battle.put("knight", Blasts(1))


def archer_falls(battle):
    retire(battle, "archer", Fate.FALLEN)


def test_most_wounds_and_lasting_components_enter_the_next_fight_and_nothing_else_does():
    battle = start(setup_of(fought(run_at(), worn), ELITE), 1)
    assert (battle.health["knight"].hp, battle.health["archer"].hp) == (34, 60)
    assert (battle.find("knight", Arrows), battle.find("knight", Blasts)) == (Arrows(4), None)


@pytest.mark.parametrize("fate", [Fate.FALLEN, Fate.DEAD, Fate.PLUNGED, Fate.KNOCKED_OUT, None])
def test_a_first_fall_maims_and_a_second_kills(fate):
    def falls(battle):
        retire(battle, "knight", fate) if fate else lay_down(battle, "knight", "dying")

    once, twice = fought(run_at(), falls), fought(run_at(maimed=True), falls)
    assert (once.party[0].maimed, health_of("sparring", once.party[0])) == (True, (22, 60))
    assert [(hero.creature, hero.died) for hero in twice.heroes] == [("knight", 1), ("archer", 0), ("cleric", 0)]
    assert "knight" not in [one.id for one in setup_of(twice, ELITE).recruits]


def test_a_hero_who_got_away_has_not_fallen():
    assert not fought(run_at(), lambda battle: retire(battle, "knight", Fate.ESCAPED)).party[0].maimed


def test_at_the_last_level_a_first_fall_kills():
    assert [fought(run_at(level=level), archer_falls).heroes[1].died for level in (9, 10)] == [0, 1]


@pytest.mark.parametrize(("winner", "ending", "left"), [(FOES, "defeat", 0), (None, "draw", 3)])
def test_anything_but_a_victory_ends_the_run(winner, ending, left):
    run = fought(run_at(), winner=winner)
    assert (run.ending, run.choices, run.ways, len(run.party)) == (ending, (), (), left)


def test_an_elite_pays_more_and_offers_relics_and_a_second_goal_adds_its_prize():
    missed, met = fought(run_at(ELITE)), fought(run_at(ELITE), lambda battle: battle.erase("idol"))
    assert (fought(run_at()).gold, missed.gold) == (15, 30)
    assert [bool(option.relic) for option in options_of(missed)] == [True] * 3
    assert [(run.visits[-1].bonus, run.prizes) for run in (missed, met)] == [
        (False, ("growth",)),
        (True, ("growth", "growth")),
    ]


def test_the_party_rests_after_a_boss():
    run = fought(run_at(BOSS), lambda battle: (worn(battle), archer_falls(battle)))
    assert [(hero.wounds, hero.carried, hero.maimed) for hero in run.party] == [(0, (), False)] * 3


def test_the_record_states_the_enemys_strength_and_all_the_help_taken():
    run = attrs.evolve(run_at(ELITE), day="2031-02-03", help={"hint": 2})
    run = fought(run, winner=FOES, help_taken={"hint": 1, "auto": 4})
    assert record_text(run).splitlines() == [
        "Tabletop Arena gauntlet",
        "sparring, level 1, seed of 2031-02-03",
        "[fcX..] 2/5 in 5 rounds",
        "Fell in act 1, the goblin wood",
        "  Kestrel the knight: died in fight 2",
        "  Alder the archer: died in fight 2",
        "  Corin the cleric: died in fight 2",
        "Enemy: greedy",
        "Help taken: hint x3, auto x4",
    ]
    entry = record_of(run)
    assert (entry.cleared, entry.daily, entry.strength, entry.help) == (2, True, "greedy", {"hint": 3, "auto": 4})
    assert not record_of(attrs.evolve(run, attempt=2)).daily


def test_the_morgue_has_the_route_the_builds_and_the_last_rounds():
    morgue = morgue_text(fought(run_at(ELITE, relics=("Anvil",), lessons=("Grit", "Grit")), archer_falls, FOES))
    assert "1.3 elite: The old pack at a hayfield (dire-wolf, wolf), defeat in round 1." in morgue
    assert "Kestrel the knight: relics: Anvil; training: 2 Grit" in morgue
    assert morgue.endswith("The last rounds\n  Round 1\n  Alder falls.\n")
