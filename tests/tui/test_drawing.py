"""Text, keys and the map, without a running app."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from arena.engine.actions.forecast import Edge, Forecast
from arena.engine.dice.modifiers import Check, Modifier
from arena.engine.dice.odds import Odds
from arena.engine.rules.registry import ruleset_names
from arena.engine.state.picture import picture_of
from arena.testing.stage import stage
from arena.tui.keys import RUNS, STEPS, VERBS, Keymap
from arena.tui.render import scene as marks
from arena.tui.render.ascii import to_ascii
from arena.tui.render.creatures import badge
from arena.tui.render.layout import TILES, Layout, clipped
from arena.tui.render.lines import bar, divided, fit, percent, say, text_of, width_of, wrap
from arena.tui.render.map import draw_map
from arena.tui.render.odds import check_lines, forecast_lines, sparkline
from arena.tui.render.rules import GRID, book, markdown_lines, rule_lines
from arena.tui.render.themes import Look
from arena.tui.render.viewport import Viewport
from tests.standin import STANDIN

TEXT = st.text(st.sampled_from("ab [/]\x1b\n\t竜é\u202e"), max_size=40)


@given(TEXT, st.integers(1, 30))
def test_any_text_fits_its_width_exactly_and_carries_no_control_codes(text, width):
    fitted = text_of(fit(say(text), width))
    assert cell_len(fitted) == width
    assert fitted.isprintable()


@given(TEXT, TEXT, st.lists(st.integers(1, 9), min_size=1, max_size=6))
def test_a_line_is_divided_into_exactly_the_widths_asked_for(one, other, widths):
    line = fit([*say(one), *say(other, "key")], sum(widths))
    parts = divided(line, widths)
    assert [width_of(part) for part in parts] == widths
    letters = [(letter, span.role) for part in parts for span in part for letter in span.text if letter in "ab"]
    assert letters == [(letter, span.role) for span in line for letter in span.text if letter in "ab"]


@given(TEXT, st.integers(6, 30))
def test_wrapping_keeps_every_letter_within_the_width(text, width):
    rows = wrap(say(text), width, 2)
    assert all(width_of(row) <= width for row in rows)
    assert sum(text_of(row).count("a") for row in rows) == text.count("a")


@given(TEXT)
def test_ascii_takes_the_same_columns(text):
    safe = text_of(fit(say(text), 50))
    assert to_ascii(safe).isascii()
    assert len(to_ascii(safe)) == 50


def test_marks_that_are_drawn_together_differ_in_ascii_without_colour():
    together = (marks.NEAR, marks.FAR, marks.PATH, marks.RISK, marks.SHOT, marks.AREA, marks.GOAL, marks.BAND)
    together += (marks.CHARGE, marks.IGNITED, marks.MARKED, marks.ARRIVAL)
    glyphs = [to_ascii(mark.glyph) for mark in together]
    assert len({*glyphs, ".", "?"}) == len(together) + 2


def test_only_what_is_certain_reads_as_certain():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert [text_of(bar(hp, 100, 4, "")) for hp in (0, 1, 99, 100)] == ["····", "■···", "■■■·", "■■■■"]


def test_the_shape_of_damage_leaves_out_misses():
    assert sparkline(Odds(0.5, {0: 0.5, 2: 0.125, 3: 0.25, 4: 0.125}), 10) == "▅█▅"


def test_every_command_has_a_printable_key_and_no_key_means_two_things():
    keymap = Keymap()
    for name, verb in VERBS.items():
        assert any(len(key) == 1 for key in verb.keys), name
        assert not [other for key in verb.keys for other in keymap.clashes(name, key)]


def test_a_rebound_key_is_taken_from_the_verb_that_had_it():
    keymap = Keymap({"confirm": ("h",), "no such verb": ("j",)})
    assert (keymap.verb("h"), keymap.verb("enter"), keymap.verb("left")) == ("confirm", None, "west")
    assert keymap.verb("j") in STEPS and keymap.verb("J") in RUNS


@given(st.integers(40, 200), st.integers(20, 70), st.sampled_from([0, 3]))
def test_the_tiles_cover_every_size_of_screen_once(width, height, banner):
    layout = Layout(width, height, banner)
    rectangles = layout.rectangles()
    assert len(rectangles) <= TILES and layout.map_rows >= 5
    for y in range(height):
        row = [(x, x + across) for x, top, across, down in rectangles if top <= y < top + down and across]
        assert [left for left, _ in row] == [0, *(right for _, right in row[:-1])] and row[-1][1] == width


def test_the_map_stays_still_until_the_focus_nears_its_edge_and_then_jumps():
    window = Viewport().following([(50, 50)], (250, 250), (25, 15))
    assert window.following([(59, 54)], (250, 250), (25, 15)) == window
    assert window.following([(61, 50)], (250, 250), (25, 15)).left == 49


def test_the_map_shows_terrain_in_fog_but_no_floor_and_nobody():
    fight = stage("@.#.0g", STANDIN, hero={}, g={})
    picture = picture_of(fight.battle)
    drawn = [
        text_of(draw_map(picture.through(team), marks.Scene(), Viewport(0, 0, 6, 1), Look())[0])
        for team in (None, "red")
    ]
    assert drawn == ["@1· ██· ()g1", "@1· ██  ()  "]


@pytest.mark.parametrize("name", [GRID, *ruleset_names()])
def test_a_rulebook_fits_a_phone_and_each_of_its_rules_is_found_by_number(name):
    assert max(map(width_of, markdown_lines(book(name), 38))) <= 38
    numbers = set(re.findall(r"\*\*([A-Z]\w-\d+)", book(name)))
    assert numbers
    assert [number for number in sorted(numbers) if not rule_lines(name, [number], 78)] == []


def test_a_modifier_that_takes_two_rows_leaves_a_short_panel_whole():
    modifiers = (Modifier(4, "Emotivity", "TE-13"), Modifier(5, "ideological argument attack", "TE-13"))
    checks = [Check("attack", 9, "{}", modifiers), Check("defence", 2, "{}")]
    rows = clipped(list(check_lines(checks, 28)), 2, say("more"), 28)
    assert [text_of(row).split() for row in rows] == [["attack", "9"], ["defence", "2", "more"]]


def test_a_narrow_panel_names_an_areas_condition_once_with_allies_first():
    fight = stage("@g.h", STANDIN, hero={}, g={}, h={})
    caught = [
        Edge(who, -2.0, -0.4, 2, chance, "restrained") for who, chance in (("g", 0.55), ("h", 0.3), ("hero", 0.4))
    ]
    picture = picture_of(fight.battle)
    narrow, wide = (
        " ".join(map(text_of, forecast_lines(picture, "hero", Forecast(tuple(caught)), width))).split()
        for width in (28, 76)
    )
    hero, g, h = (text_of([badge(picture, who)]).strip() for who in ("hero", "g", "h"))
    assert narrow == ["restrained:", hero, "ALLY", "40%", g, "55%", h, "30%"]
    assert wide.count("restrained:") == 3
