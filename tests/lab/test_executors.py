import json
import multiprocessing
import os
import signal
import subprocess
import sys

import pytest

from arena.engine.errors import ArenaError
from arena.lab.executors import Executor
from arena.lab.experiment import run_experiment
from arena.lab.game import load_match_setup
from arena.lab.simulation import Simulation
from tests.lab.running import QUICK, document, program


def simulation(fights):
    return Simulation(load_match_setup("duel", "stride", (), None, ()), ("greedy", "greedy"), fights, 1)


def test_the_digest_is_the_same_whatever_the_jobs_or_the_hash_seed(capsys):
    run = ["sim", "mirror in caves", *QUICK, "-n", "4"]
    other = subprocess.run(
        [sys.executable, "-m", "arena", *run, "--jobs", "2", "--json"],
        env={**os.environ, "PYTHONHASHSEED": "12345"},
        capture_output=True,
        check=True,
    )
    here = document(capsys, *run)
    assert {**json.loads(other.stdout), "seconds": 0} == {**here, "seconds": 0}
    assert document(capsys, *run, "--seed", 2)["digest"] != here["digest"]


@pytest.fixture
def heeding_ctrl_c():
    """A shell starts its background jobs with Ctrl+C ignored, and what they start inherits that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("heeding_ctrl_c")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_leaves_what_a_shorter_run_would_give_and_no_workers(jobs):
    def watch(record):
        if record.number == 5:
            signal.raise_signal(signal.SIGINT)

    result = run_experiment(experiment := simulation(1000), Executor(jobs), watch=watch)
    assert (result.interrupted, result.fights, experiment.fights) == (True, 5, 5)
    assert result.digest == run_experiment(simulation(5), Executor()).digest
    assert not multiprocessing.active_children()


@pytest.mark.usefixtures("heeding_ctrl_c")
def test_ctrl_c_during_a_bots_long_thought_still_prints_the_document(tmp_path):
    code = """
        for line in sys.stdin:
            decision = json.loads(line)
            if decision["first"] and os.path.exists(__file__ + ".played"):
                os.kill(os.getppid(), 2)
                time.sleep(600)
            open(__file__ + ".played", "w")
            print(json.dumps(decision["default"]))
    """
    run = ["sim", "duel", "--ruleset", "stride", "--ai", "blue=greedy", "--ai", f"red={program(tmp_path, code)}"]
    run += ["--time-limit", "500", "--json"]
    done = subprocess.run([sys.executable, "-m", "arena", *run], capture_output=True, text=True)
    printed = json.loads(done.stdout)
    assert (done.returncode, printed["battles"], printed["interrupted"]) == (130, 1, True)
    assert done.stderr == "Interrupted after 1 of 200 fights.\n"


def test_a_cluster_that_loses_a_worker_midway_gives_the_same_digest():
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        victim = cluster.workers[0].pid

        def watch(record):
            if record.number == 10:
                os.kill(victim, signal.SIGKILL)

        result = run_experiment(simulation(60), Executor(cluster=cluster.scheduler_address), watch=watch)
    assert (result.fights, result.digest) == (60, run_experiment(simulation(60), Executor()).digest)


def test_a_worker_killed_on_this_machine_does_not_cost_the_fights_finished():
    def watch(record):
        if record.number == 5:
            multiprocessing.active_children()[0].kill()

    result = run_experiment(simulation(100_000), Executor(2), watch=watch)
    assert (result.fights >= 5, result.interrupted) == (True, True)
    assert "a worker process was killed" in str(result.error)


@pytest.mark.parametrize(
    ("guard", "said"), [("True", 'needs `if __name__ == "__main__":`'), ("__name__ == '__main__'", "")]
)
def test_where_workers_are_spawned_a_script_without_a_main_guard_is_told_so(tmp_path, guard, said):
    (tmp_path / "script.py").write_text(
        "import multiprocessing, types, arena.lab.executors\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
        "arena.lab.executors.sys = types.SimpleNamespace(platform='darwin')\n"
        f"if {guard}: print(arena.simulate('duel', fights=2, jobs=2)['battles'])\n"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (done.stdout, bool(done.stderr)) == (("", True) if said else ("2\n", False))
    assert done.stderr.rstrip().endswith(said)


def test_a_worker_of_somebody_elses_pool_is_told_that_it_can_have_no_jobs(monkeypatch):
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    with pytest.raises(ArenaError, match="can only use jobs=1"):
        run_experiment(simulation(2), Executor(2))
