"""`arena watch`: a fight with an AI on every side."""

from arena.ai.bots.forfeit import TIME_LIMIT
from arena.cli import options as flags
from arena.cli.playing import seated, show
from arena.engine.errors import ArenaError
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
    """Watch a fight with an AI on every side. Pause, step, and open any decision to see what was weighed."""
    hasten()
    from arena.ai.registry import DEFAULT_AI
    from arena.play.start import new_seed
    from arena.storage import PERSON, Home
    from arena.tui.screens.viewer import ViewerScreen

    home, scenario = Home.local(), flags.scenario_from(source, sets, bestiary)
    seed = new_seed() if seed is None else seed
    setup = scenario.setup(ruleset, seed=seed, options=flags.options_from(option))
    chosen = flags.ais_from(ai, [team.name for team in scenario.teams])
    if PERSON in chosen.values():
        raise ArenaError("nobody plays in `arena watch`; use `arena play`")
    controls = {team.name: DEFAULT_AI if team.control == PERSON else team.control for team in scenario.teams} | chosen
    with seated(chosen, time_limit) as seats:
        require_terminal()
        fight = home.begin(setup, seed, controls)
        show(home, lambda: ViewerScreen(fight, seats=seats))
