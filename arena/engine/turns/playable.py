"""A battle that takes commands."""

from functools import lru_cache
from typing import Self, cast

from arena.engine.actions.asks import Ask, Reaction
from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command
from arena.engine.dice.rolling import Dice, derive_seed
from arena.engine.errors import IllegalCommand
from arena.engine.evaluation.win_chance import win_chance
from arena.engine.features.fire import fire_risk
from arena.engine.map.grid import Grid
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Square
from arena.engine.rules.registry import load_ruleset
from arena.engine.rules.ruleset import Ruleset
from arena.engine.state.battle import Battle
from arena.engine.state.caches import per_state
from arena.engine.state.components import Outcome, Turn
from arena.engine.state.events import Chose, Entry
from arena.engine.state.knowledge import known_to
from arena.engine.state.summaries import Danger, Risk
from arena.engine.state.terms import Terms
from arena.engine.state.view import View
from arena.engine.turns import loop
from arena.engine.turns.danger import DangerMap
from arena.engine.turns.victory import concede, finish

_chose = lru_cache(maxsize=2048)(Chose)
_danger_map = per_state(DangerMap)
_side_seed = lru_cache(maxsize=64)(derive_seed)


class PlayableBattle(Battle):
    """Always either over or waiting on one decision. Keys, AIs, bots and replays all go through `apply`."""

    __slots__ = ("_decision",)
    rules: Ruleset

    def __init__(self, terms: Terms, grid: Grid, dice: Dice, seed: int = 0) -> None:
        super().__init__(terms, load_ruleset(terms.ruleset), grid, dice, seed)
        self._decision: Decision | None = None

    @property
    def decision(self) -> Decision:
        """Who must choose, and among what."""
        if self._decision is None:
            if self.outcome is not None:
                raise IllegalCommand("the fight is over")
            ask = cast("Ask", self.pending[-1])
            team = self.units[ask.who].team
            self._decision = Decision(self.view(team), ask, _side_seed(self.seed, team), self.perceived.get(team, ()))
        return self._decision

    def view(self, team: str) -> View:
        return View(known_to(self, team), team)

    def apply(self, command: Command) -> list[Entry]:
        """Carry out a command and run on to the next decision. An illegal one raises and changes nothing."""
        decision = self.decision
        action = decision.check(command)
        self.news = []
        self.choices[decision.team] += 1
        if isinstance(decision.ask, Reaction):
            self.pending.pop()
        else:
            turn = self.turn
            self.turn = Turn(turn.actor, turn.origin, turn.spent, turn.acted, turn.commands + 1)
        self.emit(_chose(decision.actor, command.action, command.variant))
        self.dice.tape.clear()
        action.perform(self, decision.actor, command.picks)
        self.advance(decision.team)
        return self.news

    def concede(self, team: str, reason: str) -> list[Entry]:
        """A side gives up the fight, as a bot does that breaks the rules."""
        if self.outcome is not None:
            raise IllegalCommand("the fight is over")
        self.news = []
        concede(self, team, reason)
        self.advance()
        return self.news

    def agree_draw(self, reason: str) -> list[Entry]:
        """End the fight with no winner."""
        if self.outcome is not None:
            raise IllegalCommand("the fight is over")
        self.news = []
        finish(self, Outcome(None, reason))
        self.advance()
        return self.news

    def advance(self, chooser: str = "") -> None:
        """Run pending steps until someone must choose. `chooser` is the team that just has."""
        if self._decision is not None:
            self._decision.view.known.release()
        self._decision = None
        loop.advance(self)
        earlier, news = self.perceived, self.news
        self.perceived = {
            team: (
                *(() if team == chooser else earlier.get(team, ())),
                *[one.event for one in news if team in one.seen_by],
            )
            for team in self.teams
        }

    def fire_risk(self, who: str) -> tuple[Mask, Risk] | None:
        return fire_risk(self, who) if self.terms.ground_acts else None

    def danger(self, who: str, square: Square) -> Danger:
        return _danger_map(self, who).at(square)

    def win_chance(self, team: str) -> float:
        return win_chance(self, team)

    def known(self) -> Battle:
        return self if self._decision is None else self._decision.view.known

    def clone(self) -> Self:
        twin = Battle.clone(self)
        twin._decision = None
        return twin

    def fork(self) -> Self:
        """A clone that shares the decision, which spares the work of finding its offers again."""
        twin = self.clone()
        twin._decision = self._decision
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        """What a clone shares never changes. `serial.pickling` has the slower way, for other processes."""
        twin = self.clone()
        twin.news = self.news.copy()
        return twin
