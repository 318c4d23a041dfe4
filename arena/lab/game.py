"""The Python API's way into a fight: load it, step it, clone it, simulate it."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import arena.engine.serial.pickling  # noqa: F401  It makes games, views and decisions picklable.
from arena.ai.player import Choice, Player, command_of
from arena.ai.registry import make_player
from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command
from arena.engine.dice.rolling import SeededDice, derive_seed
from arena.engine.errors import ArenaError, nearest
from arena.engine.map.squares import Square
from arena.engine.serial.state_key import state_key
from arena.engine.state.terms import OptionValue
from arena.engine.state.view import View
from arena.engine.turns.imagine import imagine as imagine_battle
from arena.engine.turns.playable import PlayableBattle
from arena.engine.turns.start import start
from arena.lab.ascii_map import ascii_map
from arena.lab.elo import Sprt
from arena.lab.executors import Executor
from arena.lab.experiment import run_experiment
from arena.lab.json_reports import simulation_document, tournament_document
from arena.lab.match_setup import MatchSetup, match_setups_of
from arena.lab.simulation import Simulation
from arena.lab.tournament import Tournament
from arena.scenario.loading import load_scenario
from arena.scenario.model.scenario import Scenario


class Game:
    """A fight that is over, or waiting on one decision. It knows everything; a `View` knows what one side does."""

    def __init__(self, battle: PlayableBattle) -> None:
        self._battle = battle

    def __str__(self) -> str:
        return "\n".join(ascii_map(self._battle))

    def __repr__(self) -> str:
        """The map, so that a failed assertion shows the position."""
        return f"{type(self).__name__}(round {self.round}\n{self})"

    @property
    def teams(self) -> tuple[str, ...]:
        return self._battle.teams

    @property
    def round(self) -> int:
        return self._battle.round

    @property
    def over(self) -> bool:
        return self._battle.over

    @property
    def winner(self) -> str | None:
        """None until it is over, and in a draw."""
        return None if self._battle.outcome is None else self._battle.outcome.winner

    def won(self, team: str) -> bool:
        """Whether it has, alone or with its allies."""
        return self._battle.outcome is not None and self._battle.outcome.won(self._team(team))

    def win_chance(self, team: str) -> float:
        """From the whole truth. Once it is over: 1, 0, or a half for a draw."""
        return self._battle.win_chance(self._team(team))

    def key(self) -> str:
        """Equal for equal states, however they were reached and whatever dice are to come."""
        return state_key(self._battle)

    @property
    def decision(self) -> Decision:
        """Raises IllegalCommand once the fight is over."""
        return self._battle.decision

    @property
    def news(self) -> list[str]:
        """What the last command led to, as the log words it."""
        return [words for entry in self._battle.news if (words := entry.event.words(self._battle.name))]

    def view(self, team: str) -> View:
        return self._battle.view(self._team(team))

    def square(self, who: str) -> Square | None:
        """None once it has left the map."""
        return self._battle.squares.get(self._known(who))

    def hp(self, who: str) -> int:
        return self._battle.health[self._known(who)].hp

    def distance(self, a: str, b: str) -> int:
        for who in (a, b):
            if self.square(who) is None:
                raise ArenaError(f"{who} has left the map")
        return self._battle.distance(a, b)

    def apply(self, command: Command | Choice) -> None:
        """Carry out a command and run on to the next decision. An illegal one raises and changes nothing."""
        self._battle.apply(command.command if isinstance(command, Choice) else command)

    def ask(self, player: Player | str) -> Command:
        """What a player, or a built-in or installed AI, would do now. Nothing is applied."""
        return command_of(_player(player), self.decision)

    def play_turn(self, player: Player | str) -> list[Command]:
        """Let a player decide until the turn in progress ends, and give its commands. Other sides do not react."""
        battle, chooser, commands = self._battle, _player(player), []
        team, turn = self.decision.team, (battle.round, battle.turn.actor)
        while not self.over and (battle.round, battle.turn.actor) == turn:
            if self.decision.team == team:
                commands.append(self.ask(chooser))
                self.apply(commands[-1])
            elif self.decision.reaction:
                self.apply(self.decision.default)
            else:
                break
        return commands

    def play_out(self, players: Player | str | Mapping[str, Player | str]) -> str | None:
        """Play to the end, with one player for all teams or one for each, and give the winner."""
        by_team = players if isinstance(players, Mapping) else dict.fromkeys(self.teams, players)
        if missing := [team for team in self.teams if team not in by_team]:
            raise ArenaError(f"no player was given for {missing[0]!r}")
        seated = {team: _player(by_team[team]) for team in self.teams}
        while not self.over:
            self.apply(self.ask(seated[self.decision.team]))
        return self.winner

    def clone(self, seed: int | None = None) -> Self:
        """A copy that rolls the same dice, or with a seed, fresh ones."""
        battle = self._battle.clone()
        if seed is not None:
            battle.dice, battle.seed = SeededDice(derive_seed(seed, "dice")), seed
        return type(self)(battle)

    def _team(self, team: str) -> str:
        if team not in self.teams:
            raise ArenaError(f"there is no team {team!r}{nearest(team, self.teams)}")
        return team

    def _known(self, who: str) -> str:
        if who not in self._battle.units:
            raise ArenaError(f"there is no creature {who!r}{nearest(who, self._battle.units)}")
        return who


def _player(player: Player | str) -> Player:
    if isinstance(player, type):
        raise ArenaError(f"give an instance, {player.__name__}(), and not the class")
    return make_player(player) if isinstance(player, str) else player


def load_match_setup(
    scenario: str | Path,
    ruleset: str | None,
    sets: Sequence[str],
    options: Mapping[str, OptionValue] | None,
    bestiaries: Sequence[str | Path],
) -> MatchSetup:
    return MatchSetup(_load_scenario(scenario, sets, bestiaries), ruleset, options)


def _load_scenario(scenario: str | Path, sets: Sequence[str], bestiaries: Sequence[str | Path]) -> Scenario:
    if isinstance(sets, str) or isinstance(bestiaries, str):
        raise ArenaError('sets and bestiaries are lists, as in sets=["ogre.hp=80"]')
    return load_scenario(scenario, sets=sets, bestiaries=list(map(Path, bestiaries)))


def load(
    scenario: str | Path,
    ruleset: str | None = None,
    *,
    seed: int = 1,
    sets: Sequence[str] = (),
    options: Mapping[str, OptionValue] | None = None,
    bestiaries: Sequence[str | Path] = (),
) -> Game:
    """Start a fight from a scenario's name, a file or a matchup."""
    return Game(start(load_match_setup(scenario, ruleset, sets, options, bestiaries).setup(seed), seed))


def imagine(view: View, seed: int) -> Game:
    """A fight to look ahead in, made from what a side knows: fresh dice, and the unseen where they might be."""
    return Game(imagine_battle(view, seed))


def simulate(
    scenario: str | Path,
    ruleset: str | None = None,
    *,
    ais: Mapping[str, str] | None = None,
    fights: int = 200,
    seed: int = 1,
    jobs: int = 1,
    sets: Sequence[str] = (),
    options: Mapping[str, OptionValue] | None = None,
    bestiaries: Sequence[str | Path] = (),
    luck: bool = True,
) -> dict[str, Any]:
    """What `arena sim --json` prints. AIs are named by team, as on the command line."""
    _check_named((ais or {}).values())
    match_setup = load_match_setup(scenario, ruleset, sets, options, bestiaries)
    simulation = Simulation(match_setup, match_setup.lineup(ais or {}), fights, seed, luck)
    return simulation_document(simulation, run_experiment(simulation, Executor(jobs)).require_complete())


def tournament(
    ais: Sequence[str],
    scenario: str | Path | Sequence[str | Path] = "mirror",
    ruleset: str | Sequence[str] | None = None,
    *,
    fights: int | None = None,
    sprt: bool = False,
    elo: float = 20.0,
    seed: int = 1,
    jobs: int = 1,
    sets: Sequence[str] = (),
    options: Mapping[str, OptionValue] | None = None,
    bestiaries: Sequence[str | Path] = (),
    luck: bool = True,
) -> dict[str, Any]:
    """What `arena tournament --json` prints. The scenario and the ruleset can each be a list."""
    if isinstance(ais, str):
        raise ArenaError('give the AIs as a list, as in ["bot.py:MyBot", "greedy"]')
    _check_named(ais)
    sources = dict.fromkeys([scenario] if isinstance(scenario, str | Path) else scenario or ["mirror"])
    rulesets = [ruleset] if isinstance(ruleset, str) else ruleset
    scenarios = [_load_scenario(source, sets, bestiaries) for source in sources]
    match_setups = [setup for one in scenarios for setup in match_setups_of(one, rulesets, options or {})]
    games = Tournament(ais, match_setups, fights, seed, Sprt(elo) if sprt else None, luck=luck)
    return tournament_document(games, run_experiment(games, Executor(jobs)).require_complete())


def _check_named(ais: Iterable[object]) -> None:
    if not all(isinstance(ai, str) for ai in ais):
        raise ArenaError('name each AI, as in "bot.py:MyBot"; Game.play_out takes players themselves')
