"""One fight between named AIs, from its seed to its record."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import attrs

from arena.ai.bots.forfeit import TIME_LIMIT, Forfeit
from arena.ai.bots.seats import Seat, open_seat
from arena.ai.parameters import split_parameters
from arena.ai.player import Choice
from arena.ai.registry import is_built_in
from arena.engine.actions.slots import Command
from arena.engine.turns.start import start
from arena.lab.luck_meter import LuckMeter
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
    """Keep every answer."""
    luck: bool = False
    """Measure each side's."""


class MatchRunner:
    """Plays matches one at a time, and keeps the bots' processes between them."""

    def __init__(self, time_limit: float = TIME_LIMIT, debug: bool = False, folder: Path | None = None) -> None:
        self._open = partial(open_seat, time_limit=time_limit, debug=debug, folder=folder)
        self._seats: dict[tuple[str, int], Seat] = {}

    def seats(self, ais: Iterable[str]) -> list[Seat]:
        """A bot that plays several teams of a fight gets a process for each, so that it cannot pool their views.

        One process serves for all values of its parameters.
        """
        seats, bots = [], list[str]()
        for name in ais:
            if is_built_in(name):
                seats.append(self._open(name))
                continue
            bot, parameters = split_parameters(name)
            key = bot, bots.count(bot)
            if key not in self._seats:
                self._seats[key] = self._open(bot)
            self._seats[key].set_parameters(bot, parameters)
            seats.append(self._seats[key])
            bots.append(bot)
        return seats

    def play(self, match: Match) -> MatchRecord:
        teams = match.match_setup.teams
        seats = dict(zip(teams, self.seats(match.ais), strict=True))
        for team, seat in seats.items():
            seat.new_fight(f"fight {match.number}, seed {match.seed}, as {team}")
        battle = start(match.match_setup.setup(match.seed), match.seed)
        recorder, meter = MatchRecorder(battle), LuckMeter(battle, match.ais) if match.luck else None
        answers, forfeits = list[Command | Choice | None](), []
        while battle.outcome is None:
            decision = battle.decision
            team = decision.team
            try:
                answer = seats[team].choose(decision.view, decision)
            except Forfeit as forfeit:
                ai, words = match.ais[teams.index(team)], forfeit.words(team)
                forfeits.append(
                    ForfeitRecord(match.number, match.seed, team, ai, forfeit.reason, forfeit.detail, words)
                )
                answers.append(None)
                recorder.note(battle.concede(team, words))
            else:
                answers.append(answer)
                recorder.note((meter or battle).apply(answer.command if isinstance(answer, Choice) else answer))
        return attrs.evolve(
            recorder.record(match.number, match.seed),
            forfeits=tuple(forfeits),
            luck=meter.by_team() if meter else {},
            answers=tuple(Choice(one) if isinstance(one, Command) else one for one in answers if match.scripted),
        )

    def close(self) -> None:
        while self._seats:
            self._seats.popitem()[1].close()
