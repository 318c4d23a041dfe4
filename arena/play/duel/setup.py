"""From a duel's terms to its fight: the scenarios that will do, the teams, and who commands each creature."""

import secrets
from datetime import datetime
from functools import cache

import attrs

from arena.engine.dice.rolling import derive_seed
from arena.engine.errors import ArenaError
from arena.engine.state.setup import Setup
from arena.engine.state.terms import Team
from arena.play.duel import draft
from arena.play.duel.record import SEATS, Duel, Duellist, DuelTerms
from arena.play.start import controls_for
from arena.scenario.controls import DEFAULT_ENEMY, PERSON
from arena.scenario.generate.random_sides import might_of, roll_side
from arena.scenario.generate.skirmish import TEAMS, skirmish
from arena.scenario.loading import load_scenario
from arena.scenario.model.scenario import Scenario
from arena.scenario.paths import shipped_scenarios, toml_files

_FRIENDS = (Team("party", PERSON), Team("foes", DEFAULT_ENEMY))


@cache
def _shipped() -> dict[str, Scenario]:
    return {path.stem: load_scenario(path) for path in toml_files(shipped_scenarios())}


def scenarios_for(terms: DuelTerms) -> dict[str, Scenario]:
    """Rivals need exactly two teams, and friends at least a creature each."""

    def suits(scenario: Scenario) -> bool:
        own = _persons_team(scenario.teams)
        return sum(unit.team == own for unit in scenario.units) > 1 if terms.together else len(scenario.teams) == 2

    return {name: one for name, one in _shipped().items() if terms.ruleset in one.rulesets and suits(one)}


def _scenario(terms: DuelTerms) -> Scenario:
    if (scenario := scenarios_for(terms).get(terms.scenario)) is None:
        raise ArenaError(f"the scenario {terms.scenario!r} cannot be played on these terms")
    return scenario


def _persons_team(teams: tuple[Team, ...]) -> str:
    return next(team for team, control in controls_for(teams).items() if control == PERSON)


def teams_of(terms: DuelTerms) -> tuple[str, str]:
    """The team of each seat."""
    teams = _scenario(terms).teams if terms.scenario else _FRIENDS if terms.together else TEAMS
    return (_persons_team(teams),) * 2 if terms.together else (teams[0].name, teams[1].name)


def new_duel(terms: DuelTerms, players: tuple[Duellist, Duellist]) -> Duel:
    """Its seed is too long to be found by trying each against the dice seen so far."""
    name = f"{datetime.now():%Y%m%d-%H%M%S}-duel-{secrets.token_hex(4)}"
    duel = Duel(name, terms, players, teams_of(terms), secrets.randbits(63))
    return attrs.evolve(duel, waiting_for=draft.picker(duel))


def setup_of(duel: Duel) -> Setup:
    """A drafted fight's map is the same from either end."""
    ruleset, seed = duel.terms.ruleset, derive_seed(duel.seed, "duel map")
    first, second = (draft.party(duel, seat) for seat in SEATS)
    if duel.terms.scenario:
        setup = _scenario(duel.terms).setup(ruleset, seed=seed)
    elif duel.terms.together:
        foes = roll_side(might_of([*first, *second]), seed)
        setup = skirmish(ruleset, [*first, *second], foes, seed=seed, teams=_FRIENDS, title="Draft", ground_acts=True)
    else:
        setup = skirmish(ruleset, first, second, seed=seed, title="Draft", ground_acts=True)
    roles = "; ".join(f"{duel.players[seat].name} plays {_role(duel, setup, seat)}" for seat in SEATS)
    if (brief := setup.terms.brief) and not duel.terms.together:
        brief = f"For {_persons_team(setup.terms.teams)}: {brief}"  # Its "you" is only one of the two.
    terms = attrs.evolve(setup.terms, name=f"{duel.title}: {setup.terms.name}", brief=f"{brief}\n{roles}.".strip())
    return attrs.evolve(setup, terms=terms)


def _role(duel: Duel, setup: Setup, seat: int) -> str:
    team = duel.teams[seat]
    own = (one.name for one in setup.recruits if commander(duel, setup, team, one.id) == seat and one.team == team)
    return ", ".join(own) if duel.terms.together else team


def commander(duel: Duel, setup: Setup, team: str, creature: str) -> int | None:
    """The seat that chooses for a creature of that team. None for the AI's. Of friends, the first has any summons."""
    if team not in duel.teams:
        return None
    if not duel.terms.together:
        return duel.teams.index(team)
    heroes = [one.id for one in setup.recruits if one.team == team]
    place = heroes.index(creature) if creature in heroes else 0
    return place % 2 if duel.terms.scenario else int(place >= len(draft.party(duel, 0)))
