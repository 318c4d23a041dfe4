"""Files as people save and type them."""

import codecs
import re
from textwrap import indent

import pytest

from arena.scenario.loading import load_scenario
from arena.scenario.paths import shipped_scenarios
from tests.scenario.files import FORD, MAP, edited, fight_of, load, recruits

SAVED = {
    "byte order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "two byte order marks": lambda text: codecs.BOM_UTF8 * 2 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "no last line break": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "indented": lambda text: indent(text, "    "),
    "indented with tabs": lambda text: indent(text, "\t"),
    "no-break spaces": lambda text: text.replace(" = ", "\u00a0=\u00a0"),
    "pasted with its fence": lambda text: f"```toml\n{text}```\n",
    "keys in capitals": lambda text: re.sub(r"(?m)^\w+ =|^\[.*\]$", lambda key: key[0].upper(), text),
    "keys with spaces": lambda text: re.sub(r"(?m)^(\w+) =", r'" \1 " =', text),
    "names in capitals": lambda text: re.sub(r'(?m)^(id|team|creature|control) = "(.*)"', _shouted, text),
    "numbers in quotes": lambda text: re.sub(r"at = \[(\d+), (\d+)\]", r'at = ["\1", " \2"]', text),
}
TYPED = {
    "armor": ("armour", "Armor"),
    "dice": ("2d6+3", "2D6 + 3"),
    "one die": ('"1d6"', '"d6"'),
    "a quoted stat": ("hp = 35", 'hp = "35"'),
    "a quoted format": ("format = 1", 'format = "1"'),
    "no format": ("format = 1", ""),
    "a minus sign": ("-3", "\u22123"),
    "a spaced key": ("to_hit", "to hit"),
    "a team in capitals": ('name = "heroes"', 'name = " Heroes "'),
    "one header in capitals": ("[units.dragoncry]", "[Units.DragonCry]"),
    "blank lines round the map": (MAP, f"\n  \n{MAP}\n\n"),
    "a ragged map": ("~~..#\n#..=", "~~..\n#..="),
    "spaces for walls": ("#........#", " ........"),
    "a map as a list": (f"'''\n{MAP}'''", str(MAP.split())),
}


def _shouted(found):
    return f'{found[1]} = " {found[2].upper()} "'


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("name", ["ford", "duel", "mirror"])
def test_a_file_gives_the_same_fight_however_it_was_saved(tmp_path, name, form):
    clean = FORD if name == "ford" else (shipped_scenarios() / f"{name}.toml").read_text("utf-8")
    assert SAVED[form](clean) != clean
    assert fight_of(load(tmp_path, SAVED[form](clean)).setup()) == fight_of(load(tmp_path, clean).setup())


@pytest.mark.parametrize("form", TYPED)
def test_a_file_gives_the_same_fight_however_it_was_typed(tmp_path, form):
    assert fight_of(load(tmp_path, edited(TYPED[form])).setup()) == fight_of(load(tmp_path).setup())


@pytest.mark.parametrize("form", SAVED)
def test_a_creature_is_the_same_however_it_was_saved(tmp_path, form):
    text = SAVED[form]('based_on = "Goblin"\nname = "gobelin âgé"\n[dragoncry]\nhp = 77\n')
    (tmp_path / "Old Goblin.TOML").write_bytes(text if isinstance(text, bytes) else text.encode())
    old = recruits(load_scenario("knight v old-goblin", bestiaries=[tmp_path]).setup())["old-goblin"]
    assert (old.name, old.sheet.hp) == ("gobelin âgé", 77)


def test_curly_quotes_inside_text_and_comments_are_text(tmp_path):
    scenario = load(tmp_path, edited(('"The café ford"', '"Ada’s “ford”"  # it’s `fine`')))
    assert scenario.title == "Ada’s “ford”"


def test_markup_and_wide_characters_are_kept_and_escape_codes_are_not(tmp_path):
    text = edited(('id = "ada"', 'id = "ada"\nname = "[/bold]騎士\\u001b[2J\\n\\u202e"'), ('"sword"', '"\\u001b]0;x"'))
    ada = recruits(load(tmp_path, text).setup())["ada"]
    assert ada.name == "[/bold]騎士?[2J ?"
    assert ada.sheet.weapons[0].name == "?]0;x"
    assert len(ada.label) == 2 and ada.label.isascii()


@pytest.mark.parametrize("typed", ["–3", '"–3"', '" −3.0"', "—3", '"‑3"'])
def test_a_whole_number_may_have_any_dash_for_its_minus(tmp_path, typed):
    text = edited(("to_hit = -3", f"to_hit = {typed}"))
    assert fight_of(load(tmp_path, text).setup()) == fight_of(load(tmp_path).setup())
