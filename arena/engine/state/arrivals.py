"""Creatures and props entering a battle: at its start, as reinforcements, or summoned."""

from collections.abc import Iterable
from itertools import count
from string import ascii_uppercase
from typing import Any

import attrs

from arena.engine.dice.distributions import d
from arena.engine.state.battle import Battle
from arena.engine.state.components import Fate, Health, Out, Prop, Unit
from arena.engine.state.events import Arrived, Transformed
from arena.engine.state.knowledge import look
from arena.engine.state.occupancy import nearest_room
from arena.engine.state.setup import Recruit

MOST_CREATURES = 400


def enter(battle: Battle, recruit: Recruit, summoner: str | None = None) -> bool:
    """Put a creature on the map, as near its square as there is room. It has no place in the order yet."""
    build, who = battle.rules.build(recruit.sheet), recruit.id
    identity = who, recruit.name, recruit.label, recruit.team, recruit.creature
    unit = Unit(*identity, build.size, build.flying, summoner, battle.terms.leader(recruit.team))
    if build.squeezes and build.size > 1:
        unit = attrs.evolve(unit, full_size=build.size)
    square = nearest_room(battle, unit, recruit.square)
    if square is None:
        return False
    battle.set_creature(unit, recruit.sheet)
    full = recruit.full_health(build.hp)
    battle.health[who] = Health(max(min(1, full), full - recruit.wounds), full)
    battle.place(who, square)
    for component in recruit.carried:
        battle.put(who, component)
    return True


def roll_initiative(battle: Battle, newcomers: Iterable[str]) -> None:
    """Ties are rolled off (GR-7) on a die so large that a second tie does not matter."""
    ranks = dict(battle.initiative)
    for who in newcomers:
        ranks[who] = (*battle.rules.initiative(battle, who), battle.dice.roll(d(1, 1000)))
    battle.initiative = ranks
    battle.order = tuple(sorted(ranks, key=ranks.__getitem__, reverse=True))


def join(battle: Battle, recruit: Recruit, summoner: str | None = None, rule: str = "") -> bool:
    """Bring a creature into a fight that has begun. False if there is no room."""
    if not enter(battle, recruit, summoner):
        return False
    roll_initiative(battle, [recruit.id])
    look(battle)
    battle.emit(Arrived(recruit.id, battle.squares[recruit.id], rule=rule))
    return True


def transform(battle: Battle, who: str, form: Recruit) -> None:
    """Turn a unit into another creature with the same share of its health, or with all of it if it had fallen."""
    if who not in battle.units:
        return
    unit, health, square, stood = battle.units[who], battle.health[who], battle.last_body(who)[0], battle.standing(who)
    build = battle.rules.build(form.sheet)
    if nearest_room(battle, attrs.evolve(unit, size=build.size, flying=build.flying, full_size=0), square) is None:
        return
    if who in battle.squares:
        battle.put(who, Out(Fate.VANISHED, square))
        battle.place(who, None)
        battle.rules.left(battle, who, None)
    battle.erase(who)
    full = form.full_health(build.hp)
    wounds = full - -(-full * health.hp // health.maximum) if stood else 0
    enter(battle, attrs.evolve(form, id=who, label=unit.label, team=unit.team, square=square, wounds=wounds))
    battle.unsettled = True
    look(battle)
    battle.emit(Transformed(who, unit.name, form.name, rule="GR-12"))


def reinforce(battle: Battle) -> None:
    """Bring in those who are due. One that finds no room waits."""
    if battle.waves:
        battle.waiting = tuple(r for r in battle.waiting if r.arrives > battle.round or not join(battle, r))
        expected = {(recruit.team, recruit.arrives) for recruit in battle.waiting}
        battle.waves = tuple(wave for wave in battle.waves if wave[1] > battle.round or wave in expected)
        battle.unsettled = True


def summon(battle: Battle, summoner: str, creature: str, sheet: Any, rule: str = "") -> str | None:
    """Bring a new creature to the summoner's side, beside it. None if there is no room."""
    if len(battle.squares) >= MOST_CREATURES:
        return None
    present: list[Unit | Recruit] = [*battle.units.values(), *battle.waiting]
    used = {text for one in present for text in (one.id, one.name)}
    number = next(n for n in count(1) if used.isdisjoint((f"{creature}-{n}", f"{creature} {n}")))
    labels = {one.label for one in present if one.id in battle.squares or one.id not in battle.units}
    wanted = [creature[0] + mark for mark in (str(number)[-1], *"123456789", *ascii_uppercase)]
    label = next((label for label in wanted if label not in labels), wanted[0])
    team, square = battle.units[summoner].team, battle.squares[summoner]
    recruit = Recruit(f"{creature}-{number}", f"{creature} {number}", label, team, square, sheet, creature)
    return recruit.id if join(battle, recruit, summoner, rule) else None


def add_prop(battle: Battle, prop: Prop) -> str:
    """Put a prop on the map and return its id, under which a ruleset can keep components. `battle.erase` removes it."""
    x, y = prop.squares[0]
    ids = (f"{prop.name}@{x},{y}" + "'" * primes for primes in count())
    entity = next(one for one in ids if one not in battle.all(Prop) and one not in battle.units)
    battle.put(entity, prop)
    return entity
