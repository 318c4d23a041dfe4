"""Bytes from a terminal, as the events that the game gets."""

import os
from random import Random

import pytest
from textual import events

from arena.tui.keys import key_name
from arena.tui.terminal_input import MAX_EVENTS, MAX_PASTE, MAX_SIZE, InputDecoder
from tests.tui.table import STILL, fight_on, on_screen, table

SEEDS = range(int(os.environ.get("ARENA_MONKEY_SEEDS", "3")))


def decoded(*chunks, decoder=None):
    decoder = decoder or InputDecoder()
    return [event for chunk in chunks for event in decoder.feed(chunk)] + decoder.quiet()


def keys(*chunks, decoder=None):
    return [key_name(event.key, event.character) for event in decoded(*chunks, decoder=decoder)]


def in_reads(data):
    return [data[start : start + 4096] for start in range(0, len(data), 4096)]


@pytest.mark.parametrize(
    ("sequence", "expected"),
    [
        pytest.param(b"\x1b[47:63;2u", ["?"], id="shifted key without text"),
        pytest.param(b"\x1b[104:72;2;72u", ["H"], id="shifted key with text"),
        pytest.param(b"\x1b[1089::99;5u", ["ctrl+c"], id="Cyrillic"),
        pytest.param(b"\x1b[1089;5u", ["ctrl+c"], id="Cyrillic without its base key"),
        pytest.param(b"\x1b[1089;133u", ["ctrl+c"], id="Cyrillic with Num Lock"),
        pytest.param(b"\x1b[950::122;5u", ["ctrl+z"], id="Greek"),
        pytest.param(b"\x1b[99::105;5u", ["ctrl+c"], id="Dvorak keeps its own letter"),
        pytest.param(b"\x1b[1089::99;;1089u", ["с"], id="a Cyrillic letter is still typed"),
        pytest.param(b"\x1b[1;2:1A\x1b[1;2:2A\x1b[1;2:3A", ["shift+up"] * 2, id="press, repeat and release"),
        pytest.param(b"\x1b[13u\x1b[9;2u\x1b[27u", ["enter", "shift+tab", "escape"], id="named keys"),
        pytest.param(b"\x1b[99999999u\x1b[97;;55296ux", ["x"], id="no such character"),
        pytest.param(b"\xe9\xffx", ["x"], id="not UTF-8"),
        pytest.param(b"\x1b", ["escape"], id="Escape"),
    ],
)
def test_a_key_is_read_however_its_bytes_are_split(sequence, expected):
    assert keys(sequence) == keys(*(bytes([one]) for one in sequence)) == expected


def test_a_marked_paste_is_one_short_event_and_none_of_it_is_a_key():
    paste, key = decoded(*in_reads(b"\x1b[200~" + b"Q\x1b[31m\x03" * 50_000 + b"\x1b[201~x"))
    assert (len(paste.text), key.key) == (MAX_PASTE, "x")


def test_a_paste_whose_end_never_comes_does_not_leave_the_game_deaf():
    now = [0.0]
    decoder = InputDecoder(lambda: now[0])
    assert decoded(b"\x1b[200~ABCD", decoder=decoder) == []
    now[0] += 1
    assert [paste.text for paste in decoder.quiet()] == ["ABCD"]
    assert keys(b"x", decoder=decoder) == ["x"]


def test_an_unmarked_paste_is_dropped_but_for_ctrl_c_and_keys_work_again_after_it():
    decoder = InputDecoder()
    assert keys(*in_reads(b"lorem ipsum " * 25_000), b"\x1b[1089;5u", decoder=decoder) == ["ctrl+c"]
    assert keys(b"x", decoder=decoder) == ["x"]


def test_a_key_that_is_held_for_minutes_is_no_flood():
    now = [0.0]
    decoder, count = InputDecoder(lambda: now[0]), 0
    for _ in range(4 * MAX_EVENTS):
        now[0] += 0.02
        count += len(decoder.feed(b"j"))
    assert count == 4 * MAX_EVENTS


def test_of_many_mouse_moves_the_last_is_kept():
    move, key = decoded(b"".join(b"\x1b[<35;%d;5M" % x for x in range(1, 60)) + b"x")
    assert (move.x, key.key) == (58, "x")


@pytest.mark.parametrize(("report", "size"), [(b"24;80", (80, 24)), (b"0;0", (1, 1)), (b"99999;99999", MAX_SIZE)])
def test_a_reported_size_is_held_to_what_can_be_drawn_and_the_mouse_works_without_pixels(report, size):
    resize, click = decoded(b"\x1b[48;%s;0;0t\x1b[<0;5;3M" % report)
    assert (resize.size, click.screen_offset) == (size, (4, 2))


def noise(chance):
    """Stray bytes, or something shaped like a control sequence."""
    if chance.random() < 0.25:
        return chance.randbytes(chance.randrange(1, 6))
    numbers = ["", "0", "1", "2", "5", "27", "35", "48", "97", "200", "201", "2026", "2048", "55296", "57399", "9" * 9]
    fields = [chance.choice(numbers) + chance.choice(";;;:") for _ in range(chance.randrange(6))]
    start = chance.choice(["[", "[", "[", "[<", "[?", "[48;", "O", "]", ""])
    end = chance.choice([*"uuu~AHRMmtIO", "$y", ""])
    return f"\x1b{start}{''.join(fields)}{chance.choice(numbers)}{end}".encode()


def noise_events(seed, count):
    chance, now = Random(seed), [0.0]
    decoder = InputDecoder(lambda: now[0])
    for _ in range(count):
        yield from decoder.feed(noise(chance))
        if chance.random() < 0.2:
            now[0] += 1
            yield from decoder.quiet()
    now[0] += 1
    yield from decoded(decoder=decoder) + decoded(b"\x1b[120;;120u", decoder=decoder)


@pytest.mark.parametrize("seed", SEEDS)
def test_after_any_bytes_every_key_can_be_written_and_the_next_is_read(seed):
    typed = [event for event in noise_events(seed, 3000) if isinstance(event, events.Key)]
    assert "".join(event.character or "" for event in typed).encode().endswith(b"x")


@pytest.mark.parametrize("seed", SEEDS)
@on_screen
async def test_no_bytes_crash_a_fight(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with table(fight_on("@....g", g=STILL)) as seat:
        for event in noise_events(seed, 60):
            if seat.running and getattr(event, "key", "") not in ("ctrl+c", "ctrl+z"):
                seat.app.post_message(event)
                await seat.settle()
        assert seat.app.fault is None
