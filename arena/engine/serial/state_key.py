"""A short key for the state of a battle, for transposition tables."""

import json
from hashlib import blake2b

from arena.engine.serial.snapshot import snapshot
from arena.engine.state.battle import Battle


def state_key(battle: Battle) -> str:
    """The same in every process. It leaves out the dice, and whatever only tells how the state was reached."""
    state = snapshot(battle)
    state |= {
        "dice": None,
        "seed": None,
        "turn": {**state["turn"], "commands": 0},
        "squares": battle.squares,
        "components": {kind: dict(store) for kind, store in state["components"].items()},
    }
    for side in state["sides"].values():
        memory = {who: sighting for who, sighting in side["memory"].items() if who not in side["seen"]}
        side |= {"choices": 0, "stirred": 0, "swept": 0, "memory": memory}
    return blake2b(json.dumps(state, sort_keys=True).encode(), digest_size=16).hexdigest()
