"""Does once, in the template, the work that every game would otherwise repeat in memory of its own."""

import asyncio
import pkgutil
import traceback
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.ai.player import choice_of
from arena.ai.registry import DEFAULT_AI, make_player
from arena.engine.rules.registry import ruleset_names
from arena.engine.serial.codec import decode, encode
from arena.play.duel.record import Duellist, DuelTerms, TimeControl
from arena.scenario.loading import load_scenario
from arena.scenario.model.creature import FIRST_RULESET
from arena.server.app import HostedApp
from arena.server.challenges import ANYONE, Challenges
from arena.server.limits import Limits
from arena.server.login import Login, Logout
from arena.server.players import Players, Profile
from arena.storage import PERSON, Home

_COMMANDS = 12


def warm_up() -> None:
    """It must leave no thread running, since a fork copies none."""
    with TemporaryDirectory() as folder:
        login = Login(Path(folder), Limits(), Players(Path(folder)).of_key("template"), Profile(), "template")
        decode(encode(Logout("", next_login=login)), Logout)
        home = login.players.home(login.player)
        login.players.profile(login.player).update(lambda _: Profile())
        for package in ("arena.ai", "arena.scenario", "arena.campaign", "arena.play", "arena.tui"):
            for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
                import_module(module.name)
        home.change_settings(cards_seen=tuple(ruleset_names()))
        for ruleset in load_scenario("mirror").rulesets:
            try:
                _play_some_commands(home, ruleset)
            except Exception:  # A plug-in's fault must not keep the other rulesets from being served.
                traceback.print_exc()
        asyncio.run(_press_some_keys(HostedApp(login, resume=True)))
        _begin_a_duel(login)
        asyncio.run(_press_some_keys(HostedApp(login)))


def _play_some_commands(home: Home, ruleset: str) -> None:
    setup, player = load_scenario("mirror").setup(ruleset), make_player(DEFAULT_AI)
    with home.begin(setup, 0, {team.name: PERSON for team in setup.terms.teams}) as fight:
        while len(fight.frames) < _COMMANDS and not fight.over:
            choice = choice_of(player, fight.decision)
            fight.apply(choice.command, choice)
    if fight.path is not None:
        home.resume(fight.path).close()


def _begin_a_duel(login: Login) -> None:
    challenges = Challenges(login)
    terms = DuelTerms(FIRST_RULESET, "mirror", clock=TimeControl(1, 1))
    challenges.make(ANYONE, terms)
    duel = challenges.duels.begin(terms, (Duellist(login.player, "ada"), Duellist("rival", "bo")))
    challenges.duels.of("rival").session(duel.id).close()
    challenges.duels.mark_open(duel.id)


async def _press_some_keys(app: HostedApp) -> None:
    async with app.run_test() as pilot:
        await pilot.press("x", "l", "escape", "Q")
