"""Results as JSON. Programs rely on these keys: add to them, but never rename one."""

from hashlib import sha256
from math import fsum

from arena.ai.parameters import with_parameters
from arena.engine.serial.snapshot import Json
from arena.lab import elo
from arena.lab.comparison import Comparison
from arena.lab.experiment import ExperimentResult
from arena.lab.intervals import Estimate, score_of, share, share_difference
from arena.lab.match_setup import MatchSetup
from arena.lab.simulation import CreatureTally, SideTally, Simulation
from arena.lab.tournament import PairResults, Tournament
from arena.lab.tuning import Tuning

_FORFEIT_KEYS = ("fight", "seed", "team", "ai", "reason", "detail")


def _estimate(estimate: Estimate | None) -> Json | None:
    return None if estimate is None else {"value": estimate.value, "low": estimate.low, "high": estimate.high}


def _common_keys(result: ExperimentResult) -> Json:
    return {
        "turns": result.turns,
        "seconds": result.seconds,
        "digest": result.digest,
        "interrupted": result.interrupted,
        "forfeits": [{key: getattr(forfeit, key) for key in _FORFEIT_KEYS} for forfeit in result.forfeits],
    }


def _side(side: SideTally, fights: int, luck: bool) -> Json:
    return {
        "ai": side.ai,
        "win_rate": _estimate(share(side.wins, fights)),
        "score": _estimate(score_of(side.score.plain)),
        "adjusted_score": _estimate(side.score.estimate() if luck else None),
        "anyone_down": _estimate(share(side.anyone_down, fights)),
        "anyone_dead": _estimate(share(side.anyone_dead, fights)),
        "wipe": _estimate(share(side.wiped, fights)),
        "health_left": side.health.value,
        "resources_left": side.resources,
    }


def _creature(creature: CreatureTally) -> Json:
    stats, entered = creature.stats, creature.entered
    return {
        "id": creature.id,
        "name": creature.name,
        "team": creature.team,
        "entered": entered,
        "survival": creature.unbeaten / entered,
        "damage_dealt": stats.dealt / entered,
        "damage_taken": stats.taken / entered,
        "hit_rate": stats.hits / stats.attacks if stats.attacks else None,
        "actions": creature.actions,
    }


def _names(match_setup: MatchSetup) -> Json:
    return {"scenario": match_setup.scenario.name, "ruleset": match_setup.ruleset}


def _summary(simulation: Simulation) -> Json:
    stats, fights = simulation.stats, simulation.fights
    return {
        **_names(simulation.match_setup),
        "battles": fights,
        "wins": {team: side.wins for team, side in simulation.sides.items()},
        "draws": simulation.draws,
        "rounds": {
            "mean": simulation.rounds.value,
            "counts": {str(rounds): count for rounds, count in sorted(simulation.lengths.items())},
        },
        "hit_rate": stats.hits / stats.attacks if stats.attacks else None,
        "steps_per_turn": stats.steps / max(1, stats.turns),
        "sides": {team: _side(side, fights, simulation.luck) for team, side in simulation.sides.items()},
        "creatures": [_creature(creature) for creature in simulation.creatures],
        "unsupported": simulation.match_setup.unsupported(),
    }


def simulation_document(simulation: Simulation, result: ExperimentResult) -> Json:
    lost = {team: side.lost for team, side in simulation.sides.items()}
    return {**_summary(simulation), "seed": simulation.seed, "lost": lost, **_common_keys(result)}


def comparison_document(comparison: Comparison, result: ExperimentResult) -> Json:
    first, labels = comparison.variants[0], comparison.labels
    return {
        "seed": first.seed,
        "battles": first.fights,
        "variants": [{"label": label, **_summary(one)} for label, one in zip(labels, comparison.variants, strict=True)],
        "differences": [
            {
                "label": label,
                "against": labels[0],
                "win_rate": _estimate(share_difference(difference.wins)),
                "adjusted_score": _estimate(difference.score.estimate() if first.luck else None),
                "rounds": _estimate(difference.rounds.estimate()),
                "health_left": _estimate(difference.health.estimate()),
            }
            for label, difference in zip(labels[1:], comparison.differences, strict=True)
        ],
        **_common_keys(result),
    }


def _results(results: PairResults, luck: bool) -> Json:
    counts = {"wins": results.wins, "draws": results.draws, "losses": results.losses}
    return {
        **counts,
        "pairs": results.pairs,
        "score": _estimate(elo.score(results.pairs)),
        "adjusted_score": _estimate(results.adjusted.estimate() if luck else None),
    }


def _pairing(tournament: Tournament, pairing: tuple[int, int]) -> Json:
    return {
        "ai": tournament.names[pairing[0]],
        "against": tournament.names[pairing[1]],
        **_results(tournament.results[pairing], tournament.luck),
        "settings": [
            {**_names(one), **_results(tournament.by_setup[pairing, one], tournament.luck)}
            for one in tournament.match_setups
        ],
    }


def tournament_document(tournament: Tournament, result: ExperimentResult) -> Json:
    sprt, standings = tournament.sprt, zip(tournament.names, tournament.ratings(), tournament.lost, strict=True)
    return {
        "seed": tournament.seed,
        "battles": result.fights,
        "ais": [{"name": name, "elo": _estimate(rating), "lost": lost} for name, rating, lost in standings],
        "pairings": [_pairing(tournament, pairing) for pairing in tournament.pairings],
        "sprt": sprt
        and {
            "elo": sprt.elo,
            "llr": sprt.ratio(tournament.results[0, 1].adjusted.counts),
            "bound": sprt.bound,
            "verdict": {True: "stronger", False: "not stronger", None: "undecided"}[tournament.stronger],
        },
        **_common_keys(result),
    }


def tuning_document(tuning: Tuning) -> Json:
    scores = [results.adjusted.estimate() for results in tuning.check.results.values()] if tuning.check else []
    parts = [_common_keys(result) for result in tuning.results]
    return {
        "best": tuning.best,
        "ai": with_parameters(tuning.ai, tuning.best),
        "against": tuning.against,
        "score": _estimate(scores[0] if scores else None),
        "untuned_score": _estimate(scores[1] if scores else None),
        "gain": _estimate(tuning.gain.estimate() if scores else None),
        "generations": [{"centre": centre, "score": score} for centre, score in tuning.history],
        "seed": tuning.seed,
        "battles": sum(result.fights for result in tuning.results),
        "turns": sum(result.turns for result in tuning.results),
        "seconds": fsum(result.seconds for result in tuning.results),
        "digest": sha256("".join(result.digest for result in tuning.results).encode()).hexdigest()[:32],
        "interrupted": tuning.check is None,
        "forfeits": [forfeit for part in parts for forfeit in part["forfeits"]],
    }
