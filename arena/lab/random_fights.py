"""Fights of every kind, each made from a seed: sides from the roster, a generated map, and perhaps an objective."""

from random import Random

import attrs

from arena.engine.dice.rolling import derive_seed
from arena.engine.map.squares import Square, distance
from arena.engine.map.terrain import EXIT, FLOOR
from arena.engine.state.setup import Recruit, Setup
from arena.engine.state.terms import Goal, Objective
from arena.scenario.generate.random_sides import roll_side
from arena.scenario.generate.skirmish import skirmish

_ROUND_LIMIT = 40


def even_fight(ruleset: str, seed: int) -> Setup:
    """The same side of heroes or monsters twice over, so that only the play and the dice decide."""
    random = Random(derive_seed(seed, "even fight"))
    side = roll_side(random.uniform(8, 20), seed, heroes=random.random() < 0.5, most=6)
    return skirmish(ruleset, side, side, seed=seed)


def varied_fight(ruleset: str, seed: int) -> Setup:
    """A third are even fights. The others have two different sides, most of them with an objective or latecomers."""
    random = Random(derive_seed(seed, "varied fight"))
    if random.random() < 1 / 3:
        return _limited(even_fight(ruleset, seed))
    might, goal = random.uniform(6, 20), random.choice([None, *Goal])
    odds = random.uniform(0.8, 1.25) * (1.5 if goal in (Goal.SURVIVE, Goal.DEFEAT) else 1)
    left = roll_side(might, seed, heroes=random.random() < 0.7, most=6)
    setup = skirmish(ruleset, left, roll_side(might * odds, derive_seed(seed, "foes"), most=7), seed=seed)
    if goal is not None:
        setup = _with_objective(setup, goal, random)
    if random.random() < 0.2 and sum(one.team == "blue" for one in setup.recruits) > 3:
        late = [attrs.evolve(one, arrives=random.randint(2, 4)) for one in setup.recruits[-2:]]
        setup = attrs.evolve(setup, recruits=(*setup.recruits[:-2], *late))
    return _limited(setup)


def _limited(setup: Setup) -> Setup:
    return attrs.evolve(setup, terms=attrs.evolve(setup.terms, round_limit=_ROUND_LIMIT))


def _with_objective(setup: Setup, goal: Goal, random: Random) -> Setup:
    red, blue = setup.terms.teams
    ours, theirs = ([one for one in setup.recruits if one.team == team.name] for team in (red, blue))
    rows = setup.rows
    match goal:
        case Goal.DEFEAT:
            objective = Objective(goal, (theirs[0].id,))
        case Goal.PROTECT:
            objective = Objective(goal, (ours[-1].id,))
        case Goal.SURVIVE:
            objective = Objective(goal, rounds=random.randint(4, 9))
        case Goal.HOLD:
            ground = _floor_near(rows, random.choice([ours[0].square, (len(rows[0]) // 2, len(rows) // 2)]))
            objective = Objective(goal, rounds=random.randint(3, 6), squares=tuple(ground[: random.randint(2, 9)]))
        case Goal.ESCAPE:
            rows = _with_exit(rows, random.choice([theirs[-1], theirs[-1], ours[0]]), ours[0], random)
            named = (ours[-1].id,) if random.random() < 0.5 else ()
            objective = Objective(goal, named, count=(len(ours) + 1) // 2)
    teams = attrs.evolve(red, objectives=(objective,)), blue
    return attrs.evolve(setup, rows=rows, terms=attrs.evolve(setup.terms, teams=teams))


def _floor_near(rows: tuple[str, ...], centre: Square) -> list[Square]:
    floor = [(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph == FLOOR.glyph]
    return sorted(floor, key=lambda square: distance(square, centre))


def _with_exit(rows: tuple[str, ...], near: Recruit, runner: Recruit, random: Random) -> tuple[str, ...]:
    far = [square for square in _floor_near(rows, near.square) if distance(square, runner.square) > 8]
    x, y = random.choice(far[:60])
    return (*rows[:y], rows[y][:x] + EXIT.glyph + rows[y][x + 1 :], *rows[y + 1 :])
