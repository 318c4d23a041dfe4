"""`arena watch`: a fight with an AI on every side."""

from arena.ai.bots.forfeit import TIME_LIMIT
from arena.cli import options
from arena.cli.screen import open_ais, run_screen
from arena.engine.errors import ArenaError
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
    """Watch a fight with an AI on every side. Pause, step, and open any decision to see what was weighed."""
    tune_for_imports()
    from arena.ai.registry import DEFAULT_AI
    from arena.play.start import new_seed
    from arena.storage import PERSON, Home
    from arena.tui.screens.viewer import ViewerScreen

    home, scenario = Home.local(), options.scenario_from(source, sets, bestiary)
    seed = new_seed() if seed is None else seed
    setup = scenario.setup(ruleset, seed=seed, options=options.options_from(option))
    chosen = options.ais_from(ai, [team.name for team in scenario.teams])
    if PERSON in chosen.values():
        raise ArenaError("nobody plays in `arena watch`; use `arena play`")
    controls = {team.name: DEFAULT_AI if team.control == PERSON else team.control for team in scenario.teams} | chosen
    with open_ais(chosen, time_limit) as seats:
        require_terminal()
        fight = home.begin(setup, seed, controls)
        run_screen(home, lambda: ViewerScreen(fight, seats=seats))
