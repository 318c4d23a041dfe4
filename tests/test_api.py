"""The public names. Users' programs rely on each, so this list may only grow."""

import importlib
import inspect
import pkgutil
import re
import subprocess
import sys

import attrs
import pytest

import arena
import arena.kit
from tests.lab import manual
from tests.standin import STANDIN

LOADING = "sets=(), options=None, bestiaries=()"
FUNCTIONS = [
    f"load(scenario, ruleset=None, *, seed=1, {LOADING})",
    f"simulate(scenario, ruleset=None, *, ais=None, fights=200, seed=1, jobs=1, {LOADING}, luck=True)",
    "tournament(ais, scenario='mirror', ruleset=None, *, fights=None, sprt=False, elo=20.0, seed=1, jobs=1, "
    f"{LOADING}, luck=True)",
    "tactician_options(decision)",
    "gym_env(scenario='mirror', ruleset=None, *, team=None, opponent='greedy', reward=win_or_lose, render_mode=None, "
    f"{LOADING})",
    "imagine(view, seed)",
    "position(drawing, ruleset, *, first='hero', hp=None, seed=0, options=None, objectives=None, conditions=None, "
    "spent=None, props=(), **creatures)",
    "load_position(path)",
    "make_player(name)",
    "review(save, team=None)",
    "distance(a, b)",
    f"env(scenario='mirror', ruleset=None, *, reward=win_or_lose, map_seed=1, render_mode=None, {LOADING})",
]
MEMBERS = {
    "Game": "teams round over winner won win_chance key decision apply news clone view square hp distance "
    "ask play_turn play_out",
    "Player": "choose",
    "PolicyPlayer": "choose",
    "View": "team round ruleset map objectives teams round_limit in_sight props creatures allies enemies creature "
    "conditions gauges tags menace path walking_distance cover sees threat win_chance",
    "Creature": "id name team square size hp max_hp visible down",
    "Decision": "actor team view reaction prompt offers offer commands events default reach "
    "after_moving danger seed random",
    "Offer": "action variant label help group cost purpose blocked slot forecast command",
    "Slot": "kind prompt options least most repeats",
    "Forecast": "harms effects area path risks delay notes",
    "Command": "action variant picks",
    "Choice": "command options note",
    "Weighed": "label score parts square",
    "ArenaError": "",
    "IllegalCommand": "",
}
KIT = """
    Action Aimed Allies Attacked Avert Battle Between Build Burst Check Component Condition Cover Deny Dice Did Edge
    Fate Forecast Formula Gauge Harm Hasten Heal Improvement Menace Modifier Movement Names Odds Option Overlay Picks
    Purpose PushBoulder Reach Reaction Remove Risk Ruleset Shift Slip Slot SlotKind Spend Square Step Tag Tried Walk
    afflict announce areas chance check_conformance condition cure d edge_of heal lay_down odds_of raise_up resolve
    retire ring shove successes summon wound
"""


def section(title):
    return re.search(rf"^## {title}\n(.*?)(?=^## |\Z)", manual.page("api.md"), re.DOTALL | re.MULTILINE)[1]


def spelled(name):
    signature = inspect.signature(getattr(arena, name))
    bare = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
    return name + re.sub(r"<function (\w+) .*?>", r"\1", str(inspect.Signature(bare)))


def test_these_are_the_public_names():
    assert arena.__all__ == sorted([*MEMBERS, *(function.partition("(")[0] for function in FUNCTIONS)])
    assert set(arena.__all__) <= set(dir(arena))
    assert not hasattr(arena, "Battle")


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_function_is_called_as_the_manual_says(function):
    assert spelled(function.partition("(")[0]) == function
    assert f"`{function}`" in section("Functions")


@pytest.mark.parametrize("name", MEMBERS)
def test_a_class_has_the_members_that_the_manual_lists(name):
    listed = [re.findall(r"`(\w+)", row.split("|")[1]) for row in section(f"`{name}`").splitlines() if row[:1] == "|"]
    assert [member for row in listed for member in row] == MEMBERS[name].split()
    holder = arena.position("@g", STANDIN, hero={}, g={}).decision if name == "Decision" else getattr(arena, name)
    assert [member for member in MEMBERS[name].split() if not hasattr(holder, member)] == []


@pytest.mark.parametrize("name", ["Command", "Choice", "Weighed"])
def test_what_a_bot_makes_takes_its_arguments_in_the_same_order(name):
    assert [field.name for field in attrs.fields(getattr(arena, name))][: len(MEMBERS[name].split())] == MEMBERS[
        name
    ].split()


def test_the_kit_has_these_names_and_the_manual_lists_them():
    assert sorted(arena.kit.__all__) == KIT.split()
    assert sorted(re.findall(r"`(\w+)`", section("Writing a ruleset"))) == KIT.split()


@pytest.mark.parametrize("module", [one.name for one in pkgutil.iter_modules(arena.kit.__path__)])
def test_the_manual_lists_the_names_of_each_module_of_the_kit(module):
    row = re.search(rf"^\| `{module}` \|.*\|(.*)\|$", manual.page("kit.md"), re.MULTILINE)
    assert sorted(re.findall(r"`(\w+)`", row[1])) == sorted(importlib.import_module(f"arena.kit.{module}").__all__)


def test_the_kit_is_enough_for_a_whole_ruleset():
    source = inspect.getsource(sys.modules[type(STANDIN).__module__])
    assert re.findall(r"^(?:from|import) (arena\S*)", source, re.MULTILINE) == ["arena.kit"]


def test_importing_the_package_loads_nothing_else():
    code = "import sys, arena; print([name for name in sys.modules if name.startswith(('arena.', 'numpy', 'attr'))])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_every_class_and_function_of_the_kit_has_a_docstring():
    things = {name: getattr(arena.kit, name) for name in arena.kit.__all__}
    described = {name: thing for name, thing in things.items() if inspect.isclass(thing) or inspect.isfunction(thing)}
    assert [name for name, thing in described.items() if not thing.__doc__] == []
