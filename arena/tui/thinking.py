"""One AI decision: asked for off the screen's thread, and carried out on it."""

from __future__ import annotations

from arena.ai.bots.forfeit import Forfeit
from arena.ai.player import Choice
from arena.play.start import Seats
from arena.storage import Fight
from arena.tui.render.lines import say, wrap_all
from arena.tui.screens.page import PageScreen


def think(fight: Fight, seats: Seats) -> Choice | Forfeit:
    decision = fight.decision
    try:
        return seats.of(decision.team).explain(decision.view, decision)
    except Forfeit as forfeit:
        return forfeit


def carry_out(fight: Fight, answer: Choice | Forfeit, hosted: bool) -> PageScreen | None:
    """If a bot has forfeited, the page that says why."""
    if isinstance(answer, Choice):
        fight.apply(answer.command, answer)
        return None
    team = fight.decision.team
    fight.concede(team, answer.words(team))
    lines = [f"{fight.controls[team]}, playing {team}, {answer.reason}.", f"The seed is {fight.seed}.", ""]
    lines += [] if hosted else answer.detail.splitlines()
    return PageScreen("A bot forfeits", lambda width: wrap_all((say(line) for line in lines), width, 2))
