import pickle
import subprocess
import sys

import pytest

from arena.engine.errors import ArenaError
from arena.engine.rules.registry import ruleset_names
from arena.engine.state.components import PropKind
from arena.engine.state.terms import Goal, Objective, Team
from arena.scenario.listings import scenario_listings
from arena.scenario.loading import load_scenario
from arena.scenario.paths import user_scenarios
from tests.scenario.files import (
    FORD,
    MAP,
    edited,
    fight_of,
    load,
    recruits,
    refusal,
    save,
    unit,
    with_objectives,
    with_top,
)


def test_a_unit_overrides_its_creatures_sheet_and_keeps_the_rest(tmp_path):
    setup = load(tmp_path).setup()
    ada, knight = recruits(setup)["ada"], recruits(load_scenario("knight v rat").setup())["knight"]
    assert (setup.terms.name, setup.terms.ruleset, setup.rows) == ("The café ford", "dragoncry", tuple(MAP.split()))
    assert (ada.square, ada.sheet.hp, ada.sheet.agility) == ((1, 1), 35, knight.sheet.agility)
    assert [weapon.name for weapon in ada.sheet.weapons] == ["sword", "knife"]


def test_objectives_and_limits_reach_the_terms(tmp_path):
    objectives = '{ goal = "Hold", rounds = 2, squares = [[2, 2]] }, { goal = "protect", units = ["Ada"] }'
    text = edited(('name = "heroes"', 'name = "heroes"\nsneaking = True'), text=with_objectives(objectives))
    scenario = load(tmp_path, with_top("round limit = 9\nsight = 4", text) + "[difficulty]\nstride = 0.4")
    terms = scenario.setup().terms
    hold, protect = Objective(Goal.HOLD, rounds=2, squares=((2, 2),)), Objective(Goal.PROTECT, ("ada",))
    assert terms.teams == (Team("heroes", "player", (hold, protect), sneaking=True), Team("raiders", "greedy"))
    assert (terms.round_limit, terms.sight, scenario.difficulty) == (9, 4, {"stride": 0.4})


def test_a_reinforcement_may_share_a_square_with_someone_who_starts_there(tmp_path):
    setup = load(tmp_path, FORD + unit("g2", "goblin", (8, 2), more="arrives = 3")).setup()
    assert recruits(setup)["g2"].arrives == 3


def test_a_flier_may_start_over_a_low_wall(tmp_path):
    assert recruits(load(tmp_path, FORD + unit("b", "bat", (3, 2))).setup())["b"].square == (3, 2)


def test_a_unit_can_be_there_under_some_rulesets_only(tmp_path):
    text = FORD + unit("w", "wolf", (7, 1), more='rulesets = ["stride"]')
    scenario = load(tmp_path, text + unit("r", "rat", (7, 1), more='rulesets = ["ubiquity"]'))
    present = [list(recruits(scenario.setup(name)))[2:] for name in ("dragoncry", "stride", "ubiquity")]
    assert present == [[], ["w"], ["r"]]


def test_a_prop_is_there_only_under_rulesets_that_it_has_a_table_for(tmp_path):
    prop = '[[props]]\nname = "ballista"\nat = [2, 3]\n[props.temperament]\nprecision = 2\nattack = 12\nrange = 20'
    scenario = load(tmp_path, FORD + prop)
    (placed,) = scenario.setup("temperament").props
    assert (placed.prop.kind, placed.prop.squares, placed.sheet.attack) == (PropKind.FIXTURE, ((2, 3),), 12)
    assert scenario.setup("stride").props == ()
    assert "already taken" in refusal(tmp_path, FORD + prop.replace("[2, 3]", "[1, 1]"), "temperament")


def test_names_and_labels_tell_units_apart(tmp_path):
    text = FORD + unit("g7", "goblin", (8, 1)) + unit("grik", "goblin", (8, 3)) + unit("ogre", "ogre", (5, 1))
    text += unit("anna", "archer", (1, 2), "heroes") + unit("m", "merchant", (1, 3), "heroes", 'name = "Old Tom"')
    assert [(one.name, one.label) for one in load(tmp_path, text).setup().recruits] == [
        ("Ada", "@A"),
        ("goblin 1", "g1"),
        ("goblin 7", "g7"),
        ("Grik", "g2"),
        ("ogre", "O1"),
        ("Anna", "@N"),
        ("Old Tom", "m1"),
    ]


def test_the_default_ruleset_is_the_first_listed_and_others_are_refused(tmp_path):
    scenario = load(tmp_path, with_top('rulesets = ["Ubiquity", "stride"]'))
    assert (scenario.rulesets, scenario.setup().terms.ruleset) == (("ubiquity", "stride"), "ubiquity")
    with pytest.raises(ArenaError, match="not for dragoncry: its rulesets are ubiquity, stride"):
        scenario.setup("dragoncry")


def test_a_whole_sheet_limits_a_scenario_to_its_ruleset(tmp_path):
    scenario = load(
        tmp_path,
        edited(('creature = "knight"\n', ""), ("hp = 35", "hp = 5\nstrength = 4\nagility = 4\nconstitution = 4")),
    )
    assert scenario.rulesets == ("dragoncry",)
    with pytest.raises(ArenaError, match=r"unit 'ada': has no \[units.stride\] table"):
        scenario.setup("stride")


def test_an_option_given_wins_over_the_files(tmp_path):
    scenario = load(tmp_path, FORD + "[options.ubiquity]\nvital_collapse = false")
    assert scenario.setup("ubiquity", options={"Vital-Collapse": "on"}).terms.options == {"vital_collapse": True}
    assert scenario.setup("ubiquity").terms.options == {"vital_collapse": False}
    with pytest.raises(ArenaError, match="--option vital_collapse: 'maybe' is not one of false, true"):
        scenario.setup("ubiquity", options={"vital_collapse": "maybe"})


def test_set_changes_a_unit_or_every_unit_of_a_creature_and_nothing_after(tmp_path):
    text = FORD + unit("g2", "goblin", (8, 1))
    sets = ["Goblin.HP=50", "g2.hp=60", "ada.weapons.knife.damage=3D4", "ada.weapons.1.to_hit=2", "ada.stride.hp=7"]
    scenario = load(tmp_path, text, sets=sets)
    ada, first, second = (one.sheet for one in scenario.setup().recruits)
    assert (ada.hp, first.hp, second.hp, ada.weapons[0].to_hit, str(ada.weapons[1].damage)) == (35, 50, 60, 2, "3d4")
    assert recruits(load(tmp_path, sets=sets[-1:]).setup("stride"))["ada"].sheet.hp == 7
    assert recruits(load(tmp_path, text).setup())["g1"].sheet.hp < 50


def test_set_can_replace_a_list(tmp_path):
    scenario = load(tmp_path, sets=['ada.weapons=[{ name = "axe", to_hit = 0, damage = "d8" }]'])
    assert [weapon.name for weapon in recruits(scenario.setup())["ada"].sheet.weapons] == ["axe"]


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("ada.hp", "write UNIT.STAT=VALUE"),
        ("hp=3", "write UNIT.STAT=VALUE"),
        ("adda.hp=3", "has no unit or creature 'adda'; did you mean 'ada'?"),
        ("ada.hpp=3", "dragoncry.hpp: unknown key; did you mean 'hp'?"),
        ("ada.hp=many", "dragoncry.hp: expected a whole number"),
        ("ada.hp.max=3", "is a single value"),
        ("ada.weapons.swrod.damage=d6", "did you mean 'sword'?"),
        ("ada.weapons=[sword]", "a list is written as in a file"),
    ],
)
def test_a_bad_set_is_blamed_on_the_flag(tmp_path, flag, message):
    said = refusal(tmp_path, FORD, sets=[flag])
    assert said.startswith(f"--set {flag}: ") and message in said


def test_a_scenario_keeps_its_setup_and_can_be_sent_to_a_worker(tmp_path):
    for scenario in (load(tmp_path), load_scenario("knight v 2 goblins", sets=["goblin.hp=3"])):
        assert fight_of(pickle.loads(pickle.dumps(scenario)).setup(seed=4)) == fight_of(scenario.setup(seed=4))
    assert (ford := load(tmp_path)).setup(seed=1) is ford.setup(seed=2)


def test_the_users_scenarios_are_found_by_name_and_a_faulty_one_is_listed_with_its_error():
    save(user_scenarios(), name="My Ford")
    save(user_scenarios(), edited(('"goblin"', '"ogre"')), "broken")
    twin = save(user_scenarios(), name="duel")
    listed = {listing.source: listing for listing in scenario_listings()}
    assert load_scenario("my-ford").title == listed["My Ford"].scenario.title == "The café ford"
    assert listed["broken"].scenario is None and "is in a wall" in listed["broken"].error
    assert listed["duel"].shipped and load_scenario("duel").title == "Duel" and not listed[str(twin)].shipped


def test_an_unknown_scenario_gets_the_nearest_name():
    with pytest.raises(ArenaError, match="did you mean 'mirror'"):
        load_scenario("miror")


@pytest.mark.parametrize(("name", "side"), [("duel", 1), ("mirror", 4)])
def test_the_yardsticks_are_the_same_for_both_teams_under_every_ruleset(name, side):
    scenario = load_scenario(name)
    assert sorted(scenario.rulesets) == ruleset_names()
    for ruleset in scenario.rulesets:
        setup = scenario.setup(ruleset)
        last = len(setup.rows[0]) - 1
        red = [(one.sheet, last - one.square[0], one.square[1]) for one in setup.recruits if one.team == "red"]
        blue = [(one.sheet, *one.square) for one in setup.recruits if one.team == "blue"]
        assert red == blue and len(red) == side
        assert all(row == row[::-1] for row in setup.rows)


def test_playing_one_ruleset_imports_no_other_and_no_screen():
    script = (
        "import sys; from arena.cli import main\n"
        "assert not main(['odds', 'duel', 'red-fighter', 'blue-fighter', '--json'])\n"
        "assert not main(['odds', 'archer v ogre', 'archer', 'ogre', '--json'])\n"
        "loaded = {name.split('.')[2] for name in sys.modules if name.startswith('arena.rulesets.')}\n"
        "print(loaded, 'textual' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.splitlines()[-1] == "{'dragoncry'} False"
