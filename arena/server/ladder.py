"""The ratings of a server's duellists, by OpenSkill's Plackett-Luce model."""

from pathlib import Path

import attrs
from openskill.models import PlackettLuce

from arena.play.duel.files import DuelFiles
from arena.play.duel.record import Duel
from arena.storage.shared_file import SharedFile

_MODEL = PlackettLuce()


@attrs.frozen
class Rating:
    """One player's skill, and how uncertain it is."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    wins: int = 0
    draws: int = 0
    losses: int = 0
    change: int = 0
    """Of `points`, in the latest duel."""

    @property
    def points(self) -> int:
        """What the player is very likely to be worth at least, from 1000 for a newcomer."""
        return round(_MODEL.rating(self.mu, self.sigma).ordinal(alpha=20, target=1000))

    @property
    def tally(self) -> str:
        return f"{self.wins} won, {self.draws} drawn, {self.losses} lost"


@attrs.frozen
class _Ratings:
    players: dict[str, Rating] = attrs.field(factory=dict)
    counted: tuple[str, ...] = ()
    """The rated duels whose files are still there, so that none counts twice."""


class Ladder:
    """One for all rulesets."""

    def __init__(self, data: Path) -> None:
        self._file, self._duels = SharedFile(data / "ladder.json", "ladder", _Ratings), data / "duels"

    def ratings(self) -> dict[str, Rating]:
        """By player, the best first."""
        players = (self._file.read() or _Ratings()).players
        return dict(sorted(players.items(), key=lambda entry: -entry[1].points))

    def rate(self, duel: Duel) -> None:
        """Count a duel if it is rated and over, and has not been counted."""
        if duel.outcome is None or not duel.rated:
            return
        with self._file.locked() as stored:
            stored = stored or _Ratings()
            if duel.id in stored.counted:
                return
            before = [stored.players.get(one.player, Rating()) for one in duel.players]
            scores = [0.5 if duel.outcome.winner is None else float(duel.outcome.winner == team) for team in duel.teams]
            after = _MODEL.rate([[_MODEL.rating(one.mu, one.sigma)] for one in before], scores=scores)
            players = dict(stored.players)
            for who, old, (new,), score in zip(duel.players, before, after, scores, strict=True):
                tally = old.wins + (score == 1), old.draws + (score == 0.5), old.losses + (score == 0)
                rating = Rating(new.mu, new.sigma, *tally)
                players[who.player] = attrs.evolve(rating, change=rating.points - old.points)
            counted = (one for one in stored.counted if DuelFiles(self._duels, one).exists())
            self._file.write(_Ratings(players, (*counted, duel.id)))
