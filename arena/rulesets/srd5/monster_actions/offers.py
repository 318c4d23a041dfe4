"""The actions that monsters' traits add to a turn."""

from arena.kit import Action, Battle
from arena.rulesets.srd5.monster_actions.phasing import Materialise, PassThrough
from arena.rulesets.srd5.monster_actions.rescue import CutFree, FreeAlly
from arena.rulesets.srd5.profile import Profile
from arena.rulesets.srd5.state import ActiveEffects

_THROUGH_WALLS, _THROUGH_CREATURES = PassThrough(walls=True), PassThrough(walls=False)
_FREEING = (FreeAlly(), CutFree())


def monster_actions(battle: Battle, who: str, me: Profile) -> list[Action]:
    found: list[Action] = []
    if "phasing" in me.flags or "flowing" in me.flags:
        found.append(_THROUGH_WALLS if "phasing" in me.flags else _THROUGH_CREATURES)
    if "ethereal" in me.conditions:
        found.append(Materialise(me))
    if any(held.others_can_end for held in battle.all(ActiveEffects).values()):
        found += [action for action in _FREEING if action.held(battle, who)]
    return found
