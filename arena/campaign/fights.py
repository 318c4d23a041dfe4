"""Sets up a run's next fight, and applies that fight's result to the run."""

from collections import Counter
from collections.abc import Mapping
from math import ceil
from typing import Any

import attrs

from arena.campaign.config import config
from arena.campaign.run import ArenaResult, Hero, Run
from arena.engine import schema
from arena.engine.dice.rolling import derive_seed
from arena.engine.rules.registry import load_ruleset
from arena.engine.serial.codec import decode, encode
from arena.engine.state.components import Component, Fate, Out
from arena.engine.state.setup import Setup
from arena.engine.state.summaries import Gauge
from arena.engine.state.terms import Team
from arena.engine.turns.playable import PlayableBattle
from arena.engine.turns.start import deploy
from arena.scenario.generate.skirmish import Entrant, skirmish
from arena.scenario.model.creature import roster
from arena.storage import PERSON

PARTY, FOES = "party", "foes"
_FATAL = (Fate.FALLEN, Fate.DEAD, Fate.PLUNGED, Fate.VANISHED)
_SEEDS = 1_000_000


def sheet_of(run: Run, hero: Hero) -> Any:
    return schema.read(load_ruleset(run.ruleset).sheet, hero.sheet)


def health_of(run: Run, hero: Hero) -> tuple[int, int]:
    """A hero's current and maximum health."""
    most = load_ruleset(run.ruleset).build(sheet_of(run, hero)).hp
    return max(1, most - hero.wounds), most


def fight_seed(run: Run) -> int:
    return derive_seed(run.seed, f"fight {run.number}") % _SEEDS


def setup_of(run: Run) -> Setup:
    """The coming arena. The hardiest heroes stand in front."""
    arena = run.arenas[run.number - 1]
    party = [
        Entrant(
            hero.creature,
            hero.creature,
            hero.name,
            sheet_of(run, hero),
            hero.wounds,
            tuple(decode(data, Component) for data in hero.carried),
        )
        for hero in sorted(run.party, key=lambda hero: -roster()[hero.creature].might)
    ]
    return skirmish(
        run.ruleset,
        party,
        arena.enemies,
        seed=fight_seed(run),
        landscape=arena.landscape,
        teams=(Team(PARTY, PERSON), Team(FOES, run.strength)),
        title=f"Arena {run.number} of {len(run.arenas)}",
        brief="The gauntlet. Wounds are carried into the next arena, and whoever dies stays dead.",
    )


def reserves(run: Run) -> dict[str, list[Gauge]]:
    """Each hero's mana, spell slots and the like, as it would enter the coming arena with them."""
    battle = deploy(setup_of(run), 0)
    return {
        hero.creature: [one for one in battle.rules.gauges(battle, hero.creature) if one.lasting and one.maximum]
        for hero in run.party
    }


def after_fight(run: Run, battle: PlayableBattle, help_taken: Mapping[str, int]) -> Run:
    """The run after a finished fight. Anything but a victory ends it."""
    winner = battle.outcome.winner if battle.outcome else None
    result = ArenaResult("victory" if winner == PARTY else "defeat" if winner else "draw", battle.round)
    heroes = tuple(hero if hero.died else _after(hero, battle, run.number, result) for hero in run.heroes)
    return _ended(attrs.evolve(run, heroes=heroes), result, help_taken)


def abandoned(run: Run, help_taken: Mapping[str, int]) -> Run:
    return _ended(run, ArenaResult("abandoned"), help_taken)


def _ended(run: Run, result: ArenaResult, help_taken: Mapping[str, int]) -> Run:
    return attrs.evolve(run, bouts=(*run.bouts, result), save="", help=dict(Counter(run.help) + Counter(help_taken)))


def _after(hero: Hero, battle: PlayableBattle, number: int, result: ArenaResult) -> Hero:
    """One who is only down, knocked out or a captive lives, unless the enemy holds the field."""
    who = hero.creature
    out, health, standing = battle.find(who, Out), battle.health[who], battle.standing(who)
    if result.verdict == "defeat" or (out is not None and out.fate in _FATAL):
        return attrs.evolve(hero, died=number)
    wounds = health.maximum - max(1, health.hp)
    lasting = (store[who] for kind, store in battle.stores.items() if kind.lasting and who in store)
    return attrs.evolve(
        hero,
        wounds=max(0, wounds - ceil(wounds * config().mending)),
        carried=tuple(sorted(map(encode, lasting), key=str)),
        experience=hero.experience + config().experience[0 if standing else 1],
    )
