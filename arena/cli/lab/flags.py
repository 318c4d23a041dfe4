"""The flags of `sim`, `compare` and `tournament`."""

from typing import Annotated

from typer import Option

SEED, FIGHTS = 1, 200

RunSeedFlag = Annotated[int, Option("--seed", metavar="N", help="One seed gives one result.")]
RulesetFlags = Annotated[list[str] | None, Option("--ruleset", metavar="NAME", help="The rules. Can be repeated.")]
JobsFlag = Annotated[int, Option("--jobs", "-j", metavar="N", help="Fight on this many of the machine's cores.")]
ClusterFlag = Annotated[
    str | None, Option("--cluster", metavar="ADDRESS", help="Fight on the workers of this dask scheduler.")
]
DebugFlag = Annotated[bool, Option("--debug", help="Run bots in this process and untimed, so breakpoint() works.")]
CsvFlag = Annotated[bool, Option("--csv", help="Print CSV with a row for each fight, and nothing else.")]
SaveFightFlag = Annotated[
    int | None, Option("--save-fight", metavar="N", help="Write fight number N as a save, for arena replay.")
]
