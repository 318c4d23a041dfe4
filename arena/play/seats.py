"""Who plays each team of a fight: a person, a built-in AI, or a bot that the command line named."""

from collections.abc import Mapping
from shlex import quote

from arena.ai.bots.names import runs_code
from arena.ai.bots.seats import Seat, open_seat
from arena.ai.registry import DEFAULT_AI, ai_names, is_built_in, make_player
from arena.engine.errors import ArenaError
from arena.storage import PERSON


class Seats:
    """The AIs of one fight. A bot from a file or a command plays only if the command line has opened its seat."""

    def __init__(self, controls: Mapping[str, str], given: Mapping[str, Seat]) -> None:
        self._controls, self._given = controls, given
        self._opened: dict[str, Seat] = {}
        for team, name in controls.items():
            if team in given:
                given[team].new_fight()
            elif name != PERSON:
                _check(team, name)

    def of(self, team: str) -> Seat:
        """For a person's team, the AI that plays when they let it."""
        if team not in self._given and team not in self._opened:
            name = self._controls[team]
            self._opened[team] = open_seat(DEFAULT_AI if name == PERSON else name)
        return self._given.get(team) or self._opened[team]

    def close(self) -> None:
        """Close the seats that were opened here. The given ones are their owner's to close."""
        for seat in self._opened.values():
            seat.close()


def _check(team: str, name: str) -> None:
    if is_built_in(name):
        make_player(name)
    elif runs_code(name) or name not in ai_names():
        flag = quote(f"{team}={name}")
        raise ArenaError(f"{team} is played by a bot that only the command line can name: pass --ai {flag}")
