"""`arena play`: straight into a fight."""

from arena.ai.bots.forfeit import TIME_LIMIT
from arena.cli import options
from arena.cli.screen import open_ais, run_screen
from arena.tui.launch import require_terminal, tune_for_imports


def command(
    source: options.ScenarioArgument,
    ruleset: options.RulesetFlag = None,
    seed: options.SeedFlag = None,
    ai: options.AiFlags = None,
    sets: options.SetFlags = None,
    option: options.OptionFlags = None,
    bestiary: options.BestiaryFlags = None,
    time_limit: options.TimeLimitFlag = TIME_LIMIT,
) -> None:
    """Go straight into a fight. You lead the first team, unless another is a player's."""
    tune_for_imports()
    from arena.play import start as match
    from arena.storage import Home
    from arena.tui.screens.fight import FightScreen

    home, scenario = Home.local(), options.scenario_from(source, sets, bestiary)
    seed, rules = match.new_seed() if seed is None else seed, options.options_from(option)
    scenario.setup(ruleset, seed=seed, options=rules)  # Its faults come before the lack of a terminal.
    chosen = options.ais_from(ai, [team.name for team in scenario.teams])
    controls = match.controls_for(scenario.teams, home.settings.strength, chosen)
    with open_ais({team: controls[team] for team in chosen}, time_limit) as seats:
        require_terminal()
        origin = match.Origin(source, tuple(sets or ()), tuple(bestiary or ()))
        fight = match.begin(home, scenario, ruleset, seed=seed, options=rules, controls=controls, origin=origin)
        run_screen(home, lambda: FightScreen(fight, staging=scenario, seats=seats))
