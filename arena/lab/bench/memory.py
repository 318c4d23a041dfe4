"""How a process grows over a long simulation."""

import json
import os
import subprocess
import sys
from pathlib import Path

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


def _resident_megabytes() -> float:
    pages = Path("/proc/self/statm")
    if pages.exists():
        return int(pages.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # The peak, which macOS gives in bytes.


def _measure(ruleset: str, fights: int) -> list[float]:
    sizes = []

    def watch(record: MatchRecord) -> None:
        if record.number in (fights // 2, fights):
            sizes.append(_resident_megabytes())

    match_setup = load_match_setup("mirror", ruleset, (), None, ())
    run_experiment(Simulation(match_setup, ("greedy", "greedy"), fights, 1), Executor(), watch=watch).require_complete()
    return sizes


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1], int(sys.argv[2]))))
