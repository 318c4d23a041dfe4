"""Whole runs played by an AI, without a screen."""

import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from os import cpu_count
from typing import Any

import attrs

from arena.ai.bots.forfeit import TIME_LIMIT, Forfeit
from arena.ai.bots.seats import Seat, open_seat
from arena.ai.player import command_of
from arena.ai.registry import DEFAULT_AI, make_player
from arena.campaign.choices import take, travel
from arena.campaign.fights import fight_seed, party_team, setup_of, title_of
from arena.campaign.policy import best_option, best_way, random_option
from arena.campaign.results import after_fight
from arena.campaign.run import Option, Run
from arena.campaign.start import new_run
from arena.engine.turns.start import start


@attrs.frozen
class Autoplay:
    """Who plays runs, and under what terms. The enemy is always the default AI."""

    ruleset: str
    ai: str = DEFAULT_AI
    level: int = 1
    random_rewards: bool = False
    scale: float = 1.0
    time_limit: float = TIME_LIMIT

    def play(self, seed: int) -> Run:
        run = new_run(self.ruleset, seed, DEFAULT_AI, level=self.level, scale=self.scale)
        with open_seat(self.ai, time_limit=self.time_limit) as seat:
            while not run.over:
                run = (
                    fight(run, seat)
                    if run.encounter
                    else step(run, random_option if self.random_rewards else best_option)
                )
        return run

    def play_all(self, seeds: Sequence[int], jobs: int = 1) -> Iterator[Run]:
        """In order. The ruleset, the level and the AI are checked first."""
        new_run(self.ruleset, seeds[0], DEFAULT_AI, level=self.level)
        open_seat(self.ai, time_limit=self.time_limit).close()
        if (jobs := min(jobs, len(seeds), cpu_count() or 1)) == 1:
            yield from map(self.play, seeds)
            return
        pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
        try:
            yield from pool.map(self.play, seeds)
        finally:
            pool.shutdown(cancel_futures=True)


def step(run: Run, choose: Callable[[Run], Option] = best_option) -> Run:
    """One decision between fights."""
    return take(run, choose(run)) if run.choices else travel(run, best_way(run))


def fight(run: Run, seat: Seat) -> Run:
    """The heroes stand where they are put. A bot that forfeits loses the fight, and so the run."""
    battle = start(setup_of(run), fight_seed(run))
    own, history = party_team(battle.terms), [battle.news]
    players = {team.name: seat if team.name == own else make_player(team.control) for team in battle.terms.teams}
    seat.new_fight(f"run {run.seed}, fight {run.number}")
    while not battle.over:
        decision = battle.decision
        try:
            history.append(battle.apply(command_of(players[decision.team], decision)))
        except Forfeit as forfeit:
            history.append(battle.concede(own, forfeit.words(own)))
    return after_fight(run, battle, history, {})


def summary_of(run: Run) -> dict[str, Any]:
    """A finished run, as JSON."""
    fights = [
        {
            "kind": stop.kind,
            "goal": stop.encounter.goal,
            "boss": title_of(stop.encounter) if stop.kind == "boss" else None,
            "won": visit.verdict == "victory",
            "verdict": visit.verdict,
            "act": stop.act + 1,
            "rounds": visit.rounds,
            "bonus": visit.bonus if stop.encounter.bonus else None,
            "fell": list(visit.fell),
        }
        for stop, visit in run.fights
        if stop.encounter
    ]
    return {
        "seed": run.seed,
        "won": run.ending == "victory",
        "fights": fights,
        "picks": [pick for visit in run.visits for pick in visit.picks],
        "party": [hero.creature for hero in run.heroes],
        "ending": run.last_rounds[-1],
    }
