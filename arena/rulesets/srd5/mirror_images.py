"""An attack that has been drawn off by one of its target's doubles (S5-27)."""

import attrs

from arena.kit import (
    Battle,
)
from arena.rulesets.srd5.conditions import end_effects, set_active_effects
from arena.rulesets.srd5.d20 import AttackRoll
from arena.rulesets.srd5.profile import active_effects, profile


def strike_image(battle: Battle, who: str, aim: AttackRoll, foiled: str) -> str:
    """If it is an image that has drawn the attack, that is rolled against. Returns a note for the log."""
    held = next(
        (one for one in active_effects(battle, who) if any(s.images and s.name == foiled for s in one.states)), None
    )
    if held is None:
        return f"foiled: {foiled}"
    at_image = aim._replace(trial=aim.trial._replace(against=10 + profile(battle, who).sheet.modifier("dex")))
    if not at_image.verdict(*at_image.roll(battle.dice)):
        return "misses an image"
    states = tuple(attrs.evolve(one, images=max(0, one.images - 1)) for one in held.states)
    if any(one.images for one in states):
        set_active_effects(
            battle,
            who,
            (attrs.evolve(one, states=states) if one is held else one for one in active_effects(battle, who)),
        )
    else:
        end_effects(battle, who, lambda one: one is held)
    return "destroys an image"
