"""One module a command, each with a `command` function. A module is imported only when its command is run."""

COMMANDS = {
    "play": "Go straight into a fight.",
    "watch": "Watch a fight with an AI on every side.",
    "resume": "Go on with the latest unfinished fight, or a save.",
    "replay": "Step through a saved fight, print it or verify it.",
    "review": "Find where a saved fight was won or lost.",
    "puzzles": "Solve one-turn puzzles, or score an AI on them.",
    "gauntlet": "Go straight into a gauntlet run, or have an AI play many.",
    "odds": "Exact odds of one unit's attacks on another.",
    "sim": "Run many fights without a screen.",
    "compare": "Set rulesets, scenarios or values of a stat side by side.",
    "tournament": "Find which AI is stronger, and how sure that is.",
    "tune": "Search an AI's parameters, and check the best on fresh seeds.",
    "difficulty": "Measure how often the AI wins scenarios from the player's side.",
    "bench": "Measure how fast fights run.",
    "check": "Find what is wrong with scenario or creature files.",
    "show": "Print a creature's file, to copy and edit.",
    "list": "List rulesets, their options, AIs, scenarios and creatures.",
    "import": "Turn maps into scenarios, and SRD monsters into creatures.",
    "serve": "Host the game over SSH.",
    "host": "See who is on a server, send them a notice, kick and ban.",
}
