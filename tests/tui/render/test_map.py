"""The map's looks, its sizes, and who is who on it."""

import attrs
import pytest
from rich.cells import cell_len

from arena.engine.map.terrain import TERRAINS
from arena.engine.state.picture import picture_of
from arena.engine.state.summaries import Tag
from arena.engine.state.terms import Team
from arena.scenario.loading import load_scenario, named_scenarios
from arena.scenario.model.tables import THEMES
from arena.testing.stage import stage
from arena.tui.render.ascii import to_ascii
from arena.tui.render.creatures import turn_order
from arena.tui.render.layout import Layout
from arena.tui.render.lines import text_of, width_of
from arena.tui.render.map import draw_map
from arena.tui.render.palette import TRUE_COLOUR, Palette
from arena.tui.render.scene import NEAR, Scene
from arena.tui.render.teams import figure_role, rank_of
from arena.tui.render.themes import DEFAULT, Look, ground_role, texture, themes
from arena.tui.render.viewport import Viewport
from tests.standin import STANDIN

GROUNDS = list(themes()[DEFAULT])


def picture(drawing, teams=None, **sheets):
    staged = stage(drawing, STANDIN, **({"teams": teams} if teams else {}), **{"hero": {}, **sheets})
    return picture_of(staged.battle).through("red")


def drawn(seen, scene=None, **look):
    viewport = Viewport(0, 0, seen.grid.width, seen.grid.height)
    return [text_of(line) for line in draw_map(seen, scene or Scene(), viewport, Look(**look))]


def test_every_theme_that_a_scenario_can_name_has_a_look_and_every_terrain_is_in_it():
    assert set(themes()) == {DEFAULT, *THEMES}
    assert {one.name for one in TERRAINS} <= set(GROUNDS)


def test_every_shipped_scenario_has_a_theme():
    assert [name for name, path in named_scenarios().items() if "\ntheme = " not in path.read_text("utf-8")] == []
    assert load_scenario("ambush").setup("srd5").terms.theme == "forest"


@pytest.mark.parametrize("theme", themes())
def test_each_ground_fills_its_square_and_no_two_look_alike_in_ascii(theme):
    looks = {}
    for name in GROUNDS:
        for zoom in (1, 2, 3):
            for variant in range(60):
                assert [cell_len(row) for row in texture(Look(theme, zoom), name, variant)] == [2 * zoom] * zoom
        looks[name] = {to_ascii(texture(Look(theme, ascii=True), name, variant)[0]) for variant in range(60)}
    assert sum(map(len, looks.values())) == len(set().union(*looks.values()))
    assert [name for name in GROUNDS if "?" in "".join(looks[name])] == ["smoke"]


@pytest.mark.parametrize(("scheme", "colours"), [("dark", TRUE_COLOUR), ("light", 256), ("light", 16), ("dark", 16)])
def test_every_ground_keeps_to_the_terminals_colours(scheme, colours):
    palette = Palette(scheme, colours)
    styles = [palette.style(f"{ground_role(theme, name)} glow1 near") for theme in themes() for name in GROUNDS]
    numbers = [colour.number for style in styles for colour in (style.color, style.bgcolor)]
    assert set(numbers) == {None} if colours == TRUE_COLOUR else max(numbers) < colours


def test_a_theme_from_a_later_version_is_drawn_as_stone():
    seen = picture("@.#g", g={})
    assert drawn(seen, theme="volcano") == drawn(seen)


def test_reach_only_tints_terrain_where_there_is_colour_and_stands_beside_it_where_there_is_none():
    seen, scene = picture("@.%g", g={}), Scene([([(1, 0), (2, 0)], NEAR)])
    assert drawn(seen, scene, tinted=True) == ["@1• % g1"]
    assert drawn(seen, scene, tinted=False) == ["@1• %•g1"]


def test_a_large_square_has_health_and_conditions_under_the_label():
    seen = picture("@g", g={})
    hurt = attrs.evolve(seen.figures["g"], hp=seen.figures["g"].max_hp // 3, tags=(Tag("stunned", "bad"),))
    seen = attrs.evolve(seen, figures={**seen.figures, "g": hurt})
    assert drawn(seen, zoom=2) == [" @1  g1 ", "■■■ ■··!"]
    assert drawn(seen, zoom=3)[2] == "      stunne"


@pytest.mark.parametrize("zoom", [1, 2, 3])
def test_a_label_of_one_wide_character_and_a_large_body_keep_the_columns(zoom):
    seen = picture("@.o.\n....", o={"size": 2})
    figures = {who: attrs.evolve(one, label="竜") for who, one in seen.figures.items()}
    for cursor in ((0, 0), (2, 0), (3, 1)):
        lines = draw_map(
            attrs.evolve(seen, figures=figures), Scene(cursor=cursor), Viewport(0, 0, 4, 2), Look(zoom=zoom)
        )
        assert [width_of(line) for line in lines] == [8 * zoom] * 2 * zoom


@pytest.mark.parametrize(("terminal", "zoom"), [((80, 24), 1), ((140, 45), 2), ((160, 48), 2), ((200, 60), 3)])
def test_the_squares_are_the_largest_with_which_the_whole_map_fits(terminal, zoom):
    layout = Layout(*terminal, size=(25, 13))
    assert layout.zoom == zoom and layout.room[0] >= 25 and layout.room[1] >= 13


def test_kinds_of_enemy_differ_in_colour_and_the_tough_have_a_rank():
    seen = picture("@ggabo", g={"hp": 10}, a={"hp": 10}, b={"hp": 20}, o={"hp": 40})
    figures = {who: attrs.evolve(one, creature=who[0]) for who, one in seen.figures.items()}
    seen = attrs.evolve(seen, figures=figures)
    palette = Palette("dark", 256)
    assert len({palette.style(figure_role(seen, one)).color for one in figures.values()}) == 5
    assert {who: rank for who, one in figures.items() if (rank := rank_of(seen, one))} == {"b": "elite", "o": "boss"}


def test_an_allied_team_looks_neither_like_yours_nor_like_an_enemy():
    seen = picture("@.g", teams=(Team("red"), Team("blue")), g={})
    sides = {
        "red": attrs.evolve(seen.sides["red"], allies=("blue",)),
        "blue": attrs.evolve(seen.sides["blue"], allies=("red",)),
    }
    assert figure_role(attrs.evolve(seen, sides=sides), seen.figures["g"]) == "friend"


def test_the_players_own_creatures_keep_their_rows_in_a_crowd():
    seen = picture("@ABC" + "g" * 9, A={}, B={}, C={}, g={"speed": 9})
    rows = [text_of(row) for row in turn_order(seen, Scene(), 28, 3)]
    assert sum("/" in row for row in rows) == 4 and not any("/" in row and "g" in row for row in rows)
