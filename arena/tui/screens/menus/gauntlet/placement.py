"""Placing the party before a fight."""

from collections.abc import Iterator, Sequence

import attrs
from textual import events
from textual.app import ComposeResult

from arena.campaign.fights import Places, setup_of, starting_squares
from arena.campaign.run import Run
from arena.engine.map.squares import Square, shifted
from arena.engine.state.components import PropKind
from arena.engine.state.picture import Picture, picture_of
from arena.engine.turns.start import deploy
from arena.tui.keys import STEPS, bind
from arena.tui.render import scene
from arena.tui.render.creatures import named
from arena.tui.render.lines import Line, joined, say
from arena.tui.render.map import draw_map
from arena.tui.render.themes import Look
from arena.tui.render.viewport import Viewport
from arena.tui.screens.base import BaseScreen, KeyHint
from arena.tui.screens.menu import next_value
from arena.tui.screens.menus.gauntlet.pages import stop_lines
from arena.tui.widgets.text_view import TextView


class PlacementScreen(BaseScreen[Places]):
    """Dismissed with each hero's square. The enemy is shown as scouts would report it, seen or not."""

    BINDINGS = [
        bind("confirm", "fight", "fight"),
        bind("next", "switch(1)", "next hero"),
        bind("previous", "switch(-1)"),
        *(bind(verb, f"step({verb!r})") for verb in STEPS),
    ]

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run, (self.places, self.zone) = run, starting_squares(run)
        self.who, self.viewport = next(iter(self.places)), Viewport()
        setup = setup_of(run)
        opening, self._look = picture_of(deploy(setup, 0)), Look(setup.terms.theme)
        props = {key: prop for key, prop in opening.props.items() if prop.kind is not PropKind.TRAP}
        self._opening, self._map = attrs.evolve(opening, props=props), TextView(self._map_lines, id="map")

    @property
    def picture(self) -> Picture:
        figures = self._opening.figures
        moved = {who: attrs.evolve(figures[who], square=square) for who, square in self.places.items()}
        return attrs.evolve(self._opening, figures=figures | moved, active=self.who)

    def header(self, width: int) -> Sequence[Line]:
        return [joined([say("Place the party", "title"), named(self.picture, self.who)])]

    def compose_body(self) -> ComposeResult:
        self._map.styles.max_width = 2 * len(self._opening.rows[0])
        yield self._map
        yield TextView(self._briefing, id="details")

    def key_hints(self) -> list[KeyHint]:
        return [("arrows", "move"), *super().key_hints()]

    def _map_lines(self, width: int) -> list[Line]:
        picture = self.picture
        size, ground = (
            (len(picture.rows[0]), len(picture.rows)),
            [at for one in picture.sides.values() for at in one.ground],
        )
        room = min(size[0], width // 2), max(1, min(size[1], self.query_one("#body").size.height))
        self.viewport = self.viewport.following([self.places[self.who]], size, room)
        return draw_map(
            picture, scene.Scene([(self.zone, scene.NEAR), (ground, scene.GOAL)]), self.viewport, self._look
        )

    def _briefing(self, width: int) -> Iterator[Line]:
        return stop_lines(self.run, self.run.stop)

    def _place(self, square: Square) -> None:
        """A hero who is there already changes places with this one."""
        if square in self.zone:
            other = next((who for who, at in self.places.items() if at == square), self.who)
            self.places[other], self.places[self.who] = self.places[self.who], square

    def action_step(self, verb: str) -> None:
        self._place(shifted(self.places[self.who], STEPS[verb]))

    def action_switch(self, way: int) -> None:
        self.who = next_value(list(self.places), self.who, way)

    def action_fight(self) -> None:
        self.close(self.places)

    async def on_click(self, event: events.Click) -> None:
        """On a hero it picks that one, and on a free square it puts the picked one there."""
        if event.button == 1 and (offset := event.get_content_offset(self._map)) is not None:
            square = self.viewport.left + offset.x // 2, self.viewport.top + offset.y
            self.who = next((who for who, at in self.places.items() if at == square), self.who)
            self._place(square)
            self.redraw()
