"""`arena play`: straight into a fight."""

from arena.ai.bots.forfeit import TIME_LIMIT
from arena.cli import options as flags
from arena.cli.playing import seated, show
from arena.tui.launch import hasten, require_terminal


def command(
    source: flags.ScenarioArgument,
    ruleset: flags.RulesetFlag = None,
    seed: flags.SeedFlag = None,
    ai: flags.AiFlags = None,
    sets: flags.SetFlags = None,
    option: flags.OptionFlags = None,
    bestiary: flags.BestiaryFlags = None,
    time_limit: flags.TimeLimitFlag = TIME_LIMIT,
) -> None:
    """Go straight into a fight. You lead the first team, unless another is a player's."""
    hasten()
    from arena.play import start as match
    from arena.storage import Home
    from arena.tui.screens.fight import FightScreen

    home, scenario = Home.local(), flags.scenario_from(source, sets, bestiary)
    seed, options = match.new_seed() if seed is None else seed, flags.options_from(option)
    scenario.setup(ruleset, seed=seed, options=options)  # Its faults come before the lack of a terminal.
    chosen = flags.ais_from(ai, [team.name for team in scenario.teams])
    controls = match.controls_for(scenario.teams, home.settings.strength, chosen)
    with seated({team: controls[team] for team in chosen}, time_limit) as seats:
        require_terminal()
        origin = match.Origin(source, tuple(sets or ()), tuple(bestiary or ()))
        fight = match.begin(home, scenario, ruleset, seed=seed, options=options, controls=controls, origin=origin)
        show(home, lambda: FightScreen(fight, staging=scenario, seats=seats))
