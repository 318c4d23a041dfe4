"""Scenario files for tests to start from."""

import pytest

from arena.engine import schema
from arena.engine.errors import ArenaError
from arena.scenario.loading import load_scenario

MAP = """\
##########
#....~~..#
#..=.~~..#
#........#
##########
"""
FORD = f"""\
format = 1
name = "The café ford"
map = '''
{MAP}'''

[[teams]]
name = "heroes"
control = "player"

[[teams]]
name = "raiders"
control = "greedy"

[[units]]
id = "ada"
creature = "knight"
team = "heroes"
at = [1, 1]

[units.dragoncry]
hp = 35
armour = 3
weapons = [{{ name = "sword", to_hit = -3, damage = "2d6+3" }}, {{ name = "knife", to_hit = 0, damage = "1d6" }}]

[[units]]
id = "g1"
creature = "goblin"
team = "raiders"
at = [8, 2]
"""
FORD_2 = FORD.replace("format = 1", "format = 2")


def edited(*swaps, text=FORD):
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new)
    return text


def with_top(lines, text=FORD):
    return edited(("format = 1\n", f"format = 1\n{lines}\n"), text=text)


def with_objectives(objectives, text=FORD):
    return edited(('control = "player"', f'control = "player"\nobjectives = [{objectives}]'), text=text)


def unit(who, creature, at, team="raiders", more=""):
    return f'\n[[units]]\nid = "{who}"\ncreature = "{creature}"\nteam = "{team}"\nat = {list(at)}\n{more}\n'


def trigger(when, effects='say = "Now."'):
    return f"\n[[triggers]]\nwhen = {{ {when} }}\n{effects}\n"


def save(folder, text=FORD, name="ford"):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}.toml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def load(folder, text=FORD, **flags):
    return load_scenario(str(save(folder, text)), **flags)


def refusal(folder, text, ruleset=None, **flags):
    with pytest.raises(ArenaError) as caught:
        load(folder, text, **flags).setup(ruleset)
    return str(caught.value)


def recruits(setup):
    return {recruit.id: recruit for recruit in setup.recruits}


def fight_of(setup):
    """All that a fight starts from, in a form that compares by value."""
    units = [(r.id, r.name, r.label, r.team, r.square, r.arrives, schema.write(r.sheet)) for r in setup.recruits]
    return setup.terms, setup.rows, units
