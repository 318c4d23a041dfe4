"""Standing answers to reactions ("always", "never"), kept as notes in the fight's save."""

import json

from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command, Pick
from arena.storage import Fight

_NOTE = "answer:"


def _note_key(decision: Decision) -> str:
    """One creature's answer covers one kind of reaction."""
    actions = sorted({one.id for one in decision.actions})
    return _NOTE + json.dumps([decision.actor, decision.ask.kind_name.rpartition(".")[2], *actions])


def only_command(decision: Decision, action: str, variant: str) -> Command | None:
    """The command for an action that leaves nothing to choose. None if it does, or cannot be taken."""
    offer = decision.offer(action, variant) or decision.offer(action)
    if offer is None or offer.blocked:
        return None
    picks: list[Pick] = []
    while slot := offer.slot(*picks):
        if len(slot.options) != 1 or not slot.accepts(only := next(iter(slot.options))):
            return None
        picks.append(only)
    return Command(offer.action, offer.variant, picks)


def keep_answer(fight: Fight, command: Command) -> None:
    """Answer the waiting reaction, and every later one of its kind, in this way."""
    fight.note(_note_key(fight.decision), f"{command.action} {command.variant}")


def standing_answer(fight: Fight) -> Command | None:
    """What the player has said to do about the waiting reaction, if it can be done."""
    kept = fight.notes.get(_note_key(fight.decision))
    if not kept:
        return None
    action, _, variant = str(kept).partition(" ")
    return only_command(fight.decision, action, variant)


def forget_answers(fight: Fight, team: str) -> int:
    """Withdraw a team's standing answers, and say how many there were."""
    own = tuple(f"{_NOTE}[{json.dumps(one.id)}," for one in fight.picture.figures.values() if one.team == team)
    kept = [key for key, value in fight.notes.items() if key.startswith(own) and value]
    for key in kept:
        fight.note(key, "")
    return len(kept)
