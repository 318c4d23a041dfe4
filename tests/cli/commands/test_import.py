import json
import tomllib

import pytest

from arena.cli import main
from arena.scenario.paths import user_bestiary
from tests.rulesets.srd5.blocks import bite, entry, monster

NEWT = monster(traits=[entry("Phasing", "The newt walks through walls.")])


@pytest.fixture
def run(tmp_path, capsys):
    def run(data, *flags):
        file = tmp_path / "monsters.json"
        file.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        return main(["import", str(file), *map(str, flags)]), *capsys.readouterr()

    return run


def test_an_import_goes_to_the_users_bestiary_and_can_fight_at_once(run, capsys):
    status, out, _ = run([NEWT, monster(index="goblin")])
    assert status == 0 and "unsupported: Phasing" in out and "1 with nothing unsupported" in out
    assert "shipped srd5 sheets in your own fights: goblin" in out
    assert main(["check", str(user_bestiary() / "mud-newt.toml")]) == 0
    capsys.readouterr()
    assert main(["sim", "knight v mud-newt", "--ruleset", "srd5", "-n", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["draws"] == 0


def test_the_json_report_names_each_creature_by_its_index(run, tmp_path):
    _, out, _ = run(NEWT, "--out", tmp_path / "a" / "b", "--json")
    file = str(tmp_path / "a" / "b" / "mud-newt.toml")
    assert json.loads(out) == {
        "creatures": [{"name": "mud-newt", "unsupported": ["Phasing"], "file": file, "status": "written"}]
    }


def test_an_untouched_file_is_brought_up_to_date(run, tmp_path):
    run(NEWT, "--out", tmp_path)
    run({**NEWT, "hit_points": 7}, "--out", tmp_path)
    assert tomllib.loads((tmp_path / "mud-newt.toml").read_text())["srd5"]["hp"] == 7


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("mud-newt.toml", lambda text: text.replace(b"hp = 50", b"hp = 60")),
        ("mud-newt.toml", lambda text: text + b"# mine\n"),
        ("mud-newt.toml", lambda text: b"\xff"),
        ("Mud Newt.toml", lambda text: b'based_on = "rat"\n'),
    ],
)
def test_a_file_that_someone_has_edited_is_kept(run, tmp_path, name, change):
    run(NEWT, "--out", tmp_path)
    mine = change((tmp_path / "mud-newt.toml").read_bytes())
    (tmp_path / "mud-newt.toml").unlink()
    (tmp_path / name).write_bytes(mine)
    status, out, _ = run([NEWT, monster(index="other")], "--out", tmp_path)
    assert status == 0 and "having been edited: mud-newt" in out
    assert (tmp_path / name).read_bytes() == mine
    assert {path.name for path in tmp_path.glob("*.toml")} == {name, "other.toml"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"hp = 5", "not JSON"),
        (b"\xff\xfe\xfd", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        ([], "no monsters"),
        ([1], "entry 1 is not an SRD monster"),
        (
            {"index": "fireball", "name": "Fireball", "level": 3},
            "entry 1 (fireball) is not an SRD monster: 'speed' is missing",
        ),
        (
            [NEWT, monster(index="b", hit_points="many")],
            "entry 2 (b) is not an SRD monster: 'hit_points' should be a whole",
        ),
        (monster(strength=99), "abilities.str: must be from 1 to 30"),
        (monster(actions="bite"), "'actions' should be a list"),
        (monster(index="../newt"), "cannot name a file"),
        ([NEWT, NEWT], "2 monsters have the index 'mud-newt'"),
    ],
    ids=range(11),
)
def test_a_file_that_is_not_such_json_is_refused_and_nothing_is_written(run, tmp_path, data, cause):
    status, out, error = run(data, "--out", tmp_path / "out")
    assert (status, out) == (2, "") and cause in error
    assert not (tmp_path / "out").exists()


def test_a_missing_file_and_a_folder_that_cannot_be_made_are_told_of(run, tmp_path, capsys):
    assert main(["import", str(tmp_path / "none.json")]) == 2
    assert "cannot read" in capsys.readouterr().err
    status, _, error = run(NEWT, "--out", tmp_path / "monsters.json")
    assert status == 2 and "cannot write" in error


def test_odd_text_stays_text_in_the_file_and_on_the_terminal(run, tmp_path):
    odd = 'Né "w"\\ [b]\x1b[31m\ud800\n😀'
    _, out, _ = run(monster(bite(name=odd), name=odd, traits=[entry(odd, "Hm.")]), "--out", tmp_path)
    assert "\x1b" not in out
    assert "😀" in tomllib.loads((tmp_path / "mud-newt.toml").read_text("utf-8"))["name"]
    assert main(["check", str(tmp_path / "mud-newt.toml")]) == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_stat_block_is_known_by_its_content_in_any_usual_encoding(run, tmp_path, encoding):
    text = (
        "Caf\u00e9 Newt\r\nSmall beast\r\nAC 12\r\nHP 9\r\nSpeed 30 ft.\r\nSTR DEX CON INT WIS CHA\r\n8 9 10 3 10 4\r\n"
        "Actions\r\nBite. Melee Attack Roll: +2, reach 5 ft. Hit: 2 (1d6 \u2013 1) Piercing damage.\r\n"
    )
    assert run(text.encode(encoding), "--out", tmp_path)[0] == 0
    (file,) = tmp_path.glob("caf*newt.toml")
    assert tomllib.loads(file.read_text("utf-8"))["srd5"]["attacks"][0]["damage"] == "1d6-1"


def test_a_monster_whose_attacks_cannot_be_read_is_not_written_and_the_status_says_so(run, tmp_path):
    odd = entry("Bite", "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: a great deal of harm.")
    data = [monster(odd), monster(odd, bite(name="Claw"), index="other")]
    status, out, _ = run(data, "--out", tmp_path)
    assert status == 1 and "NOT imported: mud-newt" in out and "Incomplete: other" in out
    assert [path.name for path in tmp_path.glob("*.toml")] == ["other.toml"]
    report = json.loads(run(data, "--out", tmp_path, "--json")[1])["creatures"]
    assert [(one["status"], one["lost_attacks"]) for one in report] == [("unread", ["Bite"]), ("written", ["Bite"])]


def test_a_file_past_a_limit_is_refused(run):
    assert "the most is 5,000" in run([{}] * 5001)[2]
    assert "the most is 100" in run(monster(*[bite()] * 101))[2]
