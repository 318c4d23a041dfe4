"""The review of the fight that ended a run, for its morgue. It takes seconds, so the morgue is first kept without."""

from arena.campaign.progress import progress_of
from arena.campaign.record import REGRET_HEADING
from arena.campaign.run import Run
from arena.lab.review.fight import Review
from arena.storage import Home, Replay


def awaits_review(home: Home, run: Run) -> bool:
    past = progress_of(home).past(run)
    return bool(past and run.save and run.ending in ("defeat", "draw") and REGRET_HEADING not in past.morgue)


def last_fight(home: Home, run: Run) -> Review:
    """With nothing judged yet. Raises ArenaError if its save has gone."""
    return Review.of_save(Replay.open(home.saves / run.save))


def costliest_decision(run: Run, review: Review) -> str:
    if not review.mistakes:
        return "The review found no decision in the last fight that clearly cost you."
    worst = review.mistakes[0]
    name = next((hero.name for hero in run.heroes if hero.creature == worst.actor), worst.actor)
    return (
        f"Round {worst.round}, {name}: {worst.played}. Better was: {worst.best}."
        f" It cost {round(100 * worst.loss)} points of win chance. {worst.why}"
    ).strip()
