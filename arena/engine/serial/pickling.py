"""Teaches `pickle` and `copy` to go through snapshots, since a battle's caches and singletons cannot be copied."""

import copyreg
from typing import Any, cast

import attrs

from arena.engine.actions.asks import Ask
from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Slot
from arena.engine.errors import ArenaError
from arena.engine.rules.registry import adopt, load_ruleset, ruleset_names
from arena.engine.rules.ruleset import Ruleset
from arena.engine.serial.snapshot import Json, read_setup, restore, snapshot, write_setup
from arena.engine.state.events import Entry, Event
from arena.engine.state.setup import Setup
from arena.engine.state.view import View
from arena.engine.turns.playable import PlayableBattle


def decision_in(view: View, side_seed: int, perceived: tuple[Event, ...] = ()) -> Decision:
    """The decision that a view's side is waiting on."""
    return Decision(view, cast("Ask", view.known.pending[-1]), side_seed, perceived)


def _battle(
    data: Json, news: list[Entry], uninstalled: type[Ruleset] | None, perceived: Json | None = None
) -> PlayableBattle:
    try:
        load_ruleset(data["terms"]["ruleset"])
    except ArenaError:
        if uninstalled is None:
            raise
        adopt(uninstalled())
    battle = restore(data)
    battle.news, battle.perceived = list(news), perceived or {}
    return battle


def _reduce_battle(battle: PlayableBattle) -> tuple[Any, ...]:
    uninstalled = None if battle.terms.ruleset in ruleset_names() else type(battle.rules)
    return _battle, (snapshot(battle), battle.news, uninstalled, battle.perceived)


copyreg.pickle(PlayableBattle, _reduce_battle)
copyreg.pickle(Decision, lambda one: (decision_in, (one.view, one.side_seed, one.perceived)))
copyreg.pickle(Slot, lambda slot: (Slot, attrs.astuple(attrs.evolve(slot, options=[*slot.options]), recurse=False)))
copyreg.pickle(Setup, lambda setup: (read_setup, (write_setup(setup),)))
