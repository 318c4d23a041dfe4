"""The settings, which apply at once and are kept."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from arena.engine.map.terrain import PLAIN_TERRAINS
from arena.tui.render import scene as marks
from arena.tui.render.danger import DANGER_VIEWS
from arena.tui.render.legend import ground_sample
from arena.tui.render.lines import Line, Span, bar, joined, say
from arena.tui.render.palette import THEMES
from arena.tui.render.themes import Look
from arena.tui.screens.base_app import PACES
from arena.tui.screens.menu import MenuItem, MenuScreen, next_value
from arena.tui.screens.menus.key_bindings import KeyBindingsScreen

_ZOOMS = ("to fit", "small", "medium", "large")
STRENGTHS = {
    "": "Each scenario's own, which is nearly always the tactician.",
    "random": "Does anything that is legal. For learning the keys.",
    "greedy": "Goes for the most damage this turn, and takes no care.",
    "tactician": "Uses cover, gangs up on the weak, and keeps out of reach.",
    "search": "Plays the next turns out in its head. The strongest, and the slowest.",
}


def _sample() -> Iterator[Line]:
    yield [span for one in PLAIN_TERRAINS for span in ground_sample(Look(), one.name)]
    near, danger = marks.legend(marks.NEAR, "in reach"), marks.legend(marks.RISK, "danger")
    yield [Span("@K", "ally"), Span(" a hero  "), *bar(3, 4, 8, "good"), Span("  "), *near]
    yield [Span("g1", "enemy"), Span(" a foe   "), *bar(1, 4, 8, "bad"), Span("  "), *danger]
    yield joined([say("helpful", "good"), say("doubtful", "warn"), say("harmful", "bad")])


class SettingsScreen(MenuScreen[None]):
    """Each setting with its value, beside what it does."""

    DEFAULT_CLASSES = "wide-list"
    heading = "Settings"

    def items(self) -> Sequence[MenuItem]:
        game, settings = self.game, self.game.settings
        themes = "Dark, light, or blue and orange in place of green and red."
        plain = "No characters but ASCII, for fonts that lack the others."
        plain += "" if game.unicode else " This terminal gets that either way."
        pace = "How long others' turns take to play out. Any key skips ahead."
        flicker = "Flames move for a few seconds after each key. Off saves bytes on a slow line."
        zoom = f"How large the map is drawn. In a fight, {game.keymap.label('zoom')} changes it."
        danger = "Where the map shows what ending a turn would risk: within reach, everywhere, or nowhere."
        chance = "An estimate of your chance to win, from what your side knows, at the top of a fight."
        holds = say("It holds for new fights and runs, and every record states it.", "dim")
        enemy = STRENGTHS.get(settings.strength, settings.strength), (), holds
        rebound = f"{len(settings.keys)} changed" if settings.keys else "usual"
        cards = "Each ruleset's card is shown the first time that you play it. This shows them all again."
        forget_cards = partial(self._save, cards_seen=())

        def choice(label: str, field: str, values: Sequence[Any], shown: str, *page: Line | str) -> MenuItem:
            def change(way: int) -> None:
                self._save(**{field: next_value(values, getattr(settings, field), way)})

            return MenuItem(label, page, value=shown, change=change)

        return [
            choice("Theme", "theme", THEMES, game.palette.name, themes, (), *_sample()),
            choice("Plain ASCII", "ascii", (False, True), "on" if settings.ascii else "off", plain, (), *_sample()),
            choice("Animation", "animation", list(PACES), settings.animation, pace),
            choice("Enemy", "strength", list(STRENGTHS), settings.strength or "as designed", *enemy),
            choice("Flicker", "flicker", (True, False), "on" if settings.flicker else "off", flicker),
            choice("Squares", "zoom", range(len(_ZOOMS)), _ZOOMS[settings.zoom % len(_ZOOMS)], zoom),
            choice("Danger", "danger", DANGER_VIEWS, settings.danger, danger),
            choice("Win chance", "win_chance", (False, True), "on" if settings.win_chance else "off", chance),
            MenuItem("Keys", "Give any command other keys.", lambda: self.open(KeyBindingsScreen()), "open", rebound),
            MenuItem("Ruleset cards", cards, forget_cards, "show them again", f"{len(settings.cards_seen)} seen"),
        ]

    def _save(self, **changes: Any) -> None:
        self.game.change_settings(**changes)
        self.report_storage_problem()
