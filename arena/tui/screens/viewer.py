"""A fight looked at rather than played: a replay, a save that is still growing, or AIs fighting now."""

from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path

from arena.ai.bots.seats import Seat
from arena.ai.player import Choice
from arena.engine.errors import ArenaError
from arena.engine.map.squares import Square
from arena.storage import PERSON, Fight, Replay
from arena.tui.input_modes.draft import cycled
from arena.tui.input_modes.pickers import moved_cursor
from arena.tui.render.ai_reasons import every_reason, heat_map, reason_lines
from arena.tui.render.creatures import badge, describe_square, figure_at, occupied_squares
from arena.tui.render.lines import Line, Span, joined, say, sentence, wrap, wrap_all
from arena.tui.render.scene import Scene
from arena.tui.screens.page import PageScreen
from arena.tui.screens.playback import PlaybackScreen

_TIMELINE = 16
_ARROWS = {"east": "forward", "west": "back", "south": "next round", "north": "previous round"}
_ARROWS |= {"north-west": "first", "south-west": "last", "north-east": "previous round", "south-east": "next round"}


class ViewerScreen(PlaybackScreen):
    """Adds to playback a cursor, each side's eyes, the AIs' reasons, exporting and taking over."""

    group, more_verb = "viewer", "confirm"

    def __init__(
        self,
        source: Replay | Fight,
        *,
        follow: bool = False,
        eyes: str | None = None,
        seats: Mapping[str, Seat] | None = None,
    ) -> None:
        """A Fight that is not over is played on by its AIs. With `follow`, a Replay keeps up with its file.

        One who is given `eyes` is a spectator: they get no other eyes, no reasons, no export and no taking over.
        """
        super().__init__(source, follow, eyes, seats or {})
        self.spectator = eyes is not None

    def on_mount(self) -> None:
        if self.game.hosted and not self.spectator and self.source.outcome is None and self.source.people:
            # On a server, a fight's own replay must not show its player what the fog hides.
            self.spectator, self.viewer = True, self.source.people[0]
            self.jump(self.shown)

    def key_pressed(self, key: str) -> None:
        self.notice = ()
        if self.round_typed is None:
            super().key_pressed(key)
        elif key.isdecimal() or key == "backspace":
            self.round_typed = self.round_typed[:-1] if key == "backspace" else (self.round_typed + key)[:4]
        else:
            typed, self.round_typed = self.round_typed, None
            if typed and self.game.keymap.verb(key) == "confirm":
                self.seek(int(typed))
                self.advance()

    def press(self, verb: str) -> None:
        grid, options = self.picture.grid, self._choice.options if self._choice else ()
        if self.cursor and (square := moved_cursor(self.cursor, verb, (grid.width, grid.height))):
            self.cursor = square
        elif self.option is not None and options and verb in ("north", "south", "next", "previous"):
            self.option = (self.option + (1 if verb in ("south", "next") else -1)) % len(options)
        elif verb == "cancel" and (self.cursor or self.option is not None):
            self.cursor = self.option = None
        elif verb in ("cancel", "quit"):
            self.close()
        elif not self.move_in_time(_ARROWS.get(verb, verb)) and not self._inspect(verb):
            super().press(verb)
        self.advance()

    def _inspect(self, verb: str) -> bool:
        """False if the verb is not one of these."""
        figures = self.picture.figures
        match verb:
            case "look":
                self.go(self.shown)
                self.cursor, self.option = (
                    None if self.cursor else next(iter(occupied_squares(self.picture)), (0, 0)),
                    None,
                )
            case "sheet":
                pointed = figure_at(self.picture, self.cursor) if self.cursor else None
                self.open_sheet(pointed.id if pointed else self.picture.active or next(iter(figures)))
            case "eyes" if not self.spectator:
                self.viewer = cycled([None, *self.picture.sides], self.viewer, 1)
                self.jump(self.shown)
            case "confirm" if self.option is not None or self.cursor:
                self.app.push_screen(PageScreen("In full", self._in_full))
            case "why" | "confirm" if not self.spectator:
                opening = self.option is None
                already_made = self.step is not None or self.picture.outcome is not None
                self.go(self.shown - 1 if opening and already_made else self.shown)
                self.option, self.cursor = 0 if opening else None, None
            case "export" | "take over" | "review" if not self.spectator:
                self.go(self.shown)
                try:
                    {"export": self._export, "take over": self._take_over, "review": self._review}[verb]()
                except ArenaError as error:
                    self.notice = say(sentence(self.game.home.unlocated(str(error))), "bad")
            case _:
                return False
        return True

    def _replay(self) -> Replay:
        if self.picture.outcome is not None:
            raise ArenaError("the fight is over here: step back first")
        if isinstance(self.source, Replay):
            return self.source
        if self.source.path is None or self.source.problem:
            raise ArenaError("this needs the fight's save, which has not been written")
        return Replay.open(self.source.path)

    def _export(self) -> None:
        from arena.testing.position import export_position

        if self.game.hosted:
            raise ArenaError("positions cannot be exported from a hosted game")
        path = export_position(self._replay().battle_at(self.shown), Path.cwd())
        told = f'Written: arena.load_position("{path.name}") loads it.'
        self.notice = say(told, "good")
        self.game.farewell.append(told)

    def _review(self) -> None:
        from arena.tui.screens.review import ReviewScreen

        self.app.push_screen(ReviewScreen(self.source, self.viewer))

    def _take_over(self) -> None:
        """The player takes the side whose eyes they have, or else the one about to choose. A bot's side gets an AI."""
        from arena.ai.registry import DEFAULT_AI, is_built_in

        replay = self._replay()
        chooser = replay.battle_at(self.shown).decision.team
        own = self.viewer or (replay.people[0] if len(replay.people) == 1 else chooser)
        controls = {team: name if is_built_in(name) else DEFAULT_AI for team, name in replay.controls.items()}
        self.game.play(self.game.home.take_over(replay, self.shown, {**controls, own: PERSON}))

    def click(self, link: Hashable, x: int, y: int) -> None:
        if isinstance(link, tuple) and link[0] == "frame":
            self.go(link[1])
            self.advance()
        else:
            super().click(link, x, y)

    def click_square(self, square: Square) -> None:
        if square in self.picture.grid:
            self.go(self.shown)
            self.cursor, self.option = square, None

    # Drawing

    @property
    def _choice(self) -> Choice | None:
        return self.coming.choice if self.coming and self.option is not None else None

    def banner(self) -> Line:
        return self.save_warning(self.live.fight) if self.live else ()

    def scene(self, width: int) -> Scene:
        picture = self.picture
        scene = self.step.scene_with_odds(width) if self.step else Scene(focus=occupied_squares(self.picture)[:1])
        if self.cursor is not None:
            scene = Scene(cursor=self.cursor, focus=[self.cursor], panel=describe_square(picture, self.cursor, width))
            scene.subject = pointed.id if (pointed := figure_at(picture, self.cursor)) else ""
        elif self.option is not None:
            scene = self._reasons(self.option, width)
        elif outcome := picture.outcome:
            head = say(f"Victory for {outcome.winner}" if outcome.winner else "Draw", "key")
            scene.panel = [*wrap(head, width), *wrap(say(sentence(outcome.reason)), width)]
        elif not scene.panel:
            scene.panel = self._latest(width)
        scene.prompt, scene.hints = self._prompt(), self._hints()
        return scene

    def _latest(self, width: int) -> list[Line]:
        """Who made the decision on screen, and the reason that it gave."""
        frame = self.source.frames[self.shown]
        figure = self.picture.figures.get(frame.actor)
        if figure is None or not figure.visible:
            return []
        control = self.source.controls[figure.team]
        if control == PERSON:
            control = "the AI, helping" if frame.choice else "a player"
        head = [Span("last: ", "dim"), badge(self.picture, figure.id), Span(f" {control}", "dim")]
        knowable = not self.spectator and self.viewer in (None, figure.team)
        return wrap_all([head, say(sentence(frame.choice.note) if frame.choice and knowable else "")], width)

    def _reasons(self, index: int, width: int) -> Scene:
        frame, choice, layout = self.coming, self._choice, self.layout_for(*self.app.size)
        if frame is None or frame.command is None:
            return Scene(panel=[say("No decision follows yet.", "dim")])
        command = f" chose {frame.command.action} {frame.command.variant}"
        chose = [badge(self.picture, frame.actor), Span(command, "title")]
        if choice is None:
            return Scene(focus=occupied_squares(self.picture)[:1], panel=[chose, say("A player's own choice.", "dim")])
        square = choice.options[index].square if index < len(choice.options) else None
        rows = (layout.panel_rows if layout.stacked else layout.map_rows - 5) - 1
        panel = [chose, *reason_lines(choice, min(index, max(0, len(choice.options) - 1)), width, rows)]
        focus = [*([square] if square else []), *occupied_squares(self.picture)[:1]]
        if heat := heat_map(choice):
            panel.append([Span("0", "heat0"), Span(" worst square, ", "dim"), Span("9", "heat4"), Span(" best", "dim")])
        return Scene(heat, square, (frame.actor,), focus=focus, panel=panel)

    def _in_full(self, width: int) -> Sequence[Line]:
        width = min(width, 76)
        return every_reason(self._choice, width) if self._choice else self.scene(width).panel

    def _state(self) -> str:
        caught_up = self.shown == self.last and self.step is None
        if self.wanted_round:
            return "thinking"
        if caught_up and self.picture.outcome:
            return "the end"
        if not self.playing:
            return "paused"
        return "live" if caught_up and self.follow else "playing"

    def _prompt(self) -> Line:
        if self.round_typed is not None:
            return [Span("Go to round: ", "title"), Span(self.round_typed, "key"), Span(" ", "key chosen")]
        here = self.shown * (_TIMELINE - 1) // max(1, self.last)
        frames = [round(at * self.last / (_TIMELINE - 1)) for at in range(_TIMELINE)]
        timeline = [
            Span("●" if at == here else "─", "key" if at <= here else "faint", ("frame", frame))
            for at, frame in enumerate(frames)
        ]
        eyes = f"{self.viewer}'s eyes" if self.viewer else "all in sight"
        place = say(f"{self.shown}/{self.last}", "dim")
        if self.spectator and not self.viewer and not self.source.outcome:
            eyes, place, timeline = "what both sides see", [], []  # They would count the unseen decisions too.
        return joined([say(f"{self._state()} ×{self.speed:g}", "title"), timeline, place, say(eyes)])

    def _hints(self) -> list[tuple[str, str]]:
        if self.round_typed is not None:
            return [("confirm", "go"), ("cancel", "back")]
        sideways = "left right" if self.game.ascii else "←→"  # Drawn as < and >, they would name two other keys.
        if self.cursor is not None:
            return [("arrows", "move"), ("sheet", "sheet"), ("cancel", "back")]
        if self.option is not None:
            export = [] if self.game.hosted else [("export", "export")]
            moves = [("↑↓", "options"), (sideways, "decisions")]
            return [*moves, ("confirm", "all"), ("cancel", "back"), *export, ("take over", "take over")]
        verbs = ("why", "eyes", "take over", "review")
        why, eyes, take_over, review = ([] if self.spectator else [(verb, verb)] for verb in verbs)
        step, leave, look = (sideways, "step"), ("cancel", "leave"), ("look", "look")
        if self.playing and not self.picture.outcome:
            return [
                ("pause", "pause"),
                ("+-", "speed"),
                step,
                ("↑↓", "round"),
                *why,
                *eyes,
                leave,
                *review,
                *take_over,
                look,
            ]
        return [
            ("pause", "play"),
            step,
            ("↑↓", "round"),
            *why,
            *take_over,
            *eyes,
            leave,
            *review,
            ("+-", "speed"),
            look,
        ]
