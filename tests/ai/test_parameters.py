import pytest

import arena
from arena.ai.bots.names import runs_code
from arena.ai.bots.seats import open_seat
from arena.ai.parameters import split_parameters, with_parameters
from arena.ai.player import choice_of
from tests.lab.running import program

BOT = """
import arena
class Bot:
    def __init__(self, depth=1, mood="calm"):
        self.note = repr((depth, mood))
    def choose(self, view, decision):
        return arena.Choice(decision.default, note=self.note + decision.events[-1].kind)
"""


@pytest.mark.parametrize(
    ("name", "bot", "parameters"),
    [
        ("a.py:Bot:x=1, y=0.5,z=True,w=hot", "a.py:Bot", {"x": 1, "y": 0.5, "z": True, "w": "hot"}),
        ("runs/lr=1/a.py:Bot", "runs/lr=1/a.py:Bot", {}),
        ("exec:node bot.js:x=-1e-05", "exec:node bot.js", {"x": -1e-05}),
        ("exec:java Bot -XX:MaxRAM=5", "exec:java Bot -XX:MaxRAM=5", {}),
        ("exec:env X=1 bot", "exec:env X=1 bot", {}),
    ],
)
def test_parameters_follow_the_last_colon_and_a_commands_own_arguments_stay_its_own(name, bot, parameters):
    assert split_parameters(name) == (bot, parameters)
    assert runs_code(name)


def test_more_parameters_join_those_that_a_name_has():
    names = [with_parameters(name, {"k": 2}) for name in ("search", "tactician:cautious", "a.py:B", "a.py:B:x=1")]
    assert names == ["search:k=2", "tactician:cautious,k=2", "a.py:B:k=2", "a.py:B:x=1,k=2"]


@pytest.mark.parametrize("debug", [False, True])
def test_a_python_bot_is_made_with_its_parameters_and_is_sent_the_events(tmp_path, debug):
    (tmp_path / "bot.py").write_text(BOT)
    with open_seat(f"{tmp_path}/bot.py:Bot:depth=3", debug=debug) as seat:
        assert choice_of(seat, arena.load("duel").decision).note == "(3, 'calm')turn_began"
        with pytest.raises(arena.ArenaError, match=r"no parameter 'dept'.*depth"):
            seat.set_parameters("Bot", {"dept": 1})


def test_a_program_is_sent_its_parameters(tmp_path):
    code = "for line in sys.stdin: print(json.dumps({'action': 'end', 'note': json.loads(line)['parameters']}))"
    with open_seat(f"{program(tmp_path, code)}:k=0.5") as seat:
        assert choice_of(seat, arena.load("duel").decision).note == "{'k': 0.5}"
