"""`arena compare`."""

from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from arena.ai.bots.forfeit import TIME_LIMIT
from arena.cli import options
from arena.cli.reports.comparison import ComparisonReport
from arena.cli.reports.runner import Output, run_and_report
from arena.engine.errors import ArenaError
from arena.lab.comparison import Comparison
from arena.lab.executors import Executor
from arena.lab.match_setup import MatchSetup, match_setups_of
from arena.lab.simulation import Simulation
from arena.scenario.model.creature import working_rulesets
from arena.scenario.model.house_rules import has_option
from arena.scenario.model.scenario import Scenario

_MAX_VARIANTS = 64


def command(
    scenario: options.ScenarioArgument,
    other: Annotated[str | None, Argument(metavar="[SCENARIO]", help="Another, to measure against the first.")] = None,
    vary: Annotated[
        list[str] | None,
        Option("--vary", metavar="NAME=A,B", help="Values of a stat (ogre.hp=60,80) or of a house rule."),
    ] = None,
    ruleset: options.RulesetFlags = None,
    ai: options.AiFlags = None,
    fights: Annotated[int, Option("-n", metavar="N", help="How many fights of each variant.")] = options.FIGHTS,
    seed: options.RunSeedFlag = options.SEED,
    sets: options.SetFlags = None,
    option: options.OptionFlags = None,
    bestiary: options.BestiaryFlags = None,
    jobs: options.JobsFlag = 1,
    cluster: options.ClusterFlag = None,
    time_limit: options.TimeLimitFlag = TIME_LIMIT,
    debug: options.DebugFlag = False,
    luck: options.LuckFlag = True,
    resume: options.ResumeFlag = None,
    json: options.JsonFlag = False,
    csv: options.CsvFlag = False,
) -> None:
    """Set one scenario side by side under each of its rulesets.

    With two scenarios or --vary: how each differs from the first on the same seeds, and how sure that is.
    """
    executor, output = Executor(jobs, cluster, time_limit, debug), Output(json, csv, resume=resume)
    house_rules = options.options_from(option)
    if other is None and not vary:
        held = match_setups_of(options.scenario_from(scenario, sets, bestiary), ruleset, house_rules)
        match_setups = {match_setup.ruleset: match_setup for match_setup in held}
    else:
        sources = [scenario] if other is None else [scenario, other]
        match_setups = _variants(sources, _axes(vary or ()), ruleset, sets or [], house_rules, bestiary)
    chosen = options.ais_from(
        ai, list(dict.fromkeys(team for match_setup in match_setups.values() for team in match_setup.teams))
    )
    variants = {
        label: Simulation(
            match_setup,
            match_setup.lineup({k: v for k, v in chosen.items() if k in match_setup.teams}),
            fights,
            seed,
            luck,
        )
        for label, match_setup in match_setups.items()
    }
    run_and_report(ComparisonReport(Comparison(variants), differences=bool(other or vary)), executor, output)


def _axes(typed: Sequence[str]) -> dict[str, list[str]]:
    axes: dict[str, list[str]] = {}
    count = 1
    for flag in typed:
        name, _, listed = (part.strip() for part in flag.partition("="))
        values = [value.strip() for value in listed.split(",")]
        if not name or not all(values) or len(set(values)) != len(values) or len(values) < 2:
            raise ArenaError(f"--vary {flag}: give two or more different values, as in --vary ogre.hp=60,80")
        if "." not in name and not any(has_option(ruleset, name) for ruleset in working_rulesets()):
            raise ArenaError(f"--vary {flag}: there is no option {name!r}; a stat goes with its unit, as in ogre.hp")
        if name in axes:
            raise ArenaError(f"--vary {name} is given twice: list all its values in one flag")
        axes[name], count = values, count * len(values)
    if count > _MAX_VARIANTS:
        raise ArenaError(f"--vary makes {count} variants, and the most is {_MAX_VARIANTS}")
    return axes


def _variants(
    sources: Sequence[str],
    axes: Mapping[str, Sequence[str]],
    rulesets: Sequence[str] | None,
    sets: Sequence[str],
    house_rules: Mapping[str, str],
    bestiaries: Sequence[Path] | None,
) -> dict[str, MatchSetup]:
    """Every combination. A name with a dot in it is a stat; any other is a house rule."""
    plain = [options.scenario_from(source, sets, bestiaries) for source in sources]
    rulesets = rulesets or [_shared_ruleset(plain, [*house_rules, *(name for name in axes if "." not in name)])]
    names = [one.name for one in plain]
    if len(set(names)) < len(names):
        names = list(sources) if sources[0] != sources[1] else [f"{names[0]} #1", f"{names[0]} #2"]
    match_setups = {}
    for (name, source), values in product(zip(names, sources, strict=True), product(*axes.values())):
        varied = dict(zip(axes, values, strict=True))
        stats = [f"{key}={value}" for key, value in varied.items() if "." in key]
        rules = {**house_rules, **{key: value for key, value in varied.items() if "." not in key}}
        for match_setup in match_setups_of(options.scenario_from(source, [*sets, *stats], bestiaries), rulesets, rules):
            words = [*([name] if len(sources) > 1 else []), *(f"{key}={value}" for key, value in varied.items())]
            match_setups[" ".join([*words, match_setup.ruleset] if len(rulesets) > 1 else words)] = match_setup
    return match_setups


def _shared_ruleset(scenarios: Sequence[Scenario], house_rules: Sequence[str]) -> str:
    """The first that they all offer, preferring one that has the house rules."""
    offered = [one.rulesets or (one.default_ruleset,) for one in scenarios]
    shared = [name for name in offered[0] if name in offered[-1]]
    if not shared:
        raise ArenaError(f"{scenarios[0].name} and {scenarios[-1].name} have no ruleset in common")
    return next((name for name in shared if all(has_option(name, rule) for rule in house_rules)), shared[0])
