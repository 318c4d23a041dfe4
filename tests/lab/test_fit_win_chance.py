import tomllib
from math import exp
from random import Random

import pytest

from arena.engine.evaluation.features import Way, ways_to_win
from arena.engine.evaluation.win_chance import shipped_weights
from arena.engine.rules.registry import ruleset_names
from arena.engine.turns.start import start
from arena.lab.fit_win_chance import Position, fit, main
from arena.lab.random_fights import varied_fight


def test_the_fit_finds_the_weights_that_the_results_came_from():
    random, positions = Random(1), []
    for _ in range(3000):
        ours, theirs, exit_ = (random.uniform(-1, 1) for _ in range(3))
        ways = [Way("red", {"fight": ours}), Way("blue", {"fight": theirs}), Way("red", {"fight.other": exit_})]
        red = exp(2 * ours) + exp(-exit_)
        positions.append(Position(ways, "red", random.random() < red / (red + exp(2 * theirs)), 1.0))
    assert fit(positions) == pytest.approx({"fight": 2, "fight.other": -1}, abs=0.25)


def test_the_command_writes_a_whole_file_of_weights(tmp_path):
    main(fights=3, seed=1, jobs=1, out=tmp_path / "weights.toml")
    tables = tomllib.loads((tmp_path / "weights.toml").read_text())
    written = {f"{goal}.{name}": weight for goal, table in tables.items() for name, weight in table.items()}
    assert written.keys() == shipped_weights().keys()
    assert written != shipped_weights()


def test_the_generated_fights_use_every_weight():
    names = ruleset_names()
    battles = [start(varied_fight(names[seed % len(names)], seed), seed) for seed in range(20, 60)]
    used = {name for battle in battles for way in ways_to_win(battle, "red") for name in way.features}
    assert used == shipped_weights().keys()
