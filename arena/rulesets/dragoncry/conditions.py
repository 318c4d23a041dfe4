"""Giving a creature a timed condition. `data.CONDITIONS` says what each one does."""

from collections.abc import Iterator
from typing import Literal

import attrs

from arena.kit import Battle, Condition, Deny, Did, Edge, Names, afflict, condition, cure
from arena.kit.events import Gained
from arena.kit.forecasts import Effect
from arena.kit.props import Prop, PropKind
from arena.rulesets.dragoncry.attack_profiles import forecast_stats_change
from arena.rulesets.dragoncry.data import CONDITIONS, SPELLS, plural
from arena.rulesets.dragoncry.state import Casting, stats_for, stats_of

_WEB_NOTE = "Fire frees whoever is in it."


@attrs.frozen
class ConditionGained(Gained, tag="dragoncry.Afflicted"):
    """A creature has gained a condition: what it does, and for how long."""

    turns: int
    effect: str

    def words(self, name: Names) -> str:
        return f"{name(self.who)} is {self.condition} for {plural(self.turns, 'turn')}: {self.effect}."


def apply_condition(battle: Battle, who: str, name: str, turns: int, source: str | None, rule: str) -> None:
    """Give a condition. It never shortens one that is already there."""
    effect, already = CONDITIONS[name], condition(battle, who, name)
    if name in battle.sheets[who].immune:
        battle.emit(Did(who, f"cannot be {name}", rule=rule))
    elif already is None or (already.turns or 0) < turns:
        tone: Literal["good", "bad"] = "good" if effect.good else "bad"
        afflict(battle, who, Condition(name, turns, source=source, rule=rule, tone=tone, quiet=True))
        battle.emit(ConditionGained(who, name, turns, str(effect), rule=rule))
        if effect.helpless:
            break_casting(battle, who)
        if name == "webbed" and battle.terms.ground_acts:
            battle.put(web_on(who), Prop(PropKind.ZONE, "web", "&", battle.body(who), note=_WEB_NOTE, burns=True))


def web_on(who: str) -> str:
    """The id of the prop that holds a webbed creature, where the ground acts."""
    return f"web on {who}"


def leave_burnt_web(battle: Battle, who: str) -> None:
    if battle.terms.ground_acts and not battle.find(web_on(who), Prop):
        cure(battle, who, "webbed")


def forecast_condition(battle: Battle, source: str, who: str, name: str, turns: int, odds: float) -> Iterator[Effect]:
    effect = CONDITIONS[name]
    if name in battle.sheets[who].immune or condition(battle, who, name):
        return
    if effect.idle:
        yield Deny(who, turns, odds, name)
    elif effect.drain:
        # No effect says "damage in later turns", so it counts towards the attack of whoever causes it.
        gain = effect.drain if battle.hostile(source, who) else -effect.drain
        yield Edge(source, gain, 0.0, turns, odds, f"{battle.name(who)} {name}")
    else:
        stats = stats_of(battle, who)
        after = stats_for(stats.sheet, stats.equipment, (*stats.conditions, name))
        yield forecast_stats_change(battle, who, after, turns, odds, name)


def break_casting(battle: Battle, who: str) -> None:
    """End the slow spell that it is casting, if any (DC-21)."""
    if casting := battle.find(who, Casting):
        battle.drop(who, Casting)
        battle.emit(Did(who, f"loses the thread of {SPELLS[casting.spell].title}", rule="DC-21"))
