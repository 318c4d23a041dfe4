import pytest

from arena.server.names import label, skeleton
from arena.server.players import Players, Profile


@pytest.mark.parametrize(
    ("name", "shown"),
    [("\x1b[2Jada\n", "?[2Jada"), ("", "someone"), ("\u200b\u3164", "someone"), ("漢" * 30, "漢" * 10)],
)
def test_a_label_is_short_harmless_and_visible(name, shown):
    assert label(name) == shown


@pytest.mark.parametrize(
    "names",
    [
        ("ada", "ADA", "аdа", "ａｄａ", "a\u200bda", "adá", "a da", "ΑDΑ", "𝐚𝐝𝐚", "ada\u3164"),
        ("Ian", "ian", "lan", "1an", "|an"),
        ("mo", "rno", "M0", "Мо"),
    ],
)
def test_look_alikes_have_one_skeleton(names):
    assert len(set(map(skeleton, names))) == 1


def test_other_names_do_not():
    names = ("ada", "adam", "eda", "bo", "b8", "漢", "字", "Борис", "boris")
    assert len(set(map(skeleton, names))) == len(names)


def arrive(players, key, name):
    players.profile(players.of_key(key)).write(Profile(name))
    return players.name(players.of_key(key))


def test_the_first_keeps_a_name_until_they_take_another(tmp_path):
    players = Players(tmp_path)
    assert arrive(players, "first", "ada") == "ada"
    tagged = arrive(players, "second", "аdа")
    assert tagged == f"аdа#{players.of_key('second')[:3]}"
    assert skeleton(arrive(players, "third", tagged)) != skeleton(tagged)
    assert arrive(players, "first", "ada") == "ada"
    arrive(players, "first", "eve")
    assert arrive(players, "fourth", "ada") == "ada"
    players.sweep()
    assert len(list(tmp_path.glob("names/[!.]*"))) == 4
