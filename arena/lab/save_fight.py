"""One fight of a run, written as a save for the replay viewer."""

from contextlib import closing
from pathlib import Path

import attrs

from arena.ai.player import choice_of
from arena.ai.registry import is_built_in, make_player
from arena.engine.errors import ArenaError
from arena.lab.executors import Executor
from arena.lab.match import Match, MatchRunner
from arena.lab.record import MatchRecord
from arena.storage import Home


def with_answers(match: Match, record: MatchRecord, executor: Executor) -> MatchRecord:
    """A record that was resumed from a file has none, so its fight is played again."""
    if record.answers:
        return record
    with closing(MatchRunner(executor.time_limit, executor.debug)) as runner:
        again = runner.play(attrs.evolve(match, scripted=True))
    if again.ending != record.ending:
        raise ArenaError(
            f"fight {record.number} could not be saved: it was resumed, and went otherwise when played again"
        )
    return again


def save_fight(match: Match, record: MatchRecord) -> Path:
    """From the answers that were given, so it is the same fight even if a bot would not repeat itself."""
    controls = dict(zip(match.match_setup.teams, match.ais, strict=True))
    forfeits = iter(record.forfeits)
    with Home.local().begin(match.match_setup.setup(match.seed), match.seed, controls) as fight:
        for answer in record.answers:
            if answer is None:
                forfeit = next(forfeits)
                fight.concede(forfeit.team, forfeit.words)
            else:
                # A built-in AI is quicker without its reasons, and always repeats itself.
                decision = fight.battle.decision
                ai = controls[decision.team]
                fight.apply(answer.command, choice_of(make_player(ai), decision) if is_built_in(ai) else answer)
    if fight.problem or fight.path is None:
        raise ArenaError(f"fight {record.number} could not be saved: {fight.problem}")
    return fight.path
