"""What the screen asks of the AI for a person: hints, and ways into range."""

from arena.ai.navigation import squares_in_range
from arena.ai.picks import candidate_picks
from arena.ai.player import Choice, choice_of
from arena.ai.registry import make_player
from arena.engine.actions.decision import Decision, Offer
from arena.engine.actions.slots import Command
from arena.engine.map.squares import Square

_SQUARES_TRIED = 24


def hint(decision: Decision) -> Choice:
    """What the tactician would do. The choice's note is its reason."""
    return choice_of(make_player("tactician"), decision)


def follow_up(decision: Decision, command: Command) -> Command | None:
    """What the tactician would do next, if the command is a move that goes as planned."""
    return hint(decision.after_moving(command.picks[0])).command if command.action == "move" else None


def approach(decision: Decision, offer: Offer, target: str) -> Square | None:
    """The nearest square, by the safest way, from which the offer could be used on the target in this turn."""
    known, actor, span = decision.view.known, decision.actor, offer.source.span
    if decision.reaction or span is None or target not in known.squares:
        return None
    reach = known.reach(actor)
    in_range = known.grid.squares(reach.ends & squares_in_range(known, actor, target, *span))
    tx, ty = known.squares[target]
    squares = [at for at in in_range if reach.costs[at] <= reach.movement.keeping_action]
    squares.sort(key=lambda at: (reach.costs[at], abs(at[0] - tx) + abs(at[1] - ty)))
    for square in sorted(squares[:_SQUARES_TRIED], key=lambda at: len(reach.risks(reach.path(at)))):
        moved = decision.after_moving(square)
        same = moved.offer(offer.action, offer.variant)
        if same and not same.blocked and _can_target(moved, same, target):
            return square
    return None


def _can_target(decision: Decision, offer: Offer, target: str) -> bool:
    slot = offer.slot()
    if slot is not None and target in slot.options:
        return True
    forecasts = (offer.forecast(*picks) for picks in candidate_picks(offer.source, decision.view.known, decision.actor))
    return any(getattr(effect, "target", None) == target for forecast in forecasts for effect in forecast.effects)
