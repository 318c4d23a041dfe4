"""The output of `--csv`."""

import csv
import sys

from arena.lab.match import Match
from arena.lab.record import MatchRecord
from arena.lab.simulation import health_left
from arena.scenario.text import plain

_FIGHT = ("fight", "seed", "scenario", "ruleset", "variant", "winner", "reason", "rounds", "turns")
_SIDE = ("team", "ai", "down", "dead", "health_left")


def _escape_formula(value: object) -> object:
    """A spreadsheet would run text that starts like a formula; an apostrophe keeps it text."""
    if not isinstance(value, str):
        return value
    text = plain(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


class CsvWriter:
    """Writes a row for each fight as it ends."""

    def __init__(self, teams: int) -> None:
        self._teams, self._writer = teams, csv.writer(sys.stdout, lineterminator="\n")
        self._started = False

    def write(self, match: Match, record: MatchRecord, variant: str) -> None:
        if not self._started:
            self._started = True
            self._writer.writerow([*_FIGHT, *(f"{key}_{n + 1}" for n in range(self._teams) for key in _SIDE)])
        match_setup = match.match_setup
        row: list[object] = [record.number, record.seed, match_setup.scenario.name, match_setup.ruleset, variant]
        row += record.winner or "", record.reason, record.rounds, record.turns
        for team, ai in zip(match_setup.teams, match.ais, strict=True):
            members = record.members(team)
            down, dead = sum(one.went_down for one in members), sum(one.dead for one in members)
            row += team, ai, down, dead, round(health_left(members), 4)
        row += [""] * len(_SIDE) * (self._teams - len(match_setup.teams))
        self._writer.writerow(map(_escape_formula, row))
