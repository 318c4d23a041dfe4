"""A scenario's triggers: when each fires, and what it does (GR-12)."""

from collections.abc import Iterable, Sequence

import attrs

from arena.engine.features.chain import play
from arena.engine.features.combining import share_of_health
from arena.engine.features.feature import GROUND, Feature, moment
from arena.engine.features.mechanisms import Mechanism, place_mechanisms
from arena.engine.features.warned_attacks import mark
from arena.engine.state.arrivals import join, transform
from arena.engine.state.battle import Battle
from arena.engine.state.components import Component, Fate, Out, Prop
from arena.engine.state.events import Arrived, Event, Moved, NewObjectives, RoundBegan, Said, Worked
from arena.engine.state.health import retire
from arena.engine.state.terms import Objective
from arena.engine.state.triggers import Affect, Trigger, When
from arena.engine.vocabulary import vocabulary_of


@attrs.frozen
class Script(Component, tag="engine.Script"):
    """A scenario's triggers. No side knows them."""

    unknown = True
    triggers: tuple[Trigger, ...] = ()


@attrs.frozen
class Progress(Component, tag="engine.Progress"):
    """How far the triggers have come, each by its place in the `Script`."""

    unknown = True
    fired: tuple[int, ...] = ()
    due: tuple[tuple[int, str], ...] = ()
    """Those set off and not yet played, each with the unit that did it, if one did."""
    moment: int = 0
    lately: tuple[int, ...] = ()
    """Those set off in that `moment`, which none is twice."""


def install(battle: Battle, triggers: Sequence[Trigger]) -> None:
    """Give a battle that is being set up its triggers, and their levers and plates."""
    if triggers:
        battle.put(GROUND, Script(tuple(triggers)))
        place_mechanisms(battle, triggers)


def _among(battle: Battle, who: str, names: Iterable[str]) -> bool:
    return who in names or battle.units[who].team in names


def _standing(battle: Battle, names: Sequence[str]) -> list[str]:
    return [who for who in battle.squares if battle.standing(who) and _among(battle, who, names)]


def _set_off_by(battle: Battle, when: When, event: Event) -> str | None:
    """The unit by which an event sets it off: empty if by none, and None if it does not."""
    match event:
        case RoundBegan(now) if when.round:
            due = now == when.round or (when.every and now > when.round and (now - when.round) % when.every == 0)
            return "" if due else None
        case Worked(squares):
            return "" if (when.lever or when.plate) in squares else None
        case Moved(who) | Arrived(who) if when.enters and battle.standing(who):
            counts = not when.who or _among(battle, who, when.who)
            return who if counts and not set(battle.body(who)).isdisjoint(when.enters) else None
    return None


def _has_fallen(battle: Battle, name: str) -> bool:
    if name not in battle.units:
        expected = any(one.id == name for one in (*battle.waiting, *battle.reserves))
        return not expected and name not in battle.all(Prop)
    out = battle.find(name, Out)
    return not battle.standing(name) and (out is None or out.fate not in (Fate.ESCAPED, Fate.FLED))


def _is_beaten(battle: Battle, team: str, percent: int) -> bool:
    full = sum(battle.health[who].maximum for who, unit in battle.units.items() if unit.team == team)
    left = sum(battle.health[who].hp for who in _standing(battle, (team,)))
    return 0 < 100 * left < percent * full and all(one.team != team for one in battle.waiting)


def _holds(battle: Battle, when: When) -> str | None:
    """The same for the conditions that are a state of the battle."""
    if when.beaten:
        fallen = all(_has_fallen(battle, name) for name in when.falls)
        return "" if fallen and _is_beaten(battle, when.beaten, when.percent) else None
    if when.falls and all(_has_fallen(battle, name) for name in when.falls):
        return when.falls[-1] if when.falls[-1] in battle.units else ""
    if when.below in battle.units and battle.standing(when.below):
        health = battle.health[when.below]
        return when.below if 100 * health.hp < when.percent * health.maximum else None
    return None


def _queue(battle: Battle, causes: Iterable[tuple[int, str | None]]) -> None:
    triggers, progress = battle.get(GROUND, Script).triggers, battle.get(GROUND, Progress)
    stamp = moment(battle)
    for index, cause in causes:
        when, lately = triggers[index].when, progress.lately if progress.moment == stamp else ()
        repeats = when.every or when.lever or when.plate
        if cause is not None and index not in (lately if repeats else progress.fired):
            fired = progress.fired if index in progress.fired else (*progress.fired, index)
            progress = Progress(fired, (*progress.due, (index, cause)), stamp, (*lately, index))
            battle.put(GROUND, progress)


def _affect(battle: Battle, affect: Affect, cause: str) -> None:
    vocabulary = vocabulary_of(battle)
    for who in _standing(battle, affect.who):
        if affect.heal and battle.health[who].hp < battle.health[who].maximum:
            vocabulary.heal(battle, who, share_of_health(battle, who, affect.heal), None, "GR-12")
        if affect.status:
            vocabulary.give_status(battle, who, affect.status, affect.rounds, None, "GR-12")
        if affect.damage:
            vocabulary.damage(battle, who, share_of_health(battle, who, affect.damage), None, cause, "GR-12")
        if affect.flee:
            retire(battle, who, Fate.FLED, rule="GR-12")


def _replace_objectives(battle: Battle, name: str, objectives: tuple[Objective, ...]) -> None:
    teams = tuple(
        attrs.evolve(team, objectives=objectives) if team.name == name else team for team in battle.terms.teams
    )
    battle.terms, battle.held[name], battle.unsettled = attrs.evolve(battle.terms, teams=teams), 0, True
    battle.emit(NewObjectives(name))


def _fire(battle: Battle, trigger: Trigger, cause: str) -> None:
    when = trigger.when
    if when.beaten and not _standing(battle, (when.beaten,)):
        return
    if trigger.say:
        battle.emit(Said(trigger.say, cause))
    if not (when.lever or when.plate):
        play(battle, None, Mechanism(trigger.terrain, trigger.gate, trigger.ignite).work)
    for who, form in trigger.transform:
        if reserve := battle.take_reserve(form):
            transform(battle, who, reserve)
    for who in trigger.arrive:
        if (reserve := battle.take_reserve(who)) and not join(battle, reserve, rule="GR-12"):
            battle.waiting = (*battle.waiting, attrs.evolve(reserve, arrives=battle.round + 1))
            battle.waves = (*battle.waves, (reserve.team, battle.round + 1))
    for affect in trigger.affect:
        _affect(battle, affect, "it" if trigger.say else "the turn of events")
    for team, objectives in trigger.objectives:
        _replace_objectives(battle, team, objectives)
    for warn in trigger.warn:
        grid = battle.grid
        squares = grid.mask(warn.squares)
        for who in _standing(battle, warn.around):
            squares |= grid.near[battle.squares[who], battle.units[who].size, warn.radius] & ~grid.solid
        mark(battle, squares, warn.strike, clock="" if when.round else battle.turn.actor)


class Triggers(Feature):
    def on_event(self, battle: Battle, event: Event) -> None:
        if isinstance(event, RoundBegan | Worked | Moved | Arrived):
            triggers = enumerate(battle.get(GROUND, Script).triggers)
            _queue(battle, [(index, _set_off_by(battle, trigger.when, event)) for index, trigger in triggers])

    def settle(self, battle: Battle) -> None:
        triggers = battle.get(GROUND, Script).triggers
        while triggers:
            _queue(battle, [(index, _holds(battle, trigger.when)) for index, trigger in enumerate(triggers)])
            progress = battle.get(GROUND, Progress)
            if not progress.due:
                return
            battle.put(GROUND, attrs.evolve(progress, due=progress.due[1:]))
            _fire(battle, triggers[progress.due[0][0]], progress.due[0][1])
