"""Makes the pictures in this folder from real games: `python docs/pictures.py`. It needs the font DejaVu Sans Mono."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.terminal_theme import TerminalTheme
from textual.pilot import Pilot

from arena.engine.rules.registry import ruleset_names
from arena.play.start import begin
from arena.scenario.loading import load_scenario
from arena.storage import Home
from arena.tui.app import ArenaApp
from arena.tui.render.ascii import to_ascii
from arena.tui.render.lines import fit
from arena.tui.render.palette import TRUE_COLOUR, Palette
from arena.tui.screens.fight import FightScreen

FOLDER = Path(__file__).parent
COLUMN, ROW = 9, 18
"""Pixels."""
_ANSI = (
    "000000 cd3131 0dbc79 c19c00 2472c8 bc3fbc 11a8cd cccccc 767676 f14c4c 23d18b f5f543 3b8eea d670d6 29d8ff ffffff"
)
_COLOURS: list[Any] = [tuple(bytes.fromhex(one)) for one in _ANSI.split()]
_TERMINAL = TerminalTheme(_COLOURS[0], _COLOURS[7], _COLOURS[:8], _COLOURS[8:])


@cache
def _glyph(character: str, bold: bool) -> Image.Image:
    mask = Image.new("L", (COLUMN, ROW))
    font = ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", 15)
    ImageDraw.Draw(mask).text((0, 0), character, 255, font)
    return mask


def picture_of(screen: FightScreen) -> Image.Image:
    """The screen as a terminal would show it."""
    app = screen.game
    width, height = app.size
    image = Image.new("RGB", (width * COLUMN, height * ROW))
    for y, line in enumerate(screen.draw(width, height)):
        x = 0
        for span in fit(line, width):
            style = app.palette.style(span.role)
            ink = style.color.get_truecolor(_TERMINAL) if style.color else _COLOURS[7]
            paper = style.bgcolor.get_truecolor(_TERMINAL, foreground=False) if style.bgcolor else _COLOURS[0]
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            for character in to_ascii(span.text) if app.ascii else span.text:
                box = x * COLUMN, y * ROW, (x + 1) * COLUMN, (y + 1) * ROW
                image.paste(paper, box)
                image.paste(ink, box, _glyph(character, bool(style.bold)))
                if style.underline:
                    image.paste(ink, (box[0], box[3] - 1, box[2], box[3]))
                x += cell_len(character)
    return image


@asynccontextmanager
async def playing(
    scenario: str, ruleset: str, seed: int, size: tuple[int, int], colours: int = TRUE_COLOUR, **settings: Any
) -> AsyncIterator[tuple[FightScreen, Pilot[None]]]:
    """A game without a terminal, waiting for its first key."""
    with TemporaryDirectory() as folder:
        home = Home(Path(folder))
        home.change_settings(**{"cards_seen": tuple(ruleset_names()), "animation": "off", **settings})
        screen = FightScreen(begin(home, load_scenario(scenario), ruleset, seed=seed))
        app = ArenaApp(home, opening=lambda: screen)
        app.palette = Palette(app.settings.theme, colours)
        async with app.run_test(size=size) as pilot:
            await press(screen, pilot)
            yield screen, pilot


async def press(screen: FightScreen, pilot: Pilot[None], *keys: str) -> None:
    """Each key, and then wait until the screen has no more to show."""
    for key in ("", *keys):
        if key:
            await pilot.press(key)
        while screen.busy:
            await asyncio.sleep(0.02)


async def still() -> None:
    async with playing("granary", "srd5", 1, (132, 34), win_chance=True) as (screen, pilot):
        await press(screen, pilot, *"zzzz")
        picture_of(screen).quantize(255, dither=Image.Dither.NONE).save(FOLDER / "fight.png", optimize=True)


async def turn() -> None:
    """The tactician's hints are followed until one is to shoot a keg. That turn is then played with the cursor."""
    frames: list[tuple[Image.Image, int]] = []
    async with playing("magazine", "srd5", 1, (124, 32)) as (screen, pilot):

        def capture(seconds: float) -> None:
            frames.append((picture_of(screen), round(1000 * seconds)))

        await press(screen, pilot, "s")
        while (hint := screen.mode.choice.command).action != "break" or len(screen.mode.draft.forecast.harms) < 2:
            await press(screen, pilot, "enter", "s")
        await press(screen, pilot, "escape")
        capture(1.5)
        await press(screen, pilot, "x")
        while screen.mode.square != hint.picks[0]:
            await press(screen, pilot, "shift+tab")
        capture(3)
        screen.game.pace, shown = 1.0, screen.step
        await pilot.press("enter", *(["enter"] if screen.mode.draft.warning else []))
        while screen.mode is None:
            if screen.step is not shown and (shown := screen.step):
                capture(shown.seconds)
            await asyncio.sleep(0.001)
        await press(screen, pilot)
        capture(3)
    # With one palette for all the frames, each is stored as the little that differs from the last.
    width, height = frames[0][0].size
    together = Image.new("RGB", (width, height * len(frames)))
    for index, (image, _) in enumerate(frames):
        together.paste(image, (0, height * index))
    palette = together.quantize(200, Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image, _ in frames)
    first.save(FOLDER / "turn.gif", save_all=True, append_images=rest, duration=[ms for _, ms in frames], loop=0)


if __name__ == "__main__":
    asyncio.run(still())
    asyncio.run(turn())
