"""A puzzle being played: a fight that stops as soon as the player has made their choice."""

import attrs

from arena.engine.actions.slots import Command
from arena.engine.state.setup import Recruit, Setup
from arena.lab.puzzles.puzzle import Puzzle, is_answered
from arena.play.session import FightSession
from arena.storage import PERSON, Fight

_BRIEF = "One turn. The obvious blow is far from the best: find what is. Your choice is judged, not your dice."


def puzzle_fight(puzzle: Puzzle) -> Fight:
    """It is not saved."""
    battle = puzzle.battle()
    battle.terms = attrs.evolve(battle.terms, name="Puzzle", brief=_BRIEF)
    units = [battle.units[who] for who in battle.squares]
    recruits = [
        Recruit(one.id, one.name, one.label, one.team, battle.squares[one.id], battle.sheets[one.id]) for one in units
    ]
    controls = {team: PERSON if team == battle.decision.team else "tactician" for team in battle.teams}
    return Fight.begin(Setup(battle.terms, battle.grid.rows, tuple(recruits)), battle.seed, controls, opening=battle)


class PuzzleSession(FightSession):
    help_allowed = False

    def __init__(self, fight: Fight) -> None:
        self._start = fight.battle.clone()
        super().__init__(fight)

    @property
    def finished(self) -> bool:
        return is_answered(self._start, self.fight.battle)

    @property
    def answer(self) -> list[Command]:
        return [frame.command for frame in self.fight.frames if frame.command]
