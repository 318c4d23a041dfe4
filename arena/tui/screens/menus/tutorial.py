"""The tutorial: one small fight with a tutor, and a page to keep what it taught."""

from collections.abc import Sequence

from arena.ai.bots.seats import PlainSeat
from arena.ai.player import Choice
from arena.ai.registry import make_player
from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command
from arena.engine.state.components import Outcome
from arena.engine.state.setup import Recruit, Setup, Team, Terms
from arena.engine.state.view import View
from arena.engine.turns.start import start
from arena.scenario.model.creature import FIRST_RULESET, roster
from arena.storage import PERSON, Fight, Meta
from arena.tui.canvas import Canvas
from arena.tui.menus.lessons import ARCHER, KNIGHT, Tutor, keyed
from arena.tui.render.lines import Line, Span, padded, rule, say, wrap, wrap_all
from arena.tui.screens.fight import FightScreen

_YARD = (
    "###################",
    "#.................#",
    "#...........=.....#",
    "#...........=.....#",
    "#...........=.....#",
    "#.................#",
    "#.................#",
    "#%%...............#",
    "###################",
)
_CAST = (
    (ARCHER, "archer", "@A", "you", (4, 4), "archer"),
    (KNIGHT, "knight", "@K", "you", (3, 6), "knight"),
    ("g1", "goblin 1", "g1", "goblins", (11, 7), "goblin"),
    ("g2", "goblin 2", "g2", "goblins", (13, 3), "goblin"),
    ("g3", "goblin 3", "g3", "goblins", (14, 6), "goblin"),
    ("g4", "goblin 4", "g4", "goblins", (17, 7), "goblin"),
)
_RECAP = (
    "Arrows step, and {undo} takes a step back.",
    "{next} picks a target and {confirm} strikes.",
    "{odds} explains the odds. Cover spoils shots.",
    "{actions} lists actions; {end} ends a turn.",
    "{hint} gives a hint, and {help} lists every key.",
    "{quit} leaves a fight. It is always saved.",
)
_SEEDS_TRIED = 100


def tutorial_fight() -> Fight:
    """The archer goes before the knight. It is not saved, so that Continue never leads to it."""
    teams = (Team("you", PERSON), Team("goblins", "greedy"))
    recruits = tuple(
        Recruit(who, name, label, team, square, roster()[kind].sheet(FIRST_RULESET), kind)
        for who, name, label, team, square, kind in _CAST
    )
    setup = Setup(Terms("Tutorial", FIRST_RULESET, teams, "Learn the game by clearing the yard."), _YARD, recruits)
    seed = next((seed for seed in range(_SEEDS_TRIED) if start(setup, seed).decision.actor == ARCHER), 0)
    return Fight.begin(setup, seed, meta=Meta(practice=True))


class Sentry:
    """Stands still until it is attacked, so that a learner can take all the time they like."""

    def __init__(self, tutor: Tutor) -> None:
        self._tutor, self._roused = tutor, make_player("greedy")

    def choose(self, view: View, decision: Decision) -> Command | Choice:
        return self._roused.choose(view, decision) if "attacking" in self._tutor.learnt else decision.default


class TutorialScreen(Canvas[None]):
    """It lies under the fight, and is seen when that is over."""

    def on_mount(self) -> None:
        tutor = Tutor(self.game.keymap)
        seats = {"goblins": PlainSeat(Sentry(tutor))}
        self.app.push_screen(FightScreen(tutorial_fight(), rematch=False, coach=tutor, seats=seats), self._fought)

    def _fought(self, outcome: Outcome | None) -> None:
        if outcome is None:
            self.call_later(self.close)
        else:
            self.game.change_settings(tutorial_done=True)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        inner, gap = min(width, 80) - 2, [()] * (width >= 60)
        recap = wrap_all(([Span("◆ ", "key"), *keyed(text, self.game.keymap)] for text in _RECAP), inner, 2)
        onward = wrap(say("Next, try one of the scenarios that are marked easy.", "title"), inner)
        body = [[Span(" "), *line] for line in (*gap, *recap, (), *onward)]
        head = say(" That is all you need", "title")
        return [head, rule(width), *padded(body, height - 4), rule(width), self.hints([("confirm", "go on")], width)]

    def press(self, verb: str) -> None:
        if verb in ("confirm", "cancel", "quit"):
            self.close()
