"""The end of a fight: who won, what each creature did, how the dice fell, and what next."""

from collections.abc import Sequence
from functools import cached_property, partial
from time import monotonic

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import DataTable

from arena.engine.errors import ArenaError
from arena.play.start import SetupSource, again, new_seed, scenario_of
from arena.storage import CreatureStats, Fight, Luck
from arena.storage.records import medals_won
from arena.tui.keys import bind, key_name
from arena.tui.render import log
from arena.tui.render.creatures import named
from arena.tui.render.lines import Line, Span, centred, counted, joined, packed, say, sentence, wrap, wrap_all
from arena.tui.render.teams import team_role
from arena.tui.render.text import help_taken_text
from arena.tui.screens.base import WIDE, KeyHint
from arena.tui.screens.dialogs import ChoiceDialog
from arena.tui.screens.log import LogScreen
from arena.tui.screens.page import ScrollingScreen
from arena.tui.widgets.controls import Scroller
from arena.tui.widgets.text_view import TextView, rich_text

GRACE = 0.6
"""Seconds in which a key is taken as left over from the fight."""
_COLUMNS = ("dealt", "taken", "hits", "felled", "healed")


class _TeamTable(DataTable[Text], can_focus=False):
    """What each creature of the team that it is named for did."""


class EndingScreen(ScrollingScreen[Fight]):
    """Dismissed with the next fight, if the player wants one."""

    BINDINGS = [
        bind("rematch", "rematch"),
        bind("ruleset", "change_ruleset"),
        bind("replay", "replay"),
        bind("review fight", "review"),
        bind("log", "log"),
        bind("confirm", "go_on"),
    ]

    def __init__(self, fight: Fight, rematch: bool, staging: SetupSource | None, best: bool) -> None:
        super().__init__()
        self.fight, self.rematch, self._staging, self.best = fight, rematch, staging, best
        self.viewer = fight.people[0] if len(fight.people) == 1 else None
        self.summary = fight.summary()
        self.medals, self._opened = medals_won(fight), monotonic()

    @cached_property
    def staging(self) -> SetupSource | None:
        return self._staging or scenario_of(self.fight, self.game.hosted)

    @property
    def rulesets(self) -> list[str]:
        return [name for name in self.staging.rulesets if name != self.fight.terms.ruleset] if self.staging else []

    def header(self, width: int) -> Sequence[Line]:
        fight, outcome = self.fight, self.fight.outcome
        winner, reason = (outcome.winner, outcome.reason) if outcome else (None, "")
        won = outcome is not None and winner is not None and (self.viewer is None or outcome.won(self.viewer))
        word, role = ("Draw", "warn") if winner is None else ("Victory", "good") if won else ("Defeat", "bad")
        told = sentence(reason) if winner is None else f"{sentence(winner)} won: {reason}"
        enemies = sorted({name for team, name in fight.controls.items() if team not in fight.people})
        facts = [fight.terms.name, fight.terms.ruleset, counted(self.summary.rounds, "round"), f"seed {fight.seed}"]
        facts += [f"against {', '.join(enemies)}" if enemies else "", help_taken_text(fight.help_taken)]
        facts += ["practice" if fight.practice else ""]
        parts = [say(fact, "dim") for fact in facts if fact]
        if self.best and won:
            parts.append(say("Your best result here!", "key"))
        parts += [say(f"● Medal: {name}", "key") for name in self.medals]
        lines = [say(f"   {word}   ", f"bold {role} chosen"), *wrap(say(f"{told}."), width)[:3], *packed(parts, width)]
        return [centred(line, width) for line in lines]

    def compose_body(self) -> ComposeResult:
        last = log.RecentLog(self.fight, self.viewer).lines(len(self.fight.frames) - 1, None, 4)[:-1]
        with Scroller():
            for team in sorted(self.fight.picture.sides, key=lambda team: team != self.viewer):
                yield _TeamTable(name=team, cursor_type="none", cell_padding=0)
                yield TextView(partial(wrap, _luck(self.summary.luck[team]), indent=3))
            yield TextView(lambda width: wrap_all((note.line for note in last), width, 3), id="last-lines")

    def on_resize(self) -> None:
        """A narrow screen keeps the first columns."""
        picture, wide = self.fight.picture, self.app.size.width >= WIDE
        columns, cell = _COLUMNS if wide else _COLUMNS[:3], partial(rich_text, self.game.palette)
        for table in self.query(_TeamTable):
            team = table.name or ""
            role = team_role(picture.through(self.viewer), team)
            table.clear(columns=True)
            table.add_column(cell(say(team, role)), width=min(24, self.app.size.width - (49 if wide else 25)))
            for column in columns:
                table.add_column(cell(say(column.rjust(7), "dim")), width=7)
            table.add_column("", width=12 if wide else 2)
            for stats in self.summary.creatures:
                if stats.figure.team == team:
                    badge, *name = named(picture, stats.figure.id)
                    numbers = (say(f"{one or '·':>7}") for one in _numbers(stats)[: len(columns)])
                    table.add_row(*map(cell, ([badge._replace(role=role), *name], *numbers, _state(stats, wide))))

    def key_hints(self) -> list[KeyHint]:
        if not self.rematch:
            return [("review fight", "review"), ("replay", "watch the replay"), ("confirm", "go on")]
        other_rules = [("ruleset", "other rules")] if self.rulesets else []
        return [
            ("rematch", "again, new dice"),
            ("review fight", "review"),
            *other_rules,
            ("replay", "replay"),
            ("cancel", "leave"),
        ]

    def take_key(self, event: events.Key) -> None:
        left_over = self.game.pace and monotonic() - self._opened < GRACE
        if not left_over or self.game.keymap.verb(key_name(event.key, event.character)) == "quit":
            super().take_key(event)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enter, still being pressed for the last blow, must not throw away a rematch."""
        return {"rematch": self.rematch, "change_ruleset": self.rematch, "go_on": not self.rematch}.get(action, True)

    def action_go_on(self) -> None:
        self.close()

    def action_rematch(self) -> None:
        self.close(again(self.game.home, self.fight, self.fight.setup, new_seed()))

    def action_change_ruleset(self) -> None:
        if not self.rulesets:
            raise ArenaError("this fight cannot be set up under another ruleset.")
        self.open(ChoiceDialog("The same fight, under which rules?", "fight", self.rulesets), self._fight_under)

    def _fight_under(self, ruleset: str | None) -> None:
        """The seed stays, so that a generated map does."""
        if ruleset is not None and self.staging is not None:
            seed = self.fight.seed
            self.close(again(self.game.home, self.fight, self.staging.setup(ruleset, seed=seed), seed))

    def action_replay(self) -> None:
        from arena.tui.screens.viewer import ViewerScreen

        self.open(ViewerScreen(self.fight))

    def action_review(self) -> None:
        from arena.tui.screens.review import ReviewScreen

        self.open(ReviewScreen(self.fight, self.viewer))

    def action_log(self) -> None:
        self.open(LogScreen(self.fight.frames, len(self.fight.frames) - 1, self.viewer, self.fight.terms.ruleset))


def _numbers(stats: CreatureStats) -> Sequence[object]:
    hits = f"{stats.luck.hits}/{stats.luck.attacks}" if stats.luck.attacks else 0
    return stats.dealt, stats.taken, hits, stats.felled, stats.healed


def _state(stats: CreatureStats, wide: bool) -> Line:
    figure = stats.figure
    if gone := figure.fate or figure.down:
        return say(f"  {gone}" if wide else " †", "dim")
    return say(f"  {figure.hp}/{figure.max_hp}" if wide else "", "good")


def _luck(luck: Luck) -> Line:
    if not luck.attacks:
        return say("   Luck: no attacks", "dim")
    role = "good" if luck.percentile > 0.75 else "bad" if luck.percentile < 0.25 else ""
    counts = f"{counted(luck.hits, 'hit')} where the odds promised {luck.expected:.1f}"
    return joined([[Span("   Luck with blows: ", "dim"), Span(luck.verdict, f"bold {role}")], say(counts, "dim")])
