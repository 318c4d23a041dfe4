"""The fights in progress on this server, and its best runs."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import attrs

from arena.engine.state.terms import Terms
from arena.server.duels import Duels
from arena.server.players import Players
from arena.storage import RunRecord
from arena.storage.listing import read_save_info

MOST_LEADERS = 100


@attrs.frozen
class LiveFight:
    """A fight in progress."""

    players: tuple[str, ...]
    name: str
    path: Path
    terms: Terms
    round: int
    moved: float
    """When its last command was given."""
    between_rivals: bool = False


@attrs.frozen
class Leader:
    """A row of the leaderboard."""

    player: str
    name: str
    run: RunRecord


def live_fights(players: Players, connected: Iterable[str]) -> list[LiveFight]:
    """Each duel once, if either of its players has it open."""
    found = {live.path: live for player in connected if (live := live_fight(players, player))}
    return sorted(found.values(), key=lambda live: (live.name.casefold(), live.players))


def live_fight(players: Players, player: str) -> LiveFight | None:
    duels, name, who = Duels(players, player), players.name(player), [player]
    if duel := duels.on_screen():
        path, name, who = duels.files(duel.id).save, duel.title, [one.player for one in duel.players]
        save = None
        with suppress(OSError):  # There is none while they draft.
            save = read_save_info(path, path.stat().st_mtime)
    else:
        save = players.home(player).left_open()
    if save is None or save.header is None or save.outcome is not None:
        return None
    rivals = duel is not None and not duel.terms.together
    return LiveFight(tuple(who), name, save.path, save.header.terms, save.round, save.modified, rivals)


def leaders(players: Players) -> list[Leader]:
    """Each player's best run under each ruleset, so that no one fills the table. Of equal runs, the earlier leads."""
    best: list[tuple[str, RunRecord]] = []
    for player in players.all():
        by_ruleset = {run.ruleset: run for run in reversed(players.home(player).records.runs)}
        best += [(player, run) for run in by_ruleset.values()]
    best.sort(key=lambda entry: entry[1].day)
    best.sort(key=lambda entry: entry[1].rank, reverse=True)
    return [Leader(player, players.name(player), run) for player, run in best[:MOST_LEADERS]]
