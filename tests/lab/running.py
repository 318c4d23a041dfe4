"""Commands of the lab, run as a user would."""

import json
import shlex
import sys
from textwrap import dedent

from arena.cli import main

QUICK = ("--ruleset", "stride", "--ai", "red=greedy", "--ai", "blue=greedy")


def document(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def report(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    return capsys.readouterr().out


def refusal(capsys, *arguments):
    assert main(list(map(str, arguments))) == 2
    printed = capsys.readouterr()
    assert not printed.out
    return printed.err


def python_bot(folder, body, top=""):
    """The name of a bot whose `choose` has this body."""
    folder.mkdir(exist_ok=True)
    lines = "".join(f"        {line}\n" for line in dedent(body).strip().splitlines())
    (folder / "bot.py").write_text(f"import arena\n{top}\nclass Bot:\n    def choose(self, view, decision):\n{lines}")
    return f"{folder / 'bot.py'}:Bot"


def program(folder, code):
    (folder / "program.py").write_text(f"import json, os, sys, time\n{dedent(code)}")
    return f"exec:{shlex.join([sys.executable, '-S', str(folder / 'program.py')])}"


def duel_file(folder, first="red", second="blue", name="Ada", control="greedy"):
    path = folder / "yard.toml"
    path.write_text(
        f"""
        format = 1
        name = {json.dumps(name)}
        map = "......"
        teams = [{{name = {json.dumps(first)}, control = {json.dumps(control)}}},
                 {{name = {json.dumps(second)}, control = "greedy"}}]
        units = [{{id = "a", name = {json.dumps(name)}, creature = "knight", team = {json.dumps(first)}, at = [0, 0]}},
                 {{id = "b", creature = "goblin", team = {json.dumps(second)}, at = [5, 0]}}]
        """
    )
    return path
