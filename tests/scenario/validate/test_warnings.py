import pytest

from arena.scenario.check import check_file, warnings_of
from arena.scenario.validate.warnings import find_warnings
from tests.scenario.files import FORD, FORD_2, MAP, edited, load, save, trigger, unit, with_objectives, with_top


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


def warned(folder, text):
    return [f"{one.line}: {one.cause}" for one in warnings_of(check_file(save(folder, text)).subject)]


def test_crates_kegs_and_braziers_keep_nobody_apart(tmp_path):
    assert [doubts_of(tmp_path, divided_by(glyph, FORD_2)) for glyph in "$!*"] == [[], [], []]


def test_a_gate_keeps_nobody_apart_if_something_can_open_it(tmp_path):
    barred = divided_by("|", FORD_2)
    assert len(doubts_of(tmp_path, barred)) == 2
    for when in ("lever = [1, 0]", "plate = [7, 1]", "round = 9", 'falls = "g1"', 'enters = [2, 2], who = "ada"'):
        assert doubts_of(tmp_path, barred + trigger(when, "gate = [5, 2]")) == []


def test_a_trigger_that_only_it_opens_the_way_to_can_never_fire(tmp_path):
    text = divided_by("#", FORD_2) + trigger(
        'enters = [7, 1], who = "ada"', 'terrain = { squares = [5, 2], becomes = "." }'
    )
    assert f"{len(text.splitlines()) - 1}: trigger number 1, when: can never fire" in "\n".join(warned(tmp_path, text))
    assert warned(tmp_path, text + trigger("lever = [1, 0]", 'terrain = { squares = [5, 3], becomes = "+" }')) == []


def test_a_slanting_wall_that_leaks_is_noticed_even_if_it_has_a_gap(tmp_path):
    def leaks(*rows):
        drawn = edited((MAP, "\n".join(rows) + "\n"))
        return [one for one in doubts_of(tmp_path, drawn) if "diagonally" in one]

    assert "from [6, 0] to [7, 1]" in leaks(".......#..", "......#...", ".....#....", "....#.....")[0]
    assert leaks(*(("." * (14 - y) + "#").ljust(16, ".") for y in range(10)), "." * 16)
    assert not leaks("......##..", ".....##...", "....##....", "...##.....")
    assert not leaks("..........", "....#.....", ".....#....", "..........")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FORD + "arrives = 101", "arrives: is past the round_limit"),
        (with_top('rulesets = ["stride"]'), "dragoncry: is never used"),
        (with_top('rulesets = ["dragoncry"]\ndifficulty = { srd5 = 0.5 }'), "difficulty.srd5: is never used"),
        (with_top('rulesets = ["dragoncry"]\noptions = { ubiquity = {} }'), "options.ubiquity: is never used"),
        (with_top('rulesets = ["dragoncry"]') + unit("r", "rat", (8, 1), more='rulesets = ["srd5"]'), "is never there"),
        (FORD + unit("r", "rat", (8, 1), more='rulesets = ["srd5"]\nstride = {}'), "stride: is never used: the unit"),
    ],
)
def test_a_key_that_can_have_no_effect_is_noticed(tmp_path, text, message):
    (warning,) = warned(tmp_path, text)
    assert message in warning and not warning.startswith("0:")
