"""One fight of a run, written as a save for the replay viewer."""

from pathlib import Path

from arena.engine.errors import ArenaError
from arena.lab.bouts import Bout
from arena.lab.record import Forfeited, Record
from arena.storage import Home


def save_fight(bout: Bout, record: Record) -> Path:
    """From the answers that were given, so it is the same fight even if a bot would not repeat itself."""
    controls = dict(zip(bout.venue.teams, bout.ais, strict=True))
    with Home.local().begin(bout.venue.setup(bout.seed), bout.seed, controls) as fight:
        for answer in record.script:
            if isinstance(answer, Forfeited):
                fight.concede(answer.team, answer.words)
            else:
                fight.apply(answer.command, answer)
    if fight.problem or fight.path is None:
        raise ArenaError(f"fight {record.number} could not be saved: {fight.problem}")
    return fight.path
