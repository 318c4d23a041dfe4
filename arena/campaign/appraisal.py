"""What a hero is good for, by the forecasts of its own actions: spells, stances, runes and talents count."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import fsum
from typing import Literal

import attrs

from arena.ai.picks import candidate_picks
from arena.campaign.growth import sheet_of
from arena.campaign.heroes import YARDSTICK, Stats, stats_of
from arena.campaign.run import Hero
from arena.engine.actions.action import Purpose
from arena.engine.actions.forecast import Allies, Alter, Deny, Edge, Effect, Forecast, Harm, Heal, Remove, Shift, Spend
from arena.engine.evaluation.strength import plain_damage
from arena.engine.state.arrivals import roll_initiative
from arena.engine.state.battle import Battle
from arena.engine.state.components import Turn
from arena.engine.state.knowledge import look
from arena.engine.state.setup import Recruit, Setup
from arena.engine.state.terms import Team, Terms
from arena.engine.turns.start import deploy
from arena.scenario.model.creature import roster

Ability = Literal["pushes", "hinders", "burns", "heals"]
TURNS = 4
"""That a hero has in a fight."""
_LASTS = 2
"""The most turns for which a blessing, a curse or a summoned friend is counted, or that go on healing."""
_HERO, _FRIEND, _FOES = "hero", "friend", ("near", "far")
_FRIENDS_KIND = "fighter"
_USEFUL = (Purpose.ATTACK, Purpose.CONTROL, Purpose.SUPPORT)
_BESIDE_THE_ACTION = ("bonus", "free")
_SECOND_TARGET, _PUSH = 0.5, 0.5
"""How often an area catches a second enemy, and a push's worth in turns of whoever is pushed, with its collisions."""


@attrs.frozen
class Appraisal:
    stats: Stats
    output: float
    """What a turn of its is worth, in damage to the yardstick."""
    healing: float
    """The health that it can give back in a fight."""
    abilities: frozenset[Ability]
    """What its attacks and spells do besides damage, for relics to build on."""


def appraise(ruleset: str, hero: Hero) -> Appraisal:
    """Rested, and without its relics."""
    return _appraise(ruleset, hero.creature, json.dumps(hero.sheet))


@lru_cache(maxsize=256)
def _appraise(ruleset: str, creature: str, sheet: str) -> Appraisal:
    hero = Hero(creature, _HERO, json.loads(sheet))
    stats, abilities = stats_of(ruleset, hero), set[Ability]()
    battle = _meeting(ruleset, hero, 4 if stats.shoots else 1)
    actions, extras, healing = [(stats.deals, 1.0)], [0.0], 0.0
    forecasts = list(_forecasts(battle))
    rate = _rate_of_fire(stats, (forecast for _, forecast in forecasts))
    for beside, forecast in forecasts:
        worth = fsum(_worth(battle, effect) for effect in forecast.effects) / (1 + forecast.delay)
        spent = TURNS * fsum(effect.share for effect in forecast.effects if isinstance(effect, Spend))
        if beside:
            extras.append(worth / max(_LASTS, spent))
        else:
            actions.append((worth if spent > 1 else worth * rate, 1 / max(1.0, spent)))
        healed = fsum(effect.amount for effect in forecast.effects if isinstance(effect, Heal))
        healing = max(healing, healed * TURNS / max(TURNS / _LASTS, spent))
        abilities.update(_abilities(forecast))
    usual = max(worth for worth, often in actions if often == 1)
    special = max((worth - usual) * often for worth, often in actions)
    return Appraisal(stats, usual + special + max(extras), healing + TURNS * _regained(battle), frozenset(abilities))


def _rate_of_fire(stats: Stats, forecasts: Iterable[Forecast]) -> float:
    """The share of its turns in which a shooter shoots. A forecast is of one shot, and leaves out the reloading."""
    shot = next((one.harms[0].odds.mean for one in forecasts if one.harms), 0.0) if stats.shoots else 0.0
    return min(1.0, stats.deals / shot) if shot else 1.0


def _regained(battle: Battle) -> int:
    """As a turn starts, when it is hurt."""
    hurt, half = battle.clone(), battle.health[_HERO].maximum // 2
    hurt.health[_HERO] = attrs.evolve(hurt.health[_HERO], hp=half)
    hurt.rules.start_turn(hurt, _HERO)
    return hurt.health[_HERO].hp - half


def _meeting(ruleset: str, hero: Hero, apart: int) -> Battle:
    """The hero's turn, with two enemies before it, and beside it a friend who is hurt."""
    friend, foe = (roster()[name].sheet(ruleset) for name in (_FRIENDS_KIND, YARDSTICK))
    recruits = (
        Recruit(_HERO, _HERO, "@H", "heroes", (2, 3), sheet_of(ruleset, hero)),
        Recruit(_FRIEND, _FRIEND, "@F", "heroes", (2, 2), friend),
        *(Recruit(who, who, f"o{n}", "foes", (2 + apart, 3 + n), foe) for n, who in enumerate(_FOES)),
    )
    terms = Terms("", ruleset, (Team("heroes"), Team("foes")), ground_acts=True)
    battle = deploy(Setup(terms, ("." * 12,) * 8, recruits), 0)
    battle.health[_FRIEND] = attrs.evolve(battle.health[_FRIEND], hp=battle.health[_FRIEND].maximum // 2)
    roll_initiative(battle, battle.units)
    look(battle)
    battle.round, battle.turn = 1, Turn(_HERO, battle.squares[_HERO])
    battle.rules.start_turn(battle, _HERO)
    return battle


def _forecasts(battle: Battle) -> Iterator[tuple[bool, Forecast]]:
    """Each with whether it leaves the turn's attack."""
    for action in battle.rules.actions(battle, _HERO):
        if action.purpose in _USEFUL and not action.blocked(battle, _HERO):
            for picks in candidate_picks(action, battle, _HERO):
                yield action.cost in _BESIDE_THE_ACTION, action.forecast(battle, _HERO, picks)


def _worth(battle: Battle, effect: Effect) -> float:
    turn = plain_damage(battle.rules, battle.sheets[_FOES[0]], battle.sheets[_FRIEND])
    whose = {_FOES[0]: 1.0, _FOES[1]: _SECOND_TARGET}.get(getattr(effect, "target", ""), -1.0)
    match effect:
        case Harm(who, odds):
            return whose * odds.mean_up_to(battle.health[who].hp)
        case Remove(who, chance):
            return whose * chance * battle.health[who].hp
        case Deny(_, turns, chance):
            return whose * chance * min(turns, _LASTS) * turn
        case Edge(_, attack, defence, turns, chance):
            return -whose * chance * min(turns, _LASTS) * (attack + defence * turn / 2)
        case Shift(who, _, chance) if who in _FOES:
            return whose * chance * _PUSH * turn
        case Allies(count, _, attack, turns):
            return count * attack * min(turns, _LASTS)
    return 0.0


def _abilities(forecast: Forecast) -> Iterator[Ability]:
    """A shove or a trip costs the turn's attack, so it counts only where it comes with damage."""
    for effect in forecast.effects:
        match effect:
            case Heal():
                yield "heals"
            case Alter("fire"):
                yield "burns"
            case Shift(who) if who in _FOES and forecast.harms:
                yield "pushes"
            case Deny(who) | Edge(who) if who in _FOES and forecast.harms:
                yield "hinders"
