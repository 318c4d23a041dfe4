"""What is settled by an attribute check: shoves, boulders, searches and rockfalls (DC-1 to DC-3)."""

import attrs

from arena.kit import Aimed, Battle, Did, Forecast, Picks, Purpose, PushBoulder, Tried, areas, chance, shove
from arena.kit.forecasts import away_from, forecast_shove
from arena.kit.props import PropKind, props
from arena.kit.vocabulary import MainAction
from arena.rulesets.dragoncry import checks
from arena.rulesets.dragoncry.checks import NORMAL, TWO_D6, VERY_HARD, Attribute, check_display, passes
from arena.rulesets.dragoncry.conditions import apply_condition
from arena.rulesets.dragoncry.data import plural
from arena.rulesets.dragoncry.state import stats_of

SEARCH_RADIUS = 5


class Shove(MainAction, Aimed):
    id = "shove"
    label = "Shove"
    group = "Actions"
    help = "Win an opposed Strength check to drive back by one square an enemy no larger than you."
    rule = "DC-3"
    purpose = Purpose.CONTROL

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return super().blocked(battle, actor) or stats_of(battle, actor).stance_forbids("shoving")

    def _strengths(self, battle: Battle, actor: str, target: str) -> tuple[int, int | None]:
        return battle.sheets[actor].strength, stats_of(battle, target).score(Attribute.STRENGTH)

    def allows(self, battle: Battle, actor: str, target: str) -> bool:
        return battle.units[target].size <= battle.units[actor].size

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        odds = checks.strength_contest_chance(*self._strengths(battle, actor, picks[0]))
        effects = forecast_shove(battle, picks[0], away_from(battle, actor, picks[0]), 1, odds)
        return Forecast(effects, notes=(f"wins the check {odds:.0%}" if effects else "there is no room behind it",))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        target = picks[0]
        won = checks.wins_strength_contest(*self._strengths(battle, actor, target), battle.dice)
        battle.emit(Tried(actor, "shove", won, target, rule=self.rule, rolls=battle.dice.take()))
        if won:
            shove(battle, target, away_from(battle, actor, target), 1, actor, self.rule)


class StrengthPush(PushBoulder):
    help = f"Pass Strength {VERY_HARD} to roll it one square away from you. It fills a chasm that it drops into."
    rule = "DC-2"


class Search(MainAction):
    id = "search"
    label = "Search"
    help = f"Pass Observation {NORMAL} to find the rockfalls in sight within {SEARCH_RADIUS} squares."
    rule = "DC-1"

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        check = stats_of(battle, actor).check(Attribute.OBSERVATION, NORMAL)
        notes = (f"finds what is there {chance(passes, check):.0%}",)
        return Forecast(checks=(check_display(check),), notes=notes, area=areas.band(battle, actor, 0, SEARCH_RADIUS))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        passed = passes(stats_of(battle, actor).check(Attribute.OBSERVATION, NORMAL), battle.dice)
        area, team, found = areas.band(battle, actor, 0, SEARCH_RADIUS), battle.units[actor].team, 0
        for entity, trap in props(battle, PropKind.TRAP).items():
            if passed and trap.squares[0] in area and team not in trap.found_by:
                battle.put(entity, attrs.evolve(trap, found_by=(*trap.found_by, team)))
                found += 1
        result = f"finds {plural(found, 'rockfall') if found else 'nothing new'}" if passed else "cannot tell"
        battle.emit(Did(actor, f"studies the ceiling and {result}", rule=self.rule, rolls=battle.dice.take()))


def rockfall(battle: Battle, who: str) -> None:
    saved = passes(stats_of(battle, who).check(Attribute.CONSTITUTION, NORMAL), battle.dice)
    turns = 0 if saved else battle.dice.roll(TWO_D6, "turns")
    phrase = "weathers the falling stones" if saved else "is beaten down by the stones"
    battle.emit(Did(who, phrase, rule="DC-1 DC-2", rolls=battle.dice.take()))
    if turns:
        apply_condition(battle, who, "stunned", turns, None, "DC-2")


SHOVE, PUSH_BOULDER, SEARCH = Shove(), StrengthPush(), Search()
