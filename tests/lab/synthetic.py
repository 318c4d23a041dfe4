"""Made-up results of a known strength. `python -m tests.lab.synthetic` measures the sequential test's error rates."""

from collections import Counter
from random import Random

from arena.lab.elo import Sprt, expected_score


def pair(rng, elo, draws=0.02, decided=0.3):
    """The halves that an AI of that strength scores. In a share of pairs the seed alone decides both fights."""
    if rng.random() < decided:
        return 2
    mean = (expected_score(elo) - decided / 2) / (1 - decided)
    return sum(rng.choices((0, 1, 2), (1 - mean - draws / 2, draws, mean - draws / 2), k=2))


def trial(rng, sprt, elo):
    """The verdict, and how many fights it took."""
    pairs = Counter()
    while (stronger := sprt.stronger(pairs)) is None:
        pairs[pair(rng, elo) / 4] += 1
    return stronger, 2 * pairs.total()


if __name__ == "__main__":
    trials = 5000
    for truth in (0, 20):
        rng = Random(truth)
        verdicts, fights = zip(*(trial(rng, Sprt(), truth) for _ in range(trials)), strict=True)
        print(f"{truth:+} Elo: stronger in {sum(verdicts) / trials:.1%}, in a mean of {sum(fights) // trials} fights")
