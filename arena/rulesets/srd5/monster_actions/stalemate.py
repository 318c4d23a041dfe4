"""Fights that nobody could end otherwise: one without silver against a lycanthrope, or without fire against a troll."""

from arena.kit import Battle, Cover, Did, Fate, retire
from arena.rulesets.srd5.damage import will_rise
from arena.rulesets.srd5.monster_traits.state import RULE
from arena.rulesets.srd5.profile import profile, profile_of
from arena.rulesets.srd5.resources import without_spent_weapons
from arena.rulesets.srd5.threat import turn_damage

PATIENCE = 20
"""Rounds in which to use up its spells, or to find a chasm or a fire."""


def _can_hurt(battle: Battle, who: str, foe: str) -> bool:
    """With what it can do in every turn. Only stone counts among its conditions, since the rest pass."""
    me = without_spent_weapons(battle, who, profile_of(battle.sheets[who]))
    stone = "petrified" in profile(battle, who).conditions
    return not stone and turn_damage(me, profile_of(battle.sheets[foe]), 1, Cover.NONE) > 0


def break_stalemate(battle: Battle) -> None:
    """Where the sides have objectives, there are other ways to win."""
    if battle.round <= PATIENCE or battle.terms.has_objectives or battle.waves:
        return
    standing = [who for who in battle.squares if battle.standing(who)]
    for who in [who for who in battle.squares if will_rise(battle, who)]:
        if all(battle.hostile(who, other) for other in standing):
            _give_up(battle, who, "is worn down")
    foes = {who: [foe for foe in standing if battle.hostile(who, foe)] for who in standing}
    armed = [who for who in standing if not foes[who] or any(_can_hurt(battle, who, foe) for foe in foes[who])]
    for who in standing:
        if all(battle.hostile(who, other) for other in armed):
            _give_up(battle, who, "has no way to hurt the enemy")


def _give_up(battle: Battle, who: str, why: str) -> None:
    battle.emit(Did(who, f"{why}, and gives up", rule=RULE))
    retire(battle, who, Fate.SURRENDERED, None, RULE)
