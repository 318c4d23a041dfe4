import pickle
import tomllib

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.engine.errors import ArenaError
from arena.engine.turns.start import start
from arena.scenario.check import check_file
from arena.scenario.errors import Diagnostic, ValidationError
from tests.scenario.files import FORD, MAP, edited, load, refusal, save, unit, with_objectives, with_top

GROWS = '[[triggers]]\nwhen = { round = 2 }\ntransform = { unit = "g1", hp = 99 }'
FAULTS = [
    (edited(('"The café ford"', "“The ford”")), ":2: curly quotes"),
    (edited(('"ada"', '"ada”')), ":20: curly quotes"),
    (edited(('"greedy"', "greedy")), ":17: this value cannot be read; text goes in straight quotes"),
    (edited(('"ada"', '"ada')), ":20: a quote is not closed"),
    (edited(("hp = 35", "hp = 35\nHP = 3")), ":27: this key is given twice"),
    (edited(("hp = 35", "hp = 35\narmor = 3")), ":25: unit 'ada', dragoncry: 'armour' is given twice"),
    (with_top('breif = "x"'), ":2: breif: unknown key; did you mean 'brief'?"),
    (edited(("hp = 35", "hpp = 35")), ":26: unit 'ada', dragoncry.hpp: unknown key; did you mean 'hp'?"),
    (edited(("hp = 35", 'hp = "lots"')), ":26: unit 'ada', dragoncry.hp: expected a whole number, not 'lots'"),
    (edited(('"1d6"', '"1d"')), ":28: unit 'ada', dragoncry.weapons[2].damage: '1d' is not dice"),
    (edited(('creature = "knight"\n', "")), "unit 'ada', dragoncry.strength: is missing"),
    (
        edited(("units.dragoncry", "units.dragoncri")),
        ":25: unit 'ada', dragoncri: unknown key; did you mean 'dragoncry'",
    ),
    (FORD + "[units.stride]\nhpp = 1", ":36: unit 'g1', stride.hpp: unknown key"),
    (FORD + "hp = 1", "stats go under [units.RULESET]"),
    ("format = 2\n" + FORD.replace("format = 1", "") + GROWS, "stats go under [triggers.transform.RULESET]"),
    ('map = """\n#.""""..#\n"""', ":2: dry grass ends a map that is in double quotes"),
    (FORD + "sight = 1", ":35: unit 'g1', sight: belongs at the top of the file"),
    (edited(('"goblin"', '"gobin"')), ":32: unit 'g1', creature: there is no creature 'gobin'; did you mean 'goblin'?"),
    (edited(('creature = "goblin"\n', "")), ":30: unit 'g1': needs a creature"),
    (edited(("#..=.", "#..=?")), ":6: map: unknown glyph '?' at [4, 2]"),
    (edited((MAP, "\n\n" + MAP), ("#..=.", "#\t.=.")), ":8: map: unknown glyph '\\t' at [1, 2]"),
    (edited((MAP, "")), "map: is empty"),
    (edited(("[1, 1]", "[0, 1]")), ":23: unit 'ada', at: [0, 1] is in a wall"),
    (edited(("[1, 1]", "[3, 2]")), "[3, 2] is in a low wall"),
    (edited(("[1, 1]", "[-1, 1]")), "[-1, 1] is off the map, which runs from [0, 0] to [9, 4]"),
    (edited(("[1, 1]", "(1, 1)")), ":23: a square or a list goes in square brackets"),
    (edited(("[1, 1]", "1, 1")), ":23: a square or a list goes in square brackets"),
    (FORD + '[[objectives]]\ngoal = "defeat"', "objectives: is headed [[teams.objectives]], after its team"),
    (FORD + "[srd5]\nhp = 1", "srd5: is headed [units.srd5], after its unit"),
    (edited(("[1, 1]", "[1]")), ":23: unit 'ada', at: expected a list of 2"),
    (edited(("[8, 2]", "[1, 1]")), ":34: unit 'g1', at: [1, 1] is already taken by 'ada'"),
    (edited(('"goblin"', '"ogre"')), "it fills 2 x 2 squares, and [9, 2] is in a wall"),
    (FORD + unit("o", "ogre", (7, 1)), "it fills 2 x 2 squares, and [8, 2] is already taken by 'g1'"),
    (edited(('"g1"', '" ADA"')), ":31: unit 'ADA', id: is repeated; see also line 20"),
    (edited(('team = "raiders"', 'team = "raider"')), "there is no team 'raider'; did you mean 'raiders'?"),
    (edited(('team = "raiders"', 'team = "heroes"')), ":15: team 'raiders': has nobody in it"),
    (edited(('name = "raiders"', 'name = "Heroes"')), ":16: team 'Heroes', name: is repeated"),
    (FORD + 'rulesets = ["stride"]', "team 'raiders': has nobody in it under dragoncry"),
    (edited(("format = 1", "format = 3\nlasers = 1")), ":1: format: 3 is newer"),
    (with_top('rulesets = ["strid"]'), "there is no ruleset 'strid'; did you mean 'stride'?"),
    (with_top('bestiary = ["nowhere"]'), ":2: bestiary[1]: there is no folder"),
    (FORD + "[difficulty]\nstride = 55", ":36: difficulty.stride: is a share of wins, from 0 to 1"),
    (FORD + "[options.ubiquity]\nvital_colapse = 1", "did you mean 'vital_collapse'?"),
    (FORD + '[[props]]\nname = "gun"\nat = [2, 2]\n[props.stride]', "prop 'gun', stride: stride has no props"),
    (with_objectives('{ goal = "survive" }'), "objectives[1].rounds: is missing"),
    (with_objectives('{ goal = "survive", rounds = 101 }'), "is past the round_limit of 100"),
    (with_objectives('{ goal = "defeat", rounds = 3 }'), "rounds: means nothing to the goal defeat"),
    (with_objectives('{ goal = "defeat", units = ["g2"] }'), "there is no unit 'g2'"),
    (with_objectives('{ goal = "defeat", units = ["ada"] }'), "'ada' is of this team"),
    (with_objectives('{ goal = "escape" }'), "the map has no exit"),
    (with_objectives('{ goal = "escape", count = 2 }'), "count: is more than the 1 in the team"),
    (with_objectives('{ goal = "hold", rounds = 1, squares = [[0, 0]] }'), "nobody can stand on [0, 0]"),
    (with_objectives('\n{ goal = "defeat" },\n{ goal = "win" }'), ":16: team 'heroes', objectives[2].goal"),
    (b"\x89PNG\x00\x01", "not a plain text file"),
]
BEYOND = {
    "1 MB": lambda: FORD + "#" * 1_000_000,
    "251 x 5 is over the limit": lambda: edited(("#........#", "." * 251)),
    "10 x 251 is over the limit": lambda: edited(("#........#\n", "#........#\n" * 247)),
    "201 units is over the limit of 200": lambda: FORD + unit("g", "goblin", (2, 2)) * 199,
    "more than 100 dice": lambda: edited(("2d6+3", "101d6")),
    "1,000 sides": lambda: edited(("2d6+3", "1d1001")),
    "nested": lambda: FORD + "a = " + "[" * 50_000,
    "nested more": lambda: FORD + "a." * 50_000 + "a = 1",
    "nested more than": lambda: FORD + "a = " + "{a=" * 50_000,
    "150,000 keys and values": lambda: FORD + "a = [" + "1," * 150_000 + "]",
    "limit of 1,000 keys": lambda: FORD + "".join(f"k{n}=1\n" for n in range(1001)),
    "a table is over the limit": lambda: FORD + "".join(f"[t{n}]\n" for n in range(1001)),
    "200 characters": lambda: edited(("35", "9" * 5000)),
    "longer than 60": lambda: edited(('"ada"', f'"{"a" * 61}"')),
}


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_a_fault_is_reported_with_its_file_place_and_cause(tmp_path, text, message):
    said = refusal(tmp_path, text, "dragoncry")
    assert said.startswith(str(tmp_path / "ford.toml"))
    assert message in said


@pytest.mark.parametrize("message", BEYOND)
def test_a_file_beyond_a_limit_is_refused(tmp_path, message):
    assert message in refusal(tmp_path, BEYOND[message]())


def test_a_file_at_the_limits_loads_with_a_label_and_a_name_for_everyone(tmp_path):
    text = edited((MAP, ("." * 250 + "\n") * 250), ("2d6+3", "99d100"))
    text += "".join(unit(f"g{n}", "goblin", (n, 100)) for n in range(2, 130))
    text += "".join(unit(f"k{n}", "knight", (n, 50), "heroes") for n in range(70))
    setup = load(tmp_path, text + "#" * (1_000_000 - len(text.encode()))).setup()
    assert len({one.label for one in setup.recruits}) == len({one.name for one in setup.recruits}) == 200
    assert {len(one.label) for one in setup.recruits} == {2}


@pytest.mark.parametrize("control", ["bot.py:Bot", "../bot.py:Bot", "BOT.PY", "exec:rm", " Exec:touch x", "a/b"])
def test_a_file_cannot_name_a_bot_to_run(tmp_path, control):
    assert "only with --ai" in refusal(tmp_path, edited(("greedy", control)))


def test_all_the_faults_of_a_file_are_found_at_once_in_order(tmp_path):
    text = edited(
        ('"The café ford"', "“The ford”"),
        ("#..=.", "#..=?"),
        ('control = "player"', 'contol = "player"'),
        ("[1, 1]", "[0, 1]"),
        ("hp = 35", "hpp = 35"),
        ('"goblin"', '"gobin"'),
    )
    found = check_file(save(tmp_path, text + unit("o", "ogre", (8, 1)) + '[units.stride]\nhp = "x"'))
    assert [fault.line for fault in found.errors] == [2, 6, 13, 23, 26, 32, 40, 43]


def test_a_flood_of_faults_is_cut_short(tmp_path):
    said = refusal(tmp_path, FORD + "".join(f"key{n} = 1\n" for n in range(900)))
    assert said.count("\n") == 100 and said.endswith("and more")


def test_a_refusal_survives_the_trip_from_a_worker():
    assert str(pickle.loads(pickle.dumps(ValidationError([Diagnostic("a.toml", 3, "wrong")])))) == "a.toml:3: wrong"


def _places(data, place=()):
    yield place
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield from _places(data[key], (*place, key))


RICH = (
    with_objectives(
        '{ goal = "hold", rounds = 2, squares = [[2, 2]] }', with_top('sight = 9\nrulesets = ["dragoncry"]')
    )
    + '[[props]]\nname = "gun"\nat = [2, 3]\n[props.temperament]\nprecision = 2\nattack = 12\nrange = 20\n'
    + "[options.ubiquity]\nvital_collapse = false\n[difficulty]\ndragoncry = 0.5"
)
SCALARS = st.one_of(st.integers(), st.floats(), st.booleans(), st.text(max_size=8), st.dates(), st.just("ada"))
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner), max_leaves=4
)


def _starts_or_is_refused(folder, text):
    faults = check_file(save(folder, text)).errors
    try:
        battle = start(load(folder, text).setup(), 0)
    except ArenaError:
        assert faults, "check passed a file that does not load"
    else:
        assert battle.units


@settings(max_examples=100)
@given(st.sampled_from(list(_places(tomllib.loads(RICH)))[1:]), st.none() | VALUES)
def test_any_value_in_any_place_starts_a_fight_or_is_refused(tmp_path_factory, place, value):
    data = holder = tomllib.loads(RICH)
    for key in place[:-1]:
        holder = holder[key]
    if value is None:
        del holder[place[-1]]
    else:
        holder[place[-1]] = value
    _starts_or_is_refused(tmp_path_factory.getbasetemp() / "values", tomlkit.dumps(data))


@settings(max_examples=100)
@given(st.integers(0, len(RICH)), st.integers(0, 30), st.binary(max_size=4) | st.text("[]{}\"'=,.#\n“", max_size=3))
def test_damaged_text_starts_a_fight_or_is_refused(tmp_path_factory, at, cut, junk):
    raw = RICH.encode()
    junk = junk if isinstance(junk, bytes) else junk.encode()
    _starts_or_is_refused(tmp_path_factory.getbasetemp() / "damaged", raw[:at] + junk + raw[at + cut :])
