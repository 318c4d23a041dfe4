import pickle
from pathlib import Path

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

import arena
from arena.cli import main
from arena.engine.errors import ArenaError
from arena.engine.state.events import Said
from arena.engine.state.hazard import Hazard
from arena.engine.state.triggers import Strike, TerrainChange, WarnedAttack, WarnedAttacks, When
from arena.engine.turns.start import start
from arena.scenario.check import check_file, warnings_of
from tests.scenario.files import FORD, FORD_2, edited, load, recruits, refusal, save, trigger, unit, with_top

KEEP = (Path(__file__).parents[1] / "keep.toml").read_text("utf-8")
RULESETS = ("dragoncry", "srd5", "stride", "temperament", "ubiquity")
SLAM = 'warned_attacks = [{ name = "a slam", shape = "around", push = 1 }]'


def battle_of(folder, text, ruleset="stride"):
    return start(load(folder, text).setup(ruleset), 1)


def wait_until(battle, round):
    while battle.round < round:
        battle.apply(battle.decision.default)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_trigger_speaks_changes_terrain_and_brings_a_unit_in(tmp_path, ruleset):
    effects = 'say = "The wall falls."\nterrain = { squares = [[3, 2]], becomes = "." }\narrive = ["late"]'
    battle = battle_of(tmp_path, FORD_2 + unit("late", "rat", (8, 1)) + trigger("round = 2", effects), ruleset)
    assert "late" not in battle.units and battle.grid.rows[2][3] == "="
    wait_until(battle, 2)
    assert battle.squares["late"] == (8, 1) and battle.grid.rows[2][3] == "."
    assert Said("The wall falls.") in [entry.event for entry in battle.news]


def test_a_unit_that_a_trigger_brings_in_is_a_reserve(tmp_path):
    setup = load(tmp_path, KEEP).setup()
    assert list(recruits(setup)) == ["ada", "tom", "chief"]
    assert [(one.name, one.creature) for one in setup.reserves] == [
        ("Avenger", "wolf"),
        ("the enraged chief", "berserker"),
    ]


def test_one_name_square_or_table_stands_for_a_list_of_one(tmp_path):
    short = trigger('enters = [4, 3], who = " Heroes"', 'terrain = { squares = [1, 2], becomes = "Dry Grass" }')
    (read,) = load(tmp_path, FORD_2 + short).setup().triggers
    assert (read.when, read.terrain) == (When(enters=((4, 3),), who=("heroes",)), (TerrainChange(((1, 2),), '"'),))


def test_a_rectangle_is_all_its_squares_from_either_corner(tmp_path):
    text = FORD_2 + trigger("every = 3", "ignite = [{ from = [2, 3], to = [1, 2] }, [4, 3]]")
    (read,) = load(tmp_path, text).setup().triggers
    assert (read.when, read.ignite) == (When(round=3, every=3), ((1, 2), (2, 2), (1, 3), (2, 3), (4, 3)))


def test_a_form_without_a_creature_is_the_unit_with_other_stats(tmp_path):
    phase = f'[triggers.transform]\nunit = "ada"\n{SLAM}\ndragoncry = {{ armour = 9 }}'
    scenario = load(tmp_path, FORD_2 + trigger("round = 2", phase), sets=["ada.dragoncry.agility=7"])
    (form,) = scenario.setup("dragoncry").reserves
    assert (form.name, form.sheet.hp, form.sheet.armour, form.sheet.agility) == ("Ada", 35, 9, 7)
    assert [attack.strike.hazard.name for attack in form.carried[0].attacks] == ["a slam"]


def test_a_transformed_unit_keeps_its_id(tmp_path):
    battle = battle_of(tmp_path, FORD_2 + trigger("round = 2", 'transform = { unit = "g1", creature = "orc" }'))
    wait_until(battle, 2)
    assert (battle.units["g1"].name, battle.units["g1"].creature) == ("orc", "orc")


def test_warned_attacks_are_inherited_shown_and_replaced(tmp_path, capsys):
    save(tmp_path / "b", f'format = 2\nbased_on = "ogre"\n{SLAM}', "brute")
    save(tmp_path / "b", 'based_on = "brute"', "cub")
    assert main(["show", "cub", "--bestiary", str(tmp_path / "b")]) == 0
    save(tmp_path / "b", capsys.readouterr().out, "copy")
    text = FORD_2 + unit("c", "copy", (3, 1), more="arrives = 2").replace("[3, 1]", "[1, 2]")
    text += unit("d", "cub", (7, 1), more="arrives = 2\nwarned_attacks = []")
    found = recruits(load(tmp_path, text, bestiaries=[tmp_path / "b"]).setup("stride"))
    slam = WarnedAttack(Strike(Hazard("a slam", "heavy", "impact", False, "GR-13"), push=1), "around")
    assert (found["c"].carried, found["d"].carried) == ((WarnedAttacks((slam,)),), ())
    old = edited(("format = 2", "format = 1"), ("warned_attacks = []", ""), text=text)
    assert "has warned attacks, and so needs format = 2" in refusal(tmp_path, old, bestiaries=[tmp_path / "b"])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_prop_with_health_and_an_ally_are_there_under_every_ruleset(tmp_path, ruleset):
    setup = pickle.loads(pickle.dumps(load(tmp_path, KEEP))).setup(ruleset)
    assert [(one.id, one.prop.health) for one in setup.props] == [("idol", 2)]
    assert start(setup, 0).enemies("tom") == ["chief"]


def test_a_theme_is_read_under_either_format_and_only_format_2_makes_the_ground_act(tmp_path):
    for text, acts in ((FORD, False), (FORD_2, True), (FORD.replace("format = 1", ""), False)):
        terms = load(tmp_path, 'theme = "Snow"\n' + text).setup().terms
        assert (terms.theme, terms.ground_acts) == ("snow", acts)
    assert "did you mean 'cave'" in refusal(tmp_path, with_top('theme = "caves"'))


@pytest.mark.parametrize(
    "text",
    [
        edited(("#..=.", "#..!.")),
        FORD + trigger("round = 2"),
        FORD + SLAM,
        FORD + '[[props]]\nname = "idol"\nat = [2, 1]\nhealth = 2',
        edited(('control = "greedy"', 'allies = ["heroes"]')),
    ],
)
def test_format_1_refuses_what_format_2_adds_and_says_so(tmp_path, text):
    assert "needs format = 2 at the top of the file" in refusal(tmp_path, text)


LATE = unit("late", "rat", (8, 1))
FAULTS = [
    (trigger("round = 101"), "when = ", "is past the round_limit of 100, so the trigger can never fire"),
    (trigger('falls = "g2"'), "when = ", "there is no unit, or prop with health, 'g2'"),
    (trigger('below = "adda"'), "when = ", "there is no unit 'adda'; did you mean 'ada'"),
    (trigger('enters = [1, 2], who = "red"'), "when = ", "there is no unit or team 'red'"),
    (trigger("enters = [0, 0]"), "when = ", "nobody can stand there"),
    (trigger("plate = [3, 2]"), "when = ", "nothing can stand there"),
    (trigger("lever = [10, 2]"), "when = ", "[10, 2] is off the map"),
    (trigger("lever = [1, 2]") + trigger("plate = [1, 2]"), "when = { plate", "already has a lever"),
    (trigger("round = 2, lever = [1, 1]"), "when = ", "has both round and lever"),
    (trigger(""), "when = ", "needs round, enters, falls, below, lever or plate"),
    (trigger("falls = []"), "when = ", "needs round"),
    (trigger("round = 2, percent = 5"), "when = ", "means nothing without below"),
    (trigger("rond = 2"), "when = ", "did you mean 'round'"),
    (trigger("round = 2", ""), "[[triggers]]", "needs say, terrain"),
    (LATE + trigger('falls = "late"', 'arrive = "late"'), "when = ", "no trigger that can fire brings in 'late'"),
    (trigger("round = 2", 'arrive = ["ghost"]'), "arrive", "there is no unit 'ghost'"),
    (LATE + "arrives = 3" + trigger("round = 2", 'arrive = "late"'), "arrives", "means nothing to a unit that"),
    (trigger("round = 2", 'arrive = "g1"'), "[[teams]]", "has only units that a trigger brings in"),
    (trigger("round = 2", "gate = [0, 0]"), "gate", "[0, 0] is wall; a gate is drawn as bars"),
    (trigger("round = 2", "ignite = [5, 1]"), "ignite", "nothing there can burn"),
    (trigger("round = 2", "ignite = { from = [0, 0], to = [9999, 9999] }"), "ignite", "over the limit of 2,500"),
    (trigger("round = 2", 'terrain = { squares = [1, 1], becomes = "lava" }'), "terrain", "is not a terrain's"),
    (trigger("round = 2", 'terrain = { squares = [], becomes = "." }'), "terrain", "is empty"),
    (trigger("round = 2", 'terrain = { squares = [1, 1], becomes = "^" }'), "terrain", "use warn"),
    (trigger("round = 2", 'transform = { unit = "g9", name = "x" }'), "transform", "there is no unit 'g9'"),
    (trigger("round = 2", 'transform = { unit = "g1", creature = "orx" }'), "transform", "no creature 'orx'"),
    (trigger("round = 2", 'transform = { unit = "g1", stride = { hpp = 1 } }'), "transform", "unknown key"),
    (trigger("round = 2", 'affect = { who = "ada" }'), "affect", "needs status, heal or damage"),
    (trigger("round = 2", 'objectives = { team = "red", goal = "defeat" }'), "objectives", "there is no team 'red'"),
    (trigger("round = 2", 'objectives = { team = "heroes", goal = "escape" }'), "objectives", "has no exit"),
    (trigger("round = 2", 'warn = { name = "rocks" }'), "warn", "needs squares or around"),
    ('warned_attacks = { name = "x", shape = "cone", range = 3 }', "warned", "means nothing to the shape cone"),
]


@pytest.mark.parametrize(("more", "line", "message"), FAULTS, ids=[message for *_, message in FAULTS])
def test_a_faulty_trigger_is_reported_with_its_line(tmp_path, more, line, message):
    text = FORD_2 + more
    found = [error for error in check_file(save(tmp_path, text)).errors if message in error.cause]
    assert found and text.splitlines()[found[0].line - 1].startswith(line)


def test_allies_must_exist_and_leave_someone_to_fight(tmp_path):
    for ally, message in (("heroes", "nobody to fight"), ("hero", "no other team 'hero'; did you mean 'heroes'")):
        assert message in refusal(tmp_path, edited(('control = "greedy"', f'allies = "{ally}"'), text=FORD_2))


def test_a_unit_of_one_ruleset_can_be_brought_in_but_not_waited_for_under_another(tmp_path):
    text = FORD_2 + unit("late", "rat", (8, 1), more='rulesets = ["srd5"]')
    effects = 'arrive = "late"\ntransform = { unit = "late", name = "x" }\naffect = { who = "late", heal = 5 }'
    wait_until(battle_of(tmp_path, text + trigger("round = 2", effects)), 3)
    assert "there is no unit 'late' under stride" in refusal(tmp_path, text + trigger('below = "late"'), "stride")


def _places(data, place=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield (*place, key)
        yield from _places(value, (*place, key))


_VALUES = st.sampled_from([0, -1, 2, 99, "", "chief", "heroes", "idol", [], [1, 1], [[0, 0]], {}, [{}], True, None])


@settings(max_examples=60)
@given(st.sampled_from([place for place in _places(tomlkit.parse(KEEP).unwrap()) if len(place) > 1]), _VALUES)
def test_any_value_in_any_place_is_played_or_refused(tmp_path_factory, place, value):
    holder = data = tomlkit.parse(KEEP).unwrap() | {"rulesets": ["stride"]}
    for key in place[:-1]:
        holder = holder[key]
    if value is None:
        del holder[place[-1]]
    else:
        holder[place[-1]] = value
    path = save(tmp_path_factory.getbasetemp() / "triggers", tomlkit.dumps(data))
    subject, errors = check_file(path)
    if errors:
        with pytest.raises(ArenaError):
            arena.load(str(path))
        return
    warnings_of(subject)
    game = arena.load(str(path))
    while game.round < 3 and not game.over:
        game.apply(game.decision.default)
