from datetime import date
from itertools import pairwise

import attrs
import pytest
import typer

from arena.campaign import camp
from arena.campaign.__main__ import measure
from arena.campaign.autoplay import choose, fight, play_run
from arena.campaign.config import config
from arena.campaign.fights import setup_of
from arena.campaign.gauntlet import Gauntlet
from arena.campaign.run import ArenaResult
from arena.campaign.start import new_run, seed_of
from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset, ruleset_names
from arena.engine.serial.codec import encode
from arena.scenario.generate.random_sides import might_of
from arena.scenario.model.creature import roster
from arena.storage import Home
from tests.campaign.sparring import Arrows, run_after


def test_one_seed_lays_out_one_run():
    first, second, other = (new_run("dragoncry", seed, "greedy") for seed in (5, 5, 6))
    assert first.id != second.id
    assert attrs.evolve(first, id=second.id) == second
    assert first.arenas != other.arenas


def test_the_seed_of_the_day_is_its_date():
    assert seed_of(date(2031, 2, 3)) == 20310203


@pytest.mark.parametrize("seed", range(5))
def test_ten_arenas_grow_harder_and_no_landscape_comes_twice_running(seed):
    arenas = new_run("dragoncry", seed, "greedy").arenas
    mights = [might_of(roster()[name] for name in arena.enemies) for arena in arenas]
    assert len(arenas) == 10
    assert all(earlier < later for earlier, later in zip(mights, mights[2:], strict=False))
    assert all(one.landscape != other.landscape for one, other in pairwise(arenas))


def test_every_hero_has_a_name_with_its_own_initial():
    names = config().names
    assert set(names) == {name for name, one in roster().items() if one.hero and not one.variant_of}
    assert len({name[0] for name in names.values()}) == len(names)


@pytest.mark.parametrize("party", [["knight"], ["knight", "knight", "archer"]])
def test_a_party_is_three_different_heroes(party):
    with pytest.raises(ArenaError, match="3 different heroes"):
        new_run("dragoncry", 1, "greedy", [roster()[name] for name in party])


def test_a_ruleset_without_the_roster_is_refused(world):
    del load_ruleset("wrestling").bestiary["troll"]
    with pytest.raises(ArenaError, match="wrestling lacks some"):
        new_run("wrestling", 1, "greedy")


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_under_every_ruleset_a_fight_and_every_improvement_survive_being_stored(ruleset):
    party = [roster()[name] for name in ("sorcerer", "cleric", "hunter")]
    run = fight(new_run(ruleset, 3, "random", party, scale=0.3), "greedy")
    assert run.choosing
    run = attrs.evolve(run, heroes=tuple(attrs.evolve(hero, experience=18) for hero in run.heroes))
    for kind in ("gear", "training"):
        outfitting = camp.Upgrades(attrs.evolve(run, bouts=(ArenaResult("victory"),)), kind)
        while outfitting.hero:
            offered = outfitting.offered(outfitting.hero)
            outfitting = outfitting.take(offered[len(outfitting.served) % len(offered)].name)
        run = outfitting.finished()
    Gauntlet(Home.local()).advance(run)

    assert Gauntlet(Home.local()).run == run
    assert [(len(hero.gear), len(hero.lessons)) for hero in run.party] == [(1, 3)] * 3
    assert len(setup_of(run).recruits) > 3


@pytest.mark.parametrize(
    ("victories", "hero", "boon"),
    [
        (1, {}, "gear"),
        (1, {"wounds": 45}, "rest"),
        (3, {}, "recruit"),
        (3, {"wounds": 45}, "rest"),
        (2, {"wounds": 33, "carried": (encode(Arrows(9)),)}, "rest"),
        (2, {"wounds": 33}, "gear"),
    ],
)
def test_the_policy_rests_when_hurt_and_otherwise_grows_stronger(world, victories, hero, boon):
    assert choose(run_after(victories, **hero)).bouts[-1].boon == boon


def test_the_policy_trains_once_everyone_can(world):
    run = run_after(2)
    run = attrs.evolve(run, heroes=tuple(attrs.evolve(hero, experience=4) for hero in run.heroes))
    assert [len(hero.lessons) for hero in choose(run).party] == [1, 1, 1]


def test_a_whole_run_is_played_even_where_there_is_nothing_to_gain(world):
    run = play_run("wrestling", 1, "greedy")
    assert run.cleared == 10
    assert {bout.boon for bout in run.bouts[:-1]} == {"rest", "recruit"}


def test_the_runner_reports_each_ruleset_and_refuses_an_unknown_one(world, capsys):
    measure(["sparring"], runs=1, ai="greedy")
    assert capsys.readouterr().out.splitlines()[1].split()[:4] == ["sparring", "1.00", "1/1", "100%"]
    with pytest.raises(typer.Exit) as stopped:
        measure(["sparing"])
    assert stopped.value.exit_code == 2
    assert "did you mean 'sparring'" in capsys.readouterr().err
