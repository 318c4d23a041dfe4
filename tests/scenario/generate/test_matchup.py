from pathlib import Path

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.errors import ArenaError
from arena.engine.map.squares import distance
from arena.engine.rules.registry import load_ruleset
from arena.engine.state.components import Hidden
from arena.engine.turns.start import deploy
from arena.scenario.generate.random_sides import might_of, roll_side
from arena.scenario.generate.skirmish import LANDSCAPES, Entrant, landscape_for, skirmish
from arena.scenario.loading import load_scenario
from arena.scenario.model.creature import roster
from tests.scenario.files import fight_of, save


def sides(line):
    recruits = load_scenario(line).setup().recruits
    return [[one.creature for one in recruits if one.team == team] for team in ("red", "blue")]


@pytest.mark.parametrize(
    "line",
    [
        "knight, archer v ogre, 3 goblin",
        " Knight,ARCHER  VS. Ogre, 3 Goblins ",
        "a knight and an archer versus ogre + three goblins",
        "knight & archer v 1 ogre, 3x goblin, in the caves",
        "knight, archer v ogre, goblin x3 on open ground",
    ],
)
def test_a_matchup_reads_as_people_type_it(line):
    assert sides(line) == [["knight", "archer"], ["ogre", "goblin", "goblin", "goblin"]]


def test_plurals_and_names_with_spaces_or_numbers_are_understood():
    red, blue = sides("2 fighter-5, fighter 1 v wolves, harpies, crossbowmen, goblin bosses, dire wolves, zombies")
    assert red == ["fighter-5", "fighter-5", "fighter-1"]
    assert blue == ["wolf", "harpy", "crossbowman", "goblin-boss", "dire-wolf", "zombie"]


def test_units_of_a_matchup_get_ids_of_their_own():
    setup = load_scenario("fighter, fighter-1 v fighter, ogre").setup()
    assert len({one.id for one in setup.recruits}) == 4 and setup.recruits[-1].id == "ogre"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("knight v gobblins", "did you mean 'goblin'"),
        ("knight v", "two sides"),
        ("knight v rat v ogre", "two sides"),
        ("knight v 0 rats", "starts at 1"),
        ("knight v 99999999999 rats", "limit of 200"),
        ("101 rats v 100 rats", "limit of 200"),
        ("knight v rat in forrest", "did you mean 'forest'"),
    ],
)
def test_a_bad_matchup_says_why(line, message):
    with pytest.raises(ArenaError, match=message):
        load_scenario(line)


@given(st.lists(st.sampled_from(["v", "rat", "3", "x", ",", "in", "maze", "-", "²", "a", "s", "mirror"]), max_size=7))
def test_any_line_is_a_fight_or_a_refusal(words):
    try:
        scenario = load_scenario(" ".join(words))
    except ArenaError as error:
        assert str(error)
    else:
        assert {one.team for one in scenario.setup().recruits} == {"red", "blue"}


def test_the_seed_alone_makes_the_map():
    matchup = load_scenario("knight v ogre")
    assert fight_of(matchup.setup(seed=3)) == fight_of(load_scenario("knight v ogre").setup(seed=3))
    assert matchup.setup("stride", seed=3).rows == matchup.setup(seed=3).rows != matchup.setup(seed=4).rows
    assert {landscape_for("any", seed) for seed in range(40)} == set(LANDSCAPES)


def test_the_sides_start_six_to_twelve_squares_apart():
    matchup = load_scenario("knight v rat")
    assert {distance(*(one.square for one in matchup.setup(seed=seed).recruits)) for seed in range(60)} == {
        *range(6, 13)
    }


@pytest.mark.parametrize(("rolled", "apart"), [(4, 4), (72, 72), (900, 237)])
def test_a_ruleset_can_set_the_distance_as_far_as_a_map_allows(monkeypatch, rolled, apart):
    monkeypatch.setattr(type(load_ruleset("stride")), "opening_distance", lambda *_: rolled)
    setup = skirmish("stride", ["knight"], ["rat"], seed=1)
    assert distance(*(one.square for one in setup.recruits)) == apart and len(setup.rows[0]) <= 250


def test_a_mirror_on_a_generated_map_has_the_mirrors_units_turned_half_round():
    setup = load_scenario("mirror in maze").setup(seed=5)
    right, bottom = len(setup.rows[0]) - 1, len(setup.rows) - 1
    red, blue = setup.recruits[:4], setup.recruits[4:]
    assert [one.sheet for one in setup.recruits] == [one.sheet for one in load_scenario("mirror").setup().recruits]
    assert [(right - one.square[0], bottom - one.square[1]) for one in red] == [one.square for one in blue]
    assert "+" in "".join(setup.rows)


def test_an_entrant_brings_its_sheet_wounds_and_components():
    sheet = attrs.evolve(roster()["knight"].sheet("dragoncry"), hp=70)
    ada = Entrant("knight", "ada", sheet=sheet, wounds=8, carried=(Hidden(),))
    battle = deploy(skirmish("dragoncry", [ada], ["rat", roster()["rat"]], seed=2), 2)
    assert (battle.health["ada"].hp, battle.find("ada", Hidden), battle.units["ada"].label) == (62, Hidden(), "@A")
    assert list(battle.units) == ["ada", "rat-1", "rat-2"]


@pytest.mark.parametrize("might", [2, 5, 9, 18, 30, 50])
def test_a_rolled_side_has_about_the_might_asked_for(might):
    rolled = [roll_side(might, seed) for seed in range(15)]
    assert all(abs(might_of(side) - might) <= might / 10 and len(side) <= 10 for side in rolled)
    assert not any(creature.hero for side in rolled for creature in side)
    assert rolled[0] == roll_side(might, 0) and len(set(rolled)) > 2


def test_a_rolled_party_has_no_hero_twice():
    party = roll_side(17, 1, heroes=True)
    assert might_of(party) == 17 and len(set(party)) == len(party) and all(creature.hero for creature in party)


def test_a_matchup_defaults_to_the_ruleset_that_the_users_creatures_were_written_for(tmp_path):
    for name in ("wren", "goblin"):
        (tmp_path / f"{name}.toml").write_text('based_on = "rogue"\n[srd5]\nhp = 52')
    defaults = [load_scenario(line, bestiaries=[tmp_path]).default_ruleset for line in ("wren v ogre", "goblin v ogre")]
    assert defaults == ["srd5", "dragoncry"]


def test_a_title_from_the_menu_is_answered_with_the_name_to_type():
    with pytest.raises(ArenaError, match="did you mean 'warren'"):
        load_scenario("the Goblin King")


@pytest.mark.parametrize(
    ("where", "theme", "acts"),
    [
        ("caves", "cave", False),
        ("the active forest", "forest", True),
        ("small open", "field", False),
        ("a ship", "ship", True),
    ],
)
def test_a_landscape_has_its_theme_and_its_ground_acts_on_request(where, theme, acts):
    setup = load_scenario(f"knight v orc in {where}").setup("stride")
    assert (setup.terms.theme, setup.terms.ground_acts, len(setup.rows)) == (
        theme,
        acts,
        11 if "small" in where else 15,
    )
    assert any(glyph in "".join(setup.rows) for glyph in '";-_*!$') == acts


def test_a_creature_with_a_warned_attack_makes_the_ground_act(tmp_path):
    save(tmp_path, 'format = 2\nbased_on = "ogre"\nwarned_attacks = { name = "a slam" }', "brute")
    setup = load_scenario("knight v brute", bestiaries=[tmp_path]).setup("stride")
    assert setup.terms.ground_acts and setup.recruits[1].carried[0].attacks[0].strike.hazard.name == "a slam"


def test_a_matchup_on_a_scenarios_map_keeps_its_ground_its_levers_and_its_ends(tmp_path):
    path = save(tmp_path / "Held in Trust", (Path(__file__).parents[1] / "keep.toml").read_text("utf-8"), "The Keep")
    scenario = load_scenario(f"Knight v 2 orcs in {path}")
    setup, own = scenario.setup("stride"), load_scenario(path).setup("stride")
    assert (scenario.name, setup.rows, setup.terms.theme) == ("knight v 2 orcs in The Keep", own.rows, "crypt")
    assert [one.square for one in setup.recruits] == [(1, 1), (10, 1), (11, 2)]
    assert [one.when for one in setup.triggers] == [one.when for one in own.triggers[:4]]
    assert not any(one.objectives or one.warn for one in setup.triggers)


def test_a_matchup_takes_a_shipped_scenarios_map_by_name_and_says_if_a_file_is_missing():
    assert load_scenario("knight v ogre on mill").setup().rows == load_scenario("mill").setup().rows
    with pytest.raises(ArenaError, match=r"Maps/x\.dd2vtt: there is no such file"):
        load_scenario("knight v ogre in Maps/x.dd2vtt")
    with pytest.raises(ArenaError, match="no room for a side of 150"):
        load_scenario("knight v 150 rats in mill").setup()
