from arena.engine.actions.slots import Command
from arena.lab.record import MatchRecorder
from arena.lab.simulation import SideTally
from arena.testing.stage import stage
from tests.standin import STANDIN


def test_a_record_counts_what_each_creature_did_and_what_is_left():
    fight = stage("@....Ag", STANDIN, hero={"knows": ["blast"]}, A={"hp": 20}, g={"hp": 5}, dice=[6, 4, 4, 6, 3, 3])
    recorder = MatchRecorder(fight.battle)
    recorder.note(fight.battle.apply(Command("move", picks=[(2, 0)])))
    recorder.note(fight.battle.apply(Command("blast", picks=[(6, 0)])))
    record = recorder.record(1, 0)
    hero, friend, goblin = record.creatures
    assert (record.winner, record.turns, hero.stats.steps, hero.stats.hits) == ("red", 1, 2, 2)
    assert (hero.stats.dealt, friend.stats.taken, goblin.stats.taken) == (6, 8, 6)

    red, blue = SideTally("one"), SideTally("other")
    red.add("red", record)
    blue.add("blue", record)
    assert (red.wins, red.anyone_down, red.health.value, red.resources) == (1, 0, 24 / 32, {"blasts": 0.5})
    assert (blue.lost, blue.anyone_down, blue.anyone_dead, blue.wiped, blue.health.value) == ([1], 1, 1, 1, 0)
