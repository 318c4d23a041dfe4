"""The settings, which apply at once and are kept."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from arena.engine.map.terrain import TERRAINS
from arena.tui.render import scene as marks
from arena.tui.render.lines import Line, Span, bar, joined, say
from arena.tui.render.map import TERRAIN_ROLES, terrain_glyphs
from arena.tui.render.palette import THEMES
from arena.tui.render.text import trouble
from arena.tui.screens.base_app import PACES
from arena.tui.screens.menu import About, Item, Menu, telling, turned
from arena.tui.screens.menus.key_bindings import BindingsScreen

STRENGTHS = {
    "": "Each scenario's own, which is nearly always the tactician.",
    "random": "Does anything that is legal. For learning the keys.",
    "greedy": "Goes for the most damage this turn, and takes no care.",
    "tactician": "Uses cover, gangs up on the weak, and keeps out of reach.",
    "search": "Plays the next turns out in its head. The strongest, and the slowest.",
}


def _sample() -> Iterator[Line]:
    yield [Span(terrain_glyphs(one.glyph), TERRAIN_ROLES[one.glyph]) for one in TERRAINS]
    yield [
        Span("@K", "ally"),
        Span(" a hero  "),
        *bar(3, 4, 8, "good"),
        Span("  "),
        *marks.legend(marks.NEAR, "in reach"),
    ]
    yield [
        Span("g1", "enemy"),
        Span(" a foe   "),
        *bar(1, 4, 8, "bad"),
        Span("  "),
        *marks.legend(marks.DANGER, "danger"),
    ]
    yield joined([say("helpful", "good"), say("doubtful", "warn"), say("harmful", "bad")])


class SettingsScreen(Menu[None]):
    heading, list_width = "Settings", 36

    def items(self) -> Sequence[Item]:
        game, settings = self.game, self.game.settings
        themes = telling("Dark, light, or blue and orange in place of green and red.", (), *_sample())
        plain = "No characters but ASCII, for fonts that lack the others."
        plain += "" if game.unicode else " This terminal gets that either way."
        strength = telling(
            STRENGTHS.get(settings.strength, settings.strength),
            (),
            say("It holds for new fights and runs, and every record states it.", "dim"),
        )
        rebound = say(f"{len(settings.keys)} changed" if settings.keys else "usual")
        cards = telling("Each ruleset's card is shown the first time that you play it. This shows them all again.")
        return [
            self._choice("Theme", "theme", THEMES, themes, game.palette.name),
            self._choice(
                "Plain ASCII", "ascii", (False, True), telling(plain, (), *_sample()), "on" if settings.ascii else "off"
            ),
            self._choice(
                "Animation",
                "animation",
                list(PACES),
                telling("How long others' turns take to play out. Any key skips ahead."),
                settings.animation,
            ),
            self._choice("Enemy", "strength", list(STRENGTHS), strength, settings.strength or "as designed"),
            Item(
                say("Keys"),
                telling("Give any command other keys."),
                rebound,
                lambda: self.open(BindingsScreen()),
                "open",
            ),
            Item(
                say("Ruleset cards"),
                cards,
                say(f"{len(settings.cards_seen)} seen"),
                lambda: self._keep(cards_seen=()),
                "show them again",
            ),
        ]

    def _choice(self, label: str, field: str, values: Sequence[Any], about: About, shown: str) -> Item:
        return Item(say(label), about, say(shown), turn=partial(self._turn, field, values))

    def _turn(self, field: str, values: Sequence[Any], way: int) -> None:
        self._keep(**{field: turned(values, getattr(self.game.settings, field), way)})

    def _keep(self, **changes: Any) -> None:
        self.game.change_settings(**changes)
        if problems := self.game.home.problems:
            self.notice = trouble(self.game, problems[0])
