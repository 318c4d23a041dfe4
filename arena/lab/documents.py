"""Results as JSON. Programs rely on these keys: add to them, but never rename one."""

from arena.engine.serial.snapshot import Json
from arena.lab import elo
from arena.lab.comparison import Comparison
from arena.lab.intervals import Estimate, share, share_difference
from arena.lab.series import Series
from arena.lab.simulation import CreatureTally, SideTally, Simulation
from arena.lab.tournament import Results, Tournament


def _estimate(estimate: Estimate | None) -> Json | None:
    return None if estimate is None else {"value": estimate.value, "low": estimate.low, "high": estimate.high}


def _series(series: Series) -> Json:
    return {
        "turns": series.turns,
        "seconds": series.seconds,
        "digest": series.digest,
        "interrupted": series.interrupted,
        "forfeits": [
            {
                "fight": lapse.fight,
                "seed": lapse.seed,
                "team": lapse.forfeit.team,
                "ai": lapse.forfeit.ai,
                "reason": lapse.forfeit.reason,
                "detail": lapse.forfeit.detail,
            }
            for lapse in series.lapses
        ],
    }


def _side(side: SideTally, fights: int) -> Json:
    return {
        "ai": side.ai,
        "win_rate": _estimate(share(side.wins, fights)),
        "anyone_down": _estimate(share(side.anyone_down, fights)),
        "anyone_dead": _estimate(share(side.anyone_dead, fights)),
        "wipe": _estimate(share(side.wiped, fights)),
        "health_left": side.health.value,
        "resources_left": side.resources,
    }


def _creature(creature: CreatureTally) -> Json:
    deeds, entered = creature.deeds, creature.entered
    return {
        "id": creature.id,
        "name": creature.name,
        "team": creature.team,
        "entered": entered,
        "survival": creature.unbeaten / entered,
        "damage_dealt": deeds.dealt / entered,
        "damage_taken": deeds.taken / entered,
        "hit_rate": deeds.hits / deeds.attacks if deeds.attacks else None,
        "actions": creature.actions,
    }


def _summary(simulation: Simulation) -> Json:
    deeds, fights = simulation.deeds, simulation.fights
    return {
        "scenario": simulation.venue.scenario.name,
        "ruleset": simulation.venue.ruleset,
        "battles": fights,
        "wins": {team: side.wins for team, side in simulation.sides.items()},
        "draws": simulation.draws,
        "rounds": {
            "mean": simulation.rounds.value,
            "counts": {str(rounds): count for rounds, count in sorted(simulation.lengths.items())},
        },
        "hit_rate": deeds.hits / deeds.attacks if deeds.attacks else None,
        "steps_per_turn": deeds.steps / max(1, deeds.turns),
        "sides": {team: _side(side, fights) for team, side in simulation.sides.items()},
        "creatures": [_creature(creature) for creature in simulation.creatures],
        "unsupported": simulation.venue.unsupported(),
    }


def simulation_document(simulation: Simulation, series: Series) -> Json:
    lost = {team: side.lost for team, side in simulation.sides.items()}
    return {**_summary(simulation), "seed": simulation.seed, "lost": lost, **_series(series)}


def comparison_document(comparison: Comparison, series: Series) -> Json:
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
                "rounds": _estimate(difference.rounds.estimate()),
                "health_left": _estimate(difference.health.estimate()),
            }
            for label, difference in zip(labels[1:], comparison.differences, strict=True)
        ],
        **_series(series),
    }


def _results(results: Results) -> Json:
    counts = {"wins": results.wins, "draws": results.draws, "losses": results.losses}
    return {**counts, "pairs": results.pairs, "score": _estimate(elo.score(results.pairs))}


def _pairing(tournament: Tournament, pairing: tuple[int, int]) -> Json:
    return {
        "ai": tournament.names[pairing[0]],
        "against": tournament.names[pairing[1]],
        **_results(tournament.results[pairing]),
        "settings": [
            {"scenario": venue.scenario.name, "ruleset": venue.ruleset, **_results(tournament.by_venue[pairing, venue])}
            for venue in tournament.venues
        ],
    }


def tournament_document(tournament: Tournament, series: Series) -> Json:
    sprt, standings = tournament.sprt, zip(tournament.names, tournament.ratings(), tournament.lost, strict=True)
    return {
        "seed": tournament.seed,
        "battles": series.fights,
        "ais": [{"name": name, "elo": _estimate(rating), "lost": lost} for name, rating, lost in standings],
        "pairings": [_pairing(tournament, pairing) for pairing in tournament.pairings],
        "sprt": sprt
        and {
            "elo": sprt.elo,
            "llr": sprt.ratio(tournament.results[0, 1].pairs),
            "bound": sprt.bound,
            "verdict": {True: "stronger", False: "not stronger", None: "undecided"}[tournament.stronger],
        },
        **_series(series),
    }
