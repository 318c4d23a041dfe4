"""Measures what each scenario's idea is worth: `python -m tests.scenarios.ideas [-n FIGHTS] [SCENARIO...]`.

The tactician plays the heroes twice on the same seeds: once with the orders of `ideas.toml`, and once barred from
acting on the ground.
"""

import argparse
import tomllib
from functools import cache
from pathlib import Path

from arena.ai.player import command_of
from arena.ai.registry import make_player
from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command, SlotKind
from arena.engine.features.registry import ACTION_IDS
from arena.engine.state.components import Prop
from arena.engine.turns.start import start
from arena.scenario.loading import load_scenario

ORDERS = tomllib.loads(Path(__file__).with_name("ideas.toml").read_text("utf-8"))
_BARRED = (*ACTION_IDS, "push", "throw")
"""With ubiquity's own ways of shoving."""
scenario = cache(load_scenario)


class _WithoutGround:
    """A turn that offers nothing to do to the ground."""

    def __init__(self, turn):
        self.turn, self.who = turn, turn.who

    def actions(self, battle):
        return [action for action in self.turn.actions(battle) if action.id not in _BARRED]


class Straight:
    def choose(self, view, decision):
        if not decision.reaction:
            decision = Decision(view, _WithoutGround(decision.ask), decision.side_seed)
        return command_of(make_player("tactician"), decision)


class Planned:
    """Each hero carries out its orders in turn, and is otherwise left to the tactician."""

    def __init__(self, orders):
        self.orders = list(orders)

    def choose(self, view, decision):
        order = next((order for order in self.orders if order["who"] == decision.actor), None)
        if order is None or decision.reaction:
            return command_of(make_player("tactician"), decision)
        here = view.known.squares[decision.actor]
        squares = [here, *sorted(decision.reach, key=decision.reach.get)]
        for square in [tuple(order["from"])] if "from" in order else squares:
            if square == here and (command := _command(decision, order)):
                self.orders.remove(order)
                return command
            if square != here and square in squares and _command(decision.after_moving(square), order):
                return Command("move", "", (square,))
        return _hold(decision, order)


def _command(decision, order):
    """The order as a command, if it can be carried out from here."""
    known, offer = decision.view.known, decision.offer(order["do"])
    if offer is None or offer.blocked:
        return None
    if (slot := offer.slot()) is None:
        return offer.command()
    for pick in slot.options:
        if (known.all(Prop)[pick].squares[0] if slot.kind is SlotKind.ITEM else pick) == tuple(order["at"]):
            return offer.command(pick)
    return None


def _hold(decision, order):
    """Get nearer to where the order needs it, or else fight from where it stands."""
    known = decision.view.known
    here, goal = known.squares[decision.actor], tuple(order.get("from") or order["near"])
    steps = known.grid.grounds[1, False].towards[known.grid.bit(goal)]
    nearest = min([here, *decision.reach], key=lambda square: steps[square[1] * known.grid.width + square[0]])
    if nearest != here and not known.turn.acted:
        return Command("move", "", (nearest,))
    command = command_of(make_player("greedy"), decision)
    return decision.default if command.action in ("move", "charge", "run") else command


def fight(name, ruleset, heroes, seed):
    """The battle, fought to its end with that player for the heroes."""
    battle, teams = start(scenario(name).setup(ruleset), seed), scenario(name).teams
    players = {team.name: heroes if team.control == "player" else make_player(team.control) for team in teams}
    while not battle.over:
        battle.apply(command_of(players[battle.decision.team], battle.decision))
    return battle


def wins(name, ruleset, make_heroes, fights):
    return sum(fight(name, ruleset, make_heroes(), seed).outcome.won("heroes") for seed in range(1, fights + 1))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=list(ORDERS))
    parser.add_argument("-n", type=int, default=10, help="fights of each kind under each ruleset")
    given = parser.parse_args()
    for name in given.scenarios:
        players = (lambda name=name: Planned(ORDERS[name]), Straight)
        results = [[wins(name, one, make, given.n) for make in players] for one in sorted(scenario(name).rulesets)]
        totals = [f"{sum(each) / given.n / len(results):.0%}" for each in zip(*results, strict=True)]
        print(f"| `{name}` |", " | ".join([*totals, *(f"{plan}:{straight}" for plan, straight in results)]), "|")


if __name__ == "__main__":
    main()
