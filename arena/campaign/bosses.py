"""Bosses: shipped scenarios, with the run's party in place of their own."""

from collections.abc import Sequence
from functools import cache

import attrs

from arena.ai.registry import DEFAULT_AI
from arena.campaign.content import content
from arena.campaign.run import Encounter, Run
from arena.engine.state.setup import Recruit, Setup
from arena.scenario.controls import PERSON
from arena.scenario.generate.skirmish import Entrant
from arena.scenario.loading import load_scenario
from arena.scenario.model.creature import roster
from arena.scenario.model.labels import names_and_labels
from arena.scenario.model.scenario import Scenario
from arena.scenario.model.specs import UnitSpec
from arena.scenario.paths import shipped_scenarios


@cache
def boss_scenario(name: str) -> Scenario:
    """By its path, so that a scenario of the player's own with that name changes no run."""
    return load_scenario(str(shipped_scenarios() / f"{name}.toml"))


def bosses_for(ruleset: str, act: int) -> list[str]:
    return [
        name for name, one in content().bosses.items() if one.act == act and ruleset in boss_scenario(name).rulesets
    ]


def boss_setup(run: Run, encounter: Encounter, party: Sequence[Entrant]) -> Setup:
    """The heroes take the squares of the scenario's, and the escort enters as near the boss as there is room."""
    scenario = boss_scenario(encounter.scenario)
    setup = scenario.setup(run.ruleset)
    own, hostile = scenario.teams[0].name, scenario.teams[1].name
    starts = [one.square for one in setup.recruits if one.team == own]
    kept = [one for one in setup.recruits if one.team != own]
    cast = [(one, own, starts[index % len(starts)]) for index, one in enumerate(party)]
    # An id that ends in no number leaves each to be numbered on from the scenario's own of its kind.
    escort = (Entrant(name, f"{name}-{n}-escort", roster()[name].title) for n, name in enumerate(encounter.enemies))
    cast += [(one, hostile, kept[0].square) for one in escort]
    specs = [UnitSpec(one.id, team, one.creature, one.name) for one, team, _ in cast]
    units = [*(unit for unit in scenario.units if unit.team != own), *specs]
    named = dict(zip((unit.id for unit in units), names_and_labels(units, scenario.teams), strict=True))

    boss, health = kept[0].id, content().bosses[encounter.scenario].health_percent
    forms = [boss, *(form for trigger in setup.triggers for who, form in trigger.transform if who == boss)]

    def fitted(one: Recruit) -> Recruit:
        name, label = named.get(one.id, (one.name, one.label))
        return attrs.evolve(one, name=name, label=label, health_percent=health if one.id in forms else 100)

    added = [one.recruit(run.ruleset, unit, "", "", at) for (one, _, at), unit in zip(cast, specs, strict=True)]
    # The scenario's own AI is the default one, with a temper that suits the boss.
    teams = tuple(
        team if team.control == PERSON or run.strength == DEFAULT_AI else attrs.evolve(team, control=run.strength)
        for team in setup.terms.teams
    )
    recruits = tuple(map(fitted, [*added[: len(party)], *kept, *added[len(party) :]]))
    terms = attrs.evolve(setup.terms, teams=teams)
    return attrs.evolve(setup, terms=terms, recruits=recruits, reserves=tuple(map(fitted, setup.reserves)))
