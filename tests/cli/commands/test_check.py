from arena.cli import main
from tests.scenario.files import FORD, edited, save, unit


def test_a_fine_scenario_is_drawn_with_its_units(tmp_path, capsys):
    assert main(["check", str(save(tmp_path, FORD + unit("o", "ogre", (5, 1))))]) == 0
    out = capsys.readouterr().out
    assert ("    0         5\n  0 ####################\n  1 ##@A. . . O1O1. . ##\n  2 ##. . = . O1O1. g1##\n") in out
    assert "@A Ada: id ada, team heroes, at [1, 1]" in out and "fine under dragoncry, " in out


def test_faults_give_status_1_and_the_map_is_still_drawn(tmp_path, capsys):
    path = save(tmp_path, edited(("[1, 1]", "[0, 1]"), ("greedy", "gredy"), ('"player"', '"palyer"')))
    assert main(["check", str(path)]) == 1
    out = capsys.readouterr().out
    assert "  1 @A. . " in out and "did you mean 'greedy'?" in out and "did you mean 'player'?" in out
    assert out.endswith(f"{path}: 3 faults\n")


def test_a_warning_does_not_fail_the_check(tmp_path, capsys):
    assert main(["check", str(save(tmp_path, edited(("~~", "##"), ("#........#", "#....#...#"))))]) == 0
    assert "warning: unit 'g1' cannot be reached" in capsys.readouterr().out


def test_a_missing_file_gives_status_2_and_the_rest_are_still_checked(tmp_path, capsys):
    assert main(["check", str(tmp_path / "gone.toml"), "duel"]) == 2
    out, err = capsys.readouterr()
    assert "gone.toml: cannot be read" in err and "duel.toml: fine" in out


def test_a_folder_with_nothing_to_check_says_so(tmp_path, capsys):
    assert main(["check", str(tmp_path)]) == 2
    assert "there is no .toml file in this folder" in capsys.readouterr().err


def test_a_folder_of_creatures_is_checked_file_by_file(tmp_path, capsys):
    save(tmp_path, 'based_on = "goblin"', "imp")
    save(tmp_path, 'based_on = "imp"\n[stride]\nhpp = 3\n[ubiquity]\nbody = "big"', "devil")
    save(tmp_path, "", "nothing")
    assert main(["check", str(tmp_path)]) == 1
    out = capsys.readouterr().out
    for line in ("devil.toml:3: stride.hpp", "devil.toml:5: ubiquity.body", "imp.toml: fine", "the file is empty"):
        assert line in out


def test_a_scenario_that_no_ruleset_can_play_says_what_each_lacks(tmp_path, capsys):
    text = edited(('creature = "knight"\n', ""), ('creature = "goblin"\n', "")) + "[units.stride]\nhp = 1"
    assert main(["check", str(save(tmp_path, text))]) == 1
    assert "no ruleset has a sheet for every unit: dragoncry has none for 'g1'" in capsys.readouterr().out
