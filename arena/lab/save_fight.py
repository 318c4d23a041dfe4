"""One fight of a run, written as a save for the replay viewer."""

from pathlib import Path

from arena.engine.errors import ArenaError
from arena.lab.match import Match
from arena.lab.record import ForfeitRecord, MatchRecord
from arena.storage import Home


def save_fight(match: Match, record: MatchRecord) -> Path:
    """From the answers that were given, so it is the same fight even if a bot would not repeat itself."""
    controls = dict(zip(match.match_setup.teams, match.ais, strict=True))
    with Home.local().begin(match.match_setup.setup(match.seed), match.seed, controls) as fight:
        for answer in record.script:
            if isinstance(answer, ForfeitRecord):
                fight.concede(answer.team, answer.words)
            else:
                fight.apply(answer.command, answer)
    if fight.problem or fight.path is None:
        raise ArenaError(f"fight {record.number} could not be saved: {fight.problem}")
    return fight.path
