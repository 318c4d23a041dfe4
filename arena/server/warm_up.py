"""Does once, in the template, the work that every game would otherwise repeat in memory of its own."""

import asyncio
import pkgutil
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import arena.ai
import arena.campaign
import arena.play
import arena.scenario
import arena.tui
from arena.ai.player import choice_of
from arena.ai.registry import DEFAULT_AI, make_player
from arena.engine.rules.registry import ruleset_names
from arena.engine.serial.codec import decode, encode
from arena.scenario.loading import load_scenario
from arena.server.app import HostedApp
from arena.server.limits import Limits
from arena.server.login import Login, Logout
from arena.server.players import Profile
from arena.storage import PERSON, Home

_COMMANDS = 12


def warm_up() -> None:
    """It must leave no thread running, since a fork copies none. A part that fails only makes the games slower."""
    with TemporaryDirectory() as folder:
        login = Login(Path(folder), Limits(), "template", Profile(), "template")
        decode(encode(Logout("", next_login=login)), Logout)
        home = login.players.home(login.player)
        login.players.profile(login.player).update(lambda _: Profile())
        with _logging_errors():
            for package in (arena.ai, arena.scenario, arena.campaign, arena.play, arena.tui):
                for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                    import_module(module.name)
        home.change_settings(cards_seen=tuple(ruleset_names()))
        for ruleset in load_scenario("mirror").rulesets:
            with _logging_errors():
                _play_some_commands(home, ruleset)
        with _logging_errors():
            asyncio.run(_press_some_keys(HostedApp(login, resume=True)))


@contextmanager
def _logging_errors() -> Iterator[None]:
    try:
        yield
    except Exception:
        traceback.print_exc()


def _play_some_commands(home: Home, ruleset: str) -> None:
    setup, player = load_scenario("mirror").setup(ruleset), make_player(DEFAULT_AI)
    with home.begin(setup, 0, {team.name: PERSON for team in setup.terms.teams}) as fight:
        while len(fight.frames) < _COMMANDS and not fight.over:
            choice = choice_of(player, fight.decision)
            fight.apply(choice.command, choice)
    if fight.path is not None:
        home.resume(fight.path).close()


async def _press_some_keys(app: HostedApp) -> None:
    async with app.run_test() as pilot:
        await pilot.press("x", "l", "escape", "Q")
