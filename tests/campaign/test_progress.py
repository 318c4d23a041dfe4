"""What outlasts a run."""

import attrs
import pytest

from arena.campaign.progress import LONGEST_HISTORY, Progress, keep_record, progress_of
from arena.campaign.regret import costliest_decision
from arena.campaign.results import abandoned
from arena.lab.review.fight import Review
from arena.lab.review.judgement import Judgement
from arena.storage import Home, RunRecord
from tests.campaign.sparring import BOSS, LAST, run_at

pytestmark = pytest.mark.usefixtures("world")


def won(level=1, **changes):
    return attrs.evolve(run_at(LAST, level=level).with_visit(verdict="victory"), ending="victory", **changes)


@pytest.mark.parametrize(("open_level", "level", "then"), [(1, 1, 2), (3, 2, 3), (3, 7, 4), (10, 10, 10)])
def test_a_win_at_the_highest_open_level_opens_the_next(open_level, level, then):
    assert Progress(open_level).after(won(level), "").level == then


def test_a_deed_opens_its_party_even_in_a_run_that_is_lost():
    run = run_at(BOSS)
    run = attrs.evolve(run, visits=(*[attrs.evolve(run.visits[0], bonus=True)] * 4, run.visits[-1]))
    progress = Progress().after(abandoned(run, {}), "")
    assert (progress.level, progress.parties) == (1, ("the players",))


def test_a_run_whose_players_were_changed_opens_nothing():
    progress = Progress().after(won(practised=True), "")
    assert (progress.level, progress.parties) == (1, ())


def test_the_history_keeps_the_latest_runs_once_each():
    progress = Progress()
    for number in (*range(60), 59):
        progress = progress.after(won(id=str(number)), "")
    assert [past.record.id for past in progress.history] == [str(59 - n) for n in range(LONGEST_HISTORY)]


@pytest.mark.parametrize(("quota", "files"), [(None, 1), (10**6, 0)])
def test_the_morgue_is_a_file_too_unless_the_disk_is_rationed(tmp_path, quota, files):
    keep_record(home := Home(tmp_path, quota=quota), won())
    assert [path.read_text() for path in tmp_path.glob("morgue/*")] == [progress_of(home).history[0].morgue] * files


def test_the_costliest_decision_is_the_one_that_lost_most():
    review = Review((), "party")
    review.decisions = [
        Judgement(n, n, "knight", "End turn", "Sword at orc", 0.5, loss) for n, loss in enumerate((0.1, 0.3, 0))
    ]
    told = "Round 1, Kestrel: End turn. Better was: Sword at orc. It cost 30 points of win chance."
    assert costliest_decision(run_at(), review) == told


def test_a_win_outranks_any_loss_and_an_old_record_ranks_by_its_share_of_the_way():
    runs = [
        RunRecord("", "", 1, *way, level=level)
        for *way, level in [(18, 18, 2), (18, 18, 1), (10, 10, 0), (17, 18, 9), (9, 10, 0), (12, 18, 1)]
    ]
    assert sorted(runs[3:] + runs[:3], key=lambda run: run.rank, reverse=True) == runs
