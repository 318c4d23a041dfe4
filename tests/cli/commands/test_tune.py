import pytest

from tests.lab.running import document, refusal

pytest.importorskip("cmaes")
BOT = """
import arena
class Bot:
    def __init__(self, nerve=0.1, spare=1):
        self.nerve = nerve
    def choose(self, view, decision):
        fights = decision.random().random() < self.nerve**2
        return arena.make_player("greedy").choose(view, decision) if fights else decision.default
"""


def test_tuning_finds_that_a_bot_should_fight_and_resumes_to_the_same_answer(capsys, tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    (duel := tmp_path / "duel.toml").write_text(
        """
        format = 1
        name = "Duel"
        map = ".."
        teams = [{name = "red"}, {name = "blue"}]
        units = [{id = "red", creature = "goblin", team = "red", at = [0, 0]},
                 {id = "blue", creature = "goblin", team = "blue", at = [1, 0]}]
        """
    )
    run = ("tune", f"{tmp_path}/bot.py:Bot", "--param", "nerve=0:1", "--param", "spare=1:3", "--against", "greedy")
    run += ("--scenario", duel, "--ruleset", "srd5", "-n", 128, "--debug", "--resume", tmp_path / "results")
    result = document(capsys, *run)
    assert (result["best"]["nerve"] > 0.7, result["best"]["spare"] in (1, 2, 3)) == (True, True)
    assert result["gain"]["low"] > 0
    assert {**document(capsys, *run), "seconds": 0} == {**result, "seconds": 0}


@pytest.mark.parametrize(
    ("ai", "flag", "message"),
    [
        ("tactician", "kill=3", "NAME=LOW:HIGH"),
        ("tactician", "kill=3:nan", "NAME=LOW:HIGH"),
        ("tactician", "kil=0:3", "kill"),
        ("tactician", "focus=0:3", "from 0 to 1"),
        ("greedy", "kill=0:3", "greedy takes no"),
    ],
)
def test_a_range_that_cannot_be_searched_is_refused_before_any_fight(capsys, ai, flag, message):
    assert message in refusal(capsys, "tune", ai, "--param", flag)
