"""Feats, and the medals of the shipped scenarios."""

import pytest

from arena.engine.state.components import Fate
from arena.engine.state.events import Arrived, Chose, Entry, Fell, Hurt
from arena.engine.state.picture import Figure, Picture, Side
from arena.play.start import begin
from arena.scenario.feats import Feat, medals_of
from arena.scenario.loading import load_scenario
from arena.scenario.paths import shipped_scenarios, toml_files
from arena.storage import Home

COMMANDS = [
    [Chose("ada", "attack"), Hurt("g1", 9, 0, "ada"), Hurt("g2", 1, 8, "ada"), Fell("g1", Fate.FALLEN, "ada")],
    [Hurt("g2", 8, 0, None, "the flames", rule="GR-8"), Fell("g2", Fate.FALLEN)],
    [Chose("ada", "shove"), Fell("g3", Fate.PLUNGED, "ada")],
    [Arrived("pet", (0, 0)), Hurt("pet", 10, 0, "g4"), Fell("pet", Fate.FALLEN), Hurt("ada", 3, 7, "g4")],
]
FATES = {"ada": "", "bran": "escaped", "pet": "fallen", "g1": "fallen", "g2": "fallen", "g3": "plunged", "g4": ""}
FIGURES = {
    who: Figure(who, who, who, "foes" if who[0] == "g" else "us", None, 0, 10, fate=f) for who, f in FATES.items()
}
LAST = Picture((".",), 4, "", FIGURES, (), {"us": Side("us"), "foes": Side("foes")})


@pytest.mark.parametrize(
    ("key", "met", "missed"),
    [
        ("rounds", 4, 3),
        ("losses", 0, -1),
        ("damage", 16, 15),
        ("unhurt", ("bran",), ("ada",)),
        ("spare", ("ada", "g4"), ("g3",)),
        ("beat", ("g1", "g3"), ("g1", "g4")),
        ("first", "g1", "g2"),
        ("felled", 3, 4),
        ("by_ground", 2, 3),
        ("fates", {Fate.PLUNGED: 1, Fate.ESCAPED: 1}, {Fate.FALLEN: 3}),
        ("at_once", 2, 3),
        ("uses", {"shove": 1}, {"shove": 2}),
    ],
)
def test_a_feat_is_met_up_to_what_was_done_and_no_further(key, met, missed):
    history = [[Entry(event, ()) for event in events] for events in COMMANDS]
    assert [Feat("", **{key: value}).met("us", history, LAST) for value in (met, missed)] == [True, False]


@pytest.mark.parametrize("path", toml_files(shipped_scenarios()), ids=lambda path: path.stem)
def test_a_shipped_scenario_has_three_medals_that_name_only_what_it_has(path):
    medals, text = medals_of(path.stem), path.read_text()
    names = [name for one in medals.values() for name in (*one.unhurt, *one.spare, *one.beat, one.first, one.by)]
    assert len(medals) == 3
    assert [name for name in names if name and f'id = "{name}"' not in text] == []


@pytest.mark.parametrize(
    ("strength", "help_taken", "medals"), [("", "hint", 3), ("", "auto", 0), ("greedy", "hint", 0)]
)
def test_a_victory_keeps_its_medals_unless_the_enemy_was_weakened_or_the_ai_played(strength, help_taken, medals):
    home = Home.local()
    home.change_settings(strength=strength)
    with begin(home, load_scenario("duel"), "stride", seed=1) as fight:
        fight.take_help(help_taken)
        fight.concede("blue", "he ran")
    assert len(home.records.medals.get("duel", ())) == medals


@pytest.mark.parametrize(
    ("asked", "commands", "progress"),
    [
        ({"first": "g2"}, 0, "not yet"),
        ({"first": "g2"}, 1, "missed"),
        ({"first": "g1"}, 1, "met"),
        ({"by_ground": 1}, 1, "not yet"),
        ({"by_ground": 1}, 2, "met"),
        ({"damage": 15}, 3, "on course"),
        ({"damage": 15}, 4, "missed"),
    ],
)
def test_a_feat_says_how_it_stands_part_of_the_way(asked, commands, progress):
    history = [[Entry(event, ()) for event in events] for events in COMMANDS[:commands]]
    assert Feat("", **asked).progress("us", history, LAST) == progress
