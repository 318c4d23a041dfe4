"""Whole fights as text. After a deliberate change: `python -m tests.playthroughs.record [RULESET...]`."""

import sys
from pathlib import Path

import arena

FOLDER = Path(__file__).parent
YARD = """
    .0...^.0..
    0@0.^.0t..
    .0A^..0..:
    ..0.^.g0.:
"""
"""Boulders, rockfalls and a troll within a step or two, since a scenario's AIs seldom come upon them."""
MOST_COMMANDS = 200
FIGHTS = {
    "dragoncry": "bridge random 1, ritual random 1, labyrinth greedy 1, duel tactician 1, beacon tactician 1",
    "srd5": "ritual random 1, mill random 1, ambush greedy 1, labyrinth greedy 1, warren tactician 1",
    "stride": "quarry random 1, vigil random 1, warren greedy 1, bridge tactician 1, ritual tactician 1",
    "temperament": "beacon random 1, bridge random 1, parley greedy 1, breakout greedy 1, labyrinth tactician 1",
    "ubiquity": "bridge random 1, big-game random 3, toll-road greedy 1, labyrinth greedy 1, ritual tactician 1",
}
YARD_SEEDS = {"dragoncry": 1, "srd5": 2, "stride": 1, "temperament": 1, "ubiquity": 1}


def fights(ruleset):
    """Each as its scenario, the AI of all sides, and the seed."""
    listed = f"{FIGHTS[ruleset]}, yard random {YARD_SEEDS[ruleset]}, yard tactician 1"
    return [(ruleset, *fight.split()) for fight in listed.split(", ")]


def path_of(ruleset, scenario, ai, seed):
    return FOLDER / ruleset / f"{scenario}-{ai}-{seed}.txt"


def playthrough(ruleset, scenario, ai, seed):
    if scenario == "yard":
        game = arena.position(YARD, ruleset, seed=int(seed), hero="barbarian", A="sorcerer", t="troll", g="bandit")
    else:
        game = arena.load(scenario, ruleset, seed=int(seed))
    player, health, lines = arena.make_player(ai), {}, [str(game), ""]
    for _ in range(MOST_COMMANDS):
        if game.over:
            break
        decision, command = game.decision, game.ask(player)
        health = {who: game.hp(who) for who in (*health, *(one.id for one in decision.view.creatures))}
        game.apply(command)
        parts = command.action, command.variant, *command.picks
        who = f"{decision.actor} reacts" if decision.reaction else decision.actor
        lines += [f"{who}: {' '.join(str(part) for part in parts if part != '')}", *(f"  {one}" for one in game.news)]
        lines += [f"  = {who} {game.hp(who)} hp" for who, before in health.items() if game.hp(who) != before]
    lines += ["", str(game), f"Winner: {game.winner}" if game.over else "Unfinished"]
    lines += [f"{who} {game.hp(who)} hp" for who in health]
    return "".join(f"{line.rstrip()}\n" for line in "\n".join(lines).splitlines())


if __name__ == "__main__":
    for name in sys.argv[1:] or FIGHTS:
        for fight in fights(name):
            path_of(*fight).write_text(playthrough(*fight), "utf-8")
