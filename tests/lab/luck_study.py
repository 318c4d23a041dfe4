"""`python -m tests.lab.luck_study`: whether the score without luck can be trusted, for good, bad and odd players.

Real fights show whether luck averages zero. Runs drawn from those fights, whose true score is then known, show how
often intervals cover it and how often the sequential test errs.
"""

from random import Random

import numpy as np

from arena.lab.adjusted_score import AdjustedScore
from arena.lab.elo import Sprt, expected_score
from arena.lab.executors import Executor
from arena.lab.experiment import run_experiment
from arena.lab.game import load_match_setup
from arena.lab.tournament import Tournament

FIGHT, PAIRS, RUNS, ELO = "knight, archer v knight, archer in small open", 120, 500, 60
CONTESTS = {
    "good": ("tactician", "greedy"),
    "bad": ("random", "greedy"),
    "odd": ("tactician:caution=5,kill=0,focus=0", "greedy"),
    "nearly the same": ("tactician:caution=0.2", "tactician"),
}


def played(ais):
    """The score and the luck of each pair."""
    games, pairs = Tournament(ais, [load_match_setup(FIGHT, "srd5", (), None, ())], 2 * PAIRS, 1, luck=True), []
    run_experiment(games, Executor(), watch=lambda record: record.number % 2 or pairs.append(games.results[0, 1].last))
    return np.array(pairs)


def population(pairs, truth=None):
    """A way to draw pairs, with wins and losses made commoner or rarer to give that score, and no luck on average."""
    scores, weights = pairs[:, 0], np.ones(len(pairs))
    if truth is not None:
        weights[scores > truth] = (truth - scores[scores <= truth]).sum() / (scores[scores > truth] - truth).sum()
    centred = (pairs - (0, np.average(pairs[:, 1], weights=weights))).tolist()
    rng, cumulative = Random(1), np.cumsum(weights).tolist()
    return lambda: rng.choices(centred, cum_weights=cumulative)[0]


def estimate(draw, count):
    score = AdjustedScore()
    for _ in range(count):
        score.add(*draw())
    return score.estimate()


def verdict(draw, sprt):
    score = AdjustedScore()
    while (stronger := sprt.stronger(score.counts)) is None:
        score.add(*draw())
    return stronger, 2 * score.plain.count


if __name__ == "__main__":
    for name, ais in CONTESTS.items():
        pairs = played(ais)
        (truth, luck), margin = pairs.mean(0), 1.96 * pairs[:, 1].std() / PAIRS**0.5
        print(f"{name}: score {truth:.3f}, mean luck {luck:+.3f} ± {margin:.3f}")
        for count in (10, 100):
            draw = population(pairs)
            runs = [estimate(draw, count) for _ in range(RUNS)]
            covered, bias = np.mean([(one.low <= truth <= one.high, one.value - truth) for one in runs], 0)
            print(f"  {2 * count} fights: {covered:.1%} covered, bias {bias:+.4f}")
        for elo in (0, ELO) if pairs[:, 0].max() > expected_score(ELO) else ():
            draw = population(pairs, expected_score(elo))
            stronger, fights = np.mean([verdict(draw, Sprt(ELO)) for _ in range(RUNS)], 0)
            print(f"  {elo:+} Elo: stronger in {stronger:.1%}, in a mean of {fights:.0f} fights")
