"""The arguments and flags that several commands share, and what they mean."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from arena.engine.errors import ArenaError, nearest
from arena.scenario.text import tidy

if TYPE_CHECKING:
    from arena.scenario.model.scenario import Scenario

ScenarioArgument = Annotated[
    str, Argument(metavar="SCENARIO", help='A name, a file, or a matchup such as "knight, archer v ogre, 3 goblin".')
]
RulesetFlag = Annotated[
    str | None, Option("--ruleset", metavar="NAME", help="The rules. By default, the first that the scenario offers.")
]
SeedFlag = Annotated[int | None, Option("--seed", metavar="N", help="One seed gives one result.")]
AiFlags = Annotated[list[str] | None, Option("--ai", metavar="TEAM=AI", help="Who plays a team. Can be repeated.")]
SetFlags = Annotated[
    list[str] | None,
    Option("--set", metavar="UNIT.STAT=VALUE", help="Change a stat of a unit, or of every unit of a creature."),
]
OptionFlags = Annotated[
    list[str] | None, Option("--option", metavar="NAME=VALUE", help="A house rule; arena list shows them.")
]
BestiaryFlags = Annotated[list[Path] | None, Option("--bestiary", metavar="DIR", help="A folder of more creatures.")]
TimeLimitFlag = Annotated[
    float, Option("--time-limit", metavar="SECONDS", help="A bot that takes longer over a decision forfeits.")
]
JsonFlag = Annotated[bool, Option("--json", help="Print one JSON document and nothing else.")]

# Those of the commands that run many fights.
SEED, FIGHTS = 1, 200
RunSeedFlag = Annotated[int, Option("--seed", metavar="N", help="One seed gives one result.")]
RulesetFlags = Annotated[list[str] | None, Option("--ruleset", metavar="NAME", help="The rules. Can be repeated.")]
JobsFlag = Annotated[int, Option("--jobs", "-j", metavar="N", help="Fight on this many of the machine's cores.")]
ClusterFlag = Annotated[
    str | None, Option("--cluster", metavar="ADDRESS", help="Fight on the workers of this dask scheduler.")
]
DebugFlag = Annotated[bool, Option("--debug", help="Run bots in this process and untimed, so breakpoint() works.")]
CsvFlag = Annotated[bool, Option("--csv", help="Print CSV with a row for each fight, and nothing else.")]
LuckFlag = Annotated[
    bool, Option("--luck/--no-luck", help="Measure the luck of the dice, for tighter intervals, or save the time.")
]
ResumeFlag = Annotated[
    Path | None, Option("--resume", metavar="FILE", help="Keep results in this file, and go on from those in it.")
]
ScenarioFlags = Annotated[
    list[str] | None, Option("--scenario", metavar="SCENARIO", help="Can be repeated. By default, mirror.")
]
SaveFightFlag = Annotated[
    list[int] | None, Option("--save-fight", metavar="N", help="Save fight N for arena replay. Can be repeated.")
]


def scenario_from(source: str, sets: Sequence[str] | None = None, bestiaries: Sequence[Path] | None = None) -> Scenario:
    from arena.scenario.loading import load_scenario

    return load_scenario(source, sets=sets or (), bestiaries=bestiaries or (), check_ai=check_ai)


def check_ai(name: str) -> str | None:
    """Why a file cannot give a team to this AI, if it cannot."""
    from arena.ai.registry import ai_names, is_built_in, make_player

    if name.partition(":")[0] in ai_names() and not is_built_in(name):
        return None  # Not built here: an installed AI runs only behind its guard.
    try:
        make_player(name)
    except ArenaError as error:
        return str(error)
    return None


def options_from(flags: Sequence[str] | None) -> dict[str, str]:
    """`--option` flags, for `Scenario.setup` to check. A name alone switches a house rule on."""
    parts = [flag.partition("=") for flag in flags or ()]
    return {name.strip(): value.strip() if equals else "true" for name, equals, value in parts}


def ais_from(flags: Sequence[str] | None, teams: Sequence[str]) -> dict[str, str]:
    """`--ai` flags, by team. The AIs' names are not looked up."""
    chosen = {}
    for flag in flags or ():
        # Both a team's name and a bot's command can have = in them.
        splits = [(flag[:at], flag[at + 1 :]) for at, sign in enumerate(flag) if sign == "="] or [(flag, "")]
        team, ai = next((split for split in splits if tidy(split[0]) in teams), splits[0])
        if not ai.strip():
            raise ArenaError(f"--ai {flag}: write TEAM=AI, as in --ai {teams[-1]}=greedy")
        if tidy(team) not in teams:
            raise ArenaError(f"--ai {flag}: there is no team {team.strip()!r}{nearest(tidy(team), teams)}")
        chosen[tidy(team)] = ai.strip()
    return chosen


def print_json(document: object) -> None:
    print(json.dumps(document))
