"""Whole runs played by an AI, with a plain policy between fights. This is how the gauntlet's difficulty is measured."""

from random import Random
from statistics import fmean

from arena.ai.player import command_of
from arena.ai.registry import DEFAULT_AI, make_player
from arena.campaign import camp
from arena.campaign.fights import FOES, PARTY, after_fight, fight_seed, health_of, reserves, setup_of
from arena.campaign.run import Run
from arena.campaign.start import new_run
from arena.engine.dice.rolling import derive_seed
from arena.engine.turns.start import start
from arena.scenario.model.creature import roster

_REST_BELOW, _HERO_REST_BELOW = 0.7, 0.4
"""It rests when the party has less than the first share of its health, or any hero less than the second."""
_RESERVES = 0.4
"""A hero with no spells or supplies left counts as having lost this share of its health."""
_LAST_REST_BELOW = 0.85
"""Before the last arena nothing is worth saving for."""


def play_run(ruleset: str, seed: int, ai: str = DEFAULT_AI, scale: float | None = None) -> Run:
    run = new_run(ruleset, seed, DEFAULT_AI, scale=scale)
    while not run.over:
        run = choose(run) if run.choosing else fight(run, ai)
    return run


def fight(run: Run, ai: str) -> Run:
    players = {PARTY: make_player(ai), FOES: make_player(run.strength)}
    battle = start(setup_of(run), fight_seed(run))
    while not battle.over:
        battle.apply(command_of(players[battle.decision.team], battle.decision))
    return after_fight(run, battle, {})


def _needs_rest(run: Run) -> bool:
    health = [hp / most for hp, most in (health_of(run, hero) for hero in run.party)]
    spent = [fmean([1 - one.value / one.maximum for one in gauges] or [0]) for gauges in reserves(run).values()]
    fitness = fmean(health) - _RESERVES * fmean(spent)
    return min(health) < _HERO_REST_BELOW or fitness < (
        _LAST_REST_BELOW if run.number == len(run.arenas) else _REST_BELOW
    )


def choose(run: Run) -> Run:
    """Rest if badly hurt; else recruit; else train if everyone can; else take gear. Which piece is left to chance."""
    if _needs_rest(run):
        return camp.rest(run)
    if not camp.why_not(run, "recruit"):
        return camp.recruit(run, max(camp.candidates(run), key=lambda hero: roster()[hero.creature].might))
    ready = all(hero.experience >= camp.lesson_cost(hero) for hero in run.party)
    upgrades = camp.Upgrades(run, "training" if ready else "gear")
    random = Random(derive_seed(run.seed, f"policy {run.number}"))
    while upgrades.hero is not None:
        upgrades = upgrades.take(random.choice(upgrades.offered(upgrades.hero)).name)
    return upgrades.finished() if upgrades.served else camp.rest(run)
