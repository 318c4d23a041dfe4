"""A run on disk. Each new `Gauntlet` on a new `Home` is the game started again."""

import json
import shutil
from itertools import count
from pathlib import Path

import attrs
import pytest

from arena.campaign import camp
from arena.campaign.fights import PARTY, health_of, setup_of
from arena.campaign.gauntlet import Gauntlet
from arena.engine.errors import ArenaError
from arena.storage import PERSON, Home, Replay, journal, json_file
from tests.campaign.sparring import play_out, run_after


def restarted():
    return Gauntlet(Home.local())


@pytest.fixture
def gauntlet(world):
    gauntlet = restarted()
    gauntlet.begin(run_after())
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
    assert (stored.cleared, stored.choosing, stored.help) == (1, True, {"hint": 1})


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
            gauntlet.begin(run_after(8))
        while not gauntlet.run.over:
            if gauntlet.run.choosing:
                gauntlet.advance(camp.rest(gauntlet.run))
            with gauntlet.enter() as fight:
                fight.apply(fight.decision.default) if len(fight.frames) == 1 else None
                fight.concede("foes", "they ran")
        return [attrs.evolve(run, day="") for run in home.records.runs]

    def mortal(write):
        def guarded(*arguments, **options):
            fuse[0] -= 1
            if fuse[0] < 0:
                raise Killed
            return write(*arguments, **options)

        return guarded

    expected, fuse = finish(Home(tmp_path / "calm")), [0]
    monkeypatch.setattr(json_file, "write_atomically", mortal(json_file.write_atomically))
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
    assert expected[0].cleared == 10


def test_a_defeat_cannot_be_undone_by_deleting_its_save(gauntlet):
    with gauntlet.enter() as fight:
        fight.concede(PARTY, "routed")
    fight.path.unlink()
    later = restarted()
    assert (later.run.over, [run.cleared for run in later.home.records.runs]) == (True, [0])
    with pytest.raises(ArenaError, match="no arena is waiting"):
        later.enter()


def test_a_fight_going_badly_cannot_be_begun_again_by_deleting_its_save(gauntlet, tmp_path):
    with gauntlet.enter() as fight:
        fight.apply(fight.decision.default)
    kept = fight.path.rename(tmp_path / "kept")
    with pytest.raises(ArenaError, match="no arena is fought twice"):
        restarted().enter()
    kept.rename(fight.path)
    with restarted().enter() as again:
        assert len(again.frames) == 2


def test_winning_a_fight_that_was_taken_over_changes_no_run(gauntlet):
    gauntlet.enter().close()
    home = gauntlet.home
    with home.take_over(Replay.open(home.latest_unfinished().path), 0, {PARTY: PERSON}) as practice:
        play_out(practice)
    assert restarted().run.bouts == ()


def test_giving_up_ends_the_fight_and_a_second_attempt_is_marked(gauntlet):
    with gauntlet.enter() as fight:
        fight.take_help("auto")
    with pytest.raises(ArenaError, match="in progress"):
        gauntlet.begin(run_after())
    gauntlet.give_up()
    assert gauntlet.home.latest_unfinished() is None
    assert gauntlet.home.records.runs[0].help == {"auto": 1}
    gauntlet.begin(attrs.evolve(run_after(), id="another"))
    assert gauntlet.run.attempt == 2


def test_a_second_game_cannot_make_a_second_choice(world):
    restarted().begin(run_after(3))
    one, other = restarted(), restarted()
    one.advance(camp.rest(one.run))
    with pytest.raises(ArenaError, match="moved on"):
        other.advance(camp.recruit(other.run, camp.candidates(other.run)[0]))
    assert other.run == one.run


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (lambda data: data.update(format=2), "newer version"),
        (lambda data: data.update(ruleset="chess"), "no ruleset 'chess'"),
        (lambda data: data.update(strength="exec:rm"), "no AI"),
        (lambda data: data.update(heroes=[]), "at least one creature"),
        (lambda data: data["heroes"][0].update(sheet={"hp": -1}), "damaged"),
        (lambda data: data["heroes"][0].update(carried=[{"$": "os.system"}]), "not a known kind"),
        (lambda data: data["arenas"][5].update(enemies=["kraken"]), "kraken"),
        (lambda data: data.update(arenas=[], bouts=[{"verdict": "defeat"}]), "more fights than arenas"),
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
        later.begin(run_after())
    later.set_aside()
    later.begin(run_after())
    assert [one.read_text() for one in path.parent.glob("gauntlet-unreadable-*")] == [text]


@pytest.mark.parametrize("ruleset", ["dragoncry", "srd5", "stride", "temperament", "ubiquity"])
def test_a_run_as_the_first_release_stored_it_goes_on(ruleset, tmp_path):
    """These files must open for good, so they are never made again."""
    shutil.copy(Path(__file__).with_name("format1") / f"{ruleset}.json", tmp_path / "gauntlet.json")
    gauntlet = Gauntlet(Home(tmp_path))
    run = gauntlet.run
    assert (run.ruleset, run.number, run.choosing, run.help) == (ruleset, 4, True, {"hint": 1})
    assert [bout.boon for bout in run.bouts] == ["gear", "training", None]
    assert health_of(run, run.party[0])[1] - health_of(run, run.party[0])[0] == 3
    assert any(one.carried for one in setup_of(run).recruits) == (ruleset in ("dragoncry", "srd5"))
    gauntlet.advance(camp.recruit(run, camp.candidates(run)[0]))
    with gauntlet.enter() as fight:
        assert sum(figure.team == PARTY for figure in fight.picture.figures.values()) == 4
        fight.apply(fight.decision.default)
