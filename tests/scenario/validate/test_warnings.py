from arena.scenario.validate.warnings import find_warnings
from tests.scenario.files import FORD, MAP, edited, load, unit, with_objectives


def divided_by(glyph, text=FORD):
    """The knight is on the left, and the goblin on the right with the exit."""
    return edited((MAP, "##########\n" + f"#....{glyph}...>\n" * 3 + "##########\n"), text=text)


def doubts_of(folder, text):
    return find_warnings(load(folder, text).setup())


def test_doors_and_boulders_keep_nobody_apart(tmp_path):
    assert doubts_of(tmp_path, divided_by("+")) == doubts_of(tmp_path, divided_by("0")) == []


def test_units_behind_a_wall_cannot_be_reached(tmp_path):
    found = doubts_of(tmp_path, divided_by("#"))
    assert [doubt.partition(":")[0] for doubt in found] == [
        "unit 'ada' cannot be reached",
        "unit 'g1' cannot be reached",
    ]


def test_a_chasm_does_not_stop_archers_or_fliers(tmp_path):
    assert len(doubts_of(tmp_path, divided_by(":"))) == 2
    assert doubts_of(tmp_path, divided_by(":") + unit("a", "archer", (1, 2), "heroes") + unit("b", "bat", (8, 1))) == []


def test_an_ogre_cannot_follow_through_a_narrow_door(tmp_path):
    text = edited(("#........#", "#....+...#"), ("~~", "#."), ('"goblin"', '"ogre"'), ("[8, 2]", "[7, 2]"))
    assert [doubt[:28] for doubt in doubts_of(tmp_path, text)] == ["unit 'ada' cannot be reached"]


def test_a_walled_in_reinforcement_is_noticed(tmp_path):
    text = edited(("#........#", "#.#......#"), ("#..=", "###=")) + unit("late", "rat", (1, 3), more="arrives = 5")
    assert [doubt[:29] for doubt in doubts_of(tmp_path, text)] == ["unit 'late' cannot be reached"]


def test_objectives_behind_a_wall_cannot_be_reached(tmp_path):
    goals = (
        '{ goal = "escape" }, { goal = "escape", units = ["ada"] }, { goal = "hold", rounds = 1, squares = [[7, 1]] }'
    )
    assert doubts_of(tmp_path, divided_by("+", with_objectives(goals))) == []
    assert doubts_of(tmp_path, divided_by("#", with_objectives(goals)))[2:] == [
        "the exit cannot be reached by enough of team 'heroes': 0 of 1",
        "the exit cannot be reached by unit 'ada', which must escape",
        "the ground to hold cannot be reached by anyone of team 'heroes'",
    ]


def test_a_creature_that_nobody_can_hurt_is_noticed(tmp_path):
    setup = load(tmp_path, sets=["ada.stride.armour=30"]).setup("stride")
    assert find_warnings(setup) == ["nobody can hurt unit 'ada': no enemy has an attack that could damage it"]
