import pytest

from arena.scenario.encoding import decode_text
from tests.scenario.files import refusal

MAPS = {"none": "", "bare": ("#" + "." * 58 + "#\n") * 40, "busy": ("#.%~=|:^0>+" * 20 + "\n") * 200}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", ["café", "Ærø – “Über” ½ €", "–3"])
@pytest.mark.parametrize("rows", MAPS)
def test_a_name_is_read_rightly_beside_a_map_of_any_size(rows, name, encoding):
    text = f"name = '{name}'\nmap = '''\n{MAPS[rows]}'''\n"
    assert decode_text(text.encode(encoding)) == text


def test_bytes_that_are_no_text_are_refused(tmp_path):
    assert "ford.toml: this is not a plain text file" in refusal(tmp_path, b"\x81\x8d\x90")


def test_an_accent_is_the_same_whether_it_was_saved_joined_to_its_letter_or_not():
    assert decode_text('name = "cafe\u0301"'.encode()) == 'name = "caf\u00e9"'
