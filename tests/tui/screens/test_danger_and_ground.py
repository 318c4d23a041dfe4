"""What the fight's screen shows of the danger, and of ground that acts."""

import asyncio
import subprocess
import sys

import attrs

from arena.campaign.relics import shipped
from arena.engine.actions.forecast import Endanger, Forecast, Harm, Remove
from arena.engine.dice.odds import Odds
from arena.engine.state.components import Prop, PropKind
from arena.engine.state.hazard import Hazard
from arena.engine.state.relics import Relics
from arena.engine.state.setup import Placed
from arena.engine.state.triggers import Strike, Trigger, Warn, When
from arena.engine.turns.start import start
from arena.storage import Replay
from arena.testing.stage import setup_from
from arena.tui.render.animation import animation_steps
from arena.tui.render.lines import text_of
from arena.tui.render.odds import forecast_lines
from arena.tui.render.palette import Palette
from arena.tui.render.stains import Stains
from arena.tui.screens import flicker
from arena.tui.screens.viewer import ViewerScreen
from tests.standin import STANDIN
from tests.tui.table import STILL, TEAMS, commands, fight_on, first_to_act, on_screen, quiet_home, table

ARCHER = {"speed": 5, "range": 12, "hp": 500}


def row(seat, y=0):
    left, top = seat.place_of((0, y))
    return seat.lines[top][left : left + 2 * seat.screen.picture.grid.width]


def set_alight(fight, square):
    fight.apply(fight.decision.offer("ignite").command(square))


@on_screen
async def test_the_panel_gives_the_danger_where_the_plan_ends_and_names_its_sources():
    fight = fight_on("@.....g", g={"speed": 1, "damage": "6"})
    async with table(fight) as seat:
        danger = fight.decision.danger((5, 0))
        assert "Ending there" in seat.text and f"g1 {danger.mean:.1f} Attack" in seat.text
        await seat.press("x")
        assert "Ending here" in seat.text and "no known enemy can harm you" in seat.text


@on_screen
async def test_the_map_gives_the_danger_within_reach_then_everywhere_then_nowhere():
    home = quiet_home(danger="in reach")
    async with table(fight_on("@.......g...", home=home, g={"speed": 2, "damage": "6"}), home=home) as seat:
        seat.app.palette = Palette("dark", 256)
        await seat.press("x")
        assert row(seat) == "@1• • • • 4 · · g1· · · "
        await seat.press("d")
        assert row(seat) == "@1• • • • 4 4 4 g14 4 4 "
        await seat.press("d")
        assert "4" not in row(seat)


@on_screen
async def test_a_large_terminal_names_the_nearest_safest_square():
    home = quiet_home(danger="in reach")
    async with table(fight_on("....@.g", home=home, g={"speed": 2}), home=home, size=(120, 40)) as seat:
        assert "safest in reach: 2,0, avg 0.0" in seat.text


@on_screen
async def test_after_a_step_the_panel_has_the_danger_of_the_new_decision():
    fight = first_to_act("@.......z", "stride", hero="archer", z="hunter")
    async with table(fight) as seat:
        await seat.press("x", "right", "escape", "right", "right", "left")
        dangers = seat.screen.mode.situation.dangers
        assert dangers.at_once(seat.screen.mode.ends_on) == fight.decision.danger(seat.screen.mode.ends_on)


@on_screen
async def test_a_key_changes_the_zoom_and_clicks_still_find_their_squares():
    fight = fight_on("@....g\n......", g=STILL)
    async with table(fight) as seat:
        await seat.press("c")
        x, y = seat.find(" @1  ◆")
        await seat.hover(x + 2 * 4 + 3, y + 3)
        await seat.click(x + 2 * 4 + 3, y + 3)
    assert commands(fight) == [("move", (2, 1))]


@on_screen
async def test_a_map_that_fills_the_screen_gets_its_ruler_when_text_gives_coordinates():
    async with table(fight_on("\n".join(["@" + "." * 23 + "g", *["." * 25] * 14]), g=STILL)) as seat:
        assert "10  12  14" not in seat.text
        await seat.press("x", "down")
        assert "Floor at 0,1" in seat.text and "10  12  14" in seat.text


@on_screen
async def test_pointing_at_a_keg_shows_the_whole_chain_with_the_odds_of_all_caught():
    fight = fight_on("@...g!!h..", hero=ARCHER, g=STILL, h=STILL)
    async with table(fight) as seat:
        await seat.hover(*seat.place_of((5, 0)))
        harms = seat.screen.mode.draft.forecast.harms
        assert [harm.target for harm in harms] == ["g", "h"]
        assert all(f"{harm.odds.mean:.1f}" in seat.text for harm in harms)
        assert row(seat)[6:].startswith("→ g1(*(*h1→ ")
        await seat.click(*seat.place_of((5, 0)))
    assert commands(fight) == [("break", (5, 0))]


def test_a_chain_is_played_keg_by_keg_and_a_slide_square_by_square():
    fight = fight_on("@...!!g___.", hero=ARCHER, g=STILL)
    frame = fight.apply(fight.decision.offer("break").command((4, 0)))
    steps = list(animation_steps(fight.frames[-2].picture, frame.entries, frame.picture, None))
    assert [min(step.scene.blast) for step in steps if step.scene.blast] == [(3, 0), (4, 0)]
    assert list(dict.fromkeys(step.picture.figures["g"].square[0] for step in steps)) == [6, 7, 8, 9, 10]
    assert Stains(fight, None).after(frame.index)[4, 0] == "scorch"


@on_screen
async def test_the_map_shows_what_will_catch_and_a_path_the_fire_that_it_crosses():
    fight = fight_on('@.""".g', g=STILL, hero=ARCHER)
    set_alight(fight, (2, 0))
    async with table(fight) as seat:
        assert row(seat)[7] == "▴" and row(seat)[9] != "▴"
        await seat.hover(*seat.place_of((3, 0)))
        assert "crosses fire" in seat.text and row(seat)[5] == "!"
    async with table(lambda: ViewerScreen(Replay.open(fight.path))) as seat:
        await seat.press(">")
        assert row(seat)[7] == "▴"


@on_screen
async def test_ending_a_turn_in_fire_asks_first():
    fight = fight_on('@"...g', g=STILL, hero=ARCHER)
    set_alight(fight, (1, 0))
    fight.apply(fight.decision.offer("move").command((1, 0)))
    async with table(fight) as seat:
        await seat.press("space")
        assert "ending here, you are caught by: fire" in seat.text


@on_screen
async def test_an_attack_from_a_marked_square_asks_first_if_no_step_can_follow_it():
    setup = setup_from("@....g", "stride", {"hero": "archer", "g": "zombie"}, teams=TEAMS)
    rocks = Warn(Strike(Hazard("falling rocks")), around=("hero",))
    terms, triggers = attrs.evolve(setup.terms, ground_acts=True), (Trigger(When(round=1), warn=(rocks,)),)
    setup = attrs.evolve(setup, terms=terms, triggers=triggers)
    fight = quiet_home().begin(setup, next(seed for seed in range(50) if start(setup, seed).decision.actor == "hero"))
    async with table(fight) as seat:
        await seat.press("enter")
        assert "caught by: falling rocks" in seat.text and not commands(fight)


def test_a_plunge_heads_the_odds_and_a_second_harm_is_not_taken_for_another_target():
    blow = Harm("g", Odds(1.0, {3: 1.0}), 0.0)
    forecast = Forecast((blow, blow, Remove("g", 0.0, "into the sea"), Remove("g", 0.5, "into the chasm")))
    lines = [text_of(line) for line in forecast_lines(fight_on("@g").frames[-1].picture, "hero", forecast, 30)]
    assert "into the chasm (50%)" in lines[0] and "g1" in lines[2] and "besides" in lines[3]


@on_screen
async def test_flames_flicker_until_the_player_is_idle(monkeypatch):
    monkeypatch.setattr(flicker, "FLICKER", 0.001)
    home = quiet_home(animation="normal")
    fight = fight_on("@;;;;;;g", home=home, g=STILL, hero=ARCHER)
    set_alight(fight, (1, 0))
    async with table(fight, home=home) as seat:
        first = row(seat)
        while row(seat) == first:
            await asyncio.sleep(0.002)
        monkeypatch.setattr(flicker, "IDLE", 0)
        while seat.screen.flicker.due:
            await asyncio.sleep(0.002)
        monkeypatch.setattr(flicker, "IDLE", 1000)
        seat.app.change_settings(flicker=False)
        await seat.press("tab")
        assert not seat.screen.flicker.due


@on_screen
async def test_the_win_chance_is_in_the_header_if_it_is_asked_for():
    home = quiet_home(win_chance=True)
    fight = fight_on("@...g", home=home)
    async with table(fight, home=home) as seat:
        assert f"win {fight.decision.view.win_chance():.0%}" in seat.lines[0]


@on_screen
async def test_a_large_terminal_shows_the_sheet_of_whoever_is_pointed_at():
    async with table(fight_on("@.....g", g={"damage": "2d4"}), size=(140, 42)) as seat:
        assert "Damage  2d4" in seat.text


def test_the_title_screen_loads_neither_tcod_nor_numpy():
    code = "import sys, arena.cli, arena.tui.terminal; sys.exit(' '.join({'tcod', 'numpy'} & set(sys.modules)) or 0)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False).stderr == ""


def test_a_narrow_panel_names_a_fire_once_for_all_who_are_left_in_it():
    picture = fight_on("@.gh", g=STILL, h=STILL).frames[-1].picture
    lines = forecast_lines(picture, "hero", Forecast((Endanger("g", 7), Endanger("h", 7))), 29)
    assert [text_of(line) for line in lines] == ["in fire, 7.0 a turn:  g1  h1"]


@on_screen
async def test_on_a_ship_a_chasm_is_called_the_sea():
    setup = setup_from(":@..g", STANDIN, {"hero": {"speed": 5}, "g": STILL}, teams=TEAMS)
    fight = quiet_home().begin(attrs.evolve(setup, terms=attrs.evolve(setup.terms, theme="ship")), 1)
    async with table(fight) as seat:
        await seat.press("left")
        assert "The way is blocked: sea." in seat.text
        await seat.press("x", "left")
        assert "Sea" in seat.text and "chasm" not in seat.text.lower()
    assert Replay.open(fight.path).frames[0].picture == fight.frames[0].picture


@on_screen
async def test_the_bottom_line_offers_a_relic_and_its_key_uses_it():
    setup = setup_from("@...g", STANDIN, {"hero": {"speed": 5}, "g": STILL}, teams=TEAMS)
    hook = Relics((shipped("relics")["Grappling hook"],))
    recruits = tuple(attrs.evolve(one, carried=(hook,)) if one.id == "hero" else one for one in setup.recruits)
    fight = quiet_home().begin(
        attrs.evolve(setup, terms=attrs.evolve(setup.terms, ground_acts=True), recruits=recruits), 1
    )
    async with table(fight) as seat:
        assert "p relic" in seat.text and "a actions" in seat.text
        await seat.press("p", "enter")
        assert seat.screen.picture.figures["g"].square == (1, 0)


@on_screen
async def test_pointing_at_an_idol_on_open_floor_strikes_it():
    setup = setup_from("@.....g\n.......", STANDIN, {"hero": {"speed": 5}, "g": STILL}, teams=TEAMS)
    idol = Placed("idol", Prop(PropKind.FIXTURE, "idol", "&", ((1, 0),), health=2))
    fight = quiet_home().begin(attrs.evolve(setup, terms=attrs.evolve(setup.terms, ground_acts=True), props=(idol,)), 1)
    async with table(fight) as seat:
        await seat.press("right")
        assert "Point at it to strike it" in seat.text
        await seat.press("x", *["left"] * 6, "right", "enter")
    assert commands(fight)[0][0] == "break"
