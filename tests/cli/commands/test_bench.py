from collections import Counter
from random import Random

import pytest

from arena.engine.turns.start import start
from arena.lab.bench import yardstick
from arena.lab.bench.crowd import tenfold
from arena.scenario.loading import load_scenario
from tests.lab.running import document, refusal, report

BRIEF = ("bench", "--ruleset", "stride", "--seconds", 0.001, "-n", 2)


def test_the_yardstick_does_the_work_that_it_always_did():
    dice = Random(1)
    assert sum(yardstick.fight(dice) for _ in range(50)) == 2073


def test_a_ratio_is_made_of_the_figures_beside_it(capsys):
    rows = document(capsys, *BRIEF, *(f"--row={n}" for n in ("memory", "jobs", "clone", "greedy")))["rows"]
    greedy, clone, jobs, memory = (row | row["figures"] for row in rows)
    assert greedy["ratio"] == pytest.approx(greedy["turns_a_second"] / greedy["yardstick"])
    assert clone["ratio"] == pytest.approx(clone["turns_a_second"] / clone["clones_a_second"])
    assert jobs["ratio"] == pytest.approx(jobs["turns_a_second"] / jobs["with_one_job"])
    assert memory["ratio"] == pytest.approx(memory["megabytes_at_end"] / memory["megabytes_halfway"])
    assert (greedy["met"], clone["met"]) == (greedy["ratio"] >= 1 / 20, clone["ratio"] <= 1)


def test_the_report_names_the_target(capsys):
    assert "at least 1/20" in report(capsys, *BRIEF, "--row", "greedy")
    assert "did you mean 'clone'" in refusal(capsys, "bench", "--row", "clones")


def test_the_crowd_is_forty_a_side_on_ten_times_the_area():
    setup = load_scenario("mirror").setup("stride")
    battle = start(tenfold(setup), 1)
    assert Counter(unit.team for unit in battle.units.values()) == {"red": 40, "blue": 40}
    assert battle.grid.width * battle.grid.height == 10 * len(setup.rows) * len(setup.rows[0])
