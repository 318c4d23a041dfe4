"""The fights in progress on this server, and its best runs."""

from collections.abc import Iterable
from pathlib import Path

import attrs

from arena.engine.state.terms import Terms
from arena.server.players import Players
from arena.storage import RunRecord

MOST_LEADERS = 100


@attrs.frozen
class LiveFight:
    """A fight in progress."""

    player: str
    name: str
    path: Path
    terms: Terms
    round: int
    moved: float
    """When its last command was given."""


@attrs.frozen
class Leader:
    """A row of the leaderboard."""

    player: str
    name: str
    run: RunRecord


def live_fights(players: Players, connected: Iterable[str]) -> list[LiveFight]:
    found = [
        LiveFight(player, players.name(player), save.path, save.header.terms, save.round, save.modified)
        for player in connected
        if (save := players.home(player).left_open()) and save.header
    ]
    return sorted(found, key=lambda live: (live.name.casefold(), live.player))


def leaders(players: Players) -> list[Leader]:
    """Each player's best run under each ruleset, so that no one fills the table. Of equal runs, the earlier leads."""
    best: list[tuple[str, RunRecord]] = []
    for player in players.all():
        by_ruleset = {run.ruleset: run for run in reversed(players.home(player).records.runs)}
        best += [(player, run) for run in by_ruleset.values()]
    best.sort(key=lambda entry: entry[1].day)
    best.sort(key=lambda entry: entry[1].rank, reverse=True)
    return [Leader(player, players.name(player), run) for player, run in best[:MOST_LEADERS]]
