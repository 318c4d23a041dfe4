import sys
import time
from types import SimpleNamespace

import pytest

import arena
from arena.ai.bots.forfeit import Forfeit
from arena.ai.bots.log import log_path
from arena.ai.bots.seats import open_seat
from arena.ai.player import choice_of
from tests.lab.running import document, python_bot


@pytest.fixture
def decision():
    return arena.position("@..g", "stride", hero="archer", g="goblin").decision


def answer(name, decision):
    with open_seat(name, debug=True) as seat:
        return choice_of(seat, decision)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return {}['x']", "raised KeyError: 'x'"),
        ("raise SystemExit(3)", "raised SystemExit: 3"),
        ("return None", "answered None, which is not a Command"),
        ("return decision.offers[0]", "which is not a Command"),
        ("return arena.Command('fly')", "answered illegally: 'fly' is not offered"),
        ("return arena.Command('move', picks=[(40, 40)])", r"answered illegally: .*\(40, 40\) is not an option"),
        ("return arena.Command('move', picks=[(1.5, 0)])", "not an id, a list of ids or a square"),
        ("return arena.Choice(decision.default, ['attack'])", "not all Weighed"),
        ("return arena.Choice(decision.default, [arena.Weighed('a', 'high')])", "not a number"),
    ],
)
def test_a_bot_that_raises_or_answers_badly_forfeits(tmp_path, decision, body, reason):
    with pytest.raises(Forfeit, match=reason):
        answer(python_bot(tmp_path, body), decision)


def test_a_traceback_starts_in_the_bots_own_file(tmp_path, decision):
    with pytest.raises(Forfeit) as raised:
        answer(python_bot(tmp_path, "return 1 / 0"), decision)
    assert raised.value.detail.splitlines()[1].startswith(f'  File "{tmp_path / "bot.py"}", line 5')


def test_reasons_are_sorted_and_made_fit_for_a_save(tmp_path, decision):
    body = """
        import numpy as np
        options = [arena.Weighed("never", -float("inf")), arena.Weighed("go", np.float32(2), {"a": 2}, (1, 0))]
        return arena.Choice(arena.Command("move", picks=[tuple(np.array([1, 0]))]), options, "a\\x1b[2J")
    """
    options = (arena.Weighed("go", 2.0, {"a": 2.0}, (1, 0)), arena.Weighed("never", -1e9))
    wanted = arena.Choice(arena.Command("move", picks=[(1, 0)]), options, "a?[2J")
    assert answer(python_bot(tmp_path, body), decision) == wanted


def test_two_versions_of_a_bot_keep_their_own_helpers(tmp_path, decision):
    body = "import late\nreturn arena.Choice(decision.default, note=early.WORD + late.WORD)"
    seats = []
    for version in "12":
        name = python_bot(tmp_path / version, body, top="import early")
        for helper in ("early", "late"):
            (tmp_path / version / f"{helper}.py").write_text(f"WORD = {version!r}")
        seats.append(open_seat(name, debug=True))
    assert [choice_of(seat, decision).note for seat in seats * 2] == ["11", "22", "11", "22"]
    assert not {"bot", "early", "late"} & set(sys.modules)


def test_each_fight_gets_a_new_instance(tmp_path, decision):
    body = "self.n = getattr(self, 'n', 0) + 1\nreturn arena.Choice(decision.default, note=self.n)"
    seat = open_seat(python_bot(tmp_path, body), debug=True)
    notes = [choice_of(seat, decision).note for _ in range(2)]
    seat.new_fight()
    assert [*notes, choice_of(seat, decision).note] == ["1", "2", "1"]


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        ("", "missing.py:Bot", "there is no file missing.py"),
        ("", "bot.py", "name the bot's class too"),
        ("class Bot:\n  def choose(self): ...", "bot.py:Bto", "no class 'Bto'; did you mean 'Bot'"),
        ("class Bot: ...", "bot.py:Bot", "needs a method choose"),
        ("\nimport nothing_here", "bot.py:Bot", "bot.py, line 2: loading it raised ModuleNotFoundError"),
        ("def (", "bot.py:Bot", "SyntaxError.*line 1"),
        ("", "python bot.py", "needs exec: before it"),
        ("", "gredy", "did you mean 'greedy'"),
        ("", "exec:", "needs a command"),
        ("", "exec:'open", "no closing quotation"),
        ("", "exec:./absent", "cannot be run"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_bad_input(tmp_path, monkeypatch, source, name, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(source)
    with pytest.raises(arena.ArenaError, match=message):
        open_seat(name, debug=True)


def test_a_bot_plays_the_same_fight_in_its_own_process_as_under_debug(tmp_path, capsys):
    body = """
        print("thinking")
        return arena.make_player(random.choice(["greedy", "greedy", "random"])).choose(view, decision)
    """
    name = python_bot(tmp_path, body, top="import random")
    run = ("sim", "mirror", "--ai", f"red={name}", "--ai", "blue=greedy", "-n", 2)
    apart, debugged = document(capsys, *run), document(capsys, *run, "--debug")
    assert (apart["digest"], apart["forfeits"]) == (debugged["digest"], [])
    assert "thinking\n--- fight 2, seed " in log_path(name).read_text()


def test_a_bots_process_is_told_nothing_of_the_unseen_and_survives_its_faults(tmp_path):
    body = """
        if view.round == 2:
            breakpoint()
        return arena.Choice(decision.default, note=f"{view.known.squares} {view.known.seed}")
    """
    game = arena.position("@.#.g", "stride", hero="archer", g="goblin", seed=77)
    opening = game.decision
    with open_seat(python_bot(tmp_path, body)) as seat:
        while game.round == 1:
            game.apply(game.decision.default)
        with pytest.raises(Forfeit, match=r"breakpoint\(\) needs --debug"):
            choice_of(seat, game.decision)
        assert choice_of(seat, opening).note == "{'hero': (0, 0)} 0"


def test_an_installed_ai_is_guarded_like_any_other(tmp_path, monkeypatch, decision):
    python_bot(tmp_path, "while True: print('noise'); time.sleep(600)", top="import time")
    info = tmp_path / "spinner-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: spinner\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[arena.ais]\nspinner = bot:Bot\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    monkeypatch.setattr("arena.ai.bots.seats.ai_names", lambda: ["spinner"])
    # Its time runs out as soon as it has printed, however busy the machine.
    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + 1000 * log_path("spinner").exists())
    monkeypatch.setattr("arena.ai.bots.json_process.time", clock)
    with open_seat("spinner", time_limit=200) as seat, pytest.raises(Forfeit, match="took over 200 s") as raised:
        choice_of(seat, decision)
    assert raised.value.detail.splitlines()[1:] == [f'  File "{tmp_path / "bot.py"}", line 5 in choose']
    assert log_path("spinner").read_text().startswith("noise")


def test_only_the_first_decision_of_a_bots_process_has_time_for_imports(tmp_path, decision):
    with open_seat(
        python_bot(tmp_path, "time.sleep(0.3)\nreturn decision.default", "import time"), time_limit=0.1
    ) as seat:
        assert choice_of(seat, decision).command == decision.default
        seat.new_fight()
        with pytest.raises(Forfeit, match=r"took over 0\.1 s"):
            choice_of(seat, decision)


def test_on_windows_a_bots_process_is_refused_in_a_line_and_debug_works(tmp_path, decision, monkeypatch):
    name = python_bot(tmp_path, "return decision.default")
    monkeypatch.setattr("arena.ai.bots.json_process.sys", SimpleNamespace(platform="win32"))
    for bot in (name, "exec:node bot.js"):
        with pytest.raises(arena.ArenaError, match="needs Linux or macOS"):
            open_seat(bot)
    assert answer(name, decision).command == decision.default
