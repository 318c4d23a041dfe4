"""One seed gives one fight on every Python and machine, so what decides a fight uses only exactly rounded sums."""

import ast
import builtins
import subprocess
import sys
from pathlib import Path

import pytest

import arena
from arena.ai.player import choice_of
from arena.engine.rules.registry import ruleset_names
from arena.scenario.loading import load_scenario
from arena.testing.conformance import random_play

SOURCE = Path(arena.__file__).parent
DECIDING = ("engine", "kit", "rulesets", "scenario", "ai", "campaign")
INEXACT = {
    *("exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "pow", "power", "cbrt", "hypot", "dist", "erf"),
    *("sin", "cos", "tan", "tanh", "atan", "atan2", "arctan2", "sumprod", "dot", "matmul", "linalg", "convolve"),
    *("gauss", "normalvariate", "expovariate", "argsort", "argpartition", "default_rng"),
}
"""Functions of math, numpy and random whose last digits, or order of ties, depend on the version or the machine."""


def inexact(node):
    match node:
        case ast.ImportFrom(module="math" | "numpy", names=names):
            return any(alias.name in INEXACT for alias in names)
        case ast.Attribute(value=ast.Name(id="math" | "np" | "random" | "rng"), attr=name):
            return name in INEXACT
        case ast.BinOp(op=ast.Pow(), left=base):
            return not (isinstance(base, ast.Constant) and isinstance(base.value, int))
    return isinstance(node, ast.MatMult)


def test_nothing_that_decides_a_fight_leaves_its_rounding_to_the_machine():
    files = [path for package in DECIDING for path in (SOURCE / package).rglob("*.py") if "importers" not in path.parts]
    found = [(path, node) for path in files for node in ast.walk(ast.parse(path.read_text("utf-8"))) if inexact(node)]
    assert len(files) > 100
    assert [f"{path}: {ast.unparse(node)}" for path, node in found] == []


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_floats_are_summed_only_by_fsum(ruleset):
    """In a new process, where no cache can stand in for a sum."""
    done = subprocess.run(
        [sys.executable, "-m", "tests.test_determinism", ruleset],
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[1],
    )
    assert (done.stdout, done.stderr) == ("", "")


def print_sums_of_floats(ruleset):
    """The built-in `sum` rounds them otherwise from Python 3.12. The tactician's reasons weigh every kind of offer."""
    plain_sum, places = sum, set()

    def watched_sum(*arguments, **keywords):
        total, caller = plain_sum(*arguments, **keywords), sys._getframe(1)
        if isinstance(total, float) and caller.f_code.co_filename.startswith(str(SOURCE)):
            places.add(f"{caller.f_code.co_filename}:{caller.f_lineno}: use math.fsum")
        return total

    builtins.sum = watched_sum
    for scenario in map(load_scenario, ("ritual", "ambush", "wyrm")):
        for battle, _ in random_play(scenario.setup(ruleset), 1, 40) if ruleset in scenario.rulesets else ():
            choice_of(arena.make_player("tactician"), battle.decision)
            choice_of(arena.make_player("greedy"), battle.decision)
    arena.load("duel", ruleset).play_out("search:20")
    sys.stdout.writelines(f"{place}\n" for place in sorted(places))


if __name__ == "__main__":
    print_sums_of_floats(sys.argv[1])
