"""One fight between named AIs, from its seed to its record."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import attrs

from arena.ai.bots.forfeit import TIME_LIMIT, Forfeit
from arena.ai.bots.seats import Seat, open_seat
from arena.ai.player import Choice, choice_of, command_of
from arena.engine.turns.start import start
from arena.lab.match_setup import MatchSetup
from arena.lab.record import ForfeitRecord, MatchRecord, MatchRecorder


@attrs.frozen
class Match:
    """One fight to be played: its setup, seed and AIs."""

    number: int
    match_setup: MatchSetup
    seed: int
    ais: tuple[str, ...]
    """In the order of the setup's teams."""
    scripted: bool = False
    """Keep every answer, with its reasons."""


class MatchRunner:
    """Plays matches one at a time, and keeps the bots' processes between them."""

    def __init__(self, time_limit: float = TIME_LIMIT, debug: bool = False, folder: Path | None = None) -> None:
        self._open = partial(open_seat, time_limit=time_limit, debug=debug, folder=folder)
        self._seats: dict[tuple[str, int], Seat] = {}

    def seats(self, ais: Iterable[str]) -> list[Seat]:
        """A bot that plays several sides of a fight gets a process for each, so that it cannot pool their views."""
        seats, names = [], list(ais)
        for index, name in enumerate(names):
            key = name, names[:index].count(name)
            if key not in self._seats:
                self._seats[key] = self._open(name)
            seats.append(self._seats[key])
        return seats

    def play(self, match: Match) -> MatchRecord:
        teams = match.match_setup.teams
        seats = dict(zip(teams, self.seats(match.ais), strict=True))
        for team, seat in seats.items():
            seat.new_fight(f"fight {match.number}, seed {match.seed}, as {team}")
        battle = start(match.match_setup.setup(match.seed), match.seed)
        recorder, script = MatchRecorder(battle), list[Choice | ForfeitRecord]()
        while battle.outcome is None:
            decision = battle.decision
            team = decision.team
            try:
                if match.scripted:
                    script.append(choice := choice_of(seats[team], decision))
                    command = choice.command
                else:
                    command = command_of(seats[team], decision)
            except Forfeit as forfeit:
                ai, words = match.ais[teams.index(team)], forfeit.words(team)
                script.append(ForfeitRecord(match.number, match.seed, team, ai, forfeit.reason, forfeit.detail, words))
                recorder.note(battle.concede(team, words))
            else:
                recorder.note(battle.apply(command))
        return recorder.record(match.number, match.seed, script)

    def close(self) -> None:
        while self._seats:
            self._seats.popitem()[1].close()
