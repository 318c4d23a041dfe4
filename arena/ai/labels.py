"""How an option reads in the viewer and in a hint."""

from arena.engine.actions.action import Action
from arena.engine.actions.slots import Picks
from arena.engine.state.battle import Battle


def label_of(known: Battle, action: Action, picks: Picks) -> str:
    return f"{action.label} at {', '.join(_pick(known, pick) for pick in picks)}" if picks else action.label


def _pick(known: Battle, pick: object) -> str:
    if isinstance(pick, str):
        return known.name(pick) if pick in known.units else pick.partition("@")[0]
    if isinstance(pick, tuple) and all(isinstance(part, str) for part in pick):
        return " and ".join(known.name(who) for who in dict.fromkeys(pick))
    return str(pick).strip("()").replace(" ", "")
