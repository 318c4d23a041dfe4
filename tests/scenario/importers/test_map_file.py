import gzip
import json
import math
import struct
from contextlib import suppress
from random import Random

import pytest

import arena
from arena.cli import main
from arena.engine.errors import ArenaError
from arena.scenario.importers import map_file
from arena.scenario.importers.map_file import read_map_file
from arena.scenario.loading import load_scenario
from tests.scenario.importers.maps import TWO_ROOMS, areas, box, dungeon, rexpaint, vtt, xy

HALLS = dungeon(
    [(-4, -1, 4, 3), (1, -2, 5, 5, True)],
    [(0, 0, 6), (-5, 0, 3)],
    title='The "Old" [Hall]',
    story="Café.",
    water=xy([(-4, -1), (9, 9)]),
    columns=xy([(3, 0), (4, 0)]),
    notes=[{"text": "A chest.\nIt bites.", "pos": {"x": -2.5, "y": 0.5}}],
)
CELLARS = rexpaint(["╔════╦════╗", "║@   +  g!║", "║    ║ ~ >║", "╚════╩════╝"])


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "map").write_bytes(content)
        return read_map_file(tmp_path / "map")

    return read


def drawn(text):
    return tuple(text.split())


def test_a_thin_wall_gets_a_column_of_its_own_and_its_door_stays_a_door(read):
    assert read(TWO_ROOMS).given.rows == drawn("""
        ##########
        #...#....#
        #...+....#
        #...#....#
        ##########
    """)


def test_a_crop_is_measured_from_its_origin_and_what_is_outside_it_is_dropped(read):
    walls = [[(13, -900_000), (13, 21)], [(13, 22), (13, 900_000)], box(40, 40, 50, 50)]
    cropped = vtt((7, 3), walls, [[(13, 21), (13, 22)], [(40, 41), (40, 42)]], origin=(10, 20))
    assert read(cropped).given.rows == read(TWO_ROOMS).given.rows


@pytest.mark.parametrize("at", [3, 3.5, 3.27])
@pytest.mark.parametrize(("top", "bottom"), [(1, 2), (1.6, 2.4), (0.8, 1.3), (0.5, 2.5)])
def test_a_door_of_any_width_and_place_is_the_only_way_through_its_wall(read, at, top, bottom):
    rows = read(vtt((7, 4), [[(at, 0), (at, top)], [(at, bottom), (at, 4)]], [[(at, top), (at, bottom)]])).given.rows
    assert (len(areas(rows)), len(areas(rows, shut="+"))) == (1, 2)


def test_a_wall_at_any_angle_does_not_leak_and_its_door_leads_through(read):
    random = Random(1)
    for _ in range(20):
        angle, x, y = random.uniform(0, math.pi), random.uniform(4, 6), random.uniform(4, 6)
        a, b, c, d = ((x + far * math.cos(angle), y + far * math.sin(angle)) for far in (-20, -0.4, 0.4, 20))
        assert len(areas(read(vtt((10, 10), [[a, d]])).given.rows)) == 2
        rows = read(vtt((10, 10), [[a, b], [c, d]], [[b, c]])).given.rows
        assert (len(areas(rows)), len(areas(rows, shut="+"))) == (1, 2)


@pytest.mark.parametrize("width", [0.5, 1, 1.5])
def test_a_narrow_slanting_corridor_joins_its_rooms_and_lets_nobody_out(read, width):
    random = Random(2)
    for _ in range(12):
        high, low = random.uniform(1.2, 3.2), random.uniform(7.2, 9.2)
        north = [(5, high), (5, 1), (1, 1), (1, 5), (5, 5), (5, high + width), (11, low + width), (11, 11), (15, 11)]
        imported = read(vtt((16, 12), [[*north, (15, 7), (11, 7), (11, low), (5, high)]]))
        assert len([size for size in areas(imported.given.rows) if size > 3]) == 2 and not imported.unsupported


def test_the_sides_start_inside_a_dungeon_and_not_in_the_larger_void_around_it(read):
    imported = read(vtt((30, 30), [box(10, 10, 18, 15)]))
    assert all(11 < x < 20 and 11 < y < 17 for x, y in imported.given.starts)


def test_an_object_is_a_pillar_unless_it_would_close_a_corridor(read):
    objects = [xy(box(1.2, 1.2, 1.8, 1.8)), xy(box(6.2, 0.2, 6.8, 0.8))]
    imported = read(vtt((9, 3), [[(4, 1), (9, 1)]], objects_line_of_sight=objects, lights=[{}], image="AAAA"))
    assert imported.given.rows[3][2] == "#" and imported.given.rows[1] == "#.........#"
    assert [line[:7] for line in imported.unsupported] == ["objects", "lights:", "the pic"]


def test_the_picture_is_never_decoded(read, monkeypatch):
    sizes, decode = [], map_file.decode_text
    monkeypatch.setattr(map_file, "decode_text", lambda raw: sizes.append(len(raw)) or decode(raw))
    assert read(b'{"image": "' + b"A" * 20_000_000 + b'", ' + TWO_ROOMS[1:]).given == read(TWO_ROOMS).given
    assert max(sizes) < 1000


def test_a_one_page_dungeon_keeps_its_rooms_doors_water_and_words(read):
    imported = read(HALLS)
    assert imported.given.rows == drawn("""
        #############
        ########...##
        ##~...#.....#
        #>....+..#..#
        ##....#.....#
        ########...##
        #############
    """)
    assert (imported.title, imported.brief) == ('The "Old" [Hall]', "Café.")
    assert imported.notes == ["[3, 3] A chest. It bites."]
    assert [line[:7] for line in imported.unsupported] == ["secret ", "columns", "notes, "]


def test_rexpaint_glyphs_are_read_as_in_a_roguelike_and_a_potion_is_no_keg(read):
    imported = read(CELLARS)
    assert imported.given.rows == drawn("########### #....+....# #....#.~.># ###########")
    assert imported.given.starts[0] == (1, 1)
    assert imported.unsupported == ["the glyph !, read as floor: 1", "the glyph g, read as floor: 1"]


def test_upper_layers_cover_lower_ones_and_blanks_round_a_dotted_floor_are_rock(read):
    layers = ["  ....  ", "  ....  "], ["???#????", "????????"]
    assert read(rexpaint(*layers)).given.rows == drawn("###### #.#..# #....# ######")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_map_is_the_same_however_it_was_saved(read, encoding):
    text = json.dumps(json.loads(HALLS, parse_int=str), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read(text.encode(encoding)) == read(f"```json\n{text}\n```".encode(encoding)) == read(HALLS)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (vtt((201, 5), []), "201 x 5 squares, over the limit of 200 x 200"),
        (vtt((130, 3), [[(x, 0), (x, 2)] for x in range(130)]), "with its walls, the map is 261 x 5"),
        (vtt((40, 40), [], objects_line_of_sight=[xy(box(1, 1, 39, 39))] * 99), "objects are over the limit"),
        (vtt((0, 5), []), "which is none"),
        (vtt((2, 1), []), "no room"),
        (vtt((5, 5), [[(1, float("nan")), (1, 2)]]), "nan is not a usable number"),
        (TWO_ROOMS[:-20], "is a damaged map"),
        (TWO_ROOMS.replace(b"map_size", b"size"), "'map_size' is missing"),
        (dungeon([(0, 0, 3, 3), (900_000, 0, 3, 3)]), "over the limit of 250 x 250"),
        (dungeon([(0, 0, 250, 250)] * 9), "over the limit"),
        (dungeon([]), "no floor"),
        (CELLARS[:-12], "cut short"),
        (gzip.compress(struct.pack("<4i", -1, 1, 99_999, 99_999)), "over the limit of 250 x 250"),
        (gzip.compress(struct.pack("<4i", -1, 1, 9, 9) + bytes(11_000_000), 1), "unpacked, it is over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_map_that_cannot_be_used_says_why(read, content, message):
    with pytest.raises(ArenaError, match=message):
        read(content)


def test_any_value_in_any_place_is_read_or_refused(read):
    def changed(data, value):
        yield value
        for key in data if isinstance(data, dict) else range(len(data))[:1] if isinstance(data, list) else ():
            for inner in changed(data[key], value):
                yield {**data, key: inner} if isinstance(data, dict) else [inner, *data[1:]]

    rooms = json.loads(TWO_ROOMS) | {"objects_line_of_sight": [xy(box(1, 1, 2, 2))]}
    read_whole = 0
    for value in (None, "x", [], {}, -1, 1e300):
        for data in (*changed(rooms, value), *changed(json.loads(HALLS), value)):
            with suppress(ArenaError):
                read_whole += bool(read(json.dumps(data).encode()))
    assert read_whole > 50


@pytest.mark.parametrize("content", [TWO_ROOMS, HALLS, CELLARS], ids=["vtt", "dungeon", "rexpaint"])
def test_an_imported_map_passes_its_check_and_is_fought_to_an_end(tmp_path, capsys, content):
    source = tmp_path / "My Map (2).txt"
    source.write_bytes(content)
    assert main(["import", str(source), "--out", str(tmp_path), "--json"]) == 0
    (report,) = json.loads(capsys.readouterr().out)["maps"]
    assert (report["name"], report["file"]) == ("my-map-2", str(tmp_path / "my-map-2.toml"))
    assert main(["check", report["file"]]) == 0 and "warning" not in capsys.readouterr().out
    game = arena.load(report["file"], "stride")
    while not game.over:
        game.apply(game.ask("greedy"))
    assert game.winner
    assert load_scenario(f"knight v 2 orc in {source}").setup().rows == load_scenario(report["file"]).setup().rows


def test_an_edited_scenario_is_never_overwritten(tmp_path, capsys):
    (tmp_path / "inn.uvtt").write_bytes(TWO_ROOMS)
    (tmp_path / "inn.toml").write_text("# mine")
    assert main(["import", str(tmp_path / "inn.uvtt"), "--out", str(tmp_path)]) == 0
    assert "Kept" in capsys.readouterr().out and (tmp_path / "inn.toml").read_text() == "# mine"


@pytest.mark.parametrize(
    "content", [b"\x89PNG\r\n\x1a\n\0\0", b'{"tiles": []}', gzip.compress(b"hello, world, hello", mtime=0)]
)
def test_a_file_of_another_kind_is_told_which_are_read_and_nothing_is_written(tmp_path, capsys, content):
    (tmp_path / "inn.uvtt").write_bytes(TWO_ROOMS)
    (tmp_path / "other.png").write_bytes(content)
    other, out = str(tmp_path / "other.png"), tmp_path / "out"
    for line in (["import", str(tmp_path / "inn.uvtt"), other, "--out", str(out)], ["sim", f"knight v orc in {other}"]):
        assert main(line) == 2 and "One Page Dungeon JSON and REXPaint" in capsys.readouterr().err
    assert not out.exists()
