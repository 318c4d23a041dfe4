"""What befalls a creature besides damage, from a table (DC-20), a weapon, a special move or a spell."""

from collections.abc import Iterator
from typing import Literal

import attrs

from arena.kit import Battle, Condition, Deny, Did, Edge, Names, Remove, Shift, afflict, chance, condition, shove
from arena.kit.events import Gained
from arena.kit.forecasts import Effect
from arena.kit.grid import Direction, distance, heading, slide
from arena.rulesets.dragoncry import arms
from arena.rulesets.dragoncry.checks import passes
from arena.rulesets.dragoncry.edges import edge_towards
from arena.rulesets.dragoncry.form import form_for, form_of
from arena.rulesets.dragoncry.lore import Upshot, plural
from arena.rulesets.dragoncry.sheet import Weapon
from arena.rulesets.dragoncry.states import STATES
from arena.rulesets.dragoncry.turn import break_casting


@attrs.frozen
class Afflicted(Gained, tag="dragoncry.Afflicted"):
    """Says what the condition does, and for how long."""

    turns: int
    effect: str

    def words(self, name: Names) -> str:
        return f"{name(self.who)} is {self.condition} for {plural(self.turns, 'turn')}: {self.effect}."


def inflict(battle: Battle, who: str, name: str, turns: int, source: str | None, rule: str) -> None:
    """Give a condition. It never shortens one that is already there."""
    state, already = STATES[name], condition(battle, who, name)
    if name in battle.sheets[who].immune:
        battle.emit(Did(who, f"cannot be {name}", rule=rule))
    elif already is None or (already.turns or 0) < turns:
        tone: Literal["good", "bad"] = "good" if state.good else "bad"
        afflict(battle, who, Condition(name, turns, source=source, rule=rule, tone=tone, quiet=True))
        battle.emit(Afflicted(who, name, turns, str(state), rule=rule))
        if state.helpless:
            break_casting(battle, who)


def away(battle: Battle, source: str, who: str) -> Direction:
    """From the nearest square of one body to the nearest of the other, the straightest of them."""
    pairs = [(a, b) for a in battle.body(source) for b in battle.body(who)]
    return heading(*min(pairs, key=lambda ab: (distance(*ab), abs(ab[0][0] - ab[1][0]) + abs(ab[0][1] - ab[1][1]))))


def _movable(battle: Battle, source: str, who: str) -> bool:
    return source in battle.squares and battle.units[who].size <= battle.units[source].size


def suffer(battle: Battle, who: str, upshot: Upshot, other: str, rule: str, weapon: Weapon | None = None) -> None:
    """`other` is who it is driven away from. Without a `weapon`, the one at stake is whichever is in hand."""
    form = form_of(battle, who)
    if upshot.save:
        saved = passes(form.trial(upshot.save, upshot.difficulty), battle.dice)
        escape = f"avoids being {upshot.inflicts}" if upshot.inflicts else "stands firm"
        phrase = escape if saved else "fails to resist"
        battle.emit(Did(who, phrase, rule="DC-1 DC-2", rolls=battle.dice.take()))
        if saved:
            return
    if upshot.inflicts:
        inflict(battle, who, upshot.inflicts, upshot.turns, other, rule)
    weapon = weapon or next(iter(form.held), None)
    if upshot.weapon != "kept" and weapon not in form.held:
        inflict(battle, who, "shaken", 2, other, rule)
    elif weapon and upshot.weapon == "dropped":
        arms.drop(battle, who, weapon, rule)
    elif weapon and upshot.weapon == "broken":
        battle.emit(Did(who, f"is left holding the pieces of the {weapon.name}", rule=rule))
        arms.lose(battle, who, weapon)
    if upshot.knockback and _movable(battle, other, who):
        shove(battle, who, away(battle, other, who), upshot.knockback, other, rule)


def foresee_condition(battle: Battle, source: str, who: str, name: str, turns: int, odds: float) -> Iterator[Effect]:
    state = STATES[name]
    if name in battle.sheets[who].immune or condition(battle, who, name):
        return
    if state.idle:
        yield Deny(who, turns, odds, name)
    elif state.drain:
        # No effect says "damage in later turns", so it counts towards the attack of whoever causes it.
        gain = state.drain if battle.hostile(source, who) else -state.drain
        yield Edge(source, gain, 0.0, turns, odds, f"{battle.name(who)} {name}")
    else:
        form = form_of(battle, who)
        yield edge_towards(battle, who, form_for(form.sheet, form.arms, (*form.conditions, name)), turns, odds, name)


def foresee_push(battle: Battle, source: str, who: str, squares: int, odds: float) -> Iterator[Effect]:
    route = slide(battle, who, away(battle, source, who), squares)
    if route.plunges:
        yield Remove(who, odds, "into the chasm")
    elif route.path:
        yield Shift(who, route.path[-1], odds)


def foresee(battle: Battle, source: str, who: str, upshot: Upshot, odds: float) -> Iterator[Effect]:
    """The forecast of a rider, given the chance that the blow lands and leaves the target standing."""
    form = form_of(battle, who)
    if upshot.save:
        odds *= 1 - chance(passes, form.trial(upshot.save, upshot.difficulty))
    if odds <= 0:
        return
    if upshot.inflicts:
        yield from foresee_condition(battle, source, who, upshot.inflicts, upshot.turns, odds)
    if upshot.weapon != "kept" and form.held:
        yield foresee_disarming(battle, who, form.held[0], odds)
    if upshot.knockback and _movable(battle, source, who):
        yield from foresee_push(battle, source, who, upshot.knockback, odds)


def foresee_disarming(battle: Battle, who: str, weapon: Weapon, odds: float) -> Edge:
    """Reckoned at two turns: one to walk to the weapon or draw another, and one to take it up."""
    form = form_of(battle, who)
    return edge_towards(battle, who, form.armed(arms.arms_without(form.arms, weapon)), 2, odds, "disarmed")
