"""What a fight leaves behind, and what can be done about it."""

import attrs
import pytest

from arena.campaign import camp
from arena.campaign.fights import FOES, PARTY, after_fight, health_of, reserves, setup_of
from arena.campaign.record import record_of, record_text
from arena.engine.errors import ArenaError
from arena.engine.state.components import Fate, Outcome
from arena.engine.state.health import lay_down, retire, wound
from arena.engine.turns.start import start
from tests.campaign.sparring import Arrows, run_after
from tests.standin import Blasts

pytestmark = pytest.mark.usefixtures("world")


def fought(happening=lambda battle: None, winner=PARTY, run=None, help_taken=None):
    run = run or run_after()
    battle = start(setup_of(run), 1)
    happening(battle)
    battle.outcome = Outcome(winner, "")
    return after_fight(run, battle, help_taken or {})


def test_wounds_and_lasting_components_enter_the_next_arena_and_nothing_else_does():
    def happening(battle):
        wound(battle, "knight", 40, None)
        battle.put("knight", Arrows(4))
        battle.put("knight", Blasts(1))

    battle = start(setup_of(fought(happening)), 1)
    assert battle.health["knight"].hp == 30
    assert (battle.find("knight", Arrows), battle.find("knight", Blasts)) == (Arrows(4), None)
    assert battle.health["archer"].hp == 60


@pytest.mark.parametrize("fate", [Fate.FALLEN, Fate.DEAD, Fate.PLUNGED])
def test_the_dead_stay_dead_through_a_rest(fate):
    run = camp.rest(fought(lambda battle: retire(battle, "archer", fate)))
    assert [(hero.creature, hero.died) for hero in run.heroes] == [("knight", 0), ("archer", 1), ("cleric", 0)]
    assert "archer" not in [one.id for one in setup_of(run).recruits]


def test_one_who_was_only_down_or_a_captive_lives_and_learns_less():
    def happening(battle):
        wound(battle, "knight", 99, None)
        lay_down(battle, "knight", "dying")
        retire(battle, "archer", Fate.SURRENDERED)

    run = fought(happening)
    assert [hero.experience for hero in run.party] == [1, 1, 3]
    assert health_of(run, run.party[0]) == (16, 60)


@pytest.mark.parametrize(("winner", "verdict", "left"), [(FOES, "defeat", 0), (None, "draw", 3)])
def test_anything_but_a_victory_ends_the_run(winner, verdict, left):
    run = fought(winner=winner)
    assert (run.over, run.choosing, run.bouts[-1].verdict, len(run.party)) == (True, False, verdict, left)


def test_a_rest_closes_wounds_and_refills_what_was_spent():
    def happening(battle):
        wound(battle, "knight", 40, None)
        battle.put("knight", Arrows(4))

    tired = fought(happening)
    rested = camp.rest(tired)
    assert [reserves(run)["knight"][0].value for run in (tired, rested)] == [5, 9]
    assert health_of(rested, rested.party[0]) == (60, 60)


def test_only_one_choice_is_made_between_two_fights():
    run = camp.rest(run_after(3, experience=9))
    for second in (camp.rest, lambda run: camp.recruit(run, camp.candidates(run)[0])):
        with pytest.raises(ArenaError, match="nothing to choose"):
            second(run)
    with pytest.raises(ArenaError, match="nothing to choose"):
        camp.Upgrades(run, "training").take("Grit").finished()


def test_each_hero_takes_one_of_two_pieces_of_gear_and_keeps_its_wounds():
    outfitting, taken = camp.Upgrades(run_after(1, wounds=10), "gear"), []
    while outfitting.hero:
        first, _ = outfitting.offered(outfitting.hero)
        taken.append(first)
        outfitting = outfitting.take(first.name)
    run = outfitting.finished()
    assert [hero.gear for hero in run.party] == [(gain.name,) for gain in taken]
    assert health_of(run, run.party[0]) == (taken[0].sheet.hp - 10, taken[0].sheet.hp)
    assert not run.choosing


def test_lessons_grow_dearer_and_unspent_experience_is_kept():
    run = run_after(1, experience=11)
    assert camp.lessons_due(run.party[0]) == 2
    outfitting = camp.Upgrades(run, "training").take("Grit").take("Grit")
    assert outfitting.hero is None
    knight = outfitting.finished().party[0]
    assert (knight.experience, knight.lessons, knight.sheet["hp"]) == (1, ("Grit", "Grit"), 66)


def test_what_cannot_be_chosen_says_why():
    assert "experience" in camp.why_not(run_after(1), "training")
    assert "only 3 heroes" in camp.why_not(run_after(1), "recruit")
    assert "no gear" in camp.why_not(run_after(1, "wrestling"), "gear")
    with pytest.raises(ArenaError, match="not on offer"):
        camp.Upgrades(run_after(1), "gear").take("Grit")


def test_a_death_makes_room_for_a_recruit_who_is_never_the_dead():
    run = run_after(1, died=1)
    assert all("knight" not in [one.creature for one in camp.candidates(attrs.evolve(run, seed=n))] for n in range(20))
    newcomer = camp.candidates(run)[0]
    assert camp.recruit(run, newcomer).party[-1] == newcomer
    with pytest.raises(ArenaError, match="not here"):
        camp.recruit(run, run.heroes[0])


def test_the_record_states_the_enemys_strength_and_all_the_help_taken():
    run = camp.rest(fought(lambda battle: retire(battle, "archer", Fate.DEAD), help_taken={"hint": 2}))
    run = fought(winner=FOES, run=attrs.evolve(run, day="2031-02-03"), help_taken={"hint": 1, "auto": 4})
    assert record_text(run).splitlines() == [
        "Tabletop Arena gauntlet",
        "sparring, seed of 2031-02-03",
        "[#X........] 1/10 in 2 rounds",
        "Fell in arena 2: orc, 2 wolf",
        "  Kestrel the knight: died in arena 2",
        "  Alder the archer: died in arena 1",
        "  Corin the cleric: died in arena 2",
        "Chose: rest",
        "Enemy: greedy",
        "Help taken: hint x3, auto x4",
    ]
    entry = record_of(run)
    assert (entry.cleared, entry.daily, entry.strength, entry.help) == (1, True, "greedy", {"hint": 3, "auto": 4})
    assert not record_of(attrs.evolve(run, attempt=2)).daily
