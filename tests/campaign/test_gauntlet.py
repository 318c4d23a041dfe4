"""A run on disk. Each new `Gauntlet` on a new `Home` is the game started again."""

import json
import shutil
from itertools import count
from pathlib import Path

import attrs
import pytest

from arena.campaign import autoplay, progress
from arena.campaign.choices import options_of, take, travel
from arena.campaign.fights import PARTY, setup_of, starting_squares
from arena.campaign.gauntlet import Gauntlet
from arena.campaign.heroes import health_of
from arena.campaign.progress import progress_of
from arena.engine.errors import ArenaError
from arena.storage import PERSON, Home, Replay, journal, json_file
from tests.campaign.sparring import BOSS, CAMP, play_out, run_at


def restarted():
    return Gauntlet(Home.local())


@pytest.fixture
def gauntlet(world):
    gauntlet = restarted()
    gauntlet.begin(run_at())
    return gauntlet


def test_a_fight_left_midway_goes_on_from_the_same_decision(gauntlet):
    with gauntlet.enter() as fight:
        fight.apply(fight.decision.default)
    with restarted().enter() as again:
        assert (again.path, len(again.frames)) == (fight.path, 2)


def test_a_victory_is_in_the_run_before_anyone_has_closed_the_fight(gauntlet):
    with gauntlet.enter() as fight:
        fight.take_help("hint")
        play_out(fight)
        stored = restarted().run
    assert (stored.number, len(options_of(stored)), stored.help) == (2, 3, {"hint": 1})


def test_a_fight_that_was_finished_elsewhere_counts_and_a_change_of_players_is_stated(gauntlet):
    gauntlet.enter().close()
    with gauntlet.home.resume(gauntlet.home.latest_unfinished().path, {"foes": PERSON}) as fight:
        fight.concede("foes", "bribed")
    later = restarted()
    later.give_up()
    assert later.home.records.runs[0].cleared == 1
    assert "changed players" in later.home.records.runs[0].text


class Killed(BaseException):
    pass


def test_a_kill_before_any_write_leaves_a_run_that_ends_the_same_way(world, tmp_path, monkeypatch):
    def finish(home):
        gauntlet = Gauntlet(home)
        if gauntlet.run is None:
            gauntlet.begin(run_at(BOSS))
        while not gauntlet.run.over:
            while not gauntlet.run.encounter:
                gauntlet.advance(autoplay.step(gauntlet.run))
            with gauntlet.enter() as fight:
                fight.apply(fight.decision.default) if len(fight.frames) == 1 else None
                fight.concede("foes", "they ran")
        morgues = [path.read_text() for path in (home.folder / "morgue").glob("*.txt")]
        return home.records.runs, progress_of(home), morgues

    def mortal(write):
        def guarded(*arguments, **options):
            fuse[0] -= 1
            if fuse[0] < 0:
                raise Killed
            return write(*arguments, **options)

        return guarded

    expected, fuse = finish(Home(tmp_path / "calm")), [0]
    monkeypatch.setattr(json_file, "write_atomically", mortal(json_file.write_atomically))
    monkeypatch.setattr(progress, "write_atomically", mortal(progress.write_atomically))
    monkeypatch.setattr(journal.Journal, "_write", mortal(journal.Journal._write))
    monkeypatch.setattr(journal.Journal, "_claim", lambda _: None)  # A dead process holds no lock.
    for writes in count():
        folder, fuse[0] = tmp_path / str(writes), writes
        try:
            finish(Home(folder))
            break
        except Killed:
            fuse[0] = 1000
            assert finish(Home(folder)) == expected
            assert Home(folder).latest_unfinished() is None
    assert writes > 12
    assert (expected[0][0].cleared, expected[1].level, len(expected[2])) == (5, 2, 1)


def test_a_defeat_cannot_be_undone_by_deleting_its_save(gauntlet):
    with gauntlet.enter() as fight:
        fight.concede(PARTY, "routed")
    fight.path.unlink()
    later = restarted()
    assert (later.run.over, [run.cleared for run in later.home.records.runs]) == (True, [0])
    with pytest.raises(ArenaError, match="no fight is waiting"):
        later.enter()


def test_a_fight_going_badly_cannot_be_begun_again_by_deleting_its_save(gauntlet, tmp_path):
    with gauntlet.enter() as fight:
        fight.apply(fight.decision.default)
    kept = fight.path.rename(tmp_path / "kept")
    with pytest.raises(ArenaError, match="none is fought twice"):
        restarted().enter()
    kept.rename(fight.path)
    with restarted().enter() as again:
        assert len(again.frames) == 2


def test_winning_a_fight_that_was_taken_over_changes_no_run(gauntlet):
    gauntlet.enter().close()
    home = gauntlet.home
    with home.take_over(Replay.open(home.latest_unfinished().path), 0, {PARTY: PERSON}) as practice:
        play_out(practice)
    assert restarted().run.fights == []


def test_giving_up_ends_the_fight_and_a_second_attempt_is_marked(gauntlet):
    with gauntlet.enter() as fight:
        fight.take_help("auto")
    with pytest.raises(ArenaError, match="in progress"):
        gauntlet.begin(run_at())
    gauntlet.give_up()
    assert gauntlet.home.latest_unfinished() is None
    assert gauntlet.home.records.runs[0].help == {"auto": 1}
    gauntlet.begin(attrs.evolve(run_at(), id="another"))
    assert gauntlet.run.attempt == 2


def test_a_second_game_cannot_make_a_second_choice(world):
    restarted().begin(run_at(CAMP))
    one, other = restarted(), restarted()
    one.advance(take(one.run, options_of(one.run)[0]))
    with pytest.raises(ArenaError, match="moved on"):
        other.advance(take(other.run, options_of(other.run)[1]))
    assert other.run == one.run


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (lambda data: data.update(format=3), "newer version"),
        (lambda data: data.update(ruleset="chess"), "no ruleset 'chess'"),
        (lambda data: data.update(strength="exec:rm"), "no AI"),
        (lambda data: data.update(heroes=[]), "no heroes"),
        (lambda data: data["heroes"][0].update(sheet={"hp": -1}), "damaged"),
        (lambda data: data["heroes"][0].update(carried=[{"$": "os.system"}]), "not a known kind"),
        (lambda data: data["route"][5]["encounter"].update(enemies=["kraken"]), "kraken"),
        (lambda data: data["route"][3].update(event="picnic"), "picnic"),
        (lambda data: data["heroes"][0].update(relics=["Grail"]), "Grail"),
        (lambda data: data.update(visits=[{"stop": 99}]), "off its route"),
    ],
)
def test_a_run_that_cannot_be_played_is_reported_and_kept(gauntlet, damage, told):
    path = gauntlet.home.folder / "gauntlet.json"
    data = json.loads(path.read_text())
    damage(data)
    path.write_text(text := json.dumps(data))
    later = restarted()
    assert later.run is None
    assert told in later.problem
    with pytest.raises(ArenaError):
        later.begin(run_at())
    later.set_aside()
    later.begin(run_at())
    assert [one.read_text() for one in path.parent.glob("gauntlet-unreadable-*")] == [text]


def test_the_party_begins_where_it_was_placed_and_only_in_its_own_ground(gauntlet):
    usual, zone = starting_squares(gauntlet.run)
    for places in ({"knight": (14, 5)}, {"knight": usual["archer"]}, {"leader": zone[-1]}):
        with pytest.raises(ArenaError, match="square of its own"):
            gauntlet.enter(places)
    with gauntlet.enter({"knight": zone[-1]}) as fight:
        assert fight.frames[0].picture.figures["knight"].square == zone[-1] != usual["knight"]


RULESETS = ["dragoncry", "srd5", "stride", "temperament", "ubiquity"]


def stored_run(version, ruleset, folder):
    """These files must open for good, so they are never made again."""
    shutil.copy(Path(__file__).with_name(version) / f"{ruleset}.json", folder / "gauntlet.json")
    return Gauntlet(Home(folder))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_run_as_the_first_release_stored_it_goes_on_by_one_path(ruleset, tmp_path):
    gauntlet = stored_run("format1", ruleset, tmp_path)
    run = gauntlet.run
    assert (run.ruleset, run.number, run.help) == (ruleset, 4, {"hint": 1})
    assert [pick for visit in run.visits for pick in visit.picks] == ["Gear", "Training"]
    assert [(stop.kind, len(stop.leads_to)) for stop in run.route] == [("fight", 1), ("camp", 1)] * 9 + [("fight", 0)]
    assert health_of(ruleset, run.party[0])[1] - health_of(ruleset, run.party[0])[0] == 3
    run = travel(run, *run.ways)
    run = take(run, options_of(run)[-1])
    run = take(run, options_of(run)[0])
    gauntlet.advance(travel(run, *run.ways))
    veterans = [one for one in setup_of(gauntlet.run).recruits if one.id != run.party[-1].creature]
    assert any(one.carried for one in veterans) == (ruleset in ("dragoncry", "srd5"))
    with gauntlet.enter() as fight:
        assert sum(figure.team == PARTY for figure in fight.picture.figures.values()) == 4
        fight.apply(fight.decision.default)


def test_a_run_of_the_first_release_can_be_won(tmp_path):
    gauntlet = stored_run("format1", "stride", tmp_path)
    while not gauntlet.run.over:
        if gauntlet.run.encounter:
            with gauntlet.enter() as fight:
                fight.concede("foes", "they ran")
        else:
            gauntlet.advance(autoplay.step(gauntlet.run))
    assert (gauntlet.run.ending, len(gauntlet.run.fights)) == ("victory", 10)
    assert "Won the gauntlet!" in gauntlet.home.records.runs[0].text


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_run_of_format_2_goes_on(ruleset, tmp_path):
    gauntlet = stored_run("format2", ruleset, tmp_path)
    run = gauntlet.run
    assert (run.ruleset, run.stop.act, run.stop.kind, run.choices[0].shop) == (ruleset, 1, "trader", True)
    assert any(hero.relics for hero in run.party)
    while not run.encounter:
        run = autoplay.step(run)
    gauntlet.advance(run)
    with gauntlet.enter() as fight:
        fight.apply(fight.decision.default)
