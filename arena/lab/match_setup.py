"""What all the fights of a run have in common."""

import pickle
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache

from arena.ai.bots.names import runs_code
from arena.ai.registry import DEFAULT_AI
from arena.engine.dice.rolling import derive_seed
from arena.engine.errors import ArenaError, nearest
from arena.engine.rules.registry import load_ruleset
from arena.engine.state.setup import Setup
from arena.engine.state.terms import OptionValue
from arena.scenario.controls import PERSON
from arena.scenario.model.house_rules import has_option
from arena.scenario.model.scenario import Scenario


def fight_seed(seed: int, number: int) -> int:
    """Runs with neighbouring seeds share no fights. It is short enough to type after `arena watch --seed`."""
    return derive_seed("fight", seed, number) % 2**32


class MatchSetup:
    """A scenario under one ruleset and its house rules."""

    def __init__(
        self, scenario: Scenario, ruleset: str | None = None, options: Mapping[str, OptionValue] | None = None
    ) -> None:
        """Raises ArenaError if the scenario cannot be played so."""
        self.scenario, self.options = scenario, dict(options or {})
        terms = scenario.setup(ruleset, options=self.options).terms
        self.ruleset = terms.ruleset
        self.teams = tuple(team.name for team in terms.teams)
        leaders = list(dict.fromkeys(map(terms.leader, self.teams)))
        self.sides = tuple(leaders.index(terms.leader(team)) for team in self.teams)
        """Each team's side, counted from 0. Allies share one."""

    def setup(self, seed: int) -> Setup:
        return self.scenario.setup(self.ruleset, seed=seed, options=self.options)

    def lineup(self, chosen: Mapping[str, str]) -> tuple[str, ...]:
        """Each team's AI: the one chosen, or its `control`, or for a player's team the default."""
        for name in chosen:
            if name not in self.teams:
                raise ArenaError(f"there is no team {name!r}{nearest(name, self.teams)}")
        for team in self.scenario.teams:
            if runs_code(team.control):
                raise ArenaError(f"a scenario cannot name a bot: pass --ai {team.name}={team.control}")
        usual = {team.name: DEFAULT_AI if team.control == PERSON else team.control for team in self.scenario.teams}
        return tuple(chosen.get(team, usual[team]) for team in self.teams)

    def unsupported(self) -> dict[str, list[str]]:
        """By creature, the traits on its sheet that the rules do not play."""
        rules, found = load_ruleset(self.ruleset), dict[str, list[str]]()
        for recruit in self.setup(0).recruits:
            for trait in rules.unsupported(recruit.sheet):
                traits = found.setdefault(recruit.creature or recruit.id, [])
                if trait not in traits:
                    traits.append(trait)
        return found

    def __reduce__(self) -> tuple[Callable[[bytes], "MatchSetup"], tuple[bytes]]:
        return _unpack, (self._packed,)

    @cached_property
    def _packed(self) -> bytes:
        return pickle.dumps((self.scenario, self.ruleset, self.options))


def match_setups_of(
    scenario: Scenario, rulesets: Sequence[str] | None, options: Mapping[str, OptionValue]
) -> list[MatchSetup]:
    """Under each of these rulesets, or of all its own. A house rule applies to those that have it."""
    match_setups = [MatchSetup(scenario, name) for name in rulesets or scenario.rulesets or [scenario.default_ruleset]]
    names = list(dict.fromkeys(match_setup.ruleset for match_setup in match_setups))
    strays = [option for option in options if not any(has_option(name, option) for name in names)]
    own = {name: [key for key in options if key in strays or has_option(name, key)] for name in names}
    return [MatchSetup(scenario, name, {key: options[key] for key in keys}) for name, keys in own.items()]


@lru_cache(maxsize=256)
def _unpack(packed: bytes) -> MatchSetup:
    """A worker keeps one copy for all its batches, since the rules' caches know a sheet by its identity."""
    return MatchSetup(*pickle.loads(packed))
