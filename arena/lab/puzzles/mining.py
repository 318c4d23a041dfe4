"""Finds puzzles in self-play. `python -m arena.lab.puzzles.mining [RULESET...]` remakes the shipped ones."""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import get_args

import attrs

from arena.ai.player import command_of
from arena.ai.registry import make_player
from arena.engine.actions.forecast import Alter, Deny, Endanger, Forecast, Heal, Remove, Shift
from arena.engine.actions.slots import Command
from arena.engine.rules.registry import ruleset_names
from arena.engine.serial.codec import encode
from arena.engine.serial.snapshot import snapshot
from arena.engine.turns.playable import PlayableBattle
from arena.engine.turns.start import start
from arena.lab.puzzles.puzzle import SHIPPED, Level, Puzzle, answer_of, pack, shipped_puzzles
from arena.lab.review.rollouts import Comparison
from arena.scenario.generate.maps.layout import GENERATORS
from arena.scenario.generate.random_sides import roll_side
from arena.scenario.generate.skirmish import skirmish

FOR_EACH_RULESET = 9
_OF_ONE_THEME = 2
_LEAST_GAIN = 0.12
_STAGES = (2, 6, 24)
"""Play-outs. A plan goes on to the next stage only while its gain holds, and it must end two errors clear."""
_PATIENCE = 150
"""Fights, after which any theme will do."""
_LEVELS: tuple[Level, ...] = get_args(Level)


def _last_forecast(battle: PlayableBattle, commands: Sequence[Command]) -> Forecast:
    battle = battle.clone()
    for command in commands[:-1]:
        battle.apply(command)
    decision = battle.decision
    return decision.check(commands[-1]).forecast(decision.view.known, decision.actor, commands[-1].picks)


def _theme(battle: PlayableBattle, best: Sequence[Command], obvious: Sequence[Command]) -> str:
    """The kind of idea, told by what its forecast promises."""
    forecast, actor = _last_forecast(battle, best), battle.decision.actor
    kinds = {type(one) for one in forecast.effects if getattr(one, "target", None) != actor}
    altered = {one.what for one in forecast.effects if isinstance(one, Alter)}
    themes = {
        "a blast": "blast" in altered,
        "a long fall": any(isinstance(one, Remove) and "chasm" in one.label for one in forecast.effects),
        "fire": Endanger in kinds or "fire" in altered,
        "a push": Shift in kinds,
        "several at once": len(forecast.harms) > 1,
        "a lost turn": Deny in kinds or Remove in kinds,
        "a friend in need": Heal in kinds,
        "where to stand": best[-1] == obvious[-1] or best[-1] == battle.decision.default,
        "which target": (best[-1].action, best[-1].variant) == (obvious[-1].action, obvious[-1].variant),
    }
    return next((theme for theme, holds in themes.items() if holds), "another way")


def _holds_up(battle: PlayableBattle, best: Sequence[Command], obvious: Sequence[Command]) -> float:
    """The best plan's gain over the obvious one, or 0 if it is not far better than both that and doing nothing."""
    comparison = Comparison(battle.decision, obvious, best)
    if any(comparison.play(times).gain() < _LEAST_GAIN for times in _STAGES):
        return 0.0
    over_nothing = Comparison(battle.decision, [battle.decision.default], best).play(_STAGES[1]).gain()
    clear = comparison.gain() - 2 * comparison.noise() >= _LEAST_GAIN and over_nothing >= 0.7 * comparison.gain()
    return comparison.gain() if clear else 0.0


def _positions(ruleset: str, seed: int) -> Iterator[PlayableBattle]:
    """The heroes' turns in one small fight that `greedy` plays, while it is open and nothing is hidden from them."""
    random, greedy = Random(seed), make_player("greedy")
    might = random.uniform(9, 16)
    sides = roll_side(might, seed, heroes=True, most=3), roll_side(might, seed + 1, most=4)
    landscape = random.choice(list(GENERATORS))
    battle = start(skirmish(ruleset, *sides, seed=seed, landscape=landscape, ground_acts=True, small=True), seed)
    while not battle.over and battle.round < 8:
        decision = battle.decision
        fresh = not decision.reaction and not battle.turn.commands and decision.team == battle.teams[0]
        in_sight = battle.seen[decision.team].issuperset(battle.enemies(decision.actor))
        if fresh and in_sight and 0.15 < decision.view.win_chance() < 0.75:
            yield battle.clone()
        battle.apply(command_of(greedy, decision))


def mine(ruleset: str, wanted: int = FOR_EACH_RULESET, first_seed: int = 1) -> list[Puzzle]:
    """At most one from a fight, and few of one theme. The obvious blow is `greedy`'s, and the idea is `search`'s."""
    found, themes = list[Puzzle](), Counter[str]()
    for seed in count(first_seed):
        for battle in _positions(ruleset, 2 * seed):
            obvious = answer_of(make_player("greedy"), battle)
            if not _last_forecast(battle, obvious).harms:
                continue
            plain = answer_of(make_player("tactician"), battle)
            best = answer_of(make_player("search"), battle) if seed % 3 == 0 else plain
            theme = _theme(battle, best, obvious)
            crowded = themes[theme] >= _OF_ONE_THEME and seed < _PATIENCE
            if best != obvious and not crowded and (gain := _holds_up(battle, best, obvious)):
                hardness = (best[0].action == "move") + (best[-1] != plain[-1]) + (gain < 1.5 * _LEAST_GAIN)
                themes[theme] += 1
                found.append(Puzzle("", theme, _LEVELS[min(2, hardness)], pack(best), pack(obvious), snapshot(battle)))
                break
        if len(found) == wanted:
            break
    found.sort(key=lambda puzzle: _LEVELS.index(puzzle.level))
    return [attrs.evolve(puzzle, name=f"{ruleset}-{number}") for number, puzzle in enumerate(found, 1)]


if __name__ == "__main__":
    remade = sys.argv[1:] or ruleset_names()
    puzzles = [puzzle for ruleset in remade for puzzle in mine(ruleset)]
    puzzles += [puzzle for puzzle in shipped_puzzles() if puzzle.ruleset not in remade]
    puzzles.sort(key=lambda puzzle: (_LEVELS.index(puzzle.level), puzzle.name[-1], puzzle.name))
    SHIPPED.write_text("".join(json.dumps(encode(one), separators=(",", ":")) + "\n" for one in puzzles), "utf-8")
