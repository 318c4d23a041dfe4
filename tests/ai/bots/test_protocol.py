import json
import os
import re
import typing

import pytest

import arena
from arena.ai.bots import protocol
from arena.ai.bots.forfeit import Forfeit
from arena.ai.bots.log import log_path
from arena.ai.bots.seats import open_seat
from arena.ai.player import choice_of
from arena.engine.actions.forecast import Effect
from tests.lab import manual
from tests.lab.running import program
from tests.standin import STANDIN


@pytest.fixture
def decision():
    hero = {"range": 6, "knows": ["sweep", "blast", "ready"]}
    return arena.position("@..g#h", STANDIN, hero=hero, g={"hp": 3}, h={}).decision


def sent(message):
    return json.loads(json.dumps(message))


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("sys.exit(4)", "exited with status 4 without answering"),
        ("os.kill(os.getpid(), 9)", "killed by signal 9"),
        ("print('{oops'); input(); input()", "not valid JSON"),
        ("print('{}'); input(); input()", "action and variant"),
        ("print(json.dumps({'action': 'move', 'picks': 3})); input(); input()", "not a list"),
        ("print(json.dumps({'action': 'attack', 'picks': ['h']})); input(); input()", "'h' is not an option"),
        ("print('x' * 5_000_000, end=''); input(); input()", "a line of over"),
    ],
)
def test_a_program_that_misbehaves_forfeits(tmp_path, decision, code, reason):
    with open_seat(program(tmp_path, code), time_limit=60) as seat, pytest.raises(Forfeit, match=reason):
        choice_of(seat, decision)


def test_a_program_that_overruns_is_ended_and_started_afresh(tmp_path, decision):
    code = f"""
        input()
        if not os.path.exists({str(tmp_path / "hung")!r}):
            print(json.dumps({{"action": "end", "note": os.getpid()}}))
            while True: time.sleep(9)
        print(json.dumps({{"action": "end", "note": "again"}}))
    """
    with open_seat(program(tmp_path, code), time_limit=0.05) as seat:
        process = int(choice_of(seat, decision).note)
        with pytest.raises(Forfeit, match=r"took over 0\.05 s"):
            choice_of(seat, decision)
        with pytest.raises(ProcessLookupError):
            os.kill(process, 0)
        (tmp_path / "hung").touch()
        assert choice_of(seat, decision).note == "again"


def test_prints_go_to_the_log_and_a_crash_shows_the_last_of_them(tmp_path, decision, capfd):
    name = program(tmp_path, "input(); print('hello'); print(json.dumps({'action': 'end'})); input(); 1 / 0")
    with open_seat(name) as seat:
        assert choice_of(seat, decision).command == arena.Command("end")
        with pytest.raises(Forfeit) as raised:
            choice_of(seat, decision)
    assert "ZeroDivisionError" in raised.value.detail
    assert "hello" in log_path(name).read_text()
    assert capfd.readouterr() == ("", "")


def test_a_program_can_look_up_a_forecast_before_it_answers(tmp_path, decision):
    code = """
        input()
        print(json.dumps({"lookup": {"action": "blast", "picks": [[9, 9]]}}))
        refusal = json.loads(input())["error"]
        print(json.dumps({"lookup": {"action": "blast", "picks": [[3, 0]]}}))
        (forecast,) = json.loads(input())["forecasts"]
        print(json.dumps({"action": "blast", "picks": forecast["picks"], "note": f"{refusal}; {forecast['area']}"}))
    """
    with open_seat(program(tmp_path, code)) as seat:
        choice = choice_of(seat, decision)
    assert choice.command == arena.Command("blast", picks=[(3, 0)])
    assert choice.note == "(9, 9) is not an option; [[2, 0], [3, 0]]"


def test_a_decision_tells_of_the_seen_with_exact_odds_and_not_of_the_unseen(decision):
    message = sent(protocol.write_decision(decision, True))
    assert {one["id"]: one["square"] for one in message["creatures"]} == {"hero": [0, 0], "g": [3, 0], "h": None}
    attack, sweep, *_ = message["offers"]
    assert (attack["slot"]["options"], sweep["blocked"]) == (["g"], "needs two enemies")
    harm = {"kind": "harm", "target": "g", "hit": 2 / 3, "mean_damage": 7 / 3, "defeat": 4 / 9}
    assert attack["forecasts"][0]["effects"] == [pytest.approx(harm)]


def test_the_protocols_keys_are_kept_and_are_all_in_the_manual(decision):
    message = sent(protocol.write_decision(decision, True))
    offer = message["offers"][0]
    shapes = [
        " ".join(part) for part in (message, message["creatures"][0], offer, offer["slot"], offer["forecasts"][0])
    ]
    assert shapes == [
        "type protocol first seed parameters ruleset round round_limit win_chance events team actor reaction prompt "
        "map objectives teams creatures props offers default",
        "id name team square size hp max_hp visible down gauges tags conditions menace",
        "action variant label help cost purpose blocked span slot forecasts",
        "kind prompt least most repeats options",
        "picks effects risks area path delay notes",
    ]
    assert set(" ".join(shapes).split()) <= set(re.findall(r"`(\w+)`", manual.page("protocol.md")))


@pytest.mark.parametrize("effect", typing.get_args(Effect))
def test_every_kind_of_effect_is_sent_as_the_manual_says(effect):
    kind, keys = protocol._EFFECTS[effect]
    (row,) = re.findall(rf"^\| `{kind}` \|(.*)", manual.page("protocol.md"), re.MULTILINE)
    assert all(hasattr(effect, key) and f"`{key}`" in row for key in keys)


def test_queries_give_what_the_python_api_does(decision):
    def ask(query, **more):
        return sent(protocol.write_lookup(decision, {"query": query, **more}))

    view = decision.view
    assert ask("danger", square=[2, 0])["mean"] == decision.danger((2, 0)).mean > 0
    assert ask("path", square=[2, 0]) == {"type": "lookup", "error": None, "path": [[1, 0], [2, 0]], "distance": 2}
    assert ask("threat", target="g")["threat"] == view.threat("hero", "g") > 0
    assert (ask("cover", target="g")["cover"], ask("sees", origin=[0, 0], at=[5, 0])["sees"]) == (0, False)
    assert [3, 0] in ask("in_sight")["squares"]
    assert len(ask("commands")["commands"]) == len(decision.commands())
    assert ask("options")["options"][0]["score"] == arena.tactician_options(decision)[0].score
    assert ask("after_moving", square=[1, 0])["offers"][0]["action"] == "attack"


@pytest.mark.parametrize(
    ("asked", "error"),
    [
        ({"query": "dangr"}, "danger"),
        ({"query": ["danger"]}, "no query"),
        ({"query": "danger"}, "square is a square"),
        ({"query": "danger", "square": [99, 0]}, "99"),
        ({"query": "threat", "target": "x"}, "no creature 'x'"),
        ({"query": "cover", "target": "g", "at": [-1, 0]}, "not on the map"),
        ({"query": "after_moving", "square": [4, 0]}, "cannot move"),
    ],
)
def test_a_mistaken_query_is_answered_with_its_cause(decision, asked, error):
    assert error in protocol.write_lookup(decision, asked)["error"]
