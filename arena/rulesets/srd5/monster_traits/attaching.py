"""Attaching to a victim, as a stirge does (S5-28). The victim has the condition, and the attacher is its source."""

from arena.kit import Battle
from arena.rulesets.srd5.profile import active_effects, profile
from arena.rulesets.srd5.state import ActiveEffect, ActiveEffects


def attached_to(battle: Battle, who: str) -> list[str]:
    if "attached" not in profile(battle, who).flags:
        return []
    return [one.source for one in active_effects(battle, who) if one.attaches and one.source in battle.squares]


def victim_of(battle: Battle, who: str) -> tuple[str, ActiveEffect] | None:
    """Whom it is attached to, and by what. One that has moved away has let go."""
    for victim, held in battle.all(ActiveEffects).items():
        for one in held.attachments:
            if one.source == who and {who, victim} <= battle.squares.keys() and battle.distance(who, victim) <= 1:
                return victim, one
    return None
