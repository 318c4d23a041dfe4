from arena.server.login import terminal_settings


def test_terminal_settings_are_plain_words_or_nothing():
    sent = {"COLORTERM": "truecolor", "NO_COLOR": "\x1b", "LD_PRELOAD": "x"}
    assert terminal_settings("tmux-256color", sent) == {
        "TERM": "tmux-256color",
        "COLORTERM": "truecolor",
        "NO_COLOR": "1",
    }
    assert terminal_settings("../../x", {"COLORTERM": "a\0b"}) == {"TERM": "xterm"}
