"""The end of a fight: who won, what each creature did, how the dice fell, and what next."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from time import monotonic

from arena.engine.errors import ArenaError
from arena.engine.state.picture import Picture
from arena.play.start import SetupSource, again, new_seed, scenario_of
from arena.storage import CreatureStats, Fight, Luck
from arena.tui.canvas import Canvas, Hint
from arena.tui.input_modes.draft import cycled
from arena.tui.render import log
from arena.tui.render.creatures import named
from arena.tui.render.lines import (
    Line,
    Span,
    centred,
    counted,
    fit,
    joined,
    packed,
    padded,
    rule,
    say,
    sentence,
    wrap,
    wrap_all,
)
from arena.tui.render.map import team_role
from arena.tui.screens.page import scrolled

GRACE = 0.6
"""Seconds in which a key is taken as left over from the fight."""
_WIDEST = 84


class EndingScreen(Canvas[Fight]):
    """Dismissed with the next fight, if the player wants one."""

    group = "ending"

    def __init__(self, fight: Fight, rematch: bool, staging: SetupSource | None, best: bool) -> None:
        super().__init__()
        self.fight, self.rematch, self._staging, self.best = fight, rematch, staging, best
        self.viewer = fight.people[0] if len(fight.people) == 1 else None
        self.summary = fight.summary()
        self.top, self.trouble = 0, ""
        self.ruleset: str | None = None
        """While another is being chosen."""
        self._opened = monotonic()

    @cached_property
    def staging(self) -> SetupSource | None:
        return self._staging or scenario_of(self.fight, self.game.hosted)

    @property
    def rulesets(self) -> list[str]:
        return [name for name in self.staging.rulesets if name != self.fight.terms.ruleset] if self.staging else []

    def draw(self, width: int, height: int) -> Sequence[Line]:
        inner = min(width, _WIDEST)
        head, foot = list(self._head(inner)), list(self._foot(inner))
        body, room = list(self._body(inner)), height - len(head) - len(foot) - 1
        self.top = max(0, min(self.top, len(body) - room))
        below = len(body) - self.top - room
        end = rule(inner, say(f"↓ {below} more", "warn") if below > 0 else ())
        margin = Span(" " * ((width - inner) // 2))
        return [[margin, *line] for line in (*head, *padded(body[self.top :], room), end, *foot)]

    def _head(self, width: int) -> Iterator[Line]:
        fight, outcome = self.fight, self.fight.outcome
        winner, reason = (outcome.winner, outcome.reason) if outcome else (None, "")
        won = winner is not None and self.viewer in (None, winner)
        word, role = ("Draw", "warn") if winner is None else ("Victory", "good") if won else ("Defeat", "bad")
        yield ()
        yield centred(say(f"   {word}   ", f"bold {role} chosen"), width)
        told = sentence(reason) if winner is None else f"{sentence(winner)} won: {reason}"
        yield from (centred(row, width) for row in wrap(say(f"{told}."), width)[:3])
        helped = [f"{kind} ×{times}" for kind, times in fight.help_taken.items()]
        enemies = sorted({name for team, name in fight.controls.items() if team not in fight.people})
        facts = [fight.terms.name, fight.terms.ruleset, counted(self.summary.rounds, "round"), f"seed {fight.seed}"]
        facts += [f"against {', '.join(enemies)}"] * bool(enemies) + helped + ["practice"] * fight.practice
        parts = [*(say(fact, "dim") for fact in facts), *[say("Your best result here!", "key")] * (self.best and won)]
        yield from (centred(row, width) for row in packed(parts, width))

    def _body(self, width: int) -> Iterator[Line]:
        picture = self.fight.picture
        colours = picture.through(self.viewer)
        for team in sorted(picture.sides, key=lambda team: team != self.viewer):
            role = team_role(colours, team)
            yield ()
            yield _row(say(team, role), ("dealt", "taken", "hits", "felled", "healed"), say(""), width, "dim")
            for tally in self.summary.creatures:
                if tally.figure.team == team:
                    yield _deeds(picture, tally, role, width)
            yield from wrap(_luck(self.summary.luck[team]), width, 2)
        yield ()
        last = log.RecentLog(self.fight, self.viewer).lines(len(self.fight.frames) - 1, None, 4)[:-1]
        yield from wrap_all((note.line for note in last), width, 3)

    def _foot(self, width: int) -> Iterator[Line]:
        yield from wrap(say(self.trouble, "bad"), width)[:3] if self.trouble else ()
        keys: list[Hint] = [("rematch", "again, new dice")] * self.rematch
        keys += [("ruleset", "other rules")] * (self.rematch and bool(self.rulesets))
        keys += [("replay", "watch the replay"), ("cancel", "leave") if self.rematch else ("confirm", "go on")]
        if self.ruleset is not None:
            names = ([Span(f" {n} ", "key chosen" if n == self.ruleset else "", ("ruleset", n))] for n in self.rulesets)
            yield from packed(names, width, " ")
            keys = [("confirm", "fight"), ("←→", "choose"), ("cancel", "back")]
        yield from packed([self.hint(*hint) for hint in keys], width)

    def hear(self, key: str) -> None:
        if monotonic() - self._opened >= GRACE * bool(self.game.pace) or self.game.keymap.verb(key) == "quit":
            super().hear(key)

    def press(self, verb: str) -> None:
        self.trouble = ""
        if self.ruleset is not None and verb != "quit":
            self._choose(verb, self.ruleset)
        elif (lines := scrolled(verb, 8)) is not None:
            self.top += lines
        elif verb == "rematch" and self.rematch:
            self._begin(None)
        elif verb == "ruleset" and self.rematch:
            self.ruleset = next(iter(self.rulesets), None)
            self.trouble = "" if self.ruleset else "This fight cannot be set up under another ruleset."
        elif verb == "replay":
            from arena.tui.screens.viewer import ViewerScreen

            self.app.push_screen(ViewerScreen(self.fight))
        elif verb == "log":
            from arena.tui.screens.log import LogScreen

            self.app.push_screen(
                LogScreen(self.fight.frames, len(self.fight.frames) - 1, self.viewer, self.fight.terms.ruleset)
            )
        elif verb in ("cancel", "quit") or (verb == "confirm" and not self.rematch):
            # Enter, still being pressed for the last blow, must not throw away a rematch.
            self.close()

    def _choose(self, verb: str, current: str) -> None:
        if turn := {"next": 1, "east": 1, "south": 1, "ruleset": 1, "previous": -1, "west": -1, "north": -1}.get(verb):
            self.ruleset = cycled(self.rulesets, current, turn)
        elif verb == "confirm":
            self._begin(current)
        elif verb == "cancel":
            self.ruleset = None

    def click(self, link: Hashable, x: int, y: int) -> None:
        if isinstance(link, tuple) and link[0] == "ruleset":
            self._begin(link[1])
        else:
            super().click(link, x, y)

    def _begin(self, ruleset: str | None) -> None:
        """Under other rules the seed stays, so that a generated map does."""
        fight = self.fight
        try:
            if ruleset is not None and self.staging is not None:
                self.close(again(self.game.home, fight, self.staging.setup(ruleset, seed=fight.seed), fight.seed))
            else:
                self.close(again(self.game.home, fight, fight.setup, new_seed()))
        except ArenaError as error:
            self.trouble = sentence(self.game.home.unlocated(str(error)))


def _row(name: Line, numbers: Sequence[str], state: Line, width: int, role: str = "") -> Line:
    """A narrow screen keeps the first columns."""
    kept = numbers if width >= 68 else numbers[:3]
    names = min(24, width - 7 * len(kept) - (14 if width >= 68 else 4))
    return [*fit(name, names), Span("".join(f"{one:>7}" for one in kept), role), Span("  "), *state]


def _deeds(picture: Picture, tally: CreatureStats, role: str, width: int) -> Line:
    figure, luck = tally.figure, tally.luck
    badge, *name = named(picture, figure.id)
    numbers = (
        tally.dealt,
        tally.taken,
        f"{luck.hits}/{luck.attacks}" if luck.attacks else 0,
        tally.felled,
        tally.healed,
    )
    gone = figure.fate or figure.down
    state = (
        say(gone if width >= 68 else "†", "dim")
        if gone
        else say(f"{figure.hp}/{figure.max_hp}" * (width >= 68), "good")
    )
    return _row([badge._replace(role=role), *name], [str(one or "·") for one in numbers], state, width)


def _luck(luck: Luck) -> Line:
    if not luck.attacks:
        return say("   Luck: no attacks", "dim")
    role = "good" if luck.percentile > 0.75 else "bad" if luck.percentile < 0.25 else ""
    counts = f"{counted(luck.hits, 'hit')} where the odds promised {luck.expected:.1f}"
    return joined([[Span("   Luck with blows: ", "dim"), Span(luck.verdict, f"bold {role}")], say(counts, "dim")])
