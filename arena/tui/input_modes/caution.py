"""When what Enter would do is much worse than staying put, so that the player is asked first."""

from arena.engine.actions.action import Purpose
from arena.tui.input_modes.draft import Draft, attacks_on
from arena.tui.input_modes.situation import Walk
from arena.tui.render.lines import percent

_MORE_DOWN, _MORE_FORCED = 0.25, 0.1
"""How much likelier a walk must make it to go down, or to be forced out of the fight."""
_BAD_TRADE, _HEAVY_SHARE = 3.0, 0.3
"""A walk is a bad trade if it invites this many times the damage that it deals, and that share of the health."""
_MUCH_BETTER = 1.5


def doubt_about(plan: Walk | Draft, target: str | None) -> str:
    """Why the plan is much worse than staying where the creature is, if it is."""
    situation = plan.situation
    if plan.to == situation.square:
        return ""
    here, there = situation.dangers.exact(situation.square), situation.dangers.exact(plan.to)
    gain, harm = (plan.gain, plan.harm) if isinstance(plan, Draft) else (0.0, None)
    lasts = 1 - harm.defeat if harm and list(there.sources) == [harm.target] else 1.0
    more = there.mean * lasts - here.mean
    if there.forced * lasts - here.forced >= _MORE_FORCED:
        fate = next(source.fate for source in there.sources.values() if source.forced)
        return f"there you could be forced {fate}: {percent(there.forced)}"
    if there.down * lasts - here.down >= _MORE_DOWN:
        return f"there you could go down: {percent(there.down)}, against {percent(here.down)} here"
    better = max(attacks_on(situation, target, walking=False, every=True) if target else (), key=_gain, default=None)
    if better and more > 0 and better.gain > 0 and better.gain >= _MUCH_BETTER * gain:
        return f"from here, {better.offer.label} deals {better.gain:.1f} against {gain:.1f}, and risks less"
    if gain and more >= max(_BAD_TRADE * gain, _HEAVY_SHARE * situation.picture.figures[situation.actor].hp):
        return f"it deals {gain:.1f}, and invites {more:.1f} more damage than staying"
    return ""


def ground_warning(plan: Draft) -> str:
    """What the ground will do to a creature that could still walk, if the plan leaves it no step."""
    situation = plan.situation
    if situation.move is None or not situation.known.terms.ground_acts or not _is_last(plan):
        return ""
    sources = situation.dangers.exact(plan.to).sources
    names = [name for name in sources if name not in situation.picture.figures]
    return f"ending here, you are caught by: {', '.join(names)}" if names else ""


def _is_last(plan: Draft) -> bool:
    """Whether it ends the turn, or is an attack after which no step can be taken."""
    if plan.offer.purpose is not Purpose.ATTACK:
        return plan.offer.action == "end"
    after = plan.decision.view.known.clone()
    after.act()
    return after.movement_left(plan.situation.actor).points <= 0


def _gain(draft: Draft) -> float:
    return draft.gain
