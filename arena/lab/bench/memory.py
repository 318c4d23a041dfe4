"""How a process grows over a long simulation."""

import json
import os
import subprocess
import sys
from pathlib import Path

from arena.lab.crews import Crew
from arena.lab.game import open_venue
from arena.lab.record import Record
from arena.lab.series import hold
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

    def watch(record: Record) -> None:
        if record.number in (fights // 2, fights):
            sizes.append(_resident_megabytes())

    venue = open_venue("mirror", ruleset, (), None, ())
    hold(Simulation(venue, ("greedy", "greedy"), fights, 1), Crew(), watch=watch).whole()
    return sizes


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1], int(sys.argv[2]))))
