"""How a process grows over a long simulation."""

import json
import subprocess
import sys

import psutil

from arena.lab.executors import Executor
from arena.lab.experiment import run_experiment
from arena.lab.game import load_match_setup
from arena.lab.record import MatchRecord
from arena.lab.simulation import Simulation


def growth(ruleset: str, fights: int) -> tuple[float, float]:
    """Megabytes halfway and at the end, in a new process, where nothing freed earlier can hide a leak."""
    command = [sys.executable, "-P", "-m", __name__, ruleset, str(fights)]
    halfway, end = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return halfway, end


def _measure(ruleset: str, fights: int) -> list[float]:
    sizes = []

    def watch(record: MatchRecord) -> None:
        if record.number in (fights // 2, fights):
            sizes.append(psutil.Process().memory_info().rss / 1e6)

    match_setup = load_match_setup("mirror", ruleset, (), None, ())
    run_experiment(Simulation(match_setup, ("greedy", "greedy"), fights, 1), Executor(), watch=watch).require_complete()
    return sizes


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1], int(sys.argv[2]))))
