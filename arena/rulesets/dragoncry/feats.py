"""Attribute checks on the battlefield: shoves, boulders and rockfalls (DC-1 to DC-3, GR-6)."""

import attrs

from arena import kit
from arena.kit import Aimed, Battle, Check, Did, Forecast, Modifier, Picks, Purpose, Square, Tried, areas, chance, shove
from arena.kit.props import PropKind, props
from arena.rulesets.dragoncry.checks import (
    NORMAL,
    TWO_D6,
    VERY_HARD,
    Attribute,
    Trial,
    chance_to_overpower,
    overpowers,
    passes,
)
from arena.rulesets.dragoncry.form import form_of
from arena.rulesets.dragoncry.lore import plural
from arena.rulesets.dragoncry.turn import Act, break_casting
from arena.rulesets.dragoncry.upshots import away, foresee_push, inflict

SEARCH_RADIUS = 5


def shown(trial: Trial) -> Check:
    score = Modifier(trial.score or 0, "unable to check" if trial.score is None else trial.attribute.title(), "DC-1")
    return Check(
        trial.attribute.title(), trial.difficulty, "needs {} on 2d6" + f"+{trial.score}" * bool(trial.score), (score,)
    )


class Shove(Act, Aimed):
    id = "shove"
    label = "Shove"
    group = "Actions"
    help = "Win an opposed Strength check to drive back by one square an enemy no larger than you."
    rule = "DC-3"
    purpose = Purpose.CONTROL

    def barred(self, battle: Battle, actor: str) -> str | None:
        form = form_of(battle, actor)
        return f"no shoving in {form.stance.title} (DC-24)" if form.stance and "shoving" in form.forbidden else None

    def allows(self, battle: Battle, actor: str, target: str) -> bool:
        return battle.units[target].size <= battle.units[actor].size

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        odds = chance_to_overpower(battle.sheets[actor].strength, form_of(battle, picks[0]).score(Attribute.STRENGTH))
        effects = tuple(foresee_push(battle, actor, picks[0], 1, odds))
        return Forecast(effects, notes=(f"wins the check {odds:.0%}" if effects else "there is no room behind it",))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        target = picks[0]
        won = overpowers(battle.sheets[actor].strength, form_of(battle, target).score(Attribute.STRENGTH), battle.dice)
        battle.emit(Tried(actor, "shove", won, target, rule=self.rule, rolls=battle.dice.take()))
        if won:
            shove(battle, target, away(battle, actor, target), 1, actor, self.rule)


class PushBoulder(kit.PushBoulder):
    help = f"Pass Strength {VERY_HARD} to roll it one square away from you. It fills a chasm that it drops into."
    rule = "DC-2"

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return Act().blocked(battle, actor)

    def chance(self, battle: Battle, actor: str) -> float:
        return chance(passes, form_of(battle, actor).trial(Attribute.STRENGTH, VERY_HARD))

    def attempt(self, battle: Battle, actor: str) -> bool:
        battle.act()
        break_casting(battle, actor)
        moved = passes(form_of(battle, actor).trial(Attribute.STRENGTH, VERY_HARD), battle.dice)
        battle.emit(Tried(actor, "push the boulder", moved, rule="DC-1 DC-2", rolls=battle.dice.take()))
        return moved


class Search(Act):
    id = "search"
    label = "Search"
    help = f"Pass Observation {NORMAL} to find the rockfalls in sight within {SEARCH_RADIUS} squares."
    rule = "DC-1"

    def _area(self, battle: Battle, actor: str) -> tuple[Square, ...]:
        return tuple(areas.in_sight(battle.grid, battle.squares[actor], SEARCH_RADIUS, battle.units[actor].size))

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        trial = form_of(battle, actor).trial(Attribute.OBSERVATION, NORMAL)
        notes = (f"finds what is there {chance(passes, trial):.0%}",)
        return Forecast(checks=(shown(trial),), notes=notes, area=self._area(battle, actor))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        passed = passes(form_of(battle, actor).trial(Attribute.OBSERVATION, NORMAL), battle.dice)
        area, team, found = self._area(battle, actor), battle.units[actor].team, 0
        for entity, trap in props(battle, PropKind.TRAP).items():
            if passed and trap.squares[0] in area and team not in trap.found_by:
                battle.put(entity, attrs.evolve(trap, found_by=(*trap.found_by, team)))
                found += 1
        result = f"finds {plural(found, 'rockfall') if found else 'nothing new'}" if passed else "cannot tell"
        battle.emit(Did(actor, f"studies the ceiling and {result}", rule=self.rule, rolls=battle.dice.take()))


def weather_rockfall(battle: Battle, who: str) -> None:
    saved = passes(form_of(battle, who).trial(Attribute.CONSTITUTION, NORMAL), battle.dice)
    turns = 0 if saved else battle.dice.roll(TWO_D6, "turns")
    phrase = "weathers the falling stones" if saved else "is beaten down by the stones"
    battle.emit(Did(who, phrase, rule="DC-1 DC-2", rolls=battle.dice.take()))
    if turns:
        inflict(battle, who, "stunned", turns, None, "DC-2")


SHOVE, PUSH_BOULDER, SEARCH = Shove(), PushBoulder(), Search()
